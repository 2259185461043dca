"""Opening a battle in a channel."""

import secrets
from contextlib import suppress

import discord

from voidpost.screens.parts import Screen
from voidpost.shut_out import missing_permissions
from voidpost.storage import records
from voidpost.visit import Visit
from voidpost.words.markup import escape, lines
from voidpost.workbench.files import uploaded_text, work
from voidpost.workbench.library import named_scenario
from voidpost_rules.core.battle import Battle, Person, Phase
from voidpost_rules.core.events import Event
from voidpost_rules.core.names import listed
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.documents import is_json
from voidpost_rules.exports.document import Export, Origin, read_export
from voidpost_rules.exports.resuming import resume
from voidpost_rules.games import new_battle
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.snapshots import Unreadable


def new_secret() -> str:
    return secrets.token_hex(16)


def check_permissions(visit: Visit) -> None:
    """Replies need no permission, but the boards do."""
    if missing := missing_permissions(visit.interaction):
        raise Refusal(f"I need {listed(missing, 'and')} in this channel. Ask a moderator for that, and try again.")


async def open_battle(visit: Visit, rules: str = "", scenario: str = "", name: str = "", size: str = "") -> None:
    check_permissions(visit)
    stage = (await named_scenario(visit, scenario)).stage if scenario else new_battle
    await _open(visit, await work(visit, lambda: stage(visit.actor, new_secret(), rules, name, size)))


async def load_battle(visit: Visit, file: discord.Attachment) -> None:
    check_permissions(visit)
    text = await uploaded_text(visit, file)
    if is_json(text):
        await _continue(visit, await work(visit, lambda: read_export(text)))
    else:
        await _open(visit, await work(visit, lambda: read_scenario(text).stage(visit.actor, new_secret())))


async def _continue(visit: Visit, export: Export) -> None:
    roster = await _roster(visit, export.origin)
    battle, events = await work(visit, lambda: resume(export, visit.actor, new_secret(), visit.bot.now(), roster))
    remarks = (
        None if roster else "Its seats are free: players keep theirs only when its own GM loads it on its own server.",
        None
        if export.whole
        else "⚠️ This is a player's export. It has no hidden ships, and vague ones have stand-in figures.",
        "The battle that it came from goes on by itself until its GM ends it.",
    )
    await _open(visit, battle, events, lines(*remarks))


async def _roster(visit: Visit, origin: Origin) -> list[Person]:
    """A file can claim anything, so who played is taken from the bot's own record of that battle."""
    step = await records.last_step(visit.bot.database, visit.guild, origin.channel, origin.battle)
    with suppress(Unreadable):
        if step and any(gm.user == visit.user for gm in step.battle.gms):
            return step.battle.people
    return []


async def _open(visit: Visit, battle: Battle, events: list[Event] | None = None, remarks: str = "") -> None:
    await visit.bot.referee.open(visit.guild, visit.channel, battle, visit.interaction.id, events)
    then = {
        Phase.SETUP: "Press Start when the players have joined.",
        Phase.PAUSED: "Use /battle resume when the players are seated.",
    }.get(battle.phase, "")
    then = then if battle.units else "Pick a scenario on its card, or add ships."
    await visit.show(Screen([f"You are the GM of **{escape(battle.name)}**. {then}", remarks]))
