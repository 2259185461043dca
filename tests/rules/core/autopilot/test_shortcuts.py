"""The hooks that spare the autopilot weighing an order must not change what it picks."""

import pytest

from tests.support.table import GM, actor
from voidpost_rules.core.game.actions import Action
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios import shipped
from voidpost_rules.simulation import fight
from voidpost_rules.swn.actions.bridge import EscapeCombat
from voidpost_rules.swn.actions.captain import CaptainsGambit


def weigh_everything(monkeypatch):
    for kind in {type(action) for game in GAMES.values() for action in game.actions.values()}:
        monkeypatch.setattr(kind, "is_relevant", Action.is_relevant)
        monkeypatch.setattr(kind, "most_worth", Action.most_worth)
    # Other actions also use this hook to hold the autopilot back.
    for kind in (CaptainsGambit, EscapeCombat):
        monkeypatch.setattr(kind, "worth_considering", Action.worth_considering)


@pytest.mark.parametrize("scenario", shipped(), ids=lambda scenario: scenario.key)
def test_a_battle_goes_the_same_way_when_every_order_is_weighed(scenario, monkeypatch):
    set_up = scenario.value.stage(actor(GM), "set-up")
    usual = fight(set_up, "dice").events
    weigh_everything(monkeypatch)
    assert fight(set_up, "dice").events == usual
