"""Draws the inside of a boarded ship, from the airlock to the bridge."""

import math
from collections import defaultdict

from PIL import Image, ImageDraw

from voidpost.presentation.map.badges import Sign, badge, player_star
from voidpost.presentation.map.figures import Figure, column, group, row
from voidpost.presentation.map.lettering import PLAIN, capitals, legible, text
from voidpost.presentation.map.palette import GOOD, MUTED, RULE, SPACE, STEEL, WARNING, side_colour, tone
from voidpost.presentation.map.scene import Deck, Trooper
from voidpost.presentation.map.tags import meter, plate
from voidpost_rules.api.basics import Square

_WALL = 12
_BOW = 34
_ROOM_NAME = 30


def deck_plan(deck: Deck, width: int) -> Figure:
    squares = deck.floor | {deck.airlock, deck.bridge} | {trooper.square for trooper in deck.troopers}
    columns, rows = max(square.x for square in squares) + 1, max(square.y for square in squares) + 1
    cell = min(170, (width - 2 * _WALL - _BOW) // columns)
    parties: dict[Square, list[Figure]] = defaultdict(list)
    for trooper in deck.troopers:
        parties[trooper.square].append(_trooper(trooper, cell - 8))
    for square, words, colour in ((deck.airlock, "AIRLOCK", WARNING), (deck.bridge, "BRIDGE", GOOD)):
        parties[square].append(text(words, min(22, cell // 5), colour))
    contents = {square: column(*party, gap=4) for square, party in parties.items()}
    # A row grows as tall as its fullest square, so that a melee stays readable.
    tops = [_WALL]
    for y in range(rows):
        fullest = max((content.height for square, content in contents.items() if square.y == y), default=0)
        tops.append(tops[-1] + max(76, fullest + _ROOM_NAME + 10))
    boxes = {s: (_WALL + s.x * cell, tops[s.y], _WALL + (s.x + 1) * cell, tops[s.y + 1]) for s in sorted(squares)}

    image = Image.new("RGBA", (columns * cell + 2 * _WALL + _BOW, tops[-1] + _WALL))
    pen = ImageDraw.Draw(image)
    bow = [box for square, box in boxes.items() if square.x == columns - 1]
    for reach, shade in ((_WALL - 2, tone(STEEL, 0.76)), (_WALL - 5, RULE)):
        for left, top, right, bottom in boxes.values():
            pen.rounded_rectangle((left - reach, top - reach, right + reach, bottom + reach), reach, shade)
        x, top, bottom = bow[0][2] + reach // 2, bow[0][1] - reach, bow[-1][3] + reach
        pen.polygon([(x, top), (x + _BOW, (top + bottom) / 2), (x, bottom)], shade)
    members = [(Figure.of(image), 0, 0)]
    for square, (left, top, right, bottom) in boxes.items():
        colour = WARNING if square == deck.airlock else GOOD if square == deck.bridge else STEEL
        pen.rectangle(
            (left + 2, top + 2, right - 2, bottom - 2),
            tone(colour, 0.1),
            tone(colour, 0.1 if colour == STEEL else 0.52),
            2,
        )
        members.append((capitals(str(square), 24, STEEL), left + 8, top + 8))
        if content := contents.get(square):
            y = (top + _ROOM_NAME + bottom - 4 - content.height) // 2
            members.append((content, left + (cell - content.width) // 2, y))
    name = legible(deck.ship, deck.callsign)
    title = row(
        badge(Sign.BOARDED, 1, 30),
        text(f"Aboard {name}", 28, within=width - 220),
        text("" if name == deck.callsign else deck.callsign, 26, MUTED, weight=PLAIN),
        gap=10,
    )
    return column(title, group(*image.size, members), gap=6, align=0)


def _trooper(trooper: Trooper, within: int) -> Figure:
    signs = [player_star(22)] if trooper.has_player else []
    signs += [badge(Sign.OWES_ORDER, 1, 22)] if trooper.owes_order else []
    callsign = plate(trooper.callsign, trooper.side, 25, False, within)
    length = min(callsign.width + 10 * len(signs), within) - 24 * len(signs)
    return column(callsign, row(_pips(trooper, max(length, 20)), *signs, gap=2), gap=1)


def _pips(trooper: Trooper, width: int) -> Figure:
    """A pip for each HP, or a plain bar when there are too many to count."""
    colour, most = tone(side_colour(trooper.side), 1.25), max(trooper.max_hp, 1)
    hp, pip = min(max(trooper.hp, 0), most), width // most
    if pip < 6:
        full = math.ceil(width * hp / most)
        return meter(10, (colour, full), (RULE, width - full))
    spans = [span for index in range(most) for span in ((colour if index < hp else RULE, min(pip, 22) - 3), (SPACE, 3))]
    return meter(10, *spans[:-1])
