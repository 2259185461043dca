"""Takes a person out of a campaign, and out of all that an undo could put back."""

from typing import Any

import msgspec

from voidpost_rules.campaigns.commands import CampaignContext
from voidpost_rules.campaigns.ledger import Change, Revision
from voidpost_rules.campaigns.references import Swap, swapped, type_info, with_members
from voidpost_rules.campaigns.state import Campaign, Member

NOBODY = "Someone"
_FIELD_TYPES = {field.encode_name: field.type for field in msgspec.structs.fields(Campaign)}


def _removing(member: int) -> Swap:
    return lambda other: None if other == member else other


def without_member(campaign: Campaign, member: int) -> Campaign:
    """The last GM stays as a nameless one, since a campaign with no GM at all is run by its crew."""
    is_last_gm = campaign.members[member].gm and not any(gm.user and gm.id != member for gm in campaign.gms)
    campaign = with_members(campaign, _removing(member))
    campaign.members[member] = Member(member, 0, NOBODY, gm=is_last_gm, erased=True)
    return campaign


def erase_member(campaign: Campaign, member: int) -> Revision:
    """Its entry tells the table why a record has gone, and cannot be undone."""
    ctx = CampaignContext(without_member(campaign, member))
    tour = ctx.campaign.tour
    if tour and tour.flying is None and not (campaign.ended or any(map(tour.has_a_say, tour.crew))):
        # Nobody is left who could launch its next mission, or end it.
        ctx.campaign.close()
    return ctx.revision(ctx.campaign, "Someone has erased their data")


def answers_for(campaign: Campaign, member: Member) -> list[int]:
    """Whose typed words go when this member is erased. A GM also answers for those that came in a file."""
    strangers = [other.id for other in campaign.members if not other.user]
    return [member.id, *strangers] if member.gm else [member.id]


def changes_without(changes: list[Change], member: int) -> list[Change]:
    """The same changes as if the member had never had a part in them, so the rest can still be undone."""

    def cleaned(change: Change, value: Any) -> Any:
        kind = _FIELD_TYPES[change.field]
        if value is None:
            return None
        written = value if change.key is None else {change.key: value}
        read = msgspec.json.decode(msgspec.json.encode(written), type=kind)
        left = msgspec.json.decode(msgspec.json.encode(swapped(read, type_info(kind), "member", _removing(member))))
        if change.key is not None:
            return left.get(change.key)
        # An empty list is a default, which is never written.
        return None if left == [] else left

    kept = (Change(each.field, each.key, cleaned(each, each.before), cleaned(each, each.after)) for each in changes)
    return [change for change in kept if change.before != change.after]
