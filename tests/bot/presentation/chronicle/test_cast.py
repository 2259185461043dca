from voidpost.presentation.chronicle.cast import Deed, Feat
from voidpost.presentation.chronicle.contents import Passage, PassageKind
from voidpost_rules.core.state.events import Checked, Ordered, Shot, Who
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.units import Sight

OURS, THEIRS, ANOTHER = (Who(number, f"Ship {number}", Sight.OPEN) for number in range(3))


def merit(*outcomes, title="Act", **said):
    return Deed(1, Ordered(who=OURS, seat="pilot", title=title, by=1, **said), list(outcomes)).merit


def hit(lost, **fields):
    return Shot(who=OURS, other=THEIRS, weapon="Gun", hit=True, lost=lost, **fields)


def check(success):
    return Checked(who=OURS, label="Pilot", roll=None, success=success, difficulty=9)


def destroyed(who):
    return Announced(News.DESTROYED, who=who, fate=True)


def test_a_kill_beats_a_stunt_which_beats_a_hit_which_beats_a_routine_success():
    ranked = [
        merit(title="Pass"),
        merit(check(False), words="A loop"),
        merit(check(True)),
        merit(hit(3), say="Take that"),
        merit(hit(30)),
        merit(check(True), words="A loop"),
        merit(hit(1), destroyed(THEIRS)),
    ]
    assert ranked == sorted(set(ranked))


def test_nobody_is_credited_with_a_hit_that_was_turned_aside_or_with_a_ship_that_they_did_not_hit():
    assert merit(hit(9, negated=True)).feat is Feat.ATTEMPT
    assert merit(hit(9), destroyed(ANOTHER)).feat is Feat.HIT


def test_a_success_that_turns_the_battle_ranks_with_a_stunt():
    turning = (Passage(PassageKind.TURNING_POINT, "breaks the lock."),)
    assert Deed(1, Ordered(who=OURS, seat="comms", title="Jam", by=1), [check(True)], turning).merit.feat is Feat.DARING
