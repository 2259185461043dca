import pytest

from tests.fuzz.fuzzing import seeds
from tests.support.mixed_play import changes
from voidpost_rules.registry import GAMES


@pytest.fixture(
    scope="session",
    params=[(rules, seed) for rules in GAMES for seed in seeds(3)],
    ids=lambda param: f"{param[0]}-{param[1]}",
)
def played(request):
    """The changes of one battle of mixed play. It is played once, and every property reads it."""
    return changes(*request.param)
