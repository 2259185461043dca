"""The story that a post tells. People's words stay whole, so its first passages may need posts of their own."""

from dataclasses import replace
from typing import NamedTuple

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.card_stories import off_cards, without_cards_words
from voidpost.presentation.screens.parts import Attachment, Block
from voidpost.presentation.screens.speakers import thumbnail
from voidpost.presentation.text.abridging import abridge
from voidpost.presentation.text.markup import lines, small
from voidpost.presentation.text.paging import pages
from voidpost.presentation.text.story_lines import Line, Voice, markdown
from voidpost.presentation.text.telling import tell
from voidpost.storage.posts import PostKind, without_notice
from voidpost_rules.api.events import Described, Event, Sealed
from voidpost_rules.api.state import Battle, Detail

STORY_LIMIT = 1400
ROOM, ROOM_IN_REPORT = 2600, 1100
"""What the rest of a post leaves for its story."""
_HEADING = Line(Voice.HEADING, "")
"""Stands for the board's own heading while its story is divided."""


class PostStory(NamedTuple):
    passages: list[list[Line]]
    """Each is posted by itself, ahead of the post."""
    before: list[Line]
    """What a board tells above its heading."""
    rest: list[Line]
    whole: list[Line]
    """Empty unless something was left out."""


def account_of(events: list[Event]) -> list[Event]:
    """A post that someone attached to a turn already played is in the channel as it is."""
    return [event for event in off_cards(without_notice(events)) if not isinstance(event, Described)]


def post_story(battle: Battle, events: list[Event], kind: PostKind) -> PostStory:
    """The battle and the events are the public's."""
    if kind is PostKind.BOARD:
        parts, room = _board_parts(battle, events), ROOM
    elif kind is PostKind.REPORT:
        parts, room = [(tell(battle, without_cards_words(events))[:-1], STORY_LIMIT // 2)], ROOM_IN_REPORT
    else:
        parts, room = [(tell(battle, account_of(events)), STORY_LIMIT)], ROOM
    shortened = [abridge([replace(line, uncut=line.voice is Voice.SPEECH) for line in p], most) for p, most in parts]
    whole = [] if all(is_whole for _, is_whole in shortened) else [line for part, _ in parts for line in part]
    *above, below = (kept for kept, _ in shortened)
    story = [*above[0], _HEADING, *below] if above else below
    *passages, last = pages(story, room) if any(line.uncut for line in story) else [story]
    heading = last.index(_HEADING) if _HEADING in last else -1
    passages = [told for passage in passages if (told := [line for line in passage if line is not _HEADING])]
    return PostStory(passages, last[: max(heading, 0)], last[heading + 1 :], whole)


def _board_parts(battle: Battle, events: list[Event]) -> list[tuple[list[Line], int]]:
    """The story on either side of the board's heading, each with its limit."""
    told = [event for event in without_cards_words(without_notice(events)) if not isinstance(event, Sealed)]
    story = tell(battle, told)
    if battle.settings.detail is Detail.FULL:
        return [(_without_last_heading(story), STORY_LIMIT)]
    before, after = _around_heading(story)
    return [(before, STORY_LIMIT), (after, STORY_LIMIT // 2 if before else STORY_LIMIT)]


def _without_last_heading(story: list[Line]) -> list[Line]:
    """The board has its own."""
    last = next((line for line in reversed(story) if line.voice is not Voice.DICE), None)
    return [line for line in story if line is not last or line.voice is not Voice.HEADING]


def _around_heading(story: list[Line]) -> tuple[list[Line], list[Line]]:
    """What led up to the turn that now stands, and what belongs to it. Narration that ushers it in belongs to it."""
    heading = max((place for place, line in enumerate(story) if line.opens_turn), default=len(story))
    start = heading
    while start and story[start - 1].voice is Voice.SPEECH and not story[start - 1].speaker:
        start -= 1
    return story[:start], story[start:heading] + story[heading + 1 :]


def story_blocks(view: BattleView, story: list[Line]) -> list[Block]:
    """A speech whose speaker has a portrait stands by itself, with the portrait beside it."""
    portraits = view.images(line.portrait for line in story)
    blocks: list[Block] = []
    run: list[Line] = []
    for line in story:
        if line.portrait in portraits:
            blocks += [markdown(run), line.markdown, thumbnail(line.speaker, portraits[line.portrait])]
            run = []
        else:
            run.append(line)
    return [*blocks, markdown(run)]


def told(view: BattleView, story: PostStory) -> list[Block]:
    """The post's own part, below any heading. What was left out is attached or in the log, so that nothing is lost."""
    *blocks, last = story_blocks(view, story.rest)
    assert isinstance(last, str)
    if not story.whole:
        return [*blocks, last]
    if view.battle.settings.detail is Detail.STORY:
        return [*blocks, lines(last, small("In short. The log has it all."))]
    whole = Attachment("every-roll.txt", "\n".join(line.plain for line in story.whole).encode())
    return [*blocks, lines(last, small("In short. The file has it all.")), whole]
