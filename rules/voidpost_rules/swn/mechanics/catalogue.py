"""The hulls, equipment and crises that a battle can use. `BOOK` holds those of the data files."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.basics.grid import Silhouette
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.catalogue import Catalogue, HullEntry, ListedEntry, Table, blaming
from voidpost_rules.core.state.units import Crew
from voidpost_rules.swn.mechanics.crisis_rules import DATA, CrisisRule
from voidpost_rules.swn.mechanics.details import read_weapon_detail, split_details
from voidpost_rules.swn.mechanics.ships import MAX_DRIVE, Cockpit, FittingEffect, HullClass, Ship, Weapon

Uses = Annotated[int, Meta(ge=1, le=999)]
Credits = Annotated[int, Meta(ge=0, le=10**12)]
Room = Annotated[int, Meta(ge=0, le=9999)]


class Hull(Table, frozen=True, kw_only=True):
    hull_class: HullClass = field(name="class")
    silhouette: Silhouette
    speed: int | None = None
    armor: int
    hp: int
    ac: int
    complement: int
    platoons: int
    cockpit: Cockpit = Cockpit.NONE
    cost: Credits | None = None
    power: Room | None = None
    mass: Room | None = None
    hardpoints: Room | None = None


class Stock(Table, frozen=True, kw_only=True):
    crew: Crew
    skill: int
    hit: int
    aboard: int
    drive: int = 1
    cargo: int = 0
    ac: int | None = None
    weapons: str = ""
    defenses: str = ""
    fittings: str = ""


class Design(HullEntry, frozen=True, kw_only=True):
    hull: Hull
    stock: Stock


class Model(ListedEntry, frozen=True, kw_only=True):
    least_class: HullClass = field(name="class", default=HullClass.FIGHTER)
    most_class: HullClass = HullClass.CAPITAL
    cost: Credits | None = None
    hull_share: Annotated[int, Meta(ge=-50, le=1000)] = 0
    """In place of a cost, a percentage of the hull's."""
    power: Annotated[int, Meta(ge=-999, le=999)] = 0
    mass: Annotated[float, Meta(ge=-999, le=999)] = 0
    hardpoints: Room = 0
    scales: tuple[Literal["cost", "power", "mass"], ...] = ()
    """The figures that grow with the class of the hull."""
    repeatable: bool = False

    def _scaled(self, ammo: int | None, hull_class: HullClass) -> int | None:
        """What one mount holds doubles with each hull class above its least."""
        return ammo and ammo << max(0, hull_class.rank - self.least_class.rank)


class WeaponModel(Model, frozen=True, kw_only=True):
    damage: str = ""
    qualities: Annotated[str, Meta(max_length=200)] = ""
    hardpoints: Room = 1
    repeatable: bool = True
    round_cost: Credits = 0

    def weapon(self) -> Weapon:
        """A new one, as mounted on its least class of hull."""
        weapon = Weapon(name=self.name, damage=Formula.parse(self.damage) if self.damage else None)
        for quality in split_details(self.qualities):
            read_weapon_detail(weapon, quality)
        return weapon

    @property
    def ammo(self) -> int | None:
        return self.weapon().charges

    def rounds(self, hull_class: HullClass) -> int | None:
        return self._scaled(self.ammo, hull_class)

    def check(self) -> None:
        super().check()
        with blaming("damage"):
            replace(self, qualities="").weapon()
        with blaming("qualities"):
            self.weapon()


class FittingModel(Model, frozen=True, kw_only=True):
    effect: Annotated[str, Meta(max_length=200)] = ""
    gear: FittingEffect | None = None
    structural: bool = False
    retrofit: bool = True
    """It can be added to a hull that has been built."""
    ammo: Uses | None = None
    charges: Uses | None = None
    """Uses in each battle."""
    ac: Annotated[int, Meta(ge=-20, le=20)] = 0
    hp: Annotated[int, Meta(ge=-999, le=999)] = 0
    armor: Annotated[int, Meta(ge=-20, le=20)] = 0
    speed: Annotated[int, Meta(ge=-10, le=10)] = 0
    drive: Annotated[int, Meta(ge=1, le=MAX_DRIVE)] | None = None

    def rounds(self, hull_class: HullClass) -> int | None:
        return self._scaled(self.ammo, hull_class)


class Tweak(StrEnum):
    """How a mod changes what the rest of a ship takes or holds."""

    CARGO_EFFICIENCY = "cargo-efficiency"
    MAGAZINES = "magazines"
    MASS_SUPPORT = "mass-support"
    OVERCHARGE = "overcharge"
    OVERSIZED = "oversized"
    POWER_TRUNK = "power-trunk"
    REINFORCED = "reinforced"
    SPECIALIZED = "specialized"


class ModModel(FittingModel, frozen=True, kw_only=True):
    """A ship carries its mods among its fittings."""

    structural: bool = True
    fix: Annotated[int, Meta(ge=0, le=4)] = 1
    tweak: Tweak | None = None

    @property
    def has_subject(self) -> bool:
        """It is made to one part, or is as good as its installer."""
        return self.tweak in (Tweak.OVERCHARGE, Tweak.OVERSIZED, Tweak.SPECIALIZED, Tweak.REINFORCED)


class SwnCatalogue(Catalogue, frozen=True, kw_only=True):
    hulls: dict[str, Design] = {}
    weapons: dict[str, WeaponModel] = {}
    defenses: dict[str, FittingModel] = {}
    fittings: dict[str, FittingModel] = {}
    mods: dict[str, ModModel] = {}
    crises: dict[str, CrisisRule] = {}
    standing = ("crises",)

    @property
    def fittings_and_mods(self) -> dict[str, FittingModel]:
        return {**self.mods, **self.fittings}

    def fitting(self, name: str) -> FittingModel | None:
        return self.fittings.get(name) or self.mods.get(name)

    def names_used(self, unit: Ship) -> set[str]:
        return {unit.hull, *(system.name for system in unit.equipment)}

    def check(self) -> None:
        if not any(rule.weight for rule in self.crises.values()):
            raise Malformed("No crisis is left on the table. Give at least one a weight of 1 or more.")


BOOK = SwnCatalogue.load(DATA / "crises.toml", DATA / "equipment.toml", DATA / "hulls.toml")
