"""What a ship's crew can order: launching shuttles, and forcing an entry."""

from typing import Any

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.names import Choice, counted, whole_number
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.boarding.capture import ask_verdict
from voidpost_rules.core.boarding.notes import Crossing
from voidpost_rules.core.boarding.parties import check_room, land_boarders, ride, volunteer
from voidpost_rules.core.deployment.launching import dismiss, launch
from voidpost_rules.core.deployment.naming import free_name
from voidpost_rules.core.game import BoardingRules
from voidpost_rules.core.game.actions import Action, ActionContext, Param, switch
from voidpost_rules.core.game.appraisal import named_foe
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import wanted_alive
from voidpost_rules.core.movement.moves import STOP, approaches, best_end, best_route, fly, with_course
from voidpost_rules.core.roleplay.rulings import RULING
from voidpost_rules.core.routing.routes import Route
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import Goal
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.stances import Aim, Stance
from voidpost_rules.core.state.units import Crew, Unit
from voidpost_rules.core.targets import read_enemy

SHUTTLE_RANGE = 8
"""How far from its target the autopilot launches."""


def _boarding_rules(act: ActionContext[Any]) -> BoardingRules[Any]:
    return act.game.space.boarding_rules


def _enemy_targets(act: ActionContext[Any]) -> list[Choice[Unit]]:
    """Enemies, the likeliest prize first. For players, their side's target may be one for the guns alone."""
    battle = act.battle
    own = act.unit.stance or battle.mission_stance(act.unit) if act.unit.crew is Crew.PLAYERS else act.stance
    carriers = (unit for unit in battle.units if unit.troops and unit.active and unit.side == act.unit.side)
    awaited = {unit.stance.other for unit in carriers if unit.stance}

    def rank(foe: Unit) -> tuple[bool, ...]:
        is_own_target = own is not None and own.other == foe.id
        is_large = _boarding_rules(act).crew_platoons(foe) > 0
        return is_own_target, foe.id in awaited or foe.hold.boarded, is_large, foe.id == act.stance.other

    return [foe.choice for foe in sorted(act.enemies, key=rank, reverse=True)]


def _prizes(act: ActionContext[Any]) -> list[Choice[Unit]]:
    """The ships that it could board. One that is out of the fight takes no troops."""
    ships = act.battle.fellows(act.unit, act.battle.hostile(act.unit.side))
    beaten = [ship.choice for ship in ships if not (ship.active or ship.clear_of(act.unit) or act.unit.clear_of(ship))]
    return _enemy_targets(act) + beaten if act.unit.troops or act.given(GO) else beaten


def _counts(act: ActionContext[Any]) -> list[Choice[int]]:
    return [Choice(count, str(count), str(count)) for count in range(1, act.unit.troops + 1)]


def _read_count(act: ActionContext[Any], text: str) -> Choice[int]:
    if not act.unit.troops:
        raise Refusal(_NO_TROOPS)
    return _counts(act)[whole_number(text, "The number", 1, act.unit.troops) - 1]


_NO_TROOPS = "No troops are aboard. The GM can give a ship some with /ship edit."
_NO_PRIZE = "Boarding takes troops and an enemy, or a ship that has surrendered. To go alone, add go: yes."
BOUND_FOR: Param[Any, Unit] = Param(
    "target", "The ship to make for", _enemy_targets, read_enemy, lacking="No enemy is in sight."
)
PRIZE: Param[Any, Unit] = Param("target", "The ship to board", _prizes, read_enemy, True, 4, _NO_PRIZE)
SHUTTLES: Param[Any, int] = Param("shuttles", "How many, with one platoon each", _counts, _read_count, tries=16)
PLATOONS: Param[Any, int] = Param("platoons", "How many go; all, if left out", _counts, _read_count, tries=0)
GO: Param[Any, bool] = switch("go", "Leave your seat and go with them", lambda act: act.player is not None)


def _is_sanctioned(act: ActionContext[Any], target: Unit) -> bool:
    """The autopilot commits a players' ship's troops only where an objective calls for it."""
    return act.unit.crew is not Crew.PLAYERS or wanted_alive(act.battle, act.unit, target) is Goal.BOARD


def _check_go(act: ActionContext[Any]) -> None:
    if act.given(GO) and act.player is None:
        raise Refusal("No player sits in that seat, so nobody can go along. Give the order without go.")


