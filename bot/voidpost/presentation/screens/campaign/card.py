"""A campaign's card, and the pages that hold what the card has no room for."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from voidpost.presentation.campaign_button_ids import (
    CampaignPage,
    CountingBattle,
    OpeningNext,
    ShowCampaign,
    ShowChapter,
    ShowVessel,
)
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.entries import career_line, chapter_lines, ship_lines
from voidpost.presentation.screens.campaign.fleets import fleet_sections
from voidpost.presentation.screens.campaign.repairs import repair_offer
from voidpost.presentation.screens.campaign.tour_story import tour_summary
from voidpost.presentation.screens.parts import (
    BLUE,
    GREEN,
    MY_TURN,
    Block,
    Button,
    ButtonStyle,
    Menu,
    Row,
    Screen,
    pager,
)
from voidpost.presentation.text.markup import bold, clip, escape, joined, lines, paginate, small
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.campaigns import Career, Chapter, Vessel, can_count
from voidpost_rules.api.state import Battle, Phase

T = TypeVar("T")
_SHIPS, _CREW, _CHAPTERS = 4, 6, 3
"""How many of each the card shows."""
_SHIPS_ON_A_PAGE, _CHAPTERS_ON_A_PAGE = 6, 6
_STORES = 200
"""In characters."""


def _ships(view: CampaignView) -> list[Vessel]:
    """The reader's own first, and then those that sail."""
    member = view.member

    def place(vessel: Vessel) -> tuple[bool, bool, str, bool]:
        is_theirs = member and member.id in (vessel.owner, *vessel.seats.values())
        return not is_theirs, vessel.owner is not None, vessel.fleet, vessel.laid_up

    return sorted(view.campaign.ships.values(), key=place)


def _careers(view: CampaignView) -> list[Career]:
    return sorted(view.campaign.careers.values(), key=lambda career: -career.battles)


def _stores(view: CampaignView) -> list[str]:
    return [f"{amount:,} {name}" for name, amount in view.campaign.stores.items()]


def _section(title: str, items: Sequence[T], most: int, line: Callable[[T], str]) -> str | None:
    more = small(f"…and {len(items) - most} more") if len(items) > most else None
    return lines(f"### {title}", *map(line, items[:most]), more) if items else None


def _summary(view: CampaignView) -> list[Block]:
    campaign = view.campaign
    gms = f"GM: {listed((gm.name for gm in campaign.gms), 'and', most=3)}" if campaign.gms else ""
    day = f"day {campaign.today:,}" if campaign.today else ""
    ended = "ended" if campaign.ended else ""
    facts = (campaign.rules.title, gms, counted(len(campaign.chapters), "battle"), day, ended)
    if campaign.sign_ups:
        ships = fleet_sections(view)
    else:
        ships = [_section("Ships", _ships(view), _SHIPS, lambda vessel: ship_lines(view, vessel))]
    return [
        lines(
            f"## {escape(campaign.name)}",
            small(escape(joined(" · ", *facts))),
            f"**Purse** {view.credits(campaign.purse)}" if campaign.money else None,
            f"**Stores** {escape(clip(', '.join(_stores(view)), _STORES))}" if campaign.stores else None,
        ),
        *ships,
        _section("Crew", _careers(view), _CREW, lambda career: career_line(view, career)),
        _section("The story so far", campaign.story[::-1], _CHAPTERS, chapter_lines),
    ]


def _ship_menu(view: CampaignView, ships: Sequence[Vessel]) -> Block:
    buttons = [Button(vessel.name, ShowVessel(view.id, vessel.id), note=vessel.ship.hull) for vessel in ships]
    return Menu("Look at a ship", buttons) if len(buttons) > 1 else buttons


def _chronicle_menu(view: CampaignView, chapters: Sequence[Chapter]) -> Block:
    buttons = [Button(f"{c.number}. {c.name}", ShowChapter(view.id, c.number)) for c in chapters if c.battle]
    return Menu("Download a battle's chronicle", buttons) if buttons else None


def _page_buttons(view: CampaignView) -> Row:
    campaign = view.campaign
    wanted = {
        CampaignPage.SHIPS: len(campaign.ships) > _SHIPS,
        CampaignPage.CREW: campaign.careers,
        CampaignPage.STORY: len(campaign.chapters) > _CHAPTERS,
        CampaignPage.STORES: len(", ".join(_stores(view))) > _STORES,
        CampaignPage.LEDGER: True,
    }
    return [Button(page.name.title(), ShowCampaign(view.id, page)).only_if(shown) for page, shown in wanted.items()]


