"""With no GM, the players pause, end or give up a battle, and free an absent player's seats, by agreement.

A vote is a card. Its `task` is the motion, its `askers` have agreed, and its `subject` is the player whose seats are to
be freed, or else the one who called it. One No loses it, and silence until the deadline is consent.
"""

from voidpost_rules.core.flow.ending import end, teams
from voidpost_rules.core.flow.seats import leave_seats
from voidpost_rules.core.flow.waiting import pause, stand_in
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card, Phase
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.quick_play import Motion
from voidpost_rules.core.state.units import Status

AGREED = Answer("agreed", "Agreed")


def voters(battle: Battle, card: Card) -> list[Person]:
    """A player who is away is asked only if they stand to lose the battle or their seats.

    Even then they must have given notice, unless only latecomers are in favour, since anyone can walk in as one.
    """
    assert battle.quick_play
    motion, subject = Motion(card.task), battle.people[card.subject]
    launchers = set(battle.quick_play.joined)
    is_by_latecomers = launchers.isdisjoint(card.askers)
    players = battle.players
    if motion is Motion.SURRENDER:
        players = [player for player in players if player.side in battle.allied(subject.side)]

    def has_a_say(person: Person) -> bool:
        is_at_stake = motion in (Motion.END, Motion.SURRENDER) or (motion is Motion.FREE_SEATS and person is subject)
        is_waited_for = person.excused or (is_by_latecomers and person.id in launchers)
        return not person.away or (is_waited_for and is_at_stake)

    speakers = {speaker.id: speaker for speaker in (stand_in(battle, player.id) for player in players)}
    return [person for person in speakers.values() if has_a_say(person)]


def undecided(battle: Battle, card: Card) -> list[Person]:
    """Those whom the vote still waits for."""
    return [person for person in voters(battle, card) if person.id not in card.askers]


def absentees(battle: Battle) -> list[Person]:
    """The players whose seats a vote can free. One who has a deputy holds nobody up."""
    aboard = {player for unit in battle.units if unit.active for player in unit.players}
    return [person for person in battle.people if person.id in aboard and stand_in(battle, person.id).away]


def _surrender(ctx: CommandContext, side: str) -> None:
    battle = ctx.battle
    own = battle.allied(side)
    rivals = teams(battle, [unit for unit in battle.units if unit.side in battle.hostile(side)])
    for unit in battle.units:
        if unit.side in own and unit.active and unit.combatant and isinstance(unit, ctx.game.space.kind):
            ctx.take_out(unit, Status.SURRENDERED, Announced(News.SURRENDERED))
    ctx.settle_effects()
    end(ctx, winner=next((other.name for other in battle.sides if other.team in rivals and other.shown), ""))


def _free_seats(ctx: CommandContext, person: Person) -> None:
    for unit in ctx.battle.units:
        if unit.active and (seats := [seat for seat in unit.seats if seat.player == person.id]):
            leave_seats(ctx, unit, seats, person)
    ctx.record(None, Announced(News.SEATS_FREED, people=[person.id]))


class Vote(CardKind):
    id = "vote"
    is_about_person = True

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return [AGREED]

    def default_for(self, game: Game, battle: Battle, card: Card) -> str:
        return AGREED.id

    def is_moot(self, battle: Battle, card: Card) -> bool:
        if card.task == Motion.PAUSE:
            return battle.phase is not Phase.RUNNING
        return card.task == Motion.FREE_SEATS and battle.people[card.subject] not in absentees(battle)

    def rule_without_gm(self, ctx: CommandContext, card: Card) -> None:
        """The count is taken after every command, since a voter may have left or gone away."""
        battle = ctx.battle
        at_the_table = {person.id for player in battle.players for person in (player, stand_in(battle, player.id))}
        if at_the_table.isdisjoint(card.askers):
            close(ctx, card, "Whoever asked has left.")
        elif not undecided(battle, card):
            self.settle(ctx, card, AGREED, "")

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        close(ctx, card, "Nobody objected." if undecided(ctx.battle, card) else "Agreed.")
        subject = ctx.battle.people[card.subject]
        match Motion(card.task):
            case Motion.PAUSE:
                pause(ctx, Announced(News.PAUSED))
            case Motion.END:
                ctx.record(None, Announced(News.ENDED_BY_VOTE))
                end(ctx)
            case Motion.SURRENDER:
                _surrender(ctx, subject.side)
            case Motion.FREE_SEATS:
                _free_seats(ctx, subject)


VOTE = Vote()
