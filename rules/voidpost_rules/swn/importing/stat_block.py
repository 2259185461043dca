"""Reads a ship from a stat block or from notes, by what they say and whatever their layout."""

import re

from voidpost_rules.core.basics.names import MAX_NAME, fold, listed
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.state.units import Overlay
from voidpost_rules.swn.importing.draft import ShipDraft, class_in
from voidpost_rules.swn.importing.figures import TEXTS
from voidpost_rules.swn.importing.items import stems
from voidpost_rules.swn.importing.layout import Line
from voidpost_rules.swn.importing.scanner import Leftover, Reading, scan
from voidpost_rules.swn.mechanics.ships import HullClass

_FIRST_EDITION_AC = range(-20, 10)
"""The first edition's AC counts down from 9, and no Revised hull's is below 11."""
_MOST_TITLES = 20
_REQUIRED = {"hp": ("max-hp", "HP: 25"), "ac": ("ac", "AC: 14")}
_PAIRS = (("hp", "max-hp"), ("least-crew", "complement"), ("drive-now", "drive"))
_CAPTION = re.compile(
    r"(?:(?:ship'?s?|starship|hull|core|basic|base|general|combat|technical|key|vital|main|and|&) ?)*"
    r"(?:stat(?:istic)?s?(?: ?block)?|overview|info(?:rmation)?|spec(?:ification)?s|details|summary|attributes|"
    r"profile|description|data|sheet|status|value)?",
    re.I,
)


def read_stat_block(lines: list[Line], overlay: Overlay | None, name: str = "") -> ShipDraft:
    """`name` is for a file that keeps it apart from the rest."""
    draft = ShipDraft(overlay)
    if name:
        _read_name(draft, name)
    found = scan(lines, draft.index)
    _refuse_second_ship(found.readings)
    _read_figures(draft, [reading for reading in found.readings if reading.kind not in TEXTS])
    for reading in sorted(found.readings, key=lambda reading: not reading.is_sure):
        if reading.kind in TEXTS:
            _read_words(draft, reading)
    leftovers = [leftover for leftover in found.leftovers if not _CAPTION.fullmatch(leftover.text.strip(" :"))]
    title = _read_title(draft, leftovers)
    for leftover in leftovers:
        if leftover is not title:
            draft.leave_out(f"The heading “{leftover.text[:60]}”" if leftover.heading else leftover.text)
    draft.items = found.items
    return draft


def _given_twice(first: Reading, again: Reading) -> Malformed:
    fault = f"Line {again.line}: {again.label} was given on line {first.line} already"
    return Malformed(f"{fault}. Give one ship at a time, and each figure once.")


def _refuse_second_ship(readings: list[Reading]) -> None:
    """Notes may repeat a figure. But HP and AC again, after the equipment, begin another ship."""
    hp, ac = ([r for r in readings if r.is_sure and figure in r.figures] for figure in ("max-hp", "ac"))
    if all(given and given[-1].items_before > given[0].items_before for given in (hp, ac)):
        raise _given_twice(hp[0], hp[-1])


def _read_figures(draft: ShipDraft, readings: list[Reading]) -> None:
    """A label that stands alone outranks one in the middle of a sentence, and a total outranks a base figure."""
    given: dict[str, Reading] = {}
    values: dict[str, int] = {}
    has_most_hp = any(r.kind == "hp" and r.is_sure and "max" in r.source.lower() for r in readings)
    for reading in sorted(readings, key=lambda reading: (not reading.is_sure, "base" in reading.source.lower())):
        figures = _figures_of(draft, reading, has_most_hp)
        clash = next((name for name, value in figures.items() if values.get(name, value) != value), None)
        is_firm = reading.is_sure and not re.search(r"base|(?<!:) [+-][0-9]", reading.source, re.I)
        if clash == "drive" and is_firm:
            draft.assume(f"Drive {max(figures[clash], values[clash])}, the better of the two that are given")
            values[clash] = max(figures[clash], values[clash])
        elif clash and is_firm and reading.kind not in ("cargo", "crew"):
            raise _given_twice(given[clash], reading)
        elif clash or not (figures or reading.words == "none"):
            if not reading.source.endswith(":"):
                draft.leave_out(reading.source.replace(":", "") if reading.kind == "unused" else reading.source)
        else:
            if not reading.is_sure and figures.keys() - values.keys():
                draft.assume(f"“{reading.source}” gives the ship's own figure")
            values |= figures
            given = dict.fromkeys(figures, reading) | given
    if "max-hp" not in values and "hp" in values:
        values["max-hp"] = values["hp"]
        given["max-hp"] = given["hp"]
        draft.assume(f"{values['hp']} HP at most, since only its current HP is given")
    _require_figures(values, readings)
    if values["ac"] in _FIRST_EDITION_AC:
        draft.assume(
            f"It is a first-edition ship, whose AC counts down: its AC {values['ac']} is AC {20 - values['ac']}"
        )
        values["ac"] = 20 - values["ac"]
    for figure, value in values.items():
        draft.set_figure(figure, value, f"Line {given[figure].line}")


def _figures_of(draft: ShipDraft, reading: Reading, has_most_hp: bool) -> dict[str, int]:
    if reading.words == "none":
        draft.motionless = draft.motionless or (reading.kind == "speed" and reading.is_sure)
        return {reading.kind: 0} if reading.kind in ("armor", "cargo", "drive") else {}
    figures = {name.removeprefix("base-"): value for name, value in reading.figures.items()}
    if reading.is_sure and not figures and reading.kind in ("armor", "speed") and reading.words[:1].isdigit():
        raise _not_a_number(reading)
    for smaller, larger in _PAIRS:
        if smaller in figures and figures[smaller] > figures.get(larger, figures[smaller]) and reading.is_sure:
            pair = f"{reading.label} {figures[smaller]}/{figures[larger]}"
            raise Malformed(f"Line {reading.line}: in {pair}, the smaller figure comes first.")
    is_current_hp = has_most_hp and list(figures) == ["max-hp"] and "max" not in reading.source.lower()
    return {"hp": figures["max-hp"]} if is_current_hp else figures


