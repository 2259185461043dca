"""A person's characters on a server, and their sheets. Everyone has character 0, who is themself."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import delete, insert, literal, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import characters, sheets
from voidpost_rules.api.basics import Refusal, fold
from voidpost_rules.api.commands import Actor, Character
from voidpost_rules.api.games import Game

MAX_CHARACTERS = 20


def _family(game: Game) -> str:
    """Games that play the same ships share a sheet."""
    return str(game.space.kind.__struct_config__.tag)


@dataclass(frozen=True)
class Roster:
    """One person's characters on one server."""

    database: Database
    guild: int
    user: int

    @property
    def _own(self) -> dict[str, int]:
        return {"guild": self.guild, "user": self.user}

    async def all(self) -> list[Character]:
        """Oldest first."""
        rows = await self.database.rows(select(characters).filter_by(**self._own).order_by(characters.c.id))
        stored = {row.id: Character(row.id, row.name, row.portrait) for row in rows}
        return list(({0: Character()} | stored).values())

    async def get(self, character_id: int) -> Character | None:
        return next((character for character in await self.all() if character.id == character_id), None)

    async def current(self) -> Character:
        """The one who joins their next battle."""
        chosen = await self.database.row(select(characters.c.id).filter_by(**self._own, is_current=True))
        return await self.get(chosen.id if chosen else 0) or Character()

    async def choose(self, character: Character) -> None:
        is_chosen = characters.c.id == character.id
        await self.database.write(update(characters).filter_by(**self._own).values(is_current=is_chosen))

    async def save(self, character: Character) -> None:
        """Their first named character starts with the sheets that they have had as themself."""
        async with self.database.transaction() as connection:
            named = select(characters.c.id, characters.c.name).filter_by(**self._own).where(characters.c.id != 0)
            names = {row.id: row.name for row in await connection.execute(named)}
            if any(fold(name) == fold(character.name) for other, name in names.items() if other != character.id):
                raise Refusal(f"You have another character called {character.name}. Pick another name.")
            if character.id not in (0, *names) and len(names) >= MAX_CHARACTERS:
                raise Refusal(f"You can have {MAX_CHARACTERS} characters on a server. Delete one from /character.")
            if character.id and not names:
                await self._copy_own_sheets(connection, character)
            await connection.execute(upsert(characters, **self._own, **character._asdict()))

    async def _copy_own_sheets(self, connection: AsyncConnection, character: Character) -> None:
        copies = select(sheets.c.guild, sheets.c.user, literal(character.id), sheets.c.rules, sheets.c.traits)
        await connection.execute(
            insert(sheets).from_select(sheets.c.keys(), copies.filter_by(**self._own, character=0))
        )

    async def remove(self, character: Character) -> None:
        async with self.database.transaction() as connection:
            await connection.execute(delete(sheets).filter_by(**self._own, character=character.id))
            await connection.execute(delete(characters).filter_by(**self._own, id=character.id))

    async def sheet(self, character: Character, game: Game) -> dict[str, int] | None:
        key = {**self._own, "character": character.id, "rules": _family(game)}
        row = await self.database.row(select(sheets.c.traits).filter_by(**key))
        return dict(row.traits) if row else None

    async def save_sheet(self, character: Character, game: Game, traits: dict[str, int] | None) -> None:
        key = {**self._own, "character": character.id, "rules": _family(game)}
        change = delete(sheets).filter_by(**key) if traits is None else upsert(sheets, **key, traits=traits)
        await self.database.write(change)


async def as_actors(database: Database, guild: int, names: Mapping[int, str], game: Game) -> dict[int, Actor]:
    """These users, each with their current character and its sheet, in two queries however many they are."""
    chosen = select(characters).filter_by(guild=guild, is_current=True).where(characters.c.user.in_(names))
    themselves = select(characters).filter_by(guild=guild, id=0).where(characters.c.user.in_(names))
    rows = sorted(await database.rows(union(themselves, chosen)), key=lambda row: row.is_current)
    current = dict.fromkeys(names, Character()) | {row.user: Character(row.id, row.name, row.portrait) for row in rows}
    theirs = select(sheets).filter_by(guild=guild, rules=_family(game)).where(sheets.c.user.in_(names))
    traits = {(row.user, row.character): row.traits for row in await database.rows(theirs)}
    return {
        user: Actor(user, name, sheet=traits.get((user, current[user].id)), character=current[user])
        for user, name in names.items()
    }
