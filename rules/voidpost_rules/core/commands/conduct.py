"""The GM's hold on the battle as a whole: its start, pauses, NPC turns, cards and end."""

from voidpost_rules.core.battle import Battle, Card, Phase
from voidpost_rules.core.cards import Answer
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command, GmCommand, enrol, named_side
from voidpost_rules.core.dice import seal
from voidpost_rules.core.ending import MAX_EPILOGUE, end, is_ending, teams
from voidpost_rules.core.events import Narrated, Sealed, TurnOpened
from voidpost_rules.core.game import Game
from voidpost_rules.core.names import Choice, find, listed, tidy_words
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import CardGone, Forbidden, Refusal, TurnOver
from voidpost_rules.core.turns import roll_initiative
from voidpost_rules.core.units import Crew
from voidpost_rules.core.waiting import is_npc_turn, pause, resume

MAX_NARRATION = 1000
FIRST = 99
"""An initiative that no roll reaches."""


class NameGm(Command, frozen=True):
    """The GM names or dismisses a co-GM. A moderator may do so too, to take over from a GM who has vanished."""

    lasting = True
    who: Actor
    dismiss: bool = False

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        asker = battle.person(actor.user)
        if not (actor.moderator or (asker and asker.gm)):
            raise Forbidden("Only the GM, or a member who can manage this channel, can name a GM.")
        person = enrol(battle, self.who)
        person.gm, person.away = not self.dismiss, False
        if not battle.gms:
            raise Refusal("A battle needs a GM. Name another first.")
        play.note_person(person, "is no longer a GM." if self.dismiss else "is now a GM of this battle.")


class Start(GmCommand, frozen=True):
    phases = (Phase.SETUP,)
    first: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        if len(teams(battle, battle.units)) < 2:
            raise Refusal("A battle needs ships on two hostile sides. Add them with /ship add.")
        if undecided := [person.name for person in battle.seated if not person.accepted]:
            raise Refusal(f"The stakes changed after {listed(undecided, 'and')} joined. They can /accept or /leave.")
        battle.phase, battle.downtime_until = Phase.RUNNING, play.now
        play.emit(Sealed(seal=seal(battle.secret)))
        for unit in battle.units:
            unit.joinable = unit.crew is Crew.PLAYERS
            play.game.rules(unit).begin(play, unit)
            for player in unit.players:
                battle.people[player].side = unit.side
        roll_initiative(play)
        if self.first:
            side = named_side(battle, self.first).name
            for slot in battle.initiative:
                slot.initiative += FIRST * (slot.side == side)
            if battle.side(side).shown:
                play.note(None, f"The GM gives the first turn to {side}.")


class Pause(GmCommand, frozen=True):
    phases = (Phase.RUNNING,)

    def run(self, play: Play, actor: Actor) -> None:
        pause(play, "The battle is paused. The clock is stopped, and orders are kept until it resumes.")


class Resume(GmCommand, frozen=True):
    phases = (Phase.PAUSED,)

    def run(self, play: Play, actor: Actor) -> None:
        resume(play)
        play.note(None, "The battle resumes.")
        if (turn := play.battle.turn) and not turn.is_secret:
            play.emit(TurnOpened(round=play.battle.round, name=turn.name))


class End(GmCommand, frozen=True):
    epilogue: str = ""
    winner: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        end(play, self.epilogue, self.winner and named_side(play.battle, self.winner).name)


class Narrate(GmCommand, frozen=True):
    text: str

    def run(self, play: Play, actor: Actor) -> None:
        play.emit(Narrated(text=tidy_words(self.text, MAX_NARRATION), by=enrol(play.battle, actor).id))


class Skip(GmCommand, frozen=True):
    """Stops waiting: the autopilot plays whatever is left of this turn."""

    phases = (Phase.RUNNING,)
    narration: str = ""
    turn: int | None = None

    def run(self, play: Play, actor: Actor) -> None:
        battle, turn = play.battle, play.battle.turn
        if turn and self.turn not in (None, turn.id):
            raise TurnOver
        if turn is None or turn.released or is_ending(battle):
            raise Refusal(f"The turn waits for a ruling: {listed(c.title for c in battle.cards if c.blocks)}")
        self.announce(play)
        if self.narration.strip():
            Narrate(self.narration).run(play, actor)
        turn.released, turn.wait = True, None
        if not any(unit.players for unit in battle.units if unit.active):
            battle.heard_round = battle.round

    def announce(self, play: Play) -> None:
        play.note(None, "The GM moves the turn on.")


class RunNpcTurn(Skip, frozen=True):
    def announce(self, play: Play) -> None:
        if not is_npc_turn(play.battle):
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

    def run(self, play: Play, actor: Actor) -> None:
        card = standing_card(play.battle, self.card)
        kind = play.game.cards[card.kind]
        answers = answer_choices(play.game, play.battle, card)
        answer, words = find(answers, self.answer, "answer").value, tidy_words(self.words, MAX_EPILOGUE)
        if words and not answer.prompt:
            # The answer has no use for the GM's words, so they are told as narration.
            play.emit(Narrated(text=words, by=enrol(play.battle, actor).id))
        kind.settle(play, card, answer, words)
