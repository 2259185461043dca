"""The part of a tour that everyone may know. A campaign keeps it, and each mission's report tells it."""

from enum import StrEnum

from voidpost_rules.core.state.quick_play import Difficulty
from voidpost_rules.core.state.record import Record

MISSIONS = 5
"""The last is the finale."""
FAILURES_ALLOWED = 1


class TourEnd(StrEnum):
    WON = "won"
    FINALE_LOST = "finale lost"
    SHIP_LOST = "ship lost"
    RECALLED = "recalled"
    """Too many missions have failed."""
    GIVEN_UP = "given up"


class Offer(Record):
    """A mission, as the crew knows it before the launch."""

    name: str
    kind: str
    """Its kind's name and summary."""
    story: str
    difficulty: Difficulty
    reward: int = 0
    """In the tour's currency."""
    honor: str = ""
    """What a finale has in place of a reward."""


class Sortie(Record):
    """An offer that has been flown."""

    offer: Offer
    won: bool
    rounds: int
    earned: int = 0
    defeated: int = 0
    """How many ships the crew's own accounted for."""
    hp_left: int = 0
    """The flagship's."""


class TourLog(Record):
    ship: str
    """The flagship's name."""
    nemesis: str
    """The commander whom the finale is against."""
    currency: str = ""
    """Empty where the game has no money, and the tour counts favors."""
    sorties: list[Sortie] = []
    upgrades: list[str] = []
    """In the order in which they were bought."""
    end: TourEnd | None = None

    @property
    def is_at_finale(self) -> bool:
        return len(self.sorties) == MISSIONS - 1

    @property
    def failures(self) -> int:
        return sum(not sortie.won for sortie in self.sorties)

    def amount(self, funds: int) -> str:
        return f"{funds:,} {self.currency or ('favor' if funds == 1 else 'favors')}"
