"""The SQLite file: one writer, a few readers, and its migrations."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from importlib.resources import files
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Engine, Executable, Row, Table, create_engine, event
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

READERS = 4


def _prepare(engine: Engine, *, writes: bool) -> None:
    @event.listens_for(engine, "connect")
    def on_connect(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "busy_timeout=10000"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if writes:
        # A deferred BEGIN would fail as "locked" as soon as two transactions both wanted to write.
        @event.listens_for(engine, "begin")
        def on_begin(connection: Connection) -> None:
            connection.exec_driver_sql("BEGIN IMMEDIATE")


def migrate(path: Path) -> None:
    """Creates the database, or brings it up to date."""
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(path)))
    _prepare(engine, writes=True)
    config = Config()
    config.set_main_option("script_location", str(files("voidpost_migrations")).replace("%", "%%"))
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()


class Database:
    def __init__(self, path: Path) -> None:
        url = URL.create("sqlite+aiosqlite", database=str(path))
        self.path = path
        self._writer = create_async_engine(url, pool_size=1, max_overflow=0, pool_reset_on_return=None)
        self._reader = create_async_engine(url, pool_size=READERS, max_overflow=0, pool_reset_on_return=None)
        _prepare(self._writer.sync_engine, writes=True)
        _prepare(self._reader.sync_engine, writes=False)

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """It holds the one writer: no network call, drawing or planning belongs inside."""
        return self._writer.begin()

    async def write(self, statement: Executable) -> None:
        async with self.transaction() as connection:
            await connection.execute(statement)

    async def rows(self, query: Executable, **parameters: object) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self._reader.connect() as connection:
            return (await connection.execute(query, parameters)).all()

    async def row(self, query: Executable, **parameters: object) -> Row[*tuple[Any, ...]] | None:
        return next(iter(await self.rows(query, **parameters)), None)

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


def upsert(table: Table, **values: object) -> Executable:
    keys = table.primary_key.columns.keys()
    changed = {name: value for name, value in values.items() if name not in keys}
    return insert(table).values(values).on_conflict_do_update(index_elements=keys, set_=changed)
