"""The one way in which a story is cut to fit: by the weight of its lines, and among equals the oldest first."""

from bisect import bisect_left
from dataclasses import replace

from voidpost.presentation.text.markup import clip, length
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.weights import Weight

PHONE_WIDTH = 40
STRETCH = 1.5
"""The players' part of a story may run this far over the limit before any of it is cut."""
_LONGEST_DEED = 200
"""However little room a story has, a line of this length is not cut."""

Passage = list[int]
"""The places in a story of lines that stay or go together: an order, and the words that went with it."""


def abridge(story: list[Line], limit: int, brief: bool = False) -> tuple[list[Line], bool]:
    """As much as fits, and whether that is all. A `brief` telling does not fill its spare room with other ships."""
    whole = _without_bare_headings(story)
    if _fits(whole, limit // 2 if brief else limit):
        return whole, True
    return shorten(story, limit, brief), False


def shorten(story: list[Line], limit: int, brief: bool = False) -> list[Line]:
    """The weightiest lines, in their order and under their headings. The weightiest of all is always there."""
    passages = _ranked(story)
    if not passages:
        return []
    weights = [story[passage[0]].weight for passage in passages]
    undiced = _told(story, passages) if len(passages) * PHONE_WIDTH <= limit and not brief else []
    if undiced and _fits(undiced, limit):
        return undiced
    story = [_clipped(line, max(limit // 2, _LONGEST_DEED)) for line in story]

    def overflows(count: int) -> bool:
        room = limit * STRETCH if weights[count - 1] >= Weight.PLAYERS else limit
        return not _fits(_told(story, passages[:count]), room)

    most = min(len(passages), int(limit * STRETCH) // PHONE_WIDTH)
    least = max(1, sum(_is_uncut(story, passage) for passage in passages))
    count = least + bisect_left(range(least + 1, most + 1), True, key=overflows)
    if brief:
        count = _without_background(weights, count) or count
    return _told(story, passages[:count])


def _without_background(weights: list[Weight], count: int) -> int:
    """How many passages are left without the routine, and without the news of other ships unless it all fits."""
    least = Weight.CREW if Weight.NEWS in weights[count:] else Weight.NEWS
    return sum(weight >= least for weight in weights[:count])


def _ranked(story: list[Line]) -> list[Passage]:
    """The last to be cut comes first. Dice are left out, and names and headings go with what they head."""
    passages: list[Passage] = []
    for place, line in enumerate(story):
        if line.voice is Voice.SPEECH and line.under and passages:
            passages[-1].append(place)
        elif line.weight > Weight.NONE:
            passages.append([place])
    return sorted(passages, key=lambda each: (_is_uncut(story, each), story[each[0]].weight, each[0]), reverse=True)


def _is_uncut(story: list[Line], passage: Passage) -> bool:
    return any(story[place].uncut for place in passage)


def _told(story: list[Line], passages: list[Passage]) -> list[Line]:
    """A line loses its running total if a later change to that unit is cut, so that no total is out of date."""
    kept = {place for passage in passages for place in passage}
    untold_changes: set[int] = set()
    backwards = []
    for place in reversed(range(len(story))):
        line = story[place]
        if place in kept or line.voice is Voice.HEADING:
            is_stale = line.without_total and line.changes & untold_changes
            backwards.append(replace(line, text=line.without_total) if is_stale else line)
        else:
            untold_changes |= line.changes
    return _named(_without_bare_headings(backwards[::-1]))


def _without_bare_headings(story: list[Line]) -> list[Line]:
    def is_bare(place: int) -> bool:
        return story[place].opens_turn and (place + 1 == len(story) or story[place + 1].opens_turn)

    return [line for place, line in enumerate(story) if not is_bare(place)]


def _named(story: list[Line]) -> list[Line]:
    """Puts a ship's name above each run of its deeds, unless the run begins with that name."""
    lines = []
    named = None
    for line in story:
        actor = line.under
        if actor and actor != named and not line.subject and line.voice is not Voice.SPEECH:
            lines.append(Line(Voice.NAME, "", actor.name, actor))
        is_named = actor and (actor == named or line.subject in ("", actor.name))
        named = actor if is_named else None
        lines.append(line)
    return lines


def _clipped(line: Line, limit: int) -> Line:
    """One long speech does not crowd out all else."""
    if line.uncut or len(line.text) <= limit:
        return line
    return replace(line, text=_whole_words(line.text, limit), without_total=_whole_words(line.without_total, limit))


def _whole_words(text: str, limit: int) -> str:
    clipped = clip(text, limit)
    last_space = clipped.rfind(" ", limit // 2)
    return clipped if clipped == text or last_space < 0 else f"{clipped[:last_space]}…"


def _fits(story: list[Line], limit: float) -> bool:
    """Even a short line fills a phone's width."""
    story = [line for line in story if not line.uncut]
    if len(story) * PHONE_WIDTH > limit:
        return False
    return sum(max(PHONE_WIDTH, length(line.markdown) + 2) for line in story) <= limit
