"""The practice table: the real bot on a simulated Discord, shown in a browser, with a throw-away database."""

import asyncio
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import simcord
from discord import app_commands

from voidpost.interactions.bot import Interaction
from voidpost.interactions.request import handle_request
from voidpost.presentation.screens.parts import Screen
from voidpost.runtime.client import Voidpost
from voidpost_rules.api.basics import Refusal, find
from voidpost_rules.api.queries import can_join
from voidpost_rules.api.scenarios import shipped
from voidpost_rules.api.state import Crew, next_alarm

GM = "Game Master"
PLAYERS = ("Player One", "Player Two", "Player Three")
SETTLE_SECONDS = 30


def _add_time_travel(bot: Voidpost, wanted: asyncio.Queue[float]) -> None:
    """The simulated clock stands still, and only the host, not the bot, may move it."""

    @app_commands.command(name="skip-time", description="Practice table only: jump to the next reminder or deadline.")
    async def skip_time(interaction: Interaction) -> None:
        async with handle_request(interaction) as request:
            alarm = next_alarm((await request.step()).battle)
            if alarm is None:
                raise Refusal("No clock is running.")
            await request.show(Screen([f"Skipping {(alarm - bot.now()) / 3600:.0f} hours…"]))
            wanted.put_nowait(alarm - bot.now() + 1)

    bot.tree.add_command(skip_time)


async def _travel(env: simcord.Env, bot: Voidpost, preview: simcord.Preview, wanted: asyncio.Queue[float]) -> None:
    while True:
        seconds = await wanted.get()
        while True:
            # The simulator refuses to do two things at once, and the command that asked is still finishing.
            await asyncio.sleep(0.1)
            with suppress(simcord.SetupError):
                await env.advance_time(seconds)
                break
        with env.time_context():
            await bot.scheduler.run_due(bot.now())
            await bot.delivery.idle()
        with suppress(simcord.SetupError):
            await preview.refresh()


async def set_up_server(
    env: simcord.Env, bot: Voidpost, scenario: str
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """A server with the scenario open and three players seated. The GM comes first among its members."""
    env.backend.bot_user.name = "Voidpost"
    guild = env.create_guild("Practice table")
    channel = guild.create_text_channel("battle")
    gm, *players = members = [guild.add_member(env.create_user(name)) for name in (GM, *PLAYERS)]
    await gm.slash(channel, "battle new", scenario=scenario)
    ships = [unit for unit in (await bot.referee.latest(channel.id)).battle.units if can_join(unit)]
    ships = [unit for unit in ships if unit.crew is Crew.PLAYERS]
    # The helm of each ship first, and then the other seats from the guns backwards.
    seats = [(unit, unit.helm) for unit in ships]
    seats += [(unit, seat.name) for unit in ships for seat in reversed(unit.seats) if seat.name != unit.helm]
    for player, (unit, seat) in zip(players, seats, strict=False):
        await player.slash(channel, "join", ship=unit.callsign, seat=seat)
    step = await bot.referee.latest(channel.id)
    bot.referee.sample = (step.battle_id, step.number)
    return channel, members


async def host(scenario: str, port: int | None, browser: bool) -> None:
    try:
        scenario = find(shipped(), scenario, "scenario").key
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
    wanted: asyncio.Queue[float] = asyncio.Queue()
    with TemporaryDirectory(prefix="voidpost-") as folder:
        bot = Voidpost(Path(folder) / "practice.db", real_time=False)
        _add_time_travel(bot, wanted)
        try:
            async with simcord.run(bot, shard_count=1, settle_timeout=SETTLE_SECONDS, check_errors=False) as env:
                channel, members = await set_up_server(env, bot, scenario)
                async with env.preview(channel, viewers=members, layout="channel", port=port) as preview:
                    click.echo(f"The practice table is at {preview.url}")
                    click.echo("Type /play and press Launch, for a mission with no GM.")
                    click.echo("Or begin as the GM: press Start, and switch to a player with the viewer menu.")
                    click.echo("/skip-time jumps to the next reminder or deadline. Ctrl-C ends it; nothing is kept.")
                    if browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    travelling = asyncio.create_task(_travel(env, bot, preview, wanted))
                    await preview.wait_closed()
                    travelling.cancel()
        finally:
            await bot.release_resources()
