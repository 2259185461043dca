"""Matches weapons, defenses and fittings to the book's. Only a whole name matches, so nothing is guessed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.basics.names import MAX_NAME, fold, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.swn.fields import MAX_DRIVE
from voidpost_rules.swn.mechanics.catalogue import EQUIPMENT
from voidpost_rules.swn.mechanics.outfitting import MAX_FITTINGS

DICE = r"\b[0-9]*d[0-9]+"
_QUALITY = re.compile(
    rf"(?P<dice>{DICE}(?:\s*[+-]\s*[0-9]+(?![0-9]*\s*(?:d[0-9]|to hit)))?)(?:\s*(?:damage|dmg))?"
    r"|(?<![0-9])(?P<hit>[+-]\s*[0-9]+)(?![0-9]*d[0-9])(?:\s*(?:to hit|hit))?"
    r"|\b(?P<word>ap|ammo|range)\s*[:-]?\s*(?:(?<=range )1-)?(?P<figure>[0-9]+)\b(?![-/.][0-9]+\b)"
    r"|\b(?P<rounds>[0-9]+)\s*(?:rounds|shots|torpedoes|missiles|ammo\b(?!\s*[0-9]))"
    r"|\b(?<!not )(?<!no )(?P<flag>flak|clumsy|cloud|disabled|destroyed|forward|flank|all round)\b",
    re.IGNORECASE,
)


def _key(name: str) -> str:
    return re.sub(r"ies$", "y", fold(name)).rstrip("s")


_BOOK = {_key(name): (part, name) for part in ("weapons", "defenses", "fittings") for name in getattr(EQUIPMENT, part)}
_DRIVE = re.compile(r"(?:spike)?drive([0-9])(?:upgrade|rating)?")
_CARGO = re.compile(r"([0-9]{1,7})tons?(?:of)?cargo(?:space)?")


def is_known(name: str) -> bool:
    return _key(name) in _BOOK or bool(_DRIVE.fullmatch(fold(name)) or _CARGO.fullmatch(fold(name)))


def is_weapon(name: str) -> bool:
    return _BOOK.get(_key(name), ("",))[0] == "weapons"


class Gun(NamedTuple):
    name: str
    hit: int | None
    details: list[str]


@dataclass
class Stowage:
    weapons: list[Gun] = field(default_factory=list)
    others: dict[str, list[str]] = field(default_factory=lambda: {"defenses": [], "fittings": []})
    figures: dict[str, int] = field(default_factory=dict)
    """Those that a fitting stands for."""
    left_out: list[str] = field(default_factory=list)

    def stow(self, name: str, details: str, place: str, count: int = 1, armed: bool = False) -> None:
        """`details` is free text such as `+4/3d6, AP 10`. `armed` says that the file lists it as a weapon."""
        name = tidy_words(name[:200])
        try:
            count = whole_number(str(count), "Their number", 1, MAX_FITTINGS)
            self._stow(name, details[:500].replace("−", "-").replace("–", "-"), count, armed)
        except Refusal as refusal:
            raise Malformed(f"{place}, {name[:MAX_NAME]}: {refusal}") from None

    def _stow(self, name: str, details: str, count: int, armed: bool) -> None:
        part, proper = _BOOK.get(_key(name), ("", ""))
        if drive := _DRIVE.fullmatch(fold(name)):
            level = whole_number(drive[1], "The drive", 0, MAX_DRIVE)
            self.figures["drive"] = max(level, self.figures.get("drive", 0))
        elif cargo := _CARGO.fullmatch(fold(name)):
            self.figures["cargo"] = int(cargo[1])
        elif part == "weapons" or (armed and not part and re.search(DICE, details, re.IGNORECASE)):
            own = " ".join(re.sub(r"[(),;]", " ", name).split())[:MAX_NAME].strip() or "Weapon"
            self.weapons += [Gun(proper or own, *self._qualities(proper or own, details))] * count
        elif part:
            found = self._qualities(proper, details, ("ammo", "disabled", "destroyed"))[1]
            self.others[part] += [_entry(proper, found)] * count
        else:
            reason = " (not in the book, and no damage dice)" if armed else ""
            self.left_out.append(
                (f"{count} " if count > 1 else "") + name[:80] + (reason or (f" ({details[:60]})" if details else ""))
            )

    def _qualities(self, name: str, text: str, only: tuple[str, ...] = ("",)) -> tuple[int | None, list[str]]:
        found: dict[str, str] = {}

        def take(match: re.Match[str]) -> str:
            kind = (match["word"] or match["flag"] or ("ammo" if match["rounds"] else match.lastgroup) or "").lower()
            value = match["dice"] or match["hit"] or match["figure"] or match["rounds"] or ""
            if not kind.startswith(only):
                return match[0]
            if found.setdefault(kind, value) != value:
                raise Malformed(f"It has both “{found[kind]}” and “{value}” for its {kind}. Keep one.")
            return ","

        rest = " ".join(re.split(r"[\s,;/]+", _QUALITY.sub(take, text))).strip(" .")
        if fold(rest) not in ("", "none", "special", "-"):
            self.left_out.append(f"“{tidy_words(rest[:60])}” on {name}")
        if "hit" not in found and re.search(r"\s[+-][0-9]", found.get("dice", "")):
            raise Malformed(f"“{found['dice']}” could be read two ways. Write +4/3d6 to hit, or 3d6+4 for damage.")
        hit = whole_number(found.pop("hit"), "The hit bonus", -10, 30) if "hit" in found else None
        dice = [str(Formula.parse(found.pop("dice")))] if "dice" in found else []
        return hit, dice + [f"{kind} {value}".strip() for kind, value in found.items()]

    def lists(self, usual_hit: int) -> dict[str, str | int]:
        """As `/ship edit` takes them."""
        guns = (
            _entry(gun.name, ([] if gun.hit in (None, usual_hit) else [f"{gun.hit:+}"]) + gun.details)
            for gun in self.weapons
        )
        return {"weapons": _counted(guns), **{part: _counted(entries) for part, entries in self.others.items()}}


def _entry(name: str, details: list[str]) -> str:
    return f"{name} ({', '.join(details)})" if details else name


def _counted(entries: Iterable[str]) -> str:
    return ", ".join(f"{len(list(run))} {entry}" for entry, run in groupby(entries)) or "none"
