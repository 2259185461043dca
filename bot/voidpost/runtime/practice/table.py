"""Opens the practice table on its folder, and keeps it open until it is told to stop."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import click
import simcord

from voidpost.runtime.practice.history import History
from voidpost.runtime.practice.pictures import serve_pictures_directly
from voidpost.runtime.practice.time_travel import TimeTravel
from voidpost.runtime.practice.welcome import PracticeBot, is_welcome
from voidpost.runtime.serving import stop_on_signals
from voidpost.storage import backups, battles, erasure_list
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.commands import Actor

PEOPLE = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana")
"""The first owns the server. Their ids follow from this order, so a change of it would unseat kept games' players."""
SETTLE_SECONDS = 60


class Table(NamedTuple):
    bot: PracticeBot
    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]
    preview: simcord.Preview


def _history_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.channel")


def forget_games(database: Path) -> None:
    """Deletes only the table's own files, since its folder may hold others.

    An upgrade's backup goes too, or the bot would take the database for lost and refuse to start.
    """
    copies = (*backups.automatic(database), erasure_list.location(database))
    for path in (*copies, database, Path(f"{database}-wal"), Path(f"{database}-shm"), _history_file(database)):
        path.unlink(missing_ok=True)


def _build_server(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Comes before the clock moves or the bot starts, so that everything has the same id every time."""
    env.backend.bot_user.name = "Voidpost"
    users = [env.create_user(name) for name in PEOPLE]
    guild = env.create_guild("Practice table", owner=users[0])
    return guild.create_text_channel("battle"), [guild.add_member(user) for user in users]


@asynccontextmanager
async def open_table(database: Path, port: int | None = None) -> AsyncIterator[Table]:
    async with AsyncExitStack() as stack:
        bot = PracticeBot(database)
        stack.push_async_callback(bot.release_resources)
        time_travel = TimeTravel(bot)
        env = simcord.Env(bot, shard_count=1, settle_timeout=SETTLE_SECONDS)
        channel, members = _build_server(env)
        bot.people = [Actor(member.id, member.name) for member in members]
        history = History(_history_file(database), env.backend, channel.id)
        history.restore()
        stack.callback(history.save)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.enter_context(env.time_context())
        preview = env.preview(channel, viewers=members, layout="channel", port=port)
        serve_pictures_directly(preview)
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            raise click.ClickException(str(error)) from None
        for chore in (history.save_changes(), time_travel.run(env, preview)):
            stack.callback(asyncio.create_task(chore).cancel)
        yield Table(bot, channel, members, preview)


async def greet(table: Table, scenario: str = "") -> None:
    """Ends the channel on something to press: the scenario if one is asked for, the battle in hand, or the welcome."""
    bot, channel, owner = table.bot, table.channel, table.members[0]
    if await battles.unfinished(bot.database):
        if scenario:
            raise Refusal("A battle is still open at the table. Leave out --scenario to go on with it, or add --fresh.")
        if channel.last_message is None:
            await owner.slash(channel, "status")
    elif scenario:
        await owner.slash(channel, "battle new", scenario=scenario)
        await bot.seat_players(channel.id, owner.id)
        await bot.offer_as_sample(channel.id)
        await bot.delivery.idle()
    elif not is_welcome(channel.last_message):
        await owner.slash(channel, "practice")
    await table.preview.show(channel.history(viewer=owner)[-1])


async def host(database: Path, scenario: str, port: int | None, browser: bool) -> None:
    """Returns after Ctrl-C or SIGTERM, or when the page ends its session."""
    async with open_table(database, port) as table:
        await greet(table, scenario)
        asked_to_stop = asyncio.Event()
        stop_on_signals(asked_to_stop)
        click.echo(f"The practice table is at {table.preview.url}")
        click.echo(f"Ctrl-C closes it. Its games are kept in {database.parent}; add --fresh to begin afresh.")
        if browser:
            await asyncio.to_thread(webbrowser.open, table.preview.url)
        endings = [asyncio.create_task(ending) for ending in (asked_to_stop.wait(), table.preview.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
