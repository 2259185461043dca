"""The record of a battle: its whole log, its replay and its export. Each is made from its reader's view."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from voidpost.look import Look
from voidpost.map import animate
from voidpost.map.scene import Scene
from voidpost.screens.parts import Attachment, Picture, Screen
from voidpost.screens.pictures import scene
from voidpost.screens.report import reckoning
from voidpost.storage import battles
from voidpost.storage.steps import Entry, Step
from voidpost.visit import Visit
from voidpost.words.markup import bold, escape, joined, lines, small
from voidpost.words.narration import Line, Voice, narrate
from voidpost_rules.core.battle import Phase
from voidpost_rules.core.events import Ended, TurnOpened
from voidpost_rules.core.names import counted
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.views import view_events
from voidpost_rules.documents import MAX_UPLOAD
from voidpost_rules.exports.document import Origin, Passage, write_export

LARGEST_FILE = 8 * 2**20
"""Discord takes 10 MB everywhere."""
_GM_ONLY = "⚠️ This is the GM's copy, with every hidden ship and kept order in it. Do not post it while they matter."


def file_name(title: str, ending: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return f"{'-'.join(re.findall('[a-z0-9]+', plain)) or 'battle'}.{ending}"


async def _entries(visit: Visit, step: Step) -> list[Entry]:
    return await battles.log(visit.bot.database, step.battle_id, 1, step.number)


def _markdown(line: Line) -> str:
    """For any Markdown reader, where Discord's small print means nothing."""
    text = re.sub(r"&(?=#?\w+;)|^[-+=]|(?<=^[0-9])\)", r"\\\g<0>", line.escaped)
    return {Voice.HEADING: f"\n## {text}\n", Voice.SPEECH: f"- > {text}", Voice.DICE: f"  - {text}"}.get(
        line.voice, f"- {text}"
    )


def _passage(look: Look, entry: Entry) -> Iterator[str]:
    events = view_events(entry.events, look.audience)
    if story := narrate(look.battle, events):
        moment = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M} UTC"
        marks = (f"Step {entry.number}" if look.audience.gm else "", moment, "undone later" if entry.undone else "")
        yield f"\n*{', '.join(filter(None, marks))}*\n"
        yield from map(_markdown, story)
    for ended in (event for event in events if isinstance(event, Ended)):
        yield from [f"> {escape(ended.epilogue)}\n"] if ended.epilogue else []
        yield f"The dice's secret was `{ended.secret}`."


def _chronicle(look: Look, entries: list[Entry]) -> bytes:
    battle = look.battle
    head = [f"# {escape(battle.name)}\n", f"{look.game.title}, {counted(battle.round, 'round')}."]
    if stakes := joined(" ", battle.stakes, *look.loss_rules):
        head.append(f"\n**Stakes:** {escape(stakes)}")
    body = [line for entry in entries for line in _passage(look, entry)]
    tail = ["\n## The reckoning\n", *(f"{part}\n" for part in reckoning(look))] if battle.outcome else []
    return re.sub(r"\n{3,}", "\n\n", "\n".join([*head, *body, *tail, ""])).encode()


async def send_log(visit: Visit, step: Step) -> None:
    entries, look = await _entries(visit, step), Look.at(step, visit.user)
    text = await visit.work(lambda: _chronicle(look, entries))
    if len(text) > LARGEST_FILE:
        raise Refusal("This log is too long for one file. /log pages through all of it.")
    told = lines(f"The whole log of {bold(look.battle.name)}.", _GM_ONLY * _has_secrets(look, step))
    await visit.show(Screen([told, Attachment(file_name(look.battle.name, "md"), text)]))


def _has_secrets(look: Look, step: Step) -> bool:
    return look.audience.gm and (
        look.battle.phase is not Phase.ENDED or look.battle.units != Look.at(step).battle.units
    )


def _frames(history: list[Step]) -> Iterator[Scene]:
    """The boards that the channel saw, and the present. A step is copied so that its battle is let go once drawn."""
    for stored in history:
        if stored is history[-1] or any(isinstance(event, TurnOpened | Ended) for event in stored.events):
            shown = scene(Look.at(replace(stored)))
            yield replace(shown, tokens=tuple(replace(token, owes_order=False) for token in shown.tokens))


async def send_replay(visit: Visit, step: Step) -> None:
    if not step.battle.round:
        raise Refusal("There is nothing to replay: this battle has not begun.")
    history = await battles.history(visit.bot.database, step.battle_id)
    film = await visit.work(lambda: animate(list(_frames(history)), LARGEST_FILE))
    battle = step.battle
    alt = f"A replay of {battle.name}, turn by turn, over {counted(battle.round, 'round')}. {battle.outcome}".strip()
    shed = len(history) == 1 < step.number
    note = "Only the last position of this battle is still kept." if shed else "It shows only what the channel saw."
    await visit.show(Screen([Picture(film, alt, "replay.gif"), small(note)]))


async def send_export(visit: Visit, step: Step) -> None:
    look, name = Look.at(step, visit.user), step.battle.name
    log = (Passage(int(entry.at), entry.events, entry.undone) for entry in await _entries(visit, step))
    origin = Origin(str(visit.channel), step.battle_id)
    files = await visit.work(lambda: write_export(step.battle, log, look.audience, origin))
    is_large, is_over = len(files.full) > MAX_UPLOAD, step.battle.phase is Phase.ENDED
    told = lines(
        f"{bold(name)} as a file. /battle load continues it in another channel, with new dice.",
        "`voidpost verify FILE` checks every roll in it against the hash posted at the start." if is_over else "",
        "With its log it is too large to upload, so load the short file." if is_large else "",
        _GM_ONLY * _has_secrets(look, step) if look.audience.gm else small("It holds only what you can see."),
    )
    full = Attachment(file_name(name, "json"), files.full) if len(files.full) <= LARGEST_FILE else None
    short = Attachment(file_name(name, "short.json"), files.without_log) if is_large else None
    await visit.show(Screen([told, full, short]))
