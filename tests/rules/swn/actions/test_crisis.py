"""Dealing with a crisis, under the GM's ruling."""

import pytest

from tests.rules.swn.skirmish import modifiers, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.state.events import Checked


def in_crisis(kind="Armor Loss", **sheet):
    table = skirmish(**sheet)
    table.crisis("Kestrel", kind)
    return table


@pytest.mark.parametrize(("answer", "difficulty"), [("easy", 8), ("standard", 10), ("hard", 12)])
@pytest.mark.parametrize("short", [0, 1])
def test_the_roll_follows_the_gms_difficulty(answer, difficulty, short):
    table = in_crisis(fix=0)
    table.ann("crisis deal", seat="engineering", how="I weld on a cargo hatch")
    assert "I weld on a cargo hatch" in table.card("ruling").text
    assert not table.every(Checked)
    table.dice(6, difficulty - 6 - short).answer("ruling", answer)
    assert table.crises("Kestrel") == ["Armor Loss"] * short
    assert table.left("Kestrel", "engineering") == ""


def test_it_works_needs_no_roll():
    table = in_crisis()
    table.ann("crisis deal", seat="comms")
    table.answer("ruling", "works")
    assert (table.crises("Kestrel"), table.every(Checked), table.card("crisis")) == ([], [], None)


def test_not_possible_leaves_the_crisis_and_gives_the_seat_back():
    table = in_crisis()
    table.ann("crisis deal", seat="comms")
    table.answer("ruling", "no")
    assert table.crises("Kestrel") == ["Armor Loss"]
    assert "The comms seat can still act" in table.notes


def test_aid_adds_1_to_the_next_try_and_ends_nothing_itself():
    table = in_crisis(fix=0)
    table.gm(Configure(rulings="standard"))
    for seat in ("comms", "bridge"):
        table.dice(5, 5).ann("crisis deal", seat=seat, aid=True)
    table.dice(4, 5).ann("crisis deal", seat="engineering")
    assert (modifiers(table.check.roll), table.crises("Kestrel")) == ({"aid": 1}, [])


def test_twin_crises_can_be_told_apart_by_name():
    table = in_crisis()
    table.crisis("Kestrel", "Armor Loss")
    first = table["Kestrel"].crises[0]
    table.ann("crisis deal", seat="comms", crisis="armor loss 2")
    table.answer("ruling", "works")
    assert table["Kestrel"].crises == [first]


def test_there_must_be_a_crisis_to_deal_with():
    with refused("has no crisis"):
        skirmish().ann("crisis deal")
