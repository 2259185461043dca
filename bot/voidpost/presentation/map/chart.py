"""Lays the ships of a grid battle out in their squares, and finds each label a place."""

import math
from collections import defaultdict
from collections.abc import Collection

from voidpost.presentation.map import picker
from voidpost.presentation.map.badges import arrow
from voidpost.presentation.map.clearance import Clearance
from voidpost.presentation.map.figures import Box, Figure, column, drawn_once, row
from voidpost.presentation.map.lettering import legible
from voidpost.presentation.map.palette import DANGER, WHITE, Colour, tone
from voidpost.presentation.map.scene import Scene, Token, Tracer
from voidpost.presentation.map.ships import Guise, ship
from voidpost.presentation.map.story import along, outcome
from voidpost.presentation.map.tags import callout, nameplate, note, plate, tag, worn
from voidpost.presentation.map.terrain import COLOURS, covered
from voidpost.presentation.map.window import Window, focused
from voidpost_rules.core.basics.grid import STEPS, Square

_LONGEST_CALLOUT = 6
_BOLD_SHIP = 84
"""A ship with room round it spills out of a small square, up to this many pixels."""
_CLEAR_FACING = 46
"""A ship drawn smaller than this has its facing repeated on its label."""
_CLEAR_SQUARE = 34
"""With squares smaller than this, the rulers skip names, so each label gives its square."""
_NAMED = 6
_POINTERS = 6
_TOUCHING, _FURTHER, _NEARBY = range(1), range(1, 7), range(4)
_AROUND = sorted((max(abs(dx), abs(dy)), dx, dy) for dx in range(-3, 4) for dy in range(-3, 4) if dx or dy)
"""The squares within three of a square, nearest first."""


