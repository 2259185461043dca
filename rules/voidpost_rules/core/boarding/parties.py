"""Troops and players on their way onto a deck, and off it again."""

from itertools import count
from typing import NamedTuple

from voidpost_rules.core.basics.grid import Facing, Pose, Silhouette, Square
from voidpost_rules.core.basics.names import MAX_NAME, fold
from voidpost_rules.core.basics.offensive import is_offensive
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.boarding.melee import GroundAttack, is_crowded_out
from voidpost_rules.core.boarding.notes import PlayerDisplaced, SquadOut
from voidpost_rules.core.boarding.squads import LEADER, Makeup, Squad, deck_of, plan_for
from voidpost_rules.core.deployment.callsigns import taken_callsigns
from voidpost_rules.core.deployment.launching import MAX_UNITS, dismiss, launch
from voidpost_rules.core.flow.seats import seat_choices, seat_player, unseat
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.units import Crew, Status, Unit

PLATOON_HP = 4
PARTY_HP = 2
_NOUNS = {Makeup.PLATOON: ("platoon", "PLT"), Makeup.CREW: ("crew", "CRW"), Makeup.CHARACTER: ("party", "PTY")}


class Volunteer(NamedTuple):
    person: Person
    posts: list[str]
    """The seats that they have left."""


def check_room(battle: Battle, wanted: int) -> None:
    if len(battle.units) + wanted > MAX_UNITS:
        raise Refusal(f"That needs {wanted} more units, and a battle holds at most {MAX_UNITS}. Ask the GM for room.")


def volunteer(ctx: CommandContext, ship: Unit, player: int) -> Volunteer:
    seats = ship.seats_of(player)
    posts = [post for seat in seats for post in seat.posts or [seat.name]]
    unseat(ship, seats)
    return Volunteer(ctx.battle.people[player], posts)


def ride(ctx: CommandContext, ship: Unit, player: int, shuttle: Unit) -> None:
    """The player moves to a spare seat in the shuttle, which keeps its NPC pilot."""
    who = volunteer(ctx, ship, player)
    seat = seat_choices(ctx.game, shuttle)[-1].value
    seat.posts = who.posts
    seat_player(ctx, shuttle, [seat], who.person)


def _name_and_callsign(battle: Battle, makeup: Makeup, home: Unit) -> tuple[str, str]:
    """A name and a callsign with the same number, so that the deck plan and the log agree."""
    noun, letters = _NOUNS[makeup]
    stem = f"{home.name[: MAX_NAME - 5 - len(noun)].strip()} {noun}"
    names = {fold(unit.name) for unit in battle.units if not unit.hidden}
    signs = taken_callsigns(battle) | {unit.callsign for unit in battle.units}
    pairs = ((f"{stem} {number}", f"{letters}{number}") for number in count(1))
    free = ((name, sign) for name, sign in pairs if fold(name) not in names and sign not in signs)
    return next((name, sign) for name, sign in free if not is_offensive(sign))


def form_squad(ctx: CommandContext, makeup: Makeup, home: Unit, host: Unit, square: Square | None = None) -> Squad:
    """A new squad, at the airlock unless a square is given."""
    battle, deck = ctx.battle, deck_of(ctx.battle, host)
    layout = deck.squads[0].layout if deck else ctx.game.space.boarding_rules.crew_platoons(host)
    hp = PLATOON_HP if makeup is Makeup.PLATOON or (makeup is Makeup.CREW and layout) else PARTY_HP
    squad = Squad(
        hull=makeup.value,
        makeup=makeup,
        side=home.side,
        silhouette=Silhouette.POD,
        hp=hp,
        max_hp=hp,
        crew=Crew.MILITARY,
        joinable=home.crew is Crew.PLAYERS,
        combatant=home is not host,
        seats=[Seat(LEADER)],
        helm=LEADER,
        host=host.id,
        home=home.id,
        layout=layout,
    )
    name, callsign = _name_and_callsign(battle, makeup, home)
    launch(ctx, squad, name, Pose(square or squad.plan.airlock, Facing.E))
    squad.callsign = callsign
    return squad


def join_squad(
    ctx: CommandContext, who: Volunteer, home: Unit, host: Unit, squad: Squad | None, at: Square | None = None
) -> Squad:
    """The player leads that squad, or with none becomes a unit of their own."""
    squad = squad or form_squad(ctx, Makeup.CHARACTER, home, host, at)
    squad.posts = who.posts
    seat_player(ctx, squad, squad.seats, who.person)
    return squad


