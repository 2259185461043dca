"""One ship of a campaign: its state, its equipment and crew, and what can be bought for it."""

from typing import Any

from voidpost.presentation.campaign_button_ids import BuyingJob, OrderingShip, RefittingVessel, ShipOrder, ShowVessel
from voidpost.presentation.campaign_view import CampaignView, price_and_days
from voidpost.presentation.screens.campaign.card import back_button
from voidpost.presentation.screens.campaign.entries import crew_of, tags_of
from voidpost.presentation.screens.campaign.repairs import repair_button
from voidpost.presentation.screens.parts import AMBER, BLUE, MENU_SIZE, Block, Button, ButtonStyle, Menu, Row, Screen
from voidpost.presentation.screens.shipyard import part_lines
from voidpost.presentation.text.markup import bold, clip, escape, joined, lines, small
from voidpost_rules.api.basics import Stale, counted
from voidpost_rules.api.campaigns import (
    PLAYERS_FLEET,
    Docked,
    Job,
    Vessel,
    accepts_sailing_ships,
    daily_wages,
    dock,
    estimate,
    fighting,
    is_charged,
    jobs_for,
    may_part_with,
    may_spend,
    sale_price,
    wages_owed,
)
from voidpost_rules.api.games import rule_set_of
from voidpost_rules.api.state import Battle

_JOBS_LISTED = 8
_LONGEST_LIST = 400
"""Of its defects or its crew, in characters."""
_LONGEST_EQUIPMENT = 800


def vessel_in(view: CampaignView, key: str) -> Vessel:
    if key not in view.campaign.ships:
        raise Stale("That ship is no longer in the campaign. /campaign show has those that are.")
    return view.campaign.ships[key]


def _state(view: CampaignView, vessel: Vessel, docked: Docked[Any]) -> str:
    ship = docked.ship
    defects = view.campaign.upkeep.defects(ship, docked.as_new, docked.marks, docked.today)
    prize = "a prize" if vessel.prize else ""
    battles = counted(vessel.battles, "battle") if vessel.battles else ""
    return lines(
        f"## {escape(vessel.name)}",
        small(escape(joined(" · ", vessel.ship.hull, prize, tags_of(view, vessel), battles))),
        joined(" · ", f"**{ship.hp}/{ship.max_hp} HP**", escape(clip(", ".join(defects), _LONGEST_LIST))),
    )


def _equipment(view: CampaignView, docked: Docked[Any]) -> str | None:
    yard = rule_set_of(view.campaign.rules).yard
    if yard is None:
        return None
    parts = part_lines(yard, yard.parts(docked.as_new), _LONGEST_EQUIPMENT)
    return lines(small(escape(yard.summary(docked.as_new))), parts)


def _crew(view: CampaignView, vessel: Vessel, docked: Docked[Any]) -> str:
    campaign, seated = view.campaign, clip(crew_of(view, vessel), _LONGEST_LIST)
    daily, owed = daily_wages(campaign, vessel, docked.ship), wages_owed(campaign, vessel, docked.today, docked.ship)
    rate = f"{daily:,} a day while it is worked on" if vessel.laid_up else f"{daily:,} a day"
    debt = f"{owed:,} owed, and due when its next battle ends" if owed else ""
    return lines(
        f"**Crew** {escape(seated)}" if seated else None,
        joined("; ", f"**Wages** {rate}", debt) if daily else None,
        small(escape(joined(" · ", *campaign.upkeep.remarks(docked)))),
    )


def _job_row(job: Job) -> str:
    optional = "" if job.routine else "optional"
    return joined(" · ", f"- {escape(job.title)}", price_and_days(job.price, job.days), optional)


def _head_start(docked: Docked[Any], jobs: list[Job]) -> str:
    """Why the work may move the calendar on by fewer days than it takes."""
    idle = docked.today - docked.free_on
    if idle <= 0 or not any(job.days for job in jobs):
        return ""
    return f"Its {counted(idle, 'day')} in port so far will count towards this work."


def _jobs(view: CampaignView, vessel: Vessel, docked: Docked[Any], jobs: list[Job]) -> str | None:
    campaign = view.campaign
    purse = f"The purse holds {view.credits(campaign.purse)}." if is_charged(campaign, vessel) else ""
    rows = map(_job_row, jobs[:_JOBS_LISTED])
    more = f"…and {len(jobs) - _JOBS_LISTED} more." if len(jobs) > _JOBS_LISTED else ""
    optional = "" if all(job.routine for job in jobs[:_JOBS_LISTED]) else "“Everything” leaves out what is optional."
    notes = joined(" ", more, _head_start(docked, jobs), optional, purse)
    return lines("### In port", *rows, small(notes)) if jobs else None


