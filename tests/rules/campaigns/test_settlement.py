"""What a battle's result does to its campaign."""

import pytest

from tests.support.campaigns import Saga
from tests.support.table import GM, actor
from voidpost_rules.campaigns.deployment import update_set_up
from voidpost_rules.campaigns.settlement import amend, can_count, settle, unsettle
from voidpost_rules.campaigns.state import MAX_SHIPS
from voidpost_rules.campaigns.views import visible_campaign
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Character
from voidpost_rules.core.commands.lifecycle import End, NameGm, Start
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.commands.seating import Join, Leave
from voidpost_rules.core.commands.staging import SetSide
from voidpost_rules.core.state.units import Crew
from voidpost_rules.snapshots import dump


def skirmish(rules="swn", **kestrel):
    saga = Saga(rules)
    table = saga.new_table()
    table.add("Patrol Boat", "Blue", "Kestrel", **kestrel)
    table.add("Free Merchant", "Red", "Magpie")
    table.join("Ann", "Kestrel", "bridge")
    table.join("Bob", "Kestrel", "gunnery")
    return saga, table


def crew(saga, ship):
    return {seat: saga.campaign.members[member].name for seat, member in saga[ship].seats.items()}


def test_damage_ammunition_and_disabled_systems_are_kept():
    saga, table = skirmish(edit={"weapons": "Torpedo Launcher, Plasma Beam"})
    table.start()
    table.set_hp("Kestrel", 9).edit("Kestrel", weapons="Torpedo Launcher (ammo 1), Plasma Beam (disabled)", drive="1/2")
    saga.end()
    ship, as_new = saga.unit("Kestrel"), saga["Kestrel"].unit_as_new(table.game)
    assert (ship.hp, ship.weapons[0].charges, ship.weapons[1].condition, ship.drive) == (9, 1, "disabled", 1)
    assert (as_new.hp, as_new.weapons[0].charges, as_new.weapons[1].condition, as_new.drive) == (25, 4, "working", 2)


def test_an_enemy_that_fights_on_is_no_part_of_the_campaign():
    saga, table = skirmish()
    table.start()
    saga.end()
    assert [vessel.name for vessel in saga.campaign.ships.values()] == ["Kestrel"]


def test_a_ship_that_surrenders_to_the_players_is_a_prize_and_is_laid_up():
    saga, table = skirmish()
    table.start()
    table.gm(SetStatus("Magpie", "surrendered"))
    saga.end()
    assert saga["Magpie"].laid_up and saga.unit("Magpie").crew is Crew.PLAYERS
    assert saga.campaign.story[0].gained == ["Magpie"]
    assert [vessel.name for vessel in saga.campaign.sailing] == ["Kestrel"]


@pytest.mark.parametrize("status", ["destroyed", "surrendered", "disabled"])
def test_a_ship_that_is_left_to_the_enemy_is_lost(status):
    saga, table = skirmish()
    table.start()
    table.gm(SetStatus("Kestrel", status))
    saga.end()
    assert not saga.campaign.ships and saga.campaign.story[0].lost == ["Kestrel"]


def test_a_disabled_ship_is_kept_if_its_side_holds_the_field():
    saga, table = skirmish()
    table.add("Patrol Boat", "Blue", "Friend")
    table.start()
    table.gm(SetStatus("Kestrel", "disabled"))
    table.gm(SetStatus("Magpie", "destroyed"))
    saga.end()
    assert [vessel.name for vessel in saga.campaign.ships.values()] == ["Kestrel"]


def test_who_sat_where_is_kept_except_for_whoever_left():
    saga, table = skirmish()
    table.start()
    table.do("Bob", Leave())
    saga.end()
    assert crew(saga, "Kestrel") == {"bridge": "Ann"}


def test_a_player_who_is_away_with_the_boarders_keeps_their_seat():
    saga, table = skirmish(edit={"platoons": 2, "troops": 1})
    table.start(first="Blue")
    table.order("Ann", "board launch", target="Magpie", go=True)
    table.next_turn()
    assert table["Kestrel"].seat("bridge").player is None
    saga.end()
    assert crew(saga, "Kestrel") == {"bridge": "Ann", "gunnery": "Bob"}
    assert len(saga.campaign.ships) == 1


def test_each_character_has_a_record_of_their_own():
    saga, table = skirmish()
    table.start()
    saga.end()
    table = saga.new_table()
    table.add("Patrol Boat", "Blue", "Heron")
    table.add("Free Merchant", "Red", "Magpie", edit={"max-hp": 1})
    table.do(actor("Ann", character=Character(7, "Vex")), Join("Heron", "all"))
    table.start(first="Blue")
    table.dice(20, 6, 6, 6).order("Ann", "gunnery fire-one", target="Magpie", weapon="plasma", now=True)
    table.gm(SetStatus("Magpie", "destroyed"))
    saga.end()
    records = {
        saga.campaign.name_of(each): (each.battles, each.victories, each.deeds)
        for each in saga.campaign.careers.values()
    }
    assert records == {"Ann": (1, 0, []), "Bob": (1, 0, []), "Vex": (1, 1, ["Defeated Magpie at The battle"])}


