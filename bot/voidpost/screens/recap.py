"""What has happened since someone last looked."""

from voidpost.look import Look
from voidpost.words.markup import escape, lines, small
from voidpost.words.narration import PHONE_WIDTH, Line, Voice, abridge, narrate, news
from voidpost_rules.core.events import Event, Sealed, Told
from voidpost_rules.core.views import view_events

RECAP_LIMIT = 560
MOST_TOLD = 4

News = list[list[Event]]
"""The events of some steps."""


def recap(look: Look, steps: News, limit: int = RECAP_LIMIT) -> str:
    """Told in full only when that is short, since the channel has it all. It leaves out the set-up."""
    start = max((n for n, events in enumerate(steps) if any(isinstance(e, Sealed) for e in events)), default=0)
    seen = [[e for e in view_events(events, look.audience) if not isinstance(e, Sealed)] for events in steps[start:]]
    private = [f"❗ {escape(e.text)}" for events in seen for e in events if isinstance(e, Told)][-MOST_TOLD:]
    story: list[Line] = []
    for events in reversed(seen):
        story[:0] = [line for line in narrate(look.battle, events) if line.voice is not Voice.HEADING]
        if len(news(story)) * PHONE_WIDTH > limit:
            break
    text, complete = abridge(story, limit // 2)
    if not complete:
        text = lines(abridge(news(story), limit)[0], small("In short. /log has every roll."))
    return lines(*private, text)
