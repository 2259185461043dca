import pytest

from tests.support.openings import duel
from tests.support.refusals import refused
from tests.support.table import actor
from voidpost_rules.core.battle import HOUR
from voidpost_rules.core.commands.conduct import AnswerCard, End, NameGm
from voidpost_rules.core.commands.terms import Configure
from voidpost_rules.core.dice import KeyedDice, seal
from voidpost_rules.core.events import CardClosed, Rewound, Sealed, Shot
from voidpost_rules.core.refusals import Stale
from voidpost_rules.core.views import PUBLIC, view_events
from voidpost_rules.swn.crises import ImposeCrisis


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
    assert view_events(table.undo("Ann"), PUBLIC) == table["Kestrel"].kept == []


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
