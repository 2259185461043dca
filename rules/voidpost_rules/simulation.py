"""Plays battles to their end with the autopilot on every side, and sums up how they went."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.engine import execute
from voidpost_rules.core.commands.lifecycle import Resume, Skip, Start
from voidpost_rules.core.context import CommandContext
from voidpost_rules.core.flow.ending import victors
from voidpost_rules.core.state.battle import Battle, NpcTurns, Phase, Rulings
from voidpost_rules.core.state.units import Status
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


class Result(NamedTuple):
    """One battle, in brief. The last three hold a side's name once for each such ship that it began with."""

    victors: list[str]
    rounds: int
    escaped: list[str]
    lost: list[str]
    captured: list[str]


def result_of(snapshot: bytes, secret: str) -> Result:
    """Takes and gives plain data, so that it can run in another process."""
    set_up = load(snapshot)
    battle = fight(set_up, secret).battle
    ships = [(unit.side, battle.unit(unit.id)) for unit in set_up.units]
    captured = [side for side, ship in ships if ship and ship.side != side and ship.afloat]
    fates = [(side, ship.status) for side, ship in ships if ship and (ship.side == side or not ship.afloat)]
    escaped = [side for side, status in fates if status is Status.LEFT]
    lost = [side for side, status in fates if status not in (Status.ACTIVE, Status.RESERVE, Status.LEFT)]
    return Result(victors(battle), battle.round, escaped, lost, captured)


@dataclass
class Tally:
    wins: Counter[str] = field(default_factory=Counter)
    escaped: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    captured: Counter[str] = field(default_factory=Counter)
    rounds: list[int] = field(default_factory=list)
    undecided: int = 0

    def add(self, result: Result) -> None:
        self.wins.update(result.victors)
        self.escaped.update(result.escaped)
        self.lost.update(result.lost)
        self.captured.update(result.captured)
        self.rounds.append(result.rounds)
        self.undecided += not result.victors

    def rounds_at(self, share: float) -> int:
        """The round by which this share of the battles was over."""
        return sorted(self.rounds)[round(share * (len(self.rounds) - 1))]
