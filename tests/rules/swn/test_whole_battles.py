"""Battles of departments and fighters together, played to their end."""

import pytest

from tests.rules.swn.skirmish import Skirmish
from voidpost_rules.core.autopilot.planner import options
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.flow.waiting import awaited_seats
from voidpost_rules.core.projection import projected_unit
from voidpost_rules.core.state.battle import Phase


def try_every_option(table, ship):
    """Each is tried on the battle as it stands, which is then put back."""
    snapshot, battle = table.snapshot, table.battle
    future = projected_unit(table.game, battle, table[ship], later=False)
    for seat in future.seats:
        for _, act in options(table.game, battle, future, seat, ahead=not future.moved):
            words = {param.name: "Like so" for param in act.action.params if param.required and not param.choices}
            table.order("Ann", act.action.id, ship=ship, seat=seat.name, **act.order().args, **words)
            table.snapshot, table.battle = snapshot, battle


@pytest.mark.parametrize("rules", ["swn", "combined"])
@pytest.mark.parametrize("seed", range(3))
def test_in_a_mixed_battle_every_offered_option_is_accepted_and_the_end_comes(rules, seed):
    table = Skirmish(rules, seed=seed)
    table.add("Corvette", "Blue", "Kestrel", edit={"defenses": "Burst ECM Generator"})
    table.add("Strike Fighter", "Blue", "Dart", edit={"cockpit": ("single", "two-seater", "robot")[seed]})
    table.add("Heavy Frigate", "Red", "Warden", crew="elite")
    table.add("Strike Fighter", "Red", "Viper")
    table.join("Ann", "Kestrel", "all", star_captain=2, shoot=2, fix=1)
    table.join("Ann", "Dart", "pilot", star_captain=2, shoot=2, fix=1)
    table.gm(Configure(npc_turns="auto", rulings="standard", round_limit=6))
    table.start()
    while awaited_seats(table.battle):
        ship = awaited_seats(table.battle)[0][0].name
        table.crisis(ship)
        if table[ship].active:
            try_every_option(table, ship)
            table.follow("Ann", ship)
    assert table.battle.phase is Phase.ENDED
