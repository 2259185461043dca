"""Moved to `core.game.appraisal`."""

from voidpost_rules.core.game.appraisal import *  # noqa: F403
