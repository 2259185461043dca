import pytest

from tests.support.table import Table
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.hangar import as_it_is, as_new
from voidpost_rules.registry import GAMES


def relaunched(table, blueprint):
    other = Table(table.game.id)
    other.add(blueprint.hull, "Blue", blueprint.name, edit=blueprint.edit)
    return other.battle.units[0]


@pytest.mark.parametrize("rules", ["combined", "intrepid"])
def test_a_stock_ship_is_saved_as_its_bare_hull(rules):
    game = GAMES[rules]
    for hull in game.space.hulls:
        assert as_new(game, game.space.build(hull), "Ship", None).edit == {}


def test_a_ship_is_saved_with_its_damage_or_as_it_set_out():
    table = Table("swn")
    table.add(
        "Heavy Frigate", "Blue", "Vigil", edit={"weapons": "Torpedo Launcher (ammo 16), Dart (1d6, ammo 9)", "ac": 18}
    )
    at_first = table["Vigil"]
    table.gm(EditShip("Vigil", "weapons", "Torpedo Launcher (ammo 2), Dart (1d6, ammo 0, disabled)"))
    table.gm(EditShip("Vigil", "drive", "0/2"))
    table.gm(SetHp("Vigil", "7"))
    assert relaunched(table, as_it_is(table.game, table["Vigil"], "Vigil")) == table["Vigil"]
    assert relaunched(table, as_new(table.game, table["Vigil"], "Vigil", at_first)) == at_first


def test_an_intrepid_ship_gets_its_one_shot_back():
    table = Table("intrepid")
    table.add("assault frigate", "Blue", "Matins", edit={"hp": 3})
    ship = table["Matins"]
    ship.weapons[-1].shots = 0
    for blueprint, wanted in (
        (as_it_is(table.game, ship, "M"), (3, 0)),
        (as_new(table.game, ship, "M", None), (10, 1)),
    ):
        again = relaunched(table, blueprint)
        assert (again.hp, again.weapons[-1].shots) == wanted
