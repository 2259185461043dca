"""The lines of the story about morale and lookouts. Their sentences are in `core/wording.py`."""

from voidpost_rules.core.state.events import Note
from voidpost_rules.core.state.units import Occasion, Stat


class Routed(Note):
    """Its morale has broken, and it has begun to run."""

    occasion = Occasion.BREAKING


class Fled(Note):
    pass


class Yielded(Note):
    pass


class Rallied(Note):
    """The GM has overruled its morale roll."""


class LookedOut(Note):
    """For `who`."""

    stat: Stat
    amount: int
