"""Checks that generated missions are as hard as they claim, by fighting each again on fresh dice.

    python -m scripts.difficulty [--missions N] [--battles N] [--seed N] [--duels N] [GAME ...]

It prints a line for each mission, and then a row for each game. With `--duels N` it counts instead how many of so many
generated duels are won by the side that goes first.
"""

import argparse
from statistics import median
from time import process_time

from voidpost_rules.core.state.events import TurnOpened
from voidpost_rules.core.state.quick_play import Difficulty, Mode
from voidpost_rules.generator import BANDS, generate
from voidpost_rules.generator.forces import AUTHOR
from voidpost_rules.generator.tuning import fight_trial, fresh_dice
from voidpost_rules.registry import GAMES
from voidpost_rules.simulation import fight

LEEWAY = 0.05
PLAYERS = (1, 4, 1, 2, 3)


def check(rules: str, seeds: range, battles: int) -> str:
    levels = list(Difficulty)
    inside, seconds, rounds = 0, [], []
    for seed in seeds:
        # The shift gives a kind another difficulty each time that it comes round.
        difficulty, players = levels[(seed + seed // 8) % len(levels)], PLAYERS[seed % len(PLAYERS)]
        began = process_time()
        mission = generate(rules, difficulty, seed=seed, players=players)
        seconds.append(process_time() - began)
        trial = fight_trial(mission, fresh_dice(f"check/{seed}", battles))
        rounds += trial.rounds
        band, share = BANDS[difficulty], trial.wins / battles
        is_inside = round(band.least - LEEWAY, 2) <= share <= round(band.most + LEEWAY, 2)
        inside += is_inside
        ships = sum(ship.count for ship in mission.ships)
        print(
            f"{rules} {seed} {mission.summary.split(':')[0]}, {ships} ships, {difficulty}: {share:.0%}"
            f"{'' if is_inside else ' MISS'}; {median(trial.rounds)} rounds; {seconds[-1]:.1f} CPU s",
            flush=True,
        )
    return (
        f"| `{rules}` | {inside} of {len(seeds)} | {median(rounds):g} | {rounds.count(1)} of {len(rounds)} "
        f"| {median(seconds):.1f} s | {max(seconds):.1f} s |"
    )


def check_duels(rules: str, seeds: range) -> str:
    won = undecided = 0
    for seed in seeds:
        set_up = generate(rules, seed=seed, players=2, mode=Mode.DUEL).stage(AUTHOR, "")
        battle, events = fight(set_up, f"check/{seed}")
        first = next(event.name for event in events if isinstance(event, TurnOpened))
        winners = battle.conclusion.winners if battle.conclusion else []
        won += winners == [first]
        undecided += len(winners) != 1
    return f"`{rules}`: the first side wins {won} of {len(seeds)}, and {undecided} have no one winner"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--missions", type=int, default=16, help="in each game")
    parser.add_argument("--battles", type=int, default=80, help="of each mission")
    parser.add_argument("--seed", type=int, default=0, help="of the first mission")
    parser.add_argument("--duels", type=int, default=0, help="in each game, in place of missions")
    arguments = parser.parse_args()
    for rules in arguments.games:
        seeds = range(arguments.seed, arguments.seed + (arguments.duels or arguments.missions))
        print(check_duels(rules, seeds) if arguments.duels else check(rules, seeds, arguments.battles), flush=True)


if __name__ == "__main__":
    main()
