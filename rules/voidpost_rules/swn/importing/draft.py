"""What has been learnt about a ship from its file, and how that becomes a stock hull and its edits."""

from statistics import mode

from voidpost_rules.core.basics.names import MAX_NAME, fold, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.deployment.fields import MAX_HP
from voidpost_rules.core.plugin.ruleset import ImportedShip
from voidpost_rules.core.state.units import Crew, Overlay
from voidpost_rules.swn.fields import FIELDS as SHIP_FIELDS
from voidpost_rules.swn.importing.equipment import Equipment
from voidpost_rules.swn.importing.items import Index, Item, stems
from voidpost_rules.swn.importing.report import ImportReport
from voidpost_rules.swn.mechanics.budget.base import NPC_POINTS
from voidpost_rules.swn.mechanics.catalogue import BOOK
from voidpost_rules.swn.mechanics.outfitting import CARGO_SPACE, TONS_PER_SPACE, build
from voidpost_rules.swn.mechanics.ships import MAX_DRIVE, Cockpit, HullClass, Ship

_TIERS = {points: crew for crew, points in NPC_POINTS.items()}
"""By the book's command points for an NPC crew."""
_FIGURES = {
    "max-hp": ("HP", 1, MAX_HP),
    "hp": ("Current HP", -MAX_HP, MAX_HP),
    "ac": ("AC", 0, 40),
    "armor": ("Armor", 0, 99),
    "full-armor": ("Armor", 0, 99),
    "speed": ("Speed", -5, 20),
    "skill": ("Crew Skill", -2, 10),
    "hit": ("The hit bonus", -10, 30),
    "cp": ("NPC CP", 0, 20),
    "drive": ("Drive", 0, MAX_DRIVE),
    "drive-now": ("Drive", 0, MAX_DRIVE),
    "least-crew": ("Crew", 0, 99999),
    "complement": ("Crew", 0, 99999),
    "aboard": ("Crew", 0, 99999),
    "cargo": ("Cargo", 0, 9999999),
    "hold": ("Cargo", 0, 9999999),
}
_PLAIN = ("max-hp", "ac", "armor", "speed", "skill")


def class_in(text: str) -> HullClass | None:
    found = [kind for kind in HullClass if kind.value in stems(text)]
    return found[0] if len(found) == 1 else None


