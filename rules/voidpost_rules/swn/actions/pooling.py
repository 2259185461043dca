"""A ship's pool of command points, as the core sees it: who pays in, what falls back, and what the autopilot buys."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement
from typing import NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import Action, ActionContext
from voidpost_rules.core.game.pool import Pool, Statement
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.swn.actions.base import TARGET, CrewAction
from voidpost_rules.swn.actions.command_points import (
    ABOVE,
    CAPACITORS,
    DO_YOUR_DUTY,
    FIRE_ONE,
    SUPPORT_DEPARTMENT,
    SUPPORTED,
)
from voidpost_rules.swn.actions.comms import DefeatEcm
from voidpost_rules.swn.actions.shooting import SURE_HIT, WEAPON
from voidpost_rules.swn.mechanics.budget import GENERAL, Price
from voidpost_rules.swn.mechanics.budget.command_points import (
    CHEAPEST,
    DUTY,
    SUPPORT,
    cost,
    idle_seats,
    reserve,
    team_of,
)
from voidpost_rules.swn.mechanics.ships import CAPTAIN, GUNNERY, Ship

Act = ActionContext[Ship]

MOST_ACTIONS = 3
"""The most actions that the autopilot plans for one seat at a time."""
A_FURTHER_SHOT = 0.85
"""What a shot counts for after another, which may have finished its target."""
A_POINT_OWED = 5
"""In HP: the cost of leaving a crewmate's order one point short."""
_INCOMES = (DO_YOUR_DUTY, SUPPORT_DEPARTMENT, ABOVE)


def _income(act: Act) -> int:
    """The points that a plan may count on from one of `_INCOMES`."""
    if act.action is ABOVE:
        return round(ABOVE.expected_points(act))
    return SUPPORT if act.action is SUPPORT_DEPARTMENT else DUTY


def _price(act: Act) -> Price:
    return act.action.price(act) if isinstance(act.action, CrewAction) else Price(GENERAL, 0)


def _is_purchase(act: Act) -> bool:
    price = _price(act)
    return price.department != GENERAL and price.cp > 0


class _Plan(NamedTuple):
    acts: tuple[Act, ...] = ()
    worth: float = 0
    points: int = 0
    """What it adds to the pool, or takes from it."""
    buys: bool = False

    @property
    def fires(self) -> bool:
        return any(act.action.shoots for act in self.acts)

    @property
    def locks_on(self) -> bool:
        return any(act.action.id == DefeatEcm.id for act in self.acts)

    def joined(self, other: "_Plan") -> "_Plan":
        return _Plan(
            self.acts + other.acts, self.worth + other.worth, self.points + other.points, self.buys or other.buys
        )


def _can_combine(acts: Sequence[Act]) -> bool:
    """Only plain shots are repeated, and an aimed one is planned alone."""
    first = acts[0]
    if any(act.seat is not first.seat or act.action.cripples for act in acts):
        return len(acts) == 1
    return first.action.shoots or len({act.action.id for act in acts}) == len(acts)


def _plans(ship: Ship, wanted: list[tuple[float, Act]]) -> Iterator[_Plan]:
    """Each thing that one person could do with their round."""
    yield _Plan()
    purchases = []
    for worth, act in wanted:
        if act.action in _INCOMES:
            if act.action is not ABOVE or _income(act) > DUTY:
                yield _Plan((act,), points=_income(act))
        elif _is_purchase(act):
            purchases.append((worth, act))
        else:
            yield _Plan((act,), worth)
    for count in range(1, MOST_ACTIONS + 1):
        for chosen in combinations_with_replacement(purchases, count):
            acts = tuple(act for _, act in chosen)
            if _can_combine(acts):
                decay = A_FURTHER_SHOT if acts[0].action.shoots else 1
                total = sum(worth * decay**place for place, (worth, _) in enumerate(chosen))
                price = Price(_price(acts[0]).department, sum(_price(act).cp for act in acts))
                yield _Plan(acts, total, -cost(ship, price), buys=True)


def _hoped_for(ship: Ship, wanted: Sequence[tuple[float, Act]]) -> int:
    """The points that kept orders should raise, once they are rolled."""
    if not wanted:
        return 0
    act = wanted[0][1]
    kept = (order for order in ship.kept if order.action == ABOVE.id and (act.later or not order.later))
    seated = ((order, seat) for order in kept if (seat := ship.seat(order.seat)))
    return sum(_income(replace(act, seat=seat, action=ABOVE, args=order.args, picked={})) for order, seat in seated)


def _best_plan(ship: Ship, wanted: Sequence[tuple[float, Act]]) -> _Plan:
    """A knapsack over the crew: for each balance, only the best plan that leaves it is carried on."""
    by_person = defaultdict(list)
    for worth, act in wanted:
        by_person[team_of(ship, act.seat)[0]].append((worth, act))
    gunner = team_of(ship, ship.station(GUNNERY))[0]
    points = ship.points + _hoped_for(ship, wanted)
    best = {(points, False, False): _Plan(points=points)}
    # The gunner is planned first, since a lock on the target is wasted unless the guns fire.
    for person in sorted(by_person, key=lambda person: person != gunner):
        earlier, best = best, {}
        for own in _plans(ship, by_person[person]):
            fires = own.fires
            needs_a_shot = own.locks_on and GUNNERY not in ship.buyers
            for (_, _, has_fired), before in earlier.items():
                plan = before.joined(own)
                key = plan.points, plan.buys, has_fired or fires
                if (has_fired or not needs_a_shot) and (key not in best or plan.worth > best[key].worth):
                    best[key] = plan

    def merit(plan: _Plan) -> tuple[float, int]:
        return plan.worth - A_POINT_OWED * min(ship.promised, max(0, -plan.points)), plan.points

    return max((plan for plan in best.values() if plan.points >= 0 or not plan.buys), key=merit)


