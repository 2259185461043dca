"""Threats and weak spots."""

import pytest

from tests.rules.swn.skirmish import WIN, Skirmish
from tests.support.refusals import refused
from tests.support.table import GM, actor
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.suggestions import suggest
from voidpost_rules.core.flow.replies import replies
from voidpost_rules.core.state.events import Ordered, Shot
from voidpost_rules.engine import new_battle
from voidpost_rules.swn.mechanics.notes import ThreatAnnounced, ThreatLanded, ThreatLapsed
from voidpost_rules.swn.mechanics.threats import is_on

LOCK, RUN, INTRUSION, GRAPPLE = 1, 2, 3, 4
FIVE = {"Ann": "captain", "Bob": "engineering", "Cat": "comms", "Dan": "bridge", "Eve": "gunnery"}


def set_up(crew=None, mine="Corvette", theirs="Patrol Boat", rules="swn", **foe):
    table = Skirmish(rules)
    table.gm(Configure(options={"tactics": "on"}))
    table.add(mine, "Blue", "Kestrel")
    table.add(theirs, "Red", "Warden", **foe)
    for name, seat in (crew or {"Ann": "all"}).items():
        table.join(name, "Kestrel", seat)
    return table


def threatened(face, crew=None, **more):
    """The Warden has announced a threat and passed, and it is the Kestrel's turn."""
    return announcing(face, crew, **more).next_turn()


def announcing(face, crew=None, **more):
    """The Warden has announced a threat, and waits for the GM to run its turn."""
    table = set_up(crew, **more)
    table.start(first="Blue")
    *others, last = crew or ["Ann"]
    for name in others:
        table.passes(name)
    table.dice(face).passes(last)
    return table


def offered(table):
    (threat,) = table.game.space.threats(table.battle)
    found = replies(table.game, table.battle, threat, table["Kestrel"])
    return {reply.act.action.label: reply for reply in found}


def suggested(table, name):
    steps = suggest(table.game, table.battle, table.person(name), table["Kestrel"]).steps
    return [step.title for step in steps]


def test_tactics_is_on_in_new_combined_battles_only():
    battles = {rules: new_battle(actor(GM), "", rules) for rules in ("combined", "swn")}
    assert {rules: is_on(battle) for rules, battle in battles.items()} == {"combined": True, "swn": False}
    battles["combined"].settings.options.clear()
    assert not is_on(battles["combined"]), "A battle from before the setting keeps its rules"


def test_a_threat_is_announced_as_the_turn_opens_and_costs_an_action():
    table = announcing(LOCK)
    assert table.turn == (1, "Red")
    assert table["Warden"].threat.name == "Weapons lock"
    assert table["Warden"].points == 2


@pytest.mark.parametrize(
    ("face", "hp", "crisis"),
    [
        (LOCK, 37, "Hull Breach"),
        (RUN, 37, "Armor Loss"),
        (INTRUSION, 37, "Target Decalibration"),
        (GRAPPLE, 37, "Engine Lock"),
    ],
)
def test_an_unanswered_threat_lands_past_armor_with_its_crisis(face, hp, crisis):
    table = threatened(face).next_turn()
    assert (table["Kestrel"].hp, table.crises("Kestrel")) == (hp, [crisis])


def test_a_threats_damage_is_traded_only_to_save_the_ship():
    table = threatened(RUN)
    table.dice(6, 6, 6).passes("Ann")
    with refused("No hit can be traded"):
        table.order("Ann", "crisis trade")
    table = threatened(RUN).set_hp("Kestrel", 18)
    table.dice(6, 6, 6, 5).passes("Ann")
    assert (table["Kestrel"].hp, table.crises("Kestrel")) == (18, ["Fuel Bleed", "Armor Loss"])


@pytest.mark.parametrize(
    ("face", "action", "dice"),
    [
        (LOCK, "comms sensor-ghost", (6, 6)),
        (LOCK, "engineering boost", (6, 6)),
        (RUN, "bridge pursue", WIN),
        (RUN, "captain gambit", WIN),
        (INTRUSION, "comms crash-systems", WIN),
        (INTRUSION, "captain gambit", WIN),
        (GRAPPLE, "bridge pursue", WIN),
        (GRAPPLE, "engineering boost", (6, 6)),
    ],
)
def test_one_successful_answer_cancels_it(face, action, dice):
    table = threatened(face)
    table.dice(*dice).ann(action)
    table.next_turn()
    assert (table["Kestrel"].hp, table.crises("Kestrel")) == (40, [])


def test_an_answer_has_its_usual_effect_too():
    table = threatened(LOCK)
    table.dice(6, 6).ann("comms sensor-ghost")
    assert [effect.name for effect in table["Kestrel"].effects] == ["Sensor Ghost"]
    assert table["Warden"].threat.answered_by == "comms"


