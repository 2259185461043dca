"""The rule sets that can be played. No other file outside their folders names them."""

from voidpost_rules.core.basics.names import find, fold, plain, unnoted
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game import Game, Setting
from voidpost_rules.core.plugin.roster import Roster
from voidpost_rules.core.plugin.ruleset import RuleSet
from voidpost_rules.intrepid import ruleset as intrepid
from voidpost_rules.swn import ruleset as swn

RULE_SETS: list[RuleSet] = []
GAMES: dict[str, Game] = {}


def register(rule_set: RuleSet) -> None:
    games = {game.id: game for game in rule_set.games()}
    if taken := sorted(games.keys() & GAMES.keys()):
        raise ValueError(f"{rule_set.title}: there is already a game called {taken[0]}.")
    RULE_SETS.append(rule_set)
    GAMES.update(games)


register(swn.RULE_SET)
register(intrepid.RULE_SET)

DEFAULT_GAME = GAMES["combined"]


def find_game(text: str) -> Game:
    titled = {fold(game.title): game.id for game in GAMES.values()}
    return GAMES[find(plain(GAMES), titled.get(fold(unnoted(text)), text), "game").value]


def rule_set_of(game: Game) -> RuleSet:
    return next(rule_set for rule_set in RULE_SETS if rule_set.ships is game.space)


def roster_of(game: Game) -> Roster:
    roster = rule_set_of(game).roster
    if roster is None:
        raise Refusal(f"I cannot generate missions for {game.id}. Load a scenario, or add ships with /ship add.")
    return roster


def all_settings() -> dict[str, Setting]:
    """Every rule set's own settings, by id."""
    return {setting.id: setting for rule_set in RULE_SETS for setting in rule_set.settings}
