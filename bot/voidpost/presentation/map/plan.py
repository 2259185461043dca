"""The plan of one ship: who sits where, what is burning or disabled, and where the boarders are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from voidpost.presentation.map.alt_text import LIMIT, aboard, state
from voidpost.presentation.map.decks import deck_plan
from voidpost.presentation.map.figures import NOTHING, Figure, Sketch, column, drawn_once, lozenge, pile
from voidpost.presentation.map.lettering import PLAIN, legible, wrapped
from voidpost.presentation.map.margins import INDENT, WIDTH, heading
from voidpost.presentation.map.palette import (
    DANGER,
    FLAME,
    GOOD,
    MUTED,
    PANEL,
    RULE,
    SPACE,
    STEEL,
    WHITE,
    Colour,
    faded,
    side_colour,
    tone,
)
from voidpost.presentation.map.picture import encode, page_of
from voidpost.presentation.map.scene import Scene
from voidpost.presentation.map.ships import cutaway, fireball
from voidpost.presentation.map.sky import backdrop
from voidpost.presentation.map.story import blending_pen
from voidpost.presentation.map.tactical import condition

_HULL, _CARD = 560, 268
_MOST_CARDS = 8


class Station(NamedTuple):
    seat: str
    holder: str
    """Empty if no player sits there."""
    is_mine: bool = False


class Damage(NamedTuple):
    name: str
    detail: str
    burning: bool


@dataclass(frozen=True, slots=True)
class Plan:
    scene: Scene
    """Of the one ship, with its deck if it is boarded."""
    stations: tuple[Station, ...]
    """From the bow to the stern."""
    damage: tuple[Damage, ...]


def draw_plan(plan: Plan) -> bytes:
    [token] = plan.scene.tokens
    colour = side_colour(token.side)
    seats = [
        (_seat_card(station, colour), _pin(bool(station.holder), station.is_mine, colour)) for station in plan.stations
    ]
    faults = [(_fault_card(fault), fireball(76) if fault.burning else _cross(44)) for fault in plan.damage]
    seats, faults = _capped(seats), _capped(faults)
    height = max(_HULL + 30, *(sum(card.height + 10 for card, _ in cards) + 20 for cards in (seats, faults)))
    hull = cutaway(token.silhouette, colour, _HULL)
    canvas = backdrop(plan.scene, WIDTH, height)
    hull.stamp_around(canvas, (WIDTH / 2, height / 2))
    _call_out(canvas, faults, WIDTH - INDENT - _CARD, abeam=64, span=(-0.05, 0.46))
    _call_out(canvas, seats, INDENT, abeam=0, span=(-0.48, 0.48))
    if not faults:
        _card("No fires", "Nothing disabled", GOOD, RULE).stamp_around(canvas, (WIDTH - INDENT - _CARD / 2, height / 2))
    decks = (deck_plan(deck, WIDTH - 2 * INDENT) for deck in plan.scene.decks)
    foot = column(condition(token, WIDTH - 2 * INDENT, 30), *decks, gap=14, align=0)
    return encode(page_of(heading(plan.scene, None), Figure.of(canvas), foot))


def describe_plan(plan: Plan) -> str:
    [token] = plan.scene.tokens
    faults = [f"{fault.name}, {fault.detail}" for fault in plan.damage]
    seats = [f"{station.seat}, {station.holder or 'no player'}" for station in plan.stations]
    sentences = [
        f"Plan of {token.name}: {', '.join(state(token))}.",
        *map(aboard, plan.scene.decks),
        f"Damage: {'; '.join(faults) or 'none'}.",
        f"Seats: {'; '.join(seats)}.",
    ]
    words = " ".join(sentences)
    return words if len(words) <= LIMIT else f"{words[: LIMIT - 1]}…"


def _capped(entries: list[tuple[Figure, Figure]]) -> list[tuple[Figure, Figure]]:
    if len(entries) <= _MOST_CARDS:
        return entries
    shown = entries[: _MOST_CARDS - 1]
    return [*shown, (_card(f"And {len(entries) - len(shown)} more", "", MUTED, RULE), NOTHING)]


def _call_out(
    canvas: Image.Image, entries: Sequence[tuple[Figure, Figure]], left: int, abeam: int, span: tuple[float, float]
) -> None:
    """A column of cards, each with a line to its mark. The marks are spread along that span of the hull."""
    pen, (fore, aft) = blending_pen(canvas), span
    gap = min(40, (canvas.height - sum(card.height for card, _ in entries)) // (len(entries) + 1))
    top = (canvas.height - sum(card.height + gap for card, _ in entries) + gap) // 2
    for index, (card, mark) in enumerate(entries):
        share = index / (len(entries) - 1) if len(entries) > 1 else 0.5
        spot = WIDTH / 2 + abeam, (canvas.height + _HULL * (fore + (aft - fore) * share)) / 2
        if mark.parts:
            edge = left if abeam else left + _CARD
            pen.line(((edge, top + card.height / 2), spot), faded(WHITE, 0.55), 2)
            mark.stamp_around(canvas, spot)
        card.stamp(canvas, left, top)
        top += card.height + gap


def _card(title: str, detail: str, colour: Colour, edge: Colour) -> Figure:
    within = _CARD - 24
    lines = [*wrapped(title, 29, colour, within), *wrapped(detail, 25, MUTED, within, PLAIN)]
    words = column(Figure(within, 1), *lines, align=0)
    return pile(lozenge(_CARD, words.height + 14, faded(PANEL, 0.92), edge), words)


def _seat_card(station: Station, colour: Colour) -> Figure:
    seat = legible(station.seat.capitalize(), "Seat")
    if not station.holder:
        return _card(seat, "No player", MUTED, RULE)
    holder = legible(station.holder, "A player") + (" (you)" if station.is_mine else "")
    return _card(seat, holder, WHITE, WHITE if station.is_mine else colour)


def _fault_card(fault: Damage) -> Figure:
    colour = FLAME if fault.burning else DANGER
    name = legible(fault.name, "Damage")
    return _card(name[0].upper() + name[1:], legible(fault.detail, ""), tone(colour, 1.35), colour)


@drawn_once
def _pin(is_held: bool, is_mine: bool, colour: Colour) -> Figure:
    """A seat: a ring, with someone's head and shoulders if a player holds it."""
    sketch = Sketch.centred(50 if is_held else 30)
    sketch.disc((0, 0), 0.98, WHITE if is_mine else colour if is_held else STEEL)
    if is_held:
        sketch.disc((0, -0.28), 0.28, SPACE)
        sketch.polygon([(-0.5, 0.56), (-0.42, 0.2), (-0.2, 0.08), (0.2, 0.08), (0.42, 0.2), (0.5, 0.56)], SPACE)
    else:
        sketch.disc((0, 0), 0.74, PANEL)
    return sketch.figure()


@drawn_once
def _cross(size: int) -> Figure:
    sketch = Sketch.centred(size)
    sketch.disc((0, 0), 0.98, DANGER)
    sketch.disc((0, 0), 0.84, SPACE)
    for way in (-1, 1):
        sketch.line([(-0.45, 0.45 * way), (0.45, -0.45 * way)], DANGER, 0.22)
    return sketch.figure()
