"""Several characters for each person. The sheets that they had become those of their first, who has id 0."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "characters",
        sa.Column("guild", sa.BigInteger, primary_key=True),
        sa.Column("user", sa.BigInteger, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("portrait", sa.Text, nullable=False, index=True),
        sa.Column("is_current", sa.Boolean, nullable=False, server_default="0"),
    )
    op.rename_table("sheets", "old_sheets")
    op.create_table(
        "sheets",
        sa.Column("guild", sa.BigInteger, primary_key=True),
        sa.Column("user", sa.BigInteger, primary_key=True),
        sa.Column("character", sa.BigInteger, primary_key=True),
        sa.Column("rules", sa.Text, primary_key=True),
        sa.Column("traits", sa.JSON, nullable=False),
    )
    op.execute("INSERT INTO sheets SELECT guild, user, 0, rules, traits FROM old_sheets")
    op.drop_table("old_sheets")
