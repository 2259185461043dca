"""The ten crises, and the GM's buttons."""

import pytest

from tests.rules.swn.skirmish import modifiers, skirmish
from tests.support.openings import duel
from tests.support.refusals import refused
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.staging import EditShip, SetMarker
from voidpost_rules.core.state.events import Ordered, Shot
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.mechanics.catalogue import BOOK
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

ACUTE = ["Cargo Loss", "Crew Lost", "Fuel Bleed", "Hull Breach"]
CONTINUING = ["Armor Loss", "Engine Lock", "Haywire Systems", "System Damage", "Target Decalibration"]


def suffering(kind, *faces, hull="Free Merchant", **more):
    table = skirmish(hull, **more)
    table.dice(*faces).crisis("Kestrel", kind)
    return table


def buttons(table):
    card = table.card("crisis")
    return [answer.label for answer in table.game.cards["crisis"].answers(table.game, table.battle, card)]


def losses(table, ship="Kestrel"):
    return table.game.space.losses(table[ship])


def test_the_d10_gives_the_crises_in_the_books_order():
    assert list(BOOK.crises) == sorted([*ACUTE, *CONTINUING, "VIP Imperiled"])
    for face, kind in enumerate(BOOK.crises, 1):
        assert f"suffers a crisis: {kind}." in suffering("", face).notes


@pytest.mark.parametrize("kind", ACUTE)
def test_an_acute_crisis_strikes_at_the_end_of_the_next_round_and_is_gone(kind):
    table = suffering(kind)
    assert buttons(table) == ["Resolve", "Swap", "Strike now", "One more round"]
    assert table.next_turn(3).crises("Kestrel") == [kind]
    assert f"{kind} strikes" in table.next_turn().notes
    assert (table.crises("Kestrel"), table.card("crisis")) == ([], None)


@pytest.mark.parametrize("kind", CONTINUING)
def test_a_continuing_crisis_lasts_until_it_is_resolved(kind):
    table = suffering(kind)
    assert buttons(table) == ["Resolve", "Swap"]
    assert table.next_turn(6).crises("Kestrel") == [kind]


@pytest.mark.parametrize("kind", ACUTE + CONTINUING)
def test_a_crisis_that_the_gm_resolves_leaves_no_harm(kind):
    table = suffering(kind)
    table.answer("crisis", "resolve")
    table.next_turn(4)
    assert (table.conditions("Kestrel"), losses(table), table["Kestrel"].hp) == ([], [], 20)


@pytest.mark.parametrize("kind", ACUTE + CONTINUING)
def test_every_crisis_ends_with_the_battle(kind):
    table = suffering(kind)
    table.gm(End())
    assert table.conditions("Kestrel") == []


def test_one_more_round_puts_off_the_strike():
    table = suffering("Fuel Bleed")
    table.answer("crisis", "delay")
    assert "end of round 3" in table.card("crisis").text
    assert losses(table.next_turn(5)) == []
    assert losses(table.next_turn()) == ["its fuel"]


@pytest.mark.parametrize(
    ("words", "name"), [("engine lock", "Engine Lock"), ("Bees in the vents", "Bees in the vents"), ("", "Armor Loss")]
)
def test_swap_takes_another_crisis_the_gms_own_words_or_the_die(words, name):
    table = suffering("System Damage")
    table.answer("crisis", "swap", words)
    assert table.conditions("Kestrel") == [f"{name} (until resolved)"]


def test_a_word_that_fits_two_crises_is_asked_about():
    with refused("could be Armor Loss or Cargo Loss"):
        suffering("loss")


def test_armor_loss_halves_armor_down_and_twice_halves_twice():
    table = suffering("Armor Loss", hull="Fleet Cruiser")
    assert table["Kestrel"].armor_now == 7
    table.crisis("Kestrel", "Armor Loss")
    table.next_turn().edit("Warden", weapons="Reaper Battery")
    table.dice(20, 4, 4, 4).npc("gunnery fire-one", target="Kestrel")
    assert table.shot.stopped == 3


def test_cargo_loss_takes_1d10_tenths_of_what_is_left():
    table = suffering("Cargo Loss")
    table.dice(5).answer("crisis", "strike")
    table.crisis("Kestrel", "Cargo Loss")
    table.dice(5).answer("crisis", "strike")
    assert (table["Kestrel"].cargo, losses(table)) == (40, ["75% of its cargo"])


