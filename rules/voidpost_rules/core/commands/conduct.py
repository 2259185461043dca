"""The GM's hold on the battle as a whole: settings, start, pauses, NPC turns, cards and the end."""

from voidpost_rules.core.battle import NpcTurns, Phase, Rulings, TurnOrder
from voidpost_rules.core.clocks import deadline_words, parse_deadline, restart_waits
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command, GmCommand, enrol, named_side
from voidpost_rules.core.dice import seal
from voidpost_rules.core.ending import MAX_EPILOGUE, end, is_ending, teams
from voidpost_rules.core.events import Called, Narrated, Sealed, TurnOpened
from voidpost_rules.core.names import Choice, find, listed, members, tidy_words, whole_number
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Forbidden, Refusal, Stale
from voidpost_rules.core.turns import roll_initiative
from voidpost_rules.core.units import Crew
from voidpost_rules.core.waiting import is_npc_turn, pause, resume, tick

MAX_STAKES = 1000
MAX_NARRATION = 1000
MAX_ROUNDS = 999
FIRST = 99
"""An initiative that no roll reaches."""


class Configure(GmCommand, frozen=True):
    npc_turns: str = ""
    deadline: str = ""
    turn_order: str = ""
    rulings: str = ""
    skip_weekends: bool | None = None
    round_limit: int | None = None

    def run(self, play: Play, actor: Actor) -> None:
        battle, settings, changes = play.battle, play.battle.settings, []
        if self.npc_turns:
            settings.npc_turns = find(members(NpcTurns), self.npc_turns, "npc-turns setting").value
            changes.append(f"NPC turns {settings.npc_turns}")
        if self.turn_order:
            settings.turn_order = find(members(TurnOrder), self.turn_order, "turn order").value
            changes.append(f"turn order by {settings.turn_order}" + (" from the next round" if battle.round else ""))
        if self.rulings:
            settings.rulings = find(members(Rulings), self.rulings, "rulings setting").value
            changes.append(f"rulings {settings.rulings}")
        if self.round_limit is not None:
            settings.round_limit = whole_number(str(self.round_limit), "The round limit", 1, MAX_ROUNDS)
            changes.append(f"round limit {settings.round_limit}")
        if self.deadline:
            settings.deadline = parse_deadline(self.deadline)
            changes.append(f"deadline {deadline_words(settings.deadline)}")
        if self.skip_weekends is not None:
            settings.skip_weekends = self.skip_weekends
            changes.append("weekends skipped" if self.skip_weekends else "weekends counted")
        if self.deadline or self.skip_weekends is not None:
            restart_waits(battle, play.now)
        if changes:
            play.note(None, f"Settings: {', '.join(changes)}.")


def ask_consent(play: Play, change: str) -> None:
    """The stakes have changed, so each player must accept them again."""
    battle = play.battle
    players = [person for person in battle.seated if not person.gm]
    for person in players:
        person.accepted = False
    if players or battle.phase is not Phase.SETUP:
        play.emit(Called(people=[person.id for person in players], text=f"{change} Accept them with /accept."))


class SetStakes(GmCommand, frozen=True):
    text: str

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        stakes = tidy_words(self.text, MAX_STAKES)
        if stakes == battle.stakes:
            raise Refusal("Those are the stakes already.")
        battle.stakes = stakes
        ask_consent(play, f"The stakes are now: {stakes or 'none.'}")


class NameGm(Command, frozen=True):
    """The GM names or dismisses a co-GM. A moderator may do so too, to take over from a GM who has vanished."""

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
        if turn := play.battle.turn:
            play.emit(TurnOpened(round=play.battle.round, name=turn.name))


class End(GmCommand, frozen=True):
    epilogue: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        end(play, self.epilogue)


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
            raise Stale("That button is out of date: its turn is over. Nothing was changed.")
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


class AnswerCard(GmCommand, frozen=True):
    phases = (*UNDER_WAY, Phase.ENDED)
    card: int
    answer: str
    words: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        card = play.battle.card(self.card)
        if card is None:
            raise Stale("That card is out of date: it was settled, undone or ended. Nothing was changed.")
        kind = play.game.cards[card.kind]
        answers = [Choice(answer, answer.id, answer.label) for answer in kind.answers(play.game, play.battle, card)]
        kind.settle(play, card, find(answers, self.answer, "answer").value, tidy_words(self.words, MAX_EPILOGUE))


class Tick(Command, frozen=True):
    phases = tuple(Phase)
    outages: tuple[tuple[float, float], ...] = ()
    """When the bot was down."""

    def run(self, play: Play, actor: Actor) -> None:
        tick(play, self.outages)


class Halt(Command, frozen=True):
    """The bot itself pauses the battle, because it cannot reach the table."""

    phases = tuple(Phase)
    reason: str

    def run(self, play: Play, actor: Actor) -> None:
        pause(play, self.reason)
