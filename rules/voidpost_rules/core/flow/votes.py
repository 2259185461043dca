"""With no GM, the players pause, end or give up a battle, and free an absent player's seats, by agreement.

A vote is a card. Its `task` is the motion, its `askers` have agreed, and its `subject` is the player whose seats are to
be freed, or else the one who called it. One No loses it, and silence until the deadline is consent.

A duel has two exceptions, where a side must say Yes: to end it undecided, and to let a latecomer in. The card for that
has the latecomer as its `subject`, and the ship that they ask for as its `unit`.
"""

from contextlib import suppress

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.alerts import alert
from voidpost_rules.core.flow.ending import end, teams
from voidpost_rules.core.flow.seat_sharing import seat_latecomer
from voidpost_rules.core.flow.seats import can_join, leave_seats
from voidpost_rules.core.flow.waiting import pause, stand_in
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card, Phase
from voidpost_rules.core.state.deadlines import start_wait
from voidpost_rules.core.state.messages import Alert, AlertReason
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.quick_play import Motion
from voidpost_rules.core.state.units import Status, Unit

AGREED = Answer("agreed", "Agreed")
_QUESTIONS = {
    Motion.PAUSE: "Pause the battle?",
    Motion.END: "End the battle here, undecided?",
    Motion.SURRENDER: "Surrender, and lose the battle?",
    Motion.FREE_SEATS: "Free an absent player's seats?",
    Motion.ADMIT: "Let a latecomer join?",
}


def topic(motion: Motion, subject: Person, side: str = "") -> str:
    """Two votes on the same topic are one vote. `side` is the one that a latecomer asks to join."""
    details = {Motion.FREE_SEATS: subject.id, Motion.SURRENDER: subject.side, Motion.ADMIT: f"{subject.id} {side}"}
    return f"{motion} {details.get(motion, '')}".strip()


def topic_of(battle: Battle, card: Card) -> str:
    return topic(Motion(card.task), battle.people[card.subject], asked_side(battle, card))


def is_rejected(battle: Battle, asked: str) -> bool:
    """A vote on this topic has been lost in this round."""
    assert battle.quick_play
    return battle.quick_play.rejected.get(asked) == battle.round


def open_vote(ctx: CommandContext, motion: Motion, subject: Person, ship: Unit | None = None) -> Card:
    card = VOTE.ask(ctx, _QUESTIONS[motion], "", ship, subject=subject.id)
    card.task = motion.value
    card.wait = start_wait(ctx.battle.settings, ctx.now)
    return card


def asked_side(battle: Battle, card: Card) -> str:
    """The side that a latecomer asks to join. Empty for any other vote."""
    ship = battle.unit(card.unit)
    return ship.side if ship else ""


def _players_of(battle: Battle, side: str) -> list[Person]:
    return [player for player in battle.players if player.side in battle.allied(side)]


def _is_outvoted(battle: Battle, card: Card, person: Person) -> bool:
    """In a duel, nobody on their side is in favour."""
    if not (battle.is_duel and person.side):
        return False
    return battle.allied(person.side).isdisjoint(battle.people[asker].side for asker in card.askers)


def passes_in_silence(battle: Battle, card: Card) -> bool:
    if card.task == Motion.END:
        return not any(_is_outvoted(battle, card, player) for player in battle.players)
    return card.task != Motion.ADMIT


def voters(battle: Battle, card: Card) -> list[Person]:
    """A player who is away is asked only if they stand to lose the battle or their seats.

    Even then they must have given notice, unless only their opponents are in favour, or only latecomers, since anyone
    can walk in as one.
    """
    assert battle.quick_play
    motion, subject = Motion(card.task), battle.people[card.subject]
    launchers = set(battle.quick_play.joined)
    is_by_latecomers = launchers.isdisjoint(card.askers)
    players = battle.players
    if motion is Motion.SURRENDER:
        players = _players_of(battle, subject.side)
    elif motion is Motion.ADMIT:
        players = _players_of(battle, side) if (side := asked_side(battle, card)) else []

    def has_a_say(person: Person) -> bool:
        is_at_stake = person is subject if motion is Motion.FREE_SEATS else motion is not Motion.PAUSE
        is_unrepresented = _is_outvoted(battle, card, person) or (is_by_latecomers and person.id in launchers)
        is_waited_for = person.excused or is_unrepresented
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


