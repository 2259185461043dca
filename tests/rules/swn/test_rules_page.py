"""The rules page says what the rules do."""

from scripts.swn_rules_page import ACTIONS, PAGE, TABLES, command_of, refreshed

TEXT = PAGE.read_text(encoding="utf-8")


def test_the_page_is_up_to_date():
    assert refreshed(TEXT) == TEXT, "Run scripts/swn_rules_page.py"


def test_the_page_has_every_table_and_every_action():
    assert [name for name in TABLES if f"<!-- table: {name} -->" not in TEXT] == []
    assert [action.id for action in ACTIONS if f"| {action.label} | {command_of(action)}" not in TEXT] == []


def test_a_stale_figure_is_put_right():
    stale = TEXT.replace("| Gravcannon | 4d6 |", "| Gravcannon | 5d6 |")
    assert stale != TEXT
    assert refreshed(stale) == TEXT
