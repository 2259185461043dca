"""Opening a battle in a channel."""

import asyncio
import secrets

from voidpost.screens.parts import Screen
from voidpost.visit import Visit
from voidpost.words.markup import escape
from voidpost_rules.core.names import find, listed
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.games import new_battle
from voidpost_rules.scenarios import shipped


def new_secret() -> str:
    return secrets.token_hex(16)


def check_permissions(visit: Visit) -> None:
    """Being able to answer a command does not show that the bot can post the boards."""
    has, in_thread = visit.interaction.app_permissions, hasattr(visit.interaction.channel, "parent_id")
    needed = {
        "View Channel": has.view_channel,
        "Send Messages in Threads" if in_thread else "Send Messages": has.send_messages_in_threads
        if in_thread
        else has.send_messages,
        "Attach Files": has.attach_files,
        "Read Message History": has.read_message_history,
    }
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Refusal(f"I need {listed(missing, 'and')} in this channel. Ask a moderator for that, and try again.")


async def open_battle(visit: Visit, rules: str = "", scenario: str = "", name: str = "", size: str = "") -> None:
    check_permissions(visit)
    stage = find(shipped(), scenario, "scenario").value.stage if scenario else new_battle
    battle = await asyncio.to_thread(stage, visit.actor, new_secret(), rules, name, size)
    await visit.bot.referee.open(visit.guild, visit.channel, battle, visit.interaction.id)
    then = "Press Start when the players have joined." if battle.units else "Pick a scenario on its card, or add ships."
    await visit.show(Screen([f"You are the GM of **{escape(battle.name)}**. {then}"]))
