"""Taking and leaving seats, character sheets, and being away."""

from voidpost_rules.core.battle import Battle, Person, Phase
from voidpost_rules.core.commands.base import Actor, Command, GmCommand, enrol, named_unit, require_gm
from voidpost_rules.core.commands.ordering import own_units
from voidpost_rules.core.game import Game
from voidpost_rules.core.muster import Muster, muster
from voidpost_rules.core.names import Choice, find, fold, listed
from voidpost_rules.core.outlook import refresh
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Forbidden, Refusal
from voidpost_rules.core.units import Crew, Progress, Seat, Sight, Unit
from voidpost_rules.core.views import Audience, view

ALL = "all"
MAX_SEATS = 20
_SYNONYMS = (("bridge", "pilot", "helm"), ("gunnery", "gunner", "guns"), ("comms", "communications"))


def can_join(unit: Unit) -> bool:
    return unit.joinable and unit.active and unit.sight is Sight.OPEN


def seat_choices(game: Game, unit: Unit) -> list[Choice[Seat]]:
    """Its seats, and a new one for each role that has room for another hand."""
    spares = []
    for role in game.rules(unit).spare_roles(unit) if len(unit.seats) < MAX_SEATS else []:
        number = next(n for n in (0, *range(2, MAX_SEATS + 2)) if not unit.seat(Seat(role, n).name))
        spares.append(Seat(role, number, spare=True))
    named = [Choice(seat, seat.name, seat.name) for seat in unit.seats if not seat.spare]
    return named + [Choice(seat, seat.role, seat.role) for seat in spares]


def _chosen_seats(game: Game, unit: Unit, text: str) -> list[Seat]:
    choices = seat_choices(game, unit)
    if fold(text) == ALL:
        return [seat for seat in unit.seats if seat.player is None]
    if text:
        return [find(choices, _role_meant(choices, text), "seat").value]
    free = [choice.value for choice in choices if choice.value.player is None]
    return sorted(free, key=lambda seat: seat.name != unit.helm)[:1]


def _role_meant(choices: list[Choice[Seat]], text: str) -> str:
    """People ask for a seat by the name of whoever sits in it, or by another game's word for it."""
    synonyms = next((words for words in _SYNONYMS if fold(text) in words), ())
    return next((word for word in (fold(text), *synonyms) if any(c.key == word for c in choices)), text)


def seat_player(play: Play, unit: Unit, seats: list[Seat], person: Person) -> None:
    for seat in seats:
        seat.player = person.id
        if seat.spare and not unit.seat(seat.name):
            unit.seats.append(seat)
    was_npc, unit.crew, unit.joinable = unit.crew is not Crew.PLAYERS, Crew.PLAYERS, True
    if was_npc and not play.battle.is_acting(unit):
        refresh(play.game, play.battle, unit)
    if play.battle.phase is not Phase.SETUP:
        play.game.rules(unit).begin(play, unit)
    play.note_person(person, f"joins {unit.name}: {listed((seat.name for seat in seats), 'and')}.", unit)


def unseat(unit: Unit, seats: list[Seat]) -> None:
    for seat in seats:
        seat.player, seat.posts = None, []
        unit.kept = [order for order in unit.kept if order.seat != seat.name]
        if seat.spare:
            unit.seats.remove(seat)
        elif seat.progress is Progress.GIVEN:
            seat.progress = Progress.OPEN


def _seats_of(battle: Battle, person: Person) -> list[tuple[Unit, list[Seat]]]:
    held = ((unit, [seat for seat in unit.seats if seat.player == person.id]) for unit in battle.units)
    return [(unit, seats) for unit, seats in held if seats]


class Join(Command, frozen=True):
    ship: str
    seat: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        game, battle = play.game, play.battle
        seen = view(game, battle, Audience.of(battle, actor.user))
        unit = battle.unit(named_unit(seen, self.ship).id)
        assert unit
        person = enrol(battle, actor)
        if not can_join(unit):
            others = listed(other.name for other in seen.units if can_join(other))
            advice = f"Try {others}." if others else "The GM can seat you with /gm assign."
            raise Refusal(f"{unit.name} is not open to players. {advice}")
        rivals = [own for own in own_units(battle, person) if own.side not in battle.allied(unit.side)]
        if rivals and not person.gm:
            raise Refusal(f"You fly for {rivals[0].side}. Use /leave before you join another side.")
        held = [seat for seat in unit.seats if seat.player == person.id]
        seats = _chosen_seats(game, unit, self.seat)
        if held and not (self.seat and seats):
            # A second tap on Join takes no second seat.
            seats = held
        if not seats or seats[0].player not in (None, person.id):
            free = listed(choice.name for choice in seat_choices(game, unit) if choice.value.player is None)
            raise Refusal(f"That seat is taken. Free on {unit.name}: {free}." if free else f"{unit.name} is full.")
        person.accepted, person.away, person.deputy = True, False, None
        if seats[0].player is None:
            game.space.check_join(battle, person)
            seat_player(play, unit, seats, person)
            game.space.welcome(play, unit, person)


