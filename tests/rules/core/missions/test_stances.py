"""The autopilot plays for the objectives, and against the enemy's."""

import pytest

from tests.rules.core.missions.staging import duel, objective, ship, staged, started, states
from voidpost_rules.core.commands.staging import SetStance
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Status
from voidpost_rules.simulation import fight

GRID_GAMES = ("combined", "intrepid")
GAMES = (*GRID_GAMES, "swn")


def fought(*entries, rules, seed=0):
    return fight(staged(*entries, rules=rules).battle, f"seed {seed}")


def tough(rules):
    """Neither ship can be destroyed in the time that an objective takes."""
    return [f"{entry}\nedit.max-hp = 900" for entry in duel(rules)]


@pytest.mark.parametrize("rules", GRID_GAMES)
@pytest.mark.parametrize("kind", ["reach", "hold", "scan", "escape"])
@pytest.mark.parametrize("side", ["Blue", "Red"])
def test_either_side_flies_to_its_place(rules, kind, side):
    battle = fought(*tough(rules), objective(kind, side=side, at="L15", last_round=9), rules=rules).battle
    assert battle.conclusion.winners == [side]


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("goal", [objective("escape", last_round=20), objective("scan", of="Red", last_round=8)])
def test_a_runner_runs_and_a_scout_scans(rules, goal):
    assert fought(*tough(rules), goal, rules=rules).battle.conclusion.winners == ["Blue"]


def test_a_ward_runs_its_escort_keeps_by_it_and_the_enemy_hunts_it():
    table = started(ship("Barley", "Blue", "Free Merchant", at="C3"), objective("escort", ships="Barley", at="V3"))
    ward, escort, hunter = (table.battle.stance_of(table[name]) for name in ("Barley", "Kestrel", "Warden"))
    assert str(ward.post) == "V3"
    assert (escort.aim, escort.other) == (Aim.ESCORT, table["Barley"].id)
    assert (hunter.aim, hunter.other) == (Aim.ATTACK, table["Barley"].id)


def test_the_gms_stance_wins_until_it_is_taken_off():
    table = started(objective("reach", at="M3"))
    table.gm(SetStance("flee", side="Blue"))
    assert table.battle.stance_of(table["Kestrel"]).aim is Aim.FLEE
    table.gm(SetStance("auto", side="Blue"))
    assert str(table.battle.stance_of(table["Kestrel"]).post) == "M3"


@pytest.mark.parametrize("rules", GAMES)
def test_a_ship_to_be_disabled_is_not_shot_to_pieces(rules):
    ours, theirs = duel(rules)
    entries = [f"{ours}\nedit.max-hp = 900", theirs, objective("disable", ships="Warden")]
    fates = [fought(*entries, rules=rules, seed=seed).battle.units[1].status for seed in range(5)]
    assert fates.count(Status.DISABLED) >= 4


@pytest.mark.parametrize(
    ("guns", "friends_guns", "shot"),
    [
        ("Plasma Beam", "none", ("Kestrel", "Plasma Beam")),
        ("Plasma Beam, Sandthrower", "none", ("Kestrel", "Sandthrower")),
        ("Plasma Beam", "Multifocal Laser", ("Gnat", "Multifocal Laser")),
    ],
)
def test_a_battered_station_is_disabled_with_the_lightest_gun_even_if_that_may_wreck_it(guns, friends_guns, shot):
    table = staged(
        ship("Kestrel", "Blue", crew="players") + f'\nedit.weapons = "{guns}"',
        ship("Gnat", "Blue") + f'\nedit.weapons = "{friends_guns}"',
        ship("Depot", "Red", "Small Station") + "\nedit.max-hp = 22\nedit.armor = 0",
        objective("disable", ships="Depot"),
        rules="swn",
    )
    table.join("Ann", "Kestrel", "captain")
    table.start(first="Blue")
    table.set_hp("Depot", 15).skip()
    assert {(each.who.name, each.weapon) for each in table.every(Shot)} == {shot}


@pytest.mark.parametrize("rules", GAMES)
def test_a_players_ship_sends_its_troops_to_take_a_prize(rules):
    ours, theirs = duel(rules)
    troops = "edit.max-hp = 900\nedit.platoons = 6\nedit.troops = 6"
    entries = [f"{ours}\n{troops}", f'{theirs}\nedit.weapons = "none"', objective("board", ships="Warden")]
    entries[1] += '\nstance = "hold"'
    assert sum(fought(*entries, rules=rules, seed=seed).battle.units[1].is_prize for seed in range(4)) >= 3


def test_guns_spare_a_crippled_prize_unless_the_gm_sets_them_on_it():
    for stance, fires in ((None, False), (SetStance("attack", ship="Kestrel", target="Warden"), True)):
        table = started(objective("board", ships="Warden"), rules="swn").set_hp("Warden", 12)
        table.join("Ann", "Kestrel", "captain")
        if stance:
            table.gm(stance)
        table.skip()
        assert any(shot.who.name == "Kestrel" for shot in table.every(Shot)) is fires


@pytest.mark.parametrize("rules", GRID_GAMES)
def test_the_suggested_order_plays_for_the_objective(rules):
    table = started(objective("scan", at="K15"), rules=rules)
    table.join("Ann", "Kestrel", "all")
    while table.battle.round < 5 and not table.card("ending"):
        table.follow("Ann", "Kestrel") if "Ann" in table.owing else table.skip()
    assert states(table) == ["met"]
