"""The GM overrules how a unit stands. Each change is logged, and announced unless the unit is hidden."""

from voidpost_rules.core.basics.grid import Facing, Pose
from voidpost_rules.core.basics.names import Choice, find, members, plain, tidy_name, whole_number
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.boarding.squads import Squad
from voidpost_rules.core.commands.base import Actor, GmCommand, named_unit
from voidpost_rules.core.deployment.formations import free_square, read_square
from voidpost_rules.core.deployment.launching import reveal
from voidpost_rules.core.deployment.sides import hide_side
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.morale import hold_firm
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.notes import (
    Announced,
    EffectEnded,
    EffectLaid,
    HpSet,
    News,
    Placed,
    PlacedOnDeck,
    SightSet,
    StatusSet,
)
from voidpost_rules.core.state.units import Sight, Status, Unit

MAX_EFFECTS = 12
GM_STATS = (Stat.ATTACK, Stat.DEFENSE, Stat.SPEED, Stat.CHECKS, Stat.NOTHING)


class SetHp(GmCommand, frozen=True):
    ship: str
    value: str
    """A figure, or a change with its sign."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit = named_unit(ctx.battle, self.ship)
        if self.value.strip()[:1] in ("+", "-", "−", "–"):
            hp = min(unit.max_hp, max(0, unit.hp + whole_number(self.value, "The change", -9999, 9999)))
        else:
            hp = whole_number(self.value, f"{unit.name}'s HP", 0, unit.max_hp)
        was = unit.hp
        unit.hp = hp
        ctx.record(unit, HpSet(hp, unit.max_hp))
        if was and not hp:
            unit.temporary_hp = 0
            if ctx.battle.phase is Phase.SETUP:
                _stage_status(ctx, unit, Status.HULK)
            else:
                ctx.game.rules(unit).wreck(ctx, unit)
        elif hp and not was:
            _revive(ctx, unit)


def _stage_status(ctx: CommandContext, unit: Unit, status: Status) -> None:
    """Before the start a wreck is scenery: no die is rolled, nobody dies, and the first map shows no explosion."""
    unit.status = status
    if status.is_wreck:
        unit.hp = 0
    ctx.record(unit, StatusSet(status, in_set_up=True))


def _revive(ctx: CommandContext, unit: Unit) -> None:
    before = unit.copy()
    unit.status = Status.ACTIVE
    unit.hp = max(1, unit.hp)
    ctx.record(unit, Announced(News.REVIVED))
    if before.status in (Status.SURRENDERED, Status.LEFT):
        hold_firm(ctx.battle, [unit])
    if not before.active:
        ctx.game.rules(unit).changed(ctx, before, unit)


class SetStatus(GmCommand, frozen=True):
    ship: str
    status: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit = named_unit(ctx.battle, self.ship)
        statuses = [Choice(status, status.name, status.value) for status in Status if status is not Status.RESERVE]
        status = find(statuses, self.status, "status").value
        if status is Status.ACTIVE:
            _revive(ctx, unit)
            return
        if ctx.battle.phase is Phase.SETUP:
            _stage_status(ctx, unit, status)
            return
        aboard = unit.players if status.is_wreck and unit.active and ctx.game.is_ship(unit) else []
        if status.is_wreck:
            unit.hp = 0
        ctx.take_out(unit, status, StatusSet(status))
        for player in aboard:
            ctx.game.space.boarding_rules.cast_off(ctx, unit, ctx.battle.people[player], unit.side)


class SetEffect(GmCommand, frozen=True):
    """Lays an effect on a unit, or ends one."""

    ship: str
    name: str
    stat: str = Stat.NOTHING
    amount: int = 0
    turns: int | None = None
    end: bool = False

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit = named_unit(ctx.battle, self.ship)
        if self.end:
            name = find(plain({effect.name for effect in unit.effects}), self.name, "effect").value
            unit.effects = [effect for effect in unit.effects if effect.name != name]
            ctx.record(unit, EffectEnded(name))
            return
        stat = find(members(GM_STATS), self.stat, "figure to change").value
        amount = whole_number(str(self.amount), "The amount", -20, 20)
        if bool(amount) != (stat is not Stat.NOTHING):
            raise Refusal("Give both a stat and an amount, such as attack and -2; or neither, for a plain label.")
        if len(unit.effects) >= MAX_EFFECTS:
            raise Refusal(f"A unit has at most {MAX_EFFECTS} effects. End one first.")
        turns = 1 if self.turns is None else whole_number(str(self.turns), "The number of turns", 1, 99)
        effect = Effect(tidy_name(self.name), stat, amount, Until.TURN_CLOSES if self.turns else Until.ENDED, turns)
        unit.affect(effect)
        ctx.record(unit, EffectLaid(effect.name, turns if self.turns else None, stat, amount))


class Place(GmCommand, frozen=True):
    ship: str
    at: str = ""
    facing: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit = named_unit(ctx.battle, self.ship)
        if isinstance(unit, Squad):
            unit.pose = Pose(unit.plan.square(self.at or str(unit.square)), unit.pose.facing)
            ctx.record(unit, PlacedOnDeck(unit.square))
            return
        square = free_square(ctx.battle, self.at) if self.at else read_square(ctx.battle, str(unit.square))
        unit.pose = Pose(square, Facing.parse(self.facing) if self.facing else unit.pose.facing)
        ctx.record(unit, Placed(unit.pose))


class SetSight(GmCommand, frozen=True):
    ship: str
    sight: Sight

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit = named_unit(ctx.battle, self.ship)
        if unit.sight is self.sight:
            raise Refusal(f"{unit.name} is {self.sight} already.")
        if self.sight is Sight.HIDDEN and unit.hold.boarded:
            raise Refusal(f"{unit.name} has boarders on its deck, so it cannot be hidden. Make it vague instead.")
        if unit.hidden:
            reveal(ctx, unit, self.sight)
        else:
            unit.sight = self.sight
            if unit.hidden and ctx.battle.phase is Phase.SETUP:
                hide_side(ctx.battle, unit.side)
            ctx.record(unit, SightSet(self.sight))
