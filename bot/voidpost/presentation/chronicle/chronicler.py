"""Gathers a chronicle from a battle's log, a page at a time, and within a fixed size however long the battle was."""

import heapq
import io
from collections import Counter, defaultdict
from dataclasses import replace
from html import escape
from itertools import count
from typing import NamedTuple

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.chronicle.cast import Cast
from voidpost.presentation.chronicle.contents import Chapter, Chronicle, MapImage, Passage
from voidpost.presentation.chronicle.escaping import prose_as_html
from voidpost.presentation.chronicle.passages import in_paragraphs, passages
from voidpost.presentation.map import describe
from voidpost.presentation.map.picture import draw_image
from voidpost.presentation.map.replay import evenly
from voidpost.presentation.screens.pictures import past_scene
from voidpost.presentation.screens.report import result_sections
from voidpost.presentation.text.markup import joined
from voidpost.presentation.text.weights import Weight
from voidpost.storage.steps import LogEntry, Step
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.events import (
    Announced,
    Appeared,
    Ended,
    Event,
    Idled,
    Imported,
    Narrated,
    News,
    Ordered,
    Sealed,
    Told,
    TurnOpened,
    headline,
)
from voidpost_rules.api.queries import PUBLIC, Audience, carry_art, is_story, visible_events

TEXT_BYTES = 2 * 2**20
MAP_BYTES = 3 * 2**20
PORTRAIT_BYTES = 2**19
"""Pictures grow by a third when they are embedded. All three together still leave an upload room for the rest."""
MOST_MAPS = 40
_MOST_TOKENS = 2400
"""In all the maps together, which bounds the time that they take to draw."""
_ACCOUNT_MARKUP, _PROSE_MARKUP = 40, 200
"""The bytes that the page puts around an account, and around a person's words."""
_SCATTER = 2654435761
"""Multiplying by it, modulo 2**32, spreads consecutive numbers evenly (Knuth's multiplicative hash)."""
_TABLE_NEWS = (News.LATE, News.BACK, News.TURN_SKIPPED, News.PAUSED, News.RESUMED, News.CHANNEL_CLOSED)


class _Kept(NamedTuple):
    """They sort with the first to be left out first: the lightest, evenly throughout the battle, and prose last."""

    is_prose: bool
    weight: Weight
    scatter: int
    place: int
    round: int
    size: int
    passage: Passage


class MapSource(NamedTuple):
    round: int
    step: int
    title: str
    """Empty where the step went on into the next round, so that only its own caption is true."""


def _is_told(event: Event) -> bool:
    """What befell the people at the table, such as a missed deadline, is no part of the story."""
    is_table_news = isinstance(event, Idled) or (isinstance(event, Announced) and event.kind in _TABLE_NEWS)
    return is_story(event) and not (is_table_news or isinstance(event, Told))


