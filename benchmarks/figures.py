"""The targets, a measured figure beside its target, and the Markdown that it is printed as."""

from typing import NamedTuple

ACKNOWLEDGEMENT = 1
USUAL_REPLY, LARGE_REPLY = 0.15, 0.5
OTHER_CHANNEL = 0.25
"""The longest that each may take, in seconds. The last is a reply in one channel while another keeps the bot busy."""
ODDS = 5
MB = 10**6
MEMORY = 200 * MB


class Figure(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def ratio(what, ours, baseline, most, note=""):
    measured = f"{ours / baseline:.2f}× ({ms(ours)} against {ms(baseline)}){note}"
    return Figure(what, measured, f"{most:.3g}×", ours <= most * baseline)


def duration(what, seconds, most, note=""):
    return Figure(what, ms(seconds) + note, ms(most), seconds <= most)


def memory(what, peak, note=""):
    return Figure(what, f"{peak / MB:.0f} MB{note}", f"{MEMORY // MB} MB", peak <= MEMORY)


def markdown(headings, rows):
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows))
