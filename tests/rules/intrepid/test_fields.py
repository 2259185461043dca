"""The figures that a GM can change."""

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.state.events import Shot
from voidpost_rules.intrepid.ruleset import INTREPID
from voidpost_rules.registry import GAMES


@pytest.mark.parametrize("hull", INTREPID.hulls)
def test_every_figure_of_a_stock_unit_reads_back_as_it_is_written(hull):
    craft = INTREPID.build(hull)
    craft.name = "Kestrel"
    before = craft.copy()
    for field in (choice.value for choice in fields(GAMES["intrepid"], craft)):
        field.set(craft, field.get(craft))
    assert craft == before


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
