"""Ships kept between battles. One is a stock hull and its edits, as in a scenario, so that any release can read it."""

import re

from msgspec import Struct
from msgspec.structs import replace

from voidpost_rules.core.battle import Phase
from voidpost_rules.core.commands.base import Actor, Command, named_side
from voidpost_rules.core.commands.seating import Join
from voidpost_rules.core.commands.staging import AddShips
from voidpost_rules.core.game import Game
from voidpost_rules.core.muster.fields import fields
from voidpost_rules.core.muster.launching import Muster
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Forbidden, Refusal
from voidpost_rules.core.seats import can_join
from voidpost_rules.core.units import Crew, Status, Unit
from voidpost_rules.core.views import PUBLIC, view
from voidpost_rules.intrepid.crafts import Craft
from voidpost_rules.swn.refitting import mend
from voidpost_rules.swn.ships import Ship

PLAYERS_SIDE = "Players"


class Blueprint(Struct, frozen=True, omit_defaults=True):
    hull: str
    name: str
    edit: dict[str, str | int] = {}

    @property
    def is_players(self) -> bool:
        return self.edit.get("crew") == Crew.PLAYERS

    def ordered(self, order: Muster) -> Muster:
        """`order` with this ship in the place of its hull. One that is named after its hull is numbered like one."""
        name = order.name or (self.name if self.name != self.hull else "")
        return replace(order, hull=self.hull, name=name, edit=self.edit)


def edits_of(game: Game, unit: Unit) -> dict[str, str | int]:
    """The fewest edits that turn its stock hull into it."""
    model = game.space.build(unit.hull)
    edits: dict[str, str | int] = {}
    for field in (choice.value for choice in fields(game, unit) if choice.key != "name"):
        if (value := field.get(unit)) != field.get(model):
            field.set(model, value)
            edits[field.name] = int(value) if re.fullmatch(r"-?[0-9]+", value) else value
    return edits


def as_it_is(game: Game, unit: Unit, name: str) -> Blueprint:
    """With its damage, its losses and the ammunition that it has left. A hulk keeps 1 HP."""
    if unit.status is Status.DESTROYED:
        raise Refusal(f"{unit.name} is destroyed. The GM can save it as it was, with damage: False.")
    return Blueprint(unit.hull, name, edits_of(game, replace(unit, hp=max(1, unit.hp))))


def as_new(game: Game, unit: Unit, name: str, at_first: Unit | None) -> Blueprint:
    """Repaired and rearmed. `at_first` is the ship as it entered the battle, which shows what it has used up."""
    unit = unit.copy()
    first = at_first or unit
    unit.hp, unit.troops = unit.max_hp, min(unit.platoons, max(unit.troops, first.troops))
    if isinstance(unit, Ship) and isinstance(first, Ship):
        mend(unit, first)
    elif isinstance(unit, Craft) and isinstance(first, Craft):
        _rearm(unit, first, game.space.build(unit.hull))
    return Blueprint(unit.hull, name, edits_of(game, unit))


def _rearm(craft: Craft, at_first: Craft, stock: Craft) -> None:
    craft.temporary_hp = at_first.temporary_hp
    for weapon in craft.weapons:
        if weapon.shots is not None:
            loads = (old.shots or 0 for old in at_first.weapons + stock.weapons if old.name == weapon.name)
            weapon.shots = max([weapon.shots, *loads])


class BringShip(Command, frozen=True):
    """A player adds a saved ship to the set-up, and takes its helm."""

    phases = (Phase.SETUP,)
    ship: Blueprint
    side: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        battle, seen = play.battle, view(play.game, play.battle, PUBLIC)
        person = battle.person(actor.user)
        if person and (flown := next((unit for unit in battle.units if person.id in unit.players), None)):
            raise Refusal(f"You have a seat aboard {flown.name}. Use /leave before you bring a ship of your own.")
        open_sides = [unit.side for unit in seen.units if unit.crew is Crew.PLAYERS] or [PLAYERS_SIDE]
        side = named_side(seen, self.side).name if self.side else open_sides[0]
        if self.side and not any(unit.side == side and can_join(unit) for unit in seen.units):
            raise Forbidden(f"{side} is not open to players. Leave out the side, or ask the GM to add your ship.")
        before = len(battle.units)
        AddShips(self.ship.ordered(Muster("", side, crew=Crew.PLAYERS))).run(play, actor)
        Join(battle.units[before].callsign).run(play, actor)
