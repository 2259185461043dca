"""Which enemy the autopilot shoots, and which it spares."""

import pytest

from tests.rules.core.autopilot.watch import Watch, every_game
from tests.rules.core.boarding.raid import Raid
from tests.support.openings import set_up
from voidpost_rules.core.commands.overrides import SetHp, SetStatus
from voidpost_rules.core.commands.staging import SetSide, SetStance
from voidpost_rules.core.game.appraisal import priority
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.state.stances import Stance
from voidpost_rules.core.state.units import Status


@every_game
def test_a_side_focuses_its_fire_on_the_wounded(rules):
    table = Watch(rules)
    for name, square in (("One", "H8"), ("Two", "H9"), ("Three", "H10")):
        table.ship("Red", name, square, "E")
    table.ship("Blue", "Whole", "L8", "W")
    table.ship("Blue", "Hurt", "L10", "W")
    table.gm(SetHp("Hurt", "1000"))
    table.rounds(1)
    assert [table.targets(name)[0] for name in ("One", "Two", "Three")] == ["Hurt"] * 3


@every_game
@pytest.mark.parametrize("whom", [{"ship": "Hound"}, {"side": "Red"}])
def test_told_to_attack_a_ship_it_leaves_a_nearer_and_weaker_one(rules, whom):
    table = Watch(rules)
    table.ship("Red", "Hound", "C9", "E")
    table.ship("Blue", "Near", "F9", "N")
    table.ship("Blue", "Far", "V9", "N")
    table.gm(SetHp("Near", "1000"))
    table.gm(SetStance("hold", side="Blue"))
    table.gm(SetStance("attack", target="Far", **whom))
    table.rounds(8)
    assert set(table.targets("Hound")[-3:]) == {"Far"}


@every_game
def test_an_escort_fires_on_whoever_attacks_its_ward(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "J9", "E")
    table.ship("Red", "Ward", "K9", "E")
    table.ship("Blue", "Raider", "O8", "W")
    table.ship("Blue", "Hurt", "O10", "W")
    table.gm(SetHp("Hurt", "1000"))
    table.gm(SetStance("escort", "Hound", target="Ward"))
    table.gm(SetStance("attack", "Raider", target="Ward"))
    table.gm(SetStance("attack", "Hurt", target="Hound"))
    table.start("Blue")
    table.skip()
    table.skip()
    assert set(table.targets("Hound")) == {"Raider"}


@every_game
def test_a_hidden_enemy_changes_none_of_its_orders(rules):
    def orders(lurker):
        table = Watch(rules)
        table.ship("Red", "Hound", "H9", "E")
        table.ship("Blue", "Hare", "R9", "W")
        if lurker:
            table.ship("Blue", "Lurker", "J7", "S", hidden=True, edit={"hp": 1})
        table.start("Red")
        table.skip()
        return table.titles("Hound"), table["Hound"].pose

    assert orders(lurker=True) == orders(lurker=False)


@every_game
def test_it_never_targets_a_neutral_or_surrendered_ship(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "H9", "E")
    table.ship("Blue", "Hare", "R9", "W")
    table.ship("Blue", "Beaten", "K9", "W", edit={"hp": 1})
    table.ship("Green", "Trader", "K10", "W", edit={"hp": 1})
    table.gm(SetSide("Green", neutral=True))
    table.gm(SetStatus("Beaten", Status.SURRENDERED))
    table.gm(SetStance("attack", "Hound", target="Beaten"))
    table.rounds(5)
    assert set(table.targets("Hound")) == {"Hare"}
    assert "Beaten" not in table.titles("Hound") and "Trader" not in table.titles("Hound")


@pytest.mark.parametrize("standing", [{"neutral": True}, {"ally": "Red"}])
def test_the_autopilot_fires_on_neither_neutrals_nor_allies(standing):
    table = set_up(Ann="all")
    table.add("Shuttle", "Green", "Mule", edit={"hp": 1})
    table.gm(SetSide("Green", **standing))
    table.start("Red")
    table.skip()
    assert {shot.other.name for shot in table.every(Shot)} == {"Kestrel"}


def test_the_autopilot_does_not_finish_off_a_ship_with_boarders_on_it():
    table = Raid().edit("Warden", weapons="none").aboard().next_turn(2)
    table.skip()
    assert [shot.other.name for shot in table.every(Shot)] == ["Warden crew 1"]


def test_the_autopilot_holds_its_fire_on_a_boarded_ship():
    table = Raid().aboard()
    table.set_hp("Warden", table["Warden"].max_hp)
    assert priority(table.battle, Stance(), table["Warden"], 1) == 0
