"""The properties prove something only if the play reaches what they are about."""

from collections import Counter

import pytest

from tests.support.mixed_play import changes, features
from voidpost_rules.registry import GAMES


@pytest.mark.parametrize("rules", GAMES)
def test_mixed_play_reaches_every_feature_in_every_game(rules):
    counts = Counter()
    for seed in range(3):
        counts.update(features(changes(rules, seed)))
    assert [feature for feature, count in counts.items() if not count] == []
