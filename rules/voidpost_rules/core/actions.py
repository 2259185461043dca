"""Moved to `core.game.actions`."""

from voidpost_rules.core.game.actions import *  # noqa: F403
