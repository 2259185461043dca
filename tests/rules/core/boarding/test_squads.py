"""The units that fight inside a ship, and the deck that they fight on."""

import pytest

from tests.rules.core.boarding.raid import Raid, leading
from tests.support.refusals import refused
from tests.support.table import GM
from voidpost_rules.core.boarding.squads import plan_for
from voidpost_rules.core.commands.overrides import SetSight
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.state.units import Sight


@pytest.mark.parametrize("size", range(3))
def test_a_deck_plan_fits_9_by_3_and_is_all_one_piece(size):
    plan = plan_for(size)
    assert all(0 <= x < 9 and 0 <= y < 3 for x, y in plan.floor)
    assert set(plan.walks(plan.airlock)) == plan.floor


@pytest.mark.parametrize(
    ("hull", "troops", "hp"), [("fighter", 0, [2]), ("frigate", 1, [4, 4]), ("cruiser", 0, [4, 4])]
)
def test_the_defenders_are_the_platoons_aboard_and_the_crew(hull, troops, hp):
    table = Raid(theirs=hull).edit("Warden", troops=troops).aboard()
    assert ([squad.hp for squad in table.deck.defenders], table["Warden"].troops) == (hp, 0)


def test_squads_are_no_targets_for_ships_nor_ships_for_squads():
    table = leading()
    with refused("no ship called"):
        table.order(GM, "attack", ship="Kestrel", target="Warden crew 1")
    table.ann("board attack", target="Warden")
    assert table.shot.other.name == "Warden crew 1"


def test_the_gm_can_place_a_squad_in_a_game_with_no_grid():
    table = Raid("Shuttle", "Corvette", rules="swn").edit("Warden", weapons="none", drive="destroyed").go()
    table.ann("board attempt", target="Warden", go=True)
    assert str(table.put("Kestrel platoon 1", "bridge")["Kestrel platoon 1"].square) == "F2"


def test_a_boarded_ship_cannot_be_hidden():
    with refused("boarders on its deck"):
        Raid().aboard().gm(SetSight("Warden", Sight.HIDDEN))


def test_squads_share_their_ships_turn():
    table = Raid()
    table.gm(Configure(turn_order="ships"))
    table.aboard().next_turn(4)
    assert table.deck and sorted(slot.unit for slot in table.battle.initiative) == [1, 2]


def test_a_squads_name_and_callsign_carry_the_same_number():
    table = Raid("corvette", troops=2).edit("Kestrel", boarding_pods=2).edit("Warden", troops=1).aboard()
    assert [(squad.name, squad.callsign) for squad in table.deck.squads] == [
        ("Kestrel platoon 2", "PLT2"),
        ("Kestrel platoon 3", "PLT3"),
        ("Warden platoon 1", "PLT1"),
        ("Warden crew 1", "CRW1"),
    ]
