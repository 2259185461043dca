"""No event is stored that could not be read again."""

import pytest

from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.events import Note, OrderSettled
from voidpost_rules.core.state.messages import OrderFailed
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump, load_events


def test_bookkeeping_and_private_messages_are_read_as_they_were_stored():
    events = [OrderSettled(person=1, number=2), OrderFailed("Fire", "Out of range.", person=1, autopilot=True)]
    assert load_events(dump(events)) == events


def test_an_event_with_no_wording_fails_before_it_is_stored():
    ctx = CommandContext(GAMES["swn"], battle=None, dice=KeyedDice("secret"), now=0)
    with pytest.raises(LookupError, match="Note is in no table"):
        ctx.emit(Note())
    assert ctx.events == []
