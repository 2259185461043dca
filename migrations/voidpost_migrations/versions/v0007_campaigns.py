"""Campaigns, their ledgers and their members."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _campaign() -> sa.Column[int]:
    return sa.Column("campaign", sa.Integer, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel", sa.BigInteger, nullable=False, index=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "ledger",
        _campaign(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("interaction", sa.BigInteger, unique=True),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("battle", sa.Integer, index=True),
        sa.Column("undone_by", sa.Integer),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.Column("changes", sa.LargeBinary),
        sa.Column("format", sa.Integer, nullable=False),
    )
    op.create_table("campaign_members", _campaign(), sa.Column("user", sa.BigInteger, primary_key=True, index=True))
