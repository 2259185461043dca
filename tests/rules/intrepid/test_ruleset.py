"""Intrepid joined to the core: flying, secrets, hails, and whole battles."""

from collections import Counter
from statistics import mean

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from tests.support.table import Table
from voidpost_rules.core.commands.overrides import SetSight
from voidpost_rules.core.commands.staging import SetSide
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Moved, Shot
from voidpost_rules.core.state.units import Sight, Status
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.intrepid.mechanics.gunnery import dc_of
from voidpost_rules.intrepid.ruleset import INTREPID
from voidpost_rules.simulation import fight


def test_r09_moving_less_than_the_minimum_costs_4_defense():
    table = Sortie(theirs="corvette").go()
    table.ann("move", to="F5", stop=True)
    table.next_turn().dice(4, 3).npc("attack", target="Kestrel")
    assert [(shot.defense, shot.hit) for shot in table.every(Shot)] == [(4, True), (4, False)]


def test_r10_the_penalty_ends_when_the_ships_next_turn_opens():
    table = Sortie().go()
    table.ann("move", to="F5", stop=True)
    assert dc_of(table.next_turn().battle, table["Kestrel"]) == 4
    assert dc_of(table.next_turn().battle, table["Kestrel"]) == 8


def test_an_interdictor_stops_withdrawal_until_it_is_below_half_hp():
    table = Sortie(theirs="interdictor", at="T15", piloting=3).set_hp("Warden", 13).go()
    with refused("interdictor"):
        table.ann("withdraw", confirm=True)
    table.set_hp("Warden", 12).ann("withdraw", confirm=True)
    assert table["Kestrel"].status is Status.LEFT


def test_a_vague_interdictor_below_half_hp_stops_nobody():
    table = Sortie(theirs="interdictor", at="T9").set_hp("Warden", 8)
    table.add("freighter", "Blue", "Haven", at="B2", facing="W")
    table.gm(SetSight("Warden", Sight.VAGUE))
    table.go().npc("withdraw", "Haven", confirm=True)
    assert not table["Haven"].active


def test_a_vague_ship_keeps_its_special_rules_to_itself():
    plain, special = Sortie(), Sortie().edit("Warden", hunts_pods="yes", full_repairs="yes", corridors="wide")
    for table in (plain, special):
        table.gm(SetSight("Warden", Sight.VAGUE))
    assert (
        visible_battle(plain.game, plain.battle, PUBLIC).units
        == visible_battle(special.game, special.battle, PUBLIC).units
    )


def test_r53_a_hostile_unit_and_its_special_rules_may_be_secret():
    table = Sortie().edit("Warden", weapons="Doom Ray (range 9, damage 9)", dc=15)
    table.add("interdictor", "Red", "Trap", hidden=True)
    table.gm(SetSight("Warden", Sight.VAGUE))
    seen = visible_battle(table.game, table.battle, PUBLIC)
    assert [(unit.name, unit.dc, unit.weapons) for unit in seen.units[1:]] == [("Warden", 8, [])]


def test_r53_a_unit_that_is_both_hidden_and_vague_is_still_vague_when_it_shows_itself():
    table = Sortie()
    table.add("corvette", "Red", "Trap", at="G6", hidden=True, vague=True)
    table.go("Red").npc("attack", "Trap", target="Kestrel")
    assert table["Trap"].sight is Sight.VAGUE


def test_a_hail_can_lead_to_a_ceasefire_and_a_surrender():
    table = Sortie().go()
    table.ann("hail", message="Stand down.")
    table.answer("hail", "ceasefire")
    assert table.battle.phase is Phase.PAUSED
    table.answer("hail", "Warden surrenders")
    assert (table["Warden"].status, bool(table.card("ending"))) == (Status.SURRENDERED, True)


@pytest.mark.parametrize("standing", [{"neutral": True}, {"ally": "Blue"}])
def test_the_autopilot_spares_neutrals_and_allies(standing):
    table = Sortie("corvette", at="X18")
    table.add("freighter", "Traders", "Mule", at="G5")
    table.gm(SetSide("Traders", **standing))
    table.go().skip()
    assert not table.every(Shot)


def test_declarations_fit_discord():
    declared = [*INTREPID.actions, *INTREPID.fields, *(p for action in INTREPID.actions for p in action.params)]
    assert max(len(each.help) for each in declared) <= 100
    assert max(Counter(trait.page for trait in INTREPID.traits).values()) <= 7


@pytest.mark.parametrize(("hull", "rounds"), [("fighter", 2.6), ("corvette", 5.8), ("cruiser", 4.2)])
def test_the_autopilot_keeps_moving_and_ends_a_duel_in_the_usual_time(hull, rounds):
    table = Table("intrepid")
    table.add(hull, "Blue")
    table.add(hull, "Red")
    duels = [fight(table.battle, f"duel {number}") for number in range(6)]
    assert mean(duel.battle.round for duel in duels) == pytest.approx(rounds, abs=1.5)
    assert not any(event.crash_stop for duel in duels for event in duel.events if isinstance(event, Moved))
