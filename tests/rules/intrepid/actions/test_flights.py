"""Flights: a subcapital that merges with NPC wingmen."""

import pytest

from tests.rules.core.missions.staging import states
from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.objectives import AddObjective, ObjectiveOrder
from voidpost_rules.core.commands.overrides import Place, SetStatus
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.state.missions import State
from voidpost_rules.core.state.units import Status


def with_wingmen(ours="fighter", hulls=("fighter",) * 3, at="E5", **sheet):
    table = Sortie(ours, "corvette", **sheet).edit("Warden", max_hp=50)
    for number, hull in enumerate(hulls, 1):
        table.add(hull, "Blue", f"Wing {number}", at=at, facing="E")
    return table


def in_flight(**sheet):
    table = with_wingmen(**sheet).go()
    table.ann("flight")
    return table


def test_r11_only_a_subcapital_with_no_flight_merges_and_only_with_npc_craft_in_its_square():
    with refused("Nobody aboard"):
        with_wingmen("corvette").go().ann("flight")
    with refused("must be in its square"):
        with_wingmen(at="A1").go().ann("flight")
    table = with_wingmen(hulls=("fighter",) * 5)
    table.join("Bob", "Wing 5")
    with refused("no friendly NPC fighter"):
        table.go().ann("flight", wingman="Wing 5")
    table.ann("flight")
    with refused("do not stack"):
        table.ann("flight", wingman="Wing 4")


@pytest.mark.parametrize(
    ("ours", "hulls", "hp"),
    [
        ("fighter", ["fighter"] * 4, 3),
        ("fighter", ["gunship"], 2),
        ("light freighter", ["fighter"] * 3, 2),
        ("fighter", ["fighter"], 1),
    ],
)
def test_r12_a_flight_has_3_temporary_hp_or_2_with_a_gunship(ours, hulls, hp):
    table = with_wingmen(ours, hulls).go()
    table.ann("flight")
    assert (table["Kestrel"].temporary_hp, table.owing) == (hp, ["Ann"])


def test_r13_a_flight_has_an_extra_attack_with_the_leaders_masteries():
    table = in_flight(piloting=3)
    table.dice(6, 5).ann("attack", target="Warden")
    assert [shot.roll.total for shot in table.every(Shot)] == [8, 7]


def test_r14_the_extra_attack_ends_with_the_temporary_hp():
    table = with_wingmen(hulls=["gunship"]).go()
    table.ann("flight")
    table.ann("attack", target="Warden", to="H5", facing="N")
    table.dice(8, 8).npc("attack", target="Kestrel")
    table.next_turn().ann("attack", target="Warden")
    assert (table["Kestrel"].hp, len(table.every(Shot))) == (2, 1)


def test_r15_tracked_wingmen_are_lost_one_by_one_and_the_survivors_return():
    table = with_wingmen().edit("Wing 2", tracked="no").go()
    table.ann("flight")
    table.ann("attack", target="Warden", to="H5")
    table.dice(8, 8).npc("attack", target="Kestrel")
    table.gm(End())
    assert table.game.space.losses(table["Kestrel"]) == ["its wingman Wing 3"]
    assert (table["Wing 1"].status, table["Wing 1"].pose) == (Status.ACTIVE, table["Kestrel"].pose)
    assert (table["Wing 2"].hp, table["Wing 3"].status) == (2, Status.DESTROYED)


def test_the_order_flies_to_the_wingmen():
    table = with_wingmen(at="G6").go()
    table.ann("flight")
    assert (str(table["Kestrel"].square), table["Kestrel"].temporary_hp) == ("G6", 3)


def test_the_suggestion_forms_a_flight_and_then_attacks():
    table = with_wingmen().go()
    table.follow("Ann", "Kestrel")
    assert [shot.who.name for shot in table.every(Shot)] == ["Kestrel", "Kestrel"]


def test_r13_the_wingmen_of_an_unarmed_leader_still_attack():
    table = in_flight(ours="shuttle")
    table.ann("attack", target="Warden")
    assert [shot.weapon for shot in table.every(Shot)] == ["Wingmen's Fighter Gun"]


@pytest.mark.parametrize(("at", "way_out"), [("", SetStatus("Kestrel", "left")), ("M3", Place("Kestrel", "M3"))])
def test_wingmen_escape_with_their_leader(at, way_out):
    table = in_flight()
    table.gm(AddObjective(ObjectiveOrder("escape", at=at)))
    table.gm(way_out)
    assert states(table) == [State.MET]


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (SetStatus("Kestrel", "surrendered"), Status.SURRENDERED),
        (SetStatus("Kestrel", "destroyed"), Status.DESTROYED),
        (RemoveShip("Kestrel"), Status.LEFT),
    ],
)
def test_a_flight_is_out_of_the_fight_with_its_leader(command, status):
    table = in_flight()
    table.add("corvette", "Blue", "Haven", at="B16")
    table.gm(command)
    wingman = table["Wing 1"]
    assert (wingman.status, wingman.is_merged, wingman.hp == 0) == (status, False, status.is_wreck)
