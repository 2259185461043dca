"""`/campaign next`: the next set-up, with the campaign's ships as they now are and its people in their seats."""

import secrets

from voidpost.common.jobs import Job
from voidpost.interactions.handlers import opening, packs
from voidpost.interactions.handlers.campaign.reading import show_card
from voidpost.interactions.handlers.scenarios import named_scenario, scenarios
from voidpost.interactions.request import Request
from voidpost.presentation.campaign_button_ids import BuildingNext, OpeningNext, ShowCampaign
from voidpost.presentation.custom_id import short_key
from voidpost.presentation.screens.campaign.sign_up import sides_form, sides_from
from voidpost.presentation.screens.parts import MENU_SIZE, Button, ButtonStyle, Form, Menu, Screen
from voidpost.presentation.text.markup import bold, escape, lines, small
from voidpost.storage import characters
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.saved import Saved
from voidpost_rules.api.basics import Choice, Refusal, Stale, counted, find, listed, members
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
from voidpost_rules.api.simulation import MAX_PARTY, generate
from voidpost_rules.api.state import Battle, Difficulty

_SEED_BITS = 62
_USUAL_PLAYERS = 4


async def _checked(request: Request, campaign_id: int) -> StoredCampaign:
    """Refuses before a mission is made, which is costly."""
    stored = await request.campaign(campaign_id)
    check_can_open_next(stored.campaign, request.actor)
    opening.check_permissions(request)
    await request.bot.referee.check_channel_free(request.channel, request.actor)
    return stored


def _game_of(scenario: Scenario | Saved) -> Game:
    return find_game(scenario.contents.rules if isinstance(scenario, Saved) else scenario.rules)


def _button_key(choice: Choice[Scenario | Saved]) -> str:
    return short_key(choice.key) if isinstance(choice.value, Saved) else choice.key


async def open_picked(request: Request, pressed: OpeningNext) -> None:
    keys = {_button_key(choice): choice.key for choice in await scenarios(request)} if pressed.scenario else {"": ""}
    if pressed.scenario not in keys:
        raise Stale("That scenario is no longer saved. /campaign next offers those that are.")
    await open_next(request, pressed.campaign, keys[pressed.scenario], pressed.difficulty)


async def choose_next(request: Request, stored: StoredCampaign) -> None:
    space = stored.campaign.rules.space
    fitting = [
        Button(choice.name, OpeningNext(stored.id, scenario=_button_key(choice)), note=choice.note)
        for choice in await scenarios(request)
        if _game_of(choice.value).space is space
    ]
    levels = [Button(level.title(), OpeningNext(stored.id, level), ButtonStyle.PRIMARY) for level in Difficulty]
    text = "### The next battle\nPick how hard a new mission is to be, pick a scenario, or build your own."
    menu = Menu("A scenario", fitting[:MENU_SIZE]) if fitting else None
    await request.show(Screen([text, levels, menu, [Button("Build my own", BuildingNext(stored.id))]]))


async def build_next(request: Request, campaign_id: int) -> None:
    """A set-up with only the campaign's ships and people. It keeps all that was chosen in an empty one."""
    stored = await _checked(request, campaign_id)
    campaign, people = stored.campaign, await people_of(request, stored.campaign)
    empty = await request.current_battle()
    is_theirs = empty and empty.game == campaign.game and any(gm.user == request.user for gm in empty.gms)

    def staged() -> Battle:
        battle = empty.copy() if empty and is_theirs else new_battle(request.actor, "", campaign.game)
        battle.secret = opening.new_secret()
        if "name" not in battle.chosen:
            battle.name = f"Battle {len(campaign.chapters) + 1}"
        bring_campaign(campaign, battle, people)
        return battle

    await _post(request, await request.run_in_worker(staged), stored.id)


