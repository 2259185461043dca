"""`/campaign export` and `/campaign load`."""

import gzip
import io
from contextlib import suppress
from functools import partial

import discord

from voidpost.common.codes import replace_codes_in_json
from voidpost.interactions.handlers import opening
from voidpost.interactions.handlers.downloads import LONG_LOG, file_name, queued
from voidpost.interactions.handlers.uploads import MAX_EXPORT, uploaded_bytes
from voidpost.interactions.progress import Ticker
from voidpost.interactions.request import Request
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.moving import PackOutcome, export_screen, loaded_screen
from voidpost.presentation.screens.parts import Attachment
from voidpost.storage import campaigns, packs
from voidpost.storage.campaigns import StoredCampaign, StoredEntry, UnreadableCampaign
from voidpost.storage.loaded_ledger import LoadedLedger
from voidpost.storage.places import channel_alias, find_channel
from voidpost_rules.api.basics import MAX_DOWNLOAD, Refusal
from voidpost_rules.api.campaigns import (
    MAX_FILE,
    MAX_LEDGER,
    Campaign,
    CampaignLoader,
    CampaignOrigin,
    CampaignWriter,
    fighting,
    is_gm,
    read_campaign_file,
    validated_packs,
)
from voidpost_rules.api.ships import Pack

_TOO_LONG = (
    f"Its ledger is too long for one file, which holds {MAX_LEDGER:,} entries and {MAX_FILE >> 20} MB, "
    f"in {MAX_DOWNLOAD >> 20} MB once compressed. The Ledger's CSV comes in parts, and has it all."
)


async def send_export(request: Request) -> None:
    stored = await request.campaign()
    is_fighting = bool(fighting(stored.campaign, await request.current_battle()))
    ticker = request.start_ticker("Writing the file")
    async with queued(await campaigns.ledger_size(request.bot.database, stored.id) > LONG_LOG):
        file = await _export_file(request, stored, ticker)
        await request.show(export_screen(CampaignView.of(stored, request.user), file, is_fighting))


async def _export_file(request: Request, stored: StoredCampaign, ticker: Ticker) -> Attachment:
    """It is compressed as it is written, since its size is known only at the end. One that fits is sent plain."""
    database, packed = request.bot.database, io.BytesIO()
    if stored.campaign.revision >= MAX_LEDGER:
        raise Refusal(_TOO_LONG)
    writer = CampaignWriter(stored.campaign, request.user, replace_codes_in_json)
    origin = CampaignOrigin(channel_alias(request.channel), stored.campaign.alias)
    own_packs = await packs.entries(database, request.guild)
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:

        def write(page: list[StoredEntry]) -> None:
            file.write(writer.entries([(each.at, each.entry) for each in page]))

        await request.run_in_worker(lambda: file.write(writer.head(origin, own_packs)))
        async for page in campaigns.pages(database, stored):
            await request.run_in_worker(partial(write, page))
            ticker.share = page[-1].entry.number / stored.campaign.revision
        file.write(writer.tail())
        size = file.tell()
    if size > MAX_FILE or packed.tell() > MAX_DOWNLOAD:
        raise Refusal(_TOO_LONG)
    name = file_name(stored.campaign.name, "campaign.json")
    if size > MAX_DOWNLOAD:
        return Attachment(f"{name}.gz", packed.getvalue())
    return Attachment(name, await request.run_in_worker(lambda: gzip.decompress(packed.getvalue())))


async def load(request: Request, file: discord.Attachment) -> None:
    opening.check_permissions(request)
    referee = request.bot.referee
    await referee.check_free_for_campaign(request.channel, request.actor)
    gm = request.actor._replace(character=await request.roster.current())
    request.start_ticker("Reading the file")
    async with queued(file.size > LONG_LOG):
        data = await uploaded_bytes(file, MAX_EXPORT)
        export, entries = await request.run_in_worker(lambda: read_campaign_file(data))
        original = await _original(request, export.origin)
        loader = await request.run_in_worker(
            partial(CampaignLoader, export, gm, opening.new_secret(), original, replace_codes_in_json)
        )
        ledger = await request.run_in_worker(lambda: LoadedLedger(loader.ledger(entries)))
        carried = await request.run_in_worker(lambda: validated_packs(export.packs, replace_codes_in_json))
        stored = await referee.open_campaign(request.guild, request.channel, [loader.last_entry()], gm, ledger)
    outcome = await _add_packs(request, carried)
    view = CampaignView.of(stored, request.user)
    await request.show(loaded_screen(view, export.whole, original, loader.strangers, outcome))


async def _original(request: Request, origin: CampaignOrigin) -> Campaign | None:
    """A file can claim anything, so who played is taken from the bot's own record, and only for a GM of it."""
    database = request.bot.database
    channel = await find_channel(database, request.guild, origin.channel)
    for campaign_id in await campaigns.joined_by(database, channel or 0, request.user):
        with suppress(UnreadableCampaign):
            stored = await campaigns.get(database, channel or 0, campaign_id)
            if stored and stored.campaign.alias == origin.campaign and is_gm(stored.campaign, request.user):
                return stored.campaign
    return None


async def _add_packs(request: Request, carried: list[Pack]) -> PackOutcome:
    """Only for a moderator, and never in the place of one that the server has."""
    database, outcome = request.bot.database, PackOutcome([], [])
    own = await packs.entries(database, request.guild)
    for pack in (pack for pack in carried if pack not in own):
        is_added = request.actor.moderator and await packs.add(database, request.guild, pack)
        (outcome.added if is_added else outcome.left).append(pack.name)
    return outcome
