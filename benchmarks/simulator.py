"""The CPU time of a simulated round, against another checkout's, on set-ups that are drawn by the seed."""

import io
import json
import os
import random
import subprocess
import sys
import tarfile
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from benchmarks.figures import Figure, ms, ratio
from voidpost.common.processes import COLLECT_AFTER
from voidpost_rules.registry import GAMES

ROOT = Path(__file__).parents[1]
SET_UPS, BATTLES = 12, 8
"""In each game, and of each set-up."""
TARGET = 0.5
RELEASE = "840115d"
"""The commit of 0.2.0."""
CREWS = ("civilian", "military", "veteran", "elite")


def drawn_scenario(game, seed, ships=None):
    """Two sides of 2 to 10 ships in all, of up to three hulls each; on a grid, often with asteroids between."""
    chance = random.Random(f"{game.id} {seed}")
    armed = [hull for hull in game.space.hulls if "Station" not in hull and game.space.build(hull).weapons]
    ships = ships or chance.randint(2, 10)
    scenario = {"name": "Drawn", "rules": game.id, "round-limit": 15, "ships": []}
    for side, count in (("Blue", ships // 2), ("Red", ships - ships // 2)):
        hulls = chance.choices(armed, k=3)
        crew = "players" if side == "Blue" else chance.choice(CREWS)
        scenario["ships"] += [{"hull": chance.choice(hulls), "side": side, "crew": crew} for _ in range(count)]
    if game.grid and chance.random() < 0.5:
        square = f"{chance.choice('KLMN')}{chance.randint(3, 15)}"
        scenario["markers"] = [{"name": "Rocks", "terrain": "asteroids", "at": square, "radius": 1}]
    return tomlkit.dumps(scenario)


def _timer(checkout):
    """Each collects garbage as its own simulations do: ours as its workers are set to, and 0.2.0's as Python does."""
    if not (checkout / "rules" / "voidpost_rules").is_dir():
        raise SystemExit(f"{checkout} is not a checkout of Voidpost.")
    return subprocess.Popen(
        [sys.executable, "-P", ROOT / "benchmarks" / "rounds.py", *([str(COLLECT_AFTER)] if checkout == ROOT else [])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": str(checkout / "rules")},
        text=True,
    )


def _seconds_a_round(timers, scenarios):
    """For each timer. They take turns, so that a change in the machine's pace touches all alike."""
    seconds, rounds = [0] * len(timers), [0] * len(timers)
    for scenario in scenarios:
        for number in range(BATTLES):
            for index, timer in enumerate(timers):
                print(json.dumps([scenario, [str(number)]]), file=timer.stdin, flush=True)
                took, fought = json.loads(timer.stdout.readline())
                seconds[index] += took
                rounds[index] += fought
    return [took / fought for took, fought in zip(seconds, rounds, strict=True)]


def _figure(game, timers, options):
    scenarios = [drawn_scenario(game, f"{options.seed} {number}") for number in range(SET_UPS)]
    ours, *others = _seconds_a_round(timers, scenarios)
    what = f"A simulated round, `{game.id}`"
    if not others:
        return Figure(what, ms(ours), f"{TARGET}× of {RELEASE}, which git does not have here", None)
    return ratio(what, ours, others[0], TARGET)


def _unpack_release(folder):
    """None in a copy of the project that lacks its history."""
    archive = subprocess.run(["git", "archive", RELEASE, "rules"], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return Path(folder)


async def measure(options):
    with ExitStack() as stack:
        other = options.against or _unpack_release(stack.enter_context(TemporaryDirectory()))
        timers = [stack.enter_context(_timer(checkout)) for checkout in (ROOT, other) if checkout]
        return [_figure(game, timers, options) for game in GAMES.values()]
