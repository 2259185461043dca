"""Prose on an order, whether it is typed with it or attached from a post."""

import pytest

from tests.rules.exports.test_exports import exported, resumed
from tests.support.table import Table
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.commands.attaching import AttachWords
from voidpost_rules.core.commands.commanders import SetCommander
from voidpost_rules.core.state.commanders import Occasion
from voidpost_rules.core.state.events import Described, Ordered

POST = "*She leans on the throttle.*\n\n“Hold on to something.”"


@pytest.fixture
def table():
    table = Table("swn")
    table.add("Patrol Boat", "Blue", "Kestrel")
    table.add("Free Merchant", "Red", "Magpie")
    table.join("Ann", "Kestrel", "bridge")
    table.join("Bob", "Kestrel", "engineering")
    table.start(first="Blue")
    return table


def kept_words(table):
    return [order.say for order in table["Kestrel"].kept]


def test_prose_keeps_its_paragraphs_and_loses_its_control_codes(table):
    table.order("Ann", "bridge evade", say=" One.\u202e \r\n\n\n\nTwo  words. \n")
    assert table.last(Ordered).say == "One.\n\nTwo words."


def test_prose_has_at_most_2000_characters_and_40_lines(table):
    with pytest.raises(Malformed, match="the limit is 2000"):
        table.order("Ann", "bridge evade", say="x" * 2001)
    table.order("Ann", "bridge evade", say="x\n" * 1000)
    say = table.last(Ordered).say
    assert (say.count("x"), len(say.splitlines())) == (1000, 40)


def test_a_post_attached_before_an_order_goes_with_that_order_only(table):
    table.do("Ann", AttachWords(POST))
    table.order("Ann", "hail", target="Magpie")
    assert not table.last(Ordered).say
    table.order("Ann", "bridge evade", say="Now!")
    assert (table.last(Ordered).say, table.person("Ann").say) == (f"{POST}\n\nNow!", "")


def test_a_post_goes_with_the_suggested_order_too(table):
    table.do("Ann", AttachWords(POST))
    table.follow("Ann", "Kestrel")
    assert [event.say for event in table.every(Ordered) if event.say] == [POST]


def test_a_post_attached_after_the_deed_is_logged_and_can_be_undone(table):
    table.order("Ann", "bridge evade")
    table.do("Ann", AttachWords(POST))
    assert [event.say for event in table.every(Described)] == [POST]
    assert "Add to my turn" in table.said(table.undo("Ann")[0])


def test_a_post_joins_a_kept_order_once_and_outlasts_a_rewind(table):
    table.order("Ann", "bridge evade", keep=True)
    before = table.step
    table.set_hp("Magpie", 3)
    table.do("Ann", AttachWords(POST))
    with pytest.raises(Refusal, match="already"):
        table.do("Ann", AttachWords(POST))
    table.rewind(before)
    assert kept_words(table) == [POST]


@pytest.mark.parametrize(("keep", "waiting", "kept"), [(False, POST, []), (True, "", [POST])])
def test_a_rewind_neither_loses_nor_doubles_an_attached_post(table, keep, waiting, kept):
    table.do("Ann", AttachWords(POST))
    before = table.step
    table.set_hp("Magpie", 3)
    table.order("Ann", "bridge evade", keep=keep)
    table.rewind(before)
    assert (table.person("Ann").say, kept_words(table)) == (waiting, kept)


def test_too_much_together_is_refused_and_undo_makes_room(table):
    table.do("Ann", AttachWords("x" * 1500))
    with pytest.raises(Refusal, match="/undo"):
        table.order("Ann", "bridge evade", say="y" * 1500)
    table.undo("Ann")
    table.order("Ann", "bridge evade", say="y" * 1500)
    assert table.last(Ordered).say == "y" * 1500


def test_an_export_keeps_prose_wherever_it_waits(table):
    table.gm(SetCommander("Magpie", "Vex", lines={Occasion.DYING: ["Oh."]}))
    table.order("Ann", "bridge evade", say=POST, keep=True)
    table.order("Bob", "special", what="A trick", say=POST)
    table.join("Cat", "Kestrel", "comms")
    table.do("Cat", AttachWords(POST))
    battle = resumed(exported(table), table.battle.people).battle
    kestrel, magpie = battle.units
    assert [kestrel.kept[0].say, battle.cards[0].say, battle.people[-1].say] == [POST] * 3
    assert magpie.commander == table["Magpie"].commander
