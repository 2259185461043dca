"""Making a battle, applying a command to it, and storing it."""

from voidpost_rules.engine import apply, new_battle, new_lobby
from voidpost_rules.snapshots import FORMAT, Unreadable, dump, load, load_events
