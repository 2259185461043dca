"""The real bot, its database and a loopback Discord; and an audit of each against the others."""

import asyncio
import json
import re

from discord import Permissions

import voidpost.runtime.client  # noqa: F401 - it brings in every kind of press
from tests.support.loopback.components import walk
from tests.support.loopback.forking import ForkedBotProcess
from tests.support.loopback.waiting import PATIENCE
from voidpost.delivery.layout import Layout
from voidpost.presentation.custom_id import KINDS
from voidpost.presentation.screens.parts import RED
from voidpost.presentation.screens.post_selection import carrier, posts_for
from voidpost.presentation.screens.public import post_screen
from voidpost.storage.backups import read_only
from voidpost.storage.outbox import CardOpening
from voidpost.storage.posts import PostKind
from voidpost.storage.steps import Step
from voidpost_rules.core.flow.waiting import owing

POSTS = ("POST", "/channels/*/messages")


BUTTON_KINDS = {kind.__name__: kind for kind in KINDS}


async def eventually(probe):
    """For what only the database shows."""
    async with asyncio.timeout(PATIENCE):
        while not (found := probe()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


def is_refusal(reply):
    message = reply.message
    return not message.v2 or message.components[0].get("accent_color") == RED or message.text.startswith("⚠️")


def pinged(message):
    return [int(user) for user in message.allowed_mentions.get("users", [])]


def reference(reply):
    return re.search(r"Quote (\w+) ", reply.text)[1]


class Rig:
    def __init__(self, loopback, folder, draws_pictures):
        self.draws_pictures = draws_pictures
        self.loopback, self.faults, self.folder = loopback, loopback.faults, folder
        self.database = folder / "voidpost.db"
        self.guild = loopback.add_guild()
        self.processes = []

    def process(self, *arguments, tuning=(), database=None, **options):
        self.processes.append(
            ForkedBotProcess(
                self.loopback,
                *arguments,
                database=database or self.database,
                target="tests.process.tuned:main",
                env={"TUNING": json.dumps(dict(tuning)), "PICTURES": "yes" if self.draws_pictures else ""},
                **options,
            )
        )
        return self.processes[-1]

    async def start(self, tuning=None):
        """Settings are written as `{"delivery.sender:SEND_TIMEOUT": 1}`."""
        flat = {f"voidpost.{name}": value for name, value in (tuning or {}).items()}
        self.bot = await self.process("run", tuning=flat).start()
        return self.bot

    def arm(self, tripwire):
        (self.folder / tripwire).touch()

    def move_clock(self, hours):
        (self.folder / "soon").write_text(str(hours * 3600))
        (self.folder / "soon").replace(self.folder / "later")

    def query(self, sql, *parameters):
        with read_only(self.database) as connection:
            return connection.execute(sql, parameters).fetchall()

    async def table(self, channel=None, start=True):
        table = Table(self, channel or self.guild.add_channel())
        await table.open(start)
        return table


class Table:
    """One channel. Ann flies the Kestrel and Bob is at its guns; their side goes first."""

    def __init__(self, rig, channel):
        self.rig, self.channel = rig, channel
        self.gm, self.ann, self.bob = (rig.loopback.member(name, channel) for name in ("Gwen", "Ann", "Bob"))
        self.moderator = rig.loopback.member("Max", channel, permissions=Permissions(manage_channels=True))
        self.posts = ("POST", f"/channels/{channel.id}/messages")

    async def open(self, start=True):
        await self.gm.slash("battle new", scenario="first-contact")
        await self.ann.slash("join", ship="Kestrel", seat="bridge")
        await self.bob.slash("join", ship="Kestrel", seat="gunnery")
        if start:
            reply = await self.gm.slash("battle start", first="Wardens")
            assert not is_refusal(reply), reply
        await self.delivered()

    def _steps(self, tail=""):
        joined = "SELECT battle, number, snapshot, events FROM steps JOIN battles ON id = battle WHERE channel = ?"
        return [Step(*row) for row in self.rig.query(f"{joined} {tail}", self.channel.id)]

    @property
    def steps(self):
        return self._steps("ORDER BY battle, number")

    @property
    def battle(self):
        latest = self._steps("AND number = step ORDER BY battle DESC LIMIT 1")
        return latest[0].battle if latest else None

    @property
    def owing(self):
        users = [person.user for person in owing(self.battle)]
        return [member for member in (self.gm, self.ann, self.bob) if member.id in users]

    @property
    def board(self):
        return next(post for post in reversed(self.channel.messages) if post.files and "My turn" in _labels(post))

    def saying(self, text):
        return [post for post in self.channel.messages if text in post.text]

    async def delivered(self):
        await eventually(lambda: not self.rig.query("SELECT 1 FROM outbox WHERE channel = ?", self.channel.id))

    async def audit(self):
        """The channel holds exactly the posts that the stored steps call for, in their order, with their last edits."""
        await self.delivered()
        due, places, openings = [], {}, {}
        for step in self.steps:
            for post in posts_for(step.battle, step.events):
                key = step.battle_id, post
                screen = post_screen(step, post, openings.get(key))
                if post.kind is PostKind.CARD:
                    openings.setdefault(key, CardOpening(step.events, carrier(step.battle, step.events) is not None))
                parts = walk(Layout(screen, step.battle_id).to_components())
                text = "\n".join(part["content"] for part in parts if "content" in part)
                if post.kind.is_edited and key in places:
                    due[places[key]] = text
                elif not screen.edit_only:
                    places[key] = len(due)
                    due.append(text)
        assert [post.text for post in self.channel.messages] == due


def _labels(post):
    return [button.label for button in post.buttons]
