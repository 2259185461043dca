"""An event's sign-up: its public card, and the private screens on which a player picks a ship or a seat."""

from collections import Counter

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Accepting, AddingShip, Configuring, Leaving, Sheet, ShowHelp, Starting
from voidpost.presentation.campaign_button_ids import Balancing, RetiringShip, SigningUp, SigningUpAboard, SigningUpWith
from voidpost.presentation.screens.alerts import side_buttons
from voidpost.presentation.screens.parts import AMBER, GREEN, Block, Button, ButtonStyle, Form, FormField, Menu, Screen
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.screens.setup import unusual_settings
from voidpost.presentation.text.markup import bold, escape, joined, length, lines, paginate, small
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.ship_names import with_hull
from voidpost.presentation.text.status import side_heading, stakes
from voidpost_rules.api.basics import MAX_NAME, Refusal, counted, listed
from voidpost_rules.api.campaigns import (
    CLOSE,
    MAX_OWN_SHIPS,
    Campaign,
    SignUp,
    SignUpSide,
    Vessel,
    open_side,
    own_ships,
    sign_up_of,
    sign_up_rules,
    standings,
)
from voidpost_rules.api.queries import can_join, seat_choices
from voidpost_rules.api.state import Unit

BOTH_SIDES, FIRST_SIDE = "Both sides", "Only the first; NPCs fly the second"
_ROOM = 3600
"""For the card's stakes, objectives and sides together, in characters."""
_FEW = 5
"""With more ships than this that have one player each, a side lists them by hull."""
_BAR = 6


def sides_form() -> Form:
    return Form(
        "The sides of your events",
        [
            FormField("first", "First side", "Such as Republic", required=True, limit=MAX_NAME),
            FormField("second", "Second side", "Such as Empire", required=True, limit=MAX_NAME),
            FormField("open", "Players may join", value=BOTH_SIDES, choices=(BOTH_SIDES, FIRST_SIDE)),
        ],
    )


def sides_from(values: dict[str, str]) -> list[SignUpSide]:
    """Reads that form."""
    is_open = values.get("open") != FIRST_SIDE
    return [SignUpSide(values.get("first", "")), SignUpSide(values.get("second", ""), is_open)]


def _names(view: BattleView, unit: Unit) -> str:
    """Whoever has the helm comes first."""
    return ", ".join(view.battle.people[player].name for player in unit.players)


def _ship_line(view: BattleView, unit: Unit) -> str:
    is_damaged = unit.hp < unit.max_hp and not view.is_vague(unit)
    health = f"{unit.hp}/{unit.max_hp} HP" if is_damaged else ""
    crew = _names(view, unit) or ("seats free" if can_join(unit) else "")
    hull = "" if unit.name == unit.hull else unit.hull
    return f"{bold(unit.name)} {escape(joined(' · ', hull, health, crew))}"


def _ship_lines(view: BattleView, ships: list[Unit], fillers: list[int]) -> list[str]:
    """The largest first. Small ships share a line with others of their hull."""
    hulls = Counter(unit.hull for unit in ships if not unit.players)
    solo = [unit for unit in ships if len(unit.players) == 1 and unit.owned_by is not None]
    grouped = {unit.id for unit in solo} if len(solo) > _FEW else set()
    escorts = (unit for unit in ships if not unit.players and hulls[unit.hull] > 2 and not _has_crew_seats(view, unit))
    counted_only = {*fillers, *(unit.id for unit in escorts)}
    named, pilots, npcs = [], dict[str, list[str]](), Counter[str]()
    for unit in sorted(ships, key=lambda unit: 0 if view.is_vague(unit) else -unit.max_hp):
        if unit.id in grouped:
            pilots.setdefault(unit.hull, []).append(_names(view, unit))
        elif unit.id in counted_only and not unit.players:
            npcs[unit.hull] += 1
        else:
            named.append(_ship_line(view, unit))
    return [
        *named,
        *(f"{bold(counted(len(names), hull))} {escape(', '.join(names))}" for hull, names in pilots.items()),
        *([f"**NPCs** {escape(', '.join(counted(count, hull) for hull, count in npcs.items()))}"] if npcs else []),
    ]


def _has_crew_seats(view: BattleView, unit: Unit) -> bool:
    return can_join(unit) and len(seat_choices(view.game, unit)) > 1


