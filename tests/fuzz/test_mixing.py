"""The properties prove something only if the play reaches what they are about."""

from tests.support.changes import missing
from voidpost_rules.core.commands.quick_play import CallVote, CastVote, JoinTable, ResumeTogether


def test_every_battle_reaches_every_feature_that_its_table_has(played):
    if played[0].after.has_gm:
        assert missing(played) == []
    elif any(change.command for change in played):
        assert {CallVote, CastVote, JoinTable, ResumeTogether} <= {type(change.command) for change in played}
