"""Whom each battle waits for, and reminders by DM or after quiet hours. The bot fills `awaited` as it starts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "awaited",
        sa.Column("battle", sa.Integer, sa.ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user", sa.BigInteger, primary_key=True, index=True),
        sa.Column("since", sa.Float),
        sa.Column("due", sa.Float, index=True),
        sa.Column("reminded_at", sa.Float),
    )
    op.create_table(
        "preferences",
        sa.Column("user", sa.BigInteger, primary_key=True),
        sa.Column("dm_channel", sa.BigInteger),
        sa.Column("dms_closed", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("quiet_from", sa.Text),
        sa.Column("quiet_until", sa.Text),
        sa.Column("zone", sa.Text),
    )
    op.create_table(
        "reminders",
        sa.Column("battle", sa.Integer, sa.ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user", sa.BigInteger, primary_key=True),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("nonce", sa.Text, nullable=False),
        sa.Column("is_news", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("tried_in", sa.BigInteger),
        sa.Column("tried_at", sa.Float),
    )
