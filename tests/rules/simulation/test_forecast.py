import itertools

import pytest

from tests.support.changes import changes
from tests.support.table import Table
from voidpost_rules.core.commands.lifecycle import Pause
from voidpost_rules.core.commands.settings import Configure, SetStakes
from voidpost_rules.core.flow.results import Fate
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Ordered, rolls
from voidpost_rules.registry import GAMES
from voidpost_rules.simulation import fight
from voidpost_rules.simulation.forecast import Chance, Forecast, trial
from voidpost_rules.snapshots import dump, load

BLUE, RED = frozenset(["Blue"]), frozenset(["Red"])


def duel(**sheet):
    table = Table("swn", seed=1)
    table.add("Patrol Boat", "Blue", "Kestrel")
    table.add("Patrol Boat", "Red", "Magpie")
    table.join("Ann", "Kestrel", "all", **sheet)
    table.edit("Kestrel", max_hp=20).edit("Magpie", max_hp=20)
    return table


def forecast(table, fights=10, is_late=lambda: False):
    found = Forecast(table.battle)
    for number in range(fights):
        found.add(trial(table.snapshot, is_late, str(number)))
    return found


def test_the_players_sheets_count():
    green = forecast(duel(level=1, dex=-2, int=-2))
    ace = forecast(duel(level=10, class_=2, shoot=4, pilot=4, program=4, fix=4, dex=2, int=2))
    assert ace.chance_to_win("Blue") > green.chance_to_win("Blue") + 0.5


def test_a_hidden_enemy_counts_and_its_victims_are_the_likely_losses():
    table = duel()
    table.add("Battleship", "Red", "Ghost", hidden=True)
    table.edit("Magpie", max_hp=1).edit("Ghost", ac=30)
    found = forecast(table, 5)
    assert [(winners, chance.share) for winners, chance in found.results().items()] == [(RED, 1), (BLUE, 0)]
    assert found.chance_of(table["Kestrel"].id, Fate.LOST) == 1


def test_a_kept_order_runs_even_from_a_pause_and_with_stakes_not_yet_accepted():
    table = duel()
    table.start(first="Red")
    table.order("Ann", "captain into-the-fire")
    table.gm(SetStakes("The losers pay for the paint."))
    table.gm(Pause())
    orders = [event.action for event in fight(table.battle, "fresh").events if isinstance(event, Ordered)]
    assert orders.count("captain into-the-fire") == 1


def test_the_battle_is_left_as_it_is_and_its_own_dice_play_no_part():
    table = duel()
    table.start()
    thrown = [[roll for event in fight(table.battle, secret).events for roll in rolls(event)] for secret in "ab"]
    assert dump(table.battle) == table.snapshot
    table.battle.secret = "another"
    assert [roll for event in fight(table.battle, "a").events for roll in rolls(event)] == thrown[0] != thrown[1]


def test_a_fight_that_runs_out_of_time_goes_to_the_side_that_has_lost_the_least():
    table = duel()
    table.edit("Kestrel", max_hp=900, armor=40).edit("Magpie", max_hp=900, armor=0, ac=1)
    turns = itertools.count(1)
    found = forecast(table, 3, lambda: next(turns) % 8 == 0)
    assert (len(found.finished), len(found.trials), found.chance_to_win("Blue")) == (0, 3, 1)
    assert not forecast(table, 3, lambda: True).trials


def test_the_margin_narrows_with_more_fights_and_is_never_nothing():
    assert Chance.of(50, 100).margin == pytest.approx(0.096, abs=0.001)
    assert Chance.of(500, 1000).margin == pytest.approx(0.031, abs=0.001)
    assert Chance.of(2, 2).margin == pytest.approx(0.658, abs=0.001)


def test_a_round_takes_a_day_unless_the_deadlines_are_short():
    table = duel()
    assert Forecast(table.battle).days_until(6) == 6
    table.gm(Configure(deadline="6h"))
    assert Forecast(table.battle).days_until(6) == 3


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_any_battle_in_progress_can_be_fought_to_its_end(rules, seed):
    under_way = [change.after for change in changes(rules, seed) if change.after.phase in (Phase.RUNNING, Phase.PAUSED)]
    for battle in under_way[:: len(under_way) // 3]:
        battle = load(dump(battle))
        battle.settings.round_limit = battle.round + 1
        assert fight(battle, "fresh").battle.phase is Phase.ENDED
