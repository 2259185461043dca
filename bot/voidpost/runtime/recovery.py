"""What the bot puts right as it starts, before it posts anything or takes a command."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

from voidpost.refereeing.erasure import erase_stored
from voidpost.refereeing.referee import Referee
from voidpost.storage import battles, campaigns, erasure, inbox, metadata, reminders
from voidpost.storage.backups import IS_BACKUP
from voidpost.storage.database import Database
from voidpost_rules.api.commands import CLOCK, Recover
from voidpost_rules.api.engine import Unreadable

log = logging.getLogger(__name__)

_INDEXED = "inbox indexed"


async def recover(database: Database, clock: Callable[[], float]) -> None:
    """Safe to interrupt and repeat. Its posts wait in the outbox, so that they are drawn after the erasures."""
    referee = Referee(database, clock, on_commit=lambda channel: None)
    if not await metadata.get(database, _INDEXED):
        await _index_running_battles(database)
        await metadata.put(database, _INDEXED, "yes")
    if await metadata.get(database, IS_BACKUP):
        # They may have been sent since the backup was taken.
        await reminders.discard_all(database)
        await battles.skip_ids(database)
        await campaigns.renumber(database)
        channels = await battles.unfinished(database)
        for channel in channels:
            with suppress(Unreadable):
                await referee.submit(channel, Recover(secrets.token_hex(16)), CLOCK)
        await metadata.remove(database, IS_BACKUP)
        log.info("This database is a backup. Battles that go on with new dice: %s", len(channels))
    if pending := await erasure.pending(database):
        users = await erasure.known_users(database)
        for asked in pending:
            for user in filter(asked.is_of, users):
                await erase_stored(referee, user)
            await erasure.mark_done(database, asked)
        log.info("Erasures repeated: %s", len(pending))


async def _index_running_battles(database: Database) -> None:
    """Finds whom the battles of a release that had no inbox are waiting for."""
    channels = await battles.unfinished(database)
    async with database.transaction() as connection:
        for channel in channels:
            with suppress(Unreadable):
                if step := await battles.latest(database, channel):
                    await inbox.update(connection, step)
