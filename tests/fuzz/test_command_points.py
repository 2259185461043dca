"""Random play with command points: nothing runs unpaid, and no order waits for points beyond its turn."""

import pytest

from tests.fuzz.fuzzing import EXAMPLES, seeds
from tests.support.random_play import RandomPlay
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.flow import orders
from voidpost_rules.swn.actions.base import CrewAction


@pytest.fixture
def payments(monkeypatch):
    """The pool before and after each order that really runs, and not those that are only rehearsed."""
    found, announce = [], orders.announce

    def watch(ctx, unit, order, title, *more, **options):
        action = ctx.game.action(unit, order.action)
        if isinstance(action, CrewAction) and ctx.game.space.pool(unit):
            act = orders.act_of(ctx.game, ctx.battle, unit.copy(), order)
            action.pay(act)
            found.append((unit.points, act.unit.points))
        announce(ctx, unit, order, title, *more, **options)

    monkeypatch.setattr(orders, "announce", watch)
    return found


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("rules", ["swn", "combined"])
def test_every_order_is_paid_for_or_accounted_for_in_its_own_turn(rules, seed, payments):
    # These seeds give Alpha a hull with departments.
    play = RandomPlay(rules, 12 * seed + 2 + seed % 7, meddling=0.1)
    table = play.table
    table.gm(Configure(options={"actions": "command-points"}))
    for number, _ in enumerate(play.run(400)):
        battle = table.battle
        for unit in battle.units:
            is_over = unit.played or not battle.is_acting(unit)
            if unit.active and is_over and table.game.rules(unit).pool(unit) and battle.phase == "running":
                assert not [order for order in unit.kept if not order.later], unit.name
        if number >= 60 and payments:
            break
    assert all(after >= 0 or after == before for before, after in payments)
    assert payments or EXAMPLES, "Each of the usual seeds spends some points."
