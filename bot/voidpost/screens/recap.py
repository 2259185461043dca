"""What has happened since someone last looked."""

from voidpost.look import Look
from voidpost.presses import ShowMap, Starting
from voidpost.screens.parts import Button, Screen, Tone
from voidpost.words.abridging import PHONE_WIDTH, STRETCH, abridge
from voidpost.words.markup import escape, lines, small
from voidpost.words.narration import Line, Weight, narrate
from voidpost_rules.core.battle import Phase
from voidpost_rules.core.events import Event, Sealed, Told
from voidpost_rules.core.views import PUBLIC, view_events

RECAP_LIMIT = 560
LONGEST_REPLY = 1500
MOST_TOLD = 4

News = list[list[Event]]
"""The events of some steps."""


def recap(look: Look, steps: News, limit: int = RECAP_LIMIT) -> str:
    """Told in full only when that is short, since the channel has it all. It leaves out the set-up."""
    start = max((n for n, events in enumerate(steps) if any(isinstance(e, Sealed) for e in events)), default=0)
    seen = [[e for e in view_events(events, look.audience) if not isinstance(e, Sealed)] for events in steps[start:]]
    private = [f"🔒 {escape(e.text)}" for events in seen for e in events if isinstance(e, Told)][-MOST_TOLD:]
    reader = look.audience.person if look.audience.units else None
    story: list[Line] = []
    for events in reversed(seen):
        story[:0] = narrate(look.battle, events, reader)
        if sum(line.weight is Weight.OWN for line in story) * PHONE_WIDTH > limit * STRETCH:
            # Nothing earlier could find room.
            break
    text, complete = abridge(story, limit, brief=True)
    return lines(*private, text, small("In short. /log has every roll.") if text and not complete else None)


def confirmation(look: Look, done: str) -> Screen:
    """The reply to a command that is no order. It does not repeat what the channel is being told."""
    battle = look.battle
    if battle.phase is not Phase.SETUP:
        is_public = look.events == view_events(look.events, PUBLIC)
        return Screen([(None if is_public else recap(look, [look.events], LONGEST_REPLY)) or done])
    # The card, with its own buttons, may by now be far up the channel.
    buttons = [Button("Start", Starting(), Tone.GO).only_if(len(battle.sides) > 1), Button("Map", ShowMap())]
    told = recap(look, [look.events], LONGEST_REPLY) or done
    return Screen([told, buttons if look.audience.gm and battle.units else None])
