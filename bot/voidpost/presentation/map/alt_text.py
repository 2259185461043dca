"""Says in words what a picture shows, for those who cannot see it."""

from bisect import bisect_right
from collections.abc import Iterator

from voidpost.presentation.map.scene import Deck, Scene, Token
from voidpost.presentation.map.window import Window, focused
from voidpost_rules.api.basics import with_stop
from voidpost_rules.api.queries import condition

LIMIT = 1024
"""Discord's limit on an attachment's description."""


def describe(scene: Scene) -> str:
    """Ships in full if they all fit, else briefly, else the nearest and a count of the rest."""
    kind = f"Map, {scene.size.width} by {scene.size.height} squares" if scene.size else "Tactical display"
    opening = " ".join(_sentence(part[:120]) for part in (scene.title, scene.caption, kind) if part.strip())
    tokens = [token for token in scene.tokens if not scene.area or Window(*scene.area).holds(token.square)]
    tokens.sort(key=lambda token: not token.has_player)
    if mine := focused(scene):
        tokens.sort(key=lambda token: (token is not mine, mine.square.distance(token.square) if scene.size else 0))
    if not tokens:
        opening += " No ships."
    for full in (True, False):
        words = _with_ships(opening, scene, tokens, full)
        if len(words) <= LIMIT:
            for event in _events(scene, {token.callsign for token in tokens}):
                if len(words) + 1 + len(event) <= LIMIT:
                    words += f" {event}"
            return words

    def nearest(count: int) -> str:
        return f"{_with_ships(opening, scene, tokens[:count], False)} And {len(tokens) - count} more; see /status."

    fitting = bisect_right(range(1, len(tokens)), LIMIT, key=lambda count: len(nearest(count)))
    return nearest(fitting) if fitting else opening


def _sentence(words: str) -> str:
    return with_stop(" ".join(words.split()))


def _with_ships(opening: str, scene: Scene, tokens: list[Token], full: bool) -> str:
    fleets: dict[int, list[str]] = {}
    for token in tokens:
        fleets.setdefault(token.side, []).append(_ship(scene, token, full))
    return " ".join([opening, *(f"{scene.sides[side]}: {'; '.join(ships)}." for side, ships in fleets.items())])


def _ship(scene: Scene, token: Token, full: bool) -> str:
    words = f"{token.name} ({token.callsign}), {token.silhouette}" if full else token.callsign
    if token.callsign == scene.focus:
        words = f"centred on {words}"
    if scene.size:
        words += f" at {token.square}" + ("" if token.wreck else f" facing {token.facing.name}")
    return ", ".join([words, *state(token)])


def state(token: Token) -> Iterator[str]:
    if token.wreck:
        yield token.fate or ("just destroyed" if token.just_lost else "wreck")
        return
    yield condition(token.hp, token.max_hp) if token.vague else f"{token.hp}/{token.max_hp} HP"
    for shown, words in (
        (token.temporary_hp, "temporary HP" if token.vague else f"{token.temporary_hp} temporary HP"),
        *((badge.one, badge.one if count == 1 else badge.many.format(count)) for badge, count in token.badges),
        (token.crash_stopped, "crash-stopped"),
        (token.boarded, "boarded"),
        (token.surrendered, token.fate or "surrendered"),
        (token.hidden, "hidden"),
        (token.owes_order, "owes an order"),
    ):
        if shown:
            yield words


def aboard(deck: Deck) -> str:
    troopers = "; ".join(f"{t.callsign} at {t.square}, {t.hp}/{t.max_hp} HP" for t in deck.troopers)
    return f"Aboard {deck.callsign}, airlock {deck.airlock}, bridge {deck.bridge}: {troopers or 'nobody'}."


def _events(scene: Scene, shown: set[str]) -> Iterator[str]:
    """A threat or a shot is told only if a ship at one end of it is `shown`."""
    if picker := scene.picker:
        yield f"Squares in reach: {len(picker.reachable)}, with a shot from {len(picker.with_shot)}."
        if picker.path:
            yield f"The chosen path ends at {picker.path[-1]}."
    if scene.dangers:
        yield f"Under the guns of {', '.join(sorted(scene.dangers))}."
    for ghost in scene.ghosts:
        yield f"Move {ghost.letter} ends at {ghost.path[-1]}."
    for threat in (threat for threat in scene.threats if shown & {threat.source, threat.target}):
        yield f"{threat.source} threatens {threat.target}: {_sentence(threat.label)}"
    for place in scene.places if scene.size else ():
        yield f"{place.label}: {f'within {place.radius} of' if place.radius else 'at'} {place.square}."
    yield from map(aboard, scene.decks)
    for tracer in (tracer for tracer in scene.tracers if shown & {tracer.shooter, tracer.target}):
        damage = f" for {tracer.damage}" if tracer.hit and tracer.damage is not None else ""
        yield f"{tracer.shooter} {'hit' if tracer.hit else 'missed'} {tracer.target}{damage}."
    for feature in scene.features if scene.size else ():
        extent = f", radius {feature.radius}" if feature.radius else ""
        extent += ", blocks movement" if feature.blocks else ""
        yield f"{feature.name} ({feature.terrain}) at {feature.square}{extent}.".strip()
