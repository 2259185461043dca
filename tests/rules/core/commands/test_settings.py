from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from voidpost_rules.core.commands.settings import AcceptStakes, Configure, SetStakes
from voidpost_rules.core.state.settings import HOUR


def test_changed_stakes_must_be_accepted_before_the_start():
    table = set_up(Ann="all")
    table.gm(SetStakes("Losers walk home."))
    assert table.called == ["Ann"]
    with refused("after Ann joined"):
        table.start()
    table.do("Ann", AcceptStakes())
    table.start()


def test_stakes_changed_in_battle_must_be_accepted_before_the_next_order():
    table = duel(Ann="all")
    table.gm(SetStakes("No quarter."))
    with refused("stakes have changed"):
        table.passes("Ann")


def test_a_new_deadline_counts_from_now():
    table = duel(Ann="all")
    table.wait(20)
    table.gm(Configure(deadline="2h"))
    assert table.battle.turn.wait.due == table.now + 2 * HOUR
