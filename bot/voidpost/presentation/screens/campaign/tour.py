"""A tour between its missions: the offers, and the refit."""

from voidpost.presentation.campaign_button_ids import (
    BeginningTour,
    CampaignPage,
    OnTour,
    ShowCampaign,
    ShowVessel,
    TourAction,
)
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.card import earlier_button
from voidpost.presentation.screens.campaign.entries import defects, note
from voidpost.presentation.screens.campaign.tour_story import peril, tour_standing, tour_summary, track, upgrades_line
from voidpost.presentation.screens.parts import BLUE, GREEN, Block, Button, ButtonStyle, Row, Screen
from voidpost.presentation.text.markup import bold, escape, joined, lines, small
from voidpost_rules.api.basics import listed
from voidpost_rules.api.campaigns import (
    MISSIONS,
    Entry,
    Offer,
    ResultApplied,
    TourLog,
    Vessel,
    can_begin_tour,
    funds,
    repairs_on_offer,
    suggested_work,
    tour_of,
    upgrade_price,
    upgrades_on_offer,
)
from voidpost_rules.api.commands import LIVE_DEADLINE
from voidpost_rules.api.state import Battle

_LETTERS = "AB"


def _button_id(view: CampaignView, action: TourAction, key: object = "") -> OnTour:
    return OnTour(view.id, view.campaign.revision, action, str(key))


def _has_a_say(view: CampaignView) -> bool:
    return view.member is not None and tour_of(view.campaign).has_a_say(view.member.id)


def _ship_lines(view: CampaignView, vessel: Vessel) -> str:
    health, *faults = defects(view, vessel)
    return lines(f"{bold(vessel.name)} {health}", note(", ".join(faults), longest=100))


def _holdings(view: CampaignView) -> str:
    campaign, log = view.campaign, tour_of(view.campaign).log
    return lines(
        *(_ship_lines(view, vessel) for vessel in campaign.sailing),
        small(upgrades_line(log)),
        f"**To spend** {log.amount(funds(campaign))}",
    )


def _offer_lines(log: TourLog, letter: str, offer: Offer) -> str:
    reward = f"for {offer.honor}" if offer.honor else f"pays {log.amount(offer.reward)}"
    return lines(
        f"### {letter}. {escape(offer.name)}",
        f"**{offer.difficulty.title()}**, {reward}",
        escape(offer.story),
        small(escape(offer.kind)),
    )


def _flying_buttons(view: CampaignView) -> list[Block]:
    """The first offer is the safer, and the one that is suggested."""
    work, log = suggested_work(view.campaign), tour_of(view.campaign).log
    repairs = ("repairs" if work.repairs.is_whole else "part of the repairs") if work.repairs else ""
    jobs = list(filter(None, [repairs, *(f"{upgrade.name} ({upgrade.effect})" for upgrade in work.upgrades)]))
    verb = "Refit and fly" if work.upgrades else "Repair and fly" if work.repairs else "Fly"
    return [
        f"**Suggested first:** {listed(jobs, 'and')}, for {log.amount(work.price)}." if jobs else None,
        [
            Button(f"{verb} A", _button_id(view, TourAction.FLY, 0), ButtonStyle.SUCCESS),
            Button(f"{verb} B", _button_id(view, TourAction.FLY, 1), ButtonStyle.PRIMARY),
        ],
    ]


def _table_buttons(view: CampaignView) -> Row:
    tour, has_a_say = tour_of(view.campaign), _has_a_say(view)
    is_aboard = view.member is not None and view.member.id in tour.crew
    is_live = view.campaign.settings.deadline == LIVE_DEADLINE
    other_pace = "Play over days" if is_live else "Play in one sitting"
    pace = Button(other_pace, _button_id(view, TourAction.PACE, not is_live))
    return [
        Button("Join", _button_id(view, TourAction.JOIN), ButtonStyle.SUCCESS).only_if(not is_aboard),
        Button("Refit by hand", _button_id(view, TourAction.SHOW_REFIT)).only_if(has_a_say),
        pace.only_if(has_a_say),
        Button("Leave", _button_id(view, TourAction.LEAVE)).only_if(is_aboard and len(tour.crew) > 1),
        Button("Story", ShowCampaign(view.id, CampaignPage.STORY)),
    ]


def _record_buttons(view: CampaignView) -> Row:
    pages = (CampaignPage.STORY, CampaignPage.CREW, CampaignPage.LEDGER)
    return [Button(page.name.title(), ShowCampaign(view.id, page)) for page in pages]


