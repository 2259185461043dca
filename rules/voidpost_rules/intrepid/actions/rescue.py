"""Search and rescue: how someone in a pod gets back into the battle."""

from voidpost_rules.core.actions import Act, Action, Origin, Param
from voidpost_rules.core.battle import Battle, Card, Person
from voidpost_rules.core.cards import Answer, CardKind, close
from voidpost_rules.core.game import Game
from voidpost_rules.core.movement.grid import Pose
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.muster.launching import dismiss, launch
from voidpost_rules.core.muster.naming import free_name
from voidpost_rules.core.names import Choice
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal, Spent
from voidpost_rules.core.seats import seat_choices, seat_player
from voidpost_rules.core.units import Crew, Progress, Seat
from voidpost_rules.intrepid.catalogue import CATALOGUE, build
from voidpost_rules.intrepid.crafts import Craft, HullClass
from voidpost_rules.intrepid.masteries import crew_masteries

NEW_SHIP = Choice[Seat | None](None, "new", "a new ship")


def rescuers(battle: Battle, pod: Craft) -> list[Craft]:
    """Any friendly capital ship, at any distance (A23)."""
    return [friend for friend in battle.friends(pod) if friend.is_capital]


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


def prompt(battle: Battle, pod: Craft) -> str:
    if rescuers(battle, pod):
        return "You are picked up when your turn opens. To choose by whom, or a crew seat, use /rescue first."
    if any(card.kind == ADRIFT.id and card.unit == pod.id for card in battle.cards):
        return "No friendly capital ship can pick you up. The GM is being asked what happens."
    if pod.adrift:
        return "You are adrift until a friendly capital ship comes. You may /join another ship instead."
    return "No friendly capital ship can pick you up. The GM is asked what happens when your turn opens."


def _places(act: Act[Craft]) -> list[Choice[Seat | None]]:
    """A fighter's pilot is given another by default; anyone else joins a crew of players, if there is one."""
    rescuer = act[RESCUER]
    seats = [choice for choice in seat_choices(act.game, rescuer) if choice.value.player is None]
    seats.sort(key=lambda choice: not choice.value.spare)
    return [*seats, NEW_SHIP] if rescuer.players and not act.unit.replaces else [NEW_SHIP, *seats]


RESCUER: Param[Craft, Craft] = Param(
    "by",
    "The friendly capital ship that picks you up",
    lambda act: [craft.choice for craft in rescuers(act.battle, act.unit)],
    lacking="No friendly capital ship is left to pick you up. The GM decides what happens.",
)
PLACE: Param[Craft, Seat | None] = Param("place", "A new ship, or a seat in the rescuer's crew", _places)


def reship(play: Play, pod: Craft, pose: Pose) -> None:
    """A stock ship like the one that was lost, which first flies next turn."""
    battle = play.battle
    name, hull = pod.replaces or ("Fighter", "fighter")
    stock = CATALOGUE.units.get(hull)
    dismiss(battle, pod)
    for player in pod.players:
        craft = build(hull if stock and stock.hull_class is HullClass.SUBCAPITAL and stock.weapons else "fighter")
        craft.side, craft.sight = pod.side, pod.sight
        launch(play, craft, free_name(battle, name), pose)
        seat_player(play, craft, [craft.pilot], battle.people[player])


class Rescue(Action[Craft]):
    id = "rescue"
    label = "Search and Rescue"
    help = "From a pod: spend the turn to get a new ship from a friendly capital ship, or a seat in its crew."
    origin = Origin.INTREPID
    params = (RESCUER, PLACE)

    def open_to(self, unit: Craft, seat: Seat) -> bool:
        return unit.is_pod

    def afford(self, act: Act[Craft]) -> None:
        if act.player is None:
            raise Refusal(f"No player is aboard {act.unit.name}.")
        if act.unit.acted:
            raise Spent("The rescue is already under way.")

    def pay(self, act: Act[Craft]) -> None:
        act.unit.acted, act.unit.moved = [act.seat.name], True

    def run(self, play: Play, act: Act[Craft]) -> None:
        assert act.player
        pod, rescuer, seat = act.unit, act[RESCUER], act[PLACE]
        play.note_person(act.player, f"is picked up by {rescuer.name}.", pod)
        if seat is None:
            reship(play, pod, rescuer.pose)
            return
        dismiss(play.battle, pod)
        if rescuer.crew is not Crew.PLAYERS:
            rescuer.masteries = dict(crew_masteries(rescuer))
        seat_player(play, rescuer, [seat], act.player)
        seat.progress = Progress.PASSED if seat.spare else Progress.GIVEN

    def worth(self, act: Act[Craft]) -> float:
        return 1

    def title(self, act: Act[Craft]) -> str:
        return f"Rescue by {act[RESCUER].name}: {f'{seat.role} seat' if (seat := act[PLACE]) else NEW_SHIP.name}"


class Adrift(CardKind):
    id = "adrift"
    default = "reship"

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return [Answer("reship", "A new ship reaches them"), Answer("wait", "They stay adrift")]

    def settle(self, play: Play, card: Card, answer: Answer, words: str) -> None:
        close(play, card, answer.label)
        pod = play.battle.unit(card.unit)
        if answer.id == "reship" and isinstance(pod, Craft):
            reship(play, pod, pod.pose)


RESCUE, ADRIFT = Rescue(), Adrift()


def open_turn(play: Play, pod: Craft) -> None:
    """The rescue is forced, so nobody waits for the pod: it runs as kept, or else as the autopilot sees fit."""
    pod.pilot.progress = Progress.GIVEN
    pod.kept = [order for order in pod.kept if order.action != PASS.id]
    if pod.players and not (pod.adrift or rescuers(play.battle, pod)):
        pod.adrift = True
        ADRIFT.ask(play, f"{pod.name} is adrift", "No friendly capital ship can pick it up.", pod)
