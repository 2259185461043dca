"""Random choices that follow from a seed, and are the same on every machine and version of Python."""

from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from voidpost_rules.core.basics.dice import KeyedDice

T = TypeVar("T")


class Picker:
    def __init__(self, seed: int, purpose: str) -> None:
        self._dice = KeyedDice(f"{seed}/{purpose}")
        self._rolls = count()

    def between(self, least: int, most: int) -> int:
        [face] = self._dice.faces(str(next(self._rolls)), 1, most - least + 1)
        return least + face - 1

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def one(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in items]
