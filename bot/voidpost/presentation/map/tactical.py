"""The tactical display of a battle with no grid: the sides face each other across an open middle."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from voidpost.presentation.map.badges import brackets
from voidpost.presentation.map.board import stamp_all
from voidpost.presentation.map.clearance import Clearance
from voidpost.presentation.map.figures import Box, Figure, column, flow, row
from voidpost.presentation.map.highlights import highlights
from voidpost.presentation.map.lettering import PLAIN, text
from voidpost.presentation.map.margins import INDENT, WIDTH, side_name
from voidpost.presentation.map.palette import MUTED, RULE, WHITE, faded, side_colour, tone
from voidpost.presentation.map.scene import Scene, Token, Tracer
from voidpost.presentation.map.ships import ship
from voidpost.presentation.map.sides import swatch
from voidpost.presentation.map.sky import backdrop
from voidpost.presentation.map.story import between, blending_pen, fire, outcome, threat_arrow, threat_label
from voidpost.presentation.map.tags import callsign_plate, hp_bar, name_line, nameplate, worn
from voidpost_rules.api.basics import Facing
from voidpost_rules.api.games import BadgeShape

_BANNER = 54
_FRONT = 400
"""How far from its edge of the picture a side's front line is."""
_MOST_LEAD = 3
_LONGEST_LINE = 10
_FILE, _SMALL_SHIP = 106, 58


class Slot(NamedTuple):
    """One ship's place, measured from its own side's edge of the picture and from the top of its line."""

    token: Token
    hull: Box
    labels: tuple[tuple[Figure, int, int], ...]


