"""What has been learnt about a ship from its file, and how that becomes a stock hull and its edits."""

from dataclasses import dataclass, field
from statistics import mode
from typing import NamedTuple

from voidpost_rules.core.basics.names import MAX_NAME, fold, listed, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.deployment.fields import MAX_HP
from voidpost_rules.core.state.units import Crew
from voidpost_rules.swn.fields import FIELDS as SHIP_FIELDS
from voidpost_rules.swn.fields import MAX_DRIVE
from voidpost_rules.swn.importing.equipment import Stowage
from voidpost_rules.swn.mechanics.catalogue import DESIGNS
from voidpost_rules.swn.mechanics.outfitting import build
from voidpost_rules.swn.mechanics.ships import Cockpit, HullClass

_TIERS = {4: Crew.CIVILIAN, 5: Crew.MILITARY, 6: Crew.VETERAN, 7: Crew.ELITE}
"""By the book's command points for an NPC crew."""
_FIGURES = {
    "max-hp": ("HP", 1, MAX_HP),
    "hp": ("Current HP", -MAX_HP, MAX_HP),
    "ac": ("AC", 0, 40),
    "armor": ("Armor", 0, 99),
    "speed": ("Speed", -5, 20),
    "skill": ("Crew Skill", -2, 10),
    "cp": ("NPC CP", 0, 20),
    "drive": ("Drive", 0, MAX_DRIVE),
    "drive-now": ("Drive", 0, MAX_DRIVE),
    "least-crew": ("Crew", 0, 99999),
    "complement": ("Crew", 0, 99999),
    "aboard": ("Crew", 0, 99999),
    "cargo": ("Cargo", 0, 9999999),
}
_PLAIN = ("max-hp", "ac", "armor", "speed", "skill", "cargo")


class Imported(NamedTuple):
    hull: str
    name: str
    edit: dict[str, str | int]
    assumed: list[str]
    """What the file did not say, and was filled in."""
    left_out: list[str]


def hull_in(text: str) -> str:
    return max((hull for hull in DESIGNS if fold(hull) in fold(text)), key=len, default="")


