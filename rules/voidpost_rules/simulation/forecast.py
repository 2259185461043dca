"""How a real battle is likely to end, from wherever it stands: with its people's sheets, kept orders and secrets."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from voidpost_rules.core.flow.ending import teams
from voidpost_rules.core.flow.results import Fate, battle_result
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.deadlines import DAY
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.state.missions import State
from voidpost_rules.core.state.settings import NpcTurns
from voidpost_rules.core.state.units import Crew
from voidpost_rules.registry import GAMES
from voidpost_rules.simulation.fights import fight, over_by, share_kept
from voidpost_rules.snapshots import load

Z = 1.96
"""The true chance is within a margin of so many standard errors 19 times in 20."""
ENOUGH_FINISHED = 5
"""With fewer whole fights than this, those that were cut short count too."""

Winners = frozenset[str]
"""Teams. Empty if nobody won."""


class Trial(NamedTuple):
    """One way in which the battle went on."""

    winners: Winners
    rounds: int
    fates: dict[int, Fate]
    met: list[int]
    """The places in the battle's list of the objectives that were achieved."""
    is_finished: bool
    """If not, its time ran out, and the team that had lost the least counts as the winner."""
    has_begun: bool
    """There was time for a shot."""


def trial(snapshot: bytes, is_late: Callable[[], bool], secret: str) -> Trial:
    """`secret` takes the place of the battle's own, so the dice say nothing of those to come."""
    start = load(snapshot)
    battle, events = fight(start, secret, is_late=is_late)
    result = battle_result(GAMES[battle.game], battle)
    is_finished = battle.phase is Phase.ENDED
    winners = frozenset(battle.side(side).team for side in result.conclusion.winners)
    return Trial(
        winners if is_finished else _leaders(start, battle),
        result.rounds,
        {entry.ship.id: entry.fate for entry in result.ships},
        [place for place, objective in enumerate(result.objectives) if objective.state is State.MET],
        is_finished,
        any(isinstance(event, Shot) for event in events),
    )


def _leaders(start: Battle, battle: Battle) -> Winners:
    shares = {
        team: share_kept(start, battle, [side.name for side in start.sides if side.team == team])
        for team in teams(start, start.units)
    }
    leaders = [team for team, share in shares.items() if share == max(shares.values())]
    return frozenset(leaders if len(leaders) == 1 else ())


class Chance(NamedTuple):
    share: float
    margin: float
    """The furthest that the true chance is likely to be from it."""

    @classmethod
    def of(cls, count: int, total: int) -> "Chance":
        """By Wilson's interval, which stays honest with few trials, and near 0 and 1."""
        share = count / total
        spread = Z * Z / total
        centre = (share + spread / 2) / (1 + spread)
        half_width = Z * sqrt(share * (1 - share) / total + spread / (4 * total)) / (1 + spread)
        return cls(share, abs(centre - share) + half_width)


@dataclass
class Forecast:
    battle: Battle
    """As it stands now."""
    finished: list[Trial] = field(default_factory=list)
    cut_short: list[Trial] = field(default_factory=list)

    def add(self, trial: Trial) -> None:
        if trial.is_finished:
            self.finished.append(trial)
        elif trial.has_begun:
            self.cut_short.append(trial)

    @property
    def trials(self) -> list[Trial]:
        """The trials that count towards the forecast."""
        return self.finished if len(self.finished) >= ENOUGH_FINISHED else self.finished + self.cut_short

    def results(self) -> dict[Winners, Chance]:
        """The likeliest first. Each team that is still fighting is there, even if it never won."""
        counts = Counter({frozenset([team]): 0 for team in sorted(teams(self.battle, self.battle.units))})
        counts.update(trial.winners for trial in self.trials)
        return {winners: Chance.of(count, len(self.trials)) for winners, count in counts.most_common()}

    @property
    def margin(self) -> float:
        """The widest of the results' margins."""
        return max(chance.margin for chance in self.results().values()) if self.trials else 1

    def chance_to_win(self, team: str) -> float:
        return fmean(team in trial.winners for trial in self.trials)

    def chance_met(self, place: int) -> float:
        return fmean(place in trial.met for trial in self.trials)

    def chance_of(self, unit_id: int, fate: Fate) -> float:
        return fmean(trial.fates.get(unit_id) is fate for trial in self.trials)

    def last_round(self, share: float) -> int:
        """The round by which this share of the finished fights was over."""
        return over_by((trial.rounds for trial in self.finished), share)

    def days_until(self, last_round: int) -> float:
        """A round takes a day if everyone visits daily, or less if its deadlines hurry it on."""
        battle, settings = self.battle, self.battle.settings
        is_approved = settings.npc_turns is NpcTurns.APPROVE
        awaited = {unit.side for unit in battle.units if unit.afloat and (is_approved or unit.crew is Crew.PLAYERS)}
        days_a_round = min(1, len(awaited) * settings.deadline / DAY) if settings.deadline else 1
        if settings.skip_weekends:
            days_a_round *= 7 / 5
        # On average, half of the open round is still to come.
        rounds_left = last_round - battle.round + (0.5 if battle.round else 0)
        return rounds_left * days_a_round
