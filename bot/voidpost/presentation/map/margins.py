"""What surrounds the map: the heading and overview above it, the sides and the key below."""

from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from voidpost.presentation.map.badges import Sign, badge, badges_of, brackets, player_star
from voidpost.presentation.map.figures import NOTHING, Figure, column, drawn_once, flow, group, row
from voidpost.presentation.map.lettering import PLAIN, legible, measure, text
from voidpost.presentation.map.palette import (
    DANGER,
    GOOD,
    MUTED,
    PANEL,
    RULE,
    SHIELD,
    SPACE,
    STEEL,
    WHITE,
    Colour,
    side_colour,
    tone,
)
from voidpost.presentation.map.picker import ARC, tile
from voidpost.presentation.map.scene import Scene
from voidpost.presentation.map.ships import Guise, fireball, guise_of, painted
from voidpost.presentation.map.sides import swatch
from voidpost.presentation.map.story import beam, blending_pen, chevron, wake
from voidpost.presentation.map.tags import meter
from voidpost.presentation.map.terrain import BLOCKED, COLOURS, covered
from voidpost.presentation.map.window import Window, focused
from voidpost_rules.api.basics import Facing, Silhouette, Size
from voidpost_rules.api.games import BadgeShape

WIDTH = 960
INDENT = 18
_GUISES = {Guise.WRECK: "wreck", Guise.GHOST: "hidden"}


def side_name(scene: Scene, side: int) -> str:
    return legible(scene.sides[side] if side < len(scene.sides) else "", f"Side {side + 1}")


