"""What a set-up has to remember while players sign up for it with ships of their own."""

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.state.record import Record


class SignUpSide(Record):
    """A side of a sign-up. It is on the card even while it has no ships."""

    name: str
    open: bool = True
    """Players may join it."""
    lead: Pose | None = None
    """Where its scenario put its first ship."""
    strength: int = 1
    """Its strength relative to the other sides', when they are in balance."""


class SignUp(Record):
    sides: list[SignUpSide]
    in_formation: dict[int, Pose] = {}
    """By ship, its place in its side's formation. One that the GM has moved from there is left alone."""
    fillers: list[int] = []
    """The NPC ships that were added to balance the sides."""
    lent: list[int] = []
    """The ships of a generated mission, which join no fleet."""

    @property
    def is_even(self) -> bool:
        """Its sides are meant to be equally strong."""
        return len({side.strength for side in self.sides}) == 1

    def side(self, name: str) -> SignUpSide | None:
        return next((side for side in self.sides if side.name == name), None)
