import pytest

from tests.support.openings import duel
from tests.support.table import Table
from voidpost_rules.core.basics.refusals import Stale
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.seating import Away
from voidpost_rules.core.commands.suggestions import FollowSuggestion, suggest
from voidpost_rules.core.state.events import Ordered
from voidpost_rules.registry import GAMES
from voidpost_rules.swn.mechanics.crises import ImposeCrisis


@pytest.mark.parametrize("rules", GAMES)
def test_one_suggestion_plays_a_whole_turn(rules):
    table = Table(rules)
    for side in ("Blue", "Red"):
        table.add(table.game.space.hulls[0], side, side)
    table.join("Ann", "Blue", "all")
    table.start("Blue")
    table.follow("Ann", "Blue")
    assert table.turn == (1, "Red")


def test_a_suggestion_that_has_changed_since_it_was_shown_is_not_followed():
    table = duel(Ann="gunnery")
    shown = suggest(table.game, table.battle, table.person("Ann"), table["Kestrel"])
    table.add("Shuttle", "Red", "Mule")
    table.gm(SetHp("Warden", "0"))
    with pytest.raises(Stale):
        table.do("Ann", FollowSuggestion("Kestrel", shown.digest))


def test_the_suggestion_shown_to_someone_who_is_away_holds_when_they_follow_it():
    table = duel(Ann="all")
    table.gm(SetHp("Kestrel", "5"))
    table.do("Ann", Away())
    shown = suggest(table.game, table.battle, table.person("Ann"), table["Kestrel"])
    table.do("Ann", FollowSuggestion("Kestrel", shown.digest))
    assert table.turn == (1, "Red")


@pytest.mark.parametrize("typed", ["", "I brace the bulkhead and patch the hull.", "I weld a table over it."])
def test_only_a_players_own_words_for_a_suggested_order_are_quoted(typed):
    table = duel(Ann="engineering", Bob="bridge")
    table.gm(ImposeCrisis("Kestrel", "Hull Breach"))
    table.do("Ann", FollowSuggestion("Kestrel", words={0: typed}))
    table.passes("Bob")
    is_own = "weld" in typed
    assert ("“" in table.card("ruling").text) == is_own
    table.answer("ruling", "works")
    order = next(event for event in table.events if isinstance(event, Ordered) and event.action == "crisis deal")
    assert order.words == (typed if is_own else "")
