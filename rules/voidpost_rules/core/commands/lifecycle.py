"""The GM's commands for the battle as a whole: its start, pauses, NPC turns, cards and end."""

from voidpost_rules.core.basics.dice import seal
from voidpost_rules.core.basics.names import Choice, find, listed, tidy_prose, tidy_words
from voidpost_rules.core.basics.refusals import CardGone, Forbidden, Refusal, TurnOver
from voidpost_rules.core.commands.base import (
    UNDER_WAY,
    Actor,
    Command,
    GmCommand,
    add_person,
    named_side,
    no_gm_refusal,
)
from voidpost_rules.core.flow.ending import MAX_EPILOGUE, end, is_ending, teams
from voidpost_rules.core.flow.seats import bind_crew
from voidpost_rules.core.flow.turns import roll_initiative
from voidpost_rules.core.flow.waiting import is_npc_turn, pause, resume
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card, Phase
from voidpost_rules.core.state.events import Narrated, Sealed, TurnOpened
from voidpost_rules.core.state.notes import Announced, FirstTurnGiven, News
from voidpost_rules.core.state.units import Crew

MAX_NARRATION = 1000
FIRST = 99
"""An initiative that no roll reaches."""


class NameGm(Command, frozen=True):
    """The GM names or dismisses a co-GM. A moderator may do so too, to take over from a GM who has vanished."""

    lasting = True
    who: Actor
    dismiss: bool = False

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        if not battle.has_gm:
            raise Forbidden(f"{no_gm_refusal(battle)} A moderator can end it with /battle end.")
        asker = battle.person(actor.user)
        if not (actor.moderator or (asker and asker.gm)):
            raise Forbidden("Only the GM, or a member who can manage this channel, can name a GM.")
        person = add_person(battle, self.who)
        is_by_another = person.user != actor.user
        person.only_named = is_by_another and (person.only_named or not person.gm)
        person.gm = not self.dismiss
        person.come_back()
        if not battle.gms:
            raise Refusal("A battle needs a GM. Name another first.")
        ctx.record(None, Announced(News.GM_DISMISSED if self.dismiss else News.GM_NAMED, people=[person.id]))


class Start(GmCommand, frozen=True):
    phases = (Phase.SETUP,)
    first: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        if len(teams(battle, battle.units)) < 2:
            raise Refusal("A battle needs ships on two hostile sides. Add them with /ship add.")
        if undecided := [person.name for person in battle.seated if not person.accepted]:
            raise Refusal(f"The stakes changed after {listed(undecided, 'and')} joined. They can /accept or /leave.")
        battle.phase = Phase.RUNNING
        battle.downtime_until = ctx.now
        ctx.emit(Sealed(seal=seal(battle.secret)))
        for unit in battle.units:
            unit.joinable = unit.crew is Crew.PLAYERS
            ctx.game.rules(unit).begin(ctx, unit)
            bind_crew(battle, unit)
        roll_initiative(ctx)
        named = named_side(battle, self.first) if self.first else None
        leading = [named] if named else [side for side in battle.sides if side.first]
        for slot in battle.initiative:
            if battle.side(slot.side) in leading:
                slot.initiative += FIRST
        if named and named.shown:
            ctx.record(None, FirstTurnGiven(named.name))


class Pause(GmCommand, frozen=True):
    phases = (Phase.RUNNING,)

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        pause(ctx, Announced(News.PAUSED))


class Resume(GmCommand, frozen=True):
    phases = (Phase.PAUSED,)

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        resume(ctx)
        ctx.record(None, Announced(News.RESUMED))
        if (turn := ctx.battle.turn) and not turn.is_secret:
            ctx.emit(TurnOpened(round=ctx.battle.round, name=turn.name))


class End(GmCommand, frozen=True):
    epilogue: str = ""
    winner: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        end(ctx, self.epilogue, self.winner and named_side(ctx.battle, self.winner).name)


class Narrate(GmCommand, frozen=True):
    text: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        ctx.emit(Narrated(text=tidy_prose(self.text, MAX_NARRATION), by=add_person(ctx.battle, actor).id))


class Skip(GmCommand, frozen=True):
    """Stops waiting: the autopilot plays whatever is left of this turn."""

    phases = (Phase.RUNNING,)
    narration: str = ""
    turn: int | None = None

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle, turn = ctx.battle, ctx.battle.turn
        if turn and self.turn not in (None, turn.id):
            raise TurnOver
        if turn is None or turn.released or is_ending(battle):
            raise Refusal(f"The turn waits for a ruling: {listed(c.title for c in battle.cards if c.blocks)}")
        self.announce(ctx)
        if self.narration.strip():
            Narrate(self.narration).run(ctx, actor)
        turn.release()
        if not any(unit.players for unit in battle.units if unit.active):
            battle.heard_round = battle.round

    def announce(self, ctx: CommandContext) -> None:
        ctx.record(None, Announced(News.TURN_SKIPPED))


class RunNpcTurn(Skip, frozen=True):
    def announce(self, ctx: CommandContext) -> None:
        if not is_npc_turn(ctx.battle):
            raise Refusal("It is the players' turn. To stop waiting for them, use /gm skip.")


def standing_card(battle: Battle, card_id: int) -> Card:
    if card := battle.card(card_id):
        return card
    raise CardGone


def answer_choices(game: Game, battle: Battle, card: Card) -> list[Choice[Answer]]:
    offered = game.cards[card.kind].answers(game, battle, card)
    return [Choice(answer, answer.id, answer.label, former_keys=answer.former_ids) for answer in offered]


class AnswerCard(GmCommand, frozen=True):
    phases = (*UNDER_WAY, Phase.ENDED)
    card: int
    answer: str
    words: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        card = standing_card(ctx.battle, self.card)
        kind = ctx.game.cards[card.kind]
        answers = answer_choices(ctx.game, ctx.battle, card)
        answer = find(answers, self.answer, "answer").value
        words = tidy_words(self.words, MAX_EPILOGUE)
        # Where the answer has no use for the GM's words, they are told as narration.
        narration = Narrated(text=words, by=add_person(ctx.battle, actor).id) if words and not answer.prompt else None
        if narration and not kind.takes_narration:
            ctx.emit(narration)
        kind.settle(ctx, card, answer, words)
        if narration and kind.takes_narration:
            ctx.emit(narration)
