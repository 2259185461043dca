"""Moved to `core.game.context`."""

from voidpost_rules.core.game.context import *  # noqa: F403
