"""Ships kept between battles. Each is a stock hull and its edits, as in a scenario, so that any release can read it."""

import re
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import Actor, Command, GmCommand, add_person, named_side, named_unit
from voidpost_rules.core.commands.overrides import Place
from voidpost_rules.core.commands.seating import Join
from voidpost_rules.core.commands.staging import AddShips, minding_stakes
from voidpost_rules.core.deployment.building import stock_of
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.deployment.launching import Deployment, fitted_unit
from voidpost_rules.core.flow.seats import can_join
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import refresh
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.messages import ShipBrought
from voidpost_rules.core.state.notes import Swapped
from voidpost_rules.core.state.units import Crew, Overlay, Status, Unit
from voidpost_rules.core.views import PUBLIC, visible_battle

PLAYERS_SIDE = "Players"

D = TypeVar("D", bound=Deployment)


class Blueprint(Struct, frozen=True, omit_defaults=True):
    hull: str
    name: str
    edit: dict[str, str | int] = {}
    callsign: str = ""
    """The callsign that a GM gave the ship, if any."""
    overlay: Overlay = {}
    """The house entries that the ship is made from."""
    art: str = ""
    illegal: bool = False
    """The shipyard built it past its hull's limits, so only a GM can put it into a battle."""

    @property
    def is_players(self) -> bool:
        return self.edit.get("crew") == Crew.PLAYERS

    def ordered(self, order: D) -> D:
        """`order` with this ship in the place of its hull. One that is named after its hull is numbered like one."""
        name = order.name or (self.name if self.name != self.hull else "")
        callsign = self.callsign if order.count == 1 and not order.name else ""
        return replace(
            order, hull=self.hull, name=name, edit=self.edit, callsign=callsign, overlay=self.overlay, art=self.art
        )


def edits_of(game: Game, unit: Unit) -> dict[str, str | int]:
    """The fewest edits that turn the unit's stock hull into the unit."""
    model = stock_of(game, unit)
    edits: dict[str, str | int] = {}
    for field in (choice.value for choice in fields(game, unit) if choice.key != "name"):
        if (value := field.get(unit)) != field.get(model):
            field.set(model, value)
            edits[field.name] = int(value) if re.fullmatch(r"-?[0-9]+", value) else value
    return edits


def _blueprint(game: Game, unit: Unit, name: str) -> Blueprint:
    return Blueprint(unit.hull, name, edits_of(game, unit), unit.chosen_callsign, unit.overlay, art=unit.art)


def as_it_is(game: Game, unit: Unit, name: str) -> Blueprint:
    """The unit with its damage, its losses and the ammunition that it has left. A hulk keeps 1 HP."""
    if unit.status is Status.DESTROYED:
        raise Refusal(f"{unit.name} is destroyed. The GM can save it as it was, with damage: False.")
    return _blueprint(game, replace(unit, hp=max(1, unit.hp)), name)


def repaired(game: Game, unit: Unit, at_first: Unit | None) -> Unit:
    """A copy, repaired and rearmed. `at_first` is the unit as it entered the battle, with all its stores."""
    unit = unit.copy()
    first = at_first or unit
    unit.hp = unit.max_hp
    unit.troops = min(unit.platoons, max(unit.troops, first.troops))
    game.space.repair(unit, first)
    return unit


def as_new(game: Game, unit: Unit, name: str, at_first: Unit | None) -> Blueprint:
    return _blueprint(game, repaired(game, unit, at_first), name)


_KEPT_IN_A_SWAP = (
    *("id", "name", "callsign", "former_callsigns", "chosen_callsign", "side", "pose", "default_square"),
    *("sight", "stays_vague", "status", "arrives", "stance", "effects", "commander", "vessel", "vessel_checksum"),
    "owned_by",
)
"""What belongs to a ship's part in the set-up, and not to the ship."""


def _counterpart(battle: Battle, order: Deployment) -> Unit | None:
    """The set-up's own copy of a saved ship: one of the same name and hull that is not a wreck."""
    if battle.phase is not Phase.SETUP or order.count != 1 or order.hidden or order.arrives:
        return None
    alike = (unit for unit in battle.units if unit.hull == order.hull and unit.hp)
    return next((unit for unit in alike if fold(unit.name) == fold(order.name)), None)


