"""The rules page says what the rules do."""

from pathlib import Path

import pytest

from voidpost_rules.intrepid.ruleset import INTREPID

PAGE = (Path(__file__).parents[3] / "docs" / "rules-intrepid.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("hull", INTREPID.hulls)
def test_the_rules_page_has_the_figures_of_every_stock_unit(hull):
    craft = INTREPID.build(hull)
    move = "–".join(map(str, sorted({craft.least_move, craft.most_move})))
    assert f"| {hull} | {craft.hp} | {move} | {45 * craft.turn}° | {craft.gunners} | {craft.platoons} |" in PAGE


def test_the_rules_page_has_every_field_and_ruling():
    wanted = [f"`{field.name}`" for field in INTREPID.fields] + [f"| A{number} |" for number in range(1, 39)]
    assert [entry for entry in wanted if entry not in PAGE] == []
