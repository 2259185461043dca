"""The three kinds of ship loss, and ejection."""

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.deployment.launching import launch
from voidpost_rules.core.deployment.naming import free_name
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import fly
from voidpost_rules.core.routing.routes import routes
from voidpost_rules.core.state.battle import Battle, Card, Slot
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.settings import Detail
from voidpost_rules.core.state.units import Crew, Sight, Status
from voidpost_rules.intrepid.mechanics.crafts import Craft, HullClass, Owner
from voidpost_rules.intrepid.mechanics.masteries import handling
from voidpost_rules.intrepid.mechanics.notes import CraftLost, PodFate
from voidpost_rules.intrepid.mechanics.outfitting import build

TOTAL_LOSS, NPC_TOTAL_LOSS = 40, 70


def total_loss(craft: Craft) -> int:
    usual = NPC_TOTAL_LOSS if craft.ownership is Owner.NPC else TOTAL_LOSS
    return usual if craft.total_loss is None else craft.total_loss


def wreck(ctx: CommandContext, craft: Craft) -> None:
    craft.banned = craft.hull_class is HullClass.CORVETTE and craft.ownership is Owner.PLAYER
    status = Status.HULK if craft.is_capital and not craft.banned and _leaves_hulk(ctx, craft) else Status.DESTROYED
    ctx.take_out(craft, status, CraftLost(kind="hulk" if status is Status.HULK else "destroyed"))
    for player in craft.players:
        if craft.is_pod:
            ctx.record(craft, PodFate(kind="defeated", people=[player]))
        else:
            pod = eject(ctx, craft, ctx.battle.people[player], craft.side)
            pod.replaces = (craft.name, craft.hull) if craft.is_subcapital and craft.pilot.player == player else None
            pod.overlay = craft.overlay if pod.replaces else {}
    if craft.is_capital and craft.crew is Crew.PLAYERS:
        FATE.ask(
            ctx, f"The loss of {craft.name}", f"By the loss rule it is {status}. The GM may rule otherwise.", craft
        )
    ctx.settle_effects()


def _leaves_hulk(ctx: CommandContext, craft: Craft) -> bool:
    return ctx.passes(craft, "Hull holds", ctx.roll(craft, "loss", Formula(1, 100)), total_loss(craft) + 1)


def rescuers(battle: Battle, pod: Craft) -> list[Craft]:
    """Any friendly capital ship, at any distance (A23)."""
    return [friend for friend in battle.friends(pod) if friend.is_capital]


def eject(ctx: CommandContext, craft: Craft, person: Person, side: str) -> Craft:
    """From a capital ship, the pod makes one free move at once (R22, A24)."""
    battle, pod = ctx.battle, build("escape pod")
    pod.side = side
    pod.crew = Crew.PLAYERS
    pod.pilot.player = pod.proprietor = person.id
    pod.sight = Sight.HIDDEN if craft.hidden else Sight.OPEN
    if craft.side == side:
        pod.masteries = dict(craft.masteries)
    launch(ctx, pod, free_name(battle, craft.name, "pod"), craft.pose)
    _inherit_turn(battle, craft, pod)
    ctx.record(pod, PodFate(kind="ejected" if rescuers(battle, pod) else "adrift", people=[person.id]))
    if craft.is_capital:
        threats = [other.square for other in battle.fellows(pod, battle.hostile(side))] or [craft.square]
        ways = routes(battle, pod.pose, handling(battle, pod))
        fly(ctx, pod, ways[max(ways, key=lambda end: min(map(end.square.distance, threats)))])
    return pod


def _inherit_turn(battle: Battle, craft: Craft, pod: Craft) -> None:
    """Where each ship has its own turn, the pod takes its ship's, so that the loss costs one turn and not two."""
    for slots in (battle.initiative, battle.upcoming):
        place = next((index for index, slot in enumerate(slots) if slot.unit == craft.id), None)
        if place is not None:
            slots.insert(place + 1, Slot(pod.side, slots[place].initiative, pod.id))


class Fate(CardKind):
    """The loss rule has been applied already, so nothing waits for this."""

    id = "fate"
    pings = False

    def is_posted(self, battle: Battle, card: Card) -> bool:
        """A story has told of the loss already."""
        return battle.settings.detail is Detail.FULL

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        craft = battle.unit(card.unit)
        is_hulk = craft and craft.status is Status.HULK
        other = Answer("destroyed", "It is destroyed") if is_hulk else Answer("hulk", "It can be salvaged")
        return [Answer("stand", "Let it stand"), other]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        craft = battle.unit(card.unit)
        return craft is None or not craft.status.is_wreck

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        close(ctx, card, answer.label)
        craft = ctx.battle.unit(card.unit)
        if craft and craft.status.is_wreck and answer.id != "stand":
            craft.status = Status.HULK if answer.id == "hulk" else Status.DESTROYED
            ctx.record(craft, CraftLost(kind="ruled hulk" if answer.id == "hulk" else "ruled destroyed"))


FATE = Fate()