def test_a_ship_that_stood_in_for_the_campaigns_own_does_not_sail_with_them():
    saga, table = skirmish()
    table.start()
    saga.end()
    table = saga.new_table()
    table.add("Strike Fighter", "Blue", "Kestrel", crew="players")
    table.add("Free Merchant", "Red", "Magpie")
    table.start()
    saga.end()
    assert saga["Kestrel 2"].laid_up and saga["Kestrel"].ship.hull == "Patrol Boat"


def test_a_battle_in_other_rules_is_an_aside():
    saga = Saga("swn")
    table = saga.new_table("intrepid")
    table.add("fighter", "Blue", "Tern")
    table.add("fighter", "Red", "Shrike")
    table.join("Ann", "Tern")
    table.start()
    saga.end()
    assert saga.campaign.story[0].aside and not (saga.campaign.ships or saga.campaign.careers)


def test_a_hidden_ship_changes_nothing_that_the_table_sees():
    def seen(with_lurker):
        saga, table = skirmish()
        if with_lurker:
            table.add("Corvette", "Red", "Lurker", hidden=True)
        table.start()
        if with_lurker:
            table.gm(SetStatus("Lurker", "disabled"))
        table.gm(SetStatus("Magpie", "destroyed"))
        saga.end()
        return visible_campaign(saga.campaign, actor("Ann").user), saga.entry

    assert seen(True) == seen(False)


def test_a_full_campaign_takes_no_prize():
    saga, table = skirmish()
    table.start()
    saga.adjust("add-ship", "Shuttle")
    (model,) = saga.campaign.ships.values()
    saga.campaign.ships = {str(number): model.copy() for number in range(MAX_SHIPS - 1)}
    table.gm(SetStatus("Magpie", "surrendered"))
    saga.end()
    assert len(saga.campaign.ships) == MAX_SHIPS and saga["Kestrel"]


def test_taking_a_result_back_leaves_what_has_been_changed_beside_it():
    saga, table = skirmish()
    table.start()
    result = saga.end().number
    saga.adjust("stores", "+5 ore")
    saga.record(unsettle(saga.campaign, [saga.undoable(result)]))
    assert (saga.campaign.ships, saga.campaign.chapters, saga.campaign.stores) == ({}, {}, {"ore": 5})


def test_a_result_cannot_be_taken_back_past_a_change_to_its_ship():
    saga, table = skirmish()
    table.start()
    result = saga.end().number
    saga.adjust("hp", 3)
    with pytest.raises(Refusal, match="cannot be taken out: Kestrel has changed since"):
        unsettle(saga.campaign, [saga.undoable(result)])


def test_a_ruling_after_the_end_amends_the_result_and_is_taken_back_with_it():
    saga = Saga("intrepid")
    table = saga.new_table()
    table.add("frigate", "Blue", "Valiant")
    table.add("frigate", "Red", "Tyrant")
    table.join("Ann", "Valiant")
    table.start()
    table.gm(SetStatus("Tyrant", "a hulk"))
    result = saga.end().number
    assert saga.campaign.story[0].gained == ["Tyrant for Blue"]
    saga.adjust("stores", "+5 ore")
    was = table.battle
    table.answer("salvage", "nobody")
    ruling = saga.record(amend(saga.campaign, [saga.undoable(result)], was, table.battle)).number
    assert saga.campaign.story[0].gained == [] and saga.campaign.stores == {"ore": 5}
    saga.record(unsettle(saga.campaign, [saga.undoable(ruling), saga.undoable(result)]))
    assert not (saga.campaign.ships or saga.campaign.chapters)
    assert [gm.name for gm in saga.campaign.gms] == [GM]


def test_running_a_battle_makes_nobody_a_gm_of_the_campaign():
    saga, table = skirmish()
    table.gm(NameGm(actor("Cat")))
    table.start()
    saga.end()
    assert [gm.name for gm in saga.campaign.gms] == [GM]


@pytest.mark.parametrize("takes_it_up", [False, True])
def test_naming_the_campaigns_gm_makes_a_battle_count_only_once_they_run_it(takes_it_up):
    saga, table = skirmish()
    table.battle.people[0].user = actor("Cat").user
    table.snapshot = dump(table.battle)
    for _ in range(2):
        table.do("Cat", NameGm(actor(GM)))
    table.do(GM if takes_it_up else "Cat", Start())
    table.do("Cat", NameGm(actor(GM)))
    table.do("Cat", End(winner="Blue"))
    assert can_count(saga.campaign, table.battle, 1) == takes_it_up
    saga.record(settle(saga.campaign, table.battle, 1))
    assert (saga.campaign.story[0].aside, saga.entry.credits > 0) == (not takes_it_up, takes_it_up)


