"""Morale: beaten NPC ships flee or surrender, and nobody is waited for."""

import pytest

from tests.rules.core.boarding.raid import leading
from tests.rules.core.missions.staging import ship, started, trigger
from tests.support.table import GM, Table, actor
from voidpost_rules.core.commands.objectives import AddObjective, ObjectiveOrder, RuleOnObjective
from voidpost_rules.core.commands.overrides import SetSight, SetStatus
from voidpost_rules.core.commands.seating import Away
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import EditShip, SetStance
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Checked
from voidpost_rules.core.state.missions import State
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Sight, Status
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.scenarios.reading import read_scenario
from voidpost_rules.scenarios.writing import as_toml, scenario_of
from voidpost_rules.snapshots import dump


def patrol(rules="combined", enemies=("Warden",), morale="", **edit):
    """It is Ann's turn. The enemies have 20 HP and morale 8. Unscripted dice show 1, which breaks any of them."""
    table = Table(rules)
    hull = "corvette" if rules == "intrepid" else "Free Merchant"
    table.add(hull, "Blue", "Kestrel")
    for name in enemies:
        table.add(hull, "Red", name, crew="military", edit={"max-hp": 20, **edit})
    table.join("Ann", "Kestrel", "all")
    if morale:
        table.gm(Configure(options={"morale": morale}))
    table.start("Blue")
    return table


def rolls(table):
    return [event for event in table.log if isinstance(event, Checked) and event.label == "Morale"]


@pytest.mark.parametrize(
    ("rules", "morale", "breaks"),
    [
        ("combined", "", True),
        ("combined", "off", False),
        ("swn", "", False),
        ("swn", "on", True),
        ("intrepid", "", False),
        ("intrepid", "on", True),
    ],
)
def test_morale_is_on_only_for_combined_unless_asked(rules, morale, breaks):
    table = patrol(rules, morale=morale).set_hp("Warden", 5).next_turn()
    assert table["Warden"].status is (Status.SURRENDERED if breaks else Status.ACTIVE)


def test_a_battle_that_began_without_the_setting_has_no_morale():
    table = patrol().set_hp("Warden", 5)
    table.snapshot = table.snapshot.replace(b'"morale":"on"', b'"other":"on"')
    assert table.next_turn()["Warden"].active


@pytest.mark.parametrize(("dice", "holds"), [((3, 3), True), ((3, 2), False)])
def test_a_ship_at_half_hp_holds_on_2d6_plus_morale_against_14(dice, holds):
    table = patrol().set_hp("Warden", 10)
    table.dice(*dice).passes("Ann")
    assert table["Warden"].active == holds


def test_a_ship_rolls_again_only_for_a_new_reason_and_then_at_a_penalty():
    table = patrol().set_hp("Warden", 10)
    table.dice(6, 6).passes("Ann")
    table.set_hp("Warden", 20).next_turn().set_hp("Warden", 9).next_turn(2)
    assert len(rolls(table)) == 1
    table.set_hp("Warden", 5).dice(4, 3).passes("Ann")
    assert rolls(table)[-1].roll.total == 13 and table["Warden"].status is Status.SURRENDERED


def test_a_side_that_is_the_better_off_does_not_roll():
    table = patrol().set_hp("Warden", 10).set_hp("Kestrel", 4).next_turn()
    assert not rolls(table)
    assert not table.set_hp("Kestrel", 20).next_turn()["Warden"].active


def test_damage_from_before_the_start_and_fresh_arrivals_bring_no_roll():
    assert not rolls(patrol(hp=10).next_turn(2))
    table = patrol(enemies=("Warden", "Wreck"), morale="on").edit("Warden", morale=12).set_hp("Wreck", 0)
    table.add("Shuttle", "Red", "Latecomer")
    table.set_hp("Warden", 0).next_turn(2)
    assert not rolls(table)


def test_the_last_enemy_flees_at_once_and_an_absent_gm_holds_nothing_up():
    table = patrol().set_hp("Warden", 10)
    table.gm(Away())
    table.passes("Ann")
    assert table["Warden"].status is Status.LEFT and table.battle.phase is Phase.ENDED
    assert table.battle.conclusion.winners == ["Blue"]


def routed():
    table = patrol(enemies=("Warden", "Second", "Third")).set_hp("Warden", 10).next_turn()
    assert table["Warden"].stance.aim is Aim.FLEE and table.turn == (1, "Red")
    return table


