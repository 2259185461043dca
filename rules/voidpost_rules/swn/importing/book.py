"""The hulls and equipment that a file's names are matched to."""

from typing import NamedTuple

from voidpost_rules.swn.mechanics.catalogue import DESIGNS, EQUIPMENT, Design, FittingModel, WeaponModel


class Catalogue(NamedTuple):
    hulls: dict[str, Design]
    weapons: dict[str, WeaponModel]
    defenses: dict[str, FittingModel]
    fittings: dict[str, FittingModel]


BOOK = Catalogue(DESIGNS, EQUIPMENT.weapons, EQUIPMENT.defenses, EQUIPMENT.fittings)
