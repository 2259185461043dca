"""Fights a mission at one strength after another, to find the one at which the players win as often as they should."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from voidpost_rules.core.basics.dice import Dice, KeyedDice
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.missions.progress import players_side
from voidpost_rules.generator.forces import AUTHOR
from voidpost_rules.generator.mission import Band, Mission
from voidpost_rules.scenarios.scenario import Scenario
from voidpost_rules.simulation.balanced_dice import BalancedDice
from voidpost_rules.simulation.fights import Mapper, fight
from voidpost_rules.simulation.forecast import Chance

EFFORT = 1900
"""How many ships' turns are simulated. Counting these, and not seconds, gives one seed the same mission anywhere."""
MOST_BATTLES = 144
_TRIALS_A_STEP = 4
_DOUBT = 0.65
"""Of the first guess. It is more than most missions deserve, so that the odd one is not held back by it."""
_SURE = 0.97
"""What a band that reaches 100% is tuned for. It can be missed only from below, so its middle is not the safest aim."""
_ENOUGH_TO_JUDGE = 24
_FAR_SHORT = 0.8
"""A mission is refused if so many battles show that it is won less than this share of its band's least."""


class Trial(NamedTuple):
    wins: int
    rounds: list[int]
    """Of each battle."""


def fresh_dice(secret: str, battles: int) -> list[KeyedDice]:
    return [KeyedDice(f"{secret}/{number}") for number in range(battles)]


def fight_trial(scenario: Scenario, dice: Iterable[Dice]) -> Trial:
    """One battle with each of the dice."""
    set_up = scenario.stage(AUTHOR, "")
    side = players_side(set_up)
    battles = [fight(set_up, "", dice=each).battle for each in dice]
    wins = sum(side in battle.conclusion.winners for battle in battles if battle.conclusion)
    return Trial(wins, [battle.round for battle in battles])


def _trial_at(mission: Mission, strength: float, numbers: range) -> Trial:
    return fight_trial(mission.at(strength), (BalancedDice(f"tuning/{mission.seed}", number) for number in numbers))


def _check_within_reach(band: Band, trials: list[Trial]) -> None:
    """Some harm, such as a threat's, does not fall with the enemy's strength, so a frail ship may lose at any."""
    wins, battles = sum(trial.wins for trial in trials), sum(len(trial.rounds) for trial in trials)
    if battles < _ENOUGH_TO_JUDGE:
        return
    chance = Chance.of(wins, battles)
    if chance.share + chance.margin < _FAR_SHORT * band.least:
        raise Refusal(
            f"I could not make this mission easy enough: the players' ships won {chance.share:.0%} of its fights. "
            "Ask again for another, or give them a stronger ship."
        )


def tuned_strength(mission: Mission, mapper: Mapper, report: Callable[[float], None], effort: int) -> float:
    """Each step fights at the best guess so far. A larger battle gets fewer fights, and not more time."""
    curve = mission.estimate.curve(_DOUBT)
    target = _SURE if mission.band.most == 1 else mission.band.middle
    strength = mission.guess
    battles = 1 if mission.ships > 7 else 2
    fought = turns = 0
    trials = []
    while turns < effort and fought < MOST_BATTLES:
        firsts = range(fought, fought + _TRIALS_A_STEP * battles, battles)
        for trial in mapper(partial(_trial_at, mission, strength), [range(first, first + battles) for first in firsts]):
            curve.add(strength, trial.wins, battles)
            trials.append(trial)
            fought += battles
            turns += mission.ships * sum(trial.rounds)
        strength = curve.strength_for(target)
        report(min(1, max(turns / effort, fought / MOST_BATTLES)))
    # The first half were fought while the strength was still being found.
    _check_within_reach(mission.band, trials[len(trials) // 2 :])
    return strength