def test_a_ship_that_runs_while_others_fight_is_gone_after_the_next_round():
    table = routed()
    assert not table.called and not any(card.blocks for card in table.battle.cards)
    assert table.next_turn(2)["Warden"].active
    assert table.next_turn()["Warden"].status is Status.LEFT


def test_a_running_ship_that_loses_its_drive_surrenders():
    table = routed().edit("Warden", speed="none").next_turn()
    assert table["Warden"].status is Status.SURRENDERED


def test_the_gm_can_overrule_a_surrender_and_then_the_ship_never_breaks():
    table = patrol().set_hp("Warden", 5).next_turn()
    assert table.card("ending")
    table.answer("broken", "rally")
    assert table["Warden"].active and not table.card("ending")
    table.set_hp("Warden", 1).next_turn(2)
    assert len(rolls(table)) == 1 and table["Warden"].morale == 12


def test_the_gms_stance_binds_before_a_roll_and_after_one():
    table = patrol()
    table.gm(SetStance("hold", side="Red"))
    assert not rolls(table.set_hp("Warden", 5).next_turn())
    table = routed()
    table.gm(SetStance("attack", ship="Warden"))
    assert table.next_turn(4)["Warden"].active and not table.card("broken")


def test_a_ship_that_the_gm_brings_back_stays():
    table = patrol().set_hp("Warden", 10).next_turn()
    table.gm(SetStatus("Warden", "active"))
    assert table.set_hp("Warden", 2).next_turn(4)["Warden"].active
    assert table.battle.stance_of(table["Warden"]).aim is Aim.ATTACK


def test_the_players_allies_never_roll():
    table = patrol()
    table.add("Free Merchant", "Blue", "Friend")
    assert not rolls(table.set_hp("Friend", 2).next_turn(2))


def test_hidden_friends_change_no_roll_and_a_vague_ship_keeps_its_score():
    table = patrol(morale="on").edit("Warden", morale=9)
    table.add("Battleship", "Red", "Ambush", hidden=True)
    table.gm(SetSight("Warden", Sight.VAGUE))
    table.set_hp("Warden", 5).dice(6, 6).passes("Ann")
    assert rolls(table)[0].roll.total == 12 + 9 - 2
    assert not visible_battle(table.game, table.battle, PUBLIC).unit(table["Warden"].id).morale


def test_a_scenario_sets_morale_and_a_boss_and_its_stances_do_not_bind():
    text = """
        name = "Lair"
        rules = "swn"
        morale = true
        ships = [
            { hull = "Corvette", side = "Blue" },
            { hull = "Corvette", side = "Red", name = "Boss", edit.morale = 12 },
            { hull = "Shuttle", side = "Red", name = "Minion", stance = "hold" },
        ]
    """
    saved = as_toml(scenario_of(read_scenario(text).stage(actor(GM), "secret"), "Lair"))
    battle = read_scenario(saved).stage(actor(GM), "secret")
    assert battle.settings.options["morale"] == "on"
    assert [unit.morale for unit in battle.units] == [0, 12, 0]


@pytest.mark.parametrize(("named", "fate"), [('ships = ["Warden"]', Status.SURRENDERED), ("", Status.LEFT)])
def test_a_ship_that_an_objective_names_surrenders_and_does_not_lose_the_mission_by_running(named, fate):
    text = f"""
        name = "Hunt"
        ships = [
            {{ hull = "Corvette", side = "Blue", name = "Kestrel" }},
            {{ hull = "Free Merchant", side = "Red", name = "Warden" }},
        ]
        [[objectives]]
        kind = "destroy"
        side = "Blue"
        {named}
    """
    table = Table()
    table.snapshot = dump(read_scenario(text).stage(actor(GM), "secret"))
    table.join("Ann", "Kestrel", "all")
    table.start("Blue")
    table.set_hp("Warden", 10).next_turn()
    assert table["Warden"].status is fate and table.battle.objectives[0].state is State.MET


def test_the_gms_kept_orders_run_before_the_roll():
    table = patrol("swn", morale="on").set_hp("Warden", 5)
    table.order(GM, "bridge evade", ship="Warden")
    assert table.next_turn()["Warden"].active and "bridge Gwen" in table.orders_run
    assert table.next_turn()["Warden"].status is Status.SURRENDERED


