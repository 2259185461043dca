"""Opening a battle in a channel, and starting it."""

import secrets
from contextlib import suppress

import discord

from voidpost.delivery.shut_out import missing_permissions
from voidpost.screens.parts import Screen
from voidpost.storage import battles, places
from voidpost.visit import Visit
from voidpost.words.markup import escape, lines
from voidpost.workbench import hangar
from voidpost.workbench.library import named_scenario
from voidpost.workbench.uploads import MAX_COMPRESSED, uploaded_bytes
from voidpost_rules.core.battle import Battle, Person, Phase
from voidpost_rules.core.commands.conduct import Start
from voidpost_rules.core.events import Event
from voidpost_rules.core.muster.launching import MAX_UNITS, Muster
from voidpost_rules.core.names import listed, whole_number
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.units import Crew, Sight
from voidpost_rules.documents import MAX_UPLOAD, is_json, text_of
from voidpost_rules.exports.document import Export, Origin, read_export
from voidpost_rules.exports.reading import is_compressed, read_battle
from voidpost_rules.exports.resuming import resume
from voidpost_rules.games import new_battle
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.scenarios.merging import stage_over
from voidpost_rules.snapshots import Unreadable


def new_secret() -> str:
    return secrets.token_hex(16)


def check_permissions(visit: Visit) -> None:
    """Replies need no permission, but the boards do."""
    interaction = visit.interaction
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        raise Refusal("I have not been added to this server, so I cannot post here. Ask a moderator to invite me.")
    missing = missing_permissions(interaction.app_permissions, interaction.channel)
    if not interaction.app_permissions.read_message_history:
        # After a crash, the bot looks there for a post that it may have sent.
        missing.append("Read Message History")
    if missing:
        raise Refusal(f"I need {listed(missing, 'and')} in this channel. Ask a moderator for that, and try again.")


async def open_battle(visit: Visit, rules: str = "", scenario: str = "", name: str = "", size: str = "") -> None:
    check_permissions(visit)
    set_up = (await named_scenario(visit, scenario)).stage if scenario else new_battle
    await _open(visit, await visit.work(lambda: set_up(visit.actor, new_secret(), rules, name, size)))


async def load_battle(visit: Visit, file: discord.Attachment) -> None:
    check_permissions(visit)
    data = await uploaded_bytes(file, MAX_COMPRESSED if file.filename.lower().endswith(".gz") else MAX_UPLOAD)
    if is_compressed(data) or len(data) > MAX_UPLOAD:
        await _continue(visit, await visit.work(lambda: read_battle(data)))
        return
    text = await visit.work(lambda: text_of(data))
    if is_json(text):
        await _continue(visit, await visit.work(lambda: read_export(text)))
    else:
        await _open(visit, await visit.work(lambda: read_scenario(text).stage(visit.actor, new_secret())))


async def _continue(visit: Visit, export: Export) -> None:
    roster = await _roster(visit, export.origin)
    battle, events = await visit.work(lambda: resume(export, visit.actor, new_secret(), visit.bot.now(), roster))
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
    channel = await places.find_channel(visit.bot.database, visit.guild, origin.channel)
    step = await battles.last_step(visit.bot.database, visit.guild, channel or 0, origin.battle)
    with suppress(Unreadable):
        if step and any(gm.user == visit.user for gm in step.battle.gms):
            return step.battle.people
    return []


async def _open(visit: Visit, battle: Battle, events: list[Event] | None = None, remarks: str = "") -> None:
    await visit.bot.referee.open(visit.guild, visit.channel, battle, visit.interaction.id, events, visit.actor)
    then = {
        Phase.SETUP: "Press Start when the players have joined.",
        Phase.PAUSED: "Use /battle resume when the players are seated.",
    }.get(battle.phase, "")
    if not battle.units:
        steps = (
            "/ship add for each side",
            "/gm marker for terrain" if battle.size else "",
            "/battle stakes for what can be lost",
        )
        then = f"Pick a scenario on its card, or build your own: {listed(filter(None, steps), 'and')}."
    if await visit.bot.courier.wait(visit.channel):
        then = "It appears here as soon as I can post."
    if not visit.interaction.app_permissions.attach_files:
        remarks = lines(remarks, "Maps will be told in words until a moderator gives me Attach Files here.")
    await visit.show(Screen([f"You are the GM of **{escape(battle.name)}**. {then}", remarks]))


async def start(visit: Visit, first: str = "") -> None:
    step = await visit.submit(Start(first))
    empty = listed((unit.name for unit in step.battle.units if unit.crew is Crew.PLAYERS and not unit.players), "and")
    await visit.panel(
        step=step, notice=f"Nobody has joined {escape(empty)} yet: NPCs fly until someone does." if empty else ""
    )


async def stage(visit: Visit, key: str) -> None:
    """In place of the GM's empty set-up, with all that they have chosen there."""
    empty = (await visit.as_gm()).battle
    check_permissions(visit)
    scenario = await named_scenario(visit, key)
    await _open(visit, await visit.work(lambda: stage_over(empty, scenario, visit.actor, new_secret())))


async def add_ships(visit: Visit) -> None:
    """From the set-up card's form."""
    hull, side, name, count = (visit.words.get(key, "") for key in ("hull", "side", "name", "count"))
    picks = visit.words.get("crew", "").splitlines()
    crews = [pick for pick in picks if pick != Sight.HIDDEN]
    if len(crews) > 1:
        raise Refusal(f"A ship has one crew. Pick {listed(crews)}.")
    number = whole_number(count or "1", "How many", 1, MAX_UNITS)
    await hangar.add(visit, Muster(hull, side, name, number, crew="".join(crews), hidden=Sight.HIDDEN in picks))
