"""The first drawing of each turn of real battles, against Pillow saving the finished picture as a JPEG."""

import io
import time
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from benchmarks.battles import LARGE, USUAL
from benchmarks.figures import ratio
from benchmarks.map_scenes import BACKGROUNDS, background, scenes, with_art
from voidpost.presentation.map import draw, views
from voidpost.presentation.map.picture import draw_image
from voidpost.presentation.map.sky import UNPACKED

BATTLES = 6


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


def _figure(what, costs, most, most_kb):
    largest = max(cost.size for cost in costs) / 1000
    ours, baseline = median(cost.seconds for cost in costs), median(cost.baseline for cost in costs)
    speed = ratio(what, ours, baseline, most, f"; {largest:.0f} kB at most")
    return speed._replace(target=f"{speed.target}; {most_kb} kB", met=speed.met and largest <= most_kb)


def _seconds_a_megapixel(costs):
    return median(cost.seconds / cost.megapixels for cost in costs)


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
    return [
        _figure(f"Map, {USUAL} ships", plain, 1.5, 200),
        _figure("Map, with a background and art on every ship", adorned, 3, 400),
        ratio(
            f"Map, {LARGE} ships against {USUAL}, for each pixel",
            *map(_seconds_a_megapixel, (large, plain)),
            1,
        ),
    ]