def swap(ctx: CommandContext, old: Unit, order: Deployment) -> Unit:
    """The saved ship takes the place, the orders and the players of its counterpart."""
    return replace_unit(ctx, old, fitted_unit(ctx.game, order, ctx.battle.overlay), keeps_crew=not order.crew)


def replace_unit(ctx: CommandContext, old: Unit, new: Unit, keeps_crew: bool = True) -> Unit:
    battle = ctx.battle
    for name in _KEPT_IN_A_SWAP:
        setattr(new, name, getattr(old, name))
    new.art = new.art or old.art
    if old.players:
        if [seat.name for seat in old.seats if not seat.spare] != [seat.name for seat in new.seats]:
            raise Refusal(f"The saved {old.name} has other seats. Its players must /leave it first.")
        new.seats = old.seats
    if old.players or (old.crew is Crew.PLAYERS and keeps_crew):
        new.crew = Crew.PLAYERS
        new.joinable = True
    with minding_stakes(ctx):
        battle.units[battle.units.index(old)] = new
    refresh(ctx.game, battle, new)
    ctx.record(new, Swapped(new.hp, new.max_hp))
    return new


class AddSavedShip(GmCommand, frozen=True):
    """Adds a ship from the hangar. In set-up, it replaces its own counterpart on that side."""

    ship: Blueprint
    order: Deployment

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        order = self.ship.ordered(self.order)
        old = _counterpart(ctx.battle, order)
        if old is None or fold(old.side) != fold(order.side):
            AddShips(order).run(ctx, actor)
            return
        swap(ctx, old, order)
        if order.at or order.facing:
            Place(old.callsign, order.at, order.facing).run(ctx, actor)


def _sides_for_players(seen: Battle) -> list[str]:
    """Sides with a players' ship come first, and then those whose ships were taken out to make room."""
    if seen.sign_up:
        return [side.name for side in seen.sign_up.sides if side.open]
    crewed = [unit.side for unit in seen.units if unit.crew is Crew.PLAYERS]
    return crewed + [side.name for side in seen.sides if all(unit.side != side.name for unit in seen.units)]


def _can_swap(battle: Battle, unit: Unit, actor: Actor) -> bool:
    """It is open to players, and is not another player's own."""
    return can_join(unit) and (unit.owned_by is None or battle.people[unit.owned_by].user == actor.user)


class BringShip(Command, frozen=True):
    """A player adds a saved ship to the set-up, or swaps it for its counterpart there, and takes its helm."""

    phases = (Phase.SETUP,)
    ship: Blueprint
    side: str = ""
    name: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        if not ctx.battle.has_gm:
            raise Refusal("With no GM to judge a ship, a mission is flown in its own. Press Join for a seat in one.")
        if self.ship.illegal:
            raise Forbidden(f"{self.ship.name} is over its hull's limits. Refit it, or ask the GM to /ship add it.")
        battle = ctx.battle
        seen = visible_battle(ctx.game, battle, PUBLIC)
        order = self.ship.ordered(Deployment("", self._side(seen), self.name, crew=Crew.PLAYERS))
        old = _counterpart(battle, order)
        if old and not (_can_swap(battle, old, actor) and (old.side == order.side or not self.side)):
            old = None
        person = battle.person(actor.user)
        flown = [unit for unit in battle.units if person and person.id in unit.players and unit is not old]
        if flown:
            raise Refusal(f"You have a seat aboard {flown[0].name}. Use /leave before you bring a ship of your own.")
        if old and old.vessel:
            raise Refusal(f"{old.name} is here as its campaign has it. Take a seat aboard with /join.")
        if old:
            swap(ctx, old, order)
            for gm in battle.gms:
                ctx.emit(ShipBrought(old.name, person=gm.id))
        else:
            AddShips(order).run(ctx, actor)
        callsign = (old or battle.units[-1]).callsign
        Join(callsign).run(ctx, actor)
        if battle.has_owners:
            named_unit(battle, callsign).owned_by = add_person(battle, actor).id

    def _side(self, seen: Battle) -> str:
        usual = _sides_for_players(seen)
        if not self.side:
            return usual[0] if usual else PLAYERS_SIDE
        side = named_side(seen, self.side).name
        if side not in usual and not any(unit.side == side and can_join(unit) for unit in seen.units):
            raise Forbidden(f"{side} is not open to players. Leave out the side, or ask the GM to add your ship.")
        return side
