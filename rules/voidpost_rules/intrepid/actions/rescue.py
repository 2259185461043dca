"""Search and rescue: how someone in a pod gets back into the battle."""

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.deployment.building import build_unit, hull_names
from voidpost_rules.core.deployment.launching import dismiss, launch
from voidpost_rules.core.deployment.naming import free_name
from voidpost_rules.core.flow.orders import carry_out
from voidpost_rules.core.flow.seats import seat_choices, seat_player
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.actions import Action, ActionContext, Param
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.units import Overlay, Unit
from voidpost_rules.intrepid.mechanics import missed_turns
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.intrepid.mechanics.losses import rescuers
from voidpost_rules.intrepid.mechanics.notes import PodFate

NEW_SHIP = Choice[Seat | None](None, "new", "a new ship")


def pods_of(battle: Battle, player: int) -> list[Craft]:
    """Giving up the seat in a pod does not shed it before its turn."""
    pods = (unit for unit in battle.units if isinstance(unit, Craft) and unit.is_pod and unit.active)
    return [pod for pod in pods if player in (pod.pilot.player, pod.proprietor)]


def check_join(battle: Battle, person: Person) -> None:
    """Being rescued costs a turn, which a seat elsewhere would give back (R20)."""
    for pod in pods_of(battle, person.id):
        if rescuers(battle, pod):
            advice = "To join a crew that way, use /rescue." if pod.players else "Join when that turn is over."
            raise Refusal(f"You ejected in {pod.name}, so your next turn goes to being picked up. {advice}")
    missed_turns.check_join(battle, person)


def leave_pods(ctx: CommandContext, player: int, new_home: Unit) -> None:
    """The player has a seat again. A turn that their pod still owed is missed there."""
    battle = ctx.battle
    for pod in pods_of(battle, player):
        if pod is new_home:
            continue
        if pod.proprietor == player and isinstance(new_home, Craft):
            missed_turns.record(battle, new_home, player, battle.due_round(pod))
        dismiss(ctx, pod)


def prompt(battle: Battle, pod: Craft) -> str:
    if rescuers(battle, pod) and not battle.is_acting(pod):
        return "Your ship is lost. You are picked up when your turn opens: /rescue chooses how, now or then."
    if rescuers(battle, pod):
        return "Your ship is lost, and your turn goes to /rescue: choose who picks you up, and a new ship or a seat."
    if _is_asked_about(battle, pod):
        return "No friendly capital ship can pick you up. The GM is being asked what happens."
    if pod.adrift or not battle.has_gm:
        return "You are adrift until a friendly capital ship comes. You may /join another ship instead."
    return "No friendly capital ship can pick you up. The GM is asked what happens when your turn opens."


def _places(act: ActionContext[Craft]) -> list[Choice[Seat | None]]:
    """A fighter's pilot is given another by default; anyone else joins a crew of players, if there is one."""
    rescuer = act[RESCUER]
    seats = [choice for choice in seat_choices(act.game, rescuer) if choice.value.player is None]
    seats.sort(key=lambda choice: not choice.value.spare)
    return [*seats, NEW_SHIP] if rescuer.players and not act.unit.replaces else [NEW_SHIP, *seats]


RESCUER: Param[Craft, Craft] = Param(
    "by",
    "The friendly capital ship that picks you up",
    lambda act: [craft.choice for craft in rescuers(act.battle, act.unit)],
    lacking="No friendly capital ship is left to pick you up.",
)
PLACE: Param[Craft, Seat | None] = Param("place", "A new ship, or a seat in the rescuer's crew", _places)


def _replacement(ctx: CommandContext, hull: str, overlay: Overlay) -> Craft:
    """One of this hull, if it is an armed subcapital; or else a fighter. A pod keeps its lost craft's `overlay`."""
    craft = build_unit(ctx.game, hull, overlay) if hull in hull_names(ctx.game, overlay) else None
    if not (isinstance(craft, Craft) and craft.is_subcapital and craft.weapons):
        craft = build_unit(ctx.game, "fighter", overlay)
    assert isinstance(craft, Craft)
    return craft


def _give_new_ship(ctx: CommandContext, pod: Craft, pose: Pose) -> None:
    """A stock ship like the one that was lost, which first flies next turn."""
    battle = ctx.battle
    name, hull = pod.replaces or ("Fighter", "fighter")
    dismiss(ctx, pod)
    for player in pod.players:
        craft = _replacement(ctx, hull, pod.overlay or battle.overlay)
        craft.side, craft.sight = pod.side, pod.sight
        craft.masteries = dict(pod.masteries)
        launch(ctx, craft, free_name(battle, name), pose)
        seat_player(ctx, craft, [craft.pilot], battle.people[player])
        missed_turns.record(battle, craft, player, battle.round)


