"""What boarding adds to the log, as data. The sentences are in `wording.py`."""

from typing import Literal

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.state.events import Note


class Crossing(Note, kw_only=True):
    """A ship with troops makes for `other`, or reaches it. A stranded shuttle has no `other`."""

    kind: Literal["launched", "failed", "boarded", "docked", "recalled", "stranded", "returning"]


class BoardingEnded(Note, kw_only=True):
    kind: Literal["captured", "disabled", "repelled", "cleared"]
    captors: str = ""


class BoardingScene(Note, kw_only=True):
    kind: Literal["begun", "over"]


class SquadMoved(Note, kw_only=True):
    to: Square
    landmark: str = ""


class SquadLeaderLost(Note, kw_only=True):
    secret_fields = ("penalty",)
    penalty: int = 0


class SquadOut(Note, kw_only=True):
    kind: Literal["fell back", "surrendered", "down", "overcome", "no ship", "carried off", "lost"]
    host: str = ""


class PlayerDisplaced(Note, kw_only=True):
    """What a boarding has cost a player."""

    kind: Literal["ship taken", "beaten", "no seat"]
