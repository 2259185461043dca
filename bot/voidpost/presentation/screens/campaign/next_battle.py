"""What `/campaign next` asks the GM, and what it answers."""

from voidpost.presentation.campaign_button_ids import BuildingNext, OpeningNext, ShowCampaign
from voidpost.presentation.screens.parts import MENU_SIZE, Button, ButtonStyle, Form, FormField, Menu, Screen
from voidpost.presentation.text.markup import bold, escape, lines, small
from voidpost_rules.api.basics import MAX_NAME, counted, listed
from voidpost_rules.api.campaigns import SignUpSide
from voidpost_rules.api.state import Battle, Difficulty

_BOTH_SIDES, _FIRST_SIDE = "Both sides", "Only the first; NPCs fly the second"
_MORE_SCENARIOS = "For a scenario that the menu has no room for, name it in /campaign next."


def next_battle_choices(campaign_id: int, scenarios: list[Button]) -> Screen:
    text = lines(
        "### The next battle",
        "Pick how hard a new mission is to be, pick a scenario, or build your own.",
        small(_MORE_SCENARIOS) if len(scenarios) > MENU_SIZE else None,
    )
    levels = [Button(level.title(), OpeningNext(campaign_id, level), ButtonStyle.PRIMARY) for level in Difficulty]
    menu = Menu("A scenario", scenarios[:MENU_SIZE]) if scenarios else None
    return Screen([text, levels, menu, [Button("Build my own", BuildingNext(campaign_id))]])


def sides_needed(campaign_id: int) -> Screen:
    naming = Button("Name the sides", OpeningNext(campaign_id), ButtonStyle.PRIMARY, opens_form=True)
    return Screen(["A sign-up needs sides for the players to pick from.", [naming]])


def sides_form() -> Form:
    return Form(
        "The sides of your events",
        [
            FormField("first", "First side", "Such as Republic", required=True, limit=MAX_NAME),
            FormField("second", "Second side", "Such as Empire", required=True, limit=MAX_NAME),
            FormField("open", "Players may join", value=_BOTH_SIDES, choices=(_BOTH_SIDES, _FIRST_SIDE)),
        ],
    )


def sides_from(values: dict[str, str]) -> list[SignUpSide]:
    """From the values of `sides_form`."""
    is_open = values.get("open") != _FIRST_SIDE
    return [SignUpSide(values.get("first", "")), SignUpSide(values.get("second", ""), is_open)]


def opened_screen(battle: Battle, campaign_id: int) -> Screen:
    """For the GM who has opened it."""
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
