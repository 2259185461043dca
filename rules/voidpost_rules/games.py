"""The games that can be played, and the engine as a function: a snapshot and a command in, a battle and events out."""

from typing import NamedTuple

from voidpost_rules.core.battle import Battle
from voidpost_rules.core.boarding.ruleset import SQUADS
from voidpost_rules.core.commands.base import Actor, Command, enrol
from voidpost_rules.core.dice import Dice, KeyedDice
from voidpost_rules.core.ending import ENDING
from voidpost_rules.core.engine import execute
from voidpost_rules.core.events import Event
from voidpost_rules.core.game import Game
from voidpost_rules.core.movement.grid import Size
from voidpost_rules.core.names import NOTE, find, fold, plain, tidy_name
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.roleplay.hails import PARLEY
from voidpost_rules.core.roleplay.rulings import RULING
from voidpost_rules.core.roleplay.stunts import STUNT_EFFECT, STUNT_RULING
from voidpost_rules.intrepid.ruleset import INTREPID
from voidpost_rules.snapshots import FORMAT, load
from voidpost_rules.swn.ruleset import SWN

DEFAULT_NAME = "The battle"
DEFAULT_SIZE = Size(24, 18)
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


class Outcome(NamedTuple):
    battle: Battle
    events: list[Event]


def find_game(text: str) -> Game:
    titled = {fold(game.title): game.id for game in GAMES.values()}
    return GAMES[find(plain(GAMES), titled.get(fold(text.split(NOTE)[0]), text), "game").value]


def new_battle(gm: Actor, secret: str, rules: str = "", name: str = "", size: str = "") -> Battle:
    game = find_game(rules) if rules else DEFAULT_GAME
    if size and not game.grid:
        raise Refusal(f"{game.id} has no grid. Leave out the size, or use rules: combined.")
    board = (Size.parse(size) if size else DEFAULT_SIZE) if game.grid else None
    battle = Battle(format=FORMAT, game=game.id, name=tidy_name(name or DEFAULT_NAME), size=board, secret=secret)
    battle.chosen = [option for option, text in (("rules", rules), ("name", name), ("size", size)) if text]
    enrol(battle, gm).gm = True
    return battle


def apply(snapshot: bytes, command: Command, actor: Actor, now: float, dice: Dice | None = None) -> Outcome:
    """Works on its own copy, so a `Refusal` leaves nothing changed."""
    battle = load(snapshot)
    play = Play(GAMES[battle.game], battle, dice or KeyedDice(battle.secret), now)
    execute(play, command, actor)
    return Outcome(play.battle, play.events)
