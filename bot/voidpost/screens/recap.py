"""What has happened since someone last looked."""

from voidpost.look import Look
from voidpost.words.markup import escape, lines, small
from voidpost.words.narration import Voice, abridge, narrate, news
from voidpost_rules.core.events import Event, Sealed, Told
from voidpost_rules.core.views import view_events

RECAP_LIMIT = 560
MOST_TOLD = 4


def recap(look: Look, events: list[Event], limit: int = RECAP_LIMIT) -> str:
    """Told in full only when that is short, since the channel has it all."""
    set_up = max((index + 1 for index, event in enumerate(events) if isinstance(event, Sealed)), default=0)
    seen = view_events(events[set_up:], look.audience)
    private = [f"❗ {escape(event.text)}" for event in seen if isinstance(event, Told)][-MOST_TOLD:]
    story = narrate(look.battle, seen)
    story = [line for line in story if line.voice is not Voice.HEADING]
    text, complete = abridge(story, limit // 2)
    if not complete:
        text = lines(abridge(news(story), limit)[0], small("In short. /log has every roll."))
    return lines(*private, text)
