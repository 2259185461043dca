"""The book's outfitting: what fits a hull, and what it costs."""

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.plugin.yard import Part, Quote, Yard
from voidpost_rules.swn.mechanics.ships import Ship
from voidpost_rules.swn.yard import changes, inventory, offers, pricing


class SwnYard(Yard[Ship]):
    sections = {
        inventory.WEAPONS: "a weapon",
        inventory.DEFENSES: "a defense",
        inventory.FITTINGS: "a fitting",
        inventory.MODS: "a mod",
    }
    equipment_fields = ("weapons", "defenses", "fittings", "drive")
    currency = "credits"
    period = "six months"

    def strip(self, unit: Ship) -> None:
        changes.strip(unit)

    def summary(self, unit: Ship) -> str:
        hp = f"{unit.hp}/{unit.max_hp}" if unit.hp < unit.max_hp else unit.hp
        engines = "no drive" if unit.speed is None else f"Speed {unit.speed}, drive {unit.max_drive}"
        return f"{unit.hull_class.capitalize()} class: HP {hp}, AC {unit.ac}, Armor {unit.armor}, {engines}"

    def parts(self, unit: Ship) -> list[Part]:
        return offers.parts(unit)

    def offers(self, unit: Ship, section: str) -> list[Choice[str]]:
        return offers.offers(unit, section)

    def without_price(self, note: str) -> str:
        return offers.without_price(note)

    def add(self, unit: Ship, section: str, name: str) -> None:
        changes.add(unit, section, name)

    def remove(self, unit: Ship, section: str, name: str) -> None:
        changes.remove(unit, section, name)

    def quote(self, unit: Ship) -> Quote:
        return pricing.quote(unit)
