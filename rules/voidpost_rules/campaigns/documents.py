"""A campaign and its ledger's entries from bytes. An older format is upgraded as it is read, as a battle's is."""

from contextlib import suppress

import msgspec

from voidpost_rules.campaigns.ledger import Entry
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.registry import GAMES
from voidpost_rules.upgrades import FORMAT, Unreadable, upgrade_campaign, upgrade_entry


def load_campaign(document: bytes) -> Campaign:
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        campaign = msgspec.json.decode(document, type=Campaign)
        if campaign.format == FORMAT and campaign.game in GAMES:
            return campaign
    try:
        campaign = msgspec.json.decode(
            msgspec.json.encode(upgrade_campaign(msgspec.json.decode(document))), type=Campaign
        )
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable(str(error)) from error
    if campaign.game not in GAMES:
        raise Unreadable("It is no game that this release plays - at `$.game`")
    return campaign


def load_entry(document: bytes, found: int) -> Entry:
    """`found` is the format in which it was written."""
    try:
        if found != FORMAT:
            document = msgspec.json.encode(upgrade_entry(msgspec.json.decode(document), found))
        return msgspec.json.decode(document, type=Entry)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable(str(error)) from error
