"""The rules pages say what the rules do."""

import re

import pytest

from scripts import intrepid_rules_page, swn_rules_page
from voidpost_rules.intrepid.ruleset import INTREPID
from voidpost_rules.swn.ruleset import SWN

CREWS, GRID = swn_rules_page.PAGE, intrepid_rules_page.PAGE


@pytest.mark.parametrize("page", [CREWS, GRID], ids=lambda page: page.path.name)
def test_a_page_has_every_table_and_is_up_to_date(page):
    text = page.read()
    assert [name for name in page.tables if f"<!-- table: {name} -->" not in text] == []
    assert page.refreshed(text) == text, "Run make docs"


def test_a_stale_figure_is_put_right():
    text = CREWS.read()
    stale = text.replace("| Gravcannon | 4d6 |", "| Gravcannon | 5d6 |")
    assert stale != text
    assert CREWS.refreshed(stale) == text


def test_every_action_of_a_crew_is_in_a_table():
    tables = "".join(re.findall(r"^\|.*", CREWS.read(), re.MULTILINE))
    assert [action.id for action in swn_rules_page.ACTIONS if action.label not in tables] == []


@pytest.mark.parametrize(("page", "rules"), [(CREWS, SWN), (GRID, INTREPID)], ids=["swn", "intrepid"])
def test_a_page_names_every_field_that_a_gm_can_edit(page, rules):
    text = page.read()
    assert [field.name for field in rules.fields if f"`{field.name}`" not in text] == []


def test_intrepids_rulings_keep_the_numbers_that_the_code_cites():
    numbers = re.findall(r"^\| A([0-9]+) \|", GRID.read(), re.MULTILINE)
    assert list(map(int, numbers)) == list(range(1, 41))
