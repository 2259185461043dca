"""The private screens on which a player signs up for an event, with a ship or a seat."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Leaving, Sheet
from voidpost.presentation.campaign_button_ids import RetiringShip, SigningUp, SigningUpAboard, SigningUpWith
from voidpost.presentation.screens.campaign.sign_up_card import crew_names
from voidpost.presentation.screens.parts import AMBER, GREEN, Block, Button, ButtonStyle, Form, FormField, Menu, Screen
from voidpost.presentation.text.markup import bold, escape, joined, lines, small
from voidpost.presentation.text.ship_names import with_hull
from voidpost_rules.api.basics import MAX_NAME, Refusal, counted, listed
from voidpost_rules.api.campaigns import (
    MAX_OWN_SHIPS,
    Campaign,
    SignUpSide,
    Vessel,
    open_side,
    own_ships,
    sign_up_rules,
)
from voidpost_rules.api.queries import can_join, seat_choices
from voidpost_rules.api.ships import build_unit
from voidpost_rules.api.state import Overlay, Unit


def _place(view: BattleView) -> str:
    """What the reader has signed up with, if anything."""
    person = view.person
    unit = next((unit for unit in view.ships if person and person.id in unit.players), None)
    if not (person and unit):
        return ""
    if unit.owned_by == person.id:
        return f"You fly your {escape(unit.hull)} {bold(unit.name)} for {escape(unit.side)}."
    seats = listed((seat.name for seat in unit.seats if seat.player == person.id), "and")
    return f"You are {escape(seats)} aboard {bold(unit.name)}, for {escape(unit.side)}."


def _new_ships(view: BattleView, campaign: Campaign, number: int, is_banned: bool, overlay: Overlay) -> list[Block]:
    rules = sign_up_rules(campaign)
    models = [build_unit(view.game, hull, overlay) for hull in rules.hulls]
    models = [model for model in models if not (is_banned and rules.is_restricted(model))]

    def figures(model: Unit) -> str:
        crew = "takes a crew" if view.game.space.spare_roles(model) else ""
        risk = "a ban if lost" if rules.is_restricted(model) and view.battle.ban_length else ""
        return small(joined(", ", f"{model.hull.capitalize()}: {model.max_hp} HP", crew, risk))

    return [
        lines("**A new ship**, yours to keep", *map(figures, models)),
        [Button(model.hull.capitalize(), SigningUpWith(number, hull=model.hull), opens_form=True) for model in models],
    ]


def _crews(view: BattleView, side: SignUpSide, at: SigningUp) -> Block:
    person = view.person
    items = []
    for unit in sorted(view.ships, key=lambda unit: -unit.max_hp):
        free = [choice.name for choice in seat_choices(view.game, unit) if choice.value.player is None]
        if unit.side == side.name and can_join(unit) and free and not (person and unit.owned_by == person.id):
            note = joined(" · ", unit.hull, crew_names(view, unit), f"free: {', '.join(free)}")
            items.append(Button(unit.name, SigningUpAboard(at.side, unit.callsign), note=note))
    if not items:
        return None
    return Menu.paged("Or take a seat aboard…", items, at.page, lambda page: SigningUp(at.side, page))


def ship_choice(view: BattleView, campaign: Campaign, user: int, at: SigningUp, overlay: Overlay) -> Screen:
    side, rules = open_side(view.battle, at.side), sign_up_rules(campaign)
    owned, ban = own_ships(campaign, user), campaign.ban_of(user)
    ready = [vessel for vessel in owned if not (ban and rules.is_restricted(vessel.unit(campaign.rules)))]
    later = f" or the {counted(ban - 1, 'event')} after it" if ban > 1 else ""
    barred = f"You are barred from bringing {rules.restricted} to this event{later}."
    flights = [
        Button(
            f"Fly {with_hull(vessel.name, vessel.ship.hull)}", SigningUpWith(at.side, vessel.id), ButtonStyle.PRIMARY
        )
        for vessel in ready
    ]
    if len(owned) < MAX_OWN_SHIPS:
        new = _new_ships(view, campaign, at.side, bool(ban), overlay)
    else:
        retiring = [Button(vessel.name, RetiringShip(at.side, vessel.id), note=vessel.ship.hull) for vessel in owned]
        new = [small(f"A player owns at most {MAX_OWN_SHIPS} ships."), Menu("Retire one, to make room…", retiring)]
    place = _place(view)
    heading = lines(
        f"### Join {escape(side.name)}",
        small(f"{place} A new choice replaces that.") if place else None,
        f"⚠️ {barred}" if ban else None,
    )
    return Screen([heading, flights, *new, _crews(view, side, at)])


def seat_choice(view: BattleView, unit: Unit, side: int) -> Screen:
    free = [choice for choice in seat_choices(view.game, unit) if choice.value.player is None]
    if not free:
        raise Refusal(f"{unit.name} is full. Pick another ship.")
    jobs = view.game.space.seat_help
    buttons = [
        Button(choice.name.capitalize(), SigningUpAboard(side, unit.callsign, choice.key), ButtonStyle.PRIMARY)
        for choice in free
    ]
    return Screen(
        [
            lines(
                f"### A seat aboard {escape(unit.name)}",
                *(f"{bold(choice.name.capitalize())} {escape(jobs.get(choice.value.role, ''))}" for choice in free),
            ),
            [*buttons, Button("Back", SigningUp(side))],
        ]
    )


def ship_name_form(hull: str) -> Form:
    return Form(f"Your new {hull}", [FormField("name", "Its name", "Leave it empty to be given one", limit=MAX_NAME)])


def signed_up(view: BattleView, side: int) -> Screen:
    sheet = (view.person and view.person.sheet) or {}
    traits = [f"{trait.label} {sheet[trait.id]}" for trait in view.game.space.traits if sheet.get(trait.id)]
    declared = f"Your sheet: {', '.join(traits)}." if traits else "You need no sheet, but My character fills one in."
    return Screen(
        [
            lines(_place(view), small(escape(f"{declared} You will be pinged for your first turn."))),
            [
                Button("My character", Sheet(view.battle.game)),
                Button("Change", SigningUp(side)),
                Button("Leave", Leaving()),
            ],
        ],
        GREEN,
    )


def retire_question(vessel: Vessel, side: int) -> Screen:
    buttons = [Button("Retire it", RetiringShip(side, vessel.id, sure=True), ButtonStyle.DANGER)]
    return Screen([f"Give up {bold(vessel.name)} for good?", [*buttons, Button("Back", SigningUp(side))]], AMBER)
