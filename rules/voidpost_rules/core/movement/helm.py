"""The autopilot's pilot: it keeps moving, brings the guns to bear, and follows its stance."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice

from voidpost_rules.core.basics.dice import bonus
from voidpost_rules.core.basics.grid import FACINGS, Facing, Pose, Reach, Square, bearings
from voidpost_rules.core.game import Game, Gun
from voidpost_rules.core.game.appraisal import Appraisal, appraise, named_foe, priority
from voidpost_rules.core.routing.charts import MINE_DETOUR, chart
from voidpost_rules.core.routing.routes import Ends, Handling, end_facings, ends, route_to, routes
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Unit
from voidpost_rules.core.terrain import nebula_modifiers

WATCHED = 4
"""How many enemies a ship weighs as targets."""
FEARED = 2
"""How many enemies a ship weighs as threats."""
SHORTLIST = 6
"""How many of its best ends a slow ship looks a move beyond."""
LEASH = 2
"""How far a ship may stray from its post, or the ship that it escorts."""
DEAD_END = 100
FULL_VOLLEY = 1
URGENT = 1.2
"""What each square short of an objective's place counts against a course."""
WARY, BOLD = 1.2, 0.04
"""What an enemy's whole volley counts against a square: once its own shot is sure, and before."""
MINE = 0.6
"""The least that a mined square counts against a course."""
TO_HIT = 0.08
"""The share of a volley that one point to hit is worth."""

ByFacing = Sequence[float]
_NOTHING: ByFacing = (0,) * len(FACINGS)
_OFF_BOW = [[min((way - facing) % 8, (facing - way) % 8) for facing in FACINGS] for way in FACINGS]
"""By bearing and facing: how many eighths of a circle lie between."""


