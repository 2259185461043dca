"""A unit's label: its callsign on a plate of its side's shape and colour, its HP and its badges."""

import math
from collections.abc import Sequence
from string import digits

from PIL import Image

from voidpost.presentation.map.badges import Sign, badge, badges_of
from voidpost.presentation.map.figures import NOTHING, Figure, column, drawn_once, lozenge, pile
from voidpost.presentation.map.lettering import PLAIN, capitals, legible, measure, size_to_fit, text
from voidpost.presentation.map.palette import (
    DANGER,
    GOOD,
    MUTED,
    RULE,
    SHIELD,
    SPACE,
    WARNING,
    WHITE,
    Colour,
    faded,
    side_colour,
    tone,
)
from voidpost.presentation.map.scene import Token
from voidpost.presentation.map.sides import side_shape
from voidpost_rules.api.games import BadgeShape

_LISTED_WING = 3


@drawn_once
def plate(words: str, side: int, size: int, dark: bool = False, within: int = 400) -> Figure:
    padding = round(size * (0.62 if measure(words, size) + size * 0.62 <= within else 0.3))
    colour = side_colour(side)
    letters = capitals(words, size_to_fit(words, size, within - padding), tone(colour, 1.4) if dark else SPACE)
    width = 4 * math.ceil((letters.width - 1 + padding) / 4)  # Few widths, so that plates share their shapes.
    fill, edge = (faded(tone(colour, 0.1), 0.92), tone(colour, 0.42)) if dark else (colour, colour)
    return pile(side_shape(side, min(width, within), round(size * 1.12), fill, edge, 1.5), letters)


@drawn_once
def meter(height: int, *spans: tuple[Colour, int]) -> Figure:
    """A bar of coloured spans, on a dark ground that keeps it clear of whatever lies beneath."""
    image = Image.new("RGBA", (sum(length for _, length in spans), height + 2), SPACE)
    left = 0
    for colour, length in spans:
        image.paste(colour, (left, 1, left + length, height + 1))
        left += length
    return Figure.of(image)


def hp_bar(token: Token, width: int, height: int) -> Figure:
    """Hull, then shields, then temporary HP."""
    if token.wreck or token.max_hp <= 0:
        return NOTHING
    hp = min(max(token.hp, 0), token.max_hp)
    hull = max(1, token.max_hp // 2) if token.count(BadgeShape.SHIELDS) else token.max_hp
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
    """Dark for a unit that is not in the fight."""
    return plate(token.callsign, token.side, size, token.wreck or token.hidden or token.surrendered, within)


def nameplate(token: Token, size: int, within: int = 400) -> Figure:
    callsign = callsign_plate(token, size, within)
    return column(callsign, hp_bar(token, callsign.width - 4, round(size * 0.27)))


def stem(token: Token) -> str:
    """What the callsigns of one wing share."""
    return token.callsign.rstrip(digits)


def wing_name(wing: Sequence[Token]) -> str:
    """`VIP1`, `VIP1·2·5` or `VIP ×4`."""
    if len(wing) > _LISTED_WING:
        return f"{stem(wing[0])} ×{len(wing)}"
    return stem(wing[0]) + "·".join(token.callsign.removeprefix(stem(token)) for token in wing)


def quiet_plate(wing: Sequence[Token], size: int, within: int = 400) -> Figure:
    """For ships in a crowd: dark, with a bar only if one is hurt."""
    name = plate(wing_name(wing), wing[0].side, size, True)
    if name.width > within:
        name = plate(wing_name(wing), wing[0].side, size, True, within)
    if hurt := [token for token in wing if token.hp < token.max_hp]:
        return column(name, hp_bar(min(hurt, key=lambda token: token.hp / token.max_hp), name.width - 8, 4))
    return name


def worn(token: Token, size: int) -> list[Figure]:
    return [badge(kind, count, size) for kind, count in badges_of(token)]


def worn_by_any(wing: Sequence[Token], size: int) -> list[Figure]:
    """Each badge that one of the ships wears, with its highest count."""
    counts = dict(sorted((pair for token in wing for pair in badges_of(token)), key=lambda pair: pair[1]))
    return [badge(kind, counts[kind], size) for kind in Sign if kind in counts]


def name_line(token: Token, size: int, within: int) -> Figure:
    """Nothing if the name is in a script that cannot be drawn, since the callsign stands beside it."""
    name = legible(token.name, token.callsign)
    return text("" if name == token.callsign else name, size, tone(MUTED, 1.5), weight=PLAIN, within=within)


@drawn_once
def note(words: str, size: int, colour: Colour = WHITE, edge: Colour | None = None) -> Figure:
    """Words on a dark ground."""
    letters = text(words, size, colour, within=size * 11)
    return pile(lozenge(letters.width + (14 if edge else 8), letters.height + 2, faded(SPACE, 0.85), edge), letters)
