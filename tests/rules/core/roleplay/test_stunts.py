import pytest

from tests.support.openings import duel
from voidpost_rules.core.state.events import Narrated, Shot


def test_the_guns_wait_for_a_stunts_effect():
    table = duel(Ann="comms", Bob="gunnery")
    table.order("Bob", "gunnery fire-all")
    table.order("Ann", "special", what="I blind them with the floodlights")
    table.answer("stunt", "works")
    assert not table.every(Shot)
    table.answer("stunt effect", "aim")
    assert ("Stunt", 2) in table.last(Shot).roll.modifiers


def test_the_gm_may_narrate_a_stunt():
    table = duel(Ann="comms")
    table.order("Ann", "special", what="I sing to them")
    table.answer("stunt", "works")
    table.answer("stunt effect", "narrate", "They weep. " * 60)
    assert table.last(Narrated).text.count("They weep.") == 60


@pytest.mark.parametrize(("args", "title"), [({}, "Stunt (Fix)"), ({"target": "Warden"}, "Stunt (Fix) at Warden")])
def test_a_stunts_title_names_its_skill_and_its_target(args, title):
    table = duel(Ann="engineering")
    table.order("Ann", "special", what="I vent the coolant", skill="Fix", **args)
    assert table.card("stunt").title == f"Ruling: {title}"