def _further_shot(ship: Ship, wanted: Sequence[tuple[float, Act]]) -> Iterator[tuple[float, Act]]:
    """A gunner who has bought one has nothing left until more is raised, but the others can raise it."""
    seat = ship.station(GUNNERY)
    is_offered = any(act.seat is seat for _, act in wanted)
    if wanted and GUNNERY in ship.buyers and not is_offered and seat.progress is not Progress.PASSED:
        other = wanted[0][1]
        act = replace(other, seat=seat, action=FIRE_ONE, picked={}, ahead=other.later or not ship.moved)
        with suppress(Refusal):
            worth, shot = act.best()
            yield A_FURTHER_SHOT * worth, shot


def _has_crewmates_to_come(act: Act) -> bool:
    player = act.seat.player
    others = (seat for seat in act.unit.seats if seat.player not in (None, player))
    return player is not None and any(seat.progress is Progress.OPEN for seat in others)


def _needed_income(ship: Ship, plan: _Plan) -> list[Act]:
    """Points that nothing would buy are not raised, unless another player may yet want them."""
    incomes = [act for act in plan.acts if act.action in _INCOMES]
    surplus = plan.points if plan.buys or ship.promised else sum(map(_income, incomes))
    needed = []
    for act in sorted(incomes, key=lambda act: (act.seat.player is not None, _income(act))):
        if surplus >= _income(act) and not _has_crewmates_to_come(act):
            surplus -= _income(act)
        else:
            needed.append(act)
    return needed


def _to_support(buyers: Sequence[str]) -> str:
    return next((name for name in buyers if name != CAPTAIN), GUNNERY) if GUNNERY not in buyers else GUNNERY


def _aimed(income: Act, buyers: Sequence[str]) -> Act:
    """Support goes to a department that buys something."""
    if income.action is not SUPPORT_DEPARTMENT:
        return income
    name = _to_support(buyers)
    return income.with_choice(SUPPORTED.name, Choice(name, name, name))


class CommandPointPool(Pool[Ship]):
    def can_pay(self, act: Act) -> bool:
        return cost(act.unit, _price(act)) <= max(0, act.unit.points)

    def can_cover(self, debtor: Ship) -> bool:
        return debtor.points + (0 if debtor.is_npc else reserve(debtor, empty_only=False)) >= 0

    def contribution(self, debtor: Ship, empty_only: bool) -> Order | None:
        seat = None if debtor.is_npc else next(idle_seats(debtor, empty_only), None)
        if seat is None:
            return None
        if seat.role == CAPTAIN:
            return Order(debtor.id, seat.name, SUPPORT_DEPARTMENT.id, {SUPPORTED.name: _to_support(debtor.buyers)})
        return Order(debtor.id, seat.name, DO_YOUR_DUTY.id)

    def fallbacks(self, act: Act) -> list[Act]:
        found = []
        if act.action.shoots and _price(act).cp > FIRE_ONE.cp:
            shared = (TARGET.name, WEAPON.name, SURE_HIT.name)
            args = {name: key for name, key in (act.args | act.order().args).items() if name in shared}
            found.append(replace(act, action=FIRE_ONE, args=args, picked={}))
        if not act.unit.is_npc:
            found.append(replace(act, action=DO_YOUR_DUTY, args={}, picked={}))
        return found

    def is_weighed(self, action: Action[Ship]) -> bool:
        return isinstance(action, CrewAction) and action is not CAPACITORS

    def choose(self, unit: Ship, wanted: Sequence[tuple[float, Act]]) -> list[Act]:
        """Of the shots, only the first is returned: the next is chosen when that one has landed."""
        plan = _best_plan(unit, [*wanted, *_further_shot(unit, wanted)])
        deeds = [act for act in plan.acts if act.action not in _INCOMES]
        buyers = unit.buyers or [_price(act).department for act in deeds if _is_purchase(act)]
        incomes = [_aimed(act, buyers) for act in _needed_income(unit, plan)]
        shots = [act for act in deeds if act.action.shoots]
        return [*incomes, *(act for act in deeds if not act.action.shoots), *shots[:1]]

    def statement(self, future: Ship) -> Statement:
        wanted = max(0, -future.points) if future.promised else 0
        figures = f"{future.points + future.promised} CP in hand · {future.promised} promised · {wanted} still wanted"
        if future.is_npc:
            return Statement(figures, "")
        terms = [f"The captain supports {name}." for name in future.extras]
        if future.teams:
            terms.append("Whoever holds several seats acts in one; the others have paid in.")
        if future.gun_points:
            terms.append(f"The guns have {future.gun_points} CP of their own.")
        if future.buyers and future.points >= CHEAPEST:
            terms.append(f"{future.points} CP are to spare, for a further action.")
        if spare := reserve(future):
            terms.append(f"Empty seats can add {spare} CP.")
        if wanted:
            terms.append(
                f"An order that is never paid for becomes {DO_YOUR_DUTY.label}; "
                f"a volley or aimed shot tries {FIRE_ONE.label} first."
            )
        return Statement(figures, " ".join(terms))

    def warning(self, act: Act) -> str:
        if self.can_pay(act) or act.unit.is_npc:
            return ""
        short = cost(act.unit, _price(act)) - act.unit.points
        instead = ", or failing that ".join(fallback.action.label for fallback in self.fallbacks(act))
        return f"It waits until the crew has raised {short} CP more. If they never do, it becomes {instead}."


POOL = CommandPointPool()
