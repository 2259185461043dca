"""Reads and writes campaigns. Each is one document, and each change to it adds an entry to its ledger."""

import logging
import zlib
from bisect import bisect
from collections.abc import AsyncIterator
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Row, Select, Text, cast, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage.database import LARGEST_ID, Database
from voidpost.storage.tables import campaign_members, campaigns, ledger
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.campaigns import Campaign, Change, Entry, Revision, Undoable, load_campaign, load_entry
from voidpost_rules.api.engine import FORMAT, Unreadable

log = logging.getLogger(__name__)

_PAGE_ENTRIES, _PAGE_BYTES = 500, 256 * 2**10
_HAS_CHANGES = ledger.c.changes.is_not(None) & (ledger.c.format == FORMAT)
_ENTRIES = select(ledger.c.data, ledger.c.format, ledger.c.at, ledger.c.undone_by, _HAS_CHANGES.label("has_changes"))


class UnreadableCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This campaign's record is damaged, and cannot be read. Battles here go on without it. "
            "Tell whoever runs the bot, who may have a backup."
        )


class StoredCampaign(NamedTuple):
    id: int
    campaign: Campaign


class StoredEntry(NamedTuple):
    entry: Entry
    at: float
    is_undone: bool
    can_undo: bool


def _stored(row: Row[*tuple[Any, ...]] | None) -> StoredCampaign | None:
    try:
        return StoredCampaign(row.id, load_campaign(row.data)) if row else None
    except Unreadable as error:
        log.warning("The campaign in channel %s cannot be read: %s", row and row.channel, error)
        raise UnreadableCampaign from error


async def latest(database: Database, channel: int) -> StoredCampaign | None:
    """The channel's newest, though it may have ended."""
    newest = select(campaigns).filter_by(channel=channel).order_by(campaigns.c.id.desc()).limit(1)
    return _stored(await database.row(newest))


async def running(database: Database, channel: int) -> StoredCampaign | None:
    """One that cannot be read counts as none, so that the channel's battles go on."""
    try:
        stored = await latest(database, channel)
    except UnreadableCampaign:
        return None
    return stored if stored and not stored.campaign.ended else None


async def get(database: Database, channel: int, campaign_id: int) -> StoredCampaign | None:
    """Only if it is this channel's, since the id may come from a button."""
    if not 0 <= campaign_id <= LARGEST_ID:
        return None
    return _stored(await database.row(select(campaigns).filter_by(channel=channel, id=campaign_id)))


async def earlier(database: Database, channel: int, campaign_id: int) -> int | None:
    """The id of the channel's campaign before this one."""
    before = select(func.max(campaigns.c.id)).where(campaigns.c.channel == channel, campaigns.c.id < campaign_id)
    row = await database.row(before)
    return row[0] if row else None


async def joined_by(database: Database, channel: int, user: int) -> list[int]:
    """The ids of the channel's campaigns of which this person is a member, the newest first."""
    theirs = select(campaigns.c.id).filter_by(channel=channel).join(campaign_members).filter_by(user=user)
    return [row.id for row in await database.rows(theirs.order_by(campaigns.c.id.desc()))]


async def ledger_size(database: Database, campaign_id: int) -> int:
    """In bytes."""
    rows = await database.rows(select(func.total(func.length(ledger.c.data))).filter_by(campaign=campaign_id))
    return int(rows[0][0])


async def create(connection: AsyncConnection, guild: int, channel: int) -> int:
    added = await connection.execute(insert(campaigns).values(guild=guild, channel=channel, data=b""))
    return added.lastrowid


async def renumber(database: Database) -> None:
    """Gives each running campaign a new id, so that no button which names the old one does anything.

    After a restore, entry numbers and revisions are used again, and an old button would mean another change.
    """
    channels = await database.rows(select(campaigns.c.channel).distinct())
    ids = [stored.id for (channel,) in channels if (stored := await running(database, channel))]
    columns = [column for column in campaigns.c if not column.primary_key]
    async with database.transaction() as connection:
        for old in ids:
            added = await connection.execute(insert(campaigns).from_select(columns, select(*columns).filter_by(id=old)))
            for table in (ledger, campaign_members):
                await connection.execute(update(table).filter_by(campaign=old).values(campaign=added.lastrowid))
            await connection.execute(delete(campaigns).filter_by(id=old))


async def save(connection: AsyncConnection, campaign_id: int, campaign: Campaign) -> None:
    await connection.execute(update(campaigns).filter_by(id=campaign_id).values(data=msgspec.json.encode(campaign)))
    # By these rows a person's campaigns are found, when they ask to be erased.
    if members := [{"campaign": campaign_id, "user": member.user} for member in campaign.members if member.user]:
        await connection.execute(insert(campaign_members).prefix_with("OR IGNORE"), members)