def _battle_news(view: CampaignView, battle: Battle | None) -> list[Block]:
    """The card shows the ships as they set out, so it must say that there is later news."""
    if battle is None or battle.phase is Phase.ENDED:
        return []
    if battle.phase is Phase.SETUP:
        return [f"{bold(battle.name)} is being set up."]
    ships = "The ships below are as they set out." if view.campaign.ships else "Ships join the campaign when it ends."
    return [f"{bold(battle.name)} is in round {battle.round}. {ships}", [MY_TURN]]


def _gm_buttons(view: CampaignView, battle: Battle | None, battle_id: int) -> Row:
    """Only between battles."""
    campaign = view.campaign
    if not view.is_gm or campaign.ended or (battle and battle.phase is not Phase.ENDED):
        return []
    may_ask_for_sides = bool(campaign.sign_ups and not campaign.sides)
    onwards = Button("Next battle", OpeningNext(view.id), ButtonStyle.SUCCESS, opens_form=may_ask_for_sides)
    if battle and can_count(campaign, battle, battle_id):
        return [Button(f"Count {battle.name}", CountingBattle(view.id, battle_id), ButtonStyle.PRIMARY), onwards]
    return [onwards]


def earlier_button(campaign_id: int) -> Button | None:
    return Button("Earlier campaign", ShowCampaign(campaign_id)).only_if(campaign_id)


def back_button(view: CampaignView) -> Button:
    return Button("Campaign", ShowCampaign(view.id))


def campaign_card(
    view: CampaignView, notice: str = "", earlier: int = 0, battle: Battle | None = None, battle_id: int = 0
) -> Screen:
    """`earlier` is the id of the channel's campaign before it, and `battle` is the channel's latest."""
    campaign = view.campaign
    is_new = not (campaign.chapters or campaign.ships or campaign.ended)
    advice = "Every battle in this channel is now part of it: ships, crew and results carry over by themselves."
    if campaign.sign_ups:
        advice = "Next battle posts a sign-up card. Players keep their ships, and each side its fleet, between events."
    return Screen(
        [
            notice,
            *([] if campaign.ended else _battle_news(view, battle)),
            *_summary(view),
            advice if is_new else None,
            *repair_offer(view, battle),
            _ship_menu(view, _ships(view)[:_SHIPS]),
            _chronicle_menu(view, campaign.story[::-1][:_CHAPTERS]),
            [*_gm_buttons(view, battle, battle_id), earlier_button(earlier)],
            _page_buttons(view),
        ],
        BLUE,
    )


def last_summary(view: CampaignView) -> Screen:
    """For the whole channel, as the campaign ends."""
    if view.campaign.tour:
        return Screen([tour_summary(view.campaign.tour.log)], GREEN)
    told = f"{bold(view.campaign.name)} has ended. Its record is kept."
    return Screen([*_summary(view), told, [_record_button(view.id)]], GREEN)


def plain_summary(campaign_id: int) -> Screen:
    """With nobody's words, in place of a last summary that cannot be shown."""
    return Screen(["The campaign has ended. I could not show its summary here.", [_record_button(campaign_id)]], GREEN)


def _record_button(campaign_id: int) -> Button:
    return Button("The whole record", ShowCampaign(campaign_id))


def _page_of(items: Sequence[T], size: int, at: ShowCampaign) -> tuple[Sequence[T], Row]:
    pages = max(1, math.ceil(len(items) / size))
    number = at.number % pages
    turning = pager(number, pages, lambda other: ShowCampaign(at.campaign, at.page, other))
    return items[number * size : (number + 1) * size], turning


def list_page(view: CampaignView, at: ShowCampaign) -> Screen:
    """Its ships, crew, story or stores in full."""
    menu: Block = None
    if at.page is CampaignPage.SHIPS:
        ships, turning = _page_of(_ships(view), _SHIPS_ON_A_PAGE, at)
        text, menu = lines(*(ship_lines(view, vessel) for vessel in ships)), _ship_menu(view, ships)
    elif at.page is CampaignPage.STORY:
        chapters, turning = _page_of(view.campaign.story[::-1], _CHAPTERS_ON_A_PAGE, at)
        text, menu = lines(*map(chapter_lines, chapters)), _chronicle_menu(view, chapters)
    else:
        entries = _records(view) if at.page is CampaignPage.CREW else [f"- {escape(item)}" for item in _stores(view)]
        (text,), turning = _page_of(paginate(entries, 1500), 1, at)
    heading = f"### {escape(view.campaign.name)}: {at.page.name.lower()}"
    return Screen([lines(heading, text or "Nothing yet."), menu, [*turning, back_button(view)]], BLUE)


def _records(view: CampaignView) -> list[str]:
    return [
        lines(career_line(view, career), *(small(escape(deed)) for deed in reversed(career.deeds)))
        for career in _careers(view)
    ]
