"""What erasure, thinning, recaps and rewinds need to know of a battle's history."""

import json
import zlib
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_EVENTS = "SELECT number, events FROM steps WHERE battle = ? ORDER BY number"
_SET_BACK_TO = "UPDATE steps SET back_to = ? WHERE battle = ? AND number = ?"
_MARK_UNDONE = "UPDATE steps SET undone_by = ? WHERE battle = ? AND number > ? AND number < ?"


def upgrade() -> None:
    op.create_table(
        "writings",
        sa.Column("battle", sa.Integer, sa.ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user", sa.BigInteger, primary_key=True),
        sa.Column("text", sa.Text, primary_key=True),
        sa.Column("is_label", sa.Boolean, primary_key=True),
    )
    op.add_column("battles", sa.Column("unattributed_through", sa.Integer, nullable=False, server_default="0"))
    op.add_column("battles", sa.Column("thinned_at_step", sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE battles SET unattributed_through = step")
    op.add_column("visits", sa.Column("recap_after", sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE visits SET recap_after = seen")
    op.create_table(
        "posts",
        sa.Column("battle", sa.Integer, sa.ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("message", sa.BigInteger, primary_key=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Integer, nullable=False),
        sa.Column("struck", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("edit_due", sa.Boolean, nullable=False, server_default="0"),
    )
    op.add_column("steps", sa.Column("back_to", sa.Integer))
    _find_rewinds(op.get_bind())


def _find_rewinds(connection: sa.Connection) -> None:
    """Records where each rewind went back to, and corrects which steps are marked as undone."""
    for (battle,) in connection.exec_driver_sql("SELECT DISTINCT battle FROM steps WHERE undone_by IS NOT NULL").all():
        rewinds, last = {}, 0
        for last, events in connection.exec_driver_sql(_EVENTS, (battle,)):
            with suppress(zlib.error, ValueError):
                for event in json.loads(zlib.decompress(events)):
                    if event["type"] == "Rewound":
                        rewinds[last] = event["to_step"]
        for number, back_to in rewinds.items():
            connection.exec_driver_sql(_SET_BACK_TO, (back_to, battle, number))
        connection.exec_driver_sql("UPDATE steps SET undone_by = NULL WHERE battle = ?", (battle,))
        for number in sorted(rewinds, reverse=True):
            if number <= last:
                connection.exec_driver_sql(_MARK_UNDONE, (number, battle, rewinds[number], number))
                last = rewinds[number]
