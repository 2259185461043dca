"""A game, and the small interfaces through which the core calls a rule set."""

from voidpost_rules.core.game.boarding import NO_BOARDING, BoardingRules
from voidpost_rules.core.game.crew import Intent, Trait
from voidpost_rules.core.game.display import Badge, BadgeShape, Fault, Response, Threat
from voidpost_rules.core.game.game import Game, Setting
from voidpost_rules.core.game.play import Gun
from voidpost_rules.core.game.units import Field, SpaceRules, UnitRules

__all__ = [
    "NO_BOARDING",
    "Badge",
    "BadgeShape",
    "BoardingRules",
    "Fault",
    "Field",
    "Game",
    "Gun",
    "Intent",
    "Response",
    "Setting",
    "SpaceRules",
    "Threat",
    "Trait",
    "UnitRules",
]
