"""Questions for the GM. Each is a card with buttons, and any that holds up a turn has a default."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from voidpost_rules.core.battle import Battle, Card, Rulings
from voidpost_rules.core.clocks import start_wait
from voidpost_rules.core.events import CardChanged, CardClosed, CardOpened, Who
from voidpost_rules.core.play import Play
from voidpost_rules.core.units import Unit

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


class Offer(NamedTuple):
    """A button for the crew, which leads to an order."""

    label: str
    action: str
    args: dict[str, str]


class CardKind:
    id: ClassVar[str]
    default: ClassVar[str | None] = None
    """The answer when the GM gives none in time. A kind that has one holds up the turn."""
    pings: ClassVar[bool] = True
    outlasts_battle: ClassVar[bool] = False

    def answers(self, game: "Game", battle: Battle, card: Card) -> list[Answer]:
        raise NotImplementedError

    def default_for(self, game: "Game", battle: Battle, card: Card) -> str | None:
        return self.default

    def is_posted(self, battle: Battle, card: Card) -> bool:
        """If not, it is only on the GM's desk."""
        return True

    def offers(self, battle: Battle, card: Card) -> list[Offer]:
        return []

    def settle(self, play: Play, card: Card, answer: Answer, words: str) -> None:
        """Carries out the answer, and closes the card unless it should stay."""
        raise NotImplementedError

    def is_moot(self, battle: Battle, card: Card) -> bool:
        unit = battle.unit(card.unit)
        return card.unit is not None and not (unit and unit.afloat)

    def ask(
        self, play: Play, title: str, text: str, unit: Unit | None = None, other: Unit | None = None, subject: int = 0
    ) -> Card:
        battle = play.battle
        card = Card(battle.next_serial(), self.id, title, text, subject=subject)
        card.unit, card.other = unit.id if unit else None, other.id if other else None
        if self.default:
            card.blocks, card.wait = True, start_wait(battle.settings, play.now)
        battle.cards.append(card)
        play.emit(CardOpened(who=Who.of(unit), card=card.id))
        return card


def reword(play: Play, card: Card, text: str) -> None:
    card.text = text
    play.emit(CardChanged(who=Who.of(play.battle.unit(card.unit)), card=card.id))


def close(play: Play, card: Card, outcome: str) -> None:
    play.battle.cards.remove(card)
    play.emit(CardClosed(who=Who.of(play.battle.unit(card.unit)), card=card.id, title=card.title, outcome=outcome))


def take_default(play: Play, card: Card) -> None:
    kind = play.game.cards[card.kind]
    default = kind.default_for(play.game, play.battle, card)
    answer = next(answer for answer in kind.answers(play.game, play.battle, card) if answer.id == default)
    kind.settle(play, card, answer._replace(label=f"{answer.label}, by default"), "")


def gm_is_away(battle: Battle) -> bool:
    return all(gm.away for gm in battle.gms)


def close_moot(play: Play) -> None:
    for card in list(play.battle.cards):
        if play.game.cards[card.kind].is_moot(play.battle, card):
            close(play, card, "No longer matters.")


def settle_unasked(play: Play) -> bool:
    """Clears the cards that need no answer any more, or will get none. True if a default was taken."""
    battle = play.battle
    close_moot(play)
    blocking = next((card for card in battle.cards if card.blocks), None)
    if blocking and (battle.settings.rulings is Rulings.STANDARD or gm_is_away(battle)):
        take_default(play, blocking)
        return True
    return False