class Chronicler:
    def __init__(self, last: Step, user: int | None) -> None:
        """It tells what this user may see, or with no user what the channel saw."""
        self._last = last
        self._view = BattleView.at(last, user)
        self._gm = user if self._view.audience.gm else None
        self._cast = Cast(self._view)
        self._round = 0
        self._epilogue = ""
        self._kept: list[_Kept] = []
        self._places = count()
        self._size = 0
        self._omitted: Counter[int] = Counter()
        self._sources: list[MapSource] = []
        self._maps: dict[int, MapImage] = {}
        self.has_secrets = self._gm is not None and result_sections(self._view) != result_sections(BattleView.at(last))
        """It is a GM's copy, and tells something that the channel was not told."""

    def read(self, entries: list[LogEntry]) -> None:
        for entry in entries:
            if entry.undone:
                continue
            events = entry.events
            story = self._story(events, self._view.audience)
            if self._gm and story != self._story(events, PUBLIC):
                self.has_secrets = True
            self._read_step(entry.number, story)

    def _story(self, events: list[Event], audience: Audience) -> list[Event]:
        """Of the set-up, only the GM's narration is told."""
        advice = {cue.text for cue in self._last.battle.cues if cue.advice}
        seen = [e for e in visible_events(events, audience) if not (isinstance(e, Narrated) and e.text in advice)]
        has_begun = self._round or any(isinstance(event, Sealed | TurnOpened | Imported) for event in seen)
        return [event for event in seen if _is_told(event) and (has_begun or isinstance(event, Narrated))]

    def _read_step(self, number: int, story: list[Event]) -> None:
        run: list[Event] = []
        for index, event in enumerate(story):
            if isinstance(event, TurnOpened | Imported) and event.round > self._round:
                start = self._round_start(run, event.round)
                self._tell(run[:start])
                run = run[start:]
                goes_on = any(isinstance(later, Ordered) for later in story[index:])
                self._end_round(number, goes_on)
                self._round = event.round
            if isinstance(event, Ended):
                self._epilogue = event.epilogue
            elif not isinstance(event, Imported):
                run.append(event)
        self._tell(run)

    def _round_start(self, run: list[Event], number: int) -> int:
        """Where a round begins among the events that lead up to its first turn: at its reserves, or its cue.

        The first round's set the scene, and so stay in the opening.
        """
        cues = {cue.text for cue in self._last.battle.cues if cue.round == number}
        for place, event in enumerate(run if self._round else ()):
            is_cue = isinstance(event, Narrated) and event.text in cues
            if is_cue or (isinstance(event, Appeared) and event.was_reserve):
                return place
        return len(run)

    def _end_round(self, step: int, goes_on: bool) -> None:
        """A step that holds several rounds has one snapshot, which goes with the last of them."""
        if self._sources and self._sources[-1].step == step:
            self._sources.pop()
        title = f"After round {self._round}" if self._round else "The opening"
        self._sources.append(MapSource(self._round, step, "" if goes_on else title))

    def _tell(self, events: list[Event]) -> None:
        self._cast.watch(self._round, events)
        for passage, weight in passages(self._view.battle, self._round, events):
            is_prose = passage.kind.is_prose
            text = prose_as_html(passage.text) if is_prose else escape(passage.text)
            markup = _PROSE_MARKUP if is_prose else _ACCOUNT_MARKUP
            size = len((escape(passage.subject) + text).encode()) + markup
            place = next(self._places)
            scatter = place * _SCATTER % 2**32
            heapq.heappush(self._kept, _Kept(is_prose, weight, scatter, place, self._round, size, passage))
            self._size += size
        while self._size > TEXT_BYTES:
            dropped = heapq.heappop(self._kept)
            self._size -= dropped.size
            if dropped.passage.text:
                self._omitted[dropped.round] += 1

    def map_sources(self) -> list[MapSource]:
        """The maps that are worth drawing, once the log has been read. The last comes first, to be sure of room."""
        sources = [source for source in self._sources if source.step < self._last.number]
        sources.append(MapSource(self._round, self._last.number, "The end"))
        most = min(MOST_MAPS, _MOST_TOKENS // max(len(self._view.ships), 1))
        *earlier, last = evenly(sources, most)
        return [last, *earlier]

    def draw(self, source: MapSource, step: Step) -> None:
        """Players get the map as the channel saw it, with the art that it had in the end."""
        carry_art(self._view.battle, step.battle)
        shown = past_scene(BattleView.at(step, self._gm))
        shown = replace(shown, title=source.title or shown.title)
        image, file = draw_image(shown), io.BytesIO()
        image.save(file, "WEBP", quality=75, method=1)
        if sum(len(figure.webp) for figure in self._maps.values()) + file.tell() <= MAP_BYTES:
            self._maps[source.round] = MapImage(file.getvalue(), image.width, image.height, describe(shown))

    def chronicle(self) -> Chronicle:
        view, battle = self._view, self._view.battle
        by_round: defaultdict[int, list[Passage]] = defaultdict(list)
        for kept in sorted(self._kept, key=lambda kept: kept.place):
            by_round[kept.round].append(kept.passage)
        chapters = [
            Chapter(number, in_paragraphs(by_round[number]), self._omitted[number], self._maps.get(number))
            for number in sorted({*by_round, *self._omitted, *self._maps})
        ]
        players, commanders = self._cast.players(), self._cast.commanders()
        faces = [one.portrait for one in players + commanders] + [kept.passage.portrait for kept in self._kept]
        gms = listed((gm.own_name for gm in battle.gms if gm.user), "and")
        copy = "The GM's copy, with secrets" if self.has_secrets else ""
        return Chronicle(
            title=battle.name,
            subtitle=joined(" · ", view.game.title, counted(battle.round, "round"), gms and f"Run by {gms}", copy),
            stakes=battle.stakes,
            players=players,
            commanders=commanders,
            fleets=self._cast.fleets(),
            chapters=[chapter for chapter in chapters if chapter.paragraphs or chapter.omitted or chapter.map],
            outcome=headline(battle.conclusion),
            epilogue=self._epilogue,
            aftermath="\n\n".join(result_sections(view)),
            portraits=self._portraits(faces),
        )

    def _portraits(self, keys: list[str]) -> dict[str, bytes]:
        """As many as there is room for, in this order."""
        portraits: dict[str, bytes] = {}
        for key in dict.fromkeys(keys):
            image = self._view.images([key]).get(key)
            if image and sum(map(len, portraits.values())) + len(image) <= PORTRAIT_BYTES:
                portraits[key] = image
        return portraits