def _job_menu(view: CampaignView, vessel: Vessel, jobs: list[Job]) -> Block:
    def item(job: Job) -> Button:
        buying = BuyingJob(view.id, view.campaign.revision, vessel.id, job.key)
        return Button(job.title, buying, note=price_and_days(job.price, job.days))

    items = [item(job) for job in jobs if job.price <= max(0, view.campaign.purse)]
    return Menu("Order one job", items[:MENU_SIZE]) if items else None


def _order(view: CampaignView, vessel: Vessel, order: ShipOrder) -> OrderingShip:
    return OrderingShip(view.id, view.campaign.revision, vessel.id, order)


def _orders(view: CampaignView, vessel: Vessel, docked: Docked[Any]) -> Row:
    campaign = view.campaign
    can_sail = vessel.laid_up and vessel.owner is None
    can_part = may_part_with(campaign, vessel, view.user or 0)
    owed = wages_owed(campaign, vessel, docked.today, docked.ship)
    return [
        Button("Refit", RefittingVessel(view.id, vessel.id)).only_if(rule_set_of(campaign.rules).yard),
        Button("Sail", _order(view, vessel, ShipOrder.SAIL), ButtonStyle.SUCCESS).only_if(can_sail),
        Button("Lay up", _order(view, vessel, ShipOrder.LAY_UP)).only_if(can_part and not vessel.laid_up),
        Button(f"Pay wages · {owed:,}", _order(view, vessel, ShipOrder.PAY)).only_if(owed),
        Button("Sell", _order(view, vessel, ShipOrder.ASK_TO_SELL)).only_if(can_part and is_charged(campaign, vessel)),
    ]


def _left_out(view: CampaignView, vessel: Vessel, battle: Battle | None) -> str | None:
    """The set-up was opened without the campaign's ships, or the GM has taken this one out."""
    if not (battle and accepts_sailing_ships(view.campaign, battle) and vessel in view.campaign.sailing):
        return None
    if any(unit.vessel == vessel.id for unit in battle.units):
        return None
    return small("It is not in the set-up that is open. Lay up, and then Sail, to put it there.")


def ship_page(view: CampaignView, key: str, battle: Battle | None = None, notice: str = "") -> Screen:
    """`battle` is the channel's, as the reader sees it."""
    campaign, vessel = view.campaign, vessel_in(view, key)
    docked = dock(campaign, vessel)
    blocks: list[Block] = [notice, _state(view, vessel, docked), _equipment(view, docked), _crew(view, vessel, docked)]
    is_theirs = view.is_gm or vessel.fleet == PLAYERS_FLEET
    if vessel in fighting(campaign, battle):
        blocks.append(small("It is in a battle. This is how it set out."))
    elif is_theirs and not campaign.ended:
        jobs = jobs_for(campaign, vessel, docked)
        blocks.append(_jobs(view, vessel, docked, jobs))
        if may_spend(campaign, view.user or 0, battle):
            everything = repair_button(view, estimate(campaign, [vessel]), key)
            blocks += [[everything], _job_menu(view, vessel, jobs), _orders(view, vessel, docked)]
    return Screen([*blocks, _left_out(view, vessel, battle), [back_button(view)]], BLUE)


def sale_question(view: CampaignView, key: str) -> Screen:
    campaign, vessel = view.campaign, vessel_in(view, key)
    owed = wages_owed(campaign, vessel, campaign.today)
    price = f" for **{view.credits(sale_price(campaign, vessel))}**" if is_charged(campaign, vessel) else ""
    basis = "A prize fetches a small share of its hull's price" if vessel.prize else "A ship fetches half its price"
    debt = f"Its crew is paid the {owed:,} that it is owed." if owed else ""
    notes = joined(" ", f"{basis}, less its damage.", debt)
    buttons = [
        Button("Sell it", _order(view, vessel, ShipOrder.SELL), ButtonStyle.DANGER),
        Button("Keep it", ShowVessel(view.id, key)),
    ]
    return Screen([lines(f"Sell {bold(vessel.name)}{price}?", small(notes) if price else None), buttons], AMBER)
