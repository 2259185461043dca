"""Flights: a subcapital that merges with NPC wingmen, and what becomes of them."""

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import Action, ActionContext, Param
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import STOP, approaches, best_end, best_route, fly, with_course
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Crew, Status
from voidpost_rules.core.targets import read_unit
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.intrepid.mechanics.notes import FlightFormed, FlightReduced

GUNSHIP_HP = 2


def _is_free_to_join(craft: Craft) -> bool:
    return craft.is_subcapital and bool(craft.weapons) and craft.crew is not Crew.PLAYERS and not craft.temporary_hp


def _candidates(act: ActionContext[Craft]) -> list[Craft]:
    """Nearest first. A craft with troops or boarders has other work."""
    free = filter(_is_free_to_join, act.battle.friends(act.unit))
    return [craft for craft in free if not (craft.troops or craft.hold.boarded)]


def _wing(act: ActionContext[Craft]) -> list[Craft]:
    """One gunship, or the named fighter and as many of those in its square as the flight can take."""
    first = act[WINGMAN]
    others = [c for c in _candidates(act) if c.id != first.id and c.square == first.square and not c.is_gunship]
    size = min(act.unit.flight_size, GUNSHIP_HP) if act.unit.is_gunship else act.unit.flight_size
    return [first] if first.is_gunship else [first, *others][:size]


def _temporary_hp(wing: list[Craft]) -> int:
    return GUNSHIP_HP if wing[0].is_gunship else len(wing)


WINGMAN: Param[Craft, Craft] = Param(
    "wingman",
    "A friendly NPC fighter or gunship; the fighters in its square come too",
    lambda act: [craft.choice for craft in _candidates(act)],
    read_unit,
    tries=4,
    lacking="No friendly NPC fighter or gunship is free to join you.",
)


class Flight(Action[Craft]):
    id = "flight"
    label = "Form a Flight"
    help = "Free: merge with NPC fighters or a gunship in one square, for temporary HP and an extra attack."
    params = (WINGMAN, STOP)
    steers = True

    def open_to(self, unit: Craft, seat: Seat) -> bool:
        return unit.is_subcapital and seat.name == unit.helm

    def afford(self, act: ActionContext[Craft]) -> None:
        if act.unit.temporary_hp:
            raise Refusal(f"{act.unit.name} leads a flight already, and flights do not stack.")
        if not act.unit.flight_size:
            raise Refusal(f"{act.unit.name} flies alone, the GM has ruled.")

    def check(self, act: ActionContext[Craft]) -> None:
        if all(craft.id != act[WINGMAN].id for craft in _candidates(act)):
            raise Refusal(f"{act[WINGMAN].name} is no friendly NPC fighter or gunship that is free to join you.")
        approaches(act, act[WINGMAN])

    def rehearse(self, act: ActionContext[Craft]) -> None:
        if ways := approaches(act, act[WINGMAN]):
            act.unit.follow(best_route(act, ways).path(act.unit.square))
        act.unit.temporary_hp = _temporary_hp(_wing(act))

    def spend(self, act: ActionContext[Craft]) -> None:
        act.unit.moved |= bool(approaches(act, act[WINGMAN]))
        act.unit.temporary_hp = _temporary_hp(_wing(act))

    def run(self, ctx: CommandContext, act: ActionContext[Craft]) -> None:
        craft, wing = act.unit, _wing(act)
        if ways := approaches(act, act[WINGMAN]):
            fly(ctx, craft, best_route(act, ways))
        craft.wing = [wingman.id for wingman in wing]
        craft.temporary_hp = _temporary_hp(wing)
        for wingman in wing:
            wingman.status = Status.LEFT
            wingman.leader = craft.id
            wingman.kept, wingman.effects = [], []
        ctx.record(craft, FlightFormed(wingmen=[wingman.name for wingman in wing], temporary_hp=craft.temporary_hp))

    def worth_considering(self, act: ActionContext[Craft]) -> bool:
        """Only a player: NPC fighters have more guns and more HP apart."""
        return bool(act.unit.players)

    def worth(self, act: ActionContext[Craft]) -> float:
        """It is worth a detour if there is no shot."""
        craft, gain = act.unit, _temporary_hp(_wing(act))
        if not self.worth_considering(act):
            return 0
        if craft.square == act[WINGMAN].square:
            return 5 + gain
        return 0.05 * (gain - 1) if not act.ahead and act.stance.aim is Aim.ATTACK else 0

    def destination(self, act: ActionContext[Craft]) -> Pose | None:
        return best_end(act, approaches(act, act[WINGMAN]))

    def title(self, act: ActionContext[Craft]) -> str:
        title = f"Form a flight with {listed((wingman.name for wingman in _wing(act)), 'and')}"
        ways = approaches(act, act[WINGMAN]) if act.battle.is_acting(act.unit) else []
        return with_course(act, title, ways)


def _merged(ctx: CommandContext, craft: Craft, unit_id: int) -> Craft | None:
    """The wingman, where its leader is now; unless the GM has since done something else with it."""
    wingman = ctx.battle.unit(unit_id)
    if not (isinstance(wingman, Craft) and wingman.status is Status.LEFT and wingman.leader == craft.id):
        return None
    wingman.pose = craft.pose
    wingman.leader = None
    return wingman


def settle_effects(ctx: CommandContext, craft: Craft) -> None:
    """One wingman goes with each temporary HP (A21). The rest share their leader's fate, but no change of side."""
    battle = ctx.battle
    if any(wingman and wingman.side not in battle.allied(craft.side) for wingman in map(battle.unit, craft.wing)):
        disband(ctx, craft)
        ctx.record(craft, FlightReduced(kind="deserted"))
    if craft.status.is_wreck:
        craft.temporary_hp = 0
    while len(craft.wing) > craft.temporary_hp:
        wingman = _merged(ctx, craft, craft.wing.pop())
        if wingman and wingman.tracked:
            wingman.hp = 0
            craft.wingmen_lost.append(wingman.name)
            ctx.take_out(wingman, Status.DESTROYED, FlightReduced(kind="shot down", leader=craft.name))
        elif wingman:
            ctx.record(wingman, FlightReduced(kind="driven off", leader=craft.name))
    if craft.wing and not craft.active:
        disband(ctx, craft)


def disband(ctx: CommandContext, craft: Craft) -> None:
    """The surviving wingmen become units of their own again."""
    craft.temporary_hp = 0
    while craft.wing:
        if wingman := _merged(ctx, craft, craft.wing.pop()):
            wingman.status = craft.status


FLIGHT = Flight()
