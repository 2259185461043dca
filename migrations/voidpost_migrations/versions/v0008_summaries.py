"""The outbox also takes a campaign's last summary, which belongs to no battle."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    with op.batch_alter_table("outbox", table_kwargs={"sqlite_autoincrement": True}) as outbox:
        for name in ("battle", "step", "kind", "subject"):
            outbox.alter_column(name, nullable=True)
        outbox.add_column(sa.Column("campaign", sa.Integer))
        outbox.create_foreign_key("outbox_campaign", "campaigns", ["campaign"], ["id"], ondelete="CASCADE")
