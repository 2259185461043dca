"""The engine as a function: a snapshot and a command in, a battle and events out."""

from typing import NamedTuple

from voidpost_rules.core.basics.dice import Dice, KeyedDice
from voidpost_rules.core.basics.grid import Size
from voidpost_rules.core.basics.names import tidy_name
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Actor, Command, add_person
from voidpost_rules.core.commands.execution import execute
from voidpost_rules.core.commands.quick_play import JoinTable
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import Event
from voidpost_rules.core.state.quick_play import Mode, QuickPlay
from voidpost_rules.registry import DEFAULT_GAME, GAMES, find_game
from voidpost_rules.snapshots import FORMAT, dump, load

DEFAULT_NAME = "The battle"
DEFAULT_SIZE = Size(24, 18)


class Outcome(NamedTuple):
    battle: Battle
    events: list[Event]


def new_battle(gm: Actor, secret: str, rules: str = "", name: str = "", size: str = "") -> Battle:
    game = find_game(rules) if rules else DEFAULT_GAME
    if size and not game.grid:
        gridded = next((other.id for other in GAMES.values() if other.grid and other.space is game.space), "")
        advice = f", or use rules: {gridded}" if gridded else ""
        raise Refusal(f"{game.id} has no grid. Leave out the size{advice}.")
    board = (Size.parse(size) if size else DEFAULT_SIZE) if game.grid else None
    battle = Battle(format=FORMAT, game=game.id, name=tidy_name(name or DEFAULT_NAME), size=board, secret=secret)
    battle.chosen = [option for option, text in (("rules", rules), ("name", name), ("size", size)) if text]
    battle.settings.options = {setting.id: value for setting, value in game.settings.items()}
    add_person(battle, gm).gm = True
    return battle


def new_lobby(starter: Actor, secret: str, play: QuickPlay, rules: str = "") -> Battle:
    """A battle with no GM, whose ships come with its `Launch`. Its starter is a player like any other."""
    battle = new_battle(starter, secret, rules, name=f"A {'duel' if play.mode is Mode.DUEL else 'mission'}")
    battle.people = []
    battle.quick_play = play
    return apply(dump(battle), JoinTable(), starter, play.opened_at).battle


def apply(snapshot: bytes, command: Command, actor: Actor, now: float, dice: Dice | None = None) -> Outcome:
    """Works on its own copy, so a `Refusal` leaves nothing changed."""
    battle = load(snapshot)
    ctx = CommandContext(GAMES[battle.game], battle, dice or KeyedDice(battle.secret), now)
    execute(ctx, command, actor)
    return Outcome(ctx.battle, ctx.events)
