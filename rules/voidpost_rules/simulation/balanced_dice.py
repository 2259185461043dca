"""Dice that share out good and bad luck among a set of battles, so that a few of them say more about the odds."""

from dataclasses import dataclass
from functools import cached_property

from voidpost_rules.core.basics.dice import KeyedDice

SET = 8
"""How many battles in a row share their luck."""
_FINENESS = 2**32


@dataclass(frozen=True)
class BalancedDice:
    """A Latin hypercube: each die falls once in each eighth of its faces in a set. Any one battle's dice are fair."""

    secret: str
    battle: int

    def faces(self, key: str, count: int, sides: int) -> list[int]:
        return [self._face(f"{key}#{index}", sides) for index in range(count)]

    def _face(self, die: str, sides: int) -> int:
        place = self.battle % SET
        lots = self._shared.faces(die, SET, _FINENESS)
        part = sorted(range(SET), key=lots.__getitem__).index(place)
        [within] = self._shared.faces(f"{die}/{place}", 1, sides)
        return (part * sides + within - 1) // SET + 1

    @cached_property
    def _shared(self) -> KeyedDice:
        return KeyedDice(f"{self.secret}/{self.battle // SET}")
