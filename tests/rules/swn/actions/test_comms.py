"""The comms officer's actions."""

import pytest

from tests.rules.swn.skirmish import WIN, modifiers, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.state.events import Shot


@pytest.mark.parametrize(("program", "lost"), [(-1, 1), (0, 1), (2, 1), (3, 2), (4, 2)])
def test_crash_systems_costs_half_program_in_actions_and_at_least_one(program, lost):
    table = skirmish(crew="elite", program=program)
    table.dice(*WIN).ann("comms crash-systems", target="Warden")
    assert table.next_turn()["Warden"].points == 5 - lost


def test_defeat_ecm_adds_twice_program_against_that_target_this_turn():
    table = skirmish(program=2, shoot=0)
    table.add("Corvette", "Red", "Other")
    table.dice(*WIN).ann("comms defeat-ecm", target="Warden")
    table.ann("gunnery fire-all", target="Warden", split="Sandthrower at Other")
    assert [modifiers(shot.roll) for shot in table.every(Shot)] == [{"Defeat ECM": 4}, {}]
    table.next_turn(2).ann("gunnery fire-one", target="Warden")
    assert modifiers(table.shot.roll) == {}


def test_the_same_bonus_does_not_stack_with_itself():
    table = skirmish(program=2, shoot=0)
    table.ann("captain support", department="comms")
    for _ in range(2):
        table.dice(*WIN).ann("comms defeat-ecm", target="Warden")
    table.dice(5).ann("gunnery fire-one", target="Warden")
    assert table.shot.roll.total == 9


@pytest.mark.parametrize(("faces", "ac"), [((3, 3), 17), ((2, 3), 14)])
def test_sensor_ghost_against_9_adds_program_to_ac(faces, ac):
    table = skirmish(program=3)
    table.dice(*faces).ann("comms sensor-ghost")
    table.next_turn().npc("gunnery fire-one", target="Kestrel")
    assert table.shot.defense == ac


def test_sensor_ghost_is_once_a_round():
    table = skirmish()
    table.ann("captain support", department="comms")
    table.ann("comms sensor-ghost")
    with refused("only once a round"):
        table.ann("comms sensor-ghost")
