"""A measured figure beside its target, and the Markdown that it is printed as."""

from typing import NamedTuple

LIMIT = 3
"""The seconds that Discord allows for an acknowledgement."""
SAME = 1.1
"""Two costs count as the same up to this ratio."""


class Figure(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def ratio(what, ours, baseline, most, note=""):
    measured = f"{ours / baseline:.2f}× ({ms(ours)} against {ms(baseline)}){note}"
    return Figure(what, measured, f"at most {most:.3g}×", ours <= most * baseline)


def share(what, seconds, most, note=""):
    measured = f"{seconds / LIMIT:.1%} of the limit ({ms(seconds)}){note}"
    return Figure(what, measured, f"within {most:.0%}", seconds <= most * LIMIT)


def markdown(headings, rows):
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows))
