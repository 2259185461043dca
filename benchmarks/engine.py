"""Loading a battle, applying an order and serialising it, against plain JSON doing the first and the last."""

import json
import time
from statistics import median

from benchmarks.battles import USUAL, moments, usual_orders
from benchmarks.figures import ratio
from tests.support.table import actor
from voidpost_rules.engine import apply
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump

RUNS = 21


def cpu_seconds(*jobs):
    """The median for each job. They take turns, so that a change in the machine's pace touches all alike."""
    times = [[] for _ in jobs]
    for _ in range(RUNS):
        for job, own in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            own.append(time.process_time() - start)
    return list(map(median, times))


def _against_json(table, who, order):
    ours, plain = cpu_seconds(
        lambda: dump(apply(table.snapshot, order, actor(who), table.now).battle),
        lambda: json.dumps(json.loads(table.snapshot)),
    )
    return ours / plain, ours, plain, order.action


async def measure(options):
    figures = []
    for game in GAMES.values():
        table = moments(game, USUAL, options.seed)["turn"]
        costs = sorted(_against_json(table, *order) for order in usual_orders(game, options.seed))
        (_, ours, plain, _), (most, _, _, action) = costs[len(costs) // 2], costs[-1]
        what = f"Load, apply and save, `{game.id}`"
        figures.append(ratio(what, ours, plain, 1.5, f"; at most {most:.1f}×, `/{action}`"))
    return figures
