"""`/campaign next`: the next set-up, with the campaign's ships as they now are and its people in their seats."""

from collections.abc import Callable
from functools import partial

from voidpost.interactions.handlers import generating, opening
from voidpost.interactions.handlers.campaign.reading import show_card
from voidpost.interactions.handlers.scenarios import named_scenario, scenarios
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Generating
from voidpost.presentation.campaign_button_ids import OpeningNext
from voidpost.presentation.custom_id import short_key
from voidpost.presentation.screens.campaign.next_battle import (
    next_battle_choices,
    opened_screen,
    sides_form,
    sides_from,
    sides_needed,
)
from voidpost.presentation.screens.parts import Button, Form
from voidpost.storage import characters
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.saved import Saved
from voidpost_rules.api.basics import Choice, Refusal, Stale, find, members
from voidpost_rules.api.campaigns import (
    Campaign,
    NameSides,
    People,
    bring_campaign,
    check_can_open_next,
    new_event,
    open_sign_up,
    party_entries,
    sides_for_event,
)
from voidpost_rules.api.engine import new_battle
from voidpost_rules.api.games import Game, find_game
from voidpost_rules.api.scenarios import Scenario
from voidpost_rules.api.simulation import MAX_PARTY
from voidpost_rules.api.state import Battle, Difficulty

_USUAL_PLAYERS = 4


async def _check_can_open(request: Request, campaign: Campaign) -> None:
    """Refuses before a form is filled in or a mission is made, which is costly."""
    check_can_open_next(campaign, request.actor)
    opening.check_permissions(request)
    await request.bot.referee.check_channel_free(request.channel, request.actor)


async def form_for(request: Request, pressed: OpeningNext) -> Form | None:
    """The first sign-up asks for the names of the sides."""
    if pressed.scenario or pressed.difficulty:
        return None
    campaign = (await request.campaign(pressed.campaign)).campaign
    if not campaign.sign_ups or sides_for_event(campaign):
        return None
    await _check_can_open(request, campaign)
    return sides_form()


async def open_next(request: Request, campaign_id: int = 0, scenario: str = "", difficulty: str = "") -> None:
    stored = await request.campaign(campaign_id)
    if stored.campaign.tour:
        await show_card(request, stored, "A tour flies only its own offers." if scenario or difficulty else "")
        return
    await _check_can_open(request, stored.campaign)
    if scenario and difficulty:
        raise Refusal("A difficulty is for a generated mission. Give it or a scenario, and then try /battle odds.")
    if scenario:
        await _open_scenario(request, stored, await named_scenario(request, scenario))
    elif difficulty:
        await _open_generated(request, stored, find(members(Difficulty), difficulty, "difficulty").value)
    elif stored.campaign.sign_ups:
        await _open_event(request, stored)
    else:
        await _offer_choices(request, stored)


async def open_picked(request: Request, pressed: OpeningNext) -> None:
    scenario = pressed.scenario and await _picked_scenario(request, pressed.scenario)
    await open_next(request, pressed.campaign, scenario, pressed.difficulty)


async def _picked_scenario(request: Request, button_key: str) -> str:
    for choice in await scenarios(request):
        if _button_key(choice) == button_key:
            return choice.key
    raise Stale("That scenario is no longer saved. /campaign next offers those that are.")


def _button_key(choice: Choice[Scenario | Saved]) -> str:
    return short_key(choice.key) if isinstance(choice.value, Saved) else choice.key


def _game_of(scenario: Scenario | Saved) -> Game:
    return find_game(scenario.contents.rules if isinstance(scenario, Saved) else scenario.rules)


async def _offer_choices(request: Request, stored: StoredCampaign) -> None:
    fitting = [
        Button(choice.name, OpeningNext(stored.id, scenario=_button_key(choice)), note=choice.note)
        for choice in await scenarios(request)
        if _game_of(choice.value).space is stored.campaign.rules.space
    ]
    await request.show(next_battle_choices(stored.id, fitting))


async def _open_generated(request: Request, stored: StoredCampaign, difficulty: Difficulty) -> None:
    campaign = stored.campaign
    ships = party_entries(campaign)
    if len(ships) > MAX_PARTY:
        raise Refusal(f"A mission is made for at most {MAX_PARTY} ships. Lay some up, or give a scenario.")
    wanted = Generating(difficulty, "", _USUAL_PLAYERS, generating.new_seed())
    mission = await generating.generate_mission(request, campaign.rules, wanted, ships, campaign.settings.options)
    # The campaign may have been changed or ended while the mission was being made.
    stored = await request.campaign(stored.id)
    await _check_can_open(request, stored.campaign)
    await _open_scenario(request, stored, mission, is_generated=True)


async def _open_scenario(request: Request, stored: StoredCampaign, plan: Scenario, is_generated: bool = False) -> None:
    campaign = stored.campaign

    def set_up(people: People) -> Battle:
        battle = plan.stage(request.actor, opening.new_secret(), campaign.game)
        if campaign.sign_ups:
            open_sign_up(campaign, battle, people, is_generated)
        else:
            bring_campaign(campaign, battle, people)
        return battle

    await _open(request, stored, set_up)


async def _open_event(request: Request, stored: StoredCampaign) -> None:
    if request.form_values:
        stored = (await request.submit_to_campaign(stored.id, NameSides(sides_from(request.form_values)))).stored
    if sides_for_event(stored.campaign):
        await _open(request, stored, partial(new_event, stored.campaign, request.actor, opening.new_secret()))
    else:
        await request.show(sides_needed(stored.id))


async def build_next(request: Request, campaign_id: int) -> None:
    """A set-up with only the campaign's ships and people. It keeps all that was chosen in an empty one."""
    stored = await request.campaign(campaign_id)
    campaign = stored.campaign
    await _check_can_open(request, campaign)
    empty = await request.current_battle()
    is_theirs = empty and empty.game == campaign.game and any(gm.user == request.user for gm in empty.gms)

    def set_up(people: People) -> Battle:
        battle = empty.copy() if empty and is_theirs else new_battle(request.actor, "", campaign.game)
        battle.secret = opening.new_secret()
        if "name" not in battle.chosen:
            battle.name = f"Battle {len(campaign.chapters) + 1}"
        bring_campaign(campaign, battle, people)
        return battle

    await _open(request, stored, set_up)


async def _open(request: Request, stored: StoredCampaign, set_up: Callable[[People], Battle]) -> None:
    people = await people_of(request, stored.campaign)
    step = await request.open(await request.run_in_worker(lambda: set_up(people)))
    await request.show(opened_screen(step.battle, stored.id))


async def people_of(request: Request, campaign: Campaign) -> People:
    names = {member.user: member.name for member in campaign.members if member.user}
    return await characters.as_actors(request.bot.database, request.guild, names, campaign.rules)
