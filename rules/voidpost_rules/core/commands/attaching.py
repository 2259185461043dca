"""Attaches prose that was written elsewhere, such as an ordinary post, to a person's turn."""

from voidpost_rules.core.basics.names import tidy_prose
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.ordering import PlayerCommand, joined_prose
from voidpost_rules.core.flow.kept_orders import last_kept, title_of
from voidpost_rules.core.flow.seats import own_units
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.game.cards import redraw
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.events import Described, OrderKept, Who
from voidpost_rules.core.state.messages import WordsAttached
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.people import Person

ATTACH = "Add to my turn"
"""The name by which people know the command."""


class AttachWords(PlayerCommand, frozen=True):
    """Adds prose to the person's last kept order; or their next, if they have yet to act; or the turn just played."""

    say: str

    def order(self, ctx: CommandContext, person: Person) -> None:
        battle = ctx.battle
        units = own_units(battle, person)
        if not (say := tidy_prose(self.say)):
            raise Refusal("There is no text there to add.")
        if not units:
            raise Refusal("You have no seat, and so no turn to add that to. A GM has /gm narrate and /gm say.")
        if kept := last_kept(battle, person.id):
            _add_to_order(ctx, person, kept[0], say)
        elif person in owing(battle) or person.say or not person.orders:
            person.say = _added(person.say, say)
            ctx.emit(WordsAttached(person=person.id, lasting=True))
        else:
            ctx.emit(Described(who=Who.of(units[0]), by=person.id, say=say))


def _added(old: str, new: str) -> str:
    if f"\n\n{new}\n\n" in f"\n\n{old}\n\n":
        raise Refusal("That is part of your turn already.")
    return joined_prose(old, new)


def _add_to_order(ctx: CommandContext, person: Person, order: Order, say: str) -> None:
    order.say = _added(order.say, say)
    ctx.emit(OrderKept(person=person.id, order=order.copy()))
    ctx.emit(WordsAttached(title_of(ctx.game, order), person=person.id, lasting=True))
    if card := ctx.battle.card(order.card):
        card.say = order.say
        redraw(ctx, card)
