"""A server's uploaded images. All else holds only an image's key, and shows nothing once the image is gone."""

import re
import secrets
from collections.abc import Collection

from sqlalchemy import ColumnElement, LargeBinary, Text, bindparam, cast, delete, exists, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import battle_images, battles, campaigns, characters, images, ledger, saved
from voidpost_rules.api.basics import Refusal

SERVER_LIMIT = 50 * 2**20
UNUSED_FOR = 600
"""A new image is kept for this many seconds though nothing uses it, since its command is still to be stored."""
LONG_OVER = 30 * 86400
"""On a full server, the images of battles that ended this long ago make room for new ones."""

_KEY = re.compile(rb"image-[0-9a-f]{24}")
_OF_BATTLE = (
    select(images.c.key, images.c.data)
    .join(battle_images)
    .where(battle_images.c.battle == bindparam("battle"), images.c.key.in_(bindparam("keys", expanding=True)))
)


def keys_in(document: bytes) -> set[str]:
    """Keys are found in the stored JSON, so that any field of any rule set can hold one."""
    return {key.decode() for key in _KEY.findall(document)}


async def put(database: Database, guild: int, owner: int, data: bytes, now: float) -> str:
    """Returns the image's key. One that its owner has uploaded here before is stored once."""
    same = select(images.c.key).filter_by(guild=guild, owner=owner, data=data)
    async with database.transaction() as connection:
        key = await connection.scalar(same)
        if key is None:
            await _make_room(connection, guild, len(data), now)
            key = f"image-{secrets.token_hex(12)}"
        await connection.execute(upsert(images, key=key, guild=guild, owner=owner, at=now, data=data))
    return str(key)


async def _make_room(connection: AsyncConnection, guild: int, size: int, now: float) -> None:
    used = select(func.total(func.length(images.c.data))).filter_by(guild=guild)
    long_over = select(battles.c.id).where(battles.c.guild == guild, battles.c.ended_at <= now - LONG_OVER)
    # A campaign's battles go last, since their chronicles are still read.
    order = (battles.c.id.in_(select(ledger.c.battle).where(ledger.c.battle.is_not(None))), battles.c.ended_at)
    oldest = long_over.where(battles.c.id.in_(select(battle_images.c.battle))).order_by(*order).limit(1)

    async def fits() -> bool:
        return bool((await connection.execute(used)).scalar_one() + size <= SERVER_LIMIT)

    while not await fits():
        await connection.execute(delete(images).where(images.c.guild == guild, *_is_unused(now)))
        if await fits():
            return
        battle_id = await connection.scalar(oldest)
        if battle_id is None:
            raise Refusal(
                f"This server's images fill its {SERVER_LIMIT >> 20} MB. To make room, take off a background or a "
                "ship's art, or delete a character, a saved ship or a scenario that has an image."
            )
        await connection.execute(delete(battle_images).filter_by(battle=battle_id))


def _is_unused(now: float) -> list[ColumnElement[bool]]:
    is_saved = func.instr(cast(saved.c.data, Text), images.c.key) > 0
    is_in_campaign = func.instr(campaigns.c.data, cast(images.c.key, LargeBinary)) > 0
    return [
        images.c.at <= now - UNUSED_FOR,
        ~exists().where(battle_images.c.image == images.c.key),
        ~exists().where(characters.c.portrait == images.c.key),
        ~exists().where(saved.c.guild == images.c.guild, is_saved),
        ~exists().where(campaigns.c.guild == images.c.guild, is_in_campaign),
    ]


async def delete_unused(database: Database, now: float) -> None:
    await database.write(delete(images).where(*_is_unused(now)))


async def record_use(connection: AsyncConnection, battle_id: int, keys: Collection[str]) -> None:
    """From now on the battle uses these images and no others. Another server's are left out."""
    own = select(battles.c.id, images.c.key).join(images, images.c.guild == battles.c.guild)
    used = own.where(battles.c.id == battle_id, images.c.key.in_(keys))
    await connection.execute(delete(battle_images).filter_by(battle=battle_id))
    await connection.execute(insert(battle_images).from_select(["battle", "image"], used))


def of_battle(database: Database, battle_id: int, keys: Collection[str]) -> dict[str, bytes]:
    """Those of these images that the battle still uses. It blocks, so that a screen can call it as it is drawn."""
    return {row.key: row.data for row in database.rows_blocking(_OF_BATTLE, battle=battle_id, keys=list(keys))}


async def read(database: Database, guild: int, key: str) -> bytes | None:
    row = await database.row(select(images.c.data).filter_by(guild=guild, key=key))
    return row.data if row else None