@pytest.mark.parametrize(("fittings", "dead"), [("none", 10), ("Extended Life Support", 10), ("Extended Medbay", 5)])
def test_crew_lost_takes_a_tenth_of_the_most_crew_and_a_medbay_halves_the_dead(fittings, dead):
    table = suffering("Crew Lost", hull="Fleet Cruiser", own={"fittings": fittings})
    table.answer("crisis", "strike")
    assert (table["Kestrel"].aboard, table["Kestrel"].dead, table["Kestrel"].injured) == (130, dead, 20 - dead)


def test_with_no_npc_crew_left_crew_lost_falls_on_a_player():
    table = suffering("Crew Lost", own={"aboard": 1})
    table.dice(2).answer("crisis", "strike")
    assert table.crises("Kestrel") == ["Mortal Wound"]


@pytest.mark.parametrize(("fittings", "skill"), [("none", {"crew": -1}), ("Automation Support", {})])
def test_once_the_npc_crew_is_lost_only_robots_work_an_empty_seat_at_skill_0(fittings, skill):
    table = suffering("Crew Lost", own={"aboard": 2, "fittings": fittings}, seat="captain")
    table.answer("crisis", "strike")
    table.ann("comms sensor-ghost")
    assert modifiers(table.check.roll) == skill


def test_an_npc_ship_that_loses_its_last_hand_is_disabled():
    table = skirmish(theirs="Strike Fighter")
    table.crisis("Warden", "Crew Lost")
    table.answer("crisis", "strike")
    assert table["Warden"].status is Status.DISABLED


def test_engine_lock_stops_bridge_actions_but_not_general_ones():
    table = suffering("Engine Lock")
    with refused("Engine Lock.*/crisis deal"):
        table.ann("bridge escape")
    table.ann("crew duty", seat="bridge")
    assert table.left("Kestrel", "bridge") == ""


def test_each_haywire_systems_costs_an_action_every_turn():
    table = skirmish(crew="elite")
    table.crisis("Warden", "Haywire")
    table.crisis("Warden", "Haywire")
    assert [table.next_turn(turns)["Warden"].points for turns in (1, 2)] == [3, 3]


@pytest.mark.parametrize(("hull", "dice"), [("Shuttle", 1), ("Corvette", 2), ("Fleet Cruiser", 3), ("Battleship", 4)])
def test_a_hull_breach_does_1d10_for_each_step_of_class_past_all_armor(hull, dice):
    table = suffering("Hull Breach", hull=hull)
    table.dice(*[10] * dice).answer("crisis", "strike")
    assert table["Kestrel"].max_hp - table["Kestrel"].hp == 10 * dice


def test_a_hull_breach_can_wreck_the_ship():
    table = suffering("Hull Breach")
    table.dice(10, 10).answer("crisis", "strike")
    assert table["Kestrel"].status is Status.DESTROYED


@pytest.mark.parametrize(("face", "harm"), [(2, "Sandthrower disabled"), (3, "drive damaged")])
def test_system_damage_strikes_a_random_system_and_ends_by_emergency_repairs(face, harm):
    table = suffering("System Damage", face)
    assert table.conditions("Kestrel") == ["System Damage (until resolved)", harm]
    table.dice(6, 6).ann("engineering emergency-repairs")
    assert table.conditions("Kestrel") == []


def test_system_damage_destroys_a_disabled_system_and_leaves_nothing_to_resolve():
    table = suffering("System Damage", 1, own={"weapons": "Sandthrower (disabled)"})
    assert table.conditions("Kestrel") == ["Sandthrower destroyed"]


@pytest.mark.parametrize("action", ["fire-all", "fire-one", "target-systems"])
def test_target_decalibration_silences_the_guns(action):
    with refused("Target Decalibration.*/crisis deal"):
        suffering("Target Decalibration").ann(f"gunnery {action}", target="Warden")


def test_a_kept_shot_fires_if_the_guns_are_recalibrated_first():
    table = suffering("Target Decalibration").next_turn()
    table.ann("gunnery fire-one", target="Warden")
    table.answer("crisis", "resolve")
    assert table.next_turn().every(Shot)


@pytest.mark.parametrize(("face", "fate"), [(12, "loses half their HP"), (11, "is mortally wounded")])
def test_a_vip_saves_at_once_against_16_less_level_and_str_or_con(face, fate):
    assert fate in suffering("VIP", face, level=3, con=1).notes


