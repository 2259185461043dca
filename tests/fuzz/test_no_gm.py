"""Over random play with no GM: nobody becomes one, nothing waits for one, and the battle can always go on."""

import pytest

from tests.fuzz.fuzzing import seeds_for
from tests.support.changes import changes
from tests.support.no_gm_play import NoGmPlay
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.presentation.screens.public import post_screen
from voidpost.storage.posts import PostKind
from voidpost.storage.steps import Step
from voidpost_rules.core.commands.base import GmCommand
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.deadlines import next_alarm
from voidpost_rules.registry import GAMES


@pytest.fixture(scope="module", params=[(rules, seed) for rules in GAMES for seed in seeds_for(rules, 2)], ids=str)
def battles(request):
    return changes(*request.param, NoGmPlay)


def test_nobody_becomes_the_gm_or_acts_as_one(battles):
    for change in battles:
        assert not change.after.gms and not isinstance(change.command, GmCommand), change


def test_a_running_battle_waits_for_a_player_and_never_for_a_ruling(battles):
    for change in battles:
        battle = change.after
        assert {card.kind for card in battle.cards} <= {"vote", "crisis"}, change
        if battle.phase is Phase.RUNNING:
            assert owing(battle) and next_alarm(battle), change
        assert battle.players or battle.phase is Phase.ENDED, change


def test_nobody_flies_for_both_sides(battles):
    for change in battles:
        for person in change.after.people:
            flown = {unit.side for unit in change.after.units if unit.active and person.id in unit.players}
            earlier = change.before.person(person.user)
            assert len(flown | ({earlier.side} if earlier and earlier.side and flown else set())) <= 1, change


def test_no_post_but_the_first_speaks_of_a_gm(battles):
    for change in battles:
        step = Step.of(1, change.number, change.after, change.events)
        # A board or a report has its words from the same places as an account, and a costly picture.
        for post in posts_for(change.after, change.events):
            if post.kind in (PostKind.ACCOUNT, PostKind.CALL, PostKind.CARD):
                texts = [block for block in post_screen(step, post).blocks if isinstance(block, str)]
                assert not [text for text in texts if "GM" in text], change
