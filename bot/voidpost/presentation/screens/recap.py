"""What has happened since someone last looked."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import TypeGuard

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import ShowMap, Starting
from voidpost.presentation.screens.parts import Button, ButtonStyle, Screen
from voidpost.presentation.text.abridging import PHONE_WIDTH, STRETCH, abridge
from voidpost.presentation.text.catching_up import arrivals, new_enemies, summed_up
from voidpost.presentation.text.markup import escape, joined, lines, small
from voidpost.presentation.text.story_lines import Line, markdown
from voidpost.presentation.text.telling import credit_extra_actions, tell
from voidpost.presentation.text.weights import Reader, Weight
from voidpost_rules.api.events import Ended, Event, Note, Sealed, Told, TurnOpened, Who
from voidpost_rules.api.queries import PUBLIC, visible_events
from voidpost_rules.api.state import Phase

RECAP_LIMIT = 560
SHORT_RECAP = 200
"""For a panel that is short of room. The board has just told the last turn."""
LONGEST_REPLY = 1500
MOST_TOLD = 4

News = list[list[Event]]
"""The events of some steps."""


def recap(view: BattleView, steps: News, limit: int = RECAP_LIMIT) -> str:
    """Told in full only when that is short, since the channel has it all."""
    seen = _seen(view, steps)
    private = private_lines(view, chain(*seen))
    reader = view.audience.person if view.audience.units else None
    heaviest = Weight.OWN if reader is None else Weight.MISSED
    story: list[Line] = []
    for events in reversed(seen):
        earlier = (_for_recap(view, line) for line in tell(view.battle, events, reader))
        story[:0] = [line for line in earlier if not (line.weight is Weight.VITAL and line in story)]
        if sum(line.weight >= heaviest for line in story) * PHONE_WIDTH > limit * STRETCH:
            # Nothing earlier could find room.
            break
    if limit < RECAP_LIMIT:
        # With less room than usual, a lost ship and the GM's words must not give way to a crewmate's deed.
        story = [replace(line, weight=Weight.OURS) if line.weight is Weight.NOTABLE else line for line in story]
    kept, is_whole = abridge(story, limit, brief=True)
    if is_whole or not kept:
        return lines(*private, markdown(kept))
    summary = "" if reader is None else _summary(Reader(view.battle, reader), list(chain(*seen)), story, kept)
    return lines(*private, escape(summary), markdown(kept), small("In short. /log has every roll."))


def brief_recap(view: BattleView, steps: News) -> str:
    """A player's summary with no story, for a panel that has no room. What no board has told yet keeps its story."""
    seen = _seen(view, steps)
    events = list(chain(*seen))
    if not (view.audience.units and any(isinstance(event, TurnOpened) for event in events)):
        return recap(view, steps, SHORT_RECAP)
    reader = Reader(view.battle, view.audience.person)
    personal = [f"{reader.subject(e)} {view.sentence(e)}" for e in events if _befalls(e, reader)][-MOST_TOLD:]
    return lines(*private_lines(view, events), escape(joined(" ", summed_up(reader, events), *personal)))


def _seen(view: BattleView, steps: News) -> News:
    """Without the set-up, and without the outcome, which heads any screen that follows it."""
    start = max((n for n, events in enumerate(steps) if any(isinstance(e, Sealed) for e in events)), default=0)
    visible = (credit_extra_actions(view.battle, visible_events(events, view.audience)) for events in steps[start:])
    return [[event for event in events if not isinstance(event, Sealed | Ended)] for events in visible]


def private_lines(view: BattleView, events: Iterable[Event]) -> list[str]:
    return [f"🔒 {escape(view.sentence(event))}" for event in events if isinstance(event, Told)][-MOST_TOLD:]


def _befalls(event: Event, reader: Reader) -> TypeGuard[Note]:
    """It happens to the reader's character, as a wound does, and is no news of their seat or their deadline."""
    return isinstance(event, Note) and reader.person in event.people and not (event.lasting or event.who is None)


def _for_recap(view: BattleView, line: Line) -> Line:
    """What befell a player comes before what they did themselves."""
    own = view.audience.units
    is_own_deed = line.weight is Weight.OWN and line.under and line.under.id in own
    if not own or line.weight < Weight.OURS or is_own_deed:
        return line
    return replace(line, weight=Weight.VITAL if line.weight is Weight.OWN else Weight.MISSED)


def _summary(reader: Reader, events: list[Event], story: list[Line], kept: list[Line]) -> str:
    """Makes up for the lines that were cut, if the reader must not miss them."""
    if sum(line.weight >= Weight.MISSED for line in kept) < sum(line.weight >= Weight.MISSED for line in story):
        return summed_up(reader, events)
    enemies = new_enemies(reader, events)

    def times_told(told: list[Line], enemy: Who) -> int:
        return sum(enemy.id in line.changes for line in told)

    return arrivals([enemy for enemy in enemies if times_told(kept, enemy) < max(1, times_told(story, enemy))])


def confirmation(view: BattleView, done: str) -> Screen:
    """The reply to a command that is no order. It does not repeat what the channel is being told."""
    battle = view.battle
    if battle.phase is not Phase.SETUP:
        is_public = view.events == visible_events(view.events, PUBLIC)
        return Screen([(None if is_public else recap(view, [view.events], LONGEST_REPLY)) or done])
    # The card, with its own buttons, may by now be far up the channel.
    buttons = [
        Button("Start", Starting(), ButtonStyle.SUCCESS).only_if(len(battle.sides) > 1),
        Button("Map", ShowMap()),
    ]
    told = recap(view, [view.events], LONGEST_REPLY) or done
    return Screen([told, buttons if view.audience.gm and battle.units else None])
