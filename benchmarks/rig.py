"""The real process, its database and a loopback Discord; and the stopwatch for one interaction."""

import asyncio
import os
import re
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from discord import ButtonStyle, Permissions

from benchmarks.battles import LARGE, USUAL, moments
from benchmarks.store import Store
from tests.support.loopback import BotProcess, Loopback, Member, User, interactions
from tests.support.loopback.components import walk
from tests.support.loopback.places import EVERYDAY
from tests.support.loopback.waiting import PATIENCE
from tests.support.table import GM, actor
from voidpost.presentation.screens.parts import RED
from voidpost_rules.registry import GAMES

LONGEST_JOB = 300
_UNFINISHED = re.compile(r"^[\w ]+…( waiting for| [▰▱]| \d+ s$|$)|more to come")
_MODERATOR = EVERYDAY | Permissions(manage_channels=True)


class Timing(NamedTuple):
    """Seconds from the interaction leaving Discord, to the bot's first and last words arriving there."""

    answered: float
    replied: float
    cpu: float
    """What the bot's own process used meanwhile."""
    worked: bool


def is_refusal(interaction):
    """A red screen with a heading or a red button is a warning or a card."""
    message = interaction.message
    if message is None or message.text.startswith("#"):
        return False
    if any(part.get("style") == ButtonStyle.danger.value for part in walk(message.components)):
        return False
    return not message.v2 or message.components[0].get("accent_color") == RED or message.text.startswith("⚠️")


async def finished(interaction):
    """Waits for the reply that follows any reports of progress."""
    await interaction.until(lambda: interaction.replied_at and not _UNFINISHED.search(interaction.text), LONGEST_JOB)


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
            self.store.copy(battle, self.guild.id, [channel.id])
        return channel

    def user(self, name):
        return self.loopback.add_user(User(name, actor(name).user))

    def member(self, name, channel):
        return Member(self.loopback, self.user(name), channel, _MODERATOR if name == GM else EVERYDAY)

    async def seat(self, name, table):
        return self.member(name, self.channel(table and await self.saved(table)))

    async def delivered(self):
        async with asyncio.timeout(PATIENCE):
            while self.store.value("SELECT 1 FROM outbox LIMIT 1"):  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def time(self, interaction):
        """Call it as soon as the interaction is made. It returns once the posts are out too."""
        sent, cpu = interaction.sent_at, self._cpu_seconds
        answered = (await interaction.replied(LONGEST_JOB)).replied_at
        await finished(interaction)
        worked = interaction.choices != [] and not is_refusal(interaction)
        timing = Timing(answered - sent, interaction.replied_at - sent, self._cpu_seconds - cpu, worked)
        await self.delivered()
        return timing

    async def ask(self, member, command, /, **options):
        """The reply and timing of a command that must not be refused."""
        timing = await self.time(reply := member.slash(command, **options))
        if not timing.worked:
            raise RuntimeError(f"/{command} was refused: {reply.text}")
        return reply, timing

    @property
    def _cpu_seconds(self):
        # Linux's id for the CPU clock of another process, as `clock_getcpuclockid` gives it.
        return time.clock_gettime(~self.bot.pid << 3 | 2)

    @property
    def workers_cpu_seconds(self):
        """Of the bot's worker processes that have ended."""
        fields = Path(f"/proc/{self.bot.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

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
async def rigged(start=True):
    """A run in which the bot logs an error or breaks one of Discord's limits gives no figures."""
    # A late acknowledgement is to be measured, where Discord would refuse it.
    interactions.SECONDS_TO_ACKNOWLEDGE = PATIENCE
    with TemporaryDirectory(prefix="voidpost-bench-") as folder:
        store = Store(Path(folder) / "voidpost.db")
        async with Loopback() as loopback:
            bot = BotProcess(loopback, "run", database=store.path, target="benchmarks.unlimited:main")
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
