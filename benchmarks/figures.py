"""The targets, a measured figure beside its target, and the Markdown that it is printed as."""

from typing import NamedTuple

ACKNOWLEDGEMENT = 1
USUAL_REPLY, LARGE_REPLY = 0.15, 0.5
SIMULATION = 5
PROGRESS = 4
"""The longest that each may take, in seconds. The last is the wait for a long job's first word."""
MB = 10**6
MEMORY = 200 * MB


class Figure(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool | None
    """None if there was nothing to hold it against."""


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def ratio(what, ours, baseline, most, note=""):
    measured = f"{ours / baseline:.2f}× ({ms(ours)} against {ms(baseline)}){note}"
    return Figure(what, measured, f"{most:.3g}×", ours <= most * baseline)


def duration(what, seconds, most, note=""):
    return Figure(what, ms(seconds) + note, ms(most), seconds <= most)


def progress(what, timings):
    """Each timing comes with its name."""
    first = max(timing.answered for _, timing in timings)
    name, longest = max(timings, key=lambda each: each[1].replied)
    measured = f"progress or the answer within {first:.1f} s; the longest is {name}, {longest.replied:.1f} s"
    return Figure(what, measured, f"progress within {PROGRESS} s", first <= PROGRESS)


def memory(what, peak):
    return Figure(what, f"{peak / MB:.0f} MB", f"{MEMORY // MB} MB", peak <= MEMORY)


def row(cells):
    return f"| {' | '.join(map(str, cells))} |"


def markdown(headings, rows):
    return "\n".join(map(row, (headings, ["---"] * len(headings), *rows)))
