"""Plays a battle to its end with the autopilot on every side."""

from voidpost_rules.core.battle import Battle, NpcTurns, Phase, Rulings
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.commands.conduct import Skip, Start
from voidpost_rules.core.dice import KeyedDice
from voidpost_rules.core.engine import execute
from voidpost_rules.core.play import Play
from voidpost_rules.games import GAMES, Outcome
from voidpost_rules.snapshots import dump, load


def fight(set_up: Battle, secret: str) -> Outcome:
    """`set_up` has not started, and has no players; it is left as it is."""
    battle = load(dump(set_up))
    battle.secret, battle.settings.npc_turns, battle.settings.rulings = secret, NpcTurns.APPROVE, Rulings.STANDARD
    gm = Actor(battle.gms[0].user, battle.gms[0].name)
    play = Play(GAMES[battle.game], battle, KeyedDice(secret), now=0)
    events = []
    while battle.phase is not Phase.ENDED:
        execute(play, Start() if battle.phase is Phase.SETUP else Skip(), gm)
        events += play.events
        play.events.clear()
    return Outcome(battle, events)