class Helm:
    """Weighs the poses that one unit's move can end in. A score of 1 is about one full volley."""

    def __init__(
        self,
        game: Game,
        battle: Battle,
        unit: Unit,
        seats: Sequence[Seat] = (),
        appraisal: Appraisal[Unit] | None = None,
    ) -> None:
        """`seats` are those whose orders are chosen along with the move."""
        rules = game.rules(unit)
        self.battle = battle
        self.unit = unit
        self.chart = chart(battle)
        self.handling = rules.handling(battle, unit)
        self.stance = battle.stance_of(unit)
        self.is_open = self.chart.open_poses(self.handling.turn)
        ranked, guns = appraisal or appraise(rules, battle, unit)
        ordered = {order.args.get("target") for order in unit.kept if not order.later}
        named = named_foe(self.stance, ranked)
        if ordered or named:
            ranked = sorted(ranked, key=lambda foe: (foe.callsign not in ordered, foe is not named))
        foes = ranked[:WATCHED]
        for foe in foes:
            if foe.id not in guns:
                guns[foe.id] = rules.guns(battle, unit, foe)
        self.guns = [self._worth_on(foe, guns[foe.id], foe.callsign in ordered) for foe in foes]
        self.volley = max((sum(worths.values()) for worths in self.guns), default=0)
        self.rules, self.foes = rules, foes
        self.next = [self._expected(foe, rules.handling(battle, foe).least) for foe in foes]
        self._shots = self._volleys([foe.square for foe in foes])
        self._mine_cost = MINE
        self._to_go: Callable[[Square], int] | None = None
        """How far a square is from its goal, while something lies in the way."""
        self._place = self._placing(is_hunting=named is not None)
        has_guns = any(rules.can_shoot(unit, seat) for seat in reversed(seats))
        self.shot_now = self.shot(unit.pose) if has_guns or rules.fires_on_the_move else 0
        """The volley that can be fired before the move."""

    def _worth_on(self, foe: Unit, guns: list[Gun], ordered: bool) -> dict[Reach, float]:
        total = sum(gun.damage for gun in guns)
        scale = priority(self.battle, self.stance, foe, total) / total * (10 if ordered else 1) if total else 0
        return {reach: damage * scale for reach, damage in _by_reach(guns).items()} if scale else {}

    def _expected(self, foe: Unit, least: int) -> Square:
        ahead = foe.square.step(foe.pose.facing, least)
        return ahead if self.chart.size.holds(ahead) and ahead not in self.chart.rocks else foe.square

    def _volleys(self, aims: list[Square]) -> Callable[[Square], ByFacing]:
        """Tells the best volley from a square, with the enemies on these squares."""
        targets = []
        for (x, y), guns in zip(aims, self.guns, strict=True):
            if guns:
                worths = [worth / self.volley for worth in guns.values()]
                targets.append((sum(worths), x, y, max(guns).range, tuple(guns), worths))
        known: dict[Square, ByFacing] = {}

        def best_from(square: Square) -> ByFacing:
            if square in known:
                return known[square]
            best = [*_NOTHING]
            from_x, from_y = square.x, square.y
            for most, x, y, far, reaches, worths in targets:
                dx, dy = x - from_x, y - from_y
                if not (-far <= dx <= far and -far <= dy <= far):
                    continue
                for guns, facings in _bearing_together(reaches, dx, dy):
                    total = most if len(guns) == len(worths) else sum([worths[gun] for gun in guns])
                    for facing in facings:
                        if total > best[facing]:
                            best[facing] = total
            known[square] = best
            return best

        return best_from

    def shot(self, pose: Pose) -> float:
        return self._shots(pose.square)[pose.facing]

    def _placing(self, is_hunting: bool) -> Callable[[Square], ByFacing]:
        """Tells how well a square suits its stance, shooting aside."""
        if self.stance.aim is Aim.FLEE:
            return self._escaping
        ward = self.battle.unit(self.stance.other) if self.stance.aim is Aim.ESCORT else None
        if ward and ward.afloat and not ward.hidden and ward.id != self.unit.id:
            return self._making_for(ward.square, (0, LEASH), pull=0.4)
        if self.stance.post and self.stance.within is not None:
            return self._making_for(self.stance.post, (0, self.stance.within), pull=URGENT)
        if self.stance.post or not self.next:
            return self._making_for(self.stance.post or self.unit.square, (0, LEASH), pull=0.4)
        if not (self.volley or self.unit.troops):
            return lambda square: [0.1 * min(map(square.distance, self.next))] * len(FACINGS)
        quarry = next((index for index, guns in enumerate(self.guns) if guns), 0)
        reach = min((reach.range for reach in self.guns[quarry]), default=0)
        return self._making_for(self.next[quarry], (reach, reach), pull=0.2 if is_hunting else 0.06)

    def _risks(self, squares: list[Square], is_wary: bool) -> list[float]:
        """The risk of ending in each square: from enemies as they stand, and if wary as they may fly."""
        caution = WARY if is_wary else BOLD
        risks = [0.0] * len(squares)
        for foe in self.foes[:FEARED]:
            guns = _by_reach(self.rules.guns(self.battle, foe, self.unit if is_wary else None))
            handling = self.rules.handling(self.battle, foe) if is_wary else None
            (x, y), facing = foe.pose
            offsets = [(there.x - x, there.y - y) for there in squares]
            for reach, harm in guns.items():
                cost = caution * harm / sum(guns.values())
                far = reach.range + (handling.most + 1 if handling else 0)
                for index, (dx, dy) in enumerate(offsets):
                    if -far <= dx <= far and -far <= dy <= far:
                        bearing, moves = _menace(reach, facing, handling, dx, dy)
                        risks[index] += cost * bearing / moves
        return risks

    def _escaping(self, square: Square) -> ByFacing:
        width, height = self.chart.size
        lead = min([9, *map(square.distance, self.next)])
        return [0.6 * lead - 0.5 * min(x, y, width - 1 - x, height - 1 - y) for x, y in map(square.step, FACINGS)]

    def _making_for(self, goal: Square, span: tuple[int, int], pull: float) -> Callable[[Square], ByFacing]:
        """It wants to be between these distances from the goal, and heading there."""
        near, far = span
        here = self.unit.square

        def directly(square: Square) -> ByFacing:
            return _heading_for(goal.x - square.x, goal.y - square.y, near, far, pull)

        detours = (here.distance(m.square) + m.square.distance(goal) - 2 * m.radius for m in self.battle.markers)
        if (
            here.distance(goal) <= far
            or not (self.chart.rocks or self.chart.mines)
            or min(detours) > here.distance(goal) + 1
        ):
            return directly
        # A mined square costs what the way gains by it, so the ship crosses only to save a long detour.
        self._mine_cost = max(MINE, pull * MINE_DETOUR)
        way, size, mines = self.chart.way_to(goal), self.chart.size, self.chart.mines
        self._to_go = to_go = cache(lambda square: way(square) if size.holds(square) else DEAD_END)

        def round_about(square: Square) -> ByFacing:
            gap = to_go(square)
            if gap <= far or (mines and square.distance(goal) <= far):
                return directly(square)
            return [-pull * (gap - far) - 0.06 * min(3, to_go(square.step(way)) - gap + 2) for way in FACINGS]

        return round_about

    def ranked(self, among: Collection[Pose] = (), past_the_shot: bool = False, most: int | None = None) -> list[Pose]:
        """These ends, or all that are no crash stop, best first. With `most`, there may be only that many.

        Where guns fire on the move, and the way to each end leads `past_the_shot`, what is left is to get clear.
        """
        has_fired = past_the_shot and self.rules.fires_on_the_move
        weighed = Ends.of(among) if among else ends(self.battle, self.unit.pose, self.handling)
        is_slow = self.handling.turn < 2 or (has_fired and self.handling.most <= 3)
        looks_further = self.volley and is_slow and self.stance.aim is not Aim.FLEE
        in_order = self._best_first(weighed, self._scores(weighed, has_fired))
        scores = dict(islice(in_order, most and max(most, SHORTLIST if looks_further else 0)))
        if not looks_further:
            return list(scores)
        # A slow hull overshoots unless it looks a move further.
        then = self._volleys(self.next)
        for end in list(scores)[:SHORTLIST]:
            scores[end] += 0.6 * self._best_from(end, then)
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def _scores(self, weighed: Ends, has_fired: bool) -> list[float]:
        squares, ways = weighed
        now = 1 if has_fired else self.shot_now
        shots = [_NOTHING] * len(squares) if has_fired else list(map(self._shots, squares))
        places = list(map(self._place, squares))
        # Facing makes no difference to the risk.
        risks = self._risks(squares, is_wary=has_fired) if len(squares) > 1 else [0.0]
        scores = [(shot if (shot := shots[at][way]) > now else now) + places[at][way] - risks[at] for at, way in ways]
        if self.chart.mines:
            scores = [score - self._mine_risk(weighed.pose(number)) for number, score in enumerate(scores)]
        if self.chart.nebula:
            scores = [score + self._cover(weighed.pose(number), now) for number, score in enumerate(scores)]
        return scores

    def _best_first(self, weighed: Ends, scores: list[float]) -> Iterator[tuple[Pose, float]]:
        """Each end with its score. Those from which the ship could not fly on come last."""
        dead_ends = []
        for number in sorted(range(len(scores)), key=scores.__getitem__, reverse=True):
            end = weighed.pose(number)
            if self.handling.least and not self.is_open(end):
                dead_ends.append((end, scores[number] - DEAD_END))
            else:
                yield end, scores[number]
        yield from dead_ends

    def is_crash_stop(self, end: Pose) -> bool:
        route = route_to(self.battle, self.unit.pose, self.handling, end)
        return route is not None and route.short

    def mines_to(self, end: Pose) -> int:
        route = route_to(self.battle, self.unit.pose, self.handling, end) if self.chart.mines else None
        return route.mines if route else 0

    def _mine_risk(self, end: Pose) -> float:
        """The cost of the mines on the way to `end`, and in the square ahead, which the next move has to enter."""
        risk = self._mine_cost * self.mines_to(end)
        ahead = end.square.step(end.facing)
        if ahead not in self.chart.mines:
            return risk
        is_on_the_way = self._to_go and self._to_go(ahead) + MINE_DETOUR < self._to_go(end.square)
        return risk if is_on_the_way and not self.shot(end) else risk + self._mine_cost

    def _cover(self, end: Pose, shot_now: float) -> float:
        """What the nebulae are worth to a ship that ends there: its enemy's worse aim, less its own.

        The more hurt it is, the more it values shelter. One that means to fight values it only where it has a shot,
        or two such ships would each wait in their own nebula for ever.
        """
        shot = self.shot(end)
        if not self.foes or not (shot or shot_now or self.stance.aim is Aim.FLEE or not self.volley):
            return 0
        foe = self.foes[0].square
        theirs = bonus(nebula_modifiers(self.battle, foe, end.square))
        own = bonus(nebula_modifiers(self.battle, end.square, foe))
        is_fired_first = shot_now >= shot and not self.rules.fires_on_the_move
        caution = 2 - self.unit.hp / self.unit.max_hp
        return TO_HIT * ((0 if is_fired_first else own * shot) - caution * theirs)

    def _best_from(self, start: Pose, volleys: Callable[[Square], ByFacing]) -> float:
        """The best volley after one more move, or none."""
        best = volleys(start.square)[start.facing]
        for square, facings in end_facings(self.battle, start, self.handling) if best < FULL_VOLLEY else ():
            shots = volleys(square)
            for facing in facings:
                if shots[facing] > best:
                    best = shots[facing]
            if best >= FULL_VOLLEY:
                break
        return best

    def course(self) -> Pose:
        """Where to fly. A unit that cannot help a crash stop uses it to turn towards open space."""
        return (self.ranked(most=1) or self.ranked(routes(self.battle, self.unit.pose, self.handling), True))[0]


