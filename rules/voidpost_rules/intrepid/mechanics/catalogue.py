"""The units and weapons that a battle can use. `CATALOGUE` holds those of the data file."""

from importlib.resources import files
from typing import Annotated

from msgspec import Meta, field

from voidpost_rules.core.basics.grid import MAX_BOARD, Arc, Silhouette
from voidpost_rules.core.catalogue import Catalogue, HullEntry, ListedEntry
from voidpost_rules.intrepid.mechanics.crafts import Craft, HullClass


class WeaponModel(ListedEntry, frozen=True, kw_only=True):
    range: Annotated[int, Meta(ge=1, le=MAX_BOARD)] = 2
    arc: Arc = Arc.ALL
    damage: Annotated[int, Meta(ge=1, le=99)] = 1
    heavy: bool = False
    shots: Annotated[int, Meta(ge=0, le=99)] | None = None


class Stock(HullEntry, frozen=True, kw_only=True):
    hull_class: HullClass = field(name="class")
    silhouette: Silhouette
    hp: int
    move: tuple[int, int]
    turn: int
    weapons: str = ""
    gunners: int = 0
    platoons: int = 0
    interdicts: bool = False


class IntrepidCatalogue(Catalogue, frozen=True, kw_only=True):
    hulls: dict[str, Stock] = field(name="units", default={})
    weapons: dict[str, WeaponModel] = {}

    def names_used(self, unit: Craft) -> set[str]:
        return {unit.hull, *(weapon.name for weapon in unit.weapons)}


CATALOGUE = IntrepidCatalogue.load(files("voidpost_rules.intrepid") / "data/units.toml")
