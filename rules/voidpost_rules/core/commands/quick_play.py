"""The commands of a table with no GM: gathering, launching, and deciding things together."""

from copy import deepcopy
from typing import ClassVar

from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command, add_person
from voidpost_rules.core.commands.characters import bring_character
from voidpost_rules.core.commands.lifecycle import Resume, Start, standing_card
from voidpost_rules.core.flow.ending import end
from voidpost_rules.core.flow.seat_sharing import FormerSeat, deal_seats, keep_seats, seat_latecomer, shares_for
from voidpost_rules.core.flow.seats import own_units
from voidpost_rules.core.flow.votes import (
    VOTE,
    absentees,
    ask_to_join,
    is_rejected,
    needs_consent,
    open_vote,
    topic,
    topic_of,
    voters,
)
from voidpost_rules.core.flow.waiting import stand_in
from voidpost_rules.core.game.cards import close, redraw
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.quick_play import Mode, Motion, QuickPlay
from voidpost_rules.core.state.settings import NpcTurns, Rulings, Settings
from voidpost_rules.core.state.units import Crew

MAX_JOINED = 8
LIVE_DEADLINE = 15 * 60
"""In seconds, for a table that plays in one sitting."""


def quick_play_of(battle: Battle) -> QuickPlay:
    if battle.quick_play is None:
        raise Refusal("This battle has a GM, who decides that.")
    return battle.quick_play


def _player(battle: Battle, actor: Actor) -> Person:
    """Someone who plays, or answers for a player. Asking brings them back, if they were away."""
    person = battle.person(actor.user)
    if not (person and any(person in (player, stand_in(battle, player.id)) for player in battle.players)):
        raise Forbidden("Only those who play can do that. Press Join first.")
    person.come_back()
    return person


class QuickPlayCommand(Command, frozen=True):
    lasting: ClassVar[bool] = True

    def admit(self, battle: Battle, actor: Actor) -> None:
        quick_play_of(battle)
        super().admit(battle, actor)


def _find_seats(ctx: CommandContext, person: Person) -> None:
    ships = [ship for ship, _ in shares_for(ctx.game, ctx.battle, person)]
    if needs_consent(ctx.battle, person, ships[0].side):
        ask_to_join(ctx, person, ships)
    else:
        seat_latecomer(ctx, person)


class JoinTable(QuickPlayCommand, frozen=True):
    """Before the launch it only puts their name down; afterwards it finds them seats, or asks a duel's side."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        joined = quick_play_of(battle).joined
        person = add_person(battle, actor)
        bring_character(battle, person, actor)
        person.come_back()
        if battle.phase is not Phase.SETUP:
            if not any(person.id in unit.players and unit.combatant for unit in own_units(battle, person)):
                _find_seats(ctx, person)
        elif person.id not in joined:
            if len(joined) == MAX_JOINED:
                raise Refusal(
                    f"A mission is made for at most {MAX_JOINED}. Press Join after the launch for any seat left."
                )
            joined.append(person.id)


class SetPace(QuickPlayCommand, frozen=True):
    phases = (Phase.SETUP,)
    live: bool

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        _player(ctx.battle, actor)
        ctx.battle.settings.deadline = LIVE_DEADLINE if self.live else Settings().deadline


def check_launch(battle: Battle, actor: Actor) -> None:
    """Can be asked before the mission is made, which is costly."""
    play = quick_play_of(battle)
    person = battle.person(actor.user)
    if battle.phase is not Phase.SETUP:
        raise Refusal("This mission has been launched already." if battle.round else "This mission was called off.")
    if not (person and person.id in play.joined):
        raise Forbidden("Only those who play can launch. Press Join first.")
    if play.mode is Mode.DUEL and len(play.joined) < 2:
        raise Refusal("A duel needs a second player, who presses Join. To play alone, use /play with mode: crew.")


class Launch(Command, frozen=True):
    set_up: Battle
    """The mission, staged. Whoever staged it is no part of the battle."""
    places: list[FormerSeat] | None = None
    """Where a crew that has flown these ships before sat."""

    def admit(self, battle: Battle, actor: Actor) -> None:
        check_launch(battle, actor)

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        lobby, battle = ctx.battle, deepcopy(self.set_up)
        battle.people, battle.quick_play, battle.secret = lobby.people, lobby.quick_play, lobby.secret
        battle.settings.deadline = lobby.settings.deadline
        battle.settings.npc_turns = NpcTurns.AUTO
        battle.settings.rulings = Rulings.STANDARD
        for unit in battle.units:
            unit.joinable = unit.crew is Crew.PLAYERS
        ctx.battle = battle
        people = [battle.people[number] for number in quick_play_of(lobby).joined]
        if self.places is None:
            deal_seats(ctx, people)
        else:
            keep_seats(ctx, people, self.places)
        Start().run(ctx, actor)


class CallVote(QuickPlayCommand, frozen=True):
    """Calling a vote that is already open agrees to it."""

    phases = UNDER_WAY
    motion: Motion
    absentee: int = 0
    """The person whose seats are to be freed."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        caller = _player(battle, actor)
        subject = self._absentee(battle) if self.motion is Motion.FREE_SEATS else caller
        asked = topic(self.motion, subject)
        if self.motion is Motion.ADMIT:
            raise Refusal("A latecomer asks for that, by pressing Join.")
        if self.motion is Motion.PAUSE and battle.phase is Phase.PAUSED:
            raise Refusal("The battle is paused already. Any player can go on with /battle resume.")
        for card in battle.cards:
            if card.kind == VOTE.id and topic_of(battle, card) == asked:
                CastVote(card.id, agree=True).run(ctx, actor)
                return
        if is_rejected(battle, asked):
            raise Refusal("The table has said no to that in this round. You can ask again in the next, or /leave.")
        open_vote(ctx, self.motion, subject).askers = [caller.id]

    def _absentee(self, battle: Battle) -> Person:
        for person in absentees(battle):
            if person.id == self.absentee:
                return person
        raise Refusal("Seats can be freed only once their player is away, or has missed a deadline.")


class CastVote(QuickPlayCommand, frozen=True):
    phases = UNDER_WAY
    card: int
    agree: bool

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        card = standing_card(battle, self.card)
        if card.kind != VOTE.id:
            raise Refusal("That card is no vote.")
        person = _player(battle, actor)
        if person not in voters(battle, card):
            raise Forbidden("That is for the other side to decide.")
        if not self.agree:
            is_withdrawn = card.askers == [person.id]
            if not is_withdrawn:
                quick_play_of(battle).rejected[topic_of(battle, card)] = battle.round
            close(ctx, card, "Withdrawn." if is_withdrawn else "Not agreed.")
        elif person.id not in card.askers:
            card.askers.append(person.id)
            redraw(ctx, card)


class ResumeTogether(QuickPlayCommand, frozen=True):
    """A pause lasts only while everyone wants it, so any player ends it."""

    phases = (Phase.PAUSED,)

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        _player(ctx.battle, actor)
        Resume().run(ctx, actor)


class EndAsModerator(QuickPlayCommand, frozen=True):
    def run(self, ctx: CommandContext, actor: Actor) -> None:
        if not actor.moderator:
            raise Forbidden("Only a member who can manage this channel can end the battle without a vote.")
        ctx.record(None, Announced(News.ENDED_BY_MODERATOR))
        end(ctx)
