"""From a view of the battle to the plan of one ship."""

from dataclasses import replace

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.map.plan import Damage, Plan, Station, describe_plan, draw_plan
from voidpost.presentation.screens.parts import Picture
from voidpost.presentation.screens.pictures import scene
from voidpost.presentation.text.markup import joined
from voidpost_rules.api.queries import Squad
from voidpost_rules.api.state import Unit


def plan_of(view: BattleView, unit: Unit) -> Plan | None:
    """A squad's is that of the ship that it is in. A ship that is out of the battle has none."""
    battle = view.battle
    ship = battle.unit(unit.host) if isinstance(unit, Squad) else unit
    if not (ship and ship.afloat):
        return None
    whole = scene(view, ship)
    alone = replace(
        whole,
        title=ship.name,
        caption=joined(" · ", ship.hull, ship.side),
        tokens=tuple(token for token in whole.tokens if token.callsign == ship.callsign),
        decks=tuple(deck for deck in whole.decks if deck.callsign == ship.callsign),
        focus=None,
    )
    stations = (
        Station(seat.name, "")
        if seat.player is None
        else Station(seat.name, battle.people[seat.player].name, seat.player == view.audience.person)
        for seat in sorted(ship.seats, key=lambda seat: (seat.name != ship.helm, seat.player is None))
    )
    faults = view.game.rules(ship).faults(battle, ship)
    return Plan(alone, tuple(stations), tuple(Damage(fault.name, fault.state, fault.urgent) for fault in faults))


def plan_picture(view: BattleView, unit: Unit | None) -> Picture | None:
    plan = plan_of(view, unit) if unit else None
    return Picture(draw_plan(plan), describe_plan(plan), "ship.jpg") if plan else None