def _side(view: BattleView, sign_up: SignUp, name: str, strength: dict[str, float], room: int) -> str:
    ships = [unit for unit in view.ships if unit.side == name]
    players = len({player for unit in ships for player in unit.players})
    filled = round(_BAR * strength[name] / (max(strength.values()) or 1))
    bar = "▰" * filled + "▱" * (_BAR - filled)
    entry = sign_up.side(name)
    who = "NPCs only" if entry and not entry.open and not players else counted(players, "player")
    first, *rest = paginate(_ship_lines(view, ships, sign_up.fillers), room)
    return lines(
        side_heading(view.battle, name),
        small(f"{bar} strength {strength[name]:.0f} · {who}" if ships else "No ships yet"),
        first,
        small("…and more: see /status.") if rest else None,
    )


def _is_balanced(view: BattleView) -> bool:
    standing = standings(sign_up_of(view.battle), view.strengths).values()
    return max(standing, default=0) <= CLOSE * min(standing, default=0)


def verdict(view: BattleView) -> str:
    """How the sides compare, in plain text. Empty while none has a ship."""
    sign_up = sign_up_of(view.battle)
    standing = standings(sign_up, view.strengths)
    if len(standing) < 2 or not any(standing.values()):
        return ""
    weakest = min(standing, key=standing.__getitem__)
    if _is_balanced(view):
        return "The sides are about even." if sign_up.is_even else "The sides are balanced as the mission means them."
    return f"{weakest} is outmatched." if sign_up.is_even else f"{weakest} is weaker than the mission means it to be."


def _balance_button(sign_up: SignUp) -> Button:
    return Button("Even the sides" if sign_up.is_even else "Rebalance", Balancing())


def sign_up_card(view: BattleView) -> Screen:
    battle, sign_up, strength = view.battle, sign_up_of(view.battle), view.strengths
    hosts = listed((gm.own_name for gm in battle.gms), "and")
    head = lines(
        f"## {escape(battle.name)}: sign up",
        small(escape(f"{view.game.title} · GM: {hosts}")),
        stakes(view),
        objective_list(view),
    )
    room = max(200, (_ROOM - length(head)) // max(1, len(battle.sides)) - 150)
    undecided = [person.name for person in battle.seated if not person.accepted]
    return Screen(
        [
            head,
            picture(view) if battle.units else None,
            lines(*(_side(view, sign_up, side.name, strength, room) for side in battle.sides)),
            lines(
                bold(balance) if (balance := verdict(view)) else None,
                f"Yet to accept the new stakes: {escape(listed(undecided, 'and'))}" if undecided else None,
                small(" · ".join(unusual_settings(battle))),
                small("Joining accepts the stakes. Press Join again to change your mind."),
            ),
            [*side_buttons(view), Button("Accept the stakes", Accepting(), ButtonStyle.SUCCESS).only_if(undecided)],
            [
                Button("My character", Sheet(battle.game)),
                Button("How to play", ShowHelp("playing")),
                Button("Leave", Leaving()).only_if(battle.seated),
            ],
            [
                Button("Start", Starting(), ButtonStyle.SUCCESS).only_if(battle.units),
                _balance_button(sign_up).only_if(battle.units),
                Button("Add ships", AddingShip(), opens_form=True),
                Button("Settings", Configuring(), opens_form=True),
            ],
        ],
        GREEN,
    )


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


def _new_ships(view: BattleView, campaign: Campaign, number: int, is_banned: bool) -> list[Block]:
    rules = sign_up_rules(campaign)
    models = [view.game.space.build(hull) for hull in rules.hulls]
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
            note = joined(" · ", unit.hull, _names(view, unit), f"free: {', '.join(free)}")
            items.append(Button(unit.name, SigningUpAboard(at.side, unit.callsign), note=note))
    if not items:
        return None
    return Menu.paged("Or take a seat aboard…", items, at.page, lambda page: SigningUp(at.side, page))


def ship_choice(view: BattleView, campaign: Campaign, user: int, at: SigningUp) -> Screen:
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
        new = _new_ships(view, campaign, at.side, bool(ban))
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


def balanced(view: BattleView) -> Screen:
    sign_up = sign_up_of(view.battle)
    fillers = [unit for unit in view.ships if unit.id in sign_up.fillers]
    added = []
    for side in dict.fromkeys(unit.side for unit in fillers):
        hulls = Counter(unit.hull for unit in fillers if unit.side == side)
        added.append(f"{side} gets {listed((counted(count, hull) for hull, count in hulls.items()), 'and')}.")
    closest = "No further NPC would bring the sides closer." if not _is_balanced(view) or not added else ""
    told = joined(" ", *added, verdict(view), closest)
    advice = "If more players sign up, press it again: these NPCs are then replaced."
    buttons = [Button("Start", Starting(), ButtonStyle.SUCCESS), _balance_button(sign_up)]
    return Screen([lines(escape(told), small(advice) if added else None), buttons])
