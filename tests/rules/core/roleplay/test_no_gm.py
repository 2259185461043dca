"""The bot's rulings at a table with no GM, and that none of them can be farmed."""

import pytest

from tests.support.quick_table import QuickTable
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.quick_play import CallVote
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Alerted, Checked
from voidpost_rules.core.state.quick_play import Mode, Motion
from voidpost_rules.core.state.units import Status
from voidpost_rules.intrepid.mechanics import losses
from voidpost_rules.swn.mechanics import crises, deaths


def befall(table, event, ship, *args):
    """Runs one of the rules' own happenings on a ship."""
    ctx = CommandContext(table.game, table.battle, table.rolls, table.now)
    table.arrange(lambda _: event(ctx, table[ship], *args))


def set_hp(table, ship, hp):
    table.arrange(lambda _: setattr(table[ship], "hp", hp))


def test_a_crisis_takes_a_skill_that_suits_it_at_the_usual_difficulty():
    table = QuickTable("swn", "Ann").launch()
    befall(table, crises.begin, "Kestrel", "Engine Lock")
    with pytest.raises(Refusal, match="Engine Lock takes Fix"):
        table.order("Ann", "crisis deal", seat="engineering", skill="Talk", how="I ask it nicely")
    table.dice(6, 6).order("Ann", "crisis deal", seat="engineering", how="This is easy, and simply works")
    assert (table.last(Checked).difficulty, table["Kestrel"].crises, table.battle.cards) == (10, [], [])


def test_a_ship_tries_one_stunt_a_round():
    table = QuickTable("swn", "Ann").launch()
    table.order("Ann", "special", seat="comms", what="a barrel roll")
    with pytest.raises(Refusal, match="one stunt a round"):
        table.order("Ann", "special", seat="engineering", what="another")
    table.passes("Ann")
    table.order("Ann", "special", seat="engineering", what="another")
    assert table.orders_run == ["engineering Ann"]


def test_a_stunt_at_an_enemy_exposes_it():
    table = QuickTable("intrepid", "Ann").launch()
    table.dice(20).order("Ann", "special", what="a feint", target="Magpie")
    assert [(effect.stat, effect.amount) for effect in table["Magpie"].effects] == [(Stat.DEFENSE, -2)]


def test_hailing_an_enemy_that_is_not_losing_rolls_nothing():
    table = QuickTable("swn", "Ann").launch()
    table.order("Ann", "hail", target="Magpie")
    assert "far from beaten" in table.notes and not table.every(Checked) and not table.battle.cards


def test_a_losing_enemy_rolls_once_for_each_setback_however_often_it_is_hailed():
    table = QuickTable("swn", "Ann").launch()
    set_hp(table, "Magpie", table["Magpie"].max_hp // 2)
    table.dice(6, 6).order("Ann", "hail", target="Magpie")
    assert "refuses to surrender" in table.notes
    table.order("Ann", "hail", target="Magpie")
    assert "has given its answer" in table.notes and not table.every(Checked)
    set_hp(table, "Magpie", 1)
    table.order("Ann", "hail", target="Magpie")
    assert (table["Magpie"].status, table.battle.conclusion.winners) == (Status.SURRENDERED, ["Blue"])


def test_a_hail_is_answered_even_in_a_pause():
    table = QuickTable("swn", "Ann").launch()
    table.do("Ann", CallVote(Motion.PAUSE))
    table.order("Ann", "hail", target="Magpie")
    assert "far from beaten" in table.notes and not table.battle.cards


def test_a_hail_never_makes_another_player_surrender():
    table = QuickTable("swn", "Ann", "Bob", mode=Mode.DUEL).launch()
    set_hp(table, "Magpie", 1)
    table.order("Ann", "hail", target="Magpie")
    assert table["Magpie"].active and table.last(Alerted).people == [table.person("Bob").id]


def test_a_character_pulls_through_at_the_cost_of_a_hand():
    table = QuickTable("swn", "Ann").launch()
    aboard = table["Kestrel"].aboard
    befall(table, deaths.ask_death, "Kestrel", table.person("Ann"))
    table.order("Ann", "hail", target="Magpie")
    assert "pulls through" in table.notes
    assert (table["Kestrel"].aboard, len(table.seats("Ann")), table.battle.cards) == (aboard - 1, 5, [])


def test_a_pilot_whom_nobody_can_pick_up_gets_no_free_ship():
    table = QuickTable("intrepid", "Ann", "Bob")
    table.stage.add("fighter", "Blue", "Wing", count=2, crew="players")
    table.stage.add("fighter", "Red")
    befall(table.launch(), losses.wreck, "Wing 2")
    table.passes("Ann")
    table.passes("Ann")
    assert (table.battle.phase, table.owing, table.battle.cards) == (Phase.RUNNING, ["Ann"], [])
    assert [unit.is_pod for unit in table.battle.units if unit.active and table.person("Bob").id in unit.players] == [
        True
    ]


def test_a_stunt_that_is_kept_in_the_round_of_another_takes_its_seats_next_action():
    table = QuickTable("swn", "Ann").launch()
    table.order("Ann", "special", seat="comms", what="a barrel roll")
    table.order("Ann", "special", seat="bridge", what="another", keep=True)
    table.order("Ann", "bridge evade", keep=True)
    assert [order.action for order in table["Kestrel"].kept] == ["bridge evade"]
