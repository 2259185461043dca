"""The card of a battle that a GM is setting up."""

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
    Button,
    ButtonStyle,
    Menu,
    Screen,
)
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.screens.seats import has_room, open_ships
from voidpost.presentation.text.markup import bold, escape, first_page, joined, lines, small
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.status import crew, health, settings, side_heading, stakes
from voidpost_rules.api.basics import listed
from voidpost_rules.api.games import rule_set_of
from voidpost_rules.api.queries import can_join, unnumbered
from voidpost_rules.api.scenarios import shipped, suits
from voidpost_rules.api.state import (
    Battle,
    Crew,
    Phase,
    Settings,
    Unit,
)

JOIN_BUTTONS = 5
SHIP_LIST_LIMIT = 2000


def _player_ship(view: BattleView, unit: Unit) -> str:
    free = [seat.name for seat in unit.seats if seat.player is None] if can_join(unit) else []
    seats = escape(joined(" · ", crew(view.battle, unit), f"free: {', '.join(free)}" if free else ""))
    damage = health(view, unit) if unit.hp < unit.max_hp else ""
    head = joined(" · ", f"{bold(unit.name)} {escape(unit.hull)}", damage)
    return lines(head, small(seats)) if len(unit.seats) > 1 else f"{head} · {seats}"


def _wing(view: BattleView, wing: list[Unit]) -> str:
    """NPC ships that are alike share a line."""
    lead = wing[0]
    name = f"{unnumbered(lead.name)} ×{len(wing)}" if len(wing) > 1 else lead.name
    return joined(", ", f"{bold(name)} {escape(lead.hull)}", None if view.is_vague(lead) else f"{lead.crew} crew")


def _ship_list(view: BattleView) -> str:
    entries = []
    for side in view.battle.sides:
        units = [unit for unit in view.battle.units if unit.side == side.name]
        entries += [side_heading(view.battle, side.name)] if units else []
        entries += [_player_ship(view, unit) for unit in units if unit.crew is Crew.PLAYERS]
        npcs = (unit for unit in units if unit.crew is not Crew.PLAYERS)
        alike = groupby(npcs, lambda unit: (unnumbered(unit.name), unit.hull, unit.crew, unit.sight))
        entries += [_wing(view, list(wing)) for _, wing in alike]
    return first_page(entries, SHIP_LIST_LIMIT, small("…and more: see /status."))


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
    ships = open_ships(view)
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
