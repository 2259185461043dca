"""What the card of a campaign of hosted events has in place of a list of ships."""

from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.text.markup import bold, clip, escape, joined, lines, small
from voidpost.presentation.text.ship_names import with_hull
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.campaigns import IN_DOCK, Vessel, sign_up_rules

_FLEETS, _NAMED = 4, 5
"""How many fleets the card shows, and how many ships of each."""
_LONGEST_LINE = 300


def _ship(view: CampaignView, vessel: Vessel) -> str:
    unit = vessel.unit(view.campaign.rules)
    if vessel.laid_up and vessel.owner is None:
        state = "a hulk in dock" if IN_DOCK in vessel.marks else "laid up"
    else:
        state = f"{unit.hp}/{unit.max_hp} HP" if unit.hp < unit.max_hp else ""
    return with_hull(vessel.name, unit.hull, state, "secret" if vessel.secret else "")


def _ships(view: CampaignView, ships: list[Vessel]) -> str:
    more = f"and {len(ships) - _NAMED} more" if len(ships) > _NAMED else ""
    return escape(clip(joined(", ", *(_ship(view, vessel) for vessel in ships[:_NAMED]), more), _LONGEST_LINE))


def _fleets(view: CampaignView) -> str | None:
    fleets: dict[str, list[Vessel]] = {side.name: [] for side in view.campaign.sides}
    for vessel in view.campaign.ships.values():
        if vessel.owner is None:
            fleets.setdefault(vessel.fleet or "Shared", []).append(vessel)
    shown = [f"{bold(name)} {_ships(view, ships) or 'no ships'}" for name, ships in list(fleets.items())[:_FLEETS]]
    more = small(f"…and {len(fleets) - _FLEETS} more") if len(fleets) > _FLEETS else None
    return lines("### Standing fleets", *shown, more) if fleets else None


def _own_ships(view: CampaignView) -> str | None:
    campaign, restricted = view.campaign, sign_up_rules(view.campaign).restricted
    owners = [vessel.owner for vessel in campaign.ships.values() if vessel.owner is not None]
    if not (owners or campaign.bans):
        return None
    own = campaign.owned_by(view.member) if view.member else []
    bans = (f"{campaign.members[member].name} ({counted(left, 'event')})" for member, left in campaign.bans.items())
    facts = f"{counted(len(owners), 'ship')} among {counted(len(set(owners)), 'player')}"
    return lines(
        "### Players' own ships",
        f"**Yours** {_ships(view, own)}" if own else None,
        f"{bold(f'Barred from {restricted}')} {escape(listed(bans, 'and', most=6))}" if campaign.bans else None,
        small(f"{facts} · a ban lasts {counted(campaign.ban_length, 'event')}"),
    )


def fleet_sections(view: CampaignView) -> list[str | None]:
    return [_fleets(view), _own_ships(view)]
