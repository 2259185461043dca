"""Moved to `core.game.cards`."""

from voidpost_rules.core.game.cards import *  # noqa: F403
