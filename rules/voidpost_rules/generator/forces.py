"""Fits out NPC ships to measure against the players' own, whatever those are, by the rules' own expected damage."""

from collections.abc import Hashable, Sequence
from itertools import product
from math import exp, log, sqrt
from statistics import fmean
from typing import NamedTuple

from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.deployment.fields import MAX_HP
from voidpost_rules.core.deployment.launching import Deployment, fitted_unit
from voidpost_rules.core.plugin.roster import Design, Edit
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat
from voidpost_rules.core.state.units import Crew, Unit
from voidpost_rules.packs import HouseRules
from voidpost_rules.registry import GAMES

AUTHOR = Actor(0, "Generator")
"""Stands in for the GM of a set-up that is only simulated."""

_TOUGHNESS_SHARE = 0.35
"""How much of a change in strength goes into HP. The rest goes into guns, so that battles stay short."""
MOST_HP_FOR_GUNS = 2
"""The most that a ship's HP are multiplied by, to make up for guns that it lacks."""
_HARMLESS = 0.001
_UNUSUAL_WEAPONS = 0.04
_UNUSUAL_STEP = 0.015
"""What each place down one of the roster's lists counts for, against the error of a fit."""


class Force(NamedTuple):
    toughness: float
    """For how many rounds it would stand the fire of all the players' ships."""
    firepower: float
    """The share of their HP that it would take in a round."""

    def times(self, share: float) -> "Force":
        return Force(self.toughness * share, self.firepower * share)

    def at(self, strength: float) -> "Force":
        """`strength` is the logarithm of what the product of the two is multiplied by."""
        return Force(
            self.toughness * exp(strength * _TOUGHNESS_SHARE), self.firepower * exp(strength * (1 - _TOUGHNESS_SHARE))
        )


class Armament(NamedTuple):
    edit: Edit
    firepower: float
    oddity: float


class Yardstick:
    """The players' ships, in a set-up of their own."""

    def __init__(self, party: Battle, aims: Sequence[Edit], defenses: Sequence[Edit], house: HouseRules) -> None:
        self.party, self.aims, self.defenses = party, aims, defenses
        self.house = house
        self.hp = sum(ship.hp for ship in party.units)
        self._built: dict[Hashable, Unit] = {}

    def _build(self, design: Design, edit: Edit) -> Unit:
        """The same ship is weighed many times, so it is shared, and must not be changed."""
        order = Deployment(design.hull, "", crew=Crew.MILITARY, edit={**design.edit, **edit})
        if (key := (design.hull, *order.edit.items())) not in self._built:
            overlay = self.house.needed(design.hull, *order.edit.values())
            self._built[key] = fitted_unit(GAMES[self.party.game], order, overlay)
        return self._built[key]

    def _damage(self, ship: Unit, target: Unit) -> float:
        return sum(gun.damage for gun in GAMES[self.party.game].space.guns(self.party, ship, target))

    def _damage_to(self, target: Unit) -> float:
        return max(_HARMLESS, sum(self._damage(ship, target) for ship in self.party.units))

    def _firepower(self, ship: Unit) -> float:
        return max(_HARMLESS, fmean(self._damage(ship, target) for target in self.party.units) / self.hp)

    def damage_to(self, design: Design, edit: Edit) -> float:
        """What all the players' ships would do to it in a round."""
        return self._damage_to(self._build(design, edit))

    def firepower(self, design: Design, edit: Edit, aim: int = 0) -> float:
        """`aim` is added to its attack rolls."""
        ship = self._build(design, edit)
        if aim:
            ship = ship.copy()
            ship.affect(Effect("Aim", Stat.ATTACK, aim))
        return self._firepower(ship)

    def can_hurt(self, design: Design) -> bool:
        return self.damage_to(design, {}) > _HARMLESS

    def natural_count(self, design: Design, force: Force) -> float:
        """How many ships of this design, as they usually are, would make up that force."""
        ship = self._build(design, {"weapons": design.weapons[0]} if design.weapons else {})
        by_hp = force.toughness * self._damage_to(ship) / ship.max_hp
        return sqrt(by_hp * force.firepower / self._firepower(ship)) if design.weapons else by_hp

    def _armaments(self, design: Design) -> list[Armament]:
        found = []
        for (place, weapons), (step, aim) in product(enumerate(design.weapons), enumerate(self.aims)):
            edit = {"weapons": weapons, **aim}
            oddity = place * _UNUSUAL_WEAPONS + step * _UNUSUAL_STEP
            found.append(Armament(edit, self.firepower(design, edit), oddity))
        return found

    def fit(self, design: Design, force: Force) -> dict[str, str | int]:
        """The edits that bring one ship nearest to that force. HP make up for guns that come only in steps."""
        guns: Edit = {}
        toughness = force.toughness
        if armaments := self._armaments(design):
            best = min(armaments, key=lambda arms: _error(arms.firepower, force.firepower) + arms.oddity)
            guns = best.edit
            toughness *= min(MOST_HP_FOR_GUNS, force.firepower / best.firepower)
        fits = []
        for step, defense in enumerate(self.defenses):
            exact = toughness * self.damage_to(design, {**guns, **defense})
            hp = min(max(1, round(exact)), MAX_HP)
            fits.append((_error(hp, exact) + step * _UNUSUAL_STEP, {**design.edit, **guns, **defense, "max-hp": hp}))
        return min(fits, key=lambda fit: fit[0])[1]


def _error(got: float, wanted: float) -> float:
    return abs(log(got / wanted))
