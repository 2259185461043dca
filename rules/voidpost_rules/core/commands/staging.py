"""The GM sets the scene, before the start or after it: ships, markers, sides and stances."""

from collections.abc import Iterator
from contextlib import contextmanager

from voidpost_rules.core.basics.grid import Terrain
from voidpost_rules.core.basics.names import (
    Choice,
    find,
    fold,
    listed,
    members,
    nearest,
    tidy_name,
    told_apart,
    unnoted,
    whole_number,
)
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.catalogue import extended
from voidpost_rules.core.commands.base import Actor, GmCommand, add_person, named_side, named_unit
from voidpost_rules.core.commands.renaming import follow_rename
from voidpost_rules.core.commands.settings import ask_consent
from voidpost_rules.core.deployment.building import edit_unit
from voidpost_rules.core.deployment.callsigns import choose_callsign, refresh_callsign
from voidpost_rules.core.deployment.clashes import settle_name_clashes
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.deployment.formations import read_square
from voidpost_rules.core.deployment.launching import Deployment, deploy, dismiss
from voidpost_rules.core.deployment.sides import change_side, drop_unused_sides, hide_side, leave_team
from voidpost_rules.core.deployment.stances import read_aim, set_stance
from voidpost_rules.core.flow.seats import bind_crew
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.triggers import discount
from voidpost_rules.core.morale import hold_firm
from voidpost_rules.core.projection import refresh
from voidpost_rules.core.state.battle import Battle, Marker, Phase, Side
from voidpost_rules.core.state.messages import AllianceSetUnseen, SideAdded, StanceSet
from voidpost_rules.core.state.notes import (
    AllianceSet,
    Announced,
    CallsignSet,
    Deployed,
    Edited,
    MarkerPlaced,
    MarkerRemoved,
    News,
    Renamed,
    SideChanged,
    StakesRaised,
)
from voidpost_rules.core.state.units import Overlay, Status, Unit

MAX_MARKERS = 50
MAX_RADIUS = 10


@contextmanager
def minding_stakes(ctx: CommandContext) -> Iterator[None]:
    """A unit that brings an exception to the rules raises the stakes."""
    before = ctx.game.space.stakes(ctx.battle)
    yield
    if added := [line for line in ctx.game.space.stakes(ctx.battle) if line not in before]:
        ask_consent(ctx, StakesRaised(added))


class AddShips(GmCommand, frozen=True):
    order: Deployment

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        sides = [side.name for side in ctx.battle.sides]
        with minding_stakes(ctx):
            units = deploy(ctx, self.order)
        for unit in units:
            square = unit.square if ctx.battle.size else None
            ctx.record(unit, Deployed(unit.side, square, arrives=None if unit.active else unit.arrives))
        if units[0].side not in sides and (near := nearest(sides, units[0].side)):
            ctx.emit(SideAdded(units[0].side, near, person=add_person(ctx.battle, actor).id))


class EditShip(GmCommand, frozen=True):
    ship: str
    field: str
    value: str
    overlay: Overlay = {}
    """House entries that the value may name, besides the battle's."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        unit = named_unit(battle, self.ship)
        if fold(unnoted(self.field)) == "side":
            self._change_side(ctx, unit)
            return
        if fold(unnoted(self.field)) == "callsign":
            choose_callsign(battle, unit, self.value)
            ctx.record(unit, CallsignSet(unit.callsign))
            return
        field = find(fields(ctx.game, unit), self.field, "field").value
        before = unit.copy()
        with minding_stakes(ctx):
            edit_unit(ctx.game, unit, {field.name: self.value}, extended(battle.overlay, self.overlay))
        ctx.game.rules(unit).changed(ctx, before, unit)
        if unit.name != before.name and any(fold(o.name) == fold(unit.name) for o in battle.units if o is not unit):
            raise Refusal(f"There is already a ship called {unit.name}. Pick another name.")
        if battle.phase is Phase.SETUP:
            if unit.name != before.name:
                follow_rename(battle, before, unit.name)
                refresh_callsign(battle, unit)
                settle_name_clashes(ctx)
            refresh(ctx.game, battle, unit)
        ctx.record(unit, Renamed(before.name) if unit.name != before.name else Edited(field.name, field.get(unit)))

    def _change_side(self, ctx: CommandContext, unit: Unit) -> None:
        old_side = unit.side
        change_side(ctx, unit, self.value)
        if unit.side == old_side:
            raise Refusal(f"{unit.name} is on that side already.")
        if ctx.battle.phase is Phase.SETUP:
            hide_side(ctx.battle, old_side)
        else:
            bind_crew(ctx.battle, unit)
        ctx.record(unit, SideChanged(unit.side))


class RemoveShip(GmCommand, frozen=True):
    ship: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        unit = named_unit(battle, self.ship)
        discount(battle, unit)
        dismiss(ctx, unit)
        if battle.phase is Phase.SETUP:
            hide_side(battle, unit.side)
            drop_unused_sides(battle)
        ctx.record(unit, Announced(News.REMOVED))


def marker_choices(battle: Battle) -> list[Choice[Marker]]:
    """Markers that were given no name share their terrain's, so they are numbered and their squares are shown."""
    choices = told_apart([Choice(marker, "", marker.name, str(marker.square)) for marker in battle.markers])
    return [choice._replace(key=choice.name) for choice in choices]


