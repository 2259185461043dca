"""Over mixed play: names and callsigns are safe, and tell every unit from every other."""

from voidpost_rules.core.state.units import find_unit

OFFENSIVE = tuple(name[:3].upper() for name in ("Nightjar", "Assault", "Cumulus", "Fagin", "Titan"))


def test_no_callsign_offends(played):
    for change in played:
        assert [unit.name for unit in change.after.units if unit.callsign.lstrip("?")[:3] in OFFENSIVE] == [], change


def test_no_two_units_share_a_name_or_a_callsign(played):
    for change in played:
        units = change.after.units
        assert len({unit.callsign for unit in units}) == len(units), change
        assert len({unit.name.casefold() for unit in units}) == len(units), change


def test_a_units_label_and_its_callsign_each_find_it(played):
    for change in played:
        units = change.after.units
        for unit in units:
            assert find_unit(units, unit.choice.label) is unit, change
            assert find_unit(units, unit.callsign) is unit, change