class Rescue(Action[Craft]):
    id = "rescue"
    label = "Search and Rescue"
    help = "From a pod: spend the turn to get a new ship from a friendly capital ship, or a seat in its crew."
    params = (RESCUER, PLACE)

    def open_to(self, unit: Craft, seat: Seat) -> bool:
        return unit.is_pod

    def afford(self, act: ActionContext[Craft]) -> None:
        if act.player is None:
            raise Refusal(f"No player is aboard {act.unit.name}.")
        if act.unit.acted:
            raise Spent("The rescue is already under way.")

    def pay(self, act: ActionContext[Craft]) -> None:
        act.unit.acted = [act.seat.name]
        act.unit.moved = True

    def run(self, ctx: CommandContext, act: ActionContext[Craft]) -> None:
        assert act.player
        pod, rescuer, seat = act.unit, act[RESCUER], act[PLACE]
        ctx.record(pod, PodFate(kind="picked up", people=[act.player.id], rescuer=rescuer.name))
        if seat is None:
            _give_new_ship(ctx, pod, rescuer.pose)
            return
        dismiss(ctx, pod)
        seat_player(ctx, rescuer, [seat], act.player)
        missed_turns.record(ctx.battle, rescuer, act.player.id, ctx.battle.round)

    def worth(self, act: ActionContext[Craft]) -> float:
        return 1

    def title(self, act: ActionContext[Craft]) -> str:
        return f"Rescue by {act[RESCUER].name}: {f'{seat.role} seat' if (seat := act[PLACE]) else NEW_SHIP.name}"


def _stranded_with(battle: Battle, pod: Unit | None) -> list[Craft]:
    """The pod, and its side's others that are adrift in the same turn. One ruling does for them all."""
    if not isinstance(pod, Craft):
        return []
    others = (unit for unit in battle.units if isinstance(unit, Craft) and unit.is_pod and unit is not pod)
    alike = (other for other in others if (other.side, other.hidden) == (pod.side, pod.hidden) and other.active)
    return [pod, *(other for other in alike if other.players and not other.adrift and battle.is_acting(other))]


def _is_asked_about(battle: Battle, pod: Craft) -> bool:
    cards = (card for card in battle.cards if card.kind == ADRIFT.id)
    return any(other.id == pod.id for card in cards for other in _stranded_with(battle, battle.unit(card.unit)))


class Adrift(CardKind):
    id = "adrift"
    default = "reship"

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return [Answer("reship", "A new ship reaches them"), Answer("wait", "They stay adrift")]

    def default_for(self, game: Game, battle: Battle, card: Card) -> str | None:
        """With free ships a side of players is never beaten, which suits only a story that its GM will end."""
        return self.default if battle.has_gm and not battle.sign_up else "wait"

    def people(self, battle: Battle, card: Card) -> list[int]:
        return [player for pod in _stranded_with(battle, battle.unit(card.unit)) for player in pod.players]

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        close(ctx, card, answer.label)
        for pod in _stranded_with(ctx.battle, ctx.battle.unit(card.unit)):
            pod.adrift = True
            if answer.id == "reship":
                _give_new_ship(ctx, pod, pod.pose)


RESCUE, ADRIFT = Rescue(), Adrift()


def open_turn(ctx: CommandContext, pod: Craft) -> None:
    """A pod is waited for like any ship, unless nobody can pick it up and so there is nothing to choose."""
    if rescuers(ctx.battle, pod):
        return
    pod.pilot.progress = Progress.GIVEN
    if pod.players and not (pod.adrift or _is_asked_about(ctx.battle, pod)):
        count = len(_stranded_with(ctx.battle, pod))
        title = f"{count} pods are adrift" if count > 1 else f"{pod.name} is adrift"
        ADRIFT.ask(ctx, title, "No friendly capital ship can pick them up.", pod)


def close_turn(ctx: CommandContext, pod: Craft) -> None:
    """The rescue is forced (R20), so whoever passed is picked up all the same."""
    battle = ctx.battle
    if pod.proprietor is not None:
        missed_turns.record(battle, pod, pod.proprietor, battle.round)
    pod.proprietor = None
    if pod.players and rescuers(battle, pod):
        _, act = ActionContext(ctx.game, battle, pod, pod.pilot, RESCUE).best()
        carry_out(ctx, act, act.order())
