"""Triggers fire once, come back with a rewind, and are nobody's business until then."""

import pytest

from tests.rules.core.missions.staging import objective, ship, started, trigger
from voidpost_rules.core.commands.objectives import AddObjective, ObjectiveOrder, RuleOnObjective
from voidpost_rules.core.commands.overrides import Place, SetSight, SetStatus
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.state.events import Narrated
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Sight
from voidpost_rules.core.views import PUBLIC, Audience, visible_battle, visible_events
from voidpost_rules.snapshots import dump

GHOST = ship("Ghost", "Grey", hidden=True, at="V2")


def narrations(table):
    return [event.text for event in table.log if isinstance(event, Narrated)]


@pytest.mark.parametrize(
    ("cause", "deed"),
    [
        ({"round": 2}, lambda table: table.next_turn(2)),
        ({"at": "M3"}, lambda table: table.gm(Place("Kestrel", "M4"))),
        ({"at": "M3", "round": 2}, lambda table: table.next_turn(2)),
        ({"when": "half-hp", "ships": "Warden"}, lambda table: table.set_hp("Warden", 12)),
        ({"when": "out", "of": "Red"}, lambda table: table.gm(SetStatus("Warden", "surrendered"))),
        ({"when": "revealed", "ships": "Ghost"}, lambda table: table.gm(SetSight("Ghost", Sight.OPEN))),
        ({"when": "failed", "objective": "Bonus"}, lambda table: table.gm(RuleOnObjective("Bonus", "fail"))),
    ],
)
def test_a_trigger_fires_once_and_again_after_a_rewind(cause, deed):
    table = started(GHOST, objective("survive", name="Bonus", optional=True), trigger(**cause, text="Now."))
    before = table.step
    assert narrations(table) == []
    deed(table)
    table.next_turn(2)
    assert narrations(table) == ["Now."]
    table.rewind(before)
    deed(table)
    assert narrations(table) == ["Now.", "Now."]


def test_a_trigger_brings_reveals_and_sets_a_stance():
    table = started(
        GHOST,
        ship("Crow", "Green", count=2, reserve=True),
        trigger(round=2, bring="Crow", reveal="Ghost", stances='[{ stance = "flee", side = "Red" }]'),
    )
    table.next_turn()
    assert table["Crow 1"].hidden and table["Ghost"].hidden
    table.next_turn()
    assert all(table[name].active and not table[name].hidden for name in ("Crow 1", "Crow 2", "Ghost"))
    assert table.battle.stance_of(table["Warden"]).aim is Aim.FLEE
    assert "Green" in [slot.side for slot in table.battle.initiative]


def test_a_trigger_runs_a_rule_sets_own_command():
    table = started(trigger(round=2, gm='[{ command = "crisis", ship = "Kestrel", kind = "Fuel Bleed" }]'))
    table.next_turn(2)
    assert [crisis.name for crisis in table["Kestrel"].crises] == ["Fuel Bleed"]


def test_a_command_that_is_refused_tells_the_gm_and_play_goes_on():
    table = started(
        ship("Rook", "Red"), trigger(when="out", ships="Rook", gm='[{ command = "crisis", ship = "Rook" }]')
    )
    table.gm(SetStatus("Rook", "destroyed"))
    assert "A trigger could not run /gm crisis. Rook cannot suffer a crisis." in table.notes


def test_a_trigger_passes_over_a_ship_that_the_gm_has_removed():
    stances = '[{ stance = "escort", ship = "Warden", target = "Ghost" }]'
    table = started(GHOST, trigger(round=2, text="Now.", reveal="Ghost", stances=stances))
    table.gm(RemoveShip("Ghost"))
    assert narrations(table.next_turn(2)) == ["Now."] and table["Warden"].stance is None


def test_secrets_leave_no_trace_in_a_view():
    plain = started(GHOST)
    table = started(
        GHOST,
        objective("reach", name="Secret", at="M15", hidden=True),
        objective("destroy", ships="Ghost, Warden"),
        objective("destroy", of="Grey"),
        objective("escape", side="Grey"),
        trigger(round=3, text="Secret"),
    )
    for audience in (PUBLIC, Audience.side(table.battle, "Blue"), Audience.side(table.battle, "Red")):
        views = [dump(visible_battle(table.game, each.battle, audience)) for each in (plain, table)]
        assert views[0] == views[1]
    assert table.gm(AddObjective(ObjectiveOrder("scan", ships="Ghost")))
    assert not visible_events(table.events, PUBLIC)


@pytest.mark.parametrize("watched", [{"ships": "Crow"}, {"of": "Green"}])
def test_a_wreck_that_the_gm_has_cleared_away_still_counts(watched):
    table = started(ship("Crow", "Green", count=3), trigger(when="out", count=2, text="Now.", **watched))
    table.set_hp("Crow 1", 0).gm(RemoveShip("Crow 1"))
    assert not narrations(table)
    assert narrations(table.set_hp("Crow 2", 0)) == ["Now."]


@pytest.mark.parametrize(("wing", "needed"), [(2, 1), (3, 2)])
def test_a_trigger_waits_for_no_more_ships_than_the_gm_has_left_it(wing, needed):
    table = started(ship("Crow", "Green", count=wing), trigger(when="out", ships="Crow", count=2, text="Now."))
    table.gm(RemoveShip(f"Crow {wing}"))
    for number in range(1, needed + 1):
        assert not narrations(table)
        table.set_hp(f"Crow {number}", 0)
    assert narrations(table) == ["Now."]


def test_a_trigger_gives_no_stance_to_a_ship_that_has_been_captured():
    table = started(ship("Crow", "Red", "Shuttle"), trigger(round=2, stances='[{ stance = "flee", ship = "Crow" }]'))
    table["Crow"].side, table["Crow"].hold.taken_from = "Blue", "Red"
    table.snapshot = dump(table.battle)
    assert table.next_turn(2)["Crow"].stance is None
