"""First guesses of how strong a mission's enemies should be, fitted beforehand by `scripts/fit_generator.py`."""

from math import log

import msgspec

from voidpost_rules.core.game import Game
from voidpost_rules.generator.curve import Curve
from voidpost_rules.registry import roster_of

DOUBT = 0.4
"""How far one mission's midpoint is apt to lie from its kind's."""


class Estimate(msgspec.Struct, frozen=True):
    """For one kind of mission in one game."""

    midpoint: float = 0
    """The strength at which one players' ship wins half of its battles."""
    slope: float = 3
    fleet: float = 0
    """What the midpoint gains with the logarithm of the number of players' ships."""

    def for_party(self, ships: int) -> "Estimate":
        return Estimate(self.midpoint + self.fleet * log(ships), self.slope)

    def curve(self, doubt: float = DOUBT) -> Curve:
        return Curve(self.midpoint, self.slope, doubt)


Calibration = dict[str, dict[str, Estimate]]
"""By game, and then by kind of mission."""


def read_calibration(game: Game) -> Calibration:
    return msgspec.json.decode(roster_of(game).calibration.read_bytes(), type=Calibration)


def estimate_for(game: Game, kind: str) -> Estimate:
    return read_calibration(game).get(game.id, {}).get(kind, Estimate())
