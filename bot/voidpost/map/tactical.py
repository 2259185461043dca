"""The tactical display of a battle with no grid: the sides face each other across an open middle."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from PIL import ImageDraw

from voidpost.map.badges import brackets
from voidpost.map.board import stamp_all
from voidpost.map.clearance import Clearance
from voidpost.map.figures import Box, Figure, column, flow, row
from voidpost.map.lettering import PLAIN, text
from voidpost.map.margins import INDENT, WIDTH, side_name
from voidpost.map.palette import MUTED, RULE, WHITE, ink, side_colour
from voidpost.map.scene import Scene, Token, Tracer
from voidpost.map.ships import ship
from voidpost.map.story import fire, outcome
from voidpost.map.tags import hp_bar, name_line, nameplate, plate, side_shape, worn
from voidpost.map.terrain import starfield
from voidpost_rules.core.grid import Facing

_BANNER = 54
_FRONT = 400
"""How far from its edge of the picture a side's front line is."""
_MOST_ESCAPE = 3


class Berth(NamedTuple):
    """One ship's place, measured from its own side's edge of the picture and from the top of its line."""

    token: Token
    hull: Box
    labels: tuple[tuple[Figure, int, int], ...]


class Display:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.hulls: dict[str, Box] = {}
        self._tracks: list[tuple[Token, Box, bool]] = []
        wings = _wings(scene.tokens)
        self._longest = max(sum(map(len, wing)) for wing in wings)
        plans = [
            [(fleet[0].side, *self._form_up(fleet, bool(east))) for fleet in wing] for east, wing in enumerate(wings)
        ]
        heights = [sum(_BANNER + height for _, _, height in plan) for plan in plans]
        self.room = Clearance(WIDTH, max(*heights, 380) + 12)
        for east, plan in enumerate(plans):
            top, slack = 0, (self.room.height - 12 - heights[east]) // max(1, 2 * len(plan))
            for side, berths, height in plan:
                name = text(side_name(scene, side), 28, side_colour(side), within=_FRONT - 70)
                banner = row(*[side_shape(side, 46, 26), name][:: -1 if east else 1], gap=10)
                self._label(banner, INDENT, top + 12, bool(east), "side")
                for berth in berths:
                    self._moor(berth, top + _BANNER + slack, bool(east))
                top += _BANNER + height + 2 * slack
        self._label_shots()

    def _form_up(self, fleet: list[Token], east: bool) -> tuple[list[Berth], int]:
        if self._longest <= 2:
            return _showcase(fleet)
        return _line(fleet, east, 124 if self._longest <= 6 else 104) if self._longest <= 10 else _ranks(fleet)

    def _label(self, figure: Figure, inset: int, top: int, east: bool, about: str) -> None:
        left = WIDTH - inset - figure.width if east else inset
        self.room.add_label(figure, Box(left, top, left + figure.width, top + figure.height), about)

    def _moor(self, berth: Berth, top: int, east: bool) -> None:
        token, (inset, y, outer, _) = berth.token, berth.hull
        size = outer - inset
        left = WIDTH - outer if east else inset
        box = self.hulls[token.callsign] = Box(left, top + y, left + size, top + y + size)
        fleeing = bool(token.escape) and not token.wreck
        self.room.add_ship(ship(token, size, Facing.W if east != fleeing else Facing.E), box, token.callsign)
        if fleeing and self._longest <= 10:
            self._tracks.append((token, box, east))
        for index, (figure, x, y) in enumerate(berth.labels):
            self._label(figure, x, top + y, east, "badges" if index else token.callsign)

    def _label_shots(self) -> None:
        volleys: dict[str, list[Tracer]] = defaultdict(list)
        for tracer in self.scene.tracers:
            if tracer.target in self.hulls:
                volleys[tracer.target].append(tracer)
        for target, volley in volleys.items():
            label, hull = outcome(volley, 28 if self._longest <= 10 else 22), self.hulls[target]
            x = hull.right + 8 + label.width / 2 if hull.left < WIDTH / 2 else hull.left - 8 - label.width / 2
            ahead = Box.around((x, hull.top + label.height / 2 - 6), *label[:2])
            if self.room.taken.is_clear(*ahead):
                self.room.add_label(label, ahead, "shots")
            else:
                self.room.place(label, hull, "shots", range(3))

    def paint(self) -> Figure:
        canvas = starfield(WIDTH, self.room.height)
        pen = ImageDraw.Draw(canvas)
        for y in (0, canvas.height - 2):
            pen.rectangle((0, y, WIDTH, y + 1), ink(RULE))
        for y in range(14, canvas.height, 28):
            pen.rectangle((WIDTH // 2 - 1, y, WIDTH // 2, y + 10), ink(RULE))
        for token, hull, east in self._tracks:
            way, y = -1 if east else 1, hull.centre[1]
            for point in range(min(token.escape, _MOST_ESCAPE)):
                x = (hull.left if east else hull.right) + way * (10 + 28 * point)
                chevron = [(x + way * 14, y - 16), (x, y), (x + way * 14, y + 16)]
                pen.line(chevron, ink(side_colour(token.side), 0.76 - 0.12 * point), 6, "curve")
        shots = [
            (tracer, self.hulls[tracer.shooter].centre, self.hulls[tracer.target].centre)
            for tracer in self.scene.tracers
            if tracer.shooter in self.hulls and tracer.target in self.hulls
        ]
        fire(canvas, shots, min((hull.right - hull.left for hull in self.hulls.values()), default=0) // 2)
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
    return min(max(token.escape, 0), _MOST_ESCAPE) * step


def _condition(token: Token, width: int, size: int) -> Figure:
    """A wide HP bar, with figures for an audience that may have them."""
    if token.vague or token.wreck:
        return hp_bar(token, width, size // 2)
    extra = f" +{token.temporary_hp}" if token.temporary_hp else ""
    figures = row(
        text(str(token.hp), size), text(f"/{token.max_hp}", size, MUTED, weight=PLAIN), text(extra, size, WHITE)
    )
    return row(hp_bar(token, max(40, width - figures.width - 8), size // 2), figures, gap=8)


def _callsign(token: Token, size: int) -> Figure:
    return plate(token.callsign, token.side, size, token.wreck or token.hidden or token.surrendered)


def _showcase(fleet: list[Token]) -> tuple[list[Berth], int]:
    """A large ship over its name."""
    berths, top = [], 0
    for token in fleet:
        title = flow([_callsign(token, 32), *worn(token, 36)], 300, 4, 4)
        card = column(title, name_line(token, 30, 300), _condition(token, 280, 28), gap=6)
        centre = _FRONT - 110 - _drift(token, 40)
        hull = Box(centre - 110, top, centre + 110, top + 220)
        berths.append(Berth(token, hull, ((card, centre - card.width // 2, top + 226),)))
        top += 246 + card.height
    return berths, top


def _line(fleet: list[Token], east: bool, pitch: int) -> tuple[list[Berth], int]:
    """One ship to a line, with its name behind it."""
    berths, top, size = [], 0, min(pitch - 16, 100)
    for token in fleet:
        title = flow([_callsign(token, 26), *worn(token, 28)], 200, 3, 3)
        card = column(title, name_line(token, 23, 196), _condition(token, 196, 23), gap=1, align=float(east))
        height = max(pitch, card.height + 14)
        hull = Box.around((_FRONT - size / 2 - _drift(token, 26), top + height / 2), size, size)
        berths.append(Berth(token, hull, ((card, INDENT, top + (height - card.height) // 2),)))
        top += height
    return berths, top


def _ranks(fleet: list[Token]) -> tuple[list[Berth], int]:
    """Ranks of small ships, each over its callsign."""
    across, pitch, size = 4, 106, 58
    berths, top = [], 0
    for first in range(0, len(fleet), across):
        height = 0
        for place, token in enumerate(fleet[first : first + across]):
            inset = 8 + (across - 1 - place) * pitch
            label, badges = nameplate(token, 24, pitch - 6), worn(token, 25)
            left = inset + pitch - size - 4 - _drift(token, 5)
            labels = [
                (label, inset + pitch - 4 - label.width, top + size + 1),
                (column(*badges[:2]), inset + 2, top + 4),
            ]
            more = flow(badges[2:], pitch - 4, 0, 0)
            labels.append((more, inset + 2, top + size + 2 + label.height))
            hull = Box(left, top, left + size, top + size)
            berths.append(Berth(token, hull, tuple(entry for entry in labels if entry[0].parts)))
            height = max(height, size + label.height + more.height + 8)
        top += height
    return berths, top