def test_a_failed_answer_or_the_wrong_one_leaves_it_standing():
    table = threatened(LOCK)
    table.ann("comms sensor-ghost")
    table.dice(*WIN).ann("captain gambit")
    assert (table["Warden"].threat.answered_by, table["Warden"].threat.failed) == ("", ["comms"])
    assert set(offered(table)) == {"Boost Engines", "Target Systems"}


def test_no_trick_works_twice_running():
    table = set_up()
    table.start(first="Blue")
    table.ann("engineering boost")
    table.dice(LOCK).passes("Ann")
    table.next_turn()
    assert set(offered(table)) == {"Sensor Ghost", "Target Systems"}
    table.dice(6, 6).ann("engineering boost")
    assert table.next_turn().crises("Kestrel") == ["Hull Breach"]


def test_no_threat_is_announced_that_has_no_answer():
    table = set_up()
    table.start(first="Blue")
    table.ann("engineering boost")
    table.ann("comms sensor-ghost")
    table.passes("Ann")
    assert table["Warden"].threat.name == "Attack run"


def test_a_threat_names_only_what_its_ship_could_do():
    table = set_up(theirs="Small Station", edit={"weapons": "Torpedo Launcher"})
    table.start(first="Red")
    assert table["Warden"].threat.name == "Missile lock"
    assert table.check.roll.formula.sides == 2, "A station neither runs nor grapples"


def test_an_unarmed_ship_or_one_with_a_single_action_does_not_threaten():
    table = set_up(theirs="Shuttle")
    table.add("Free Merchant", "Red", "Magpie")
    table.start(first="Blue")
    table.dice(*WIN).ann("captain gambit", target="Magpie")
    table.passes("Ann")
    assert not table.every(ThreatAnnounced)


def test_ships_take_turns_to_threaten():
    table = set_up()
    table.add("Patrol Boat", "Red", "Other")
    table.start(first="Red")
    table.next_turn(4)
    assert [note.who.name for note in table.log if isinstance(note, ThreatAnnounced)] == ["Warden", "Other", "Warden"]


def test_a_hidden_ship_announces_nothing():
    table = set_up()
    table.add("Corvette", "Red", "Lurker", hidden=True)
    table.start(first="Red")
    table.next_turn(4)
    assert {note.who.name for note in table.log if isinstance(note, ThreatAnnounced)} == {"Warden"}


def test_a_far_ship_on_the_grid_announces_nothing():
    table = set_up(rules="combined", at="X1")
    table.start(first="Red")
    assert table["Warden"].threat is None


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.gm(SetStatus("Warden", "surrendered")),
        lambda table: table.crisis("Warden", "Target Decalibration"),
        lambda table: table.gm(Configure(options={"tactics": "off"})),
    ],
)
def test_a_threat_lapses_when_it_can_no_longer_be_carried_out(change):
    table = threatened(LOCK)
    change(table)
    assert table.every(ThreatLapsed) and table["Warden"].threat is None


def test_no_threat_falls_on_a_ship_that_has_boarders_on_its_deck():
    table = set_up(theirs="Corvette", edit={"fittings": "Boarding Tubes", "troops": "1"})
    table.edit("Kestrel", drive=0).start(first="Blue")
    table.dice(LOCK).passes("Ann")
    table.npc("board attempt", target="Kestrel")
    assert table["Kestrel"].hold.boarded and table.every(ThreatLapsed)
    table.next_turn(2)
    assert table.turn == (2, "Red") and table["Warden"].threat is None


def test_the_weak_spot_is_a_sure_hit_for_double_damage_and_the_threat_still_lands():
    table = threatened(LOCK)
    table.dice(3, 3, 3).ann("gunnery target-systems", target="Warden", system="weak spot")
    assert (table.shot.roll, table["Warden"].hp, table.conditions("Warden")) == (None, 25 - 18, [])
    table.dice(6, 6).ann("comms sensor-ghost")
    assert table.next_turn().every(ThreatLanded)


def test_the_weak_spot_takes_the_place_of_fire_all_guns():
    table = threatened(LOCK)
    table.ann("captain support", department="gunnery")
    table.ann("gunnery target-systems", target="Warden", system="weak")
    with refused("once a round"):
        table.ann("gunnery fire-all", target="Warden")


def test_there_is_no_weak_spot_without_a_standing_threat():
    table = threatened(LOCK)
    table.dice(6, 6).ann("comms sensor-ghost")
    with refused("no weak spot"):
        table.ann("gunnery target-systems", target="Warden", system="weak spot")


def test_a_gunner_whose_weak_spot_is_closed_fires_the_volley_and_is_not_asked_again():
    table = threatened(LOCK, FIVE)
    table.order("Eve", "gunnery target-systems", target="Warden", system="weak spot")
    assert offered(table)["Target Systems"].is_kept
    table.dice(6, 6).order("Cat", "comms sensor-ghost")
    assert "weak spot has closed" in table.notes and "Eve" not in table.owing
    assert "is no longer needed" in table.notes and "could not run" not in table.notes
    for name in ("Ann", "Bob", "Dan"):
        table.passes(name)
    assert len([shot for shot in table.every(Shot) if shot.roll]) == 3


