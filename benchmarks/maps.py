"""Drawing and encoding the whole board of real battles, against Pillow's default PNG save of the same picture."""

import io
from statistics import median

from PIL import Image

from benchmarks.battles import LARGE, USUAL, moments
from benchmarks.engine import cpu_seconds
from benchmarks.figures import Figure, ratio
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.map import draw
from voidpost.presentation.screens.pictures import scene
from voidpost_rules.registry import GAMES


def _cost(table):
    """With warm caches: our seconds, the default save's seconds, bytes and megapixels."""
    shown = scene(BattleView.at(table.steps[-1]), whole=True)
    png = draw(shown)
    rgb = Image.open(io.BytesIO(png)).convert("RGB")
    ours, default = cpu_seconds(lambda: draw(shown), lambda: rgb.save(io.BytesIO(), "PNG"))
    return ours, default, len(png), rgb.width * rgb.height / 1e6


def _costs(ships, seed, names):
    return zip(
        *(_cost(moments(game, ships, seed)[name]) for game in GAMES.values() if game.grid for name in names),
        strict=True,
    )


def _each(amounts, megapixels):
    return median(amount / area for amount, area in zip(amounts, megapixels, strict=True))


async def measure(options):
    ours, default, sizes, areas = _costs(USUAL, options.seed, ("first turn", "NPC turn", "turn"))
    large, _, large_sizes, large_areas = _costs(LARGE, options.seed, ("turn",))
    usual_bytes, large_bytes = _each(sizes, areas), _each(large_sizes, large_areas)
    weights = f"{large_bytes / usual_bytes:.2f}× ({large_bytes / 1000:.0f} kB against {usual_bytes / 1000:.0f} kB)"
    largest = f"The map of 52 × 52 and {LARGE} units, against that one:"
    return [
        ratio(f"The map of 24 × 18 and {USUAL} ships, against a default RGB save", median(ours), median(default), 0.25),
        Figure("Its size: the largest", f"{max(sizes) / 1000:.1f} kB", "at most 60 kB", max(sizes) <= 60_000),
        ratio(f"{largest} time for a megapixel", _each(large, large_areas), _each(ours, areas), 1),
        Figure(f"{largest} size of a megapixel", weights, "at most 1×", large_bytes <= usual_bytes),
    ]
