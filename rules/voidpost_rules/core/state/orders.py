"""One request that a seat take an action, as it is kept until it runs."""

from voidpost_rules.core.state.record import Record


class Order(Record):
    unit: int
    seat: str
    action: str
    args: dict[str, str] = {}
    say: str = ""
    by: int | None = None
    """The person who gave it; None for the autopilot."""
    now: bool = False
    """A shot that does not wait for the rest of the crew."""
    later: bool = False
    """Kept for the unit's next turn."""
    held: bool = False
    """Held back by the unit's alarm, so that its giver can think again."""
    card: int | None = None
    """The ruling that it waits for."""
    title: str = ""
    """The order's title, as it read when it was given."""
    number: int = 0
    """Its place among its giver's orders."""
    round: int = 0
    """The round in which it is to run."""
    early: bool = False
    """It was given before its turn opened."""
    despite: list[str] = []
    """The keys of the cautions that applied when it was given, which its giver has therefore accepted."""

    @property
    def is_due(self) -> bool:
        """It is for the open turn, and nothing holds it back."""
        return not (self.later or self.held)

    @property
    def key(self) -> tuple[int | None, int, int, str, str]:
        """The same in every snapshot that holds this order."""
        return self.by, self.number, self.unit, self.seat, self.action
