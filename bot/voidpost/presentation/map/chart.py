"""Lays the ships of a grid battle out in their squares, and finds each label a place."""

import math
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from voidpost.presentation.map import picker
from voidpost.presentation.map.badges import arrow
from voidpost.presentation.map.clearance import Clearance, Placed
from voidpost.presentation.map.figures import NOTHING, Box, Figure, column, glow, pile, row
from voidpost.presentation.map.highlights import highlights
from voidpost.presentation.map.lettering import legible
from voidpost.presentation.map.palette import DANGER, SPACE, WHITE, Colour, tone
from voidpost.presentation.map.scene import Scene, Token
from voidpost.presentation.map.ships import Guise, painted, ship, stock_size
from voidpost.presentation.map.story import along, between, outcome, threat_label
from voidpost.presentation.map.tags import name_line, nameplate, note, plate, quiet_plate, stem, worn, worn_by_any
from voidpost.presentation.map.terrain import COLOURS, covered, place_colour
from voidpost.presentation.map.window import Window, focused
from voidpost_rules.api.basics import STEPS, Square

OVERVIEW = 40
"""With more ships than this in view, and small squares, only the leads are labelled."""
_CROWD = 12
_NAMED = 6
_NEAR = 4
"""In a crowd, ships further than this from the focused one are dimmed, unless they could fire on it."""
_POINTERS = 6
_LOUD, _QUIET = 26, 21
"""The lettering of a label that matters, and of one in a crowd."""
_ROOMY = 64
"""A square this large can hold a ship and its label."""
_BOLD_SHIP = 76
"""A ship with room round it spills out of a small square, up to this many pixels."""
_CLEAR_FACING = 44
"""A ship drawn smaller than this has its facing repeated on a loud label."""
_CLEAR_SQUARE = 34
"""With squares smaller than this, the rulers skip names, so a loud label gives its square."""
_TOUCHING, _NEARBY, _FAR = range(1), range(3), range(8)
_AROUND = sorted((max(abs(dx), abs(dy)), dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if dx or dy)
"""The squares within two of a square, nearest first."""
_SHARES = {
    2: ((0, 0, 0.68), (1, 1, 0.6)),
    3: ((0.5, 0, 0.62), (0, 1, 0.52), (1, 1, 0.52)),
    4: ((0, 0, 0.58), (1, 1, 0.5), (1, 0, 0.5), (0, 1, 0.5)),
}
"""How pieces share a square: how far across and down each is, and its size."""


class Piece(NamedTuple):
    """What is drawn as one ship: a ship, a wing in one square, or the ghost of a move."""

    wing: list[Token]
    letter: str | None = None
    """A ghost's, which is empty at the end of a chosen path."""

    @property
    def token(self) -> Token:
        return self.wing[0]

    @property
    def about(self) -> str:
        return " ".join(token.callsign for token in self.wing) if self.letter is None else f"move {self.letter}"

    def figure(self, size: int) -> Figure:
        if self.letter is None:
            return ship(self.token, size)
        outline = painted(self.token.silhouette, WHITE, self.token.facing, size, Guise.GHOST)
        return pile(outline, picker.pointer(self.letter, self.token.facing, size)) if self.letter else outline


class Chart:
    """Where everything goes in one window. Whatever matters most is placed first."""

    def __init__(self, scene: Scene, window: Window) -> None:
        self.scene, self.window = scene, window
        self.room = Clearance(*window.pixels)
        self.mine = focused(scene)
        in_view = [token for token in scene.tokens if window.holds(token.square)]
        afloat = sum(not token.wreck for token in in_view)
        self.is_crowded = len(in_view) > _CROWD
        self.is_overview = afloat > OVERVIEW and window.cell < _ROOMY
        self.story = highlights(scene, in_view)
        self.hulls: dict[str, Box] = {}
        self.debris: list[Placed] = []
        """The old wrecks of a crowd, which have no labels and lie under everything else."""
        self.strays: list[Token] = []
        """Ships whose labels found no room. They are listed under the map."""
        self.unseen: list[Token] = []
        """Ships beyond the window that no arrow points to. A map with no focus lists them too."""
        centres = {token.callsign: window.centre(token.square) for token in scene.tokens}
        self.arrows = [
            (t, centres[t.source], centres[t.target]) for t in scene.threats if {t.source, t.target} <= centres.keys()
        ]
        self._reachable = scene.picker.reachable if scene.picker else frozenset()
        self._leading = scene.dangers | {token.callsign for token in in_view if self._is_loud(token)}
        self._stacks = self._stack(sorted(in_view, key=self._rank))

        unlabelled = [entry for square in self._stacks for entry in self._place_square(square)]
        if scene.picker:
            picker.name_squares(self.room, window, scene.picker)
        self._mark_busy()
        self._label_pieces([entry for entry in unlabelled if self._matters(entry[0].token)], _FAR)
        self._label_close_ups()
        self._label_threats()
        self._label_shots()
        self._label_places()
        if not self.is_overview:
            self._label_pieces([entry for entry in unlabelled if not self._matters(entry[0].token)], _NEARBY)
        self._point_outside()
        self._label_features()

    def _rank(self, token: Token) -> tuple[bool, bool, bool, bool, int]:
        gap = self.mine.square.distance(token.square) if self.mine else 0
        return token is not self.mine, token.wreck, not token.has_player, token.callsign not in self.scene.dangers, gap

    def _is_loud(self, token: Token) -> bool:
        return not self.is_crowded or token is self.mine or token.has_player

    def _matters(self, token: Token) -> bool:
        return token.callsign in self._leading

    def _stack(self, tokens: list[Token]) -> dict[Square, list[Piece]]:
        """The pieces in each square. In a crowd, a wing that flies as one is one piece; in an overview, a side is."""
        wings: dict[object, list[Token]] = defaultdict(list)
        for token in tokens:
            if token.wreck and not token.just_lost and self.is_crowded and token is not self.mine:
                size = stock_size(self.window.cell * 0.8)
                box = Box.around(self.window.centre(token.square), size, size)
                self.debris.append(Placed(ship(token, size), box, token.callsign))
            elif self._matters(token):
                wings[token.callsign].append(token)
            elif self.is_overview:
                wings[token.square, token.side, token.wreck].append(token)
            else:
                wings[token.square, token.facing, token.side, stem(token), token.wreck, token.surrendered].append(token)
        pieces = [Piece(wing) for wing in wings.values()]
        if self.mine:
            paths = {ghost.letter: ghost.path for ghost in self.scene.ghosts}
            paths[""] = self.scene.picker.path if self.scene.picker else ()
            ends = {letter: path[-1] for letter, path in paths.items() if path and self.window.holds(path[-1].square)}
            pieces[1:1] = [Piece([replace(self.mine, square=s, facing=f)], letter) for letter, (s, f) in ends.items()]
        stacks: dict[Square, list[Piece]] = defaultdict(list)
        for piece in pieces:
            stacks[piece.token.square].append(piece)
        return dict(stacks)

    def _place_square(self, square: Square) -> list[tuple[Piece, Box]]:
        """Returns the pieces that still need a label, each with its hull."""
        stack, cell = self._stacks[square], self.window.cell
        if len(stack) == 1:
            if cell >= _ROOMY and self._is_hemmed_in(square) and self._tuck(stack[0]):
                return []
            size = self._lone_size(square, stack[0])
            return [self._add(stack[0], Box.around(self.window.centre(square), size, size))]
        drawn, (left, top, _, _) = stack[: max(_SHARES)], self.window.box(square)
        self.strays += [token for piece in stack[len(drawn) :] if piece.letter is None for token in piece.wing]
        placed = []
        for piece, (across, down, share) in zip(drawn, _SHARES[len(drawn)], strict=True):
            is_lead = piece.token.callsign in self.story.leads
            size = stock_size(max(cell * share + 3, min(cell, _CLEAR_FACING + 10) if is_lead else 0))
            x, y = left + int(across * (cell - size)), top + int(down * (cell - size))
            placed.append(self._add(piece, Box(x, y, x + size, y + size)))
        return placed

    def _add(self, piece: Piece, hull: Box) -> tuple[Piece, Box]:
        size = hull.right - hull.left
        figure = piece.figure(size)
        if self.mine and not self._matters(piece.token) and self.mine.square.distance(piece.token.square) > _NEAR:
            figure = pile(figure, glow(SPACE, size * 5 // 4, 0.5, 0.3))
        self.room.add_ship(figure, hull, piece.about)
        if piece.letter is None:
            self.hulls |= {token.callsign: hull for token in piece.wing}
        return piece, hull

    def _lone_size(self, square: Square, piece: Piece) -> int:
        """A ship whose label is loud may spill into empty squares."""
        cell, (x, y) = self.window.cell, square
        if piece.letter is not None:
            return stock_size(cell)
        if not self._is_loud(piece.token):
            return stock_size(min(cell, _ROOMY))
        left, top, right, bottom = self.window.box(square)
        to_edge = cell + 2 * min(left, top, self.room.width - right, self.room.height - bottom)
        near = (gap for gap, dx, dy in _AROUND if (at := (x + dx, y + dy)) in self._stacks or at in self._reachable)
        room = next(near, 3) * cell
        if cell < _ROOMY and not self._reachable and piece.token.has_player:
            room = max(room, cell * 5 // 4)
        return stock_size(max(cell, min(room, to_edge, max(cell * 7 // 5, 54), _BOLD_SHIP)))

    def _is_hemmed_in(self, square: Square) -> bool:
        around = [(square.x + dx, square.y + dy) for dx, dy in STEPS]
        if sum(neighbour in self._stacks for neighbour in around) >= 2:
            return True
        return all(neighbour in self._stacks or neighbour in self._reachable for neighbour in around[::2])

    def _tuck(self, piece: Piece) -> bool:
        """Fit a ship and its whole label inside its own square, if both stay readable."""
        cell, token = self.window.cell, piece.token
        if piece.letter is not None or len(piece.wing) > 1:
            return False
        if token.callsign in self.story.leads and token.square not in self._reachable:
            return False
        label = nameplate(token, _QUIET, cell - 2) if self._is_loud(token) else quiet_plate([token], _QUIET, cell - 2)
        left, _, right, bottom = self.window.box(token.square)
        size = stock_size(cell - label.height)
        signs = worn(token, min(22, cell - size - 2))
        badges = column(*signs) if signs else NOTHING
        if badges.height > size:
            return False
        foot = Box.around(((left + right) / 2, bottom - label.height / 2), *label[:2])
        _, hull = self._add(piece, Box.around(((left + right - badges.width) / 2, foot.top - size / 2), size, size))
        self.room.add_label(label, foot, token.callsign)
        if badges.parts:
            self.room.add_label(badges, Box(hull.right, hull.top, hull.right + badges.width, hull.bottom), "badges")
        return True

    def _mark_busy(self) -> None:
        """Labels keep off the ends of shots, threats and old wrecks where they can."""
        window, busy = self.window, self.room.busy
        for wreck in self.debris:
            busy.add(wreck.box)
        lines = [(window.centre(tracer.origin), window.centre(tracer.aim)) for tracer in self.story.tracers]
        for start, end in lines + [(start, end) for _, start, end in self.arrows]:
            points = list(along(start, end, 26))
            for point in {*points[1:3], *points[-3:-1]}:
                busy.add(Box.around(point, 8, 8))

    def _label(self, piece: Piece, hull: Box) -> Figure:
        token = piece.token
        if not self._is_loud(token):
            return row(quiet_plate(piece.wing, _QUIET), *worn_by_any(piece.wing, _QUIET + 2), gap=1, align=0)
        square = str(token.square) if self.window.cell < _CLEAR_SQUARE else ""
        facing = token.facing.name if hull.right - hull.left < _CLEAR_FACING and not token.wreck else ""
        pose = note(words, _LOUD - 3) if (words := f"{square} {facing}".strip()) else NOTHING
        label = row(nameplate(token, _LOUD), pose, *worn(token, _LOUD + 3), gap=2, align=0)
        is_named = len(self.scene.tokens) <= _NAMED and not (self.scene.picker or self.scene.ghosts)
        return column(label, name_line(token, _LOUD - 3, _LOUD * 8)) if is_named else label

    def _label_pieces(self, pieces: list[tuple[Piece, Box]], furthest: range) -> None:
        """Every label tries to touch its ship before any is sent further off."""
        waiting = [(piece, hull, self._label(piece, hull)) for piece, hull in pieces if piece.letter is None]
        for rings in (_TOUCHING, furthest[1:]):
            waiting = [
                (p, hull, label) for p, hull, label in waiting if not self.room.place(label, hull, p.about, rings)
            ]
        for piece, hull, _ in waiting:
            if not self._squeeze_in(piece, hull):
                self.strays += piece.wing

    def _squeeze_in(self, piece: Piece, hull: Box) -> bool:
        """A bare callsign may fit where a loud label did not."""
        bare = plate(piece.token.callsign, piece.token.side, _QUIET - 2)
        return self._is_loud(piece.token) and self.room.place(bare, hull, piece.about, _NEARBY)

    def _label_close_ups(self) -> None:
        for number, area in enumerate(self.scene.close_ups, 1):
            left, top, _, _ = self.window.bounds(area)
            disc = picker.number_disc(str(number), 46)
            self.room.place(disc, Box(left, top, left, top), f"close-up {number}", _FAR, leader=False)

    def _label_threats(self) -> None:
        for threat, start, end in self.arrows:
            if threat.source in self.hulls or threat.target in self.hulls:
                middle = Box(0, 0, *self.window.pixels).nearest(between(start, end, 0.5))
                self.room.place(threat_label(threat, _LOUD - 3), Box.around(middle, 12, 12), "threat", _FAR)

    def _label_shots(self) -> None:
        """Beside each target of a drawn shot, wherever it is now: what all the shots at it came to."""
        for target in () if self.scene.close_ups else dict.fromkeys(tracer.target for tracer in self.story.tracers):
            volley = [tracer for tracer in self.scene.tracers if tracer.target == target]
            if target in self.hulls and (any(tracer.hit for tracer in volley) or not self.is_crowded):
                self.room.place(outcome(volley, _LOUD - 2), self.hulls[target], "shots", _NEARBY)

    def _label_area(self, squares: list[Square], middle: Square, label: Figure, about: str, rings: range) -> None:
        if squares := [square for square in squares if self.window.holds(square)]:
            foot = min(squares, key=lambda square: (-square.y, abs(square.x - middle.x)))
            self.room.place(label, self.window.box(foot), about, rings)

    def _label_places(self) -> None:
        for place in self.scene.places:
            name, colour = legible(place.label, "Objective"), place_colour(place)
            label = note(name, _LOUD - 3, tone(colour, 1.4), colour)
            self._label_area(list(covered(place, self.window)), place.square, label, name, _FAR)

    def _label_features(self) -> None:
        for feature in self.scene.features:
            name = legible(feature.name, feature.terrain.capitalize())
            label = note(name, _QUIET, tone(COLOURS[feature.terrain], 1.25))
            self._label_area(list(covered(feature, self.window)), feature.square, label, name, _NEARBY)

    def _point_outside(self) -> None:
        """At the window's edge, point to the ships beyond it that matter most."""
        if self.scene.area:
            return
        window, dangers = self.window, self.scene.dangers
        middle = Square(window.left + window.columns // 2, window.top + window.rows // 2)
        here, side = (self.mine.square, self.mine.side) if self.mine else (middle, None)
        outside = [token for token in self.scene.tokens if not token.wreck and not window.holds(token.square)]
        outside.sort(key=lambda token: (token.callsign not in dangers, token.side == side, here.distance(token.square)))
        (x, y), (width, height) = window.centre(here), window.pixels
        most = _POINTERS // 2 if self.is_crowded and self.mine else _POINTERS
        self.unseen += outside[most:]
        for token in outside[:most]:
            dx, dy = token.square.x - here.x, token.square.y - here.y
            reach = min(
                ((width if dx > 0 else 0) - x) / dx if dx else math.inf,
                ((height if dy > 0 else 0) - y) / dy if dy else math.inf,
            )
            sixteenths = round(math.atan2(dx, -dy) / math.pi * 8)
            colour = DANGER if token.callsign in dangers else WHITE
            label = _pointer(token.callsign, token.side, token.square, sixteenths, colour)
            edge = Box.around((x + dx * reach, y + dy * reach), 0, 0)
            if not self.room.place(label, edge, f"to {token.callsign}", range(2), leader=False):
                self.unseen.append(token)


def _pointer(callsign: str, side: int, square: Square, sixteenths: int, colour: Colour) -> Figure:
    pieces = [arrow(sixteenths / 2, _QUIET + 6, colour), plate(callsign, side, _QUIET, True), note(str(square), _QUIET)]
    return row(*(pieces[::-1] if sixteenths > 0 else pieces), gap=2)
