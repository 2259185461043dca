"""Fits the mission generator's first guesses, and writes them to each rule set's `calibration.json`.

Run it after a change to the rules, the autopilot, a roster or a kind of mission:

    python -m scripts.fit_generator [--missions N] [GAME ...]
"""

import argparse
from math import exp, log
from pathlib import Path
from statistics import median
from typing import NamedTuple

import msgspec

from voidpost_rules.core.state.quick_play import Difficulty
from voidpost_rules.generator.calibration import Estimate, estimate_for, read_calibration
from voidpost_rules.generator.finales import FINALES
from voidpost_rules.generator.kinds import KINDS
from voidpost_rules.generator.mission import Mission, MissionSpec
from voidpost_rules.generator.tuning import fight_trial, fresh_dice
from voidpost_rules.registry import GAMES, roster_of

BATTLES = 3
"""Of each mission."""
TARGETS = (0.55, 0.8, 0.3, 0.9)
PLAYERS = (1, 6, 3, 1, 8)
"""Enough of them need a second ship in any game. With few such missions the fleet's term stays near its default."""
FIRST_SEED = 1_000_000
"""Far from the seeds that `scripts.difficulty` checks."""


class Row(NamedTuple):
    kind: str
    ships: int
    strength: float
    wins: int
    rounds: list[int]


def fight_missions(rules: str, kind: str, missions: int) -> list[Row]:
    """Each is a new one, at a strength that the earlier ones suggest will be informative."""
    game = GAMES[rules]
    curve, rows = estimate_for(game, kind).curve(doubt=0.8), []
    for number in range(missions):
        players, seed = PLAYERS[number % len(PLAYERS)], FIRST_SEED + number
        strength = curve.strength_for(TARGETS[number % len(TARGETS)])
        mission = Mission(MissionSpec(rules, Difficulty.FAIR, kind, seed, players), guess=strength)
        trial = fight_trial(mission.at(strength), fresh_dice(f"fit/{kind}/{seed}", BATTLES))
        curve.add(strength, trial.wins, BATTLES)
        rows.append(Row(kind, roster_of(game).ships_for(players), strength, *trial))
    return rows


def fit(rows: list[Row]) -> Estimate:
    """Logistic regression by gradient ascent. The slope and the fleet's term are drawn towards their defaults."""
    usual, centre = Estimate(), median(row.strength for row in rows)
    base, slope, fleet = 0.0, usual.slope, 0.0
    for _ in range(3000):
        pulls = [0.0, 1.5 * (usual.slope - slope), -2 * fleet]
        for row in rows:
            odds = base - slope * (row.strength - centre) + fleet * log(row.ships)
            surprise = row.wins - BATTLES / (1 + exp(-odds))
            pulls[0] += surprise
            pulls[1] -= surprise * (row.strength - centre)
            pulls[2] += surprise * log(row.ships)
        step = 1 / (len(rows) * BATTLES)
        base, slope, fleet = base + step * pulls[0], slope + step * pulls[1], fleet + step * pulls[2]
    return Estimate(round(centre + base / slope, 2), round(slope, 2), round(fleet / slope, 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--missions", type=int, default=100, help="of each kind")
    parser.add_argument("--kinds", nargs="+", default=[kind.id for kind in (*KINDS, *FINALES)])
    arguments = parser.parse_args()
    for rules in arguments.games:
        for kind in arguments.kinds:
            rows = fight_missions(rules, kind, arguments.missions)
            calibration = read_calibration(GAMES[rules])
            estimate = calibration.setdefault(rules, {})[kind] = fit(rows)
            path = Path(str(roster_of(GAMES[rules]).calibration))
            path.write_bytes(msgspec.json.format(msgspec.json.encode(calibration)) + b"\n")
            rounds = sorted(count for row in rows for count in row.rounds)
            spread = f"rounds {rounds[0]}, {median(rounds)}, {rounds[-1]}; {rounds.count(1)} over in one"
            print(f"{rules} {kind}: {estimate}; {spread}", flush=True)


if __name__ == "__main__":
    main()
