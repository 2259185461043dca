"""The tables. Their history is in `voidpost_migrations`."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, ForeignKey, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()


def _battle(*, key: bool = True) -> Column[int]:
    return Column("battle", Integer, ForeignKey("battles.id", ondelete="CASCADE"), primary_key=key)


def _campaign(*, key: bool = True) -> Column[int]:
    return Column("campaign", Integer, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=key)


battles = Table(
    "battles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild", BigInteger, nullable=False, index=True),
    Column("channel", BigInteger, nullable=False, index=True),
    Column("step", Integer, nullable=False),
    # When the scheduler next has to look at it.
    Column("alarm", Float, index=True),
    Column("ended_at", Float),
    # The steps up to this one were stored before `writings` was kept.
    Column("unattributed_through", Integer, nullable=False, server_default="0"),
    Column("thinned_at_step", Integer, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)
"""A channel's battle is its newest row here."""

steps = Table(
    "steps",
    metadata,
    _battle(),
    Column("number", Integer, primary_key=True),
    Column("interaction", BigInteger, unique=True),
    Column("at", Float, nullable=False),
    Column("undone_by", Integer),
    Column("events", LargeBinary, nullable=False),
    Column("snapshot", LargeBinary),
    # The step that it went back to, if it is a rewind.
    Column("back_to", Integer),
)
"""One row for each command: what happened, and the whole battle afterwards, both compressed."""

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    _battle(key=False),
    Column("channel", BigInteger, nullable=False, index=True),
    Column("step", Integer),
    Column("kind", Text),
    Column("subject", Integer),
    Column("nonce", Text, nullable=False),
    Column("at", Float, nullable=False),
    _campaign(key=False),
    sqlite_autoincrement=True,
)
"""Posts that are owed to a channel. A campaign's last summary has `campaign`, and no battle, step, kind or subject."""

messages = Table(
    "messages",
    metadata,
    _battle(),
    Column("kind", Text, primary_key=True),
    Column("subject", Integer, primary_key=True),
    Column("message", BigInteger, nullable=False),
)
"""Posts that will be edited."""

posts = Table(
    "posts",
    metadata,
    _battle(),
    Column("message", BigInteger, primary_key=True),
    Column("step", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("subject", Integer, nullable=False),
    Column("struck", Boolean, nullable=False, server_default="0"),
    Column("edit_due", Boolean, nullable=False, server_default="0"),
)
"""Posts that tell the story, which a rewind links to or strikes out."""

participants = Table(
    "visits",
    metadata,
    _battle(),
    Column("user", BigInteger, primary_key=True, index=True),
    Column("seen", Integer, nullable=False, server_default="0"),
    Column("draft", LargeBinary),
    Column("recap_after", Integer, nullable=False, server_default="0"),
)
"""Everyone who is in a battle or has looked at it: the last step that they saw, a refused order to keep, and the step
after which their latest recap began."""

writings = Table(
    "writings",
    metadata,
    _battle(),
    Column("user", BigInteger, primary_key=True),
    Column("text", Text, primary_key=True),
    Column("is_label", Boolean, primary_key=True),
)
"""What each person has typed in a battle, other than with an order, so that it can be erased with them."""

characters = Table(
    "characters",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("user", BigInteger, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("portrait", Text, nullable=False, index=True),
    Column("is_current", Boolean, nullable=False, server_default="0"),
)
"""Character 0 is the person themself, who needs no row here to have a sheet."""

sheets = Table(
    "sheets",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("user", BigInteger, primary_key=True),
    Column("character", BigInteger, primary_key=True),
    Column("rules", Text, primary_key=True),
    Column("traits", JSON, nullable=False),
)

images = Table(
    "images",
    metadata,
    Column("key", Text, primary_key=True),
    Column("guild", BigInteger, nullable=False, index=True),
    Column("owner", BigInteger, nullable=False, index=True),
    Column("at", Float, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
"""Uploaded images, shrunk, with who uploaded each and when."""

battle_images = Table(
    "battle_images",
    metadata,
    _battle(),
    Column("image", Text, ForeignKey("images.key", ondelete="CASCADE"), primary_key=True, index=True),
)
"""The images that each battle now uses. It can show no others."""

saved = Table(
    "saved",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("owner", BigInteger),
    Column("data", LargeBinary, nullable=False),
)
"""A server's hangar of ships, and its own scenarios."""

packs = Table(
    "packs",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
"""A server's house rules."""

designs = Table(
    "designs",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("user", BigInteger, primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
"""The latest revisions of each member's work in the shipyard."""

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild", BigInteger, nullable=False, index=True),
    Column("channel", BigInteger, nullable=False, index=True),
    Column("data", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)
"""A channel's campaign is its newest row here."""

ledger = Table(
    "ledger",
    metadata,
    _campaign(),
    Column("number", Integer, primary_key=True),
    Column("interaction", BigInteger, unique=True),
    Column("at", Float, nullable=False),
    # The battle whose result it applies. It is no foreign key, since a campaign outlasts its battles.
    Column("battle", Integer, index=True),
    Column("undone_by", Integer),
    Column("data", LargeBinary, nullable=False),
    # What it changed, compressed, for as long as it can be undone.
    Column("changes", LargeBinary),
    # Of its data. Changes in an older format are not upgraded, and so can no longer be undone.
    Column("format", Integer, nullable=False),
)
"""One row for each change to a campaign."""

campaign_members = Table(
    "campaign_members", metadata, _campaign(), Column("user", BigInteger, primary_key=True, index=True)
)

awaited = Table(
    "awaited",
    metadata,
    _battle(),
    Column("user", BigInteger, primary_key=True, index=True),
    Column("since", Float),
    Column("due", Float, index=True),
    Column("reminded_at", Float),
)
"""Whom each battle is waiting for, with their soonest deadline in it. Every step rewrites it."""

preferences = Table(
    "preferences",
    metadata,
    Column("user", BigInteger, primary_key=True),
    Column("dm_channel", BigInteger),
    Column("dms_closed", Boolean, nullable=False, server_default="0"),
    Column("quiet_from", Text),
    Column("quiet_until", Text),
    Column("zone", Text),
)
"""Those who have chosen DM reminders or quiet hours. The choice holds on every server."""

reminders = Table(
    "reminders",
    metadata,
    _battle(),
    Column("user", BigInteger, primary_key=True),
    Column("cause", Text, nullable=False),
    Column("nonce", Text, nullable=False),
    Column("is_news", Boolean, nullable=False, server_default="0"),
    Column("tried_in", BigInteger),
    Column("tried_at", Float),
)
"""Pings that are owed to one person, by DM or after their quiet hours."""

departures = Table(
    "departures", metadata, Column("guild", BigInteger, primary_key=True), Column("at", Float, nullable=False)
)
"""The servers that have data here and have removed the bot."""

outages = Table("outages", metadata, Column("start", Float, primary_key=True), Column("end", Float, nullable=False))

metadata_entries = Table(
    "facts", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False)
)
"""Named values about the bot itself."""