@lru_cache(maxsize=8192)
def _bearing_together(reaches: tuple[Reach, ...], dx: int, dy: int) -> list[tuple[tuple[int, ...], list[int]]]:
    """Each set of these weapons, by their places, that bears on the offset at once; and the facings for that."""
    found: dict[tuple[int, ...], list[int]] = {}
    covered = [bearings(reach, dx, dy) for reach in reaches]
    for facing in range(len(FACINGS)):
        if guns := tuple([gun for gun, facings in enumerate(covered) if facing in facings]):
            found.setdefault(guns, []).append(facing)
    return list(found.items())


@lru_cache(maxsize=4096)
def _heading_for(dx: int, dy: int, near: int, far: int, pull: float) -> ByFacing:
    """How well it suits a ship to have its goal at that offset, when it wants it between these distances."""
    origin, goal = Square(0, 0), Square(dx, dy)
    gap = origin.distance(goal)
    astray = pull * max(near - gap, 0, gap - far)
    return [-astray - 0.06 * turn for turn in _OFF_BOW[origin.bearing(goal)]]


def _by_reach(guns: list[Gun]) -> dict[Reach, float]:
    damages: dict[Reach, float] = {}
    for gun in guns:
        if gun.damage:
            damages[gun.reach] = damages.get(gun.reach, 0) + gun.damage
    return damages


@lru_cache(maxsize=16384)
def _menace(reach: Reach, facing: Facing, handling: Handling | None, dx: int, dy: int) -> tuple[int, int]:
    """After how many of a ship's likely moves its weapon bears on that offset, of how many. All, if it bears now."""
    if facing in bearings(reach, dx, dy):
        return 1, 1
    if handling is None:
        return 0, 1
    onward = _likely_ends(facing, handling)
    return sum([way in bearings(reach, dx - x, dy - y) for (x, y), way in onward]), len(onward)


@lru_cache(maxsize=256)
def _likely_ends(facing: Facing, handling: Handling) -> list[Pose]:
    """Of its shortest and its longest move from A1, with each turn that it can make in the first square."""
    start = Pose(Square(0, 0), facing)
    if not handling.most:
        return [start]
    ahead = start.square.step(start.facing)
    ways = (start.facing.turned(eighths) for eighths in range(-handling.turn, handling.turn + 1))
    return [Pose(ahead.step(way, count), way) for way in ways for count in {1, max(1, handling.most - 1 - way % 2)}]
