"""The record of a battle: its whole log, its replay and its export. Each is made from its reader's view."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial

from voidpost.interactions.handlers import downloads
from voidpost.interactions.handlers.downloads import Download
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.map import animate
from voidpost.presentation.map.replay import evenly, most_frames
from voidpost.presentation.map.scene import Scene
from voidpost.presentation.screens.parts import Attachment, Block, Picture, Screen
from voidpost.presentation.screens.pictures import past_scene
from voidpost.presentation.screens.report import result_sections
from voidpost.presentation.text.markup import bold, escape, joined, lines, small
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.storage import battles, history
from voidpost.storage.places import channel_alias
from voidpost.storage.steps import Entry, Step
from voidpost_rules.api.basics import MAX_DOWNLOAD, MAX_UPLOAD, Refusal, counted
from voidpost_rules.api.events import Ended, Event, TurnOpened, headline
from voidpost_rules.api.exports import BattleOrigin, ExportWriter, LogEntry
from voidpost_rules.api.queries import carry_art, is_story
from voidpost_rules.api.state import Phase

_GM_ONLY = "⚠️ This is the GM's copy, with every hidden ship and kept order in it. Do not post it while they matter."


def file_name(title: str, ending: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return f"{'-'.join(re.findall('[a-z0-9]+', plain)) or 'battle'}.{ending}"


def _markdown(line: Line) -> str:
    """For any Markdown reader, where Discord's small print means nothing."""
    text = re.sub(r"&(?=#?\w+;)|^[-+=]|(?<=^[0-9])\)", r"\\\g<0>", line.escaped)
    return {Voice.HEADING: f"\n## {text}\n", Voice.SPEECH: f"- > {text}", Voice.DICE: f"  - {text}"}.get(
        line.voice, f"- {text}"
    )


def _passage(view: BattleView, entry: Entry) -> Iterator[str]:
    for events, is_undone in entry.parts(view.audience):
        yield from _part(view, entry, events, is_undone)


def _part(view: BattleView, entry: Entry, events: list[Event], is_undone: bool) -> Iterator[str]:
    if story := narrate(view.battle, events):
        moment = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M} UTC"
        marks = (f"Step {entry.number}" if view.audience.gm else "", moment, "undone later" if is_undone else "")
        yield f"\n*{', '.join(filter(None, marks))}*\n"
        yield from map(_markdown, story)
    for ended in (event for event in events if isinstance(event, Ended)):
        if ended.epilogue:
            yield f"> {escape(ended.epilogue)}\n"
        yield f"The dice's secret was `{ended.secret}`."


class _LogFile:
    def __init__(self, view: BattleView) -> None:
        self._view = view
        self._newlines = ""
        """The line breaks that end the text so far, held back so that no two blank lines come together."""

    def head(self) -> bytes:
        view, battle = self._view, self._view.battle
        head = [f"# {escape(battle.name)}\n", f"{view.game.title}, {counted(battle.round, 'round')}."]
        if stakes := joined(" ", battle.stakes, *view.loss_rules):
            head.append(f"\n**Stakes:** {escape(stakes)}")
        self._newlines = ""
        return self._text(head)

    def body(self, entry: Entry) -> bytes:
        return self._text(_passage(self._view, entry))

    def tail(self, last: bool) -> bytes:
        has_result = last and self._view.battle.conclusion
        tail = ["\n## The reckoning\n", *(f"{part}\n" for part in result_sections(self._view))] if has_result else []
        return self._text(tail) + self._newlines.encode()

    def _text(self, rows: Iterable[str]) -> bytes:
        text = re.sub(r"\n{3,}", "\n\n", self._newlines + "".join(f"{row}\n" for row in rows))
        written = text.rstrip("\n")
        self._newlines = text[len(written) :]
        return written.encode()


async def send_log(request: Request, step: Step) -> None:
    view = BattleView.at(step, request.user)
    told = lines(f"The whole log of {bold(view.battle.name)}.", _secrets_warning(view, step))
    await downloads.send(request, step, _LogFile(view), file_name(view.battle.name, "md"), lambda _: [told])


def _secrets_warning(view: BattleView, step: Step) -> str:
    if not view.audience.gm:
        return ""
    is_public = view.battle.phase is Phase.ENDED and view.battle.units == BattleView.at(step).battle.units
    return "" if is_public else _GM_ONLY


def _boards_among(entries: list[Entry]) -> set[int]:
    return {entry.number for entry in entries if any(isinstance(event, TurnOpened | Ended) for event in entry.events)}


def _frame(step: Step, last: Step) -> Scene:
    """With the images that the channel can see at the `last` step."""
    carry_art(BattleView.at(last).battle, step.battle)
    return past_scene(BattleView.at(step))


async def _frames(request: Request, step: Step) -> list[Scene]:
    """The boards that the channel saw, and the present. Only the snapshots that will be drawn are read."""
    database = request.bot.database
    boards = {step.number}
    async for page in history.pages(database, step):
        if kept := await history.kept_among(database, step.battle_id, page[0].number, page[-1].number):
            boards |= kept & await request.run_in_worker(partial(_boards_among, page))
    frames = []
    for number in evenly(sorted(boards), most_frames(len(BattleView.at(step).ships)))[:-1]:
        if earlier := await battles.numbered(database, step.battle_id, number):
            frames.append(await request.run_in_worker(partial(_frame, earlier, step)))
    return [*frames, await request.run_in_worker(partial(_frame, step, step))]


async def send_replay(request: Request, step: Step) -> None:
    if not step.battle.round:
        raise Refusal("There is nothing to replay: this battle has not begun.")
    battle = step.battle
    alt = f"A replay of {battle.name}, turn by turn, over {counted(battle.round, 'round')}."
    alt = joined(" ", alt, headline(battle.conclusion))
    only_last_kept = step.number > 1 and not await history.last_before(
        request.bot.database, step.battle_id, step.number
    )
    note = (
        "Only the last position of this battle is still kept."
        if only_last_kept
        else "It shows only what the channel saw."
    )
    request.start_ticker("Drawing the replay")
    async with downloads.queued_if_long(request, step):
        film = await request.run_in_worker(partial(animate, await _frames(request, step), MAX_DOWNLOAD))
        await request.show(Screen([Picture(film, alt, "replay.gif"), small(note)]))


class _ExportFile(ExportWriter):
    def body(self, entry: Entry) -> bytes:
        is_undone = entry.undone and any(map(is_story, entry.events))
        return self.entry(LogEntry(int(entry.at), entry.events, is_undone))


async def send_export(request: Request, step: Step) -> None:
    view, name = BattleView.at(step, request.user), step.battle.name
    origin = BattleOrigin(channel_alias(request.channel), step.battle_id)
    export = await request.run_in_worker(lambda: _ExportFile(step.battle, view.audience, origin))

    def caption(download: Download) -> list[Block]:
        is_large = download.is_compressed or download.size > MAX_UPLOAD
        is_over = step.battle.phase is Phase.ENDED
        files = "FILE..." if download.is_part else "FILE"
        told = lines(
            f"{bold(name)} as a file. /battle load continues it in another channel, with new dice.",
            f"`voidpost verify {files}` checks every roll in it against the hash posted at the start."
            if is_over
            else "",
            "It comes in parts: keep them all, to check its dice." if download.is_part else "",
            "Its log makes it large, so load the short file, which has none." if is_large else "",
            _secrets_warning(view, step) if view.audience.gm else small("It holds only what you can see."),
        )
        return [told, Attachment(file_name(name, "short.json"), export.without_log) if is_large else None]

    await downloads.send(request, step, export, file_name(name, "json"), caption)
