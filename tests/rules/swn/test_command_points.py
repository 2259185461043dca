"""Battles played with the book's command points."""

from itertools import permutations

import pytest

from tests.rules.swn.skirmish import WIN, Skirmish
from tests.support.refusals import refused
from tests.support.table import GM, actor
from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.suggestions import suggest
from voidpost_rules.core.flow.playing_out import play_out
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import projected_unit, refresh
from voidpost_rules.core.state.events import Ordered, Shot
from voidpost_rules.core.state.messages import OrderTakenBack, OrderUnpaid
from voidpost_rules.core.state.units import Crew
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.simulation.crews import SUGGESTED, RoutineCrew
from voidpost_rules.simulation.lookahead import THOUGHTFUL
from voidpost_rules.swn.mechanics.notes import PointsRaised, ShipShot, ThreatAnnounced, ThreatAnswered
from voidpost_rules.swn.mechanics.ships import ThreatKind

CREW = {"Cap": "captain", "Eve": "engineering", "Cy": "comms", "Bo": "bridge", "Gus": "gunnery"}
TWO_GUNS = {"weapons": "Plasma Beam, Sandthrower"}


class Points(Skirmish):
    def duty(self, *people):
        for who in people:
            self.order(who, "crew duty")
        return self

    @property
    def titles(self):
        return [order.title.split(":")[0] for order in self.every(Ordered)]

    def statement(self, later=False):
        future = projected_unit(self.game, self.battle, self["Kestrel"], later)
        return self.game.space.pool(future).statement(future).figures

    def suggested(self, who):
        return [step.title for step in suggest(self.game, self.battle, self.person(who), self["Kestrel"]).steps]


def battle(crew=CREW, *, first="Blue", foe="Patrol Boat", tier="", own=TWO_GUNS, tactics="off", **sheets):
    """Kestrel is a Patrol Boat, whose crew has skill +2. A sheet is given under its player's name."""
    table = Points("swn")
    table.gm(Configure(options={"actions": "command-points", "tactics": tactics}))
    table.add("Patrol Boat", "Blue", "Kestrel", edit=own)
    table.add(foe, "Red", "Warden", crew=tier)
    for who, seat in crew.items():
        table.join(who, "Kestrel", seat, **sheets.get(who, {}))
    table.start(first=first)
    return table


def test_the_setting_is_a_scenario_key_and_is_fixed_once_the_battle_has_begun():
    ship = '[[ships]]\nhull = "Shuttle"\nside = "Blue"'
    scenario = read_scenario('name = "T"\nrules = "swn"\nactions = "command-points"\n' + ship)
    assert scenario.stage(actor(GM), "secret").settings.options["actions"] == "command-points"
    with refused("cannot change once the battle has begun"):
        battle().gm(Configure(options={"actions": "departments"}))


def test_a_rewind_into_a_battle_brings_back_the_actions_that_it_began_with():
    table = battle().duty("Cy")
    under_way = table.step
    table.rewind(under_way - 2)
    table.gm(Configure(options={"actions": "departments"}))
    table.rewind(under_way)
    assert table.battle.settings.options["actions"] == "command-points"


@pytest.mark.parametrize(
    ("who", "action", "cost"),
    [
        ("Bo", "bridge escape", 4),
        ("Bo", "bridge evade", 2),
        ("Cy", "comms crash-systems", 2),
        ("Cy", "comms defeat-ecm", 2),
        ("Cy", "comms sensor-ghost", 2),
        ("Eve", "engineering boost", 2),
        ("Eve", "engineering damage-control", 3),
        ("Gus", "gunnery fire-all", 3),
        ("Gus", "gunnery fire-one", 2),
        ("Gus", "gunnery target-systems", 3),
    ],
)
def test_an_order_promises_the_books_cost(who, action, cost):
    table = battle().set_hp("Kestrel", 20)
    table.order(who, action)
    assert table.titles == []
    assert table.statement() == f"0 CP in hand · {cost} promised · {cost} still wanted"


def test_an_order_runs_as_soon_as_it_is_paid_for_and_its_giver_is_not_asked_again():
    table = battle()
    table.order("Bo", "bridge evade")
    assert table.duty("Cy").statement() == "1 CP in hand · 2 promised · 1 still wanted"
    assert table.duty("Eve").orders_run == ["engineering Eve", "bridge Bo"]
    assert (table["Kestrel"].points, table.owing) == (0, ["Cap", "Gus"])


def test_a_round_comes_out_the_same_in_every_order_of_visits():
    orders = {"Cap": "captain support", "Eve": "crew duty", "Cy": "crew duty", "Bo": "bridge evade"}
    orders["Gus"] = "gunnery fire-one"
    start = battle()
    for visits in permutations(CREW):
        table = Points("swn")
        table.snapshot = start.snapshot
        for who in visits:
            table.order(who, orders[who])
        given = {event.action for event in table.log if isinstance(event, Ordered) and event.by is not None}
        assert given == set(orders.values()), visits
        assert table.turn == (1, "Red"), visits


