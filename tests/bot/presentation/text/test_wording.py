"""What the bot says is true of the ship and the moment that it is said of."""

from tests.rules.core.boarding.raid import leading
from tests.rules.intrepid.sortie import Sortie
from tests.support.openings import duel
from tests.support.table import Table, actor
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import MyTurn
from voidpost.presentation.screens.alerts import alerts
from voidpost.presentation.screens.panel import turn_panel
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.status import conditions, roll_call
from voidpost.presentation.text.story_lines import markdown
from voidpost.storage.steps import Step
from voidpost_rules.core.commands.overrides import SetStatus


def look_at(table, who=None):
    return BattleView.at(Step.of(1, table.step, table.battle, table.events), who and actor(who).user)


def story(table):
    return markdown(narrate(table.battle, table.events))


def panel_text(table, who):
    return turn_panel(look_at(table, who), [], MyTurn()).blocks[0]


def test_a_repair_that_restores_hp_is_marked_as_a_success():
    table = Sortie("heavy cruiser").set_hp("Kestrel", 1).go()
    table.dice(2).ann("repair")
    assert "Repair ✅ +1" in story(table) and "vs 10" not in story(table)


def test_a_dogfight_says_who_suffers_it_and_until_whose_turn():
    table = Table("swn")
    table.add("Strike Fighter", "Blue", "Kestrel")
    table.add("Corvette", "Red", "Warden")
    table.join("Ann", "Kestrel", "all")
    table.start("Blue")
    table.dice(1, 1, 6, 6).order("Ann", "bridge dogfight", target="Warden", now=True)
    assert "Warden is at -2 to hit Kestrel until Kestrel's next turn" in story(table)
    assert "Dogfight (-2 to attacks on it by Warden)" in conditions(look_at(table), table["Kestrel"])


def test_wingmen_in_a_flight_are_not_listed_as_gone():
    table = Sortie("fighter", "corvette")
    table.add("fighter", "Blue", "Wing", at="E5", facing="E")
    table.go().ann("flight")
    status = "\n".join(roll_call(look_at(table)))
    assert "merged into Kestrel's flight" in status and "one from the battle" not in status


def test_a_player_who_falls_on_a_deck_is_pinged_and_offered_the_seat_that_join_would_give():
    table = leading()
    table.set_hp("Kestrel platoon 1", 0)
    [ping] = alerts(look_at(table))
    assert ping.users == [actor("Ann").user] and "Press Join for a seat on Kestrel" in ping.reason
    assert "Press Join for a seat on Kestrel" in panel_text(table, "Ann")


def test_a_spare_seat_counts_as_a_way_back_in():
    table = duel(Ann="all")
    table.add("Patrol Boat", "Blue", "Osprey", crew="players")
    table.join("Bob", "Osprey", "all")
    table.gm(SetStatus("Kestrel", "surrendered"))
    assert "**Kestrel has surrendered.**" in panel_text(table, "Ann")
    assert "Press Join for a seat on Osprey" in panel_text(table, "Ann")
    table.join("Ann", "Osprey")
    assert table.person("Ann").id in table["Osprey"].players


def test_a_death_that_the_gm_confirms_pings_its_player():
    table = Table("swn")
    table.add("Strike Fighter", "Blue", "Kestrel")
    table.add("Corvette", "Red", "Warden")
    table.join("Ann", "Kestrel", "all")
    table.start("Blue")
    table.set_hp("Kestrel", 0).answer("death", "die")
    [ping] = alerts(look_at(table))
    assert ping.users == [actor("Ann").user] and "Your character has died" in ping.reason


async def test_a_hail_on_the_enemys_turn_does_not_say_that_my_turn_is_done(server):
    await server.skirmish("swn", first="Red")
    reply = await server.ann.slash("hail", target="Magpie")
    assert "It is not your turn" in reply and "You are done" not in reply


async def test_a_ship_with_no_pilot_is_not_told_of_a_pilots_turn(server):
    await server.skirmish("swn")
    page = await server.ann.slash("help", topic="crisis deal")
    assert "Success ends the crisis" in page and "pilot's whole turn" not in page


async def test_a_crisis_in_the_gms_words_is_warned_of_once_and_takes_no_second_stop(server):
    await server.skirmish("swn")
    words = "The coffee machine in the wardroom has woken, and demands wages"
    await server.gm.slash("gm crisis", ship="Kestrel", kind=words)
    assert "has…**" in server.post("suffers a crisis")
    assert f"⚠️ “{words}”" in await server.bob.slash("turn")