def _deploy_defenders(ctx: CommandContext, ship: Unit) -> None:
    """The first defender meets the boarders at the airlock, and the rest stand between there and the bridge."""
    crew = ctx.game.space.boarding_rules.crew_platoons(ship)
    plan = plan_for(crew)
    line = sorted(square for square in plan.floor if square.y == plan.airlock.y)
    defenders = [Makeup.PLATOON] * ship.troops + [Makeup.CREW] * max(1, crew)
    for place, makeup in enumerate(defenders):
        form_squad(ctx, makeup, ship, ship, line[place * (len(line) - 1) // max(1, len(defenders) - 1)])
    ship.troops = 0


def land_boarders(ctx: CommandContext, home: Unit, host: Unit, platoons: int, volunteers: list[Volunteer]) -> None:
    """Puts boarders on the deck. Getting aboard grants each of them one attack."""
    battle = ctx.battle
    if host.active and not deck_of(battle, host):
        _deploy_defenders(ctx, host)
    squads = [form_squad(ctx, Makeup.PLATOON, home, host) for _ in range(platoons)]
    for place, who in enumerate(volunteers):
        if place < platoons:
            join_squad(ctx, who, home, host, squads[place])
        else:
            squads.append(join_squad(ctx, who, home, host, None))
    for squad in squads:
        met = (foe for foe in battle.foes(squad) if foe.square.distance(squad.square) <= host.hold.range_inside)
        if target := next((foe for foe in met if not is_crowded_out(battle, squad, foe)), None):
            GroundAttack(ctx.game, battle, squad, target).strike(ctx)


def ship_to_return_to(battle: Battle, squad: Squad) -> Unit | None:
    """Where it can go from the deck: its host if that is friendly, its own ship, or any friend with room."""
    allied = battle.allied(squad.side)
    ships = (unit for unit in battle.units if not (isinstance(unit, Squad) or unit.hidden) and unit.side in allied)
    able = (ship for ship in ships if ship.active or (ship.afloat and ship.id == squad.home == squad.host))
    roomy = (ship for ship in able if ship.troops < ship.platoons or squad.makeup is not Makeup.PLATOON)
    return min(roomy, key=lambda ship: (ship.id != squad.host, ship.id != squad.home, not ship.platoons), default=None)


def stand_down(ctx: CommandContext, squad: Squad) -> None:
    """It leaves the deck. A platoon is troops aboard a ship again, and a player takes a seat there."""
    battle = ctx.battle
    ship = ship_to_return_to(battle, squad)
    if ship is None and (squad.players or squad.makeup is Makeup.PLATOON):
        ctx.take_out(squad, Status.LEFT, SquadOut(kind="no ship"))
        return
    dismiss(ctx, squad)
    if ship:
        if squad.makeup is Makeup.PLATOON:
            ship.troops += 1
        is_theirs = ship.joinable or ship.id in (squad.home, squad.host)
        for person in (battle.people[player] for player in squad.players):
            if is_theirs:
                reseat(ctx, ship, Volunteer(person, squad.posts), spent=not _has_yet_to_act(battle, squad))
            else:
                ctx.game.space.boarding_rules.cast_off(ctx, battle.unit(squad.host) or ship, person, squad.side)


def return_to_seat(ctx: CommandContext, squad: Squad) -> None:
    """Its player goes back to their post, and the squad fights on without them."""
    ship = ctx.battle.unit(squad.home)
    assert ship
    for player in squad.players:
        reseat(ctx, ship, Volunteer(volunteer(ctx, squad, player).person, squad.posts))


def _has_yet_to_act(battle: Battle, squad: Squad) -> bool:
    untouched = not (squad.played or squad.advanced or squad.acted) and squad.seats[0].progress is Progress.OPEN
    return untouched and battle.is_acting(squad)


def reseat(ctx: CommandContext, ship: Unit, who: Volunteer, spent: bool = True) -> None:
    """Seats a player aboard, where they sat before if that is free. Nobody waits for one whose turn is `spent`."""
    person, posts = who
    free = [choice.value for choice in seat_choices(ctx.game, ship) if choice.value.player is None]
    seats = [seat for seat in free if seat.name in posts] or sorted(free, key=lambda seat: seat.name != ship.helm)[:1]
    if not seats:
        ctx.record(ship, PlayerDisplaced(kind="no seat", people=[person.id]))
        return
    seat_player(ctx, ship, seats, person)
    if spent:
        for seat in seats:
            seat.close()
