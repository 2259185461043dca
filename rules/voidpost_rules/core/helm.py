"""The autopilot's pilot: it keeps moving, brings the guns to bear, and follows its stance."""

from collections.abc import Iterable, Sequence
from typing import Any

from voidpost_rules.core.battle import Battle
from voidpost_rules.core.game import Game, Gun
from voidpost_rules.core.grid import Pose, Square
from voidpost_rules.core.routes import is_cornered, routes
from voidpost_rules.core.tactics import priority, ranked_foes
from voidpost_rules.core.units import Aim, Seat, Unit

WATCHED = 4
SHORTLIST = 6


class Helm:
    """Weighs the poses that one unit's move can end in. A score of 1 is about one full volley."""

    def __init__(self, game: Game, battle: Battle, unit: Unit, seats: Sequence[Seat] = ()) -> None:
        """`seats` are those whose orders are chosen along with the move."""
        rules = game.rules(unit)
        self.battle, self.unit = battle, unit
        self.handling = rules.handling(battle, unit)
        self.stance = battle.stance_of(unit)
        ordered = {order.args.get("target") for order in unit.kept if not order.later}
        foes = sorted(ranked_foes(rules, battle, unit), key=lambda foe: foe.callsign not in ordered)[:WATCHED]
        self.foes = foes
        self.guns = [self._worth_on(foe, rules.guns(battle, unit, foe), foe.callsign in ordered) for foe in foes]
        self.volley = max((sum(gun.damage for gun in guns) for guns in self.guns), default=0)
        self.reach = min((gun.reach.range for guns in self.guns for gun in guns), default=0)
        self.threats = [(foe.pose, gun.reach) for foe in foes for gun in rules.guns(battle, foe)]
        self.here = [foe.square for foe in foes]
        self.next = [self._expected(foe, rules.handling(battle, foe).least) for foe in foes]
        ward = battle.unit(self.stance.other) if self.stance.aim is Aim.ESCORT else None
        self.anchor = ward.square if ward and ward.afloat and not ward.hidden else self.stance.post
        has_guns = any(action.shoots and action.open_to(unit, seat) for action in rules.actions for seat in seats)
        self.shot_now = self.shot(unit.pose) if has_guns or rules.fires_on_the_move else 0
        """The volley that can be fired before the move."""

    def _worth_on(self, foe: Unit, guns: list[Gun], ordered: bool) -> list[Gun]:
        total = sum(gun.damage for gun in guns)
        scale = priority(self.stance, foe, total) / total * (10 if ordered else 1) if total else 0
        return [gun._replace(damage=gun.damage * scale) for gun in guns if gun.damage]

    def _expected(self, foe: Unit, least: int) -> Square:
        ahead = foe.square.step(foe.pose.facing, least)
        return ahead if self.battle.size and self.battle.size.holds(ahead) else foe.square

    def shot(self, pose: Pose, squares: list[Square] | None = None) -> float:
        """The best volley from `pose`, with the enemies on these squares."""
        volleys = (
            sum(gun.damage for gun in guns if gun.reach.covers(pose, square))
            for guns, square in zip(self.guns, squares or self.here, strict=True)
        )
        return max(volleys) / self.volley if self.volley else 0

    def _station(self, pose: Pose) -> float:
        """How well it is placed for its stance, shooting aside."""
        assert self.battle.size
        square, (width, height) = pose.square, self.battle.size
        exposure = -0.02 * sum(reach.covers(where, square) for where, reach in self.threats)
        if self.stance.aim is Aim.FLEE:
            ahead = square.step(pose.facing)
            to_edge = min(ahead.x, ahead.y, width - 1 - ahead.x, height - 1 - ahead.y)
            return exposure + 0.6 * min([9, *map(square.distance, self.next)]) - 0.5 * to_edge
        if self.anchor or not self.foes:
            anchor = self.anchor or self.unit.square
            return exposure - 0.4 * max(0, square.distance(anchor) - 2) - 0.03 * _off_bow(pose, anchor)
        if not (self.volley or self.unit.troops):
            return exposure + 0.1 * min(map(square.distance, self.next))
        quarry = self.next[0]
        return exposure - 0.06 * abs(square.distance(quarry) - self.reach) - 0.06 * _off_bow(pose, quarry)

    def _ends(self, start: Pose) -> Iterable[Pose]:
        return (end for end, route in routes(self.battle, start, self.handling).items() if not route.short)

    def ranked(self, ends: Iterable[Pose] = ()) -> list[Pose]:
        """These ends, or all that are no crash stop, best first."""
        ends = ends or self._ends(self.unit.pose)
        scores = {end: max(self.shot_now, self.shot(end)) + self._station(end) for end in ends}
        for end in scores:
            scores[end] -= 20 * is_cornered(self.battle, end, self.handling)
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        if self.volley and self.handling.turn < 2:
            # A hull that turns slowly overshoots unless it looks a move further.
            for end in ranked[:SHORTLIST]:
                scores[end] += 0.6 * max((self.shot(after, self.next) for after in (end, *self._ends(end))), default=0)
            ranked.sort(key=scores.__getitem__, reverse=True)
        return ranked

    def course(self) -> Pose:
        """Where to fly. A unit that cannot help a crash stop uses it to turn towards open space."""
        assert self.battle.size
        if ranked := self.ranked():
            return ranked[0]
        centre = Square(self.battle.size.width // 2, self.battle.size.height // 2)

        def plight(end: Pose) -> Any:
            return is_cornered(self.battle, end, self.handling), _off_bow(end, centre)

        return min(routes(self.battle, self.unit.pose, self.handling), key=plight)


def _off_bow(pose: Pose, square: Square) -> int:
    """How many eighths of a circle it would have to turn to face the square."""
    turn = (pose.square.bearing(square) - pose.facing) % 8
    return min(turn, 8 - turn)
