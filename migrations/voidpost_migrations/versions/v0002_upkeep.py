"""Who wrote what, for erasure; how far an idle battle's snapshots are thinned; and where a recap began."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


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