def test_a_shot_given_now_fires_the_moment_that_it_is_paid_for():
    table = battle()
    table.order("Gus", "gunnery fire-all", now=True)
    assert not table.duty("Cy", "Eve").every(Shot)
    assert len(table.duty("Bo").every(Shot)) == 2


def test_a_later_order_cannot_take_the_points_that_an_earlier_one_waits_for():
    table = battle()
    table.order("Gus", "gunnery fire-all")
    table.duty("Cap", "Eve").order("Bo", "bridge evade", say="Hold on!")
    table.duty("Cy")
    assert table.titles == ["Do Your Duty", "Do Your Duty", "Fire All Guns"]
    assert table.every(Ordered)[1].say == "Hold on!"
    assert "“Evasive Maneuvers” was never paid for, so it became “Do Your Duty”" in table.notes


def test_a_volley_that_is_one_point_short_becomes_a_single_shot():
    table = battle()
    table.order("Gus", "gunnery fire-all")
    table.duty("Cap", "Eve").passes("Cy")
    table.passes("Bo")
    assert table.last(OrderUnpaid).fallback == "Fire One Weapon: Warden, Plasma Beam"
    assert (table.orders_run[-1], len(table.every(Shot))) == ("gunnery Gus", 1)


def test_when_everyone_spends_the_last_orders_pay_for_the_first():
    table = battle()
    for who, action in [("Gus", "gunnery fire-all"), ("Bo", "bridge evade"), ("Cy", "comms sensor-ghost")]:
        table.order(who, action)
    table.order("Eve", "engineering boost")
    table.order("Cap", "captain support")
    assert [message.title for message in table.every(OrderUnpaid)][:2] == ["Boost Engines", "Sensor Ghost"]
    assert "Fire All Guns" in table.titles


def test_empty_seats_pay_for_what_a_player_has_ordered():
    table = battle({"Bo": "bridge"})
    table.order("Bo", "bridge escape")
    assert table.titles[:4] == ["Support Department", "Do Your Duty", "Do Your Duty", "Escape Combat"]


def test_empty_seats_with_nothing_better_to_do_pay_for_a_further_shot():
    table = battle({"Gus": "gunnery"}, own=TWO_GUNS | {"speed": "0"})
    table.order("Gus", "gunnery fire-all")
    assert [seat for seat in table.orders_run if seat.startswith("gunnery")] == ["gunnery Gus", "gunnery"]
    assert table.turn == (1, "Red")


def test_the_seats_of_players_who_miss_the_deadline_pay_too():
    table = battle()
    table.order("Gus", "gunnery fire-all")
    table.wait(37)
    assert "gunnery Gus" in table.orders_run
    assert not table.every(OrderUnpaid)


@pytest.mark.parametrize("pilot", [{"Bo": "bridge"}, {}], ids=["late", "none"])
def test_the_autopilot_does_not_gamble_the_points_that_a_players_shot_needs(pilot):
    table = battle({"Cap": "captain", "Eve": "engineering", "Cy": "comms", "Gus": "gunnery"} | pilot).duty("Cy", "Eve")
    table.passes("Cap")
    table.order("Gus", "gunnery fire-one")
    if pilot:
        table.wait(37)
    assert table.orders_run[0] == "gunnery Gus"


def test_support_gives_its_points_back_to_a_department_that_has_paid():
    table = battle().duty("Cy", "Eve")
    table.order("Bo", "bridge evade")
    table.order("Cap", "captain support", department="bridge")
    assert table["Kestrel"].points == 2
    with refused("once a round"):
        table.order("Cap", "captain support")


def test_into_the_fire_gives_lead_plus_one_and_leaves_the_captain_their_support():
    table = battle(Cap={"lead": 2})
    table.order("Cap", "captain into-the-fire")
    assert (table["Kestrel"].points, table.crises("Kestrel")) == (3, ["Crew Lost"])
    assert "Cap" in table.owing
    table.order("Cap", "captain support")
    assert "Cap" not in table.owing


@pytest.mark.parametrize(("dice", "points"), [((6, 6), 3), ((1, 1), -1)])
def test_above_and_beyond_gives_the_skill_plus_one_or_loses_one(dice, points):
    table = battle(Eve={"fix": 2})
    table.dice(*dice).order("Eve", "crew above-and-beyond", skill="Fix")
    assert table["Kestrel"].points == points


