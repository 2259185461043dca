"""What each end of a ship's move would bring, and the few moves that are worth a button of their own."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from string import ascii_uppercase
from typing import Any, NamedTuple

from voidpost.presentation.map.scene import Ghost, Picker
from voidpost_rules.api.basics import Arc, Facing, Pose, Reach, Square, Terrain, bearings, shortened
from voidpost_rules.api.games import ActionContext, Game
from voidpost_rules.api.queries import SHELTER, Helm, Route, in_nebula, mine_warning, routes
from voidpost_rules.api.state import Battle, Unit

MOST_MANOEUVRES = 5
_SOUGHT = (Terrain.OBJECTIVE, Terrain.ZONE, Terrain.NEBULA)
"""The markers that a pilot may want to be in."""
_ALONGSIDE = 2
_NAME = 18
"""As much of a marker's name as leaves a button short enough. A ship goes by its callsign, as on the map."""

Armed = list[tuple[Unit, set[Reach]]]


def armed_foes(game: Game, battle: Battle, unit: Unit) -> Armed:
    """Nearest first."""
    return [(foe, {gun.reach for gun in game.rules(foe).guns(battle, foe)}) for foe in battle.foes(unit)]


def bearing_on(foes: Armed, square: Square) -> list[Unit]:
    """Those whose guns cover the square, as they lie now."""
    return [foe for foe, reaches in foes if any(reach.covers(foe.pose, square) for reach in reaches)]


class Manoeuvre(NamedTuple):
    name: str
    ghost: Ghost

    @property
    def end(self) -> Pose:
        return self.ghost.path[-1]


