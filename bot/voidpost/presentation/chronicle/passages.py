"""From events to the passages of a chronicle. Every sentence comes from the narration that the channel had."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from voidpost.presentation.chronicle.contents import Passage, PassageKind
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.telling import tell
from voidpost.presentation.text.weights import Weight
from voidpost_rules.api.events import Event
from voidpost_rules.api.state import Battle, Detail

LONG_PARAGRAPH = 420
"""A paragraph of accounts ends once it has this many characters, which is about ten lines on a phone."""


def passages(battle: Battle, round_number: int, events: list[Event]) -> Iterator[tuple[Passage, Weight]]:
    """The wording varies with the round."""
    for line in tell(replace(battle, round=round_number), events, detail=Detail.STORY):
        if line.voice is not Voice.DICE:
            yield _passage(line), line.weight


def _passage(line: Line) -> Passage:
    """Running totals matter only while there are orders to give."""
    match line.voice:
        case Voice.HEADING:
            return Passage(PassageKind.TURN)
        case Voice.SPEECH if line.speaker:
            return Passage(PassageKind.SPEECH, line.text, line.speaker, line.portrait)
        case Voice.SPEECH:
            return Passage(PassageKind.NARRATION, line.text)
        case Voice.TURNING_POINT:
            return Passage(PassageKind.TURNING_POINT, line.without_total or line.text, line.subject)
        case _:
            return Passage(PassageKind.ACCOUNT, line.without_total or line.text, line.subject)


def in_paragraphs(story: Iterable[Passage]) -> list[list[Passage]]:
    paragraphs: list[list[Passage]] = [[]]
    for passage in story:
        is_full = sum(len(earlier.text) for earlier in paragraphs[-1]) >= LONG_PARAGRAPH
        if passage.kind is PassageKind.TURN:
            paragraphs.append([])
        elif passage.kind is not PassageKind.ACCOUNT:
            paragraphs += [[passage], []]
        elif is_full:
            paragraphs.append([passage])
        else:
            paragraphs[-1].append(passage)
    return [paragraph for paragraph in paragraphs if paragraph]
