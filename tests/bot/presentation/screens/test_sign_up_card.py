"""The sign-up card with a crowd on it."""

import pytest

from tests.support.league import League
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.campaign.sign_up_card import sign_up_card
from voidpost.presentation.text.markup import MESSAGE_LIMIT, length
from voidpost.storage.steps import Step
from voidpost_rules.campaigns.balance import BalanceSides
from voidpost_rules.campaigns.sign_ups import SignUpAboard
from voidpost_rules.core.commands.settings import SetStakes


@pytest.fixture(autouse=True)
def no_map(monkeypatch):
    monkeypatch.setattr("voidpost.presentation.screens.campaign.sign_up_card.picture", lambda view: None)


def card_of(table):
    screen = sign_up_card(BattleView.at(Step.of(1, 1, table.battle, [])))
    return "\n".join(block for block in screen.blocks if isinstance(block, str))


def crowd(players, stakes=""):
    league = League()
    table = league.open()
    if stakes:
        table.gm(SetStakes(stakes))
    for number, player in enumerate(players):
        if number < 3:
            table.do(player, SignUpAboard("Haven", "gunner"))
        else:
            league.sign(player, ("fighter", "fighter", "gunship", "fighter", "corvette")[number % 5], side=number % 2)
    table.gm(BalanceSides())
    return table


def test_thirty_players_are_all_named_in_a_few_lines():
    players = [f"Pilot {number}x" for number in range(30)]
    text = card_of(crowd(players))
    assert all(player in text for player in players)
    assert len(text.splitlines()) <= 22


def test_the_longest_names_and_stakes_still_fit_one_message():
    table = crowd([f"{number}{'_*' * 19}" for number in range(30)], "x" * 1000)
    assert length(card_of(table)) <= MESSAGE_LIMIT


def test_the_card_is_the_same_with_a_hidden_ship():
    table = League().open()
    before = card_of(table)
    table.add("cruiser", "Red", "Boss", hidden=True)
    table.add("cruiser", "Pirates", "Lurker", hidden=True)
    assert card_of(table) == before
