"""The stand-ins for the players, and the figures of `voidpost simulate`."""

import json
from collections import Counter

import pytest
from click.testing import CliRunner

from tests.support.table import GM, Table, actor
from voidpost.cli import main
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.simulation import SUGGESTED, THOUGHTFUL, RoutineCrew, best_routine, lookahead, sample
from voidpost_rules.snapshots import dump, load

DUEL = """
name = "Duel"
rules = "swn"
tactics = true
round-limit = 3
[[ships]]
hull = "Corvette"
side = "Blue"
crew = "players"
[[ships]]
hull = "Corvette"
side = "Red"
"""


@pytest.fixture
def duel():
    return read_scenario(DUEL).stage(actor(GM), "")


def test_a_routine_crew_repeats_its_actions_but_deals_with_crises(duel):
    crew = RoutineCrew({"comms": "comms sensor-ghost", "captain": "captain gambit", "gunnery": "gunnery fire-all"})
    taken = sum((sample(dump(duel), crew, str(seed)).actions for seed in range(4)), Counter())
    assert {action for seat, action in taken if seat == "comms"} <= {"comms sensor-ghost", "crisis deal"}
    assert taken["comms", "comms sensor-ghost"] and any(action == "crisis deal" for _, action in taken)


def test_the_search_keeps_the_action_that_does_best(duel):
    def pretend(fight, secrets):
        crew = fight.args[1]
        return [fight(secrets[0])._replace(players_won=False, margin=crew.actions["comms"] == "comms sensor-ghost")]

    assert best_routine(duel, pretend, 1).actions["comms"] == "comms sensor-ghost"


def test_the_thoughtful_crew_sees_neither_the_coming_dice_nor_a_hidden_ship():
    def values(secret, lurker):
        table = Table("swn")
        table.add("Corvette", "Blue", "Kestrel", crew="players", edit={"skill": 4})
        table.add("Free Merchant", "Red", "Magpie", edit={"max-hp": 90})
        table.add(lurker, "Red", "Lurker", hidden=True)
        table.start(first="Blue")
        battle = load(table.snapshot)
        battle.secret = secret
        rollouts = lookahead.Rollouts(table.game, battle, battle.units[0])
        return [rollouts.value(None, number) for number in range(5)]

    seen = values("one", "Shuttle")
    assert len(set(seen)) > 1 and seen == values("another", "Battleship")


def test_the_thoughtful_crew_departs_from_the_suggestions(duel, monkeypatch):
    monkeypatch.setattr(lookahead, "EFFORT", 80)
    assert sample(dump(duel), THOUGHTFUL, "1").actions != sample(dump(duel), SUGGESTED, "1").actions


def test_json_gives_the_figures_as_one_object(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    result = CliRunner().invoke(main, ["simulate", str(tmp_path / "duel.toml"), "-n", "3", "-j", "1", "--json"])
    figures = json.loads(result.stdout)
    assert (figures["battles"], figures["rounds"]) == (3, 3)
    assert 0 <= figures["players_win"] <= 1 and figures["crises"] > 0
    assert set(figures["actions"]) == {"captain", "engineering", "comms", "bridge", "gunnery"}
    assert all(sum(shares.values()) == pytest.approx(1) for shares in figures["actions"].values())
