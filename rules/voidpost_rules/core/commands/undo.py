"""Going back to an earlier state: a player's last order, or any point that the GM picks."""

from voidpost_rules.core.basics.dice import KeyedDice, seal
from voidpost_rules.core.basics.refusals import NothingToUndo, Refusal, Stale
from voidpost_rules.core.commands.attaching import ATTACH
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command, GmCommand, require_gm
from voidpost_rules.core.commands.ordering import WithdrawOrder
from voidpost_rules.core.flow.kept_orders import all_kept, last_kept, title_of, withdraw
from voidpost_rules.core.flow.rewinding import Interval, carry_forward
from voidpost_rules.core.flow.waiting import present_gms
from voidpost_rules.core.game.cards import close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.deadlines import restart_waits
from voidpost_rules.core.state.events import (
    CardChanged,
    CardOpened,
    Described,
    Event,
    Moved,
    Ordered,
    Sealed,
    TurnOpened,
    Who,
)
from voidpost_rules.core.state.messages import Call, CallReason, OrderTakenBack, RewoundToRound, Undone, WordsTakenBack
from voidpost_rules.core.state.people import Person


class Undo(Command, frozen=True):
    """Takes back the person's last order if it can be, and otherwise the last that they have kept."""

    phases = UNDER_WAY
    lasting = True
    earlier: Battle
    """The state before the last command."""
    step: int
    events: list[Event] = []
    """The events of the last command."""
    order: int = 0
    """The number of the order that is meant, where that is known."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        person = battle.person(actor.user)
        if person and person.say and not self.order:
            person.say = ""
            ctx.emit(WordsTakenBack(person=person.id))
        elif person and battle.undoable_by == person.id:
            self._check(person.orders)
            self._go_back(ctx, person)
        elif person and (kept := last_kept(battle, person.id)):
            self._check(kept[0].number)
            WithdrawOrder().run(ctx, actor)
        else:
            advice = " For anything else, ask the GM to use /gm rewind." if battle.has_gm else ""
            raise Refusal(
                "There is nothing to take back. An order can be undone only while it is kept, or if it rolled no dice "
                f"and nobody has acted since.{advice}"
            )

    def _check(self, last: int) -> None:
        if self.order not in (0, last):
            raise Stale("That order has run, or was taken back already. Nothing was changed.")

    def _go_back(self, ctx: CommandContext, person: Person) -> None:
        now, then = ctx.battle, self.earlier
        kept_then = {order.key for order in all_kept(then)}
        withdrawn = [(unit, order) for unit in now.units for order in unit.kept if order.key not in kept_then]
        for unit, order in withdrawn:
            withdraw(ctx, unit, order)
        then.serial = now.serial
        then.people[person.id].orders = person.orders
        ctx.battle = then
        deeds = [event for event in self.events if isinstance(event, Ordered | Moved)]
        titles = [event.title for event in deeds if isinstance(event, Ordered) and event.by == person.id]
        titles += [ATTACH for event in self.events if isinstance(event, Described)]
        moves = [event.to for event in deeds if isinstance(event, Moved)]
        who = deeds[0].who if deeds else None
        ctx.emit(Undone(titles, moves, who=who, by=person.id, to_step=self.step))
        if withdrawn and not (titles or moves):
            # The table is not told what a kept order was.
            _, first = withdrawn[0]
            ctx.emit(OrderTakenBack(title_of(ctx.game, first), person=person.id))


class Rewind(GmCommand, frozen=True):
    phases = tuple(Phase)
    lasting = True
    earlier: Battle
    step: int
    fresh_secret: str
    """Used if the battle has ended, since its secret is public by then."""
    interval: Interval

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        now, then, interval = ctx.battle, self.earlier, self.interval
        if then.phase is Phase.ENDED:
            raise Refusal("The battle was over at that point. Pick an earlier one from /log.")
        if not interval.changes_story:
            raise NothingToUndo
        for card in [card for card in now.cards if not then.card(card.id)]:
            close(ctx, card, "Undone.")
        fixed = {own.id: own.of(then) for own in ctx.game.settings if own.setup_only and then.round}
        then.settings = now.settings
        then.settings.options |= fixed
        then.serial = now.serial
        then.downtime_until = ctx.now
        then.secret = self.fresh_secret if now.phase is Phase.ENDED else now.secret
        ctx.battle = then
        gm = require_gm(now, actor.user)
        ctx.emit(RewoundToRound(then.round, by=gm.id, to_step=self.step, notice=True, secret=not interval.is_public))
        if then.secret != now.secret:
            ctx.dice = KeyedDice(then.secret)
            ctx.emit(Sealed(seal=seal(then.secret)))
        ctx.battle.overlay = now.overlay
        carry_forward(ctx, now, interval)
        self._reopen(ctx, now)

    def _reopen(self, ctx: CommandContext, now: Battle) -> None:
        """Gives the turn and the cards their clocks and their posts. A secret rewind leaves those as they are."""
        then = ctx.battle
        is_public = self.interval.is_public
        restart_waits(then, ctx.now)
        if then.turn and not then.turn.is_secret:
            if self.interval.changes_turn or now.turn is None or now.turn.is_secret:
                then.turn.id = then.next_serial()
                ctx.emit(TurnOpened(round=then.round, name=then.turn.name))
            else:
                then.turn.id = now.turn.id
        if not is_public:
            then.paused_at, then.downtime_until = now.paused_at, now.downtime_until
            if then.turn and now.turn:
                then.turn.wait = now.turn.wait
        for card in then.cards:
            who = Who.of(then.unit(card.unit))
            standing = now.card(card.id)
            if standing and not is_public:
                card.wait = standing.wait
            if card != standing:
                ctx.emit((CardChanged if standing else CardOpened)(who=who, card=card.id))
        asking = [card for card in then.cards if ctx.game.cards[card.kind].pings and not now.card(card.id)]
        gms = [gm.id for gm in present_gms(then)]
        if asking and gms and is_public:
            due = min((card.wait.due for card in asking if card.wait), default=None)
            ctx.emit(Call(CallReason.RULING, people=gms, due=due))
