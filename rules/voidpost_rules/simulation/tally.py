"""Sums up many simulated battles."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from voidpost_rules.core.flow.results import Fate
from voidpost_rules.simulation.fights import Sample, over_by


@dataclass
class Tally:
    wins: Counter[str] = field(default_factory=Counter)
    players_wins: int = 0
    undecided: int = 0
    fates: Counter[tuple[str, Fate]] = field(default_factory=Counter)
    """How many of each side's ships met each fate."""
    rounds: list[int] = field(default_factory=list)
    counts: dict[str, list[int]] = field(default_factory=dict)
    actions: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, sample: Sample) -> None:
        result = sample.result
        self.wins.update(result.conclusion.winners)
        if sample.players_won:
            self.players_wins += 1
        if not result.conclusion.winners:
            self.undecided += 1
        self.fates.update((entry.side, entry.fate) for entry in result.ships)
        self.rounds.append(result.rounds)
        self.actions.update(sample.actions)
        for name, count in sample.counts.items():
            self.counts.setdefault(name, []).append(count)

    def rounds_at(self, share: float) -> int:
        """The round by which this share of the battles was over."""
        return over_by(self.rounds, share)

    def action_shares(self) -> dict[str, dict[str, float]]:
        """For each seat, the commonest first."""
        by_seat: dict[str, Counter[str]] = {}
        for (seat, action), count in sorted(self.actions.items()):
            by_seat.setdefault(seat, Counter())[action] = count
        return {
            seat: {action: count / taken.total() for action, count in taken.most_common()}
            for seat, taken in by_seat.items()
        }

    def figures(self) -> dict[str, object]:
        """What `voidpost simulate --json` prints."""
        battles = len(self.rounds)
        return {
            "battles": battles,
            "players_win": self.players_wins / battles,
            "rounds": median(self.rounds),
            **{name: sum(counts) / battles for name, counts in self.counts.items()},
            **{f"with_{name}": sum(map(bool, counts)) / battles for name, counts in self.counts.items()},
            "actions": self.action_shares(),
            "wins": {side: wins / battles for side, wins in sorted(self.wins.items())},
        }