class Display:
    """Where everything goes: each side's banner and ships on the west or the east wing."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.hulls: dict[str, Box] = {}
        self._tracks: list[tuple[Token, Box, bool]] = []
        self._fields: list[tuple[int, bool, int, int]] = []
        wings = _wings(scene.tokens)
        counts = [sum(map(len, wing)) for wing in wings]
        self._longest = max(counts)
        # In a great battle the larger wing takes more of the eight files, which keeps the picture short.
        west = min(max(round(8 * counts[0] / sum(counts)), 2), 6) if self._longest > 24 else 4
        self._files = west, 8 - west
        self._in_ranks = [count > _LONGEST_LINE or west != 4 for count in counts]
        plans = [
            [(fleet[0].side, *self._form_up(fleet, bool(east))) for fleet in wing] for east, wing in enumerate(wings)
        ]
        heights = [sum(_BANNER + height for _, _, height in plan) for plan in plans]
        self.room = Clearance(WIDTH, max(*heights, 380) + 12)
        for east, plan in enumerate(plans):
            top, slack = 0, (self.room.height - 12 - heights[east]) // max(1, 2 * len(plan))
            for side, slots, height in plan:
                name = text(side_name(scene, side), 28, side_colour(side), within=_FRONT - 70)
                colours = swatch(side, 46, 26)
                banner = row(name, colours, gap=10) if east else row(colours, name, gap=10)
                self._label(banner, INDENT, top + slack + 14, bool(east), "side")
                self._fields.append((side, bool(east), top + 6, top + _BANNER + height + 2 * slack))
                for slot in slots:
                    self._place(slot, top + _BANNER + slack, bool(east))
                top += _BANNER + height + 2 * slack
        self._label_shots()
        self._arrows = [
            (threat, self.hulls[threat.source].centre, self.hulls[threat.target].centre)
            for threat in scene.threats
            if threat.source in self.hulls and threat.target in self.hulls
        ]
        for threat, start, end in self._arrows:
            self.room.place(threat_label(threat, 24), Box.around(between(start, end, 0.5), 8, 8), "threat", range(4))

    def _form_up(self, fleet: list[Token], east: bool) -> tuple[list[Slot], int]:
        if self._longest <= 2:
            return _showcase(fleet)
        if not self._in_ranks[east]:
            return _line(fleet, east, 124 if self._longest <= 6 else 104)
        return _ranks(fleet, self._files[east])

    def _label(self, figure: Figure, inset: int, top: int, east: bool, about: str) -> None:
        left = WIDTH - inset - figure.width if east else inset
        self.room.add_label(figure, Box(left, top, left + figure.width, top + figure.height), about)

    def _place(self, slot: Slot, top: int, east: bool) -> None:
        token, (inset, y, outer, _) = slot.token, slot.hull
        size = outer - inset
        left = WIDTH - outer if east else inset
        box = self.hulls[token.callsign] = Box(left, top + y, left + size, top + y + size)
        fleeing = bool(token.count(BadgeShape.LEAD)) and not token.wreck
        self.room.add_ship(ship(token, size, Facing.W if east != fleeing else Facing.E), box, token.callsign)
        if fleeing and not self._in_ranks[east]:
            self._tracks.append((token, box, east))
        for index, (figure, x, y) in enumerate(slot.labels):
            self._label(figure, x, top + y, east, "badges" if index else token.callsign)

    def _label_shots(self) -> None:
        volleys: dict[str, list[Tracer]] = defaultdict(list)
        for tracer in self.scene.tracers:
            if tracer.target in self.hulls:
                volleys[tracer.target].append(tracer)
        for target, volley in volleys.items():
            hull = self.hulls[target]
            roomy = hull.right - hull.left > _SMALL_SHIP
            label = outcome(volley, 28 if roomy else 22)
            x = hull.right + 8 + label.width / 2 if hull.left < WIDTH / 2 else hull.left - 8 - label.width / 2
            ahead = Box.around((x, hull.top + label.height / 2 - 6), *label[:2])
            if roomy and self.room.taken.is_clear(*ahead):
                self.room.add_label(label, ahead, "shots")
            else:
                self.room.place(label, hull, "shots", range(3))

    def paint(self) -> Figure:
        canvas = backdrop(self.scene, WIDTH, self.room.height)
        pen = blending_pen(canvas)
        for side, east, top, bottom in self._fields:
            field = self._files[east] * _FILE + 14 if self._in_ranks[east] else 220
            tint = field if self._longest > 2 else 0
            for depth, level in ((tint, 0.1), (6, 1)):
                left = WIDTH - depth if east else 0
                pen.rectangle((left, top, left + depth, bottom), faded(side_colour(side), level))
        middle = WIDTH // 2 + (self._files[0] - 4) * _FILE
        for y in range(14, canvas.height - 14, 28):
            pen.rectangle((middle - 1, y, middle, y + 10), RULE)
        for token, hull, east in self._tracks:
            way, y = -1 if east else 1, (hull.top + hull.bottom) // 2
            for point in range(min(token.count(BadgeShape.LEAD), _MOST_LEAD)):
                x = (hull.left if east else hull.right) + way * (8 + 23 * point)
                chevron = [(x + way * 14, y - 16), (x, y), (x + way * 14, y + 16)]
                pen.line(chevron, tone(side_colour(token.side), 0.76 - 0.12 * point), 6, "curve")
        shots = [
            (tracer, self.hulls[tracer.shooter].centre, self.hulls[tracer.target].centre)
            for tracer in highlights(self.scene, self.scene.tokens).tracers
            if tracer.shooter in self.hulls and tracer.target in self.hulls
        ]
        radius = min((hull.right - hull.left for hull in self.hulls.values()), default=0) // 2
        fire(canvas, shots, radius)
        for _, start, end in self._arrows:
            threat_arrow(canvas, start, end, radius)
        if mine := self.hulls.get(self.scene.focus or ""):
            brackets(mine.right - mine.left + 4).stamp_around(canvas, mine.centre)
        stamp_all(canvas, self.room)
        return Figure.of(canvas)


def _wings(tokens: Sequence[Token]) -> tuple[list[list[Token]], list[list[Token]]]:
    """Deal the sides, in order, to whichever of west and east has fewer ships."""
    fleets: dict[int, list[Token]] = defaultdict(list)
    for token in tokens:
        fleets[token.side].append(token)
    wings: tuple[list[list[Token]], list[list[Token]]] = ([], [])
    for side in sorted(fleets):
        min(wings, key=lambda wing: sum(map(len, wing))).append(fleets[side])
    return wings


def _drift(token: Token, step: int) -> int:
    return min(max(token.count(BadgeShape.LEAD), 0), _MOST_LEAD) * step


def condition(token: Token, width: int, size: int) -> Figure:
    """A wide HP bar, with figures for an audience that may have them."""
    if token.vague or token.wreck:
        return hp_bar(token, width // 2, size // 2)
    extra = f" +{token.temporary_hp}" if token.temporary_hp else ""
    figures = row(
        text(str(token.hp), size), text(f"/{token.max_hp}", size, MUTED, weight=PLAIN), text(extra, size, WHITE)
    )
    return row(hp_bar(token, max(40, min(width // 2, width - figures.width - 8)), size // 2), figures, gap=8)


def _showcase(fleet: list[Token]) -> tuple[list[Slot], int]:
    """A large ship over its name."""
    slots, top = [], 0
    for token in fleet:
        title = flow([callsign_plate(token, 32), *worn(token, 36)], 300, 4, 4)
        card = column(title, name_line(token, 30, 300), condition(token, 280, 28), gap=6)
        centre = _FRONT - 110 - _drift(token, 40)
        hull = Box(centre - 110, top, centre + 110, top + 220)
        slots.append(Slot(token, hull, ((card, centre - card.width // 2, top + 226),)))
        top += 246 + card.height
    return slots, top


def _line(fleet: list[Token], east: bool, pitch: int) -> tuple[list[Slot], int]:
    """One ship to a line, with its name behind it."""
    size = min(pitch - 6, 112)
    slots, top = [], 0
    for token in fleet:
        title = flow([callsign_plate(token, 26), *worn(token, 28)], 200, 3, 3)
        card = column(title, name_line(token, 23, 196), condition(token, 196, 23), gap=1, align=1 if east else 0)
        height = max(pitch, card.height + 14)
        hull = Box.around((_FRONT - size / 2 - _drift(token, 23), top + height / 2), size, size)
        slots.append(Slot(token, hull, ((card, INDENT, top + (height - card.height) // 2),)))
        top += height
    return slots, top


def _ranks(fleet: list[Token], across: int) -> tuple[list[Slot], int]:
    """Ranks of small ships, each over its callsign."""
    pitch, size = _FILE, _SMALL_SHIP
    slots, top = [], 0
    for first in range(0, len(fleet), across):
        height = 0
        for place, token in enumerate(fleet[first : first + across]):
            inset = 8 + (across - 1 - place) * pitch
            label, badges = nameplate(token, 24, pitch - 6), worn(token, 25)
            left = inset + pitch - size - 4 - _drift(token, 5)
            labels = [
                (label, inset + pitch - 4 - label.width, top + size + 1),
                (column(*badges[:2]), left - 25, top + 4),
            ]
            more = flow(badges[2:], pitch - 4, 0, 0)
            labels.append((more, inset + 2, top + size + 2 + label.height))
            hull = Box(left, top, left + size, top + size)
            slots.append(Slot(token, hull, tuple(entry for entry in labels if entry[0].parts)))
            height = max(height, size + label.height + more.height + 8)
        top += height
    return slots, top
