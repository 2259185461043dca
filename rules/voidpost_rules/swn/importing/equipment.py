"""Turns the items that a file lists into a ship's weapons, defenses and fittings."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.basics.names import MAX_NAME, counted, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.swn.importing.items import DICE, Entry, Index, Item, read_details, stems
from voidpost_rules.swn.importing.nodes import MAX_ITEMS
from voidpost_rules.swn.importing.report import ImportReport
from voidpost_rules.swn.mechanics.catalogue import ModModel, SwnCatalogue
from voidpost_rules.swn.mechanics.outfitting import MAX_FITTINGS, is_rating_only

PARTS = ("weapons", "defenses", "fittings")
_SYSTEM_DETAILS = ("count", "ammo", "disabled", "destroyed")
_EXTRA_WORDS = {"extra", "spare", "additional", "reserve"}
_NOT_ABOARD = re.compile(
    r"(?:sold|removed|planned|wanted|crated|(?:not|to be|un) ?(?:yet )?installed|in cargo)\b.*", re.I
)
_AMMO_WORDS = {"ammo", "ammunition", "round", "shot", "reload", "for", "of"}


@dataclass
class Piece:
    """One or more copies of a weapon, defense or fitting."""

    part: str
    name: str
    details: dict[str, str]
    count: int
    group: int
    bonus: int

    @property
    def hit(self) -> int | None:
        return int(self.details["hit"]) if "hit" in self.details else None

    def entry(self, usual_hit: int) -> str:
        """As `/ship edit` takes it."""
        hit = usual_hit + self.bonus if self.hit is None else self.hit
        words = [f"{hit:+}"] if hit != usual_hit else []
        words += [
            f"{kind} {value}".removeprefix("dice ").strip() for kind, value in self.details.items() if kind != "hit"
        ]
        return f"{self.name} ({', '.join(words)})" if words else self.name


class Equipment:
    def __init__(self, catalogue: SwnCatalogue, index: Index, report: ImportReport) -> None:
        self.catalogue = catalogue
        self.index = index
        self.report = report
        self.pieces: list[Piece] = []
        self.drive = 0
        """The best drive that a fitting gives."""
        self._stocks: list[tuple[str, Item]] = []

    def add_all(self, items: list[Item]) -> None:
        if len(items) > MAX_ITEMS:
            raise Malformed(f"That lists more than {MAX_ITEMS} pieces of equipment. Give one ship at a time.")
        for item in items:
            item = replace(item, name=tidy_words(item.name[:200]), details=item.details[:500])
            if weapon := self._ammunition_for(item, items):
                self._stocks.append((weapon, item))
                continue
            try:
                self._add(item)
            except Refusal as refusal:
                raise Malformed(f"{item.place}, {item.name[:MAX_NAME]}: {refusal}") from None
        self._drop_repeats()

    def _identify(self, item: Item) -> Entry | None:
        """A short or misspelt name counts only if its dice, where it has any, are the catalogue's too."""
        if entry := self.index.exact(item.name):
            return entry
        entry = self.index.likely(item.name)
        dice = re.search(DICE, item.details, re.I)
        if entry is None or not dice:
            is_stray_word = len(stems(item.name)) == 1 and item.part != "weapons"
            return None if entry and entry.part == "weapons" and is_stray_word else entry
        damage = self.catalogue.weapons[entry.name].damage if entry.part == "weapons" else ""
        return entry if damage and Formula.parse(damage)[:2] == Formula.parse(dice[0])[:2] else None

    def _add(self, item: Item) -> None:
        entry = self._identify(item)
        has_dice = re.search(DICE, item.details, re.I)
        is_gun = has_dice and (item.part in ("weapons", "") or re.match(r"[+-][0-9]", item.details))
        if not (entry or is_gun):
            fault = "not in the book, and no damage dice" if item.part == "weapons" else ""
            reason = "; ".join(filter(None, (item.details[:60], fault)))
            copies = f"{item.count} " if item.count > 1 else ""
            self.report.leave_out(f"{copies}{item.name[:80]}" + (f" ({reason})" if reason else ""))
            return
        if entry and not self.index.exact(item.name):
            self.report.assume(f"“{item.name[:MAX_NAME]}” is the {entry.name}")
        own_name = " ".join(re.sub(r"[(),;]", " ", item.name).split())[:MAX_NAME].strip() or "Weapon"
        part, name = entry or ("weapons", own_name)
        details, rest = read_details(item.details, None if part == "weapons" else _SYSTEM_DETAILS)
        if _NOT_ABOARD.fullmatch(rest):
            self.report.leave_out(f"{name} ({rest})")
            return
        model = self.catalogue.fitting(name) if part == "fittings" else None
        if rest and isinstance(model, ModModel) and model.has_subject:
            details["on"] = tidy_words(rest[:MAX_NAME]).removeprefix("on ")
        elif rest:
            self.report.leave_out(f"“{tidy_words(rest[:60])}” on {name}")
        count = whole_number(str(item.count * int(details.pop("count", "1")[:9])), "Their number", 0, MAX_FITTINGS)
        if entry and part == "weapons" and "ammo" in details and not self.catalogue.weapons[name].ammo:
            self.report.assume(f"Ammo {details['ammo']} belongs to the {name}, which in the book needs none")
        if model and model.drive:
            self.drive = max(self.drive, model.drive)
        if count and not (model and is_rating_only(model)):
            self.pieces.append(Piece(part, name, details, count, item.group, item.bonus))

    def _ammunition_for(self, item: Item, items: list[Item]) -> str | None:
        """The weapon whose rounds these are, as `12 Torpedoes` are on a ship that has a launcher."""
        words = set(stems(item.name))
        fitting = self.index.containing(words - _EXTRA_WORDS - _AMMO_WORDS)
        if len(fitting) != 1 or fitting[0].part != "weapons" or re.search(DICE, item.details, re.I):
            return None
        weapon = fitting[0].name
        is_mount = words & {"launcher", "array", "cannon"} and not words & _AMMO_WORDS
        if is_mount or not self.catalogue.weapons[weapon].ammo:
            return None
        own_words = set(stems(weapon))
        others = (other for other in items if (other.name, other.part) != (item.name, item.part))
        is_mounted = any(other.part != "fittings" and set(stems(other.name)) <= own_words for other in others)
        if self.index.exact(item.name):
            return weapon if is_mounted and item.part == "fittings" and item.count > 1 else None
        return weapon if item.part != "weapons" or (is_mounted and item.count > 1) else None

    def _drop_repeats(self) -> None:
        """Where several lists name the same thing, the list with the most of it stands, or the one that says most."""
        for name in dict.fromkeys(piece.name for piece in self.pieces):
            copies: Counter[int] = Counter()
            detail: Counter[int] = Counter()
            for piece in (piece for piece in self.pieces if piece.name == name):
                copies[piece.group] += piece.count
                detail[piece.group] += len(piece.details)
            best = max((copies[group], detail[group], group) for group in copies)[-1]
            if len(copies) > 1:
                self.report.assume(f"{name} stands in {len(copies)} lists, and the ship has {copies[best]} in all")
                self.pieces = [piece for piece in self.pieces if piece.name != name or piece.group == best]

    def load_stocks(self, usual_rounds: dict[str, int]) -> None:
        """A stock of rounds is shared among the mounts that fire it."""
        for weapon, item in self._stocks:
            mounts = [piece for piece in self.pieces if piece.name == weapon]
            total = sum(piece.count for piece in mounts)
            if not mounts or item.count < total:
                self.report.leave_out(f"{item.count} {item.name[:60]} (rounds for a {weapon})")
                continue
            for piece in mounts:
                is_extra = set(stems(item.name)) & _EXTRA_WORDS
                loaded = int(piece.details.get("ammo", usual_rounds[weapon])) if is_extra else 0
                piece.details["ammo"] = str(loaded + item.count // total)
            rounds = counted(int(mounts[0].details["ammo"]), "round")
            self.report.assume(f"Each {weapon} has {rounds}, from “{item.count} {item.name[:60]}”")

    def count(self, name: str) -> int:
        return sum(piece.count for piece in self.pieces if piece.name == name)

    @property
    def hits(self) -> list[int | None]:
        """Each weapon's own hit bonus."""
        return [piece.hit for piece in self.pieces if piece.part == "weapons" for _ in range(piece.count)]

    def lists(self, usual_hit: int) -> dict[str, str | int]:
        """As `/ship edit` takes them."""
        return {part: _listing((p for p in self.pieces if p.part == part), usual_hit) for part in PARTS}


def _listing(pieces: Iterable[Piece], usual_hit: int) -> str:
    runs = groupby(pieces, lambda piece: piece.entry(usual_hit))
    return ", ".join(f"{sum(piece.count for piece in run)} {entry}" for entry, run in runs) or "none"