def test_a_general_action_is_all_that_a_seat_does():
    table = battle().duty("Cy", "Eve")
    with refused("given this round to a general action"):
        table.order("Cy", "comms sensor-ghost")
    table.order("Bo", "bridge evade")
    with refused("takes the whole round"):
        table.duty("Bo")
    with refused("Leave out the department"):
        table.order("Cap", "crew duty", department="gunnery")


def test_a_department_acts_as_often_as_the_points_allow():
    table = battle(Cap={"star_captain": 1}).duty("Cy", "Eve")
    table.order("Cap", "captain support")
    table.duty("Bo").order("Gus", "gunnery fire-all")
    assert table.owing == ["Gus"]
    table.order("Gus", "gunnery fire-all")
    assert len([event for event in table.log if isinstance(event, Shot)]) == 4


def test_a_second_order_that_nothing_would_pay_for_replaces_the_first():
    table = battle()
    table.order("Cy", "comms sensor-ghost")
    table.order("Cy", "comms defeat-ecm")
    assert [order.action for order in table["Kestrel"].kept] == ["comms defeat-ecm"]


def test_one_person_in_every_seat_has_four_points_for_one_department():
    table = battle({"Ann": "all"})
    assert table["Kestrel"].points == 4
    table.order("Ann", "comms sensor-ghost")
    with refused("one department a round"):
        table.order("Ann", "gunnery fire-one")
    table.order("Ann", "comms crash-systems")
    assert table.turn == (1, "Red")


def test_kept_orders_are_paid_for_as_the_turn_opens():
    table = battle(first="Red")
    table.order("Gus", "gunnery fire-all")
    table.order("Bo", "bridge evade")
    table.order("Cap", "captain support")
    table.duty("Cy")
    assert table.statement(later=True) == "3 CP in hand · 5 promised · 2 still wanted"
    table.next_turn()
    assert (table.owing, table.statement()) == (["Eve"], "1 CP in hand · 3 promised · 2 still wanted")


def test_undo_takes_back_a_duty_and_a_promise():
    table = battle()
    table.order("Gus", "gunnery fire-all")
    table.duty("Cy").undo("Cy")
    assert table.statement() == "0 CP in hand · 3 promised · 3 still wanted"
    table.undo("Gus")
    assert table.statement() == "0 CP in hand · 0 promised · 0 still wanted"
    assert len(table.owing) == 5


def test_undo_tells_its_giver_alone_of_a_waiting_order_that_an_empty_seat_had_paid_towards():
    table = battle({"Gus": "gunnery", "Bo": "bridge", "Cy": "comms", "Eve": "engineering"})
    table.order("Bo", "bridge escape", now=True)
    assert table.titles == ["Support Department"]
    table.undo("Bo")
    assert [(told.title, told.person) for told in table.every(OrderTakenBack)] == [
        ("Escape Combat", table.person("Bo").id)
    ]
    assert table.statement() == "0 CP in hand · 0 promised · 0 still wanted"


@pytest.mark.parametrize(("tier", "points"), [("civilian", 4), ("military", 5), ("veteran", 6), ("elite", 7)])
def test_an_npc_ship_has_its_tiers_points_and_earns_no_more(tier, points):
    table = battle(first="Red", tier=tier)
    assert table["Warden"].points == points
    for action in ("crew duty", "captain support"):
        with refused("Nobody aboard Warden can take that action"):
            table.npc(action)
    table.skip()
    assert 0 <= table["Warden"].points < 2
    assert table.every(Shot)


def test_an_npc_ship_cannot_overspend():
    table = battle(first="Red")
    table.npc("gunnery fire-all")
    with refused("takes 4 CP, and Warden has 2 left"):
        table.npc("bridge escape")


def test_an_npc_fighter_has_four_points():
    assert battle(first="Red", foe="Strike Fighter")["Warden"].points == 4


def test_crash_systems_costs_the_target_your_program_in_points():
    table = battle(Cy={"program": 3}).duty("Eve", "Bo")
    table.dice(*WIN).order("Cy", "comms crash-systems")
    assert "loses 3 CP next turn" in table.conditions("Warden")
    assert table.next_turn()["Warden"].points == 2


def test_haywire_systems_starts_the_pool_below_nothing():
    table = battle(first="Red")
    table.crisis("Kestrel", "Haywire Systems")
    table.next_turn().order("Gus", "gunnery fire-all")
    assert table.statement() == "-2 CP in hand · 3 promised · 5 still wanted"


@pytest.mark.parametrize(("action", "is_steady"), [("captain support", True), ("crew duty", False)])
def test_keep_it_together_is_instant_unless_the_captain_took_a_general_action(action, is_steady):
    table = battle()
    table.order("Cap", action)
    table.next_turn()
    table.dice(20, 3, 3, 3).npc("gunnery fire-one")
    if is_steady:
        table.order("Cap", "captain keep-it-together")
        assert (table["Kestrel"].hp, len(table.crises("Kestrel"))) == (25, 1)
    else:
        with refused("took no other job"):
            table.order("Cap", "captain keep-it-together")


