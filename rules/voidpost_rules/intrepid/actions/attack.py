"""The attack. A pilot's includes the move, so that a whole turn is one order."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from voidpost_rules.core.autopilot.restraint import has_had_enough, spares
from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.names import Choice, plain
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import ActionContext, Param, switch
from voidpost_rules.core.game.appraisal import could_bear, named_foe, priority
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement import moves
from voidpost_rules.core.movement.moves import FACING, MOVE, STOP, best_route, course_words, fly
from voidpost_rules.core.routing.charts import chart
from voidpost_rules.core.routing.routes import Route
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Crew
from voidpost_rules.core.targets import enemy, read_enemy, read_unit
from voidpost_rules.intrepid.actions.base import SeatAction
from voidpost_rules.intrepid.mechanics.attack_runs import (
    Volley,
    attack_runs,
    bearing_from,
    best_volley,
    flies_on,
    is_flying,
    is_on_target,
    out_of_reach_refusal,
    poses_on,
)
from voidpost_rules.intrepid.mechanics.crafts import GUNNER, Craft
from voidpost_rules.intrepid.mechanics.gunnery import Attack, batteries, expected, squadron_rank


def _read_target(act: ActionContext[Craft], text: str) -> Choice[Craft]:
    target = read_unit(act, text).value
    if target.clear_of(act.unit):
        raise Refusal(f"{target.name} is a pod, and the stakes do not make pods targets. Name a ship.")
    return read_enemy(act, text)


def _guns(act: ActionContext[Craft]) -> list[Choice[str]]:
    names = [battery.name for battery in batteries(act.unit, act.seat, limited=True)]
    return plain(names) if len(names) > 1 else []


def _could_borrow(act: ActionContext[Craft]) -> bool:
    target = act.given(TARGET)
    return bool(target and squadron_rank(act.battle, act.unit, act.seat, target))


TARGET: Param[Craft, Craft] = replace(enemy("The enemy to attack"), read=_read_target)
SECOND: Param[Craft, Craft] = replace(
    TARGET, name="second", help="Another enemy, for half of the shots", required=False, tries=0
)
TO = replace(moves.TO, help="Where to end the move, if you care: a square, or a path", required=False, tries=0)
GUNS: Param[Craft, str] = Param(
    "guns", "Which to fire, where the ship has a choice", _guns, tries=0, lacking="That seat has no choice of guns."
)
SALVO: Param[Craft, bool] = switch(
    "salvo", "Fire the once-a-battle weapons too", lambda act: any(weapon.shots for weapon in act.unit.weapons)
)
SQUADRON: Param[Craft, bool] = switch("squadron", "The squadron bonus; declared for you when it helps", _could_borrow)


def _volleys(act: ActionContext[Craft]) -> list[Volley]:
    """An NPC ship spends its rare shots on the first capital ship that it can."""
    craft, target, second = act.unit, act[TARGET], act.given(SECOND)
    salvo = act.given(SALVO)
    limited = craft.crew is not Crew.PLAYERS and target.is_capital if salvo is None else salvo
    squadron = act.given(SQUADRON) is not False
    volleys = []
    for battery in batteries(craft, act.seat, limited):
        if act.given(GUNS) in (None, battery.name):
            # The second target gets the later half of the weapons.
            half = len(battery.weapons) / 2
            aims = [(weapon, second if second and n >= half else target) for n, weapon in enumerate(battery.weapons)]
            volleys.append([Attack(act.battle, craft, act.seat, weapon, aim, squadron) for weapon, aim in aims])
    if not volleys:
        rare = " Its once-a-battle weapons need salvo: yes." if any(weapon.shots for weapon in craft.weapons) else ""
        raise Refusal(f"{craft.name}'s {act.seat.name} has no weapon to fire.{rare} Try /special.")
    return volleys


def _cache_key(act: ActionContext[Craft]) -> Hashable:
    """All that tells one attack from another that is weighed beside it."""
    picked = [(name, choice.key) for name, choice in act.picked.items()]
    return act.seat.name, act.unit.pose, act.unit.moved, *act.args.items(), *picked


def _runs(act: ActionContext[Craft]) -> list[Route]:
    return act.cached(("runs", _cache_key(act)), lambda: attack_runs(act, _volleys(act)))


class AttackOrder(SeatAction):
    id = "attack"
    label = "Attack"
    help = "Fire each gun: d20 against 8 + the target's defense. For a pilot, the bot also finds the move."
    params = (TARGET, TO, FACING, SECOND, GUNS, SALVO, SQUADRON, STOP)
    shoots = True
    steers = True

    def open_to(self, unit: Craft, seat: Seat) -> bool:
        return super().open_to(unit, seat) and (seat.name == unit.helm or seat.role == GUNNER)

    def _route(self, act: ActionContext[Craft]) -> Route:
        return act.cached(("route", _cache_key(act)), lambda: best_route(act, _runs(act)))

    def course(self, act: ActionContext[Craft]) -> Route | None:
        with suppress(Refusal):
            if is_flying(act) and not act.ahead:
                return self._route(act)
            squares = act.given(TO)
            if squares and is_flying(act):
                return MOVE.route(structs.replace(act, picked=dict(act.picked)))
        return None

    def _shots(self, act: ActionContext[Craft]) -> Volley:
        """The attacks that will be fired as ordered."""
        return act.cached(("shots", _cache_key(act)), lambda: self._bearing(act))

    def _bearing(self, act: ActionContext[Craft]) -> Volley:
        volleys = _volleys(act)
        if act.ahead:
            return max(volleys, key=expected)
        poses = poses_on(act.unit, _runs(act)[0]) if is_flying(act) else act.unit.poses
        best = best_volley(volleys, poses)
        if not is_on_target(best, shots := bearing_from(best, poses)):
            raise out_of_reach_refusal(act, volleys, "from no square that it has been in this turn")
        return shots

    def check(self, act: ActionContext[Craft]) -> None:
        craft = act.unit
        squares = act.given(TO)
        facing = act.given(FACING)
        if not is_flying(act) and (squares or facing is not None):
            raise Refusal(f"Only {craft.name}'s pilot can name a destination, and before the move. Leave it out.")
        if act.given(SALVO) and not any(weapon.shots for weapon in craft.weapons):
            raise Refusal(f"{craft.name} has no once-a-battle shot left. Attack without salvo.")
        if act.given(SQUADRON) and not (act.ahead or _could_borrow(act)):
            raise Refusal(
                "The squadron bonus is for a subcapital that began the round in the same square and facing as a "
                "better pilot, who has since attacked the same square. Attack without it."
            )
        if act.ahead and squares:
            MOVE.route(structs.replace(act, picked=dict(act.picked)))
        self._shots(act)

    def rehearse(self, act: ActionContext[Craft]) -> None:
        if is_flying(act):
            with suppress(Refusal):
                act.unit.follow(self._route(act).path(act.unit.square))
        self.spend(act)

    def spend(self, act: ActionContext[Craft]) -> None:
        self.pay(act)
        act.unit.moved |= is_flying(act)

    def run(self, ctx: CommandContext, act: ActionContext[Craft]) -> None:
        craft = act.unit
        if is_flying(act):
            fly(ctx, craft, self._route(act))
        volley = best_volley(_volleys(act), craft.poses)
        despite = {attack.target.id for attack in volley if has_had_enough(act, attack.target)}
        for number, attack in enumerate(volley, 1):
            is_wanted = attack.target.id in despite or not has_had_enough(act, attack.target)
            in_line = attack.target.afloat and is_wanted and attack.firing_pose(craft.poses)
            if shot := attack if in_line else self._retarget(act, attack):
                shot.fire(ctx, f"weapon {number}")

    def _retarget(self, act: ActionContext[Craft], attack: Attack) -> Attack | None:
        """A gun with no shot at its target takes the best that it has at another enemy, unless shots are scarce."""
        foes = (foe for foe in act.battle.foes(act.unit) if not spares(act, foe))
        others = (structs.replace(attack, target=foe) for foe in foes if attack.weapon.shots is None)
        worths = [
            (priority(act.battle, act.stance, a.target, a.expected), a) for a in others if a.firing_pose(act.unit.poses)
        ]
        worth, best = max(worths, key=lambda pair: pair[0], default=(0, None))
        return best if worth else None

    def odds(self, act: ActionContext[Craft]) -> float | None:
        """The chance that its heaviest gun hits."""
        heaviest = max(self._shots(act), key=lambda attack: attack.expected)
        if chart(act.battle).nebula and (route := self.course(act)):
            # A nebula counts where the move ends.
            flown = act.unit.copy()
            flown.pose = route.end(flown.pose)
            return structs.replace(heaviest, craft=flown).odds
        return heaviest.odds

    def precondition(self, act: ActionContext[Craft]) -> str:
        return "if in range" if act.ahead and not bearing_from(self._shots(act), [act.unit.pose]) else ""

    def worth(self, act: ActionContext[Craft]) -> float:
        target, shots = act[TARGET], self._shots(act)
        if act.ahead:
            shots = [attack for attack in shots if could_bear(act, attack.weapon.reach, target)]
        if is_flying(act) and not self._may_steer(act):
            # It flies where its stance takes it, and then fires at what it has passed.
            return 0
        return priority(act.battle, act.stance, target, expected(shots))

    def most_worth(self, act: ActionContext[Craft]) -> float:
        """As if every gun bore, which takes no search for a path."""
        try:
            return priority(act.battle, act.stance, act[TARGET], max(map(expected, _volleys(act))))
        except Refusal:
            return 0

    def _may_steer(self, act: ActionContext[Craft]) -> bool:
        if act.stance.aim is not Aim.ATTACK or named_foe(act.stance, act.enemies) not in (None, act[TARGET]):
            return False
        return act.ahead or (not _runs(act)[0].mines and flies_on(act, _runs(act)))

    def destination(self, act: ActionContext[Craft]) -> Pose | None:
        return self._route(act).end(act.unit.pose) if is_flying(act) else None

    def title(self, act: ActionContext[Craft]) -> str:
        title = f"Attack {act[TARGET].name}"
        if (second := act.given(SECOND)) and second.id != act[TARGET].id:
            title += f" and {second.name}"
        if act.given(SQUADRON) is not False and _could_borrow(act):
            title += ", with the squadron bonus"
        if is_flying(act) and not act.ahead and act.battle.is_acting(act.unit):
            with suppress(Refusal):
                return f"{title}: {course_words(act, self._route(act))}"
        return f"{title}: fly to {squares[-1]}" if (squares := act.given(TO)) else title


ATTACK = AttackOrder()
