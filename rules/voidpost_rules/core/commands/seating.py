"""Taking and leaving seats, character sheets, and being away."""

from voidpost_rules.core.basics.names import Choice, find, fold, listed, unnoted
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import Actor, Command, GmCommand, add_person, known_unit, named_unit, require_gm
from voidpost_rules.core.commands.characters import bring_character
from voidpost_rules.core.flow.seat_sharing import open_sides
from voidpost_rules.core.flow.seats import can_join, flown_for, follow_sheet, leave_seats, seat_choices, take_seats
from voidpost_rules.core.flow.votes import ask_to_join, needs_consent
from voidpost_rules.core.game import Game, Intent
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import SeatsLeft
from voidpost_rules.core.state.notes import Announced, News, SeatsFreed
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Unit, find_unit

ALL = "all"


def _chosen_seats(game: Game, unit: Unit, text: str) -> list[Seat]:
    choices = seat_choices(game, unit)
    if fold(unnoted(text)) == ALL:
        return [seat for seat in unit.seats if seat.player is None]
    if text:
        return [find(choices, _role_meant(game, choices, text), "seat").value]
    free = [choice.value for choice in choices if choice.value.player is None]
    return sorted(free, key=lambda seat: seat.name != unit.helm)[:1]


def _role_meant(game: Game, choices: list[Choice[Seat]], text: str) -> str:
    """People ask for a seat by the name of whoever sits in it, or by another game's word for it."""
    synonyms = next((words for words in game.space.seat_synonyms if fold(text) in words), ())
    return next((word for word in (fold(text), *synonyms) if any(c.key == word for c in choices)), text)


def _seats_of(battle: Battle, person: Person) -> list[tuple[Unit, list[Seat]]]:
    return [(unit, seats) for unit in battle.units if (seats := unit.seats_of(person.id))]


def _check_side(battle: Battle, person: Person, unit: Unit) -> None:
    """Once the battle has started, whoever has seen one side's orders joins another only by the GM's hand."""
    rivals = [side for side in flown_for(battle, person) if side not in battle.allied(unit.side)]
    if battle.is_duel and not rivals and battle.allied(unit.side).isdisjoint(open_sides(battle, person)):
        raise Refusal(f"{unit.side} has more players already. Press Join for a seat on the other side.")
    if not rivals or person.gm:
        return
    if battle.phase is Phase.SETUP:
        raise Refusal(f"You fly for {rivals[0]}. Use /leave before you join another side.")
    advice = "To change sides, ask the GM for /gm assign." if battle.has_gm else "Nobody changes sides."
    raise Refusal(f"You have flown for {rivals[0]} in this battle. {advice}")


def _check_spare(battle: Battle, person: Person, unit: Unit) -> None:
    """Each spare seat brings an action, and with no GM nobody would stop a player from collecting them."""
    if any(ship.active and ship.combatant for ship, _ in _seats_of(battle, person)):
        raise Refusal("With no GM, a spare seat is only for someone who has no other.")
    if free := listed(seat.name for seat in unit.seats if seat.player is None):
        raise Refusal(f"With no GM, the ship's own seats are filled first. Free on {unit.name}: {free}.")


def _unbarred(game: Game, person: Person, unit: Unit, seats: list[Seat], typed: str) -> list[Seat]:
    """Those of the chosen seats that the GM has not taken from them; with none named, any other free seat."""
    allowed = [seat for seat in seats if (unit.id, seat.role) not in person.barred]
    if allowed or not seats:
        return allowed
    free = (choice.value for choice in seat_choices(game, unit) if choice.value.player is None)
    others = [seat for seat in free if (unit.id, seat.role) not in person.barred]
    if typed or not others:
        raise Refusal(f"The GM took {unit.name}'s {seats[0].name} seat from you, and can give it back with /gm assign.")
    return others[:1]


def would_seat(game: Game, battle: Battle, person: Person, unit: Unit) -> bool:
    """Whether `Join` would give them a new seat on this unit, a spare one included."""
    if not can_join(unit):
        return False
    try:
        _check_side(battle, person, unit)
        game.space.check_player(battle, person, unit, Intent.JOIN)
        seats = _chosen_seats(game, unit, "")
        return bool(seats if person.gm else _unbarred(game, person, unit, seats, ""))
    except Refusal:
        return False


def _take_away(ctx: CommandContext, unit: Unit, seats: list[Seat]) -> None:
    for seat in seats:
        assert seat.player is not None
        person = ctx.battle.people[seat.player]
        if (unit.id, seat.role) not in person.barred:
            person.barred.append((unit.id, seat.role))
        leave_seats(ctx, unit, [seat], person)


def withdraw_own_ships(ctx: CommandContext, person: Person, keeping: Unit | None = None) -> None:
    """In a set-up, a player's own ship leaves with them."""
    for unit in [unit for unit in ctx.battle.units if unit.owned_by == person.id and unit is not keeping]:
        if person.id not in unit.players:
            ctx.battle.units.remove(unit)