def test_volley_capacitors_pay_for_the_guns_alone_and_once():
    table = battle(own={"fittings": "Volley Capacitors"})
    table.order("Gus", "gunnery capacitors")
    table.order("Bo", "bridge evade")
    assert table.statement() == "0 CP in hand · 2 promised · 2 still wanted"
    for _ in range(2):
        table.order("Gus", "gunnery fire-one", now=True)
        assert table.titles == ["Fire One Weapon"]
    with refused("once a battle"):
        table.next_turn(2).order("Gus", "gunnery capacitors")


def test_a_kept_order_for_capacitors_that_are_lost_meanwhile_stops_nothing():
    table = battle(first="Red", own={"fittings": "Volley Capacitors"})
    table.order("Gus", "gunnery capacitors", keep=True)
    ship = next(unit for unit in table.battle.units if unit.kept)
    table.edit(ship.name, fittings="Boarding Tubes").next_turn()
    assert table.battle.is_acting(table[ship.name]) and not table[ship.name].gun_points


def test_a_threat_costs_its_ship_two_points():
    table = battle(first="Red", tactics="on")
    assert table.every(ThreatAnnounced)
    assert table["Warden"].points == 3


def test_an_answer_that_waits_for_its_points_still_stops_the_threat():
    table = battle(first="Red", tactics="on").next_turn()
    assert table["Warden"].threat.kind is ThreatKind.LOCK
    table.order("Cy", "comms sensor-ghost")
    table.duty("Eve").dice(6, 6).duty("Bo")
    assert table.every(ThreatAnswered)


def test_the_weak_spot_still_takes_the_place_of_a_volley():
    table = battle(first="Red", tactics="on", Cap={"star_captain": 1}).next_turn().duty("Cy", "Eve", "Bo")
    table.order("Cap", "captain support")
    table.order("Gus", "gunnery target-systems", system="weak spot", now=True)
    with refused("took the place of Fire All Guns"):
        table.order("Gus", "gunnery fire-all")


def test_the_gambit_takes_tactics():
    with refused("takes the tactics setting"):
        battle().order("Cap", "captain gambit")


@pytest.mark.parametrize("visits", [list(CREW), list(reversed(CREW))])
def test_a_crew_that_follows_the_suggestions_pays_for_all_that_it_orders(visits):
    table = battle()
    for who in visits:
        table.follow(who, "Kestrel")
    assert table.turn == (1, "Red")
    assert any(isinstance(event, Shot) for event in table.log)
    assert not any(isinstance(event, OrderUnpaid) for event in table.log)


@pytest.mark.parametrize("crew", [SUGGESTED, THOUGHTFUL, RoutineCrew({"gunnery": "gunnery fire-all"})])
def test_each_of_the_simulators_crews_raises_points_and_fires(crew):
    table = battle({})
    table["Kestrel"].crew = Crew.PLAYERS
    refresh(table.game, table.battle, table["Kestrel"])
    ctx = CommandContext(table.game, table.battle, KeyedDice("seed"), now=0)
    crew.give_orders(ctx)
    play_out(ctx, table["Kestrel"])
    assert {PointsRaised, ShipShot} <= set(map(type, ctx.events))
    assert table["Kestrel"].points >= 0


def test_the_suggestion_is_to_pay_for_what_a_crewmate_has_ordered():
    table = battle()
    table.order("Bo", "bridge escape")
    assert table.suggested("Cap") == ["Support Department: bridge"]
    assert table.suggested("Eve") == ["Do Your Duty"]


def test_above_and_beyond_is_suggested_only_where_it_clearly_beats_a_duty():
    """The Patrol Boat's Speed of 4 all but makes its pilot's check."""
    table = battle()
    table.order("Gus", "gunnery fire-all")
    assert table.suggested("Bo") == ["Above and Beyond: Pilot"]
    assert table.suggested("Cy") == ["Do Your Duty"]


def test_no_points_go_on_a_lock_for_guns_that_will_not_fire():
    table = battle(foe="Shuttle", own={"weapons": "Gravcannon, Gravcannon"})
    table.order("Gus", "crew duty")
    table.duty("Bo", "Eve", "Cap")
    assert not any(title.startswith("Defeat ECM") for title in table.suggested("Cy"))


def test_a_suggestion_counts_on_an_above_and_beyond_that_a_crewmate_has_kept():
    table = battle(first="Red")
    table.order("Bo", "crew above-and-beyond", skill="Pilot")
    for who in ("Cy", "Eve", "Cap"):
        table.order(who, "pass")
    assert table.suggested("Gus") == ["Fire All Guns: Warden"]
