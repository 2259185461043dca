"""The one filter between a campaign and anything that shows it."""

from msgspec.structs import replace

from voidpost_rules.campaigns.commands import is_gm
from voidpost_rules.campaigns.ledger import Entry
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.plugin.upkeep import Line

_SECRET = "Something that only the GM knows"


def visible_campaign(campaign: Campaign, user: int | None) -> Campaign:
    """The campaign as this person knows it, or with no user as the whole channel does. Read it, and never change it."""
    if user and is_gm(campaign, user):
        return campaign
    member = campaign.member(user) if user else None
    ships = {
        key: vessel
        for key, vessel in campaign.ships.items()
        if not vessel.secret or (member and member.id in vessel.seats.values())
    }
    unseen_work = (vessel.ready_on for key, vessel in campaign.ships.items() if key not in ships)
    return replace(campaign, key="", ships=ships, day=max([campaign.day, *unseen_work]))


def visible_entries(campaign: Campaign, entries: list[Entry], user: int | None) -> list[Entry]:
    """A secret entry is left out, unless it moved the purse: then its sum stays, so that the ledger adds up."""
    if user and is_gm(campaign, user):
        return entries
    return [_masked(entry) if entry.secret else entry for entry in entries if entry.credits or not entry.secret]


def _masked(entry: Entry) -> Entry:
    return replace(entry, title=_SECRET, reason="", about=None, lines=[Line(_SECRET, entry.credits)])