@dataclass
class Survey:
    name: str = ""
    hull: str = ""
    hull_class: HullClass | None = None
    motionless: bool = False
    figures: dict[str, int] = field(default_factory=dict)
    stowage: Stowage = field(default_factory=Stowage)
    assumed: list[str] = field(default_factory=list)

    def leave_out(self, what: str) -> None:
        self.stowage.left_out.append(what)

    def measure(self, figure: str, text: str, place: str) -> None:
        label, least, most = _FIGURES[figure]
        self.figures[figure] = whole_number(text, f"{place}: {label}", least, most)

    def classify(self, text: str, place: str) -> None:
        found = [kind for kind in HullClass if kind.value in fold(text)]
        if len(found) != 1:
            raise Malformed(f"{place}: the hull class is {listed(HullClass)}, not “{text[:20]}”.")
        self.hull_class = found[0]

    def finish(self) -> Imported:
        hull = self.hull or self._nearest_hull()
        stock, figures = build(hull), {**self.stowage.figures, **self.figures}
        edit: dict[str, str | int] = {name: figures[name] for name in _PLAIN if name in figures}
        if self.motionless or (stock.speed is None and not figures.get("speed")):
            edit["speed"] = "none"
        edit["class"] = (self.hull_class or stock.hull_class).value
        full = figures.get("drive", max(1, figures.get("drive-now", 1)))
        edit["drive"] = f"{min(full, figures.get('drive-now', full))}/{full}"
        edit["cargo"] = figures.get("cargo", 0)
        if 0 < figures.get("hp", 0) <= figures["max-hp"]:
            edit["hp"] = figures["hp"]
        elif "hp" in figures:
            self.leave_out(f"Its current HP of {figures['hp']} (it comes in at full HP)")
        for figure in ("armor", "speed", "skill"):
            if figure not in edit:
                edit[figure] = getattr(stock, figure)
                self.assumed.append(f"{_FIGURES[figure][0]} {edit[figure]}, as on a stock {hull}")
        if not {"drive", "drive-now"} & figures.keys() and edit.get("speed") != "none":
            self.assumed.append("Drive 1, since none is given")
        edit |= self._crew(hull) | self._guns(hull)
        _try_on(hull, edit)
        return Imported(hull, self._name(hull), edit, self.assumed, self.stowage.left_out)

    def _nearest_hull(self) -> str:
        """It gives the ship its outline on the map, and whatever figures the file lacks."""

        def gap(name: str) -> tuple[bool, bool, bool, int]:
            hull = DESIGNS[name].hull
            crowded = self.figures.get("complement", self.figures.get("aboard", 1)) > 2
            return (
                self.hull_class not in (None, hull.hull_class),
                (hull.speed is None) != self.motionless,
                hull.hull_class is HullClass.FIGHTER and crowded != (hull.cockpit is Cockpit.NONE),
                abs(hull.hp - self.figures["max-hp"]),
            )

        hull = min(DESIGNS, key=gap)
        kind = "" if self.hull_class else f", so it is of the {DESIGNS[hull].hull.hull_class} class"
        self.assumed.append(f"The hull of a {hull}, the nearest in the book{kind}")
        return hull

    def _name(self, hull: str) -> str:
        name = tidy_words(self.name[:200])
        if len(name) > MAX_NAME:
            self.leave_out(f"The name “{name[:60]}” (a name has at most {MAX_NAME} characters)")
        return name if 0 < len(name) <= MAX_NAME and fold(name) != fold(hull) else hull

    def _crew(self, hull: str) -> dict[str, str | int]:
        design, figures = DESIGNS[hull], self.figures
        complement = max(figures.get("complement") or design.hull.complement, figures.get("aboard", 0))
        aboard = figures.get("aboard") or min(complement, max(design.stock.aboard, figures.get("least-crew", 0)))
        if not figures.get("aboard") and complement > 1:
            self.assumed.append(f"A crew of {aboard} aboard, as is usual")
        edit: dict[str, str | int] = {"complement": complement, "aboard": aboard}
        if design.hull.cockpit is Cockpit.SINGLE and complement > 1:
            edit["cockpit"] = (Cockpit.TWO_SEATER if complement == 2 else Cockpit.NONE).value
        usual = design.stock.crew
        if "cp" not in figures:
            self.assumed.append(f"A {usual} crew, since no NPC CP is given")
            return edit
        tier = _TIERS[min(7, max(4, figures["cp"]))]
        if figures["cp"] not in _TIERS:
            self.assumed.append(f"The {tier} crew tier, the nearest to {figures['cp']} NPC CP")
        # The book gives every fighter 4 CP, whoever flies it.
        is_usual = tier is usual or (tier is Crew.CIVILIAN and design.hull.cockpit is Cockpit.SINGLE)
        return edit if is_usual else {**edit, "crew": tier.value}

    def _guns(self, hull: str) -> dict[str, str | int]:
        """The commonest hit bonus is the crew's, and only a weapon with another keeps its own."""
        stated = [weapon.hit for weapon in self.stowage.weapons if weapon.hit is not None]
        hit = mode(stated) if stated else DESIGNS[hull].stock.hit
        if len(stated) < len(self.stowage.weapons):
            source = "its other weapons" if stated else f"a stock {hull}"
            self.assumed.append(f"{hit:+} to hit where no bonus is given, as for {source}")
        if not self.stowage.weapons:
            self.assumed.append("It is unarmed, since no weapon was found")
        return {"hit": hit, **self.stowage.lists(hit)}


def _try_on(hull: str, edit: dict[str, str | int]) -> None:
    ship = build(hull)
    for ship_field in (ship_field for ship_field in SHIP_FIELDS if ship_field.name in edit):
        try:
            ship_field.set(ship, str(edit[ship_field.name]))
        except Refusal as refusal:
            raise Malformed(f"In its {ship_field.name}: {refusal}") from None
