"""The plan of each silhouette. Plans give the starboard half, bow at y = -1, and fit the unit circle."""

from typing import NamedTuple

from voidpost.presentation.map.figures import Point
from voidpost_rules.api.basics import Silhouette

Outline = tuple[Point, ...]


class Hull(NamedTuple):
    scale: float
    body: Outline
    """From the bow to the stern."""
    nose: float
    """The body is white forward of this y."""
    engines: tuple[tuple[float, float, float], ...]
    """The x, y and half-width of each nozzle."""
    wings: tuple[Outline, ...] = ()
    """Darker, beneath the body."""
    hatches: tuple[Outline, ...] = ()
    """Darkest, on top."""


def _path(*hundredths: int) -> Outline:
    return tuple((x / 100, y / 100) for x, y in zip(hundredths[::2], hundredths[1::2], strict=True))


def _slab(left: int, top: int, right: int, bottom: int) -> Outline:
    return _path(left, top, right, top, right, bottom, left, bottom)


HULLS = {
    Silhouette.FIGHTER: Hull(
        scale=0.95,
        body=_path(0, -100, 19, -42, 25, 20, 17, 54, 0, 54),
        nose=-0.44,
        engines=((0, 0.54, 0.17),),
        wings=(_path(15, -34, 72, 38, 72, 66, 42, 42, 15, 40),),
        hatches=(_path(0, -30, 9, -10, 7, 12, 0, 16),),
    ),
    Silhouette.GUNSHIP: Hull(
        scale=0.92,
        body=_path(0, -98, 27, -48, 30, 28, 20, 52, 0, 52),
        nose=-0.5,
        engines=((0.54, 0.52, 0.13),),
        wings=(
            _path(20, -16, 50, 6, 50, 38, 20, 32),
            _path(50, -38, 58, -38, 58, -10, 70, 4, 68, 52, 40, 52, 40, 4, 50, -10),
        ),
        hatches=(_path(0, -36, 14, -24, 12, -4, 0, -4), _slab(0, 16, 14, 24)),
    ),
    Silhouette.SHUTTLE: Hull(
        scale=0.84,
        body=_path(0, -94, 20, -80, 35, -50, 39, 44, 30, 58, 0, 58),
        nose=-0.54,
        engines=((0.17, 0.58, 0.13),),
        wings=(_path(30, -4, 64, 36, 64, 58, 30, 50),),
        hatches=(_path(0, -44, 23, -36, 25, -18, 0, -24), _slab(0, 2, 4, 44)),
    ),
    Silhouette.FREIGHTER: Hull(
        scale=0.98,
        body=_path(0, -100, 28, -68, 28, -52, 11, -46, 11, 48, 32, 54, 32, 68, 0, 68),
        nose=-0.64,
        engines=((0.16, 0.68, 0.13),),
        wings=(_slab(14, -40, 52, -16), _slab(14, -10, 52, 14), _slab(14, 20, 52, 44)),
    ),
    Silhouette.CORVETTE: Hull(
        scale=0.96,
        body=_path(0, -100, 20, -54, 24, -26, 15, -6, 22, 36, 18, 62, 0, 62),
        nose=-0.52,
        engines=((0, 0.62, 0.12), (0.42, 0.64, 0.1)),
        wings=(_path(10, 2, 40, 26, 40, 50, 10, 44), _path(42, -2, 54, 22, 54, 64, 30, 64, 30, 22)),
        hatches=(_path(0, -42, 10, -30, 0, -12),),
    ),
    Silhouette.FRIGATE: Hull(
        scale=1,
        body=_path(0, -100, 20, -62, 22, 4, 32, 22, 32, 66, 0, 66),
        nose=-0.58,
        engines=((0.16, 0.66, 0.13),),
        wings=(_path(14, -60, 52, -26, 52, -8, 14, -22), _path(24, 12, 56, 42, 56, 62, 24, 56)),
        hatches=(_slab(0, -42, 8, -26), _slab(0, -14, 8, 2), _path(0, 20, 16, 32, 16, 48, 0, 48)),
    ),
    Silhouette.CRUISER: Hull(
        scale=1,
        body=_path(0, -100, 24, -58, 36, -8, 26, 14, 32, 68, 0, 68),
        nose=-0.56,
        engines=((0, 0.68, 0.17), (0.44, 0.58, 0.1)),
        wings=(_path(24, -36, 58, -4, 66, 30, 56, 58, 24, 58),),
        hatches=(_path(0, -42, 12, -28, 0, -14), _path(0, 4, 14, 18, 14, 48, 0, 48), _slab(43, 8, 49, 42)),
    ),
    Silhouette.CAPITAL: Hull(
        scale=1,
        body=_path(0, -100, 22, -54, 44, 38, 36, 66, 0, 66),
        nose=-0.54,
        engines=((0, 0.66, 0.14), (0.38, 0.64, 0.14)),
        wings=(_path(14, -68, 46, -14, 44, -2, 62, 18, 60, 28, 78, 50, 62, 64, 14, 64),),
        hatches=(_slab(0, -40, 4, 4), _path(0, 12, 12, 18, 12, 30, 26, 34, 26, 48, 0, 48)),
    ),
    Silhouette.CARRIER: Hull(
        scale=1,
        body=_path(0, -100, 40, -64, 40, 58, 32, 68, 0, 68),
        nose=-0.63,
        engines=((0, 0.68, 0.1), (0.26, 0.68, 0.1)),
        wings=(_path(36, -44, 64, -28, 64, 2, 36, 2), _path(36, 10, 64, 10, 64, 44, 36, 58)),
        hatches=(_slab(7, -52, 24, 54),),
    ),
    Silhouette.STATION: Hull(
        scale=1,
        body=_path(0, -100, 24, -62, 9, -62, 9, -28, 28, -9, 66, -9, 66, 9, 28, 9, 9, 28, 9, 66, 0, 66),
        nose=-0.61,
        engines=(),
        wings=(
            _path(0, -72, 36, -62, 62, -36, 72, 0, 62, 36, 36, 62, 0, 72)
            + _path(0, 48, 24, 42, 42, 24, 48, 0, 42, -24, 24, -42, 0, -48),
            _slab(72, -24, 92, 24),
        ),
        hatches=(_path(0, -14, 14, 0, 0, 14),),
    ),
    Silhouette.POD: Hull(
        scale=0.72,
        body=_path(0, -92, 30, -66, 52, -10, 54, 22, 40, 48, 0, 54),
        nose=-0.46,
        engines=((0, 0.54, 0.2),),
        hatches=(_path(0, -24, 16, -17, 22, 0, 16, 17, 0, 24),),
    ),
}