def test_a_rewound_result_is_no_secret_though_a_secret_ship_took_part():
    saga, table = skirmish()
    table.add("Shuttle", "Blue", "Wraith", hidden=True, crew=Crew.PLAYERS)
    table.start()
    result = saga.end()
    assert saga["Wraith"].secret
    assert not unsettle(saga.campaign, [saga.undoable(result.number)]).entry.secret


def platoon_sent(order):
    saga, table = skirmish(edit={"platoons": 2, "troops": 1})
    table.edit("Magpie", drive=0).start(first="Blue")
    table.order("Ann", order, target="Magpie", now=True)
    assert table["Kestrel"].troops == 0
    return saga, table


def test_a_platoon_that_is_still_in_its_shuttle_comes_home():
    saga, _ = platoon_sent("board launch")
    saga.end()
    assert saga.unit("Kestrel").troops == 1


@pytest.mark.parametrize(("winner", "troops"), [("", 1), ("Blue", 1), ("Red", 0)])
def test_a_platoon_on_an_enemys_deck_comes_home_unless_the_enemy_holds_the_field(winner, troops):
    saga, _ = platoon_sent("board attempt")
    saga.end(winner)
    assert saga.unit("Kestrel").troops == troops


def test_a_platoon_that_has_taken_a_prize_comes_home_from_it():
    saga, table = platoon_sent("board attempt")
    table.answer("boarding", "play")
    table.answer("boarding", "capture")
    assert table["Magpie"].troops == 1
    saga.end()
    assert (saga.unit("Kestrel").troops, saga.unit("Magpie").troops) == (1, 0)


def boarded_and_taken(table, by, ship):
    table.edit(by, platoons=2, troops=1).edit(ship, drive=0)
    table.order(GM, "board attempt", ship=by, target=ship, now=True)
    table.answer("boarding", "play")
    table.answer("boarding", "capture")
    assert table[ship].side == table[by].side


def kestrel_taken():
    saga, table = skirmish()
    table.add("Patrol Boat", "Blue", "Friend")
    table.add("Patrol Boat", "Red", "Rook")
    table.start(first="Red")
    boarded_and_taken(table, "Rook", "Kestrel")
    return saga, table


def test_a_ship_that_boarders_take_in_its_first_battle_is_a_loss():
    saga, _ = kestrel_taken()
    saga.end("Red")
    assert (saga.campaign.ships, saga.campaign.story[0].lost) == ({}, ["Kestrel"])


def test_a_ship_that_is_taken_back_in_its_first_battle_is_the_players_and_earns_its_fee():
    saga, table = kestrel_taken()
    while table["Friend"] not in table.battle.acting:
        table.next_turn()
    boarded_and_taken(table, "Friend", "Kestrel")
    # 2% of two Patrol Boats and a Free Merchant.
    assert saga.end("Blue").lines == [("Reward for the victory", 110_000)]
    assert ([vessel.name for vessel in saga.campaign.sailing], saga["Kestrel"].prize) == (["Kestrel"], False)


def second_battle():
    """The campaign's Kestrel, with Ann at its helm, has an ally in the Navy's Friend."""
    saga = Saga("swn")
    saga.adjust("add-ship", "Patrol Boat", "Kestrel")
    saga.adjust("seat", "bridge", player="Ann")
    table = saga.new_table()
    table.add("Patrol Boat", "Navy", "Friend")
    table.add("Patrol Boat", "Blue", "Kestrel", crew=Crew.PLAYERS)
    table.add("Patrol Boat", "Red", "Rook")
    table.gm(SetSide("Blue", ally="Navy"))
    update_set_up(saga.campaign, table.battle, 0)
    table.snapshot = dump(table.battle)
    table.join("Ann", "Kestrel", "bridge")
    return saga, table


def test_a_ship_that_its_captors_give_up_is_no_prize_and_keeps_its_crew():
    saga, table = second_battle()
    table.start(first="Red")
    boarded_and_taken(table, "Rook", "Kestrel")
    table.gm(SetStatus("Kestrel", "surrendered"))
    saga.end("Blue")
    assert (saga["Kestrel"].prize, saga["Kestrel"].laid_up, saga.campaign.story[0].gained) == (False, False, [])
    assert crew(saga, "Kestrel") == {"bridge": "Ann"}


def test_an_allys_platoon_does_not_come_home_with_the_players():
    saga, table = second_battle()
    table.add("Patrol Boat", "Blue", "Wingman")
    table.start(first="Blue")
    boarded_and_taken(table, "Wingman", "Rook")
    saga.end("Blue")
    assert (saga.unit("Kestrel").troops, saga.unit("Rook").troops) == (0, 0)


def test_a_player_is_known_as_the_character_whom_they_last_played():
    saga = Saga("swn")
    vex, rook = Character(1, "Vex"), Character(2, "Rook")
    for character in (vex, rook, vex):
        table = saga.new_table()
        table.add("Patrol Boat", "Blue")
        table.add("Free Merchant", "Red")
        table.do(actor("Ann", character=character), Join(table.battle.units[0].callsign))
        table.start()
        saga.end()
        assert saga.campaign.known_as(saga.campaign.member(actor("Ann").user).id) == character.name