def test_a_natural_1_fails_any_save():
    assert "is mortally wounded" in suffering("VIP", 1, level=20).notes


def test_npc_crew_get_one_free_try_to_stabilise_the_victim():
    assert suffering("VIP", 2, 4, 5).crises("Kestrel") == []
    assert suffering("VIP", 2, 4, 4).crises("Kestrel") == ["Mortal Wound"]


def dying():
    """In the enemy's turn, Ann is mortally wounded, with Bo at comms."""
    table = skirmish(seat="bridge")
    table.join("Bo", "Kestrel", "comms")
    table.next_turn().order("Bo", "comms sensor-ghost")
    table.dice(2, 2).crisis("Kestrel", "VIP")
    return table


def test_a_dying_character_holds_the_kept_orders_until_a_crewmate_helps():
    table = dying()
    assert table.conditions("Kestrel") == ["Mortal Wound (by the end of its turn in round 2)"]
    table.next_turn()
    assert (table.every(Ordered), table.owing) == ([], ["Bo", "Ann"])
    with refused("You are the one who is dying"):
        table.ann("crisis deal")
    table.order("Bo", "crisis deal")
    table.dice(6, 6).answer("ruling", "standard")
    assert (table.check.label, table.crises("Kestrel"), table.card("death")) == ("Heal", [], None)


@pytest.mark.parametrize(("answer", "players", "aboard"), [("survive", 2, 3), ("die", 1, 2)])
def test_a_players_character_dies_only_when_the_gm_confirms_it(answer, players, aboard):
    table = dying().next_turn(2)
    assert len(table["Kestrel"].players) == 2
    table.answer("death", answer)
    assert (len(table["Kestrel"].players), table["Kestrel"].aboard) == (players, aboard)


def test_a_character_who_dies_away_from_their_seat_goes_no_further():
    table = dying().edit("Kestrel", troops=1).next_turn()
    table.ann("board launch", go=True)
    assert table["Kestrel shuttle"].players
    table.next_turn().answer("death", "die")
    assert table["Kestrel shuttle"].players == []


def test_a_wound_in_the_middle_of_a_turn_leaves_the_whole_of_the_next():
    table = skirmish()
    table.ann("comms sensor-ghost")
    table.crisis("Kestrel", "VIP")
    assert "its turn in round 2" in table.card("crisis").text
    assert table.next_turn(2).card("death") is None
    assert table.next_turn().card("death")


def test_system_damage_follows_its_weapon_when_the_gm_edits_the_list():
    table = duel(Ann="all")
    table.gm(EditShip("Kestrel", "weapons", "Sandthrower and Plasma Beam"))
    table.dice(2).gm(ImposeCrisis("Kestrel", "System Damage"))
    table.gm(EditShip("Kestrel", "weapons", "Plasma Beam (disabled), Sandthrower"))
    table.answer("crisis", "resolve")
    assert all(weapon.ready for weapon in table["Kestrel"].weapons)


def test_an_aimed_shot_follows_its_mark_when_the_gm_edits_the_list():
    table = duel(Ann="all")
    table.gm(EditShip("Warden", "weapons", "Sandthrower and Plasma Beam"))
    table.order("Ann", "gunnery target-systems", target="Warden", system="Plasma Beam", keep=True)
    table.gm(EditShip("Warden", "weapons", "Plasma Beam and Sandthrower"))
    assert table["Warden"].system(table["Kestrel"].kept[0].args["system"]).name == "Plasma Beam"


def test_a_locked_ship_flies_on_up_to_what_stops_it():
    table = duel("combined", Ann="all")
    table.gm(SetMarker("Rock", "asteroids", "G9"))
    table.gm(ImposeCrisis("Kestrel", "Engine Lock"))
    table.passes("Ann")
    assert (str(table["Kestrel"].square), table["Kestrel"].crash_stopped) == ("F9", True)


def test_crew_lost_speaks_of_the_pilot_where_there_is_no_other_crew():
    text = suffering("Crew Lost", hull="Strike Fighter").card("crisis").text
    assert "Whoever flies it will have to make a Physical save" in text and "no crew to send" in text
    assert "A tenth of the crew" in suffering("Crew Lost", hull="Corvette").card("crisis").text


def test_a_ship_that_the_gm_has_given_no_crew_keeps_its_skill():
    table = skirmish(own={"aboard": 0}, seat="bridge")
    table.ann("comms sensor-ghost")
    assert modifiers(table.check.roll) == {"crew": 1}