class Prospects:
    def __init__(self, act: ActionContext[Any]) -> None:
        self.act = act
        self.unit: Unit = act.unit
        self.handling = act.rules.handling(act.battle, act.unit)
        self.ways = routes(act.battle, act.unit.pose, self.handling)
        self.reaches = {gun.reach for gun in act.rules.guns(act.battle, act.unit)}
        self.range = max((reach.range for reach in self.reaches), default=0)
        self.foes = armed_foes(act.game, act.battle, act.unit)
        self.helm = Helm(act.game, act.battle, act.unit)
        self.ranked = self.helm.ranked()
        """The ends that are no crash stop, best first."""
        self.best_first = list(dict.fromkeys(end.square for end in self.ranked))
        self._near = [
            (foe, reaches)
            for foe, reaches in self.foes
            if self._gap(foe) <= self.handling.most + 1 + max([self.range, *(reach.range for reach in reaches)])
        ]
        self._in_range = cache(self._foes_in_range)

    def _gap(self, other: Unit) -> int:
        return self.unit.square.distance(other.square)

    def _foes_in_range(self, square: Square) -> list[tuple[Unit, set[Facing]]]:
        """Each with the facings that bring a gun to bear on it."""
        near = (foe for foe, _ in self._near if square.distance(foe.square) <= self.range)
        return [(foe, self._facings_onto(foe.square, square)) for foe in near]

    def _facings_onto(self, target: Square, square: Square) -> set[Facing]:
        return {way for reach in self.reaches for way in bearings(reach, target.x - square.x, target.y - square.y)}

    def targets(self, pose: Pose) -> list[Unit]:
        return [foe for foe, facings in self._in_range(pose.square) if pose.facing in facings]

    def threats(self, square: Square) -> list[Unit]:
        return bearing_on(self._near, square)

    @cached_property
    def with_shot(self) -> set[Square]:
        return {end.square for end in self.ranked if self.targets(end)}

    @cached_property
    def mine_free(self) -> set[Square]:
        return {end.square for end in self.ranked if not self.ways[end].mines}

    def spoiled(self, end: Pose) -> list[str]:
        """Warnings of the shots that wait for this move, and would not bear from there."""
        in_reach = {foe.id for foe in self.targets(end)}
        out_of_reach = {foe.callsign: foe.name for foe, _ in self.foes if foe.id not in in_reach}
        people = self.act.battle.people
        return [
            f"⚠️ {people[order.by].name}'s shot at {out_of_reach[order.args['target']]} would be out of reach."
            for order in self.unit.kept
            if order.by is not None and order.args.get("target") in out_of_reach
            if self.act.game.actions[order.action].shoots and not self.act.rules.fires_on_the_move
        ]

    def faces_mines(self, end: Pose) -> bool:
        return bool(self.handling.least) and end.square.step(end.facing) in self.helm.chart.mines

    def terrain(self, route: Route) -> list[str]:
        """What mines and nebulae would do to a ship that flew this way."""
        end, battle = route.end(self.unit.pose), self.act.battle
        found = [f"💥 {mine_warning(self.unit, route)}"] if route.mines else []
        if self.faces_mines(end):
            found.append("💥 It ends facing mines, which the next move must enter.")
        if in_nebula(battle, end.square):
            found.append(f"🌫️ It ends in a nebula: {SHELTER}.")
        return found

    def picker(self, path: list[Pose]) -> Picker:
        end, size = path[-1] if path else self.unit.pose, self.act.battle.size
        span = range(-self.range, self.range + 1)
        around = (Square(end.square.x + dx, end.square.y + dy) for dx in span for dy in span)
        return Picker(
            frozenset(self.best_first),
            frozenset(self.with_shot),
            frozenset(square for square in self.best_first if self.threats(square)),
            frozenset(sq for sq in around if size and size.holds(sq) and any(r.covers(end, sq) for r in self.reaches)),
            tuple(path),
        )

    def manoeuvres(self) -> list[Manoeuvre]:
        """The autopilot's own choice, then the best end for each other purpose. No two end in the same square."""
        ends = [end for end in self.ranked if end.square != self.unit.square]
        if self.handling.least:
            ends = [end for end in ends if self.helm.is_open(end)] or ends[:1]
        if not ends:
            return []
        # Only the autopilot's own choice may lead through mines that another end avoids.
        fewest_mines = min(self.ways[end].mines for end in ends)
        ends = ends[:1] + [end for end in ends[1:] if self.ways[end].mines == fewest_mines]
        purposes = dict(self._purposes(ends))
        chosen = {next((name for name, serves in purposes.items() if serves(ends[0])), "Best course"): ends[0]}
        for name, serves in purposes.items():
            if name not in chosen and len(chosen) < MOST_MANOEUVRES and (end := _apart(filter(serves, ends), chosen)):
                chosen[name] = end
        return [
            Manoeuvre(name, Ghost(letter, tuple(self.ways[end].path(self.unit.square))))
            for letter, (name, end) in zip(ascii_uppercase, chosen.items(), strict=False)
        ]

    def _purposes(self, ends: list[Pose]) -> Iterator[tuple[str, Callable[[Pose], bool]]]:
        """Each purpose's name, and whether an end serves it. The more pressing come first."""
        here, facing = self.unit.pose
        marks = list({foe.id: foe for end in ends for foe in self.targets(end)}.values())
        for foe in [foe for foe in marks if any(map(self._behind(foe), ends))][:1]:
            yield f"Behind {foe.callsign}", self._behind(foe)
        for foe in marks[:1]:
            yield f"Aim at {foe.callsign}", self._on(foe)
        for marker in self.act.battle.markers:
            if marker.terrain in _SOUGHT and not marker.blocks and here.distance(marker.square) > marker.radius:
                if any(end.square.distance(marker.square) <= marker.radius for end in ends):
                    yield f"Into {shortened(marker.name, _NAME)}", _within(marker.square, marker.radius)
                elif marker.terrain is Terrain.OBJECTIVE:
                    yield f"Make for {shortened(marker.name, _NAME)}", _towards(marker.square, here, ends)
        if self.foes and not marks:
            nearest, _ = self.foes[0]
            yield f"Close on {nearest.callsign}", _towards(nearest.square, here, ends)
        if self.foes:
            yield "Break away", self._away(ends)
        for foe in marks[1:2]:
            yield f"Aim at {foe.callsign}", self._on(foe)
        for friend in self.act.battle.friends(self.unit)[:1]:
            if self._gap(friend) > _ALONGSIDE:
                yield f"Stay by {friend.callsign}", _within(friend.square, _ALONGSIDE)
        yield (
            "Hold course",
            lambda end: end.facing is facing and end.square in _ahead(self.unit.pose, self.handling.most),
        )
        yield "Come about", lambda end: (end.facing - facing) % 8 in (3, 4, 5)
        yield "To port", lambda end: (end.facing - facing) % 8 in (6, 7)
        yield "To starboard", lambda end: (end.facing - facing) % 8 in (1, 2)

    def _on(self, foe: Unit) -> Callable[[Pose], bool]:
        return lambda end: any(target is foe for target in self.targets(end))

    def _behind(self, foe: Unit) -> Callable[[Pose], bool]:
        (x, y), facing = foe.pose
        has_shot = self._on(foe)
        return lambda end: not Arc.NOT_ASTERN.covers(facing, end.square.x - x, end.square.y - y) and has_shot(end)

    def _away(self, ends: list[Pose]) -> Callable[[Pose], bool]:
        """Under the fewest guns, as far from the nearest enemy as that allows, and further than now."""
        foes = [foe.square for foe, _ in self._near or self.foes[:1]]

        def safety(square: Square) -> tuple[int, int]:
            return -len(self.threats(square)), min(map(square.distance, foes))

        safeties = {square: safety(square) for square in {end.square for end in ends}}
        best, now = max(safeties.values()), safety(self.unit.square)
        return lambda end: safeties[end.square] == best > now


def _ahead(pose: Pose, most: int) -> list[Square]:
    return [pose.square.step(pose.facing, count) for count in range(1, most + 1)]


def _within(goal: Square, radius: int) -> Callable[[Pose], bool]:
    return lambda end: end.square.distance(goal) <= radius


def _towards(goal: Square, here: Square, ends: list[Pose]) -> Callable[[Pose], bool]:
    """Within a square of as near as the move can come, and nearer than now."""
    nearest = min(end.square.distance(goal) for end in ends)
    return _within(goal, min(nearest + 1, here.distance(goal) - 1))


def _apart(ends: Iterable[Pose], chosen: dict[str, Pose]) -> Pose | None:
    """The first end that is clear of the chosen ones; or else, one beside them that faces another way."""
    beside = None
    for end in ends:
        close = [other for other in chosen.values() if other.square.distance(end.square) < 2]
        if not close:
            return end
        if not beside and all(other.square != end.square and other.facing != end.facing for other in close):
            beside = end
    return beside
