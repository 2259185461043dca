"""Battles, their steps, the outbox, and what is remembered about people."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _battle(*, key: bool = True) -> sa.Column[int]:
    return sa.Column(
        "battle", sa.Integer, sa.ForeignKey("battles.id", ondelete="CASCADE"), nullable=False, primary_key=key
    )


def upgrade() -> None:
    op.create_table(
        "battles",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel", sa.BigInteger, nullable=False, index=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("alarm", sa.Float, index=True),
        sa.Column("ended_at", sa.Float),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "steps",
        _battle(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("interaction", sa.BigInteger, unique=True),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("undone_by", sa.Integer),
        sa.Column("events", sa.LargeBinary, nullable=False),
        sa.Column("snapshot", sa.LargeBinary),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer, primary_key=True),
        _battle(key=False),
        sa.Column("channel", sa.BigInteger, nullable=False, index=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Integer, nullable=False),
        sa.Column("nonce", sa.Text, nullable=False),
        sa.Column("reported", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("at", sa.Float, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "messages",
        _battle(),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("subject", sa.Integer, primary_key=True),
        sa.Column("message", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "visits",
        _battle(),
        sa.Column("user", sa.BigInteger, primary_key=True, index=True),
        sa.Column("seen", sa.Integer, nullable=False, server_default="0"),
        sa.Column("draft", sa.LargeBinary),
    )
    op.create_table(
        "saved",
        sa.Column("guild", sa.BigInteger, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("owner", sa.BigInteger),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "sheets",
        sa.Column("guild", sa.BigInteger, primary_key=True),
        sa.Column("user", sa.BigInteger, primary_key=True),
        sa.Column("rules", sa.Text, primary_key=True),
        sa.Column("traits", sa.JSON, nullable=False),
    )
    op.create_table(
        "departures", sa.Column("guild", sa.BigInteger, primary_key=True), sa.Column("at", sa.Float, nullable=False)
    )
    op.create_table(
        "outages", sa.Column("start", sa.Float, primary_key=True), sa.Column("end", sa.Float, nullable=False)
    )
    op.create_table("facts", sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False))