async def open_next(request: Request, campaign_id: int = 0, scenario: str = "", difficulty: str = "") -> None:
    if (stored := await request.campaign(campaign_id)).campaign.tour:
        await show_card(request, stored, "A tour flies only its own offers." if scenario or difficulty else "")
        return
    stored = await _checked(request, campaign_id)
    if scenario and difficulty:
        raise Refusal("A difficulty is for a generated mission. Give it or a scenario, and then try /battle odds.")
    if scenario:
        plan = await named_scenario(request, scenario)
    elif difficulty:
        plan = await _mission(request, stored.campaign, find(members(Difficulty), difficulty, "difficulty").value)
    elif stored.campaign.sign_ups:
        await _open_event(request, stored)
        return
    else:
        await choose_next(request, stored)
        return
    # Work may have been ordered while the mission was being made.
    campaign = (await _checked(request, stored.id)).campaign
    people = await people_of(request, campaign)

    def staged() -> Battle:
        battle = plan.stage(request.actor, opening.new_secret(), campaign.game)
        if campaign.sign_ups:
            open_sign_up(campaign, battle, people, is_generated=not scenario)
        else:
            bring_campaign(campaign, battle, people)
        return battle

    await _post(request, await request.run_in_worker(staged), stored.id)


async def form_for(request: Request, pressed: OpeningNext) -> Form | None:
    """The first sign-up asks for the names of the sides."""
    if pressed.scenario or pressed.difficulty:
        return None
    campaign = (await request.campaign(pressed.campaign)).campaign
    if not campaign.sign_ups or sides_for_event(campaign):
        return None
    await _checked(request, pressed.campaign)
    return sides_form()


async def _open_event(request: Request, stored: StoredCampaign) -> None:
    campaign = stored.campaign
    if request.form_values:
        write = await request.submit_to_campaign(stored.id, NameSides(sides_from(request.form_values)))
        campaign = write.stored.campaign
    if not sides_for_event(campaign):
        naming = Button("Name the sides", OpeningNext(stored.id), ButtonStyle.PRIMARY, opens_form=True)
        await request.show(Screen(["A sign-up needs sides for the players to pick from.", [naming]]))
        return
    people = await people_of(request, campaign)
    battle = await request.run_in_worker(lambda: new_event(campaign, request.actor, opening.new_secret(), people))
    await _post(request, battle, stored.id)


async def _post(request: Request, battle: Battle, campaign_id: int) -> None:
    step = await request.open(battle)
    await request.show(_opened(step.battle, campaign_id))


async def people_of(request: Request, campaign: Campaign) -> People:
    names = {member.user: member.name for member in campaign.members if member.user}
    return await characters.as_actors(request.bot.database, request.guild, names, campaign.rules)


async def _mission(request: Request, campaign: Campaign, difficulty: Difficulty) -> Scenario:
    ships = party_entries(campaign)
    if len(ships) > MAX_PARTY:
        raise Refusal(f"A mission is made for at most {MAX_PARTY} ships. Lay some up, or give a scenario.")
    house, seed = await packs.house_rules(request, campaign.rules), secrets.randbits(_SEED_BITS)

    def work(job: Job) -> Scenario:
        return generate(
            campaign.game,
            difficulty,
            seed=seed,
            players=_USUAL_PLAYERS,
            ships=ships,
            options=campaign.settings.options,
            house=house,
            mapper=job.map,
            report=job.report,
        )

    return await request.run_job("Building the mission", work)


def _opened(battle: Battle, campaign_id: int) -> Screen:
    ships = listed((unit.name for unit in battle.units if unit.vessel), "and", most=4)
    seated = f", with {counted(len(battle.seated), 'player')} seated" if battle.seated else ""
    if battle.sign_up:
        told = "is open for sign-ups. When the players have joined, its card can balance the sides and start it."
    elif len(battle.sides) < 2:
        told = "is open. Add the other side with Add ships, on its card, and then press Start."
    else:
        told = "is set up. Press Start on its card when you are ready."
    return Screen(
        [
            lines(
                f"{bold(battle.name)} {told}",
                small(escape(f"From the campaign: {ships}{seated}.")) if ships else None,
            ),
            [Button("Campaign", ShowCampaign(campaign_id))],
        ]
    )
