"""How the Stars Without Number notes are told."""

from voidpost_rules.core.sentences import Wording

WORDING: Wording = {}
