"""The records of people whom a loaded file could not vouch for, and giving each to a person."""

from typing import NamedTuple

from msgspec.structs import replace

from voidpost_rules.campaigns.commands import enrol
from voidpost_rules.campaigns.references import references, with_members
from voidpost_rules.campaigns.state import Campaign, Career
from voidpost_rules.core.basics.names import Choice, counted, listed, told_apart
from voidpost_rules.core.commands.base import Actor, Character

GIVE_RECORD = "record"
"""What `/campaign adjust` calls it."""


class Unclaimed(NamedTuple):
    member: int
    career: Career | None
    """None for someone who has only a seat or a ship."""


def unclaimed_records(campaign: Campaign) -> list[Choice[Unclaimed]]:
    strangers = {member.id for member in campaign.members if not (member.user or member.erased)}
    if not strangers:
        return []
    careers = [career for career in campaign.careers.values() if career.member in strangers]
    others = (strangers & references(campaign, "member")) - {career.member for career in careers}
    records = [Unclaimed(career.member, career) for career in careers] + [Unclaimed(n, None) for n in sorted(others)]
    return told_apart([_choice(campaign, record) for record in records])


def _choice(campaign: Campaign, record: Unclaimed) -> Choice[Unclaimed]:
    member, career = record
    name = campaign.name_of(career) if career else campaign.members[member].name
    theirs = (vessel for vessel in campaign.ships.values() if member in (vessel.owner, *vessel.seats.values()))
    ships = listed((vessel.name for vessel in theirs), "and", 2)
    notes = (counted(career.battles, "battle") if career else "", ships)
    return Choice(record, name, name, ", ".join(filter(None, notes)))


def with_record_given(campaign: Campaign, record: Unclaimed, player: Actor) -> Campaign:
    """The career goes to the character whom the player now plays. All else of that member's goes with it."""
    careers = dict(campaign.careers)
    heir = enrol(campaign, player.user, player.name)
    if record.career:
        character = player.character or Character()
        if character.name:
            heir.characters[character.id] = character.name
        given = replace(careers.pop(record.career.key), member=heir.id, character=character.id)
        if later := careers.get(given.key):
            _add_later_play(campaign, given, later)
        careers[given.key] = given
    campaign = with_members(campaign, lambda member: heir.id if member == record.member else member)
    return replace(campaign, careers=careers)


def _add_later_play(campaign: Campaign, career: Career, later: Career) -> None:
    """`later` began at the level on the character's sheet, so only the experience of its battles is added."""
    career.battles += later.battles
    career.victories += later.victories
    career.experience = max(career.experience + later.battles * campaign.upkeep.experience, later.experience)
    career.add_deeds(*later.deeds)