def _not_a_number(reading: Reading) -> Malformed:
    if not reading.words:
        return Malformed(f"Line {reading.line}: {reading.label} has no value. Put each value after its label.")
    return Malformed(f"Line {reading.line}: {reading.label} must be a whole number, not “{reading.words[:20]}”.")


def _require_figures(values: dict[str, int], readings: list[Reading]) -> None:
    for kind, (figure, example) in _REQUIRED.items():
        if figure not in values:
            faulty = next((_not_a_number(reading) for reading in readings if reading.kind == kind), None)
            raise faulty or Malformed(f"The stat block has no {kind.upper()}. Label each figure, as in “{example}”.")


def _read_words(draft: ShipDraft, reading: Reading) -> None:
    """People put a hull under Class and a class under Hull, so the value decides which it is."""
    if reading.kind == "name" and reading.is_sure and reading.words and not draft.name:
        _read_name(draft, reading.words)
        return
    is_new = reading.is_sure or not (draft.hull or draft.hull_class)
    if reading.kind != "name" and is_new and _read_hull(draft, reading.words):
        if not reading.is_sure:
            draft.assume(f"“{reading.source}” gives the ship's own hull")
    elif reading.is_sure and fold(reading.label) == "hullclass" and reading.words and not draft.hull:
        raise Malformed(f"Line {reading.line}: the hull class is {listed(HullClass)}, not “{reading.words[:20]}”.")
    else:
        draft.leave_out(reading.source)


def _read_hull(draft: ShipDraft, words: str) -> bool:
    """Whether the words name a hull or a class. What has been read already stands."""
    hull = draft.hull_in(words)
    hull_class = class_in(" ".join(word for word in stems(words) if word not in stems(hull)))
    draft.hull = draft.hull or hull
    draft.hull_class = draft.hull_class or hull_class
    return bool(hull or hull_class)


def _split_title(draft: ShipDraft, title: str) -> tuple[str, str]:
    """The name, and the part that says what it is, as in `Wren (Patrol Boat)` or `Patrol Boat: Wren`."""
    parts = [part.strip(" \"'“”‘") for part in re.split(r"[(),;:\t\"“”]| - | is an? ", title) if fold(part).isalnum()]
    kinds = [part for part in parts if draft.hull_in(part) or class_in(part)]
    if len(parts) < 2 or not kinds:
        return title.strip(' "“”:,;-'), ""
    kind = next((part for part in kinds if _is_only_kind(draft, part)), kinds[-1])
    return next((part for part in parts if part != kind), kind), kind


def _is_only_kind(draft: ShipDraft, text: str) -> bool:
    return set(stems(text)) <= {*stems(draft.hull_in(text)), *HullClass, "class", "clas", "hull", "ship", "a"}


def _read_name(draft: ShipDraft, title: str) -> None:
    name, kind = _split_title(draft, re.sub(r"^[0-9]+x ", "", title))
    draft.name = draft.name or name
    if kind or _is_only_kind(draft, name):
        _read_hull(draft, kind or name)


def _read_title(draft: ShipDraft, leftovers: list[Leftover]) -> Leftover | None:
    """The title names the ship, and may say what it is. Returns the leftover that was taken for it."""

    def rank(leftover: Leftover) -> tuple[bool, bool, bool, bool, int]:
        name, kind = _split_title(draft, leftover.text)
        is_name = len(name) <= MAX_NAME and ":" not in name and not _is_only_kind(draft, name)
        is_sentence = len(name.split()) > 3 and sum(word.islower() for word in name.split()) > 1
        is_marked = bool(kind) and name.istitle()
        return is_name, not is_sentence, is_marked, leftover.heading > 0, leftover.line

    titles = [leftover for leftover in leftovers if leftover.is_early or leftover.heading == 1]
    titles = [title for title in titles if ":" not in _split_title(draft, title.text)[0]]
    if draft.name:
        titles = [title for title in titles if fold(draft.name) in fold(title.text)]
    title = max(titles[:_MOST_TITLES], key=rank, default=None)
    if title:
        _read_name(draft, title.text)
    for kind in [leftover for leftover in leftovers if leftover.is_early and leftover is not title]:
        if _is_only_kind(draft, kind.text) and _read_hull(draft, kind.text):
            leftovers.remove(kind)
    if not draft.hull:
        _guess_hull(draft, [draft.name, *(leftover.text for leftover in leftovers if leftover.is_early)])
    return title


def _guess_hull(draft: ShipDraft, texts: list[str]) -> None:
    """A hull or class in a name or a sentence counts only if the ship's HP suits it: Carrier Pigeon is no Carrier."""
    hulls = {name: design.hull for name, design in draft.catalogue.hulls.items()}
    suitable = {
        name: hull
        for name, hull in hulls.items()
        if hull.hp / 2 <= draft.figures["max-hp"] <= hull.hp * 2 and draft.hull_class in (None, hull.hull_class)
    }
    for text in texts:
        hull = draft.hull_in(text)
        hull_class = class_in(text)
        if hull in suitable:
            draft.hull = hull
            draft.assume(f"The hull of a {hull}, from “{text[:60]}”")
            return
        if not draft.hull_class and any(hull.hull_class is hull_class for hull in suitable.values()):
            draft.hull_class = hull_class
            draft.assume(f"The {hull_class} class, from “{text[:60]}”")
            return
