"""One enemy ship at any strength. It is fitted once, to the first guess, and then only ever gains as strength rises.

Fitting it afresh for each strength would trade aim for guns and HP for defense. The yardstick calls such trades even,
but a mission may not: one more gun on each fighter can take a convoy from always getting through to seldom.
"""

from collections.abc import Iterable
from itertools import pairwise
from math import floor, log
from typing import NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.deployment.fields import MAX_HP
from voidpost_rules.core.plugin.roster import Design, Edit
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.generator.forces import MOST_HP_FOR_GUNS, Force, Yardstick
from voidpost_rules.scenarios.entries import EffectEntry, ShipEntry

_BETTER_AIM = range(1, 5)
"""No better, since guns that never miss make a mission a certain win at one strength and a certain loss at the next."""
_WORSE_AIM = range(-1, -7, -1)
_WORST_AIM = range(-7, -11, -1)
"""For a ship that has no more guns to lose."""


class Rung(NamedTuple):
    worth: float
    edit: Edit = {}
    aim: int = 0
    """Added to its attack rolls."""


class Ladder:
    """Ever stronger rungs, one of which is the ship as it was fitted."""

    def __init__(self, start: Rung, weaker: Iterable[Rung], stronger: Iterable[Rung]) -> None:
        """Both lead away from the start. A rung that would be a step back is left out."""
        self._start = start.worth
        self._rungs = [start]
        for rung in weaker:
            if rung.worth < self._rungs[0].worth:
                self._rungs.insert(0, rung)
        for rung in stronger:
            if rung.worth > self._rungs[-1].worth:
                self._rungs.append(rung)

    def rung(self, factor: float, eagerness: float) -> Rung:
        """The one that multiplies the start's worth by about `factor`."""
        for lower, upper in pairwise(self._rungs):
            climbed = log(self._start * factor / lower.worth) / log(upper.worth / lower.worth)
            if climbed + eagerness < 1:
                return lower
        return self._rungs[-1]

    def shortfall(self, factor: float) -> float:
        """The part of the factor that lies beyond the ladder's ends."""
        wanted = self._start * factor
        return wanted / min(max(wanted, self._rungs[0].worth), self._rungs[-1].worth)


class Ladders:
    """The fine steps come first: aim before guns, and defense before HP."""

    def __init__(self, yardstick: Yardstick, design: Design, force: Force) -> None:
        self._fitted = yardstick.fit(design, force)
        self._guns = _guns(yardstick, design, self._fitted) if design.weapons else None
        self._defenses = _defenses(yardstick, design, self._fitted)

    def outfit(self, entry: ShipEntry, change: float, eagerness: float) -> ShipEntry:
        """`change` is in strength since the fit. The more `eagerness`, from 0 to 1, the sooner it takes each step."""
        toughness, firepower = Force(1, 1).at(change)
        guns = Rung(0)
        if self._guns:
            guns = self._guns.rung(firepower, eagerness)
            toughness *= min(MOST_HP_FOR_GUNS, self._guns.shortfall(firepower))
        defense = self._defenses.rung(toughness, eagerness)
        hp = floor(int(self._fitted["max-hp"]) * self._defenses.shortfall(toughness) + eagerness)
        edit = {**self._fitted, **guns.edit, **defense.edit, "max-hp": min(max(1, hp), MAX_HP), **entry.edit}
        return replace(entry, edit=edit, effects=[_gunners(guns.aim)] if guns.aim else [])


def _gunners(aim: int) -> EffectEntry:
    return EffectEntry("Crack gunners" if aim > 0 else "Green gunners", Stat.ATTACK.value, aim)


def _guns(yardstick: Yardstick, design: Design, fitted: Edit) -> Ladder:
    def rung(weapons: str | int, aim: int) -> Rung:
        edit = {"weapons": weapons}
        return Rung(yardstick.firepower(design, {**fitted, **edit}, aim), edit, aim)

    def rearmed(aim: int) -> list[Rung]:
        return sorted((rung(weapons, aim) for weapons in design.weapons), key=lambda rung: rung.worth)

    usual = fitted["weapons"]
    fewer = rearmed(_WORSE_AIM[-1])
    weaker = [*(rung(usual, aim) for aim in _WORSE_AIM), *reversed(fewer)]
    weaker += [rung(fewer[0].edit["weapons"], aim) for aim in _WORST_AIM]
    stronger = [*(rung(usual, aim) for aim in _BETTER_AIM), *rearmed(_BETTER_AIM[-1])]
    return Ladder(rung(usual, 0), weaker, stronger)


def _defenses(yardstick: Yardstick, design: Design, fitted: Edit) -> Ladder:
    def rung(edit: Edit) -> Rung:
        return Rung(1 / yardstick.damage_to(design, {**fitted, **edit}), edit)

    rungs = sorted(map(rung, yardstick.defenses), key=lambda rung: rung.worth)
    return Ladder(rung({}), reversed(rungs), rungs)