def test_a_second_kept_answer_that_is_not_needed_asks_nobody_again():
    table = announcing(RUN, FIVE)
    table.order("Ann", "captain gambit", target="Warden")
    table.order("Dan", "bridge pursue", target="Warden")
    table.passes(GM, "Warden")
    table.dice(*WIN).skip()
    assert table["Warden"].threat.answered_by == "captain"
    assert table.owing == ["Bob", "Cat", "Eve"]


def test_an_order_for_after_the_threat_has_landed_is_no_answer():
    table = threatened(RUN)
    with refused("nobody to pursue"):
        table.order("Ann", "bridge pursue", keep=True)


def test_empty_seats_answer_unless_the_gunner_has_aimed_at_the_weak_spot():
    def autopilots_orders(*order, **args):
        table = set_up({"Ann": "gunnery"})
        table.start(first="Red")
        table.next_turn()
        table.order("Ann", *order, target="Warden", **args)
        return {event.action for event in table.every(Ordered)}

    assert {"engineering boost", "comms sensor-ghost"} <= autopilots_orders("gunnery fire-all")
    assert not {"engineering boost", "comms sensor-ghost"} & autopilots_orders("gunnery target-systems", system="weak")


def test_the_green_button_answers_and_stops_once_a_crewmate_has():
    table = threatened(LOCK, FIVE)
    assert suggested(table, "Cat") == ["Sensor Ghost"]
    table.dice(6, 6).order("Bob", "engineering boost")
    assert suggested(table, "Cat") != ["Sensor Ghost"]


def test_a_rewind_brings_an_answered_threat_back():
    table = threatened(LOCK)
    step = table.step
    table.dice(6, 6).ann("comms sensor-ghost")
    table.rewind(step)
    assert "Sensor Ghost" in offered(table)


def dogfight(face, rules="swn"):
    table = Skirmish(rules)
    table.gm(Configure(options={"tactics": "on"}))
    for pilot, ship in (("Ann", "Tern"), ("Bob", "Skua")):
        table.add("Strike Fighter", "Blue", ship)
        table.join(pilot, ship)
    table.add("Strike Fighter", "Red", "Shrike")
    table.start(first="Blue")
    table.passes("Ann")
    table.dice(face).passes("Bob")
    return table.next_turn()


def test_a_fighter_evades_a_deflection_shot_and_its_wingman_cannot():
    table = dogfight(1)
    table.dice(6, 6).order("Bob", "bridge evade")
    assert not table["Shrike"].threat.answered_by
    table.dice(6, 6).order("Ann", "bridge evade")
    assert table["Shrike"].threat.answered_by == "pilot"


def test_a_wingman_clears_a_tail_or_takes_the_shot_that_the_hunted_pilot_lacks():
    table = dogfight(2)
    with refused("no weak spot"):
        table.order("Ann", "gunnery target-systems", target="Shrike", system="weak spot")
    table.dice(*WIN).order("Bob", "bridge pursue", target="Shrike")
    assert table["Shrike"].threat.answered_by == "Skua"


@pytest.mark.parametrize("face", [LOCK, RUN, INTRUSION, GRAPPLE])
def test_a_lone_player_is_not_advised_both_to_answer_and_to_exploit(face):
    table = threatened(face, mine="Patrol Boat", theirs="Corvette")
    steps = suggest(table.game, table.battle, table.person("Ann"), table["Kestrel"]).steps
    notes = {step.odds_note for step in steps}
    assert ("to answer" in notes) != ("while open" in notes)


def test_a_lone_player_who_has_aimed_at_the_weak_spot_is_not_advised_to_close_it():
    table = threatened(INTRUSION)
    table.order("Ann", "gunnery target-systems", target="Warden", system="weak spot")
    steps = suggest(table.game, table.battle, table.person("Ann"), table["Kestrel"]).steps
    assert steps and "to answer" not in {step.odds_note for step in steps}


def test_a_wingman_is_advised_to_take_the_weak_spot_only_once_the_hunted_pilot_has_had_their_try():
    def is_advised():
        steps = suggest(table.game, table.battle, table.person("Bob"), table["Skua"]).steps
        return any("weak spot" in step.title for step in steps)

    table = dogfight(1)
    assert not is_advised()
    table.passes("Ann")
    assert is_advised()


def test_with_no_odds_to_show_an_answer_and_the_weak_spot_still_say_what_they_are():
    found = offered(threatened(RUN, vague=True))
    notes = {label: (reply.act.odds, reply.act.action.odds_note(reply.act)) for label, reply in found.items()}
    assert notes["Pursue Target"] == (None, "answers the threat")
    assert notes["Target Systems"] == (None, "a sure hit while open")
