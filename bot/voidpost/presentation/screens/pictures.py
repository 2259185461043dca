"""From a view of the battle to the scene that the map draws."""

from dataclasses import replace
from weakref import WeakValueDictionary

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.map import describe, draw, views
from voidpost.presentation.map.scene import (
    Art,
    Deck,
    Feature,
    Ghost,
    Picker,
    Place,
    Scene,
    Threat,
    Token,
    Tracer,
    Trail,
    Trooper,
)
from voidpost.presentation.screens.parts import Picture
from voidpost.presentation.screens.prospects import armed_foes, bearing_on
from voidpost.presentation.text.status import caption
from voidpost_rules.api.games import appraise
from voidpost_rules.api.queries import Deck as DeckFight
from voidpost_rules.api.queries import Squad, awaited_seats, decks, place_label
from voidpost_rules.api.state import Status, Unit

CROWD = 48
"""More ships than this cannot be read on a phone."""
SHORTLIST = 16
_IN_USE: WeakValueDictionary[str, Art] = WeakValueDictionary()
"""Scenes share their images, so that a replay's frames do not each hold a copy."""


def _art(view: BattleView, ships: list[Unit]) -> dict[str, Art]:
    images = view.images([view.battle.background, *(ship.art for ship in ships)])
    return {key: _IN_USE.setdefault(key, Art(key, data)) for key, data in images.items()}


def _concerning(view: BattleView, focus: Unit, ships: list[Unit]) -> list[Unit]:
    """With no grid to crop, a crowd is cut to the ship, those it has traded fire with, and its likeliest targets."""
    battle = view.battle
    shots = [{flash.unit, flash.target} for flash in battle.told.flashes + battle.untold.flashes]
    engaged = {focus.id}.union(*(pair for pair in shots if focus.id in pair))
    foes = [foe.id for foe in appraise(view.game.rules(focus), battle, focus).foes[: SHORTLIST // 2]]
    first = sorted(
        ships, key=lambda ship: (ship.id != focus.id, ship.id not in engaged, ship.id not in foes, not ship.players)
    )
    shown = {ship.id for ship in first[:SHORTLIST]}
    return [ship for ship in ships if ship.id in shown]


def _dangers(view: BattleView, focus: Unit | None, picker: Picker | None) -> list[Unit]:
    if not (focus and focus.afloat and view.battle.size):
        return []
    end = picker.path[-1] if picker and picker.path else focus.pose
    return bearing_on(armed_foes(view.game, view.battle, focus), end.square)


def _places(view: BattleView, sides: dict[str, int]) -> tuple[Place, ...]:
    wanted = (objective for objective in view.battle.objectives if objective.is_open)
    return tuple(Place(place_label(o), o.area.square, o.area.radius, sides[o.side]) for o in wanted if o.area)


def scene(
    view: BattleView,
    focus: Unit | None = None,
    whole: bool = False,
    picker: Picker | None = None,
    ghosts: tuple[Ghost, ...] = (),
) -> Scene:
    battle = view.battle
    sides = {side.name: index for index, side in enumerate(battle.sides)}
    owing = {unit.id for unit, _, _ in awaited_seats(battle)}
    stories = () if picker else (battle.told, battle.untold)
    lost = {unit for story in stories for unit in story.losses}

    boarded = {deck.ship.id: deck for deck in decks(battle)}
    if isinstance(focus, Squad):
        focus = battle.unit(focus.host)
    present = [unit for unit in view.ships if unit.status is not Status.LEFT]
    title = caption(battle)
    if focus and not battle.size and len(present) > CROWD:
        title += f" · {SHORTLIST} of {len(present)} ships"
        present = _concerning(view, focus, present)
    ships = {unit.id: unit for unit in present}
    callsigns = {unit.id: unit.callsign for unit in present}
    side_of = {unit.id: sides[unit.side] for unit in present}
    art = _art(view, present)

    def deck(fight: DeckFight) -> Deck:
        troopers = (
            Trooper(s.callsign, sides[s.side], s.square, s.hp, s.max_hp, bool(s.players), s.id in owing)
            for s in fight.squads
        )
        return Deck(fight.ship.name, fight.ship.callsign, fight.floor, fight.airlock, fight.bridge, tuple(troopers))

    def token(unit: Unit) -> Token:
        return Token(
            unit.callsign,
            unit.name,
            sides[unit.side],
            unit.silhouette,
            *unit.pose,
            unit.hp,
            unit.max_hp,
            vague=view.is_vague(unit),
            temporary_hp=unit.temporary_hp,
            boarded=unit.id in boarded,
            crash_stopped=unit.crash_stopped,
            owes_order=unit.id in owing,
            wreck=unit.status.is_wreck,
            just_lost=unit.id in lost,
            surrendered=unit.status in (Status.SURRENDERED, Status.DISABLED),
            fate=unit.status if unit.status in (Status.HULK, Status.DISABLED) else "",
            hidden=unit.hidden,
            has_player=bool(unit.players),
            art=art.get(unit.art),
            badges=view.game.rules(unit).badges(battle, unit),
        )

    tracks = (track for story in stories for track in story.tracks if track.unit in ships)
    flashes = (flash for story in stories for flash in story.flashes if flash.unit in ships and flash.target in ships)
    threats = (t for t in view.threats if not t.answered_by and t.unit.id in ships and t.target.id in ships)
    return Scene(
        battle.name,
        title,
        battle.size,
        tuple(sides),
        tuple(map(token, ships.values())),
        tuple(Trail(side_of[t.unit], tuple(t.squares), callsigns[t.unit]) for t in tracks),
        tuple(
            Tracer(callsigns[f.unit], callsigns[f.target], side_of[f.unit], f.origin, f.aim, f.hit, f.damage)
            for f in flashes
        ),
        tuple(Feature(m.terrain, m.name, m.square, m.radius, m.blocks) for m in battle.markers),
        tuple(map(deck, boarded.values())),
        focus=focus.callsign if focus and focus.id in ships else None,
        sets_the_scene=battle.round <= 1 and not any(story.tracks for story in stories),
        whole_board=whole,
        picker=picker,
        ghosts=ghosts,
        dangers=frozenset(foe.callsign for foe in _dangers(view, focus, picker)),
        background=art.get(battle.background),
        sky=battle.name,
        places=_places(view, sides),
        threats=tuple(Threat(t.unit.callsign, t.target.callsign, t.name) for t in threats),
    )


def past_scene(view: BattleView) -> Scene:
    """For a replay or a chronicle, in which nobody owes an order."""
    shown = scene(view)
    return replace(shown, tokens=tuple(replace(token, owes_order=False) for token in shown.tokens))


def picture(
    view: BattleView, focus: Unit | None = None, picker: Picker | None = None, ghosts: tuple[Ghost, ...] = ()
) -> Picture:
    shown = scene(view, focus, picker=picker, ghosts=ghosts)
    return Picture(draw(shown), describe(shown))


def pictures(view: BattleView, focus: Unit | None = None, whole: bool = False) -> list[Picture]:
    """The map, followed in a great battle by close-ups of the fighting."""
    main, *close_ups = views(scene(view, focus, whole))
    others = (Picture(draw(shown), describe(shown), f"close-up-{n}.jpg") for n, shown in enumerate(close_ups, 1))
    return [Picture(draw(main), describe(main)), *others]
