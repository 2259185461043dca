"""Stock and custom units, and how long they fight."""

from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from tests.support.table import Table
from voidpost_rules.core.events import Moved, Shot
from voidpost_rules.core.muster.fields import fields
from voidpost_rules.games import GAMES
from voidpost_rules.intrepid.ruleset import INTREPID
from voidpost_rules.simulation import fight

PAGE = (Path(__file__).parents[3] / "docs" / "rules-intrepid.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("hull", INTREPID.hulls)
def test_every_figure_of_a_stock_unit_reads_back_as_it_is_written(hull):
    craft = INTREPID.build(hull)
    craft.name = "Kestrel"
    before = craft.copy()
    for field in (choice.value for choice in fields(GAMES["intrepid"], craft)):
        field.set(craft, field.get(craft))
    assert craft == before


@pytest.mark.parametrize("hull", INTREPID.hulls)
def test_the_rules_page_has_the_figures_of_every_stock_unit(hull):
    craft = INTREPID.build(hull)
    move = "–".join(map(str, sorted({craft.least_move, craft.most_move})))
    assert f"| {hull} | {craft.hp} | {move} | {45 * craft.turn}° | {craft.gunners} | {craft.platoons} |" in PAGE


def test_the_rules_page_has_every_field_and_ruling():
    wanted = [f"`{field.name}`" for field in INTREPID.fields] + [f"| A{number} |" for number in range(1, 39)]
    assert [entry for entry in wanted if entry not in PAGE] == []


def test_declarations_fit_discord():
    declared = [*INTREPID.actions, *INTREPID.fields, *(p for action in INTREPID.actions for p in action.params)]
    assert max(len(each.help) for each in declared) <= 100
    assert max(Counter(trait.page for trait in INTREPID.traits).values()) <= 7


def test_the_gm_can_build_a_unit_with_its_own_weapons_and_dc():
    table = Sortie("corvette", at="K5").edit("Warden", weapons="2 Ion Lance (range 6, damage 3, forward)", dc=12)
    table.go("Red").dice(8, 7).npc("attack", target="Kestrel")
    assert [(shot.weapon, shot.lost) for shot in table.every(Shot)] == [("Ion Lance", 3), ("Ion Lance", None)]
    table.next_turn().ann("attack", target="Warden")
    assert table.shot.defense == 12


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("weapons", "Death Ray", "describe your own"),
        ("weapons", "Ray (colour 3)", "none of"),
        ("weapons", "Ray (range -1)", "Range must be"),
        ("weapons", "Ray (range 3", "one pair of brackets"),
        ("weapons", "99 Turbolasers", "at most 12"),
        ("weapons", "Turbolaser or Small Battery or Laser Turret", "one choice"),
        ("move", "4-2", "least move first"),
        ("move", "2-9", "0 to 7"),
        ("turn", "50", "no turn called"),
        ("masteries", "Piloting 9", "0 to 5"),
        ("masteries", "Piloting", "with their ranks"),
        ("wingmen", "3", "Only a subcapital"),
    ],
)
def test_a_bad_figure_is_refused_with_the_reason(field, value, reason):
    with refused(reason):
        Sortie().edit("Warden", **{field: value})


@pytest.mark.parametrize(("hull", "rounds"), [("fighter", 2.6), ("corvette", 5.8), ("cruiser", 4.2)])
def test_the_autopilot_keeps_moving_and_ends_a_duel_in_the_usual_time(hull, rounds):
    table = Table("intrepid")
    table.add(hull, "Blue")
    table.add(hull, "Red")
    duels = [fight(table.battle, f"duel {number}") for number in range(6)]
    assert mean(duel.battle.round for duel in duels) == pytest.approx(rounds, abs=1.5)
    assert not any(event.crash_stop for duel in duels for event in duel.events if isinstance(event, Moved))
