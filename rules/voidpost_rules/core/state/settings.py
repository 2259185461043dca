"""How a table has chosen to play a battle."""

from enum import StrEnum

from voidpost_rules.core.state.record import Record

HOUR = 3600


class NpcTurns(StrEnum):
    APPROVE = "approve"
    AUTO = "auto"


class TurnOrder(StrEnum):
    SIDES = "sides"
    SHIPS = "ships"


class Rulings(StrEnum):
    ASK = "ask"
    STANDARD = "standard"


class Detail(StrEnum):
    """How the channel tells a battle."""

    STORY = "story"
    FULL = "full"
    """Every order and every roll."""


class Settings(Record):
    npc_turns: NpcTurns = NpcTurns.APPROVE
    turn_order: TurnOrder = TurnOrder.SIDES
    rulings: Rulings = Rulings.ASK
    deadline: int | None = 36 * HOUR
    """In seconds."""
    skip_weekends: bool = False
    round_limit: int = 30
    detail: Detail = Detail.STORY
    options: dict[str, str] = {}
    """The values of the rule set's own settings, by id."""
