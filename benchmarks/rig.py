"""The real process, its database and a loopback Discord; and the stopwatch for one interaction."""

import asyncio
import re
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.battles import LARGE, USUAL, moments
from benchmarks.store import Store
from tests.support.loopback import BotProcess, Loopback, Member, User, interactions
from tests.support.loopback.waiting import PATIENCE
from tests.support.table import GM, actor
from voidpost.presentation.screens.parts import RED
from voidpost_rules.registry import GAMES

_PROGRESS = re.compile(r"^[\w ]+… (waiting for|[▰▱]|\d+ s$)")


class Timing(NamedTuple):
    """Seconds from the interaction leaving Discord, to each of the bot's answers arriving there."""

    acknowledged: float
    replied: float
    posted: float | None
    refused: bool


def is_refusal(interaction):
    """A red screen with a heading is a warning or a card."""
    message = interaction.message
    if message is None or message.text.startswith("#"):
        return False
    return not message.v2 or message.components[0].get("accent_color") == RED or message.text.startswith("⚠️")


def timing(interaction):
    sent = interaction.sent_at
    posts = [post.posted_at - sent for post in interaction.channel.messages if post.posted_at > sent]
    return Timing(
        interaction.acknowledged_at - sent,
        interaction.replied_at - sent,
        min(posts, default=None),
        is_refusal(interaction),
    )


async def finished(interaction):
    """Waits for the reply that follows any reports of a job's progress."""
    await interaction.until(lambda: interaction.replied_at and not _PROGRESS.search(interaction.text), PATIENCE)


def give(member, order):
    return member.slash(order.action, ship=order.ship, **order.args)


class Rig:
    def __init__(self, loopback, store, bot):
        self.loopback, self.store, self.bot = loopback, store, bot
        self.guild, self._saved = loopback.add_guild(), {}

    async def save(self, steps):
        return await self.store.save(self.guild.id, self.guild.add_channel().id, steps)

    async def saved(self, table):
        """The id of the stored battle that this table's copies are made from."""
        if table not in self._saved:
            self._saved[table] = await self.save(table.steps)
        return self._saved[table]

    def channel(self, battle=None):
        """A new channel, with its own copy of a stored battle."""
        channel = self.guild.add_channel()
        if battle:
            self.store.copy(battle, [channel.id])
        return channel

    def member(self, name, channel):
        return Member(self.loopback, self.loopback.add_user(User(name, actor(name).user)), channel)

    async def seat(self, name, table):
        return self.member(name, self.channel(table and await self.saved(table)))

    async def delivered(self):
        async with asyncio.timeout(PATIENCE):
            while self.store.value("SELECT 1 FROM outbox LIMIT 1"):  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def time(self, interaction):
        await finished(interaction)
        await self.delivered()
        return timing(interaction)

    @property
    def peak_memory(self):
        """The most bytes that the process has had resident."""
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.bot.pid}/status").read_text())[1])


@asynccontextmanager
async def _meanwhile(endless):
    running = asyncio.create_task(endless)
    try:
        yield
        if running.done():
            running.result()
    finally:
        running.cancel()


@asynccontextmanager
async def heavy_work(rig, seed):
    """Keeps the bot planning: a GM runs one NPC turn of a large battle after another, each in a fresh copy."""
    battle = await rig.saved(moments(GAMES["combined"], LARGE, seed)["NPC turn"])

    async def run_turns():
        while True:
            await (turn := rig.member(GM, rig.channel(battle)).slash("gm npc"))
            if is_refusal(turn):
                raise RuntimeError(f"The NPC turn was refused: {turn.text}")

    async with _meanwhile(run_turns()):
        await asyncio.sleep(0.05)
        yield


@asynccontextmanager
async def simulations(rig, seed):
    """Keeps the worker processes busy: a GM asks for the odds over and over. It begins once they are under way."""
    battle = await rig.saved(moments(GAMES["combined"], USUAL, seed)["turn"])
    under_way = asyncio.Event()

    async def ask():
        while True:
            await (odds := rig.member(GM, rig.channel(battle)).slash("battle odds"))
            under_way.set()
            await finished(odds)
            if is_refusal(odds):
                raise RuntimeError(f"The odds were refused: {odds.text}")

    async with _meanwhile(ask()):
        await under_way.wait()
        yield


@asynccontextmanager
async def rigged(target="benchmarks.unlimited:main", start=True):
    """A run in which the bot logs an error or breaks one of Discord's limits gives no figures."""
    # A late acknowledgement is to be measured, where Discord would refuse it.
    interactions.SECONDS_TO_ACKNOWLEDGE = PATIENCE
    with TemporaryDirectory(prefix="voidpost-bench-") as folder:
        store = Store(Path(folder) / "voidpost.db")
        async with Loopback() as loopback:
            bot = BotProcess(loopback, "run", database=store.path, target=target)
            rig = Rig(loopback, store, bot)
            try:
                if start:
                    await bot.start()
                yield rig
            finally:
                await bot.kill()
                await store.close()
    if loopback.violations or " ERROR " in bot.log:
        raise RuntimeError(f"The bot misbehaved: {loopback.violations}\n{bot.log[-3000:]}")