class Chart:
    """Where everything goes in one window, with callsigns lettered at `size`."""

    def __init__(self, scene: Scene, window: Window, size: int) -> None:
        self.scene, self.window, self.size = scene, window, size
        self.room = Clearance(*window.pixels)
        self.strays: list[list[Token]] = []
        """Ships whose labels found no room, a square at a time. They are listed under the map."""
        self.mine = focused(scene)
        self._reachable = scene.picker.reachable if scene.picker else frozenset()
        self._stacks: dict[Square, list[Token]] = defaultdict(list)
        for token in sorted(scene.tokens, key=lambda token: (token is not self.mine, token.wreck)):
            if window.holds(token.square):
                self._stacks[token.square].append(token)
        self._mark_busy()
        self._label_ships(self._place_ships())
        self._label_shots()
        self._point_outside()
        self._label_features()
        if scene.picker:
            picker.name_squares(self.room, window, scene.picker)

    def _mark_busy(self) -> None:
        window, busy = self.window, self.room.busy
        for square in self._reachable:
            busy.add(picker.name_box(window, square))
        for trail in self.scene.trails:
            for square in trail.squares[-3:-1]:
                busy.add(Box.around(window.centre(square), 8, 8))
        for origin, aim in {(tracer.origin, tracer.aim) for tracer in self.scene.tracers}:
            points = list(along(window.centre(origin), window.centre(aim), 26))
            for point in {*points[1:3], *points[-3:-1]}:
                busy.add(Box.around(point, 4, 4))

    def _place_ships(self) -> list[tuple[list[Token], Box]]:
        """Returns the ships that still need a label, with the box that it should touch."""
        unlabelled, occupied = [], set(self._stacks)
        if self.mine and self.scene.picker and self.scene.picker.path:
            square, facing = self.scene.picker.path[-1]
            if square not in occupied:
                ghost = ship(self.mine, self.window.cell * 5 // 6, facing, Guise.GHOST)
                self.room.add_ship(ghost, Box.around(self.window.centre(square), *ghost[:2]), str(square))
                occupied.add(square)
        crowd = occupied | self._reachable
        for square, stack in self._stacks.items():
            if len(stack) > 1:
                self._place_stack(stack)
                unlabelled.append((stack, self.window.box(square)))
            elif not (self._is_hemmed_in(square, occupied) and self._tuck(stack[0])):
                size = self._ship_size(square, crowd)
                box = Box.around(self.window.centre(square), size, size)
                self.room.add_ship(ship(stack[0], size), box, stack[0].callsign)
                unlabelled.append((stack, box))
        return unlabelled

    def _ship_size(self, square: Square, crowd: Collection[Square]) -> int:
        cell, (x, y) = self.window.cell, square
        left, top, right, bottom = self.window.box(square)
        width, height = self.window.pixels
        to_edge = cell + 2 * min(left, top, width - right, height - bottom)
        gap = next((gap for gap, dx, dy in _AROUND if (x + dx, y + dy) in crowd), 4)
        boldest = min(max(cell * 7 // 5, self.size * 2), _BOLD_SHIP)
        return max(cell - 2, min(gap * cell - 2, to_edge, boldest))

    def _is_hemmed_in(self, square: Square, occupied: Collection[Square]) -> bool:
        around = [(square.x + dx, square.y + dy) for dx, dy in STEPS]
        if sum(neighbour in occupied for neighbour in around) >= 3:
            return True
        return all(neighbour in occupied or neighbour in self._reachable for neighbour in around[::2])

    def _tuck(self, token: Token) -> bool:
        """Fit a ship and its whole label inside its own square, if both stay readable."""
        cell = self.window.cell
        if cell < self.size * 2.5:
            return False
        label = nameplate(token, self.size * 7 // 8, cell - 2)
        left, top, right, bottom = self.window.box(token.square)
        size = cell - label.height - 2
        badges = column(*worn(token, min(size // 2, cell - size - 2)))
        if badges.height > size:
            return False
        hull = Box.around(((left + right - badges.width) / 2, top + 1 + size / 2), size, size)
        self.room.add_ship(ship(token, size), hull, token.callsign)
        foot = Box.around(((left + right) / 2, bottom - 1 - label.height / 2), *label[:2])
        self.room.add_label(label, foot, token.callsign)
        if badges.parts:
            self.room.add_label(badges, Box(hull.right, hull.top, hull.right + badges.width, hull.bottom), "badges")
        return True

    def _place_stack(self, stack: list[Token]) -> None:
        cell, (left, top, _, _) = self.window.cell, self.window.box(stack[0].square)
        count, across = len(stack), math.ceil(math.sqrt(len(stack)))
        if count == 2:
            size, spots = cell * 5 // 8, [(0.0, 0.0), (1.0, 1.0)]
        elif count == 3:
            size, spots = cell // 2, [(0.5, 0), (0, 1), (1, 1)]
        elif count == 5:
            size, spots = cell * 3 // 7, [(0, 0), (1, 0), (0.5, 0.5), (0, 1), (1, 1)]
        else:
            size = max(cell // across, 6)
            spots = [(index % across / (across - 1), index // across / (across - 1)) for index in range(count)]
        for token, (x, y) in zip(stack, spots, strict=True):
            u, v = left + int(x * (cell - size)), top + int(y * (cell - size))
            self.room.add_ship(ship(token, size), Box(u, v, u + size, v + size), token.callsign)
        self.room.taken.add(self.window.box(stack[0].square))

    def _label(self, stack: list[Token], anchor: Box) -> Figure:
        if len(stack) > 1:
            return callout(stack, self.size)
        return tag(
            stack[0],
            self.size,
            facing=anchor.right - anchor.left < _CLEAR_FACING,
            square=self.window.cell < _CLEAR_SQUARE or stack[0].square in self._reachable,
            name=len(self.scene.tokens) <= _NAMED and not self.scene.picker,
        )

    def _label_ships(self, unlabelled: list[tuple[list[Token], Box]]) -> None:
        """Every label tries to touch its ship before any is sent further off."""
        waiting = [(stack, box, self._label(stack, box)) for stack, box in unlabelled if len(stack) <= _LONGEST_CALLOUT]
        waiting.sort(key=lambda entry: -len(entry[0]))
        for rings in (_TOUCHING, _FURTHER):
            waiting = [
                (stack, box, label)
                for stack, box, label in waiting
                if not self.room.place(label, box, " ".join(token.callsign for token in stack), rings)
            ]
        self.strays = [stack for stack, _, _ in waiting] + [s for s, _ in unlabelled if len(s) > _LONGEST_CALLOUT]

    def _where_to_label(self, tracer: Tracer) -> Square | None:
        """Where the shot fell; but by its target, if another ship stands there now and would seem to be hit."""
        if tracer.aim not in self._stacks:
            return tracer.aim
        return next((token.square for token in self.scene.tokens if token.callsign == tracer.target), None)

    def _label_shots(self) -> None:
        volleys: dict[Square, list[Tracer]] = defaultdict(list)
        for tracer in self.scene.tracers:
            if (square := self._where_to_label(tracer)) and self.window.holds(square):
                volleys[square].append(tracer)
        hulls = {placed.about: placed.box for placed in self.room.ships}
        for square, volley in volleys.items():
            stack = self._stacks.get(square, [])
            anchor = hulls[stack[0].callsign] if len(stack) == 1 else self.window.box(square)
            self.room.place(outcome(volley, self.size), anchor, "shots", _NEARBY)

    def _point_outside(self) -> None:
        """At the window's edge, point to the ships beyond it that matter most."""
        if not self.mine:
            return
        here, threats = self.mine.square, self.scene.picker.threats if self.scene.picker else frozenset()
        outside = [token for token in self.scene.tokens if not token.wreck and not self.window.holds(token.square)]
        side = self.mine.side
        outside.sort(key=lambda token: (token.callsign not in threats, token.side == side, here.distance(token.square)))
        (x, y), (width, height) = self.window.centre(here), self.window.pixels
        for token in outside[:_POINTERS]:
            dx, dy = token.square.x - here.x, token.square.y - here.y
            reach = min(
                ((width if dx > 0 else 0) - x) / dx if dx else math.inf,
                ((height if dy > 0 else 0) - y) / dy if dy else math.inf,
            )
            sixteenths = round(math.atan2(dx, -dy) / math.pi * 8)
            colour = DANGER if token.callsign in threats else WHITE
            label = _pointer(token.callsign, token.side, token.square, sixteenths, colour, self.size - 4)
            edge = Box.around((x + dx * reach, y + dy * reach), 0, 0)
            self.room.place(label, edge, f"to {token.callsign}", range(5), leader=False)

    def _label_features(self) -> None:
        for feature in self.scene.features:
            if squares := [square for square in covered(feature, self.window) if self.window.holds(square)]:
                name = legible(feature.name, feature.terrain.capitalize())
                label = note(name, self.size - 4, tone(COLOURS[feature.terrain], 1.25))
                foot = min(squares, key=lambda square: (-square.y, abs(square.x - feature.square.x)))
                self.room.place(label, self.window.box(foot), name, _NEARBY)


@drawn_once
def _pointer(callsign: str, side: int, square: Square, sixteenths: int, colour: Colour, size: int) -> Figure:
    pieces = [arrow(sixteenths / 2, size + 6, colour), plate(callsign, side, size, True), note(str(square), size)]
    return row(*(pieces[::-1] if sixteenths > 0 else pieces), gap=2)
