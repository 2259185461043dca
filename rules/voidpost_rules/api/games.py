"""The registered games, and what a rule set declares."""

from voidpost_rules.core.catalogue import blaming, extended, filtered
from voidpost_rules.core.game import Badge, BadgeShape, Game, Threat, Trait
from voidpost_rules.core.game.actions import YES, Action, ActionContext, Param
from voidpost_rules.core.game.appraisal import appraise
from voidpost_rules.core.game.cards import Answer
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.plugin.ruleset import (
    SHARED_GROUPS,
    GmOption,
    GmSubcommand,
    ImportedCharacter,
    ImportedShip,
    Importer,
    RuleSet,
)
from voidpost_rules.core.plugin.yard import Budget, Part, Violation, Yard
from voidpost_rules.registry import DEFAULT_GAME, GAMES, RULE_SETS, all_settings, find_game, rule_set_of
