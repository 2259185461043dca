"""The real handlers, referee and database with no Discord at all, which is many times cheaper than simulating one."""

import random
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from tests.support.database import new_database
from tests.support.table import MONDAY
from voidpost.interactions.handlers import generating
from voidpost.interactions.rate_limit import RateLimiter
from voidpost.interactions.request import Request
from voidpost.refereeing.referee import Referee
from voidpost.storage.database import Database
from voidpost_rules.generator import generate

GUILD = 1


class BareBot:
    def __init__(self, path):
        self.path, self.time, self.interaction_ids = path, MONDAY, count(1)
        self.rate_limiter = RateLimiter(None)
        self._start()

    def _start(self):
        self.database = Database(self.path)
        self.referee = Referee(self.database, self.now, lambda channel: None)

    def now(self):
        return self.time

    async def restart(self):
        await self.database.close()
        self._start()


class BareRequest(Request):
    """Its replies are collected in `screens`."""

    def __init__(self, bot, channel, actor):
        interaction = SimpleNamespace(
            id=next(bot.interaction_ids),
            client=bot,
            guild_id=GUILD,
            channel_id=channel,
            user=SimpleNamespace(id=actor.user, display_name=actor.name),
            permissions=SimpleNamespace(manage_channels=actor.moderator),
            message=None,
        )
        super().__init__(interaction)
        self.screens = []

    async def show(self, screen, beside=False):
        self.screens.append(screen)
        return True

    async def follow_up(self, screen):
        return await self.show(screen)

    def start_ticker(self, doing):
        return SimpleNamespace()

    async def run_job(self, doing, work):
        return work(SimpleNamespace(map=map, report=lambda share: None))


def upload(attachment):
    """A file that the bot sent, as someone attaches it to a command."""

    async def read():
        return attachment.data

    return SimpleNamespace(filename=attachment.name, size=len(attachment.data), read=read)


@asynccontextmanager
async def bare_bot(folder, seed):
    """Its secrets come from the seed. Pictures are blank, and missions are not tried out, since both are costly."""
    rng = random.Random(f"secrets {seed}")
    bot = BareBot(new_database(folder))
    with ExitStack() as stack:
        for patched in (
            patch("voidpost.interactions.handlers.opening.new_secret", lambda: rng.randbytes(16).hex()),
            patch("voidpost.interactions.handlers.opening.check_permissions", lambda request: None),
            patch("voidpost.presentation.screens.pictures.draw", lambda scene: b""),
            patch("voidpost.storage.steps.Step.images", lambda step, keys: {}),
            patch.object(generating, "secrets", SimpleNamespace(randbits=rng.getrandbits)),
            patch.object(generating, "generate", partial(generate, effort=0)),
        ):
            stack.enter_context(patched)
        try:
            yield bot
        finally:
            await bot.database.close()
