"""Finds room for labels, so that none covers another label or a ship."""

from collections.abc import Iterator
from typing import NamedTuple

from voidpost.presentation.map.figures import Box, Figure

_GRAIN = 4


class Placed(NamedTuple):
    figure: Figure
    box: Box
    about: str
    """The callsigns, square or marker that it stands for."""
    anchor: Box | None = None
    """What a label's leader line points to."""


class Cover:
    """Which parts of a picture are in use, as a row of bits for every few pixels."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._rows = [0] * (height // _GRAIN + 1)

    def add(self, box: Box) -> None:
        left, top, right, bottom = box
        if right > 0 and bottom > 0 and left < self._width:
            bits = (2 << (right - 1) // _GRAIN) - (1 << max(left, 0) // _GRAIN)
            band = slice(max(top, 0) // _GRAIN, (bottom - 1) // _GRAIN + 1)
            self._rows[band] = [row | bits for row in self._rows[band]]

    def is_clear(self, left: int, top: int, right: int, bottom: int) -> bool:
        if left < 0 or top < 0 or right > self._width or bottom > self._height:
            return False
        bits = (2 << (right - 1) // _GRAIN) - (1 << left // _GRAIN)
        for row in self._rows[top // _GRAIN : (bottom - 1) // _GRAIN + 1]:  # noqa: SIM110 - twice as fast as any()
            if row & bits:
                return False
        return True


class Clearance:
    """The ships and labels of one picture."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.ships: list[Placed] = []
        self.labels: list[Placed] = []
        self.taken = Cover(width, height)
        self.busy = Cover(width, height)
        """What a label covers only if it must, such as a trail."""

    def add_ship(self, figure: Figure, box: Box, callsign: str) -> None:
        self.ships.append(Placed(figure, box, callsign))
        self.taken.add(box)

    def add_label(self, figure: Figure, box: Box, about: str, anchor: Box | None = None) -> None:
        self.labels.append(Placed(figure, box, about, anchor))
        self.taken.add(box)

    def place(self, figure: Figure, anchor: Box, about: str, rings: range, leader: bool = True) -> bool:
        """Put a label in the nearest of some rings round `anchor` that has room, if any has."""
        width, height = figure.width, figure.height
        for ring in rings:
            found = None
            for left, top in self._spots(anchor, width, height, ring):
                right, bottom = left + width, top + height
                if self.taken.is_clear(left, top, right, bottom):
                    if self.busy.is_clear(left, top, right, bottom):
                        found = Box(left, top, right, bottom)
                        break
                    found = found or Box(left, top, right, bottom)
            if found:
                self.add_label(figure, found, about, anchor if leader else None)
                return True
        return False

    def _spots(self, anchor: Box, width: int, height: int, ring: int) -> Iterator[tuple[int, int]]:
        """Below, above and beside the anchor, and then towards its corners."""
        gap = _GRAIN + ring * 18
        x = min(max((anchor.left + anchor.right - width) // 2, 0), self.width - width)
        y = min(max((anchor.top + anchor.bottom - height) // 2, 0), self.height - height)
        below, above = anchor.bottom + gap, anchor.top - gap - height
        after, before = anchor.right + gap, anchor.left - gap - width
        yield from ((x, below), (x, above), (after, y), (before, y))
        for share in (0.3, 0.55, 0.85) if ring else (0.3, 0.5):
            for way in (1, -1):
                dx, dy = int(way * share * (width + gap)), int(way * share * (height + gap + 16))
                yield from ((x + dx, below), (x + dx, above), (after, y + dy), (before, y + dy))