async def append(
    connection: AsyncConnection, campaign_id: int, revision: Revision, now: float, interaction: int | None = None
) -> None:
    """An entry that takes another back cannot itself be undone, and neither can the first."""
    campaign, entry, changes = revision
    await save(connection, campaign_id, campaign)
    own = update(ledger).filter_by(campaign=campaign_id)
    if entry.undoes:
        await connection.execute(own.where(ledger.c.number.in_(entry.undoes)).values(undone_by=entry.number))
    if entry.battle:
        await _forget_old_changes(connection, campaign_id, entry.battle)
    can_undo = bool(changes or entry.credits) and not (entry.undoes or campaign.ended or entry.number == 1)
    await connection.execute(
        insert(ledger).values(
            campaign=campaign_id,
            number=entry.number,
            interaction=interaction,
            at=now,
            battle=entry.battle or None,
            data=msgspec.json.encode(entry),
            changes=pack_changes(changes) if can_undo else None,
            format=FORMAT,
        )
    )


def pack_changes(changes: list[Change]) -> bytes:
    return zlib.compress(msgspec.json.encode(changes))


def unpack_changes(packed: bytes) -> list[Change]:
    try:
        return msgspec.json.decode(zlib.decompress(packed), type=list[Change])
    except (zlib.error, msgspec.DecodeError) as error:
        raise UnreadableCampaign from error


async def _forget_old_changes(connection: AsyncConnection, campaign_id: int, battle_id: int) -> None:
    """What was done before the previous battle's result can no longer be undone."""
    results = select(ledger.c.battle).where(ledger.c.campaign == campaign_id, ledger.c.battle != battle_id)
    previous = results.order_by(ledger.c.number.desc()).limit(1).scalar_subquery()
    first = await connection.scalar(select(func.min(ledger.c.number)).filter_by(campaign=campaign_id, battle=previous))
    old = update(ledger).where(ledger.c.campaign == campaign_id, ledger.c.number < (first or 0))
    await connection.execute(old.where(ledger.c.changes.is_not(None)).values(changes=None))


async def _undoable(database: Database, query: Select[*tuple[Any, ...]]) -> list[tuple[int, Undoable]]:
    standing = query.where(ledger.c.undone_by.is_(None), _HAS_CHANGES)
    return [
        (row.campaign, Undoable(_entry(row), unpack_changes(row.changes)))
        for row in await database.rows(standing.order_by(ledger.c.number.desc()))
    ]


async def results_of(database: Database, battle_id: int) -> dict[int, list[Undoable]]:
    """By campaign, the entries that applied the battle's result, the latest first.

    The last battle of one campaign can be counted as the first of the next, so two may have it.
    """
    results: dict[int, list[Undoable]] = {}
    for campaign_id, entry in await _undoable(database, select(ledger).filter_by(battle=battle_id)):
        results.setdefault(campaign_id, []).append(entry)
    return results


async def to_undo(database: Database, campaign_id: int, number: int) -> list[Undoable]:
    """The entry; or for a battle's result, all the entries that applied it. Empty if it cannot be undone."""
    if not 0 <= number <= LARGEST_ID:
        return []
    for _, found in await _undoable(database, select(ledger).filter_by(campaign=campaign_id, number=number)):
        if not found.entry.battle:
            return [found]
        # Another press may have undone it since the first query.
        return (await results_of(database, found.entry.battle)).get(campaign_id, [])
    return []


def _entry(row: Row[*tuple[Any, ...]]) -> Entry:
    try:
        return load_entry(row.data, row.format)
    except Unreadable as error:
        raise UnreadableCampaign from error


async def public_numbers(database: Database, campaign_id: int) -> list[int]:
    """Of the entries that anyone can see something of, oldest first. A secret one shows if it has moved the purse."""
    document = cast(ledger.c.data, Text)
    is_shown = func.json_extract(document, "$.secret").is_(None) | (func.json_array_length(document, "$.lines") > 0)
    shown = select(ledger.c.number).filter_by(campaign=campaign_id).where(is_shown)
    return [row.number for row in await database.rows(shown.order_by(ledger.c.number))]


async def entries(database: Database, campaign_id: int, first: int, last: int) -> list[StoredEntry]:
    """Those with numbers in this range, oldest first."""
    own = _ENTRIES.where(ledger.c.campaign == campaign_id, ledger.c.number.between(first, last))
    return [
        StoredEntry(_entry(row), row.at, row.undone_by is not None, row.has_changes and row.undone_by is None)
        for row in await database.rows(own.order_by(ledger.c.number))
    ]


async def pages(database: Database, stored: StoredCampaign) -> AsyncIterator[list[StoredEntry]]:
    """The whole ledger, as far as that revision of the campaign."""
    sizes = select(ledger.c.number, func.length(ledger.c.data)).filter_by(campaign=stored.id)
    sizes = sizes.order_by(ledger.c.number).limit(_PAGE_ENTRIES)
    first = 1
    while rows := await database.rows(sizes.where(ledger.c.number.between(first, stored.campaign.revision))):
        fitting = bisect(list(accumulate(size for _, size in rows)), _PAGE_BYTES)
        last = rows[max(0, fitting - 1)].number
        yield await entries(database, stored.id, first, last)
        first = last + 1