class SetMarker(GmCommand, frozen=True):
    """Places a marker, or removes the one of that name."""

    name: str
    terrain: str = Terrain.ZONE
    at: str = ""
    radius: int = 0
    blocks: bool | None = None
    remove: bool = False

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        if not battle.size:
            raise Refusal("This game has no grid, so it has no markers. Describe the scene with /gm narrate.")
        if bool(self.at) == self.remove:
            raise Refusal("Say where it goes, such as at: F7. Or give its name and remove: True, to take it off.")
        if self.remove:
            marker = find(marker_choices(battle), self.name, "marker").value
            battle.markers.remove(marker)
            ctx.record(None, MarkerRemoved(marker.name))
            return
        terrain = find(members(Terrain), self.terrain, "kind of marker").value
        radius = whole_number(str(self.radius), "The radius", 0, MAX_RADIUS)
        blocks = terrain in (Terrain.ASTEROIDS, Terrain.PLANET) if self.blocks is None else self.blocks
        shown = (choice for choice in marker_choices(battle) if self.name in (choice.key, choice.label))
        same_name = (old for old in battle.markers if self.name and fold(old.name) == fold(self.name))
        picked = next((choice.value for choice in shown), None)
        replaced = picked or next(same_name, None)
        name = picked.name if picked else tidy_name(self.name or terrain.title())
        marker = Marker(terrain, name, read_square(battle, self.at), radius, blocks)
        covered = set(marker.squares()) if blocks else set()
        ships = (ship for ship in ctx.game.ships(battle) if ship.square in covered)
        if trapped := listed((ship.name for ship in ships if ship.active or ship.status is Status.RESERVE), "and"):
            raise Refusal(f"That would trap {trapped}. Use /gm place first, or add blocks: False.")
        battle.markers = [old for old in battle.markers if old is not replaced]
        battle.markers.append(marker)
        if len(battle.markers) > MAX_MARKERS:
            raise Refusal(f"A battle has at most {MAX_MARKERS} markers. Remove one first.")
        ctx.record(None, MarkerPlaced(marker.name, marker.square, blocks))


class SetStance(GmCommand, frozen=True):
    """Tells the autopilot what to do with a ship, or with a whole side."""

    aim: str
    ship: str = ""
    side: str = ""
    target: str = ""
    firm: bool = True
    """No morale roll overrules it. A scenario's stances are only how its ships begin."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        aim = read_aim(self.aim, self.ship, self.side, self.target)
        other = named_unit(battle, self.target) if self.target else None
        holder: Unit | Side = named_unit(battle, self.ship) if self.ship else named_side(battle, self.side)
        if self.firm:
            units = [holder] if isinstance(holder, Unit) else [u for u in battle.units if u.side == holder.name]
            hold_firm(battle, (unit for unit in units if aim or unit.routed))
        set_stance(battle, holder, aim, other)
        if asker := battle.person(actor.user):
            ctx.emit(StanceSet(holder.name, aim, other.name if other else "", person=asker.id))


class SetSide(GmCommand, frozen=True):
    """Makes a side neutral, an ally of another, or (with neither) hostile to all."""

    side: str
    ally: str = ""
    neutral: bool = False

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        side = named_side(battle, self.side)
        leave_team(battle, side)
        ally = named_side(battle, self.ally) if self.ally else side
        side.team, side.neutral = ally.team, self.neutral
        ally_name = None if ally is side else ally.name
        if side.shown and ally.shown and battle.phase is not Phase.SETUP:
            ctx.record(None, AllianceSet(side.name, ally_name, self.neutral))
        elif asker := battle.person(actor.user):
            ctx.emit(AllianceSetUnseen(side.name, ally_name, self.neutral, person=asker.id))
