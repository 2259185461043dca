"""A battle's whole log as a Markdown file, written a step at a time."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.report import result_sections
from voidpost.presentation.text.markup import escape, escape_for_markdown, joined
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.storage.steps import LogEntry
from voidpost_rules.api.basics import counted
from voidpost_rules.api.events import Ended, Event


def _markdown(line: Line) -> str:
    """For any Markdown reader, where Discord's small print means nothing."""
    text = re.sub(r"^[-+=]|(?<=^[0-9])\)", r"\\\g<0>", line.escaped)
    return {Voice.HEADING: f"\n## {text}\n", Voice.SPEECH: f"- > {text}", Voice.DICE: f"  - {text}"}.get(
        line.voice, f"- {text}"
    )


def _passage(view: BattleView, entry: LogEntry, events: list[Event], is_undone: bool) -> Iterator[str]:
    if story := narrate(view.battle, events):
        moment = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M} UTC"
        marks = (f"Step {entry.number}" if view.audience.gm else "", moment, "undone later" if is_undone else "")
        yield f"\n*{', '.join(filter(None, marks))}*\n"
        yield from map(_markdown, story)
    for ended in (event for event in events if isinstance(event, Ended)):
        if ended.epilogue:
            yield f"> {escape(ended.epilogue)}\n"
        yield f"The dice's secret was `{ended.secret}`."


class LogFile:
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

    def body(self, entry: LogEntry) -> bytes:
        parts = entry.parts(self._view.audience)
        return self._text(row for events, is_undone in parts for row in _passage(self._view, entry, events, is_undone))

    def tail(self, last: bool) -> bytes:
        has_result = last and self._view.battle.conclusion
        tail = ["\n## The reckoning\n", *(f"{part}\n" for part in result_sections(self._view))] if has_result else []
        return self._text(tail) + self._newlines.encode()

    def _text(self, rows: Iterable[str]) -> bytes:
        text = re.sub(r"\n{3,}", "\n\n", self._newlines + "".join(f"{escape_for_markdown(row)}\n" for row in rows))
        written = text.rstrip("\n")
        self._newlines = text[len(written) :]
        return written.encode()
