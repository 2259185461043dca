"""Pilots who have ejected, on the GM's card and in the report."""

import pytest

from tests.rules.intrepid.sortie import with_a_friend
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.cards import card_text
from voidpost.presentation.screens.report import result_sections
from voidpost.presentation.text.ship_names import with_hull
from voidpost.storage.steps import Step


def two_adrift():
    table = with_a_friend(friend="fighter")
    table.add("fighter", "Blue", "Wren", at="B2")
    table.join("Bob", "Wren", "all")
    table.join("Cat", "Haven", "all")
    return table.go("Red").set_hp("Kestrel", 0).set_hp("Wren", 0).next_turn()


def public_view(table):
    return BattleView.at(Step.of(1, table.step, table.battle, table.events), None)


@pytest.mark.parametrize(("answer", "new_ships"), [("reship", {"Kestrel 2", "Wren 2"}), ("wait", set())])
def test_one_card_names_every_pilot_adrift_and_one_answer_does_for_all(answer, new_ships):
    table = two_adrift()
    (card,) = (card for card in table.battle.cards if card.blocks)
    assert card.title == "2 pods are adrift" and card_text(public_view(table), card).startswith("Ann and Bob: ")
    table.answer("adrift", answer)
    assert {name for name in table.names if name.endswith(" 2")} == new_ships
    assert table.next_turn().next_turn().card("adrift") is None


def test_the_report_lists_pilots_in_pods_apart_from_the_ships():
    report = "\n".join(result_sections(public_view(two_adrift())))
    assert "In escape pods: Ann, Bob" in report and "Kestrel pod" not in report


def test_a_ship_that_is_called_after_its_hull_does_not_repeat_it():
    assert [with_hull(name, "frigate") for name in ("frigate", "Frigate 2", "Wren")] == [
        "frigate",
        "Frigate 2",
        "Wren (frigate)",
    ]


@pytest.mark.parametrize(("name", "hull"), [("YT-1300", "YT-1300"), ("YT-1300 2", "YT-1300"), ("Mark 4", "Mark 4")])
def test_the_number_in_a_hulls_name_is_not_taken_for_a_ships_number(name, hull):
    assert with_hull(name, hull) == name
