"""The first drawing of each turn of real battles, against Pillow saving the finished picture as a JPEG."""

import io
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.battles import LARGE, USUAL
from benchmarks.fights import BACKGROUNDS, background, scenes, with_art
from benchmarks.figures import Figure, ratio
from voidpost.presentation.map import draw, views
from voidpost.presentation.map.picture import draw_image
from voidpost.presentation.map.sky import UNPACKED

BATTLES = 6
MANY = 100


class Cost(NamedTuple):
    seconds: float
    baseline: float
    size: int
    megapixels: float


def _cost(scene):
    if scene.background:
        UNPACKED.clear()  # As when many battles take turns.
    start = time.process_time()
    size = len(draw(scene))
    seconds = time.process_time() - start
    image = draw_image(scene)
    start = time.process_time()
    image.save(io.BytesIO(), "JPEG", quality=85, subsampling="4:4:4")
    return Cost(seconds, time.process_time() - start, size, image.width * image.height / 1e6)


def _costs(battles):
    """Each scene is new, and the caches hold only what earlier scenes left there."""
    return [_cost(view) for battle in battles for scene in battle for view in views(scene)]


def _figures(what, costs, most, most_kb):
    largest = max(cost.size for cost in costs) / 1000
    ours, baseline = median(cost.seconds for cost in costs), median(cost.baseline for cost in costs)
    return [
        ratio(f"{what}: first drawing, against a plain JPEG save", ours, baseline, most),
        Figure("Its size: the largest", f"{largest:.0f} kB", f"at most {most_kb} kB", largest <= most_kb),
    ]


def _seconds_a_megapixel(costs):
    return median(cost.seconds / cost.megapixels for cost in costs)


def _peak_megabytes(seed):
    """Of a process that holds the whole bot. Linux only: `getrusage` would count the parent's peak too."""
    import_module("voidpost.runtime.client")
    turns, photographs = scenes(USUAL, seed), [background(kind, seed) for kind in BACKGROUNDS]
    for battle in range(MANY):
        own = replace(photographs[battle % len(photographs)], key=f"battle {battle}")
        draw(with_art(turns[battle % len(turns)], own, f"battle {battle}"))
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000


async def measure(options):
    seeds = range(options.seed, options.seed + BATTLES)
    battles = {seed: [replace(scene, sky=f"sky {seed}") for scene in scenes(USUAL, seed)] for seed in seeds}
    # The bot has been running: other battles have left their ships and letters in the caches.
    _costs([*(scenes(USUAL, seed + BATTLES) for seed in seeds), scenes(LARGE, seeds.stop)])
    plain = _costs(battles.values())
    behind = {seed: background(BACKGROUNDS[seed % len(BACKGROUNDS)], seed) for seed in seeds}
    adorned = _costs([with_art(scene, behind[seed], seed) for scene in battles[seed]] for seed in seeds)
    boards = ((replace(scene, whole_board=True) for scene in scenes(LARGE, seed)) for seed in seeds[:2])
    large = [_cost(views(scene)[0]) for battle in boards for scene in battle]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        peak = process.submit(_peak_megabytes, options.seed).result()
    return [
        *_figures(f"The map of {USUAL} ships on our own sky", plain, 1.5, 200),
        *_figures("With a photograph behind, and art on every ship", adorned, 3, 400),
        ratio(
            f"The whole of 52 × 52 with {LARGE} ships, against {USUAL}: time for a megapixel",
            *map(_seconds_a_megapixel, (large, plain)),
            1,
        ),
        Figure(f"Memory, after {MANY} battles with art of their own", f"{peak:.0f} MB", "under 200 MB", peak < 200),
    ]