def heading(scene: Scene, window: Window | None) -> Figure:
    inset = NOTHING
    if scene.size and window and (window.columns, window.rows) != scene.size:
        inset = _overview(scene, scene.size, window)
    within = WIDTH - 3 * INDENT - inset.width
    title = legible(scene.title, "Voidpost")
    size = 40 if measure(title, 40) <= within else 32
    caption = " · ".join(filter(None, (legible(part, "") for part in scene.caption.split("·"))))
    lines = [
        text(title, size, within=within),
        text(caption, 27, MUTED, weight=PLAIN, within=within),
    ]
    if mine := focused(scene):
        where = f" · {mine.square} facing {mine.facing.name}" if scene.size else ""
        name = text(legible(mine.name, mine.callsign), 27, side_colour(mine.side), within=within // 2)
        lines.append(row(brackets(24), Figure(10, 0), name, text(where, 27, weight=PLAIN)))
    words = column(*lines, gap=2, align=0)
    height = max(words.height, inset.height, 84) + 20
    return group(WIDTH, height, [(words, INDENT, (height - words.height) // 2), (inset, WIDTH - inset.width - 6, 12)])


def _overview(scene: Scene, size: Size, window: Window) -> Figure:
    scale = min(220 / size.width, 100 / size.height)
    image = Image.new("RGB", (round(size.width * scale) + 4, round(size.height * scale) + 4), PANEL)
    pen = ImageDraw.Draw(image)
    left, top = 2 + window.left * scale, 2 + window.top * scale
    view = (left - 1, top - 1, left + window.columns * scale, top + window.rows * scale)
    pen.rectangle((0, 0, image.width - 1, image.height - 1), None, tone(STEEL, 0.52), 2)
    pen.rectangle(view, RULE)
    dots = [(f.square, (f.radius + 0.5) * scale, tone(COLOURS[f.terrain], 0.4)) for f in scene.features]
    radius = 3.5 if len(scene.tokens) < 40 else 2
    dots += [(token.square, radius, side_colour(token.side)) for token in scene.tokens if not token.wreck]
    if mine := focused(scene):
        dots.append((mine.square, radius + 1, WHITE))
    for (x, y), reach, shade in dots:
        pen.circle((2 + (x + 0.5) * scale, 2 + (y + 0.5) * scale), reach, shade)
    pen.rectangle(view, None, WHITE, 2)
    return Figure.of(image)


def legend(scenes: Sequence[Scene], window: Window | None) -> Figure:
    """The sides, and a key to only those signs that the scenes use."""
    size, within = 24, WIDTH - 2 * INDENT
    sides: dict[int, str] = {}
    for scene in scenes:
        if scene.size or not scene.tokens:
            present = sorted({token.side for token in scene.tokens}) or range(len(scene.sides))
            sides |= {side: side_name(scene, side) for side in present}
    entries = [_side_entry(side, name, size + 2) for side, name in sides.items()]
    signs = {words: sign for scene in scenes for words, sign in _signs(scene, window, size + 2)}
    key = [row(sign, text(words, size - 2, MUTED, weight=PLAIN), gap=size // 3) for words, sign in signs.items()]
    return column(flow(entries, within, size, 4), flow(key, within, size - 4, 4), gap=8, align=0)


@drawn_once
def _side_entry(side: int, name: str, size: int) -> Figure:
    return row(swatch(side, size * 7 // 4, size), text(name, size, side_colour(side), within=size * 14), gap=size // 3)


def _signs(scene: Scene, window: Window | None, size: int) -> Iterator[tuple[str, Figure]]:
    if picker := scene.picker:
        yield "in reach", tile(size + 6, False, False)
        if picker.with_shot:
            yield "has a shot", tile(size + 6, True, False)
        if picker.threatened:
            yield "under fire", tile(size + 6, False, True)
        if picker.arcs:
            yield "your arcs", _outline(ARC, size)
    if scene.dangers:
        yield "can fire on you", brackets(size, DANGER)
    if scene.threats:
        yield "threat", chevron(2, size + 6)
    in_view = [token for token in scene.tokens if not window or window.holds(token.square)]
    if scene.close_ups:
        in_view = [token for token in in_view if token.has_player or token.wreck]
    live = [token for token in in_view if not token.wreck]
    shields = any(token.count(BadgeShape.SHIELDS) for token in live)
    temporary = any(token.temporary_hp for token in live)
    for words, colour, shown in (("hull", GOOD, shields), ("shields", SHIELD, shields), ("temp HP", WHITE, temporary)):
        if shown:
            yield words, meter(size // 3, (colour, size))
    worn = {kind for token in live for kind, _ in badges_of(token)}
    if any(trooper.owes_order for deck in scene.decks for trooper in deck.troopers):
        worn.add(Sign.OWES_ORDER)
    legends = {own.shape.name: own.legend for token in live for own, _ in token.badges}
    yield from ((legends.get(kind.name, kind.value), badge(kind, 1, size)) for kind in Sign if kind in worn)
    if any(trooper.has_player for deck in scene.decks for trooper in deck.troopers):
        yield "player", player_star(size - 2)
    guises = {guise_of(token) for token in in_view}
    if Guise.BURNING in guises:
        yield "just lost", fireball(size + 4)
    for guise, words in _GUISES.items():
        if guise in guises:
            yield words, painted(Silhouette.CRUISER, STEEL, Facing.NE, size + 4, guise)
    if scene.size and scene.trails:
        yield "path", _stroke(None, size)
    for hit in sorted({tracer.hit for tracer in scene.tracers}, reverse=True):
        yield "hit" if hit else "miss", _stroke(hit, size)
    if window and any(window.holds(square) for f in scene.features if f.blocks for square in covered(f, window)):
        yield "no entry", _outline(BLOCKED, size)


@drawn_once
def _outline(colour: Colour, size: int) -> Figure:
    image = Image.new("RGBA", (size, size))
    ImageDraw.Draw(image).rectangle((1, 1, size - 2, size - 2), None, colour, 3)
    return Figure.of(image)


@drawn_once
def _stroke(hit: bool | None, size: int) -> Figure:
    """A sample of a hit, a miss or, for None, a path."""
    image = Image.new("RGB", (size * 3 // 2, size), SPACE)
    pen = blending_pen(image)
    if hit is None:
        wake(pen, [(7, size / 2), (image.width - 4, size / 2)], MUTED, 10)
    else:
        beam(pen, (0, size / 2), (image.width, size / 2), STEEL, hit, 0)
    return Figure.of(image)
