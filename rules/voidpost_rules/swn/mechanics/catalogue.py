"""The book's hulls and equipment, read from the data files."""

from importlib.resources import files

import msgspec
from msgspec import Struct, field

from voidpost_rules.core.basics.grid import Silhouette
from voidpost_rules.core.state.units import Crew
from voidpost_rules.swn.mechanics.ships import Cockpit, FittingEffect, HullClass


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Hull(Entry, frozen=True, kw_only=True):
    hull_class: HullClass = field(name="class")
    silhouette: Silhouette
    speed: int | None = None
    armor: int
    hp: int
    ac: int
    complement: int
    platoons: int
    cockpit: Cockpit = Cockpit.NONE


class Stock(Entry, frozen=True, kw_only=True):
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


class Design(Entry, frozen=True):
    hull: Hull
    stock: Stock


class Model(Entry, frozen=True, kw_only=True):
    least_class: HullClass = field(name="class", default=HullClass.FIGHTER)
    ammo: int | None = None

    def rounds(self, hull_class: HullClass) -> int | None:
        """What one mount holds, which doubles with each hull class above its least."""
        return self.ammo and self.ammo << max(0, hull_class.rank - self.least_class.rank)


class WeaponModel(Model, frozen=True, kw_only=True):
    damage: str = ""
    ap: int = 0
    clumsy: bool = False
    flak: bool = False
    cloud: bool = False


class FittingModel(Model, frozen=True, kw_only=True):
    effect: str
    gear: FittingEffect | None = None
    structural: bool = False
    charges: int | None = None
    """Uses in each battle."""
    ac: int = 0
    hp: int = 0
    speed: int = 0
    drive: int | None = None


class Equipment(Entry, frozen=True):
    weapons: dict[str, WeaponModel]
    defenses: dict[str, FittingModel]
    fittings: dict[str, FittingModel]


_DATA = files("voidpost_rules.swn") / "data"
DESIGNS = msgspec.toml.decode((_DATA / "hulls.toml").read_bytes(), type=dict[str, Design])
EQUIPMENT = msgspec.toml.decode((_DATA / "equipment.toml").read_bytes(), type=Equipment)
