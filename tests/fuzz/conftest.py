import pytest

from tests.fuzz.fuzzing import seeds_for
from tests.support.changes import changes
from tests.support.mixed_play import MixedPlay
from tests.support.no_gm_play import NoGmPlay
from voidpost_rules.registry import GAMES

PLAYS = (MixedPlay, NoGmPlay)


@pytest.fixture(
    scope="session",
    params=[(rules, seed, kind) for rules in GAMES for kind in PLAYS for seed in seeds_for(rules, 1, cost=2)],
    ids=lambda param: f"{param[0]}-{param[1]}-{param[2].__name__}",
)
def played(request):
    """The changes of one battle of mixed play. It is played once, and every property reads it."""
    return changes(*request.param)
