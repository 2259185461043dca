"""Each member's work in the shipyard. Every change is a new revision, so any button can be pressed twice."""

import msgspec
from msgspec import Struct
from sqlalchemy import delete, func, insert, select

from voidpost.storage.database import Database
from voidpost.storage.tables import designs
from voidpost_rules.api.games import Violation
from voidpost_rules.api.ships import Blueprint

KEPT_REVISIONS = 50


class BattleShip(Struct, frozen=True):
    """The ship of a battle that a design is a refit of."""

    battle: int
    unit: int
    ship: Blueprint
    """As it came into the yard."""


class CampaignShip(Struct, frozen=True):
    """The ship of a campaign that a design is a refit of."""

    campaign: int
    vessel: str
    ship: Blueprint
    """As it came into the yard."""


class Design(Struct, frozen=True, omit_defaults=True):
    rules: str
    ship: Blueprint
    parent: int = 0
    """The revision that Undo goes back to."""
    battle_ship: BattleShip | None = None
    campaign_ship: CampaignShip | None = None
    saved_as: str = ""
    """The hangar's ship that it came from, or was last saved as."""
    private: bool = False
    allowed: list[Violation] = []
    """What it was over already, with a GM's leave."""


async def add(database: Database, guild: int, user: int, design: Design) -> int:
    """Returns its revision, and forgets the oldest."""
    key = {"guild": guild, "user": user}
    async with database.transaction() as connection:
        revision = (await connection.scalar(select(func.max(designs.c.revision)).filter_by(**key)) or 0) + 1
        await connection.execute(insert(designs).values(**key, revision=revision, data=msgspec.json.encode(design)))
        await connection.execute(
            delete(designs).filter_by(**key).where(designs.c.revision <= revision - KEPT_REVISIONS)
        )
    return revision


async def revisions(database: Database, guild: int, user: int) -> dict[int, Design]:
    """Oldest first."""
    rows = await database.rows(select(designs).filter_by(guild=guild, user=user).order_by(designs.c.revision))
    return {row.revision: msgspec.json.decode(row.data, type=Design) for row in rows}
