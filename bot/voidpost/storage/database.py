"""The SQLite file: one writer and a few readers."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, Executable, Row, Table, create_engine, event
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DatabaseError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from voidpost.storage.checks import RESTORE_ADVICE, is_damage
from voidpost_rules.api.basics import Refusal

log = logging.getLogger(__name__)

LARGEST_ID = 2**63 - 1
"""SQLite takes no larger integer, and an id from a button or a file may be anything."""
READERS = 4
_PRAGMAS = ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON")
"""Without `fullfsync`, macOS leaves a synced write in the drive's cache."""
_SMALL_CACHE = "cache_size=-256"
"""In kB. The system caches the file anyway, and by default each connection would keep 2 MB of it again."""
_CANNOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


class DiskFull(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "I could not save that, so nothing was changed: my disk is full or failing. "
            "Tell whoever runs the bot, and try again later."
        )


class Damaged(Refusal):
    def __init__(self) -> None:
        super().__init__("My database is damaged, so nothing was changed. Tell whoever runs the bot.")


def prepare(engine: Engine, *, begin: str | None, foreign_keys: bool = True) -> None:
    """`begin` is the kind of transaction that the driver opens by itself before a write."""

    @event.listens_for(engine, "connect")
    def on_connect(connection: Any, _: object) -> None:
        connection.isolation_level = begin
        cursor = connection.cursor()
        for pragma in (*_PRAGMAS, _SMALL_CACHE, f"foreign_keys={foreign_keys}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()


class Database:
    def __init__(self, path: Path) -> None:
        url = URL.create("sqlite+aiosqlite", database=str(path))
        self.path = path
        engine = partial(create_async_engine, url, max_overflow=0, pool_reset_on_return=None, hide_parameters=True)
        # A reader begins no transaction, so a rollback would be one more trip to its thread for nothing.
        self._writer, self._reader = engine(pool_size=1), engine(pool_size=READERS, skip_autocommit_rollback=True)
        prepare(self._writer.sync_engine, begin="IMMEDIATE")
        prepare(self._reader.sync_engine, begin=None)
        self._blocking_reader = create_engine(url.set(drivername="sqlite"), pool_size=1, hide_parameters=True)
        prepare(self._blocking_reader, begin=None)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Holds the one writer, so what is read inside stays true. No network call, drawing or planning goes inside."""
        with self._errors_as_refusals():
            async with self._writer.begin() as connection:
                yield connection

    @contextmanager
    def _errors_as_refusals(self) -> Iterator[None]:
        """Turns a damaged file or a full disk into a refusal for the person, and logs one line for the operator."""
        try:
            yield
        except DatabaseError as error:
            if is_damage(error.orig):
                log.error("%s is damaged. %s", self.path, RESTORE_ADVICE)
                raise Damaged from error
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF not in _CANNOT_WRITE:
                raise
            log.error("Could not write to %s: %s", self.path, error.orig)
            raise DiskFull from error

    async def write(self, statement: Executable) -> None:
        async with self.transaction() as connection:
            await connection.execute(statement)

    async def rows(self, query: Executable, **parameters: object) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._errors_as_refusals():
            async with self._reader.connect() as connection:
                return (await connection.execute(query, parameters)).all()

    def rows_blocking(self, query: Executable, **parameters: object) -> Sequence[Row[*tuple[Any, ...]]]:
        """For worker threads, which cannot await."""
        with self._errors_as_refusals(), self._blocking_reader.connect() as connection:
            return connection.execute(query, parameters).all()

    async def row(self, query: Executable, **parameters: object) -> Row[*tuple[Any, ...]] | None:
        return next(iter(await self.rows(query, **parameters)), None)

    async def wipe_log(self) -> None:
        """Empties the write-ahead log, where deleted rows linger. It gives way to a backup that is being taken."""
        async with self._writer.connect() as connection:
            # The driver's own connection, because a checkpoint cannot run inside a transaction.
            driver = (await connection.get_raw_connection()).driver_connection
            assert driver
            await driver.executescript(
                f"PRAGMA busy_timeout=1000; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA {_PRAGMAS[0]}"
            )

    async def close(self) -> None:
        self._blocking_reader.dispose()
        await self._reader.dispose()
        await self._writer.dispose()


def upsert(table: Table, **values: object) -> Executable:
    keys = table.primary_key.columns.keys()
    changed = {name: value for name, value in values.items() if name not in keys}
    return insert(table).values(values).on_conflict_do_update(index_elements=keys, set_=changed)
