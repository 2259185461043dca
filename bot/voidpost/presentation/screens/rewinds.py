"""What a rewind shows: its notice, and each undone post struck out."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import ShowLog
from voidpost.presentation.screens.parts import AMBER, MY_TURN, Button, Screen
from voidpost.presentation.screens.recap import private_lines
from voidpost.presentation.text.abridging import abridge, shorten
from voidpost.presentation.text.markup import escape, joined, lines, small
from voidpost.presentation.text.status import caption
from voidpost.presentation.text.story_lines import Voice, markdown
from voidpost.presentation.text.telling import tell
from voidpost.storage.posts import Post, PostKind, rewind_in, without_notice
from voidpost.storage.rewinds import RewindSummary
from voidpost.storage.steps import LogEntry, Step
from voidpost_rules.api.campaigns import ResultApplied
from voidpost_rules.api.events import Called, Event, Note, Sealed
from voidpost_rules.api.queries import is_story, visible_events
from voidpost_rules.api.state import Phase

STORY_LIMIT, LASTING_LIMIT, STRUCK_LIMIT = 700, 300, 900
UNDONE = small("⏪ Undone by a rewind. This did not happen.")


def _seen(view: BattleView, entries: list[LogEntry]) -> list[Event]:
    return [event for entry in entries for event in visible_events(entry.events, view.audience)]


def _section(view: BattleView, title: str, events: list[Event], limit: int) -> str:
    story = [line for line in tell(view.battle, events) if line.voice is not Voice.DICE]
    kept, is_whole = abridge(story, limit)
    told = lines(markdown(kept), *private_lines(view, events))
    return told and lines(f"**{title}**", told, None if is_whole else small("In short. The log has it all."))


def what_changed(view: BattleView, summary: RewindSummary) -> str:
    undone, restored = _seen(view, summary.undone), _seen(view, summary.restored)
    lasting: list[Event] = [event for event in undone if isinstance(event, Note) and event.lasting]
    had_started = any(isinstance(event, Sealed) for event in undone) and view.battle.phase is Phase.SETUP
    results = (event for event in undone if isinstance(event, ResultApplied))
    changes = lines(
        *(f"**The result is taken out of {escape(result.campaign)}.**" for result in results),
        "**The start of the battle is undone.**" if had_started else None,
        _section(view, "Undone:", list(filter(is_story, undone)), STORY_LIMIT),
        _section(view, "Stands again:", list(filter(is_story, restored)), STORY_LIMIT),
    )
    return lines(
        changes or "**Undone:** the last step of the turn.",
        None if summary.is_whole else small("That is only the latest of it."),
        _section(view, "Still in force:", lasting, LASTING_LIMIT),
    )


def notice(summary: RewindSummary, step: Step, post: Post) -> Screen:
    view = BattleView.at(step)
    rewind = rewind_in(step.events)
    assert rewind
    stands = summary.link and f"The story stands up to [this post]({summary.link}), and goes on from here."
    return Screen(
        [
            f"### ⏪ {escape(view.battle.people[rewind.by].name)} {escape(view.sentence(rewind))}",
            what_changed(view, summary),
            lines(
                joined(" ", f"**Now:** {escape(caption(view.battle))}.", stands), small("Seats and kept orders stay.")
            ),
            [MY_TURN, Button("Log", ShowLog())],
        ],
        AMBER,
    )


def struck_out(step: Step, post: Post) -> Screen:
    """The post's words with a line through them, and neither its picture nor its buttons."""
    view = BattleView.at(step)
    if post.kind is PostKind.CALL:
        call = view.events[post.subject]
        texts = [escape(view.sentence(call))] if isinstance(call, Called) else []
    elif post.kind is PostKind.PASSAGE:
        texts = []
    else:
        story = tell(view.battle, list(filter(is_story, without_notice(view.events))))
        heading = [escape(caption(view.battle))] if post.kind is PostKind.BOARD else []
        texts = heading + [line.escaped for line in shorten(story, STRUCK_LIMIT)]
    return Screen([lines(UNDONE, *(f"~~{text}~~" for text in texts))])
