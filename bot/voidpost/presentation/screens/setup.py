"""Before the battle: the set-up card, and picking a seat."""

from itertools import groupby

from msgspec.structs import replace

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Accepting,
    AddingShip,
    Configuring,
    Joining,
    Leaving,
    Sheet,
    ShowHelp,
    ShowOdds,
    ShowYard,
    Staging,
    Starting,
)
from voidpost.presentation.screens.lobby import lobby_card
from voidpost.presentation.screens.parts import (
    AMBER,
    GREEN,
    MENU_SIZE,
    Button,
    ButtonStyle,
    Form,
    FormField,
    Menu,
    Screen,
)
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.text.markup import bold, escape, first_page, joined, lines, small
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.status import crew, health, settings, side_heading, stakes
from voidpost_rules.api.basics import MAX_NAME, Refusal, listed
from voidpost_rules.api.commands import ALL, MAX_STAKES
from voidpost_rules.api.games import rule_set_of
from voidpost_rules.api.queries import can_join, seat_choices
from voidpost_rules.api.scenarios import shipped, suits
from voidpost_rules.api.state import (
    Battle,
    Crew,
    NpcTurns,
    Phase,
    Rulings,
    Settings,
    Sight,
    TurnOrder,
    Unit,
    deadline_words,
)

JOIN_BUTTONS = 5
SHIP_LIST_LIMIT = 2000


def has_room(unit: Unit) -> bool:
    return can_join(unit) and any(seat.player is None for seat in unit.seats)


def _player_ship(view: BattleView, unit: Unit) -> str:
    free = [seat.name for seat in unit.seats if seat.player is None] if can_join(unit) else []
    seats = escape(joined(" · ", crew(view.battle, unit), f"free: {', '.join(free)}" if free else ""))
    damage = health(view, unit) if unit.hp < unit.max_hp else ""
    head = joined(" · ", f"{bold(unit.name)} {escape(unit.hull)}", damage)
    return lines(head, small(seats)) if len(unit.seats) > 1 else f"{head} · {seats}"


def _wing(view: BattleView, wing: list[Unit]) -> str:
    """NPC ships that are alike share a line."""
    lead = wing[0]
    name = f"{lead.name.rstrip('0123456789 ')} ×{len(wing)}" if len(wing) > 1 else lead.name
    return joined(", ", f"{bold(name)} {escape(lead.hull)}", None if view.is_vague(lead) else f"{lead.crew} crew")


def _ship_list(view: BattleView) -> str:
    entries = []
    for side in view.battle.sides:
        units = [unit for unit in view.battle.units if unit.side == side.name]
        entries += [side_heading(view.battle, side.name)] if units else []
        entries += [_player_ship(view, unit) for unit in units if unit.crew is Crew.PLAYERS]
        npcs = (unit for unit in units if unit.crew is not Crew.PLAYERS)
        alike = groupby(npcs, lambda unit: (unit.name.rstrip("0123456789"), unit.hull, unit.crew, unit.sight))
        entries += [_wing(view, list(wing)) for _, wing in alike]
    return first_page(entries, SHIP_LIST_LIMIT, small("…and more: see /status."))


def _open_ships(view: BattleView) -> list[Unit]:
    return sorted(
        filter(can_join, view.battle.units), key=lambda unit: (unit.crew is not Crew.PLAYERS, not has_room(unit))
    )


def unusual_settings(battle: Battle) -> list[str]:
    """The deadline, and whatever else is not at its plainest value."""
    deadline, *others = settings(battle)
    return [deadline, *(line for line in others if line not in settings(replace(battle, settings=Settings())))]