class LaunchShuttles(Action[Any]):
    id = "board launch"
    label = "Launch Shuttles"
    help = "Free: launch boarding shuttles, with one platoon each. They first move on your next turn."
    params = (BOUND_FOR, SHUTTLES, GO)
    any_seat = True
    takes_prizes = True

    def afford(self, act: ActionContext[Any]) -> None:
        if not act.unit.troops:
            raise Refusal(_NO_TROOPS)
        if not _boarding_rules(act).crew_platoons(act.unit):
            raise Refusal(f"{act.unit.name} is too small to carry shuttles. Take the troops in with /board attempt.")

    def check(self, act: ActionContext[Any]) -> None:
        _check_go(act)
        if not act[BOUND_FOR].active:
            raise Refusal(f"{act[BOUND_FOR].name} {act[BOUND_FOR].status.predicate}. Dock with it by /board attempt.")
        if act[SHUTTLES] > act.unit.troops:
            raise Refusal(f"{act.unit.name} has only {counted(act.unit.troops, 'platoon')} aboard. Launch fewer.")
        check_room(act.battle, act[SHUTTLES])

    def pay(self, act: ActionContext[Any]) -> None:
        act.unit.troops -= act[SHUTTLES]

    def rehearse(self, act: ActionContext[Any]) -> None:
        self.pay(act)
        if act.given(GO):
            act.seat.progress = Progress.PASSED

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        ship = act.unit
        for _ in range(act[SHUTTLES]):
            shuttle = ctx.game.space.build(_boarding_rules(act).shuttle)
            shuttle.side = ship.side
            shuttle.crew = Crew.MILITARY
            shuttle.joinable = ship.crew is Crew.PLAYERS
            shuttle.troops = 1
            shuttle.hold.launcher = ship.id
            shuttle.stance = Stance(other=act[BOUND_FOR].id)
            launch(ctx, shuttle, free_name(ctx.battle, ship.name, "shuttle"), ship.pose)
            ctx.record(shuttle, Crossing(kind="launched"), act[BOUND_FOR])
        if act.given(GO) and act.player:
            ride(ctx, ship, act.player.id, shuttle)

    def is_relevant(self, battle: Battle, unit: Unit) -> bool:
        return bool(unit.troops)

    def worth_considering(self, act: ActionContext[Any]) -> bool:
        """With players aboard it is their choice: an empty seat does not make it, nor one whose player has acted."""
        is_undecided = act.seat.player is not None and act.seat.progress is Progress.OPEN
        return not act.unit.players or (is_undecided and bool(act.battle.objectives))

    def worth(self, act: ActionContext[Any]) -> float:
        ship, target = act.unit, act[BOUND_FOR]
        if (
            not _is_sanctioned(act, target)
            or act.stance.aim is not Aim.ATTACK
            or not _boarding_rules(act).crew_platoons(target)
        ):
            return 0
        battle, rules = act.battle, _boarding_rules(act)
        shuttle = act.game.space.build(rules.shuttle)
        # On a grid, a large ship may never get alongside a prize that keeps moving.
        is_urgent = bool(battle.size) and wanted_alive(battle, ship, target) is Goal.BOARD
        needed = rules.can_board(battle, shuttle, target) and (is_urgent or not rules.can_board(battle, ship, target))
        return 10 * act[SHUTTLES] if needed and ship.square.distance(target.square) <= SHUTTLE_RANGE else 0

    def title(self, act: ActionContext[Any]) -> str:
        along = ", and go along" if act.given(GO) else ""
        return f"Launch {counted(act[SHUTTLES], 'shuttle')} at {act[BOUND_FOR].name}{along}"


