"""What anyone aboard may do."""

from tests.rules.swn.skirmish import modifiers, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.state.events import Shot


def test_do_your_duty_adds_1_to_the_next_roll_only_and_does_not_stack():
    table = skirmish()
    for seat in ("comms", "bridge"):
        table.ann("crew duty", seat=seat, department="gunnery")
    table.ann("gunnery fire-all", target="Warden")
    assert [shot.roll.total for shot in table.every(Shot)] == [5, 4]


def test_do_your_duty_helps_another_department():
    with refused("helps another department. Try gunnery"):
        skirmish().ann("crew duty", seat="comms", department="comms")


def test_above_and_beyond_against_9_grants_an_extra_action():
    table = skirmish(talk=2)
    table.dice(3, 4).ann("crew above-and-beyond", seat="comms", skill="talk", department="gunnery")
    assert (table.left("Kestrel", "gunnery"), table.left("Kestrel", "comms")) == ("2 actions", "")


def test_failing_above_and_beyond_costs_1_on_that_departments_next_roll():
    table = skirmish()
    table.dice(3, 4).ann("crew above-and-beyond", seat="comms", department="bridge")
    table.ann("bridge evade")
    assert modifiers(table.check.roll)["Above and Beyond"] == -1


def test_an_extra_action_never_grants_another():
    table = skirmish()
    table.ann("captain support", department="comms")
    table.ann("comms sensor-ghost")
    with refused("never grants another"):
        table.ann("crew above-and-beyond", seat="comms")


def test_a_player_with_no_department_acts_outside_the_ships_count():
    table = skirmish()
    table.join("Bo", "Kestrel", "crew")
    with refused("Ann holds"):
        table.order("Bo", "comms sensor-ghost")
    table.order("Bo", "crew duty", department="gunnery")
    assert [seat.name for seat in table["Kestrel"].seats if not table.left("Kestrel", seat.name)] == ["crew"]


def test_a_stunt_left_to_the_rules_is_above_and_beyond():
    table = skirmish()
    table.ann("special", seat="comms", what="I fake a distress call")
    table.dice(4, 4).answer("stunt", "usual")
    assert (table.check.difficulty, table.left("Kestrel", "gunnery")) == (9, "2 actions")
