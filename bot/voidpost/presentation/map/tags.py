"""A unit's label: its callsign on a plate of its side's shape and colour, its HP and its badges."""

import math
from collections.abc import Sequence

from voidpost.presentation.map.badges import badge, badges_of
from voidpost.presentation.map.figures import Figure, Point, Sketch, column, drawn_once, panel, patch, pile, row
from voidpost.presentation.map.lettering import PLAIN, capitals, legible, measure, size_to_fit, text
from voidpost.presentation.map.palette import (
    DANGER,
    GOOD,
    MUTED,
    PANEL,
    RULE,
    SHIELD,
    SPACE,
    WARNING,
    WHITE,
    Colour,
    side_colour,
    tone,
)
from voidpost.presentation.map.scene import Token
from voidpost.presentation.map.ships import ship

# The ends that a plate can have, from top to bottom: how far in from the edge, and how far down.
_ENDS: tuple[tuple[Point, ...], ...] = (
    tuple((1.3 - 1.3 * math.sin(step * math.pi / 10), 0.5 - math.cos(step * math.pi / 10) / 2) for step in range(11)),
    ((0, 0), (0, 1)),
    ((1.2, 0), (0, 0.5), (1.2, 1)),
    ((0, 0), (0.9, 0.5), (0, 1)),
    ((1.2, 0), (0, 1)),
)


@drawn_once
def side_shape(side: int, width: int, height: int, hollow: bool = False) -> Figure:
    """Twenty-five shapes and eight colours, so that no two of 200 sides look alike."""
    depth, colour = height * 0.3, side_colour(side)
    left, right = _ENDS[side % 5], _ENDS[(side + side // 5) % 5]
    points = [(1 + x * depth, 1 + y * (height - 2)) for x, y in left]
    points += [(width - 1 - x * depth, height - 1 - y * (height - 2)) for x, y in right]
    sketch = Sketch(width, height)
    sketch.polygon(points, PANEL if hollow else colour)
    sketch.outline(points, tone(colour, 0.76) if hollow else colour, 2)
    return sketch.figure()


@drawn_once
def plate(words: str, side: int, size: int, hollow: bool = False, within: int = 400) -> Figure:
    padding = round(size * (0.62 if measure(words, size) + size * 0.62 <= within else 0.34))
    fitted = size_to_fit(words, size, within - padding)
    colour = side_colour(side)
    letters = capitals(words, fitted, tone(colour, 1.25), PANEL) if hollow else capitals(words, fitted, SPACE, colour)
    return pile(side_shape(side, letters.width - 1 + padding, round(size * 1.12), hollow), letters)


@drawn_once
def meter(height: int, *spans: tuple[Colour, int]) -> Figure:
    """A bar of coloured spans, on a dark ground that keeps it clear of whatever lies beneath."""
    width = sum(length for _, length in spans)
    sketch, left = Sketch(width, height + 2), 0
    sketch.polygon([(0, 0), (width, 0), (width, height + 2), (0, height + 2)], SPACE)
    for colour, length in spans:
        if length:
            sketch.polygon([(left, 2), (left + length, 2), (left + length, height + 2), (left, height + 2)], colour)
        left += length
    return sketch.figure()


def hp_bar(token: Token, width: int, height: int) -> Figure:
    """Hull, then shields, then temporary HP."""
    if token.wreck or token.max_hp <= 0:
        return Figure(0, 0)
    hp = min(max(token.hp, 0), token.max_hp)
    hull = max(1, token.max_hp // 2) if token.shields else token.max_hp
    share = min(hp, hull) / hull
    tracks = [(GOOD if share > 0.5 else WARNING if share > 0.25 else DANGER, min(hp, hull), hull)]
    if hull < token.max_hp:
        tracks.append((SHIELD, max(0, hp - hull), token.max_hp - hull))
    if token.temporary_hp > 0:
        extra = min(max(token.temporary_hp, math.ceil(token.max_hp / 6)), token.max_hp)
        tracks.append((WHITE, extra, extra))
    scale = (width - 2 * len(tracks) + 2) / sum(most for _, _, most in tracks)
    spans: list[tuple[Colour, int]] = []
    for colour, value, most in tracks:
        length = int(most * scale)
        full = min(length, max(3, round(length * value / most))) if value else 0
        spans += [(colour, full), (RULE, length - full), (SPACE, 2)]
    return meter(height, *spans[:-1])


def callsign_plate(token: Token, size: int, within: int = 400) -> Figure:
    """Hollow for a unit that is not in the fight."""
    return plate(token.callsign, token.side, size, token.wreck or token.hidden or token.surrendered, within)


def nameplate(token: Token, size: int, within: int = 400) -> Figure:
    callsign = callsign_plate(token, size, within)
    return column(callsign, hp_bar(token, callsign.width - 4, round(size * 0.27)))


def worn(token: Token, size: int) -> list[Figure]:
    return [badge(kind, count, size) for kind, count in badges_of(token)]


def name_line(token: Token, size: int, within: int) -> Figure:
    """Nothing if the name is in a script that cannot be drawn, since the callsign stands beside it."""
    name = legible(token.name, token.callsign)
    return text("" if name == token.callsign else name, size, tone(MUTED, 1.5), weight=PLAIN, within=within)


def tag(token: Token, size: int, *, facing: bool = False, square: bool = False, name: bool = False) -> Figure:
    height = round(size * 1.12)
    pieces = [nameplate(token, size)]
    if pose := f"{token.square if square else ''} {token.facing.name if facing and not token.wreck else ''}".strip():
        pieces.append(note(pose, round(size * 0.9)))
    label = row(*pieces, *worn(token, height), gap=2, align=0)
    return column(label, name_line(token, size - 3, size * 8)) if name else label


@drawn_once
def note(words: str, size: int, colour: Colour = WHITE) -> Figure:
    """Words on a dark ground."""
    letters = text(words, size, colour, within=size * 10)
    return pile(patch(letters.width + 6, letters.height, SPACE), letters)


def callout(tokens: Sequence[Token], size: int) -> Figure:
    """A list of the ships in one square, each drawn again with its facing."""
    lines = [row(ship(token, size * 2 - 2), tag(token, size), gap=4) for token in tokens]
    heading = text(str(tokens[0].square), size, on=PANEL)
    return panel(column(heading, column(*lines, align=0)), 6, tone(MUTED, 0.64))