def tour_card(view: CampaignView, notice: str = "", earlier: int = 0) -> Screen:
    """`earlier` is the id of the channel's campaign before it."""
    campaign, tour = view.campaign, tour_of(view.campaign)
    log = tour.log
    if log.end:
        again = small("/play opens a mission, from which another tour can begin.")
        return Screen([notice, tour_summary(log), again, [*_record_buttons(view), earlier_button(earlier)]], GREEN)
    title = f"The finale: {log.nemesis}" if log.is_at_finale else f"Mission {len(log.sorties) + 1} of {MISSIONS}"
    aim = "" if log.is_at_finale else f"Its finale is against {log.nemesis}."
    crew = listed((campaign.members[member].name for member in tour.crew), "and")
    head = lines(f"## {escape(title)}", track(log), small(escape(joined(" ", f"{campaign.name}.", aim, peril(log)))))
    if tour.flying is not None:
        going = f"{bold(tour.offers[tour.flying].name)} is under way."
        turn = Button("My turn", _button_id(view, TourAction.SHOW_MISSION), ButtonStyle.PRIMARY)
        return Screen([notice, head, going, [turn, *_record_buttons(view)]], BLUE)
    waiting = "Those who have flown with the ship choose the mission."
    return Screen(
        [
            notice,
            lines(head, _holdings(view), f"**Crew** {escape(crew)}"),
            lines(*(_offer_lines(log, letter, offer) for letter, offer in zip(_LETTERS, tour.offers, strict=True))),
            *(_flying_buttons(view) if _has_a_say(view) else [small(waiting)]),
            _table_buttons(view),
        ],
        BLUE,
    )


def _repair_button(view: CampaignView) -> Button | None:
    if not (repairs := repairs_on_offer(view.campaign)):
        return None
    extent = "Repair" if repairs.is_whole else "Repair in part"
    price = tour_of(view.campaign).log.amount(repairs.price)
    return Button(f"{extent}: {price}", _button_id(view, TourAction.REPAIR), ButtonStyle.PRIMARY)


def _upgrade_offers(view: CampaignView) -> list[Block]:
    campaign = view.campaign
    if not (upgrades := upgrades_on_offer(campaign)):
        return []
    price = upgrade_price(campaign)
    whose = "" if len(campaign.sailing) == 1 else ", for every ship"
    text = lines(
        f"### Upgrades: {tour_of(campaign).log.amount(price)} each{whose}",
        *(f"{bold(upgrade.name)} {escape(upgrade.effect)}" for upgrade in upgrades),
    )
    buttons = [Button(upgrade.name, _button_id(view, TourAction.UPGRADE, upgrade.name)) for upgrade in upgrades]
    return [text, buttons if funds(campaign) >= price else None]


def refit_page(view: CampaignView, bought: Entry | None = None) -> Screen:
    campaign = view.campaign
    ships = [Button(f"{vessel.name}: shipyard", ShowVessel(view.id, vessel.id)) for vessel in campaign.sailing]
    launches = [
        Button(f"Fly {letter} ({offer.difficulty})", _button_id(view, TourAction.FLY_AS_IT_IS, choice))
        for choice, (letter, offer) in enumerate(zip(_LETTERS, tour_of(campaign).offers, strict=True))
    ]
    return Screen(
        [
            f"Bought: {escape(bought.title)}." if bought else None,
            lines("## Refit", _holdings(view)),
            [_repair_button(view), Button("Undo", _button_id(view, TourAction.UNDO)).only_if(bought)],
            *_upgrade_offers(view),
            ships if campaign.money else None,
            small("These launch with no more work, and keep what you have not spent."),
            [*launches, Button("Offers", ShowCampaign(view.id), ButtonStyle.PRIMARY)],
        ],
        BLUE,
    )


def tour_blocks(battle: Battle, applied: ResultApplied | None) -> list[Block]:
    """For a battle's report. One that is part of a GM's campaign leads to no tour."""
    if applied is None and can_begin_tour(battle):
        offer = f"**Keep the ship?** A tour is {MISSIONS} more missions, with refits between them and a finale."
        return [offer, [Button("Go on tour", BeginningTour(), ButtonStyle.PRIMARY)]]
    if not (applied and (log := applied.tour)):
        return []
    onwards = Button("On to the finale" if log.is_at_finale else "Next mission", ShowCampaign(0), ButtonStyle.SUCCESS)
    return [tour_standing(log), [onwards.only_if(not log.end)]]
