"""Fights a mission at one strength after another, to find the one at which the players win as often as they should."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from voidpost_rules.generator.forces import AUTHOR
from voidpost_rules.generator.mission import Mission
from voidpost_rules.scenarios.scenario import Scenario
from voidpost_rules.simulation import SUGGESTED, sample
from voidpost_rules.snapshots import dump

Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
"""The built-in `map`, or one that runs in other processes."""

EFFORT = 1900
"""How many ships' turns are simulated. Counting these, and not seconds, gives one seed the same mission anywhere."""
MOST_BATTLES = 144
_TRIALS_A_STEP = 4
_BATTLES_A_TRIAL = 4


class Trial(NamedTuple):
    wins: int
    rounds: list[int]
    """Of each battle."""


def fight_trial(scenario: Scenario, battles: int, dice: str) -> Trial:
    snapshot = dump(scenario.stage(AUTHOR, ""))
    samples = [sample(snapshot, SUGGESTED, f"{dice}/{number}") for number in range(battles)]
    return Trial(sum(each.players_won for each in samples), [each.result.rounds for each in samples])


def _trial_at(mission: Mission, strength: float, battles: int, dice: str) -> Trial:
    return fight_trial(mission.at(strength), battles, dice)


def tuned_strength(mission: Mission, mapper: Mapper, report: Callable[[float], None], effort: int) -> float:
    """Each step fights at the best guess so far. A larger battle gets fewer fights, and not more time."""
    curve = mission.curve
    battles = 1 if mission.ships > 12 else 2 if mission.ships > 7 else _BATTLES_A_TRIAL
    fought = turns = 0
    while turns < effort and fought < MOST_BATTLES:
        strength = curve.strength_for(mission.target)
        dice = [f"tuning/{fought}/{number}" for number in range(_TRIALS_A_STEP)]
        for trial in mapper(partial(_trial_at, mission, strength, battles), dice):
            curve.add(strength, trial.wins, battles)
            fought += battles
            turns += mission.ships * sum(trial.rounds)
        report(min(1, max(turns / effort, fought / MOST_BATTLES)))
    return curve.strength_for(mission.target)
