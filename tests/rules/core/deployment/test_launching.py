from tests.support.openings import set_up
from tests.support.refusals import refused


def test_a_battle_holds_150_units():
    table = set_up()
    with refused("at most 150"):
        table.add("Shuttle", "Red", count=149)
    table.add("Shuttle", "Red", count=148)
    assert len({unit.callsign for unit in table.battle.units}) == 150


def test_a_reserve_arrives_when_its_round_opens():
    table = set_up(Ann="all")
    table.add("Shuttle", "Red", "Mule", arrives=2)
    table.start("Blue")
    table.passes("Ann")
    assert table["Mule"].hidden
    table.skip()
    assert "Mule arrives" in table.notes
