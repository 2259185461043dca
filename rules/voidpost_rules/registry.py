"""The games that can be played."""

from voidpost_rules.core.basics.names import NOTE, find, fold, plain
from voidpost_rules.core.boarding.ruleset import SQUADS
from voidpost_rules.core.flow.ending import ENDING
from voidpost_rules.core.game import Game
from voidpost_rules.core.roleplay.hails import PARLEY
from voidpost_rules.core.roleplay.rulings import RULING
from voidpost_rules.core.roleplay.stunts import STUNT_EFFECT, STUNT_RULING
from voidpost_rules.intrepid.ruleset import INTREPID
from voidpost_rules.swn.ruleset import SWN

_CARDS = (ENDING, RULING, STUNT_RULING, STUNT_EFFECT, PARLEY)

GAMES = {
    name: Game(name, title, summary, grid, space, (SQUADS,), _CARDS)
    for name, title, summary, grid, space in (
        ("combined", "Crews on the grid", "Department actions and crises, with facing", True, SWN),
        ("swn", "Stars Without Number", "Department actions and crises, with no grid", False, SWN),
        ("intrepid", "Intrepid Space Grid", "d20 against DC 8, with masteries and flights", True, INTREPID),
    )
}
DEFAULT_GAME = GAMES["combined"]


def find_game(text: str) -> Game:
    titled = {fold(game.title): game.id for game in GAMES.values()}
    return GAMES[find(plain(GAMES), titled.get(fold(text.split(NOTE)[0]), text), "game").value]
