"""Chooses the paths and shots of a turn that are worth drawing."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from voidpost.presentation.map.scene import Scene, Token, Tracer, Trail

_MOST_LINES = 6
_MOST_TRAILS = 8


class Highlights(NamedTuple):
    leads: set[str]
    """The callsigns of the ships whose story it is: the focused one, or else the players'."""
    trails: list[Trail]
    tracers: list[Tracer]


def highlights(scene: Scene, in_view: Collection[Token]) -> Highlights:
    """All of a small turn. Of a large one: the leads' hits, then kills, then the heaviest hits."""
    leads = {scene.focus} if scene.focus else {token.callsign for token in in_view if token.has_player}
    seen = {token.callsign for token in in_view}
    lost = {token.callsign for token in in_view if token.just_lost}
    lines: dict[tuple[str, str], list[Tracer]] = defaultdict(list)
    for tracer in scene.tracers:
        if tracer.shooter in seen or tracer.target in seen:
            lines[tracer.shooter, tracer.target].append(tracer)

    def interest(line: tuple[str, str]) -> tuple[bool, bool, bool, int]:
        hits = [tracer.damage or 0 for tracer in lines[line] if tracer.hit]
        return bool(hits), not leads.isdisjoint(line), line[1] in lost, sum(hits)

    shown = sorted(lines, key=interest, reverse=True)
    if len(shown) > _MOST_LINES:
        shown = [line for line in shown if any(interest(line)[:2])][:_MOST_LINES]
    tracers = [max(reversed(lines[line]), key=lambda tracer: tracer.hit) for line in shown]
    trails = [trail for trail in scene.trails if len(trail.squares) > 1]
    if len(trails) > _MOST_TRAILS:
        # A ship that has left the end of a drawn shot keeps its path, which ties the two together.
        ends = {end for t in tracers for end in ((t.shooter, t.origin), (t.target, t.aim))}
        left = {callsign for callsign, _ in ends - {(token.callsign, token.square) for token in scene.tokens}}
        trails = [trail for trail in trails if trail.callsign in leads | left]
    return Highlights(leads, trails, tracers)
