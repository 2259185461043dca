"""How the players' chance falls as their enemies grow stronger, learned from battles fought at any strengths."""

from itertools import product
from math import exp

_STEPS = [step / 8 for step in range(-28, 29)]
"""Where the midpoint may be, in standard deviations from its guess."""
_SLOPES = {0.6: 1, 0.8: 2, 1: 3, 1.3: 3, 1.7: 2, 2.3: 1}
"""What the guess of the slope may have to be multiplied by, and how likely each is."""
_FLUKES = 0.01
"""The share of battles that go either way whatever the strength, so that one upset does not bend the curve."""


def _chance(midpoint: float, slope: float, strength: float) -> float:
    return _FLUKES + (1 - 2 * _FLUKES) / (1 + exp(slope * (strength - midpoint)))


class Curve:
    """A weight for each of many logistic curves, updated by Bayes' rule. The midpoint is where half are won."""

    def __init__(self, midpoint: float, slope: float, doubt: float) -> None:
        """`doubt` is the standard deviation of the guess of the midpoint."""
        self._range = midpoint - 4 * doubt - 3 / slope, midpoint + 4 * doubt + 3 / slope
        self._weights = {
            (midpoint + step * doubt, slope * factor): weight * exp(-(step**2) / 2)
            for step, (factor, weight) in product(_STEPS, _SLOPES.items())
        }

    def add(self, strength: float, wins: int, battles: int) -> None:
        for curve in self._weights:
            chance = _chance(*curve, strength)
            self._weights[curve] *= chance**wins * (1 - chance) ** (battles - wins)
        total = sum(self._weights.values())
        self._weights = {curve: weight / total for curve, weight in self._weights.items()}

    def chance_at(self, strength: float) -> float:
        chances = (weight * _chance(*curve, strength) for curve, weight in self._weights.items())
        return sum(chances) / sum(self._weights.values())

    def strength_for(self, chance: float) -> float:
        """Rounded, so that the last digits of a machine's arithmetic cannot change a mission."""
        weak, strong = self._range
        while strong - weak > 0.005:
            middle = (weak + strong) / 2
            if self.chance_at(middle) > chance:
                weak = middle
            else:
                strong = middle
        return round(weak, 2)
