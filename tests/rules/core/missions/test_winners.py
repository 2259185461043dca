"""Objectives end the battle and name its winners, unless the GM rules otherwise."""

from tests.rules.core.missions.staging import duel, objective, ship, staged, started, states, trigger, winners
from tests.support.refusals import refused
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.objectives import AddObjective, ObjectiveOrder, RuleOnObjective
from voidpost_rules.core.commands.overrides import Place, SetStatus
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.flow.results import battle_result
from voidpost_rules.core.views import PUBLIC, visible_battle

REACH = objective("reach", at="M3")
WARD = [ship("Barley", "Blue", "Free Merchant", at="C3"), objective("protect", ships="Barley")]


def test_meeting_every_required_objective_wins_with_the_enemy_still_there():
    table = started(REACH, objective("reach", at="M15"), objective("destroy", optional=True), *WARD)
    table.gm(Place("Kestrel", "M3"))
    assert not table.card("ending")
    table.gm(Place("Kestrel", "M15"))
    assert table.card("ending").text == "The objectives decide it. Victory for Blue."
    table.answer("ending", "end")
    result = battle_result(table.game, table.battle)
    assert result.conclusion.winners == ["Blue"]
    assert [goal.state for goal in result.objectives] == ["met", "met", "failed", "met"]


def test_one_failure_loses():
    table = started(REACH, *WARD)
    table.gm(SetStatus("Barley", "destroyed"))
    assert table.card("ending") and winners(table) == ["Red"]


def test_holding_the_field_does_not_make_up_for_a_failure():
    table = started(*WARD)
    table.gm(SetStatus("Barley", "destroyed"))
    table.answer("ending", "continue")
    table.gm(SetStatus("Warden", "destroyed"))
    assert winners(table) == ["Red"]


def test_a_side_alone_in_the_field_meets_what_is_left():
    table = started(REACH)
    table.gm(SetStatus("Warden", "destroyed"))
    table.answer("ending", "end")
    assert (winners(table), states(table)) == (["Blue"], ["met"])


def test_escaping_wins_though_the_enemy_holds_the_field():
    table = started(objective("escape"))
    table.gm(SetStatus("Kestrel", "left"))
    assert winners(table) == ["Blue"]


def test_the_round_limit_fails_what_is_undone_and_meets_what_has_lasted():
    for entries, winner in (([REACH], "Red"), (WARD, "Blue")):
        table = started(*entries)
        table.gm(Configure(round_limit=1))
        assert winners(table.next_turn(2)) == [winner]


def test_the_gm_who_keeps_going_is_not_asked_about_the_same_result_again():
    table = started(REACH)
    table.gm(Place("Kestrel", "M3"))
    table.answer("ending", "continue")
    assert not table.next_turn(3).card("ending")
    table.gm(RuleOnObjective("Reach", "fail"))
    assert "Victory for Red" in table.card("ending").text


def test_the_gm_names_the_winner_whatever_the_objectives_say():
    table = started(REACH)
    table.gm(Place("Kestrel", "M3"))
    table.gm(End(winner="Red"))
    assert winners(table) == ["Red"]


def test_a_battle_stopped_early_is_undecided():
    table = started(REACH, *WARD)
    table.gm(End())
    assert (winners(table), states(table)) == ([], ["open", "open"])


def test_a_new_objective_withdraws_the_question():
    table = started(REACH)
    table.gm(RuleOnObjective("", "complete"))
    assert table.card("ending")
    table.gm(AddObjective(ObjectiveOrder("escape")))
    assert not table.card("ending")


def test_an_objective_that_a_success_brings_keeps_the_battle_going():
    table = started(
        objective("reach", name="Look", at="M3"),
        objective("escape", name="Run", hidden=True),
        trigger(when="met", objective="Look", show="Run"),
    )
    table.gm(Place("Kestrel", "M3"))
    assert not table.card("ending") and "New objective for Blue: Run." in table.notes


def test_a_reserve_that_was_never_called_does_not_keep_its_side_in_the_battle():
    table = started(ship("Crow", "Red", reserve=True), trigger(at="M3", bring="Crow"))
    table.gm(SetStatus("Warden", "destroyed"))
    assert table.card("ending") and winners(table) == ["Blue"]


def test_rulings_that_make_no_sense_are_refused():
    table = staged(ship("Kestrel", "Blue"), ship("Warden", "Red"), ship("Rook", "Red"), objective("scan", ships="Rook"))
    with refused("has not started"):
        table.gm(RuleOnObjective("Scan", "complete"))
    table.start()
    with refused("not hidden"):
        table.gm(RuleOnObjective("Scan", "show"))
    table.gm(SetStatus("Rook", "destroyed"))
    with refused("fail again at once"):
        table.gm(RuleOnObjective("Scan", "reopen"))
    table.gm(RuleOnObjective("Scan", "remove"))
    assert not (table.battle.objectives or table.card("ending"))


def test_a_side_whose_ships_the_gm_has_all_removed_shares_in_no_victory():
    table = staged(ship("Slip", "Rde"), *duel(), *WARD)
    table.gm(RemoveShip("Slip"))
    table.start("Blue")
    assert winners(table.set_hp("Barley", 0)) == ["Red"]


def test_a_secret_side_that_the_gm_names_as_the_winner_is_in_the_public_result():
    table = started(ship("Ghost", "Grey", hidden=True, at="V2"))
    table.gm(End(winner="Grey"))
    result = battle_result(table.game, visible_battle(table.game, table.battle, PUBLIC))
    assert result.conclusion.winners == ["Grey"]
    assert "Ghost" not in [entry.ship.name for entry in result.ships]


def test_no_turn_opens_in_a_round_whose_opening_decides_the_battle():
    """If one did, a hidden side that went first would show by its absence."""
    table = started(ship("Barley", "Blue", "Free Merchant", at="M3"), objective("reach", ships="Barley", at="M3"))
    assert table.card("ending") and table.battle.turn is None
    table.answer("ending", "continue")
    assert table.turn == (1, "Blue")
