"""Questions for the GM. Each is a card with buttons, and any that holds up a turn has a default."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.deadlines import start_wait
from voidpost_rules.core.state.events import CardChanged, CardClosed, CardOpened, Ordered, Who
from voidpost_rules.core.state.settings import Rulings
from voidpost_rules.core.state.units import Unit

if TYPE_CHECKING:
    from voidpost_rules.core.game import Game


class Answer(NamedTuple):
    id: str
    label: str
    prompt: str = ""
    """Asks the GM for words to go with it."""
    choices: tuple[str, ...] = ()
    """Ready-made words."""
    former_ids: tuple[str, ...] = ()
    """Ids that old buttons may still hold."""


class OrderButton(NamedTuple):
    """A button for the crew, which leads to an order."""

    label: str
    action: str
    args: dict[str, str]


class CardKind:
    id: ClassVar[str]
    default: ClassVar[str | None] = None
    """The answer when the GM gives none in time. A kind that has one holds up the turn."""
    pings: ClassVar[bool] = True
    shows_ship: ClassVar[bool] = False
    """If its unit has players, it comes with a plan of that."""
    takes_narration: ClassVar[bool] = False
    """The GM is offered a line of narration with any answer, which is told after the outcome."""
    moot_outcome: ClassVar[str] = "No longer matters."
    outlasts_battle: ClassVar[bool] = False
    is_about_person: ClassVar[bool] = False
    """Its cards' `subject` is a person, or -1 for nobody."""

    def answers(self, game: "Game", battle: Battle, card: Card) -> list[Answer]:
        raise NotImplementedError

    def default_for(self, game: "Game", battle: Battle, card: Card) -> str | None:
        return self.default

    def is_posted(self, battle: Battle, card: Card) -> bool:
        """False for a card that is only on the GM's desk."""
        return True

    def people(self, battle: Battle, card: Card) -> list[int]:
        """Those whom it names when it is shown. Its stored text names nobody, since a person may be erased."""
        return []

    def offers(self, battle: Battle, card: Card) -> list[OrderButton]:
        return []

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        """Carries out the answer, and closes the card unless it should stay."""
        raise NotImplementedError

    def lapse(self, ctx: CommandContext, card: Card, outcome: str) -> None:
        """Closes a card that will get no answer."""
        close(ctx, card, outcome)

    def only_quotes(self, card: Card, order: Ordered) -> bool:
        """The card's text is this order's words, and no more."""
        return False

    def rule_without_gm(self, ctx: CommandContext, card: Card) -> None:
        """What the bot does with it at a table that has no GM. One that offers the crew something stays open."""
        if card.blocks:
            take_default(ctx, card)
        elif not self.offers(ctx.battle, card):
            close(ctx, card, "It stands.")

    def is_moot(self, battle: Battle, card: Card) -> bool:
        unit = battle.unit(card.unit)
        return card.unit is not None and not (unit and unit.afloat)

    def ask(
        self,
        ctx: CommandContext,
        title: str,
        text: str,
        unit: Unit | None = None,
        other: Unit | None = None,
        subject: int = 0,
    ) -> Card:
        battle = ctx.battle
        card = Card(battle.next_serial(), self.id, title, text, subject=subject)
        card.unit = unit.id if unit else None
        card.other = other.id if other else None
        if self.default:
            card.blocks = True
            card.wait = start_wait(battle.settings, ctx.now)
        battle.cards.append(card)
        ctx.emit(CardOpened(who=Who.of(unit), card=card.id))
        return card


def reword(ctx: CommandContext, card: Card, text: str) -> None:
    card.text = text
    redraw(ctx, card)


def redraw(ctx: CommandContext, card: Card) -> None:
    ctx.emit(CardChanged(who=Who.of(ctx.battle.unit(card.unit)), card=card.id))


def close(ctx: CommandContext, card: Card, outcome: str) -> None:
    ctx.battle.cards.remove(card)
    ctx.emit(CardClosed(who=Who.of(ctx.battle.unit(card.unit)), card=card.id, title=card.title, outcome=outcome))


def take_default(ctx: CommandContext, card: Card) -> None:
    kind = ctx.game.cards[card.kind]
    default = kind.default_for(ctx.game, ctx.battle, card)
    answer = next(answer for answer in kind.answers(ctx.game, ctx.battle, card) if answer.id == default)
    kind.settle(ctx, card, answer._replace(label=f"{answer.label}, by default"), "")


def gm_is_away(battle: Battle) -> bool:
    return all(gm.away for gm in battle.gms)


def close_moot(ctx: CommandContext) -> None:
    for card in list(ctx.battle.cards):
        kind = ctx.game.cards[card.kind]
        if kind.is_moot(ctx.battle, card):
            kind.lapse(ctx, card, kind.moot_outcome)


def settle_without_gm(ctx: CommandContext) -> bool:
    """At a table with no GM, settles the first card that the bot can. True if there was one."""
    battle = ctx.battle
    for card in [] if battle.has_gm else list(battle.cards):
        ctx.game.cards[card.kind].rule_without_gm(ctx, card)
        if not battle.card(card.id):
            return True
    return False


def settle_unasked(ctx: CommandContext) -> bool:
    """Clears the cards that need no answer any more, or will get none. True if a default was taken."""
    battle = ctx.battle
    close_moot(ctx)
    if settle_without_gm(ctx):
        return True
    blocking = next((card for card in battle.cards if card.blocks), None)
    if blocking and (battle.settings.rulings is Rulings.STANDARD or gm_is_away(battle)):
        take_default(ctx, blocking)
        return True
    return False
