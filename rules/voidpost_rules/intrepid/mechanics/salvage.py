"""Who may claim the hulks when a battle ends (R24)."""

from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.flow.ending import victors
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.units import Status
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.intrepid.mechanics.notes import HulkAwarded


def hulks(battle: Battle) -> list[Craft]:
    return [unit for unit in battle.units if isinstance(unit, Craft) and unit.status is Status.HULK and not unit.hidden]


def award(battle: Battle, hulk: Craft) -> HulkAwarded:
    note = HulkAwarded(kind="unclaimed", hulk=hulk.name, square=hulk.square, salvor=hulk.salvor)
    if hulk.salvor:
        note.kind = "recovered" if hulk.salvor in battle.allied(hulk.side) else "claimed"
    return note


class Salvage(CardKind):
    """The victors hold the field unless the GM says otherwise."""

    id = "salvage"
    outlasts_battle = True

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        sides = (Answer(f"side-{number}", side.name) for number, side in enumerate(battle.sides) if side.shown)
        return [*sides, Answer("nobody", "Nobody")]

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        close(ctx, card, answer.label)
        for hulk in hulks(ctx.battle):
            hulk.salvor = "" if answer.id == "nobody" else answer.label
            ctx.record(None, award(ctx.battle, hulk))


SALVAGE = Salvage()


def claim(ctx: CommandContext, hulk: Craft) -> None:
    """At the end of the battle, the hulk goes to the victors, and the GM may rule otherwise."""
    battle, holders = ctx.battle, victors(ctx.battle)
    hulk.salvor = hulk.side if hulk.side in holders else next(iter(holders), "")
    if not hulk.hidden and all(card.kind != SALVAGE.id for card in battle.cards):
        usual = listed(holders, "and") or "nobody"
        SALVAGE.ask(ctx, "Who holds the field?", f"The hulks go to {usual}, unless the GM says otherwise.")
