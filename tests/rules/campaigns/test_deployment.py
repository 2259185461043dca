"""A campaign's ships and people go into the next set-up."""

import msgspec
import pytest

from tests.support.campaigns import Saga
from voidpost_rules.campaigns.battle_checks import check_can_open, check_can_start
from voidpost_rules.campaigns.deployment import party_entries
from voidpost_rules.campaigns.state import MAX_BATTLES, MAX_SHIPS
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.state.units import Crew
from voidpost_rules.exports.validation import validated_battle
from voidpost_rules.generator import generate
from voidpost_rules.hangar import BringShip
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios import shipped
from voidpost_rules.shipyard import can_refit
from voidpost_rules.snapshots import dump

SCENARIOS = {choice.key: choice.value for choice in shipped()}


def fleet(rules, count, hull=""):
    saga = Saga(rules)
    for number in range(count):
        saga.adjust("add-ship", hull or ("corvette" if rules == "intrepid" else "Corvette"), f"Heron {number}")
    return saga


def crewed(table):
    return [unit for unit in table.battle.units if unit.crew is Crew.PLAYERS]


@pytest.mark.parametrize("count", [1, 7])
@pytest.mark.parametrize("name", SCENARIOS)
def test_the_campaigns_ships_take_the_places_of_a_scenarios_own(name, count):
    saga = fleet(SCENARIOS[name].rules, count)
    table = saga.next(SCENARIOS[name])
    battle, ships = table.battle, crewed(table)
    assert sorted(unit.vessel for unit in ships) == sorted(saga.campaign.ships)
    assert len({unit.callsign for unit in battle.units}) == len(battle.units)
    assert not battle.size or len({unit.square for unit in ships}) == count
    named = [ship for each in (*battle.objectives, *battle.triggers) for ship in each.ships]
    named += [call.ship for trigger in battle.triggers for call in trigger.calls]
    assert all(map(battle.unit, named))
    validated_battle(msgspec.json.decode(table.snapshot))
    table.start()
    table.next_turn(2)


def test_the_scenarios_words_are_about_the_ship_that_came():
    table = fleet("combined", 1).next(SCENARIOS["first-contact"])
    assert table["Magpie"].commander.lines["arriving"][0].startswith("Good morning, Heron 0.")


@pytest.mark.parametrize(("ships", "count", "label"), [(1, 1, ""), (5, 4, "Bring four pilots home"), (10, 8, "")])
def test_an_objective_asks_for_the_same_share_of_the_ships(ships, count, label):
    survival = fleet("swn", ships).next(SCENARIOS["cinder-gap"]).battle.objectives[1]
    assert (survival.count, survival.label) == (count, label)


def test_an_enemy_gives_up_a_name_that_one_of_the_campaigns_ships_has():
    saga = Saga()
    saga.adjust("add-ship", "Free Merchant", "Magpie")
    table = saga.next(SCENARIOS["first-contact"])
    assert (table["Magpie"].side, table["Magpie 2"].side) == ("Wardens", "Pirates")


def test_a_campaign_with_no_ship_to_send_keeps_the_scenarios():
    saga = fleet("combined", 1)
    saga.adjust("sails", "no")
    assert [unit.name for unit in crewed(saga.next(SCENARIOS["first-contact"]))] == ["Kestrel"]


def test_a_standing_fleet_joins_a_side_of_its_name_and_a_secret_ship_is_hidden():
    saga = fleet("combined", 3)
    saga.adjust("fleet", "pirates", "Heron 1")
    saga.adjust("secret", "yes", "Heron 1")
    saga.adjust("fleet", "Navy", "Heron 2")
    table = saga.next(SCENARIOS["first-contact"])
    assert (table["Heron 1"].side, table["Heron 1"].hidden) == ("Pirates", True)
    assert "Heron 2" not in [unit.name for unit in table.battle.units]


def test_nobody_is_seated_on_two_hostile_sides():
    saga = fleet("combined", 2)
    saga.adjust("fleet", "Pirates", "Heron 1")
    for ship, seat, who in (("Heron 0", "bridge", "Ann"), ("Heron 1", "bridge", "Ann"), ("Heron 1", "gunnery", "Bob")):
        saga.adjust("seat", seat, ship, who)
    table = saga.next(SCENARIOS["first-contact"])
    assert (table["Heron 0"].players, table["Heron 1"].players) == ([table.person("Ann").id], [table.person("Bob").id])


def test_spare_seats_are_taken_again():
    saga = Saga("intrepid")
    saga.adjust("add-ship", "corvette", "Heron")
    table = saga.new_table()
    table.add("corvette", "Blue", "Heron", crew="players")
    table.add("fighter", "Red")
    for who, seat in (("Ann", "pilot"), ("Bob", "gunner"), ("Cat", "gunner")):
        table.join(who, "Heron", seat)
    held = {seat.name: table.battle.people[seat.player].name for seat in table["Heron"].seats}
    table["Heron"].vessel = saga["Heron"].id
    table.snapshot = dump(table.battle)
    table.start()
    saga.end()
    table = saga.next(generate("intrepid", ships=party_entries(saga.campaign), effort=0))
    assert {seat.name: table.battle.people[seat.player].name for seat in table["Heron"].seats} == held


def test_the_table_keeps_its_settings():
    saga = Saga()
    table = saga.next(SCENARIOS["first-contact"])
    table.gm(Configure(deadline="12h", npc_turns="auto", options={"actions": "command-points"}))
    table.start()
    saga.end()
    table = saga.next(SCENARIOS["bailiff"])
    settings = table.battle.settings
    assert (settings.deadline, settings.npc_turns, settings.options["actions"]) == (12 * 3600, "auto", "command-points")
    table.start()
    assert table["Kestrel"].on_points


def test_the_table_keeps_the_settings_of_a_battle_that_is_older_than_they_are():
    saga = Saga()
    table = saga.next(SCENARIOS["first-contact"])
    table.battle.settings.options = {}
    table.snapshot = dump(table.battle)
    table.start()
    saga.end()
    options = saga.next(SCENARIOS["first-contact"]).battle.settings.options
    assert (options["tactics"], options["morale"]) == ("off", "off")


def test_a_scenario_in_other_rules_is_refused():
    other = next(each for each in SCENARIOS.values() if GAMES[each.rules].space is not GAMES["swn"].space)
    with pytest.raises(Refusal, match="is written for intrepid"):
        Saga("swn").next(other)


def test_its_crew_gets_no_free_repair_or_refit_in_the_set_up():
    saga = fleet("combined", 1)
    as_bought = saga["Heron 0"].ship
    saga.adjust("hp", 5)
    table = saga.next(SCENARIOS["first-contact"])
    table.join("Ann", "Heron 0")
    with pytest.raises(Refusal, match="as its campaign has it"):
        table.do("Ann", BringShip(as_bought))
    assert not can_refit(table.battle, table.person("Ann").user, table["Heron 0"])


def test_the_limits_are_named():
    saga = fleet("combined", 1)
    table = saga.next(SCENARIOS["first-contact"])
    table.add("Shuttle", "Wardens", crew="players")
    table.start()
    saga.campaign.ships |= {str(number): saga["Heron 0"] for number in range(MAX_SHIPS - 1)}
    with pytest.raises(Refusal, match="at most 200 ships"):
        check_can_start(saga.campaign, table.battle)
    saga.campaign.chapters = dict.fromkeys(range(MAX_BATTLES))
    with pytest.raises(Refusal, match="at most 500 battles"):
        check_can_open(saga.campaign)
