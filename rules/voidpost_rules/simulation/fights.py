"""One simulated battle."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from voidpost_rules.core.basics.dice import Dice, KeyedDice
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.execution import execute
from voidpost_rules.core.commands.lifecycle import Resume, Skip, Start
from voidpost_rules.core.flow.results import BattleResult, battle_result
from voidpost_rules.core.flow.turns import advance
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import players_side
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import Ordered
from voidpost_rules.core.state.settings import NpcTurns, Rulings
from voidpost_rules.core.state.units import Crew, Status
from voidpost_rules.engine import Outcome
from voidpost_rules.registry import GAMES, RULE_SETS
from voidpost_rules.simulation.crews import SUGGESTED, SuggestedCrew
from voidpost_rules.snapshots import dump, load

Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
"""The built-in `map`, or one that runs in other processes."""

_NEXT: dict[Phase, Command] = {Phase.SETUP: Start(), Phase.RUNNING: Skip(), Phase.PAUSED: Resume()}
_STILL_FLYING = 0.3
"""What a ship is worth besides its HP, as a share of its maximum."""


def play_turn(ctx: CommandContext) -> None:
    """Carries the battle on to the next turn that would wait for someone."""
    gm = ctx.battle.gms[0]
    execute(ctx, _NEXT[ctx.battle.phase], Actor(gm.user, gm.name))


def _never() -> bool:
    return False


def fight(
    start: Battle,
    secret: str,
    crew: SuggestedCrew = SUGGESTED,
    is_late: Callable[[], bool] = _never,
    dice: Dice | None = None,
) -> Outcome:
    """Plays a copy of the battle on from where it stands, to its end or until it `is_late`.

    Its people keep their seats, sheets and kept orders, but nothing waits for them, and every card takes its default.
    `dice` take the place of those that the secret gives.
    """
    battle = load(dump(start))
    battle.secret = secret
    battle.settings.npc_turns = NpcTurns.APPROVE
    battle.settings.rulings = Rulings.STANDARD
    for person in battle.people:
        person.accepted = True
    ctx = CommandContext(GAMES[battle.game], battle, dice or KeyedDice(secret), now=0)
    if battle.phase is Phase.RUNNING:
        advance(ctx)
    events = []
    while battle.phase is not Phase.ENDED and not is_late():
        if battle.phase is Phase.RUNNING:
            battle.heard_round = battle.round
            crew.give_orders(ctx)
        play_turn(ctx)
        events += ctx.events
        ctx.events.clear()
    return Outcome(battle, events + ctx.events)


def strength(game: Game, battle: Battle, sides: Collection[str]) -> float:
    """What these sides have left, roughly in HP. A ship that has got away is not lost."""
    kept = (unit for unit in battle.units if unit.side in sides and unit.status in (Status.ACTIVE, Status.LEFT))
    return sum(max(0, unit.hp + _STILL_FLYING * unit.max_hp - game.rules(unit).burden(unit)) for unit in kept)


def share_kept(start: Battle, battle: Battle, sides: Collection[str]) -> float:
    """Of the `strength` that these sides had at the start."""
    game = GAMES[battle.game]
    return strength(game, battle, sides) / (strength(game, start, sides) or 1)


def over_by(rounds: Iterable[int], share: float) -> int:
    """The round by which this share of some battles was over, given the last round of each."""
    ordered = sorted(rounds)
    return ordered[round(share * (len(ordered) - 1))]


class Sample(NamedTuple):
    """What is kept of one battle."""

    result: BattleResult
    """Without the craft that were launched in the battle."""
    players_won: bool
    margin: float
    """The share of their strength that the players' side kept, less the share that its enemies did."""
    counts: Counter[str]
    """The events on players' ships that the rule sets ask to have counted."""
    actions: Counter[tuple[str, str]]
    """By seat and action, on players' ships. Moves and free actions are left out."""


def sample(snapshot: bytes, crew: SuggestedCrew, secret: str) -> Sample:
    """It takes bytes, so that it can run in another process."""
    set_up = load(snapshot)
    game = GAMES[set_up.game]
    battle, events = fight(set_up, secret, crew)
    brought = {unit.id for unit in set_up.units}
    result = battle_result(game, battle)
    result = result._replace(ships=[entry for entry in result.ships if entry.ship.id in brought])

    crewed = {unit.id for unit in set_up.units if unit.crew is Crew.PLAYERS}
    side = players_side(set_up)
    margin = share_kept(set_up, battle, set_up.allied(side)) - share_kept(set_up, battle, set_up.hostile(side))

    aboard = [event for event in events if event.who and event.who.id in crewed]
    counted = {name: kind for rule_set in RULE_SETS for name, kind in rule_set.counted.items()}
    counts = Counter({name: sum(isinstance(event, kind) for event in aboard) for name, kind in counted.items()})
    orders = ((e.seat, game.actions[e.action]) for e in aboard if isinstance(e, Ordered) and not e.failure)
    actions = Counter((seat, action.id) for seat, action in orders if not (action.free or action.moves))
    return Sample(result, bool(crewed) and side in result.conclusion.winners, margin, counts, actions)
