"""Erases a person from a stored campaign and its whole ledger, in one transaction."""

from sqlalchemy import LargeBinary, Text, case, cast, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.common.workers import run_in_worker
from voidpost.storage import campaigns as stored_campaigns
from voidpost.storage.campaigns import UnreadableCampaign, pack_changes, unpack_changes
from voidpost.storage.database import Database
from voidpost.storage.tables import campaign_members, campaigns, ledger
from voidpost_rules.api.campaigns import answers_for, changes_without, erase_member
from voidpost_rules.api.engine import FORMAT


async def campaigns_of(database: Database, user: int) -> list[tuple[int, int]]:
    """The id and channel of each."""
    theirs = select(campaigns.c.id, campaigns.c.channel).join(campaign_members).where(campaign_members.c.user == user)
    return [(row.id, row.channel) for row in await database.rows(theirs)]


async def erase(database: Database, channel: int, campaign_id: int, user: int, now: float) -> None:
    """The caller holds the channel's lock. A campaign that cannot be read cannot be cleaned, and is deleted."""
    try:
        stored = await stored_campaigns.get(database, channel, campaign_id)
    except UnreadableCampaign:
        await database.write(delete(campaigns).filter_by(id=campaign_id))
        return
    if not (stored and (member := stored.campaign.member(user))):
        return
    revision = await run_in_worker(erase_member, stored.campaign, member.id)
    cleaned = await _changes_without(database, campaign_id, member.id)
    async with database.transaction() as connection:
        for number, changes in cleaned.items():
            await connection.execute(
                update(ledger).filter_by(campaign=campaign_id, number=number), {"changes": changes}
            )
        await _erase_reasons(connection, campaign_id, answers_for(stored.campaign, member))
        await stored_campaigns.append(connection, campaign_id, revision, now)
        await connection.execute(delete(campaign_members).filter_by(campaign=campaign_id, user=user))


async def _changes_without(database: Database, campaign_id: int, member: int) -> dict[int, bytes | None]:
    """By entry, for those that have any. Changes that cannot be read are dropped."""
    own = select(ledger.c.number, ledger.c.changes, ledger.c.format).filter_by(campaign=campaign_id)

    def cleaned(packed: bytes) -> bytes | None:
        try:
            return pack_changes(changes_without(unpack_changes(packed), member))
        except UnreadableCampaign:
            return None

    return {
        row.number: await run_in_worker(cleaned, row.changes) if row.format == FORMAT else None
        for row in await database.rows(own.where(ledger.c.changes.is_not(None)))
    }


async def _erase_reasons(connection: AsyncConnection, campaign_id: int, members: list[int]) -> None:
    """An entry that is not even JSON may hold anyone's words, and is emptied."""
    entry = cast(ledger.c.data, Text)
    is_whole = func.json_valid(entry) == 1
    is_theirs = case((is_whole, func.json_extract(entry, "$.by").in_(members)), else_=True)
    without_reason = cast(case((is_whole, func.json_remove(entry, "$.reason")), else_=""), LargeBinary)
    theirs = update(ledger).where(ledger.c.campaign == campaign_id, is_theirs)
    await connection.execute(theirs.values(data=without_reason))
