"""Times every command, button, form and autocomplete, in each game at each size, and lists the slowest."""

import random
from collections import defaultdict
from statistics import median

from benchmarks.battles import LARGE, SIZES
from benchmarks.figures import LARGE_REPLY, USUAL_REPLY, duration, markdown, memory, ms, progress
from benchmarks.inputs import SCALES
from benchmarks.kinds import DOWNLOADS, SIMULATIONS, every_kind, is_among
from benchmarks.rig import rigged
from benchmarks.servers import stock
from benchmarks.sweep import Sweep
from voidpost_rules.registry import GAMES


def _name(sample):
    return f"`{sample.kind}`" + (f" ({sample.label})" if sample.label else "")


def _is_long(sample):
    return is_among(SIMULATIONS | DOWNLOADS, sample.kind, sample.label)


def _worst(samples):
    return max(samples, key=lambda sample: sample.timing.replied)


def _listed(samples, most):
    groups = defaultdict(list)
    for sample in samples:
        groups[_name(sample)].append(sample)
    rows = []
    for group in sorted(groups.values(), key=lambda group: -_worst(group).timing.replied)[:most]:
        sized = ([sample for sample in group if sample.ships == size] for size in SIZES)
        timings = (_worst(each).timing if each else None for each in sized)
        cells = (f"{ms(timing.replied)} ({timing.cpu * 1000:,.0f})" if timing else "-" for timing in timings)
        rows.append((_name(group[0]), *cells, _worst(group).game))
    headings = ("Reply (the bot's CPU ms)", *(f"{size} ships" for size in SIZES), "Slowest in")
    return f"{markdown(headings, rows)}\n\nThe slowest {len(rows)} of {len(groups)}."


def _left_out(samples):
    tried = {sample.kind for sample in samples}
    worked = {sample.kind for sample in samples if sample.timing.worked}
    every = every_kind()
    return (
        f"Of {len(every)} kinds, {len(worked & set(every))} did their work, in {len(samples):,} interactions.\n\n"
        f"Never reached: {', '.join(kind for kind in every if kind not in tried) or 'none'}.\n\n"
        f"Only refused, or offered nothing: {', '.join(kind for kind in every if kind in tried - worked) or 'none'}."
    )


def _target(ships):
    return LARGE_REPLY if ships == LARGE else USUAL_REPLY


def _uploads(samples, ships):
    """An upload's progress has the target of a reply."""
    samples = [sample for sample in samples if sample.ships == ships]
    worst = _worst(samples)
    what = "Image upload's progress, {} by {} pixels".format(*SCALES[ships].pixels)
    note = f"; done within {ms(worst.timing.replied)}, {_name(worst)}"
    return duration(what, max(sample.timing.answered for sample in samples), _target(ships), note)


def _slowest(what, samples, ships):
    samples = [sample for sample in samples if sample.ships == ships]
    times, worst = [sample.timing.replied for sample in samples], _worst(samples)
    target = _target(ships)
    over = sum(seconds > target for seconds in times)
    note = f", {_name(worst)}; median {ms(median(times))}; {over} of {len(times):,} over"
    return duration(f"{what}, {ships} ships", max(times), target, note)


async def measure(options):
    samples = []
    whole = dict(zip(SIZES, random.Random(options.seed).sample(list(GAMES), len(SIZES)), strict=True))
    async with rigged() as rig:
        for ships in options.ships:
            await stock(rig, ships)
            for game in (GAMES[name] for name in options.games):
                is_whole = whole[ships] == game.id or len(options.games) == 1
                samples += await Sweep(rig, game, ships, options.seed, is_whole).run()
        peak = rig.peak_memory
    print(_listed(samples, options.slowest), _left_out(samples), sep="\n\n", end="\n\n", flush=True)
    long = [sample for sample in samples if _is_long(sample)]
    images = [sample for sample in samples if sample.has_image]
    plain = [sample for sample in samples if not (sample.has_image or _is_long(sample))]
    return [
        *(_slowest("Slowest reply", plain, ships) for ships in options.ships),
        *(_uploads(images, ships) for ships in sorted({each.ships for each in images})),
        progress("Simulations and downloads", [(_name(sample), sample.timing) for sample in long]),
        memory("Memory, over every command", peak),
    ]