class Join(Command, frozen=True):
    lasting = True
    ship: str
    seat: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        game, battle = ctx.game, ctx.battle
        unit = known_unit(battle, actor.user, self.ship)
        person = add_person(battle, actor)
        bring_character(battle, person, actor)
        if not can_join(unit):
            others = listed(other.name for other in battle.units if can_join(other))
            failing_that = "The GM can seat you with /gm assign." if battle.has_gm else "Nor is any other ship."
            advice = f"Try {others}." if others else failing_that
            raise Refusal(f"{unit.name} is not open to players. {advice}")
        _check_side(battle, person, unit)
        held = unit.seats_of(person.id)
        seats = _chosen_seats(game, unit, self.seat)
        if not person.gm:
            seats = _unbarred(game, person, unit, seats, self.seat)
        if held and not (self.seat and seats):
            # A second tap on Join takes no second seat.
            seats = held
        if not seats or seats[0].player not in (None, person.id):
            free = listed(choice.name for choice in seat_choices(game, unit) if choice.value.player is None)
            raise Refusal(f"That seat is taken. Free on {unit.name}: {free}." if free else f"{unit.name} is full.")
        person.accepted = True
        person.come_back()
        if seats[0].player is None:
            if seats[0].spare and not battle.has_gm:
                _check_spare(battle, person, unit)
            game.space.check_player(battle, person, unit, Intent.JOIN)
            if needs_consent(battle, person, unit.side):
                ask_to_join(ctx, person, [unit])
            else:
                take_seats(ctx, unit, seats, person)


class Leave(Command, frozen=True):
    lasting = True
    ship: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        person = ctx.battle.person(actor.user)
        held = _seats_of(ctx.battle, person) if person else []
        play = ctx.battle.quick_play
        if play and person and not held and person in ctx.battle.players:
            # They wait for the launch, or have lost their last seat.
            play.joined = [number for number in play.joined if number != person.id]
            person.stranded = False
            return
        if not (person and held):
            raise Refusal("You hold no seat here. Take one with /join.")
        if self.ship:
            named = find_unit([unit for unit, _ in held], self.ship, "ship of yours")
            held = [(unit, seats) for unit, seats in held if unit is named]
        for unit, seats in held:
            leave_seats(ctx, unit, seats, person)
            ctx.record(unit, Announced(News.LEFT_UNIT, people=[person.id]))
        if not self.ship:
            ctx.emit(SeatsLeft(person=person.id))
        if ctx.battle.phase is Phase.SETUP:
            withdraw_own_ships(ctx, person)


class Assign(GmCommand, frozen=True):
    """Seats someone, whoever sat there; with nobody named, frees the seat."""

    lasting = True
    ship: str
    seat: str
    player: Actor | None = None

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit = named_unit(ctx.battle, self.ship)
        if not unit.active:
            raise Refusal(f"{unit.name} {unit.status.predicate}. Name a ship that is in the battle.")
        spare = unit.seat(unnoted(self.seat).strip().lower()) if not self.player else None
        if fold(unnoted(self.seat)) == ALL:
            seats = list(unit.seats)
        else:
            seats = [spare] if spare else _chosen_seats(ctx.game, unit, self.seat)
        if self.player and seats:
            person = add_person(ctx.battle, self.player)
            bring_character(ctx.battle, person, self.player)
            _take_away(ctx, unit, [seat for seat in seats if seat.player not in (None, person.id)])
            roles = {(unit.id, seat.role) for seat in seats}
            person.barred = [place for place in person.barred if place not in roles]
            take_seats(ctx, unit, seats, person)
        elif taken := [seat for seat in seats if seat.player is not None]:
            _take_away(ctx, unit, taken)
            ctx.record(unit, SeatsFreed([seat.name for seat in taken]))
        else:
            raise Refusal("Name a seat that someone holds, or a seat and a player to put in it.")


class SetSheet(Command, frozen=True):
    lasting = True
    user: int
    sheet: dict[str, int] | None

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        person = battle.person(self.user)
        if self.user != actor.user:
            require_gm(battle, actor.user)
        if person is None:
            raise Refusal("They are not in this battle. They can /join it, or you can seat them with /gm assign.")
        if person.has_rolled and not battle.has_gm:
            raise Forbidden("You have rolled in this battle, so your sheet stays as it is until the next.")
        if person.has_rolled and self.user == actor.user and not person.gm:
            raise Forbidden("You have rolled in this battle, so only the GM can change your sheet here.")
        if self.sheet is not None:
            ctx.game.space.check_sheet(self.sheet)
        person.sheet = None if battle.is_duel else self.sheet
        follow_sheet(ctx, person)
        if person.has_rolled:
            ctx.record(None, Announced(News.SHEET_CHANGED, people=[person.id]))


def _check_deputy(battle: Battle, person: Person, deputy: Person) -> None:
    if battle.is_duel and battle.phase is Phase.SETUP:
        raise Refusal("A duel's sides are dealt at its launch. Name your deputy after that.")
    sides = flown_for(battle, person) + flown_for(battle, deputy)
    if deputy is person or (len({battle.side(side).team for side in sides}) > 1 and not deputy.gm):
        raise Refusal("A deputy is someone else, who has not flown for another side.")


class Away(Command, frozen=True):
    lasting = True
    deputy: Actor | None = None
    back: bool = False

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        person = battle.person(actor.user)
        if person is None:
            raise Refusal("You are not in this battle, so nobody waits for you.")
        person.away = person.excused = not self.back
        person.deputy = None
        if self.back:
            ctx.record(None, Announced(News.BACK, people=[person.id]))
        elif self.deputy:
            deputy = add_person(battle, self.deputy)
            _check_deputy(battle, person, deputy)
            person.deputy = deputy.id
            if battle.phase is not Phase.SETUP:
                deputy.side = next(iter(flown_for(battle, person)), deputy.side)
            ctx.record(None, Announced(News.DEPUTY_NAMED, people=[person.id]))
        else:
            ctx.record(None, Announced(News.AWAY, people=[person.id]))