class ShipDraft(ImportReport):
    def __init__(self, overlay: Overlay | None) -> None:
        super().__init__()
        self.overlay = overlay
        self.catalogue = BOOK.with_overlay(overlay)
        self.index = Index(self.catalogue)
        self.name = ""
        self.hull = ""
        self.hull_class: HullClass | None = None
        self.motionless = False
        self.figures: dict[str, int] = {}
        self.items: list[Item] = []

    def set_figure(self, figure: str, value: str | int, place: str) -> None:
        label, least, most = _FIGURES[figure]
        self.figures[figure] = whole_number(str(value), f"{place}: {label}", least, most)

    def hull_in(self, text: str) -> str:
        """The hull that the text names, in whole words."""
        words = stems(text[:200])
        runs = {"".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, start + 6)}
        return max((hull for hull in self.catalogue.hulls if "".join(stems(hull)) in runs), key=len, default="")

    def finish(self) -> ImportedShip:
        equipment = Equipment(self.catalogue, self.index, self)
        equipment.add_all(self.items)
        hull = self.hull or self._nearest_hull()
        stock = build(hull, self.overlay)
        _apply(stock, self.catalogue.hulls[hull].edit)
        hull_class = self.hull_class or stock.hull_class
        equipment.load_stocks({name: model.rounds(hull_class) or 0 for name, model in self.catalogue.weapons.items()})
        edit = self._plain_figures(stock)
        edit["class"] = hull_class.value
        edit["drive"] = self._drive(equipment.drive, is_station=edit["speed"] == "none")
        edit["cargo"] = self._cargo(equipment.count(CARGO_SPACE), hull_class)
        edit |= self._crew(hull) | self._guns(hull, equipment)
        _apply(stock, edit)
        return ImportedShip(hull, self._name(hull), edit, self.assumed, self.left_out)

    def _nearest_hull(self) -> str:
        """It gives the ship its outline on the map, and whatever figures the file lacks."""

        def gap(name: str) -> tuple[bool, bool, bool, int]:
            hull = self.catalogue.hulls[name].hull
            crowded = self.figures.get("complement", self.figures.get("aboard", 1)) > 2
            return (
                self.hull_class not in (None, hull.hull_class),
                (hull.speed is None) != self.motionless,
                hull.hull_class is HullClass.FIGHTER and crowded != (hull.cockpit is Cockpit.NONE),
                abs(hull.hp - self.figures["max-hp"]),
            )

        hull = min(self.catalogue.hulls, key=gap)
        kind = "" if self.hull_class else f", so it is of the {self.catalogue.hulls[hull].hull.hull_class} class"
        self.assume(f"The hull of a {hull}, the nearest in the book{kind}")
        return hull

    def _plain_figures(self, stock: Ship) -> dict[str, str | int]:
        figures = self.figures
        if "full-armor" in figures and figures.setdefault("armor", figures["full-armor"]) != figures["full-armor"]:
            self.leave_out(f"Its full Armor of {figures['full-armor']} (it has {figures['armor']} now)")
        edit: dict[str, str | int] = {name: figures[name] for name in _PLAIN if name in figures}
        if self.motionless or (stock.speed is None and not figures.get("speed")):
            edit["speed"] = "none"
        if 0 < figures.get("hp", 0) <= figures["max-hp"]:
            edit["hp"] = figures["hp"]
        elif "hp" in figures:
            self.leave_out(f"Its current HP of {figures['hp']} (it comes in at full HP)")
        for figure in ("armor", "speed", "skill"):
            if figure not in edit:
                edit[figure] = getattr(stock, figure)
                self.assume(f"{_FIGURES[figure][0]} {edit[figure]}, as on a stock {stock.hull}")
        return edit

    def _drive(self, fitted: int, is_station: bool) -> str:
        """People fit an upgrade and forget to raise the figure, so the better of the two stands."""
        stated = self.figures.get("drive", self.figures.get("drive-now"))
        if stated is None:
            if not (fitted or is_station):
                self.assume("Drive 1, since none is given")
            stated = fitted or 1
        damage = max(0, stated - self.figures.get("drive-now", stated))
        if fitted > stated:
            self.assume(f"Drive {fitted}, as its upgrade has it, and not {stated}")
        full = max(fitted, stated)
        return f"{full - damage}/{full}"

    def _cargo(self, spaces: int, hull_class: HullClass) -> int:
        tons = self.figures.get("cargo", self.figures.get("hold"))
        if tons is None:
            tons = spaces * TONS_PER_SPACE[hull_class.rank]
            if spaces:
                self.assume(f"{tons} tons of cargo, which fill its {spaces} {CARGO_SPACE}")
        if self.figures.get("hold", tons) != tons:
            self.leave_out(f"Its room for {self.figures['hold']} tons (it carries {tons})")
        return tons

    def _name(self, hull: str) -> str:
        name = tidy_words(self.name[:200])
        if len(name) > MAX_NAME:
            self.leave_out(f"The name “{name[:60]}” (a name has at most {MAX_NAME} characters)")
        return name if 0 < len(name) <= MAX_NAME and fold(name) != fold(hull) else hull

    def _crew(self, hull: str) -> dict[str, str | int]:
        design, figures = self.catalogue.hulls[hull], self.figures
        least = figures.get("least-crew", 0)
        complement = max(figures.get("complement") or design.hull.complement, figures.get("aboard", 0))
        aboard = figures.get("aboard") or min(complement, max(design.stock.aboard, least))
        if not figures.get("aboard") and complement > 1:
            self.assume(f"A crew of {aboard} aboard, as is usual")
        edit: dict[str, str | int] = {"complement": complement, "aboard": aboard}
        if design.hull.cockpit is Cockpit.SINGLE and complement > 1:
            edit["cockpit"] = (Cockpit.TWO_SEATER if complement == 2 else Cockpit.NONE).value
        usual = design.stock.crew
        if "cp" not in figures:
            self.assume(f"A {usual} crew, since no NPC CP is given")
            return edit
        tier = _TIERS[min(_TIERS, key=lambda points: abs(points - figures["cp"]))]
        if figures["cp"] not in _TIERS:
            self.assume(f"The {tier} crew tier, the nearest to {figures['cp']} NPC CP")
        # The book gives every fighter 4 CP, whoever flies it.
        is_usual = tier is usual or (tier is Crew.CIVILIAN and design.hull.cockpit is Cockpit.SINGLE)
        return edit if is_usual else {**edit, "crew": tier.value}

    def _guns(self, hull: str, equipment: Equipment) -> dict[str, str | int]:
        """The commonest hit bonus is the crew's, and only a weapon with another keeps its own."""
        stated = [hit for hit in equipment.hits if hit is not None]
        hit = mode(stated) if stated else self.catalogue.hulls[hull].stock.hit
        hit = self.figures.get("hit", hit)
        if None in equipment.hits and "hit" not in self.figures:
            source = "its other weapons" if stated else f"a stock {hull}"
            self.assume(f"{hit:+} to hit where no bonus is given, as for {source}")
        if not equipment.hits:
            self.assume("It is unarmed, since no weapon was found")
        return {"hit": hit, **equipment.lists(hit)}


def _apply(ship: Ship, edit: dict[str, str | int]) -> None:
    """Refuses an edit that the battle would refuse later."""
    for ship_field in (ship_field for ship_field in SHIP_FIELDS if ship_field.name in edit):
        try:
            ship_field.set(ship, str(edit[ship_field.name]))
        except Refusal as refusal:
            raise Malformed(f"In its {ship_field.name}: {refusal}") from None