def set_up_card(view: BattleView) -> Screen:
    battle = view.battle
    if not battle.has_gm:
        return lobby_card(view)
    gms = listed((gm.own_name for gm in battle.gms), "and")
    head = lines(f"## {escape(battle.name)}", small(escape(f"{view.game.title} · GM: {gms}")), stakes(view))
    if battle.phase is not Phase.SETUP:
        return Screen([head, small("Set-up is over.")], edit_only=True)
    undecided = [person.name for person in battle.seated if not person.accepted]
    ships = _open_ships(view)
    meant = [unit for unit in ships if unit.crew is Crew.PLAYERS] or ships
    joins = [
        Button(f"Join {unit.name}", Joining(unit.callsign), ButtonStyle.PRIMARY) for unit in meant if has_room(unit)
    ]
    if sum(map(has_room, ships)) > min(JOIN_BUTTONS, len(joins)):
        joins[JOIN_BUTTONS - 1 :] = [Button("Join another…", Joining())]
    fitting = [choice for choice in shipped() if suits(choice.value, battle)]
    scenarios = [Button(choice.name, Staging(choice.key), note=choice.note) for choice in fitting]
    return Screen(
        [
            head,
            objective_list(view),
            _ship_list(view) or "No ships yet. The GM picks a scenario, or adds ships for two sides.",
            picture(view) if battle.units else Menu("Pick a ready scenario", scenarios),
            lines(
                f"Yet to accept the new stakes: {escape(listed(undecided, 'and'))}" if undecided else None,
                small(" · ".join(unusual_settings(battle))),
                small("Joining accepts the stakes. You need no character sheet to play.") if ships else None,
            ),
            [*joins, Button("Accept the stakes", Accepting(), ButtonStyle.SUCCESS).only_if(undecided)],
            [
                Button("My character", Sheet(battle.game)),
                Button("Shipyard", ShowYard()).only_if(rule_set_of(view.game).yard),
                Button("How to play", ShowHelp("playing")),
                Button("Leave", Leaving()).only_if(battle.seated),
            ],
            [
                Button("Start", Starting(), ButtonStyle.SUCCESS).only_if(battle.units),
                Button("Add ships", AddingShip(), opens_form=True),
                Button("Settings", Configuring(), opens_form=True),
                Button("Odds", ShowOdds()).only_if(battle.units),
            ],
        ],
        GREEN,
    )


def start_question() -> Screen:
    text = "### Nobody has joined yet\nPlayers press **Join** on the card. If you start now, NPCs fly every ship."
    buttons = [
        Button("Start with no players", Starting(sure=True), ButtonStyle.DANGER),
        Button("Take a seat", Joining()),
    ]
    return Screen([text, buttons], AMBER)


def ship_picker(view: BattleView, page: int) -> Screen:
    ships = [Button(unit.name, Joining(unit.callsign), note=f"{unit.hull}, {unit.side}") for unit in _open_ships(view)]
    if not ships:
        raise Refusal("No ship is open to players. The GM can add one with /ship add, or seat you with /gm assign.")
    return Screen(["### Which ship?", stakes(view), Menu.paged("Pick a ship", ships, page, lambda n: Joining(page=n))])


def seat_picker(view: BattleView, unit: Unit) -> Screen:
    free = [choice for choice in seat_choices(view.game, unit) if choice.value.player is None]
    if not free:
        raise Refusal(f"{unit.name} is full. Pick another ship, or ask the GM.")
    posts = [choice for choice in free if not choice.value.spare]
    jobs = view.game.space.seat_help
    buttons = [
        Button(choice.name.capitalize(), Joining(unit.callsign, choice.key), ButtonStyle.PRIMARY) for choice in free
    ]
    return Screen(
        [
            lines(f"### A seat aboard {escape(unit.name)}", stakes(view)),
            lines(*(f"{bold(c.name.capitalize())} {escape(jobs.get(c.value.role, ''))}" for c in free)),
            small("You may hold several. The autopilot plays any that stay empty."),
            [*buttons, Button("Every free seat", Joining(unit.callsign, ALL)).only_if(len(posts) > 1)],
        ]
    )


def _hull_field(hulls: list[str]) -> FormField:
    if len(hulls) <= MENU_SIZE:
        return FormField("hull", "Hull", "A stock ship, or one from the hangar", required=True, choices=hulls)
    return FormField(
        "hull", "Hull", "A stock or hangar ship by name. There are too many to list", required=True, limit=100
    )


def ship_form(view: BattleView, hulls: list[str]) -> Form:
    """A form holds five fields, so hiding shares one with the crew."""
    sides = listed(side.name for side in view.battle.sides)
    return Form(
        "Add ships",
        [
            _hull_field(hulls),
            FormField("side", "Side", f"{sides}, or a new one" if sides else "Any name", required=True, limit=MAX_NAME),
            FormField("name", "Name", limit=MAX_NAME),
            FormField("count", "How many", value="1", limit=3),
            FormField(
                "crew",
                "Crew, and whether it is hidden",
                "Left empty, it is in sight, and NPCs fly it unless a player joins",
                choices=(*Crew, Sight.HIDDEN),
                max_picks=2,
            ),
        ],
    )


def settings_form(view: BattleView) -> Form:
    now = view.battle.settings
    return Form(
        "Settings",
        [
            FormField("stakes", "Stakes", "What can be won or lost", value=view.battle.stakes, limit=MAX_STAKES),
            FormField(
                "deadline", "Deadline", "Such as 36h or 2 days; or off", value=deadline_words(now.deadline), limit=20
            ),
            FormField(
                "npc_turns", "NPC turns", "auto runs them without you", value=now.npc_turns, choices=tuple(NpcTurns)
            ),
            FormField("rulings", "Rulings", "standard never asks you", value=now.rulings, choices=tuple(Rulings)),
            FormField("turn_order", "Turn order", value=now.turn_order, choices=tuple(TurnOrder)),
        ],
    )
