"""Keeps each character's record of battles, experience and deeds."""

from voidpost_rules.campaigns.commands import enrol
from voidpost_rules.campaigns.crews import seats_held
from voidpost_rules.campaigns.state import Campaign, Career, Member
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.flow.results import BattleResult
from voidpost_rules.core.state.battle import Battle


def career_of(campaign: Campaign, member: Member, character: int, sheet: dict[str, int] | None) -> Career:
    """New if need be, with the experience that the character's sheet implies."""
    blank = Career(member.id, character, experience=campaign.upkeep.experience_of(sheet))
    return campaign.careers.setdefault(blank.key, blank)


def record_battle(campaign: Campaign, battle: Battle, public: BattleResult) -> None:
    """In the career of each of its players. `public` is its result as the whole table saw it."""
    victors = {ally for side in public.conclusion.winners for ally in battle.allied(side)}
    seats = seats_held(battle)
    for person in (person for person in battle.players if person.user):
        member = enrol(campaign, person.user, person.own_name)
        if person.account_name:
            member.characters[person.character] = person.name
        career = career_of(campaign, member, person.character, person.sheet)
        # The last in order is the one by whose name they are known.
        campaign.careers[career.key] = campaign.careers.pop(career.key)
        career.battles += 1
        career.experience += campaign.upkeep.experience
        if person.side in victors:
            career.victories += 1
        flown = (entry for entry in public.ships if person in seats.get(entry.ship.id, {}).values())
        if defeated := [name for entry in flown for name in entry.deeds.defeated]:
            career.add_deeds(f"Defeated {listed(defeated, 'and', most=3)} at {battle.name}")
