import pytest

from tests.rules.core.boarding.raid import leading
from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from tests.support.table import actor
from voidpost_rules.core.basics.dice import KeyedDice, seal
from voidpost_rules.core.basics.refusals import Stale
from voidpost_rules.core.commands.lifecycle import AnswerCard, End, NameGm
from voidpost_rules.core.commands.ordering import PassTurn
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import SetSide, SetStance
from voidpost_rules.core.state.events import CardClosed, Rewound, Sealed, Shot
from voidpost_rules.core.state.settings import HOUR
from voidpost_rules.core.views import PUBLIC, visible_events
from voidpost_rules.swn.mechanics.crises import ImposeCrisis


def moved():
    table = duel("combined", Ann="bridge", Bob="comms")
    table.order("Ann", "move", to="G9")
    return table


def test_an_order_that_rolled_nothing_can_be_taken_back_in_the_open():
    table = moved()
    table.undo("Ann")
    assert (str(table["Kestrel"].square), table["Kestrel"].moved) == ("E9", False)
    assert table.every(Rewound)


@pytest.mark.parametrize(
    "since",
    [lambda table: table.order("Ann", "bridge evade"), lambda table: table.passes("Bob"), lambda t: t.undo("Ann")],
)
def test_a_roll_or_anyones_later_order_puts_it_past_undoing(since):
    table = moved()
    since(table)
    with refused("/gm rewind"):
        table.undo("Ann")


def test_nobody_undoes_anothers_order():
    with refused("nothing to take back"):
        moved().undo("Bob")


def test_undo_takes_back_a_kept_order_in_silence():
    table = duel(first="Red", Ann="all")
    table.order("Ann", "bridge evade")
    assert visible_events(table.undo("Ann"), PUBLIC) == table["Kestrel"].kept == []


def test_a_rewind_gives_the_same_roll():
    table = duel(seed=3, Ann="all")
    step, first = table.step, table.order("Ann", "gunnery fire-all", now=True)
    table.rewind(step)
    assert table.order("Ann", "gunnery fire-all", now=True) == first


def test_an_undone_card_is_out_of_date_even_when_its_like_comes_again():
    table = duel(Ann="all")
    step = table.step
    table.gm(ImposeCrisis("Kestrel", "Hull Breach"))
    card = table.card("crisis").id
    table.rewind(step)
    assert table.last(CardClosed).card == card
    table.gm(ImposeCrisis("Kestrel", "Hull Breach"))
    with pytest.raises(Stale):
        table.gm(AnswerCard(card, "resolve"))


def test_a_rewind_restarts_the_clock_and_keeps_the_gms_and_the_settings():
    table = duel(Ann="all")
    step = table.step
    table.wait(36)
    table.gm(NameGm(actor("Hal")))
    table.gm(Configure(deadline="1h"))
    table.rewind(step)
    assert (table.owing, table.battle.turn.wait.due) == (["Ann"], table.now + HOUR)
    assert table.person("Hal").gm


def test_a_reopened_battle_rolls_from_a_new_secret_at_once():
    table = duel(first="Red", seed=3, Ann="all")
    step = table.step
    table.gm(Configure(npc_turns="auto"))
    table.gm(End())
    table.rewind(step)
    roll = table.every(Shot)[0].roll
    assert table.last(Sealed).seal == seal("a fresh secret")
    assert roll.faces == KeyedDice("a fresh secret").faces(roll.key, 1, 20)


def with_an_order_for_next_turn():
    """Returns the table, and the step at which the order was kept."""
    table = duel("swn", Ann="all")
    table.order("Ann", "bridge evade", keep=True)
    return table, table.step


def test_a_rewind_to_where_an_order_had_been_dropped_tells_its_giver_again():
    table, kept = with_an_order_for_next_turn()
    table.gm(SetStatus("Kestrel", "surrendered"))
    dropped = table.step
    table.rewind(kept)
    assert table["Kestrel"].kept
    table.rewind(dropped)
    assert "“Evasive Maneuvers” is no longer kept" in table.notes


def test_a_rewind_to_where_an_order_had_run_does_not_report_it_lost():
    table, kept = with_an_order_for_next_turn()
    ran = table.next_turn(2).step
    table.rewind(kept)
    table.rewind(ran)
    assert not table["Kestrel"].kept
    assert "no longer kept" not in table.notes


def test_a_pass_for_many_seats_is_reported_lost_once():
    table = duel("swn", Ann="all")
    table.do("Ann", PassTurn(keep=True))
    table.gm(SetStatus("Kestrel", "surrendered"))
    assert table.notes.count("“Pass” is no longer kept") == 1


def test_a_rewind_to_before_a_capture_seats_nobody_aboard_the_enemy():
    table = leading()
    table.add("corvette", "Red", "Second", at="T15")
    step = table.step
    table.put("Kestrel platoon 1", "F2").next_turn(2).answer("capture", "capture")
    table.join("Bob", "Warden")
    table.rewind(step)
    assert (table["Warden"].side, table["Warden"].players) == ("Red", [])
    assert "took away your seat" in table.notes


def test_a_rewind_out_of_a_hidden_sides_turn_opens_the_players_turn_again():
    table = set_up(Ann="all")
    table.add("Battleship", "Grey", "Ghost", hidden=True)
    table.gm(SetSide("Grey", ally="Blue"))
    table.gm(SetStance("attack", "Ghost"))
    table.dice(8, 1, 5).start()
    step = table.step
    table.rolls.rest = 20
    table.passes("Ann")
    assert table.battle.turn.is_secret
    table.rewind(step)
    assert table.owing == ["Ann"] and not table.battle.turn.is_secret