def needs_consent(battle: Battle, person: Person, side: str) -> bool:
    """A seat shows its side's kept orders, so a duel's side chooses who gets one."""
    is_latecomer = battle.is_duel and battle.phase is not Phase.SETUP and not person.side
    return is_latecomer and bool(_players_of(battle, side))


def request_of(battle: Battle, person: Person) -> Card | None:
    """Their open request to join a duel."""
    return next((card for card in _requests(battle) if card.subject == person.id), None)


def _requests(battle: Battle) -> list[Card]:
    return [card for card in battle.cards if card.kind == VOTE.id and card.task == Motion.ADMIT]


def ask_to_join(ctx: CommandContext, person: Person, ships: list[Unit]) -> None:
    """Asks the first ship's side that is free to hear them: one latecomer at a time, and each once a round."""
    battle = ctx.battle
    if request_of(battle, person):
        return
    busy = {asked_side(battle, card) for card in _requests(battle)}
    free = [ship for ship in ships if ship.side not in busy]
    if not free:
        raise Refusal("Someone else is asking for that seat. Press Join again once they have their answer.")
    for ship in free:
        if not is_rejected(battle, topic(Motion.ADMIT, person, ship.side)):
            open_vote(ctx, Motion.ADMIT, person, ship)
            return
    raise Refusal("They have said no in this round. You can follow the duel with /status, and ask again in the next.")


def _admit(ctx: CommandContext, person: Person, side: str) -> None:
    """If the seat has gone meanwhile, they can still press Join for the next that is free."""
    person.side = side
    person.come_back()
    with suppress(Refusal):
        ship = seat_latecomer(ctx, person)
        alert(ctx, [person.id], Alert(AlertReason.ADMITTED), ship)


def _surrender(ctx: CommandContext, side: str) -> None:
    battle = ctx.battle
    own = battle.allied(side)
    rivals = teams(battle, [unit for unit in battle.units if unit.side in battle.hostile(side)])
    for unit in battle.units:
        if unit.side in own and unit.active and unit.combatant and ctx.game.is_ship(unit):
            ctx.take_out(unit, Status.SURRENDERED, Announced(News.SURRENDERED))
    ctx.settle_effects()
    end(ctx, winner=next((other.name for other in battle.sides if other.team in rivals and other.shown), ""))


def _free_seats(ctx: CommandContext, person: Person) -> None:
    for unit in ctx.battle.units:
        if unit.active and (seats := unit.seats_of(person.id)):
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
        if card.task == Motion.ADMIT:
            # As someone's deputy, they may have seen the other side's orders since they asked.
            ship, latecomer = battle.unit(card.unit), battle.people[card.subject]
            return not (ship and can_join(ship) and latecomer.user) or bool(latecomer.side)
        return card.task == Motion.FREE_SEATS and battle.people[card.subject] not in absentees(battle)

    def rule_without_gm(self, ctx: CommandContext, card: Card) -> None:
        """The count is taken after every command, since a voter may have left or gone away."""
        battle = ctx.battle
        at_the_table = {person.id for player in battle.players for person in (player, stand_in(battle, player.id))}
        if card.task == Motion.ADMIT:
            # One Yes is enough, as any one of them can name a deputy.
            if card.askers or not voters(battle, card):
                close(ctx, card, "Agreed.")
                _admit(ctx, battle.people[card.subject], asked_side(battle, card))
        elif at_the_table.isdisjoint(card.askers):
            close(ctx, card, "Whoever asked has left.")
        elif not undecided(battle, card):
            self.settle(ctx, card, AGREED, "")

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        if not passes_in_silence(ctx.battle, card):
            close(ctx, card, "No answer, so it lapses.")
            return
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
