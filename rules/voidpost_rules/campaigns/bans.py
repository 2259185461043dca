"""Keeps a banned player's restricted ships out of a campaign's battles, by whatever road they come."""

from voidpost_rules.campaigns.own_battles import is_own
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.basics.names import counted
from voidpost_rules.core.basics.refusals import Forbidden
from voidpost_rules.core.state.battle import Battle


def _breaches(campaign: Campaign, battle: Battle) -> dict[int, str]:
    """By ship, why it may not be there."""
    rules, found = campaign.sign_ups, {}
    if not (rules and campaign.bans and battle.has_gm and is_own(campaign, battle)):
        return {}
    for ship in battle.units:
        is_restricted = isinstance(ship, campaign.rules.space.kind) and rules.is_restricted(ship)
        if is_restricted and ship.hp and (owner := rules.owner(ship)) is not None:
            person = battle.people[owner]
            if events := campaign.ban_of(person.user):
                found[ship.id] = (
                    f"{person.own_name} is barred from bringing {rules.restricted} for "
                    f"{counted(events, 'more event')}, so {ship.name} cannot take part. They can fly another ship "
                    "or join a crew, or the GM can lift the ban with /campaign adjust what: ban."
                )
    return found


def check_bans(campaign: Campaign, battle: Battle, before: Battle | None = None) -> None:
    """A breach that was there `before` is let be, so that a ban laid on during a set-up holds up only its start."""
    known = _breaches(campaign, before) if before else {}
    for ship, reason in _breaches(campaign, battle).items():
        if ship not in known:
            raise Forbidden(reason)
