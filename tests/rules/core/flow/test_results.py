from tests.support.table import Table
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.flow.results import Deeds, Fate, battle_result
from voidpost_rules.core.state.conclusion import Conclusion, Finish
from voidpost_rules.core.views import PUBLIC, visible_battle


def fleet():
    table = Table("swn")
    table.add("Patrol Boat", "Blue", "Kestrel")
    for name in ("Magpie", "Crow"):
        table.add("Free Merchant", "Red", name)
    table.add("Shuttle", "Blue", "Ghost", hidden=True)
    table.join("Ann", "Kestrel", "all")
    table.start(first="Blue")
    return table


def test_the_result_gives_the_winners_and_each_ships_fate_and_deeds():
    table = fleet()
    table.dice(20, 1, 1, 1).order("Ann", "gunnery fire-one", target="Magpie", weapon="plasma", now=True)
    table.gm(SetStatus("Magpie", "surrendered"))
    table.gm(SetStatus("Crow", "gone"))
    table.gm(End())
    result = battle_result(table.game, table.battle)
    assert result.conclusion == Conclusion(Finish.VICTORY, ["Blue"])
    assert [entry.fate for entry in result.ships] == [Fate.SURVIVED, Fate.LOST, Fate.ESCAPED, Fate.SURVIVED]
    assert result.ships[0].deeds == Deeds(shots=1, hits=1, defeated=["Magpie"])
    assert result.players_ships == [table["Kestrel"]]


def test_the_tables_result_leaves_out_a_hidden_ship():
    table = fleet()
    result = battle_result(table.game, visible_battle(table.game, table.battle, PUBLIC))
    assert [entry.ship.name for entry in result.ships] == ["Kestrel", "Magpie", "Crow"]
    assert result.conclusion.finish is Finish.UNDECIDED
