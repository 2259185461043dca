"""Puts battles into the bot's database from outside, so that each timed command can have a fresh one."""

import sqlite3
import time
from dataclasses import replace

from voidpost.storage import battles, tables
from voidpost.storage.database import Database
from voidpost.storage.upgrades import migrate


def _copying(table, **new):
    """The SQL that copies rows, with some of their columns replaced."""
    return f"INSERT INTO {table} SELECT {', '.join(new.get(name, name) for name in table.c.keys())} FROM {table}"  # noqa: SIM118


class Store:
    def __init__(self, path):
        migrate(path)
        self.path, self.database = path, Database(path)
        self.sql = sqlite3.connect(path, timeout=30)

    async def close(self):
        self.sql.close()
        await self.database.close()

    async def save(self, guild, channel, steps):
        """Stores a history as the bot does, and returns the battle's id."""
        async with self.database.transaction() as connection:
            battle = await battles.create(connection, guild, channel)
            for step in steps:
                await battles.append(connection, replace(step, battle_id=battle), time.time())
        return battle

    def copy(self, battle, guild, channels, first_step=1):
        """Copies a battle into each of these channels."""
        with self.sql:
            for channel in channels:
                names = {"battle": battle, "guild": guild, "channel": channel, "first": first_step}
                row = _copying(tables.battles, id="NULL", guild=":guild", channel=":channel")
                names["copy"] = self.sql.execute(f"{row} WHERE id = :battle", names).lastrowid
                steps = _copying(tables.steps, battle=":copy", interaction="NULL")
                self.sql.execute(f"{steps} WHERE battle = :battle AND number >= :first", names)
                for table in (tables.participants, tables.awaited, tables.battle_images):
                    self.sql.execute(f"{_copying(table, battle=':copy')} WHERE battle = :battle", names)

    def give_away_saved(self, owner, heir):
        with self.sql:
            self.sql.execute("UPDATE saved SET owner = ? WHERE owner = ?", (heir, owner))

    def value(self, query, *parameters):
        rows = self.sql.execute(query, parameters).fetchall()
        return rows[0][0] if rows else None

    def battle_in(self, channel):
        return self.value("SELECT max(id) FROM battles WHERE channel = ?", channel)