@pytest.mark.parametrize(("hull", "shaken"), [("Shuttle", False), ("Corvette", True)])
def test_the_loss_of_a_friend_weighs_by_its_size(hull, shaken):
    table = patrol()
    table.add(hull, "Red", "Friend")
    table.next_turn(2).set_hp("Friend", 0).next_turn()
    assert bool(rolls(table)) == shaken


@pytest.mark.parametrize("kind", ["destroy", "disable"])
def test_a_ship_that_fights_on_has_to_be_beaten_again(kind):
    table = patrol()
    table.gm(AddObjective(ObjectiveOrder(kind, ships="Warden")))
    table.set_hp("Warden", 10).passes("Ann")
    assert table.battle.objectives[0].state is State.MET and table.card("ending")
    table.answer("broken", "rally")
    assert table.battle.objectives[0].state is State.OPEN and not table.card("ending")
    assert table["Warden"].active and table.battle.turn
    table.gm(SetStatus("Warden", "surrendered"))
    assert table.battle.objectives[0].state is State.MET


def test_an_objective_that_the_gm_has_completed_stays_so_when_a_ship_fights_on():
    table = patrol(enemies=("Warden", "Other"))
    table.gm(AddObjective(ObjectiveOrder("destroy", optional=True)))
    table.gm(SetStatus("Warden", "surrendered"))
    table.gm(RuleOnObjective("", "complete"))
    table.gm(SetStatus("Warden", "active"))
    assert table.battle.objectives[0].state is State.MET


def test_a_card_that_lapses_with_the_round_closes_before_any_turn_opens():
    table = patrol(enemies=("Warden", "Bulwark"))
    table.edit("Bulwark", morale=12).set_hp("Warden", 5).next_turn()
    assert table.card("broken")
    while table.card("broken"):
        table.next_turn()
    kinds = [type(event).__name__ for event in table.events]
    assert kinds.index("CardClosed") < kinds.index("TurnOpened")


def test_a_side_still_rolls_after_players_have_manned_one_of_its_ships():
    table = leading()
    table.gm(Configure(options={"morale": "on"}))
    table.add("corvette", "Red", "Second", at="T15")
    table.put("Kestrel platoon 1", "F2").next_turn(2).answer("capture", "capture")
    assert table["Warden"].players
    assert "Second" in [roll.who.name for roll in rolls(table)]


def test_the_allies_of_a_hidden_players_ship_never_roll():
    table = patrol()
    table.add("Free Merchant", "Blue", "Friend")
    table.gm(SetSight("Kestrel", Sight.HIDDEN))
    assert not rolls(table.set_hp("Friend", 2).next_turn(2))


@pytest.mark.parametrize("command", [EditShip("Warden", "side", "Blue"), SetStance("auto", "Warden")])
def test_a_running_ship_stays_when_the_gm_gives_it_a_new_side_or_sends_it_back_to_its_objectives(command):
    table = routed()
    table.gm(command)
    assert table.next_turn(4)["Warden"].active


def test_a_triggers_stance_does_not_turn_a_running_ship_round():
    attack = trigger(round=2, stances='[{ stance = "attack", side = "Red" }]')
    table = started(ship("Crow", "Red", count=2), attack).set_hp("Warden", 12).next_turn(2)
    assert table["Warden"].routed and table.battle.stance_of(table["Warden"]).aim is Aim.FLEE


def escaped():
    """Warden has broken and then escaped in its own turn, which is still open."""
    table = patrol("swn", ("Warden", "Second", "Third"), morale="on").set_hp("Warden", 10).next_turn()
    table["Warden"].escape = {table["Kestrel"].id: 2}
    table.snapshot = dump(table.battle)
    table.dice(1, 1, 6, 6).order(GM, "bridge escape", ship="Warden")
    assert table["Warden"].status is Status.LEFT
    return table


def test_a_ship_that_fights_on_after_its_escape_is_in_the_fight_again():
    table = escaped()
    table.answer("broken", "rally")
    assert table.next_turn(2)["Warden"].active


def test_a_ship_that_the_gm_brings_back_in_the_turn_of_its_escape_runs_no_more():
    table = escaped()
    table.gm(SetStatus("Warden", "active"))
    assert table.battle.stance_of(table["Warden"]).aim is Aim.ATTACK
