"""A launched shuttle that turns back."""

from typing import Any

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.boarding.notes import Crossing
from voidpost_rules.core.boarding.parties import reseat, volunteer
from voidpost_rules.core.deployment.launching import dismiss
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.actions import Action, ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import approaches, best_route, fly
from voidpost_rules.core.routing.routes import Route
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.stances import Aim, Stance
from voidpost_rules.core.state.units import Unit


def _find_home(game: Game, battle: Battle, shuttle: Unit) -> Unit | None:
    """Its launcher; or failing that, the nearest ship of its side that could have launched it."""
    for ship in sorted(battle.friends(shuttle), key=lambda ship: ship.id != shuttle.hold.launcher):
        has_room = game.space.boarding_rules.crew_platoons(ship) and ship.troops + shuttle.troops <= ship.platoons
        takes_riders = ship.joinable or ship.id == shuttle.hold.launcher or not shuttle.players
        if ship.side == shuttle.side and has_room and takes_riders:
            return ship
    return None


def _home(act: ActionContext[Any]) -> Unit:
    home = _find_home(act.game, act.battle, act.unit)
    if home is None:
        raise Refusal(f"No ship of your side can take {act.unit.name} in. Try /board attempt, or /withdraw.")
    return home


def _has_lost_its_goal(battle: Battle, shuttle: Unit) -> bool:
    """The ship that it was to board, or to dock with, is out of the fight or has changed sides."""
    stance = shuttle.stance
    if stance is None or stance.other is None or stance.aim not in (Aim.ATTACK, Aim.ESCORT):
        return False
    goal = battle.unit(stance.other)
    if goal is None or not goal.active:
        return True
    is_friend = goal.side in battle.allied(shuttle.side)
    if stance.aim is Aim.ESCORT:
        return not is_friend
    return is_friend or goal.hidden or goal.clear_of(shuttle)


def recall_shuttles(ctx: CommandContext) -> None:
    """A launched shuttle with nowhere to go makes for home."""
    battle = ctx.battle
    for shuttle in battle.units:
        if shuttle.hold.launcher is None or not shuttle.active or not _has_lost_its_goal(battle, shuttle):
            continue
        if home := _find_home(ctx.game, battle, shuttle):
            shuttle.stance = Stance(Aim.ESCORT, home.id)
            ctx.record(shuttle, Crossing(kind="recalled"), home)
        else:
            shuttle.stance = None
            ctx.record(shuttle, Crossing(kind="stranded"))


def _ways_home(act: ActionContext[Any]) -> list[Route] | None:
    """Empty when it is alongside already, and None when it cannot get there this turn."""
    try:
        return approaches(act, _home(act), may_stop=True)
    except Refusal:
        return None


class Return(Action[Any]):
    id = "board return"
    label = "Turn Back"
    help = "Free: a launched shuttle makes for its ship, and puts its troops and players back aboard."
    steers = True

    def open_to(self, unit: Unit, seat: Seat) -> bool:
        return unit.hold.launcher is not None and seat.name == unit.helm

    def check(self, act: ActionContext[Any]) -> None:
        if act.unit.hold.boarded:
            raise Refusal(f"Boarders are on {act.unit.name}'s deck, and it cannot dock until they are beaten.")
        _home(act)

    def rehearse(self, act: ActionContext[Any]) -> None:
        if _ways_home(act) is not None:
            # It docks, and so has nothing more to plan.
            act.unit.moved = True
            act.seat.progress = Progress.PASSED

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        shuttle = act.unit
        home = _home(act)
        ways = _ways_home(act)
        if ways is None:
            shuttle.stance = Stance(Aim.ESCORT, home.id)
            ctx.record(shuttle, Crossing(kind="returning"), home)
            return
        if ways:
            fly(ctx, shuttle, best_route(act, ways))
        ctx.record(shuttle, Crossing(kind="docked"), home)
        home.troops += shuttle.troops
        for player in shuttle.players:
            reseat(ctx, home, volunteer(ctx, shuttle, player))
        dismiss(ctx, shuttle)

    def is_relevant(self, battle: Battle, unit: Unit) -> bool:
        return unit.hold.launcher is not None

    def worth(self, act: ActionContext[Any]) -> float:
        is_homing = act.stance.aim is Aim.ESCORT and act.stance.other == _home(act).id
        return 40 if is_homing and not act.ahead and _ways_home(act) is not None else 0

    def title(self, act: ActionContext[Any]) -> str:
        return f"Return to {_home(act).name}"
