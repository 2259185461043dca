"""Finds the best action for each seat to repeat."""

from functools import partial
from statistics import fmean

from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew
from voidpost_rules.registry import GAMES, rule_set_of
from voidpost_rules.simulation.crews import RoutineCrew
from voidpost_rules.simulation.fights import Mapper, sample
from voidpost_rules.snapshots import dump

TRIALS = 30


def best_routine(set_up: Battle, mapper: Mapper = map, trials: int = TRIALS) -> RoutineCrew:
    """Tries each seat's other actions in turn, and keeps each change that does better on the same trial battles."""
    snapshot = dump(set_up)
    secrets = [f"routine/{number}" for number in range(trials)]
    roles = {seat.role for unit in set_up.units if unit.crew is Crew.PLAYERS for seat in unit.seats}
    declared = rule_set_of(GAMES[set_up.game]).routines.choices
    choices = {role: actions for role, actions in declared.items() if role in roles}

    def score(crew: RoutineCrew) -> float:
        samples = mapper(partial(sample, snapshot, crew), secrets)
        return fmean(each.margin + (1 if each.players_won else 0) for each in samples)

    best = RoutineCrew({role: actions[0] for role, actions in choices.items()})
    best_score = score(best) if choices else 0
    for role, actions in choices.items():
        for action in actions[1:]:
            crew = RoutineCrew({**best.actions, role: action})
            if (crew_score := score(crew)) > best_score:
                best, best_score = crew, crew_score
    return best
