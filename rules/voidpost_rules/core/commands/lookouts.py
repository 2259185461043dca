"""A player with nothing to do this round may keep a lookout for a friendly ship. The rule is ours, in every game."""

from enum import StrEnum
from typing import NamedTuple

from voidpost_rules.core.basics.refusals import Refusal, Stale
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.suggestions import Suggestion, suggest
from voidpost_rules.core.flow.seats import flown_for, own_seats, own_units
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import projected_unit
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.notes import LookedOut
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.core.state.units import Unit

LOOKOUT_BONUS = 1


class Watch(StrEnum):
    TARGETS = "spot"
    FIRE = "warn"


_EFFECTS = {
    Watch.TARGETS: Effect("Spotter", Stat.ATTACK, LOOKOUT_BONUS, Until.TURN_CLOSES),
    Watch.FIRE: Effect("Lookout", Stat.DEFENSE, LOOKOUT_BONUS, Until.TURN_OPENS),
}


class Lookout(NamedTuple):
    """One way to help."""

    ship: Unit
    watch: Watch


def has_nothing_to_do(game: Game, battle: Battle, person: Person, unit: Unit, suggestion: Suggestion) -> bool:
    """Their turn is open, and they have no move to make, have spent nothing, and have nothing worth spending it on."""
    seats = own_seats(battle, person, unit)
    rules = game.rules(unit)
    if not (seats and suggestion.steps and suggestion.is_idle) or suggestion.later:
        return False
    if battle.size and rules.handling(battle, unit).most and any(seat.name == unit.helm for seat in seats):
        return False
    now, fresh = (projected_unit(game, battle, unit, later, placed=False) for later in (False, True))
    places = (unit.seats.index(seat) for seat in seats)
    return all(rules.left(now, now.seats[n]) == rules.left(fresh, fresh.seats[n]) for n in places)


def _is_shipless(battle: Battle, person: Person) -> bool:
    """The person has no ship, and neither by their own choice nor because the GM has unseated them."""
    if own_units(battle, person):
        return False
    return person in battle.seated or (person.stranded and not person.barred)


def lookouts(game: Game, battle: Battle, person: Person, is_idle: bool = False) -> list[Lookout]:
    """The ways in which they may help just now, best first. `is_idle`: `has_nothing_to_do` holds for them."""
    is_free = person.looked_out < battle.round and (is_idle or _is_shipless(battle, person))
    if battle.phase is not Phase.RUNNING or not person.accepted or not (person.sidelined or is_free):
        return []
    allied = {ally for side in flown_for(battle, person) for ally in battle.allied(side)}
    ships = (ship for ship in game.ships(battle) if ship.side in allied)
    gaps = {
        ship.id: (ship, ship.square.distance(foes[0].square))
        for ship in ships
        if ship.active and not ship.hidden and (foes := battle.foes(ship))
    }
    ranked = sorted(gaps.values(), key=lambda pair: (person.id not in pair[0].players, not pair[0].players, pair[1]))
    return [Lookout(ship, watch) for ship, gap in ranked for watch in _watches(game, battle, ship, gap)]


def _watches(game: Game, battle: Battle, ship: Unit, gap: int) -> list[Watch]:
    """The watches still open for the ship. Spotting comes first, unless it is badly hurt or out of reach."""
    rules = game.rules(ship)
    reach = max((gun.reach.range for gun in rules.guns(battle, ship)), default=0)
    watches = [Watch.FIRE]
    if rules.is_armed(battle, ship):
        is_in_reach = not battle.size or gap <= reach + rules.handling(battle, ship).most
        watches.insert(0 if is_in_reach and not ship.is_at_half_hp else 1, Watch.TARGETS)
    kept = {effect.name for effect in ship.effects}
    return [watch for watch in watches if _EFFECTS[watch].name not in kept]


class KeepLookout(Command, frozen=True):
    """It is over at once, rolls nothing and calls nobody. From an idle seat, it is also that seat's order."""

    phases = (Phase.RUNNING,)
    ship: str
    watch: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        game, battle = ctx.game, ctx.battle
        person = battle.person(actor.user)
        if person is None:
            raise Refusal("You are not in this battle. Take a seat with /join.")
        acting = (unit for unit in own_units(battle, person) if battle.is_acting(unit))
        idle = [u for u in acting if has_nothing_to_do(game, battle, person, u, suggest(game, battle, person, u))]
        offered = lookouts(game, battle, person, bool(idle))
        chosen = next((each for each in offered if (each.ship.callsign, each.watch) == (self.ship, self.watch)), None)
        if chosen is None:
            raise Stale("That lookout is kept already, or no longer on offer. Nothing was changed.")
        self._keep(ctx, person, chosen)
        for seat in (seat for unit in idle for seat in own_seats(battle, person, unit)):
            seat.orders += 1
            if seat.progress is Progress.OPEN:
                seat.progress = Progress.GIVEN

    def _keep(self, ctx: CommandContext, person: Person, lookout: Lookout) -> None:
        battle, ship = ctx.battle, lookout.ship
        effect = _EFFECTS[lookout.watch].copy()
        if effect.until is Until.TURN_CLOSES and battle.is_acting(ship) and ship.played:
            # The ship has fired already, so this is for its next turn.
            effect.turns = 2
        ship.affect(effect)
        person.sidelined = False
        person.looked_out = battle.round
        person.come_back()
        battle.heard_round = battle.round
        ctx.record(ship, LookedOut(effect.stat, effect.amount, people=[person.id]))
