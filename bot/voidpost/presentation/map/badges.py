"""The small signs that say what state a unit is in."""

from collections.abc import Iterator
from enum import StrEnum

from voidpost.presentation.map.figures import Figure, Sketch, drawn_once, pile, star
from voidpost.presentation.map.lettering import capitals
from voidpost.presentation.map.palette import DANGER, RULE, SIDES, SPACE, WARNING, WHITE, Colour, tone
from voidpost.presentation.map.scene import Token
from voidpost_rules.api.games import BadgeShape


class Sign(StrEnum):
    """Each value is its wording in the key, unless a rule set's badge gives another."""

    OWES_ORDER = "owes an order"
    WARNING = "warning"
    CRASH_STOP = "crash stop"
    BOARDED = "boarded"
    ESCORTS = "escorts"
    SURRENDERED = "out of the fight"
    LEAD = "lead"


def badges_of(token: Token) -> Iterator[tuple[Sign, int]]:
    """Each badge that a unit wears, with its count."""
    if token.wreck:
        return
    for kind, count in (
        (Sign.OWES_ORDER, token.owes_order),
        (Sign.WARNING, token.count(BadgeShape.WARNING)),
        (Sign.CRASH_STOP, token.crash_stopped),
        (Sign.BOARDED, token.boarded),
        (Sign.ESCORTS, token.count(BadgeShape.ESCORTS)),
        (Sign.SURRENDERED, token.surrendered),
        (Sign.LEAD, token.count(BadgeShape.LEAD)),
    ):
        if count:
            yield kind, int(count)


@drawn_once
def badge(kind: Sign, count: int, size: int) -> Figure:
    sketch = Sketch.centred(size)
    match kind:
        case Sign.OWES_ORDER:
            sketch.disc((0, 0), 0.96, WHITE)
            sketch.polygon([(-0.46, -0.6), (0.46, -0.6), (0.08, 0), (0.46, 0.6), (-0.46, 0.6), (-0.08, 0)], SPACE)
        case Sign.WARNING:
            sketch.polygon([(-0.14, -0.96), (0.14, -0.96), (1, 0.7), (0.9, 0.9), (-0.9, 0.9), (-1, 0.7)], WARNING)
            sign = capitals("!" if count == 1 else str(min(count, 9)), round(size * 0.72), SPACE)
            return pile(sketch.figure(), sign._replace(height=sign.height - size // 4))
        case Sign.CRASH_STOP:
            sketch.aim((size / 2, size / 2), size / 2, 0.5)
            sketch.polygon(star(4, 1.04, 1.04), DANGER)
            sketch.aim((size / 2, size / 2), size / 2)
            sketch.line([(-0.6, 0), (0.6, 0)], WHITE, 0.4)
        case Sign.BOARDED:
            sketch.disc((0, 0), 0.98, tone(SIDES[6], 0.76))
            for way in (-1, 1):
                sketch.line([(-0.55 * way, 0.55), (0.55 * way, -0.55)], WHITE, 0.22)
                sketch.line([(-0.6 * way, 0.08), (-0.08 * way, 0.6)], WHITE, 0.17)
        case Sign.ESCORTS:
            sketch.polygon(star(4, 1.2, 1.2), RULE)
            return pile(sketch.figure(), capitals(f"+{count}", round(size * (0.7 if count < 10 else 0.5)), WHITE))
        case Sign.SURRENDERED:
            sketch.line([(-0.7, -0.9), (-0.7, 0.95)], WHITE, 0.2)
            top = [(-0.7, -0.75), (-0.2, -0.9), (0.4, -0.65), (0.95, -0.8)]
            sketch.polygon([*top, *((x, y + 1.05) for x, y in reversed(top))], WHITE)
        case Sign.LEAD:
            sketch.polygon([(-1, 0), (-0.4, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.4, 0.9)], SIDES[4])
            return pile(sketch.figure(), capitals(str(count), round(size * 0.8), SPACE))
    return sketch.figure()


@drawn_once
def player_star(size: int) -> Figure:
    sketch = Sketch.centred(size)
    sketch.polygon(star(5, 1.05, 0.48), WHITE)
    return sketch.figure()


@drawn_once
def arrow(eighths: float, size: int, colour: Colour = WHITE) -> Figure:
    sketch = Sketch.centred(size, eighths)
    shape = [(0, -1), (0.72, 0.05), (0.22, 0.05), (0.22, 0.92), (-0.22, 0.92), (-0.22, 0.05), (-0.72, 0.05)]
    sketch.outline(shape, SPACE, 0.3)
    sketch.polygon(shape, colour)
    return sketch.figure()


@drawn_once
def brackets(size: int, colour: Colour = WHITE) -> Figure:
    """Four corners, which single a ship out."""
    sketch = Sketch(size, size)
    width = max(4, size / 18) / (size / 2)
    edge = 1 - width / 2
    for quarter in range(4):
        sketch.aim((size / 2, size / 2), size / 2, 2 * quarter)
        sketch.line([(0.5, edge), (edge, edge), (edge, 0.5)], colour, width)
    return sketch.figure()
