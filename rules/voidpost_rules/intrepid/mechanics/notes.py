"""What Intrepid adds to the log, as data. The sentences are in `intrepid/wording.py`."""

from typing import Literal

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.state.events import Note, Shot


class CraftShot(Shot, kw_only=True):
    origin: Square | None = None
    """The square that it was fired from, if the ship has flown on since."""
    spared: bool = False
    """It would have destroyed a player's ship from full HP, and left it 1 HP instead (R7)."""


class CraftRepaired(Note, kw_only=True):
    secret_fields = ("amount", "hp", "max_hp")
    amount: int = 0
    hp: int = 0
    max_hp: int = 0


class CraftLost(Note, kw_only=True):
    kind: Literal["destroyed", "hulk", "ruled destroyed", "ruled hulk"]


class MeditationChanged(Note, kw_only=True):
    secret_fields = ("bonus",)
    ended: bool = False
    bonus: int = 0


class FlightFormed(Note, kw_only=True):
    secret_fields = ("temporary_hp",)
    wingmen: list[str]
    temporary_hp: int = 0


class FlightReduced(Note, kw_only=True):
    kind: Literal["deserted", "shot down", "driven off"]
    leader: str = ""


class PodFate(Note, kw_only=True):
    """What becomes of the player in a pod."""

    kind: Literal["ejected", "adrift", "picked up", "defeated"]
    rescuer: str = ""


class HulkAwarded(Note, kw_only=True):
    kind: Literal["unclaimed", "recovered", "claimed"]
    hulk: str
    square: Square
    salvor: str