class Attempt(Action[Any]):
    id = "board attempt"
    label = "Board"
    help = "Free, once a turn: fly alongside and put troops aboard, or dock with a ship that has surrendered."
    params = (PRIZE, PLATOONS, GO, STOP)
    steers = True
    takes_prizes = True

    def open_to(self, unit: Unit, seat: Seat) -> bool:
        return seat.name == unit.helm

    def afford(self, act: ActionContext[Any]) -> None:
        if act.unit.hold.attempted:
            raise Spent(f"{act.unit.name} has made its one boarding attempt of this turn.")

    def pay(self, act: ActionContext[Any]) -> None:
        act.unit.hold.attempted = True

    def _platoons(self, act: ActionContext[Any]) -> int:
        return act.given(PLATOONS) or act.unit.troops

    def _party(self, act: ActionContext[Any]) -> list[int]:
        """Everyone in a launched shuttle goes in."""
        if act.unit.hold.launcher is not None:
            return list(act.unit.players)
        return [act.player.id] if act.given(GO) and act.player else []

    def _approaches(self, act: ActionContext[Any]) -> list[Route]:
        return approaches(
            act, act[PRIZE], _boarding_rules(act).reach(act.unit), may_stop=act.unit.hold.launcher is not None
        )

    def check(self, act: ActionContext[Any]) -> None:
        target, boarders = act[PRIZE], max(self._platoons(act), len(self._party(act)))
        _check_go(act)
        if target.active:
            if not boarders:
                raise Refusal(_NO_PRIZE)
            _boarding_rules(act).check(act.battle, act.unit, target)
        self._approaches(act)
        check_room(act.battle, boarders + target.troops + _boarding_rules(act).crew_platoons(target))

    def ruling(self, act: ActionContext[Any]) -> str | None:
        """Boarding without troops is unusual enough to need the GM's leave."""
        return RULING.id if act[PRIZE].active and not self._platoons(act) else None

    def rehearse(self, act: ActionContext[Any]) -> None:
        if act.ahead or not act.battle.is_acting(act.unit):
            act.unit.moved = True
        elif ways := self._approaches(act):
            act.unit.follow(best_route(act, ways).path(act.unit.square))
        if self._party(act):
            act.seat.progress = Progress.PASSED
        act.unit.troops -= self._platoons(act)
        self.pay(act)

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        battle, ship, target = ctx.battle, act.unit, act[PRIZE]
        if ways := self._approaches(act):
            fly(ctx, ship, best_route(act, ways))
        if target.active and act.difficulty != 0 and not _boarding_rules(act).roll(ctx, act, target):
            ctx.record(ship, Crossing(kind="failed"), target)
            return
        platoons = self._platoons(act)
        party = [volunteer(ctx, ship, player) for player in self._party(act)]
        ctx.record(ship, Crossing(kind="boarded" if target.active else "docked"), target)
        ship.troops -= platoons
        launcher = battle.unit(ship.hold.launcher)
        land_boarders(ctx, launcher if launcher and launcher.side == ship.side else ship, target, platoons, party)
        if not target.active:
            ask_verdict(ctx, target, f"{ship.name} has docked with it, and meets no resistance.", ship)
        if ship.hold.launcher is not None and not ship.troops:
            dismiss(ctx, ship)

    def odds(self, act: ActionContext[Any]) -> float | None:
        return _boarding_rules(act).odds(act, act[PRIZE]) if act[PRIZE].active else 1

    def opening(self, act: ActionContext[Any]) -> ActionContext[Any]:
        """A small craft is not the default only because the real prize is out of reach."""
        prize = _prizes(act)[0]
        is_escort = act[PRIZE].active and not _boarding_rules(act).crew_platoons(act[PRIZE])
        return act.with_choice(PRIZE.name, prize) if is_escort else act

    def is_relevant(self, battle: Battle, unit: Unit) -> bool:
        return bool(unit.troops)

    def worth(self, act: ActionContext[Any]) -> float:
        """A players' ship is left to its players, and small craft alone while there is a better prize."""
        ship, target, boarding_rules = act.unit, act[PRIZE], _boarding_rules(act)
        own_mind = _is_sanctioned(act, target) or ship.hold.launcher is not None
        if act.ahead or not (own_mind and ship.troops and target.active and act.stance.aim is Aim.ATTACK):
            return 0
        if named := named_foe(act.stance, act.enemies):
            return 40 * boarding_rules.odds(act, target) if named.id == target.id else 0
        worthy = boarding_rules.crew_platoons(target) or not any(map(boarding_rules.crew_platoons, act.enemies))
        return 20 * boarding_rules.odds(act, target) if worthy else 0

    def destination(self, act: ActionContext[Any]) -> Pose | None:
        return best_end(act, self._approaches(act))

    def title(self, act: ActionContext[Any]) -> str:
        title = f"{'Board' if act[PRIZE].active else 'Dock with'} {act[PRIZE].name}"
        ways = self._approaches(act) if act.battle.is_acting(act.unit) else []
        return with_course(act, title, ways)
