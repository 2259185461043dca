"""A unit's seats: who sits in each, and how far it is with the turn."""

from enum import StrEnum

from voidpost_rules.core.state.record import Record


class Progress(StrEnum):
    """How far a seat is with this turn."""

    OPEN = "open"
    GIVEN = "given"
    """Nobody waits for it. Whatever it has left, or gains, the autopilot plays."""
    PASSED = "passed"


class Seat(Record):
    role: str
    number: int = 0
    """Tells apart seats of the same role."""
    player: int | None = None
    spare: bool = False
    """It exists only while a player sits in it."""
    progress: Progress = Progress.OPEN
    orders: int = 0
    """How many orders it has been given, by which a second tap on one button is known."""
    posts: list[str] = []
    """The seats that its player left, to ride in this shuttle."""

    @property
    def name(self) -> str:
        return f"{self.role} {self.number}" if self.number else self.role

    def close(self) -> None:
        """Its player has no part in this turn. The autopilot plays it, unless it is there only for them."""
        self.progress = Progress.PASSED if self.spare else Progress.GIVEN

    @staticmethod
    def role_of(name: str) -> str:
        """The role in a seat's name, which may end in a number."""
        return name.rstrip(" 0123456789")
