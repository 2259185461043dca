"""Plays battles to their end with the autopilot on every side, and sums up how they went."""

from collections import Counter
from dataclasses import dataclass, field

from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.engine import execute
from voidpost_rules.core.commands.lifecycle import Resume, Skip, Start
from voidpost_rules.core.context import CommandContext
from voidpost_rules.core.flow.results import Fate, Result, battle_result
from voidpost_rules.core.state.battle import Battle, NpcTurns, Phase, Rulings
from voidpost_rules.engine import Outcome
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump, load

_NEXT: dict[Phase, Command] = {Phase.SETUP: Start(), Phase.RUNNING: Skip(), Phase.PAUSED: Resume()}


def fight(set_up: Battle, secret: str) -> Outcome:
    """`set_up` has not started, and has no players; it is left as it is."""
    battle = load(dump(set_up))
    battle.secret, battle.settings.npc_turns, battle.settings.rulings = secret, NpcTurns.APPROVE, Rulings.STANDARD
    gm = Actor(battle.gms[0].user, battle.gms[0].name)
    ctx = CommandContext(GAMES[battle.game], battle, KeyedDice(secret), now=0)
    events = []
    while battle.phase is not Phase.ENDED:
        execute(ctx, _NEXT[battle.phase], gm)
        events += ctx.events
        ctx.events.clear()
    return Outcome(battle, events)


def result_of(snapshot: bytes, secret: str) -> Result:
    """Leaves out the craft that were launched in the battle. It takes bytes, so that it can run in another process."""
    set_up = load(snapshot)
    brought = {unit.id for unit in set_up.units}
    result = battle_result(GAMES[set_up.game], fight(set_up, secret).battle)
    return result._replace(ships=[entry for entry in result.ships if entry.ship.id in brought])


@dataclass
class Tally:
    wins: Counter[str] = field(default_factory=Counter)
    fates: Counter[tuple[str, Fate]] = field(default_factory=Counter)
    """How many of each side's ships met each fate."""
    rounds: list[int] = field(default_factory=list)
    undecided: int = 0

    def add(self, result: Result) -> None:
        self.wins.update(result.conclusion.winners)
        self.fates.update((entry.side, entry.fate) for entry in result.ships)
        self.rounds.append(result.rounds)
        if not result.conclusion.winners:
            self.undecided += 1

    def rounds_at(self, share: float) -> int:
        """The round by which this share of the battles was over."""
        return sorted(self.rounds)[round(share * (len(self.rounds) - 1))]