class BringShip(Command, frozen=True):
    """A player adds a ship of their own and takes a seat on it. Once the battle has started, only the GM adds ships."""

    phases = (Phase.SETUP,)
    template: Unit
    side: str = ""
    """Left empty, it is the side that they, or else the other players, fly for."""
    seat: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        crewed = own_units(battle, enrol(battle, actor)) or [u for u in battle.units if u.crew is Crew.PLAYERS]
        side = self.side or next((unit.side for unit in crewed if not unit.hidden), "")
        if not side:
            raise Refusal("Say which side your ship is on.")
        (unit,) = muster(play, Muster(self.template.hull, side, crew=Crew.PLAYERS), self.template)
        Join(unit.callsign, self.seat).run(play, actor)


class Leave(Command, frozen=True):
    ship: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        person = play.battle.person(actor.user)
        held = _seats_of(play.battle, person) if person else []
        if not (person and held):
            raise Refusal("You hold no seat here. Take one with /join.")
        if self.ship:
            named = find([unit.choice for unit, _ in held], self.ship, "ship of yours").value
            held = [(unit, seats) for unit, seats in held if unit is named]
        for unit, seats in held:
            unseat(unit, seats)
            play.note_person(person, f"leaves {unit.name}.", unit)


class Assign(GmCommand, frozen=True):
    """Seats someone, whoever sat there; with nobody named, frees the seat."""

    ship: str
    seat: str
    player: Actor | None = None

    def run(self, play: Play, actor: Actor) -> None:
        unit = named_unit(play.battle, self.ship)
        if not unit.active:
            raise Refusal(f"{unit.name} is {unit.status}. Name a ship that is in the battle.")
        spare = unit.seat(self.seat.strip().lower()) if not self.player else None
        seats = list(unit.seats) if fold(self.seat) == ALL else [spare] if spare else None
        seats = seats or _chosen_seats(play.game, unit, self.seat)
        if self.player and seats:
            person = enrol(play.battle, self.player)
            seat_player(play, unit, seats, person)
            play.game.space.welcome(play, unit, person)
        elif taken := [seat for seat in seats if seat.player is not None]:
            unseat(unit, taken)
            play.note(unit, f"has nobody at {listed((seat.name for seat in taken), 'and')} now.")
        else:
            raise Refusal("Name a seat that someone holds, or a seat and a player to put in it.")


class AcceptStakes(Command, frozen=True):
    def run(self, play: Play, actor: Actor) -> None:
        person = play.battle.person(actor.user)
        if not person or person.accepted:
            raise Refusal("You have nothing to accept. Joining a ship accepts the stakes.")
        person.accepted = True
        play.note_person(person, "accepts the stakes.")


class SetSheet(Command, frozen=True):
    user: int
    sheet: dict[str, int] | None

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        person = battle.person(self.user)
        if self.user != actor.user:
            require_gm(battle, actor.user)
        if person is None:
            raise Refusal("They are not in this battle. They can /join it, or you can seat them with /gm assign.")
        if person.has_rolled and self.user == actor.user and not person.gm:
            raise Forbidden("You have rolled in this battle, so only the GM can change your sheet here.")
        if self.sheet is not None:
            play.game.space.check_sheet(self.sheet)
        person.sheet = self.sheet
        for unit, _ in _seats_of(battle, person) if battle.phase is not Phase.SETUP else []:
            play.game.rules(unit).begin(play, unit)
        if person.has_rolled:
            play.note_person(person, "has a changed character sheet, by the GM's hand.")


class Away(Command, frozen=True):
    deputy: Actor | None = None
    back: bool = False

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        person = battle.person(actor.user)
        if person is None:
            raise Refusal("You are not in this battle, so nobody waits for you.")
        person.away, person.deputy = not self.back, None
        if self.back:
            play.note_person(person, "is back.")
        elif self.deputy:
            deputy = enrol(battle, self.deputy)
            sides = {unit.side for one in (person, deputy) for unit in own_units(battle, one)}
            if deputy is person or (len({battle.side(side).team for side in sides}) > 1 and not deputy.gm):
                raise Refusal("A deputy is someone else, who does not fly for another side.")
            person.deputy = deputy.id
            play.note_person(person, "is away until their next order, and has named a deputy.")
        else:
            play.note_person(person, "is away until their next order. Nobody waits for them.")
