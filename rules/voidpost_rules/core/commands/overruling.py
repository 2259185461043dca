"""The GM's hold on the pieces. Each change is logged, and announced unless it concerns a hidden unit."""

from collections.abc import Iterator
from contextlib import contextmanager

from voidpost_rules.core.battle import Battle, Marker, Phase, Side
from voidpost_rules.core.commands.base import Actor, GmCommand, enrol, named_side, named_unit
from voidpost_rules.core.commands.conduct import ask_consent
from voidpost_rules.core.events import Told
from voidpost_rules.core.grid import Facing, Pose, Terrain
from voidpost_rules.core.muster import Muster, callsign, change_side, fields, muster, read_square, reveal
from voidpost_rules.core.names import Choice, counted, find, fold, members, nearest, plain, tidy_name, whole_number
from voidpost_rules.core.outlook import refresh
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.units import Aim, Effect, Sight, Stance, Stat, Status, Unit, Until

MAX_MARKERS = 50
MAX_RADIUS = 10
MAX_EFFECTS = 12
GM_STATS = (Stat.ATTACK, Stat.DEFENSE, Stat.SPEED, Stat.CHECKS, Stat.NOTHING)


def _leave_team(battle: Battle, side: Side) -> None:
    """A team is named after one of its sides, so the rest may need a new name."""
    friends = [other for other in battle.sides if other.team == side.team and other is not side]
    for friend in friends:
        friend.team = friends[0].name
    side.team = side.name


@contextmanager
def _minding_stakes(play: Play) -> Iterator[None]:
    """A unit that brings an exception to the rules raises the stakes."""
    before = play.game.space.stakes(play.battle)
    yield
    if added := [line for line in play.game.space.stakes(play.battle) if line not in before]:
        ask_consent(play, f"The stakes have changed. {' '.join(added)}")


class AddShips(GmCommand, frozen=True):
    order: Muster
    template: Unit | None = None

    def run(self, play: Play, actor: Actor) -> None:
        sides = [side.name for side in play.battle.sides]
        with _minding_stakes(play):
            units = muster(play, self.order, self.template)
        for unit in units:
            where = f" at {unit.square}" * bool(play.battle.size) + ", hidden" * unit.hidden
            play.note(unit, f"joins {unit.side}{where}." if unit.active else f"will arrive in round {unit.arrives}.")
        if units[0].side not in sides and (near := nearest(sides, units[0].side)):
            text = f"{units[0].side} is a new side, hostile to {near}. If that was a slip, use /gm rewind."
            play.emit(Told(person=enrol(play.battle, actor).id, text=text))


class EditShip(GmCommand, frozen=True):
    ship: str
    field: str
    value: str

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        unit = named_unit(battle, self.ship)
        if fold(self.field) == "side":
            change_side(play, unit, self.value)
            play.note(unit, f"goes over to {unit.side}.")
            return
        field = find(fields(play.game, unit), self.field, "field").value
        before = unit.name
        with _minding_stakes(play):
            field.set(unit, self.value)
        if unit.name != before and any(fold(o.name) == fold(unit.name) for o in battle.units if o is not unit):
            raise Refusal(f"There is already a ship called {unit.name}. Pick another name.")
        if battle.phase is Phase.SETUP:
            unit.callsign = callsign(battle, unit)
            refresh(play.game, battle, unit)
        renamed = f"is the new name of {before}." if unit.name != before else None
        play.note(unit, renamed or f"has its {field.name} changed by the GM.", "" if renamed else field.get(unit))


class RemoveShip(GmCommand, frozen=True):
    ship: str

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        unit = named_unit(battle, self.ship)
        battle.units.remove(unit)
        if battle.phase is Phase.SETUP:
            for side in [side for side in battle.sides if all(other.side != side.name for other in battle.units)]:
                _leave_team(battle, side)
                battle.sides.remove(side)
        play.note(unit, "is taken out of the battle.")


class SetHp(GmCommand, frozen=True):
    ship: str
    value: str
    """A figure, or a change with its sign."""

    def run(self, play: Play, actor: Actor) -> None:
        unit = named_unit(play.battle, self.ship)
        if self.value.strip()[:1] in ("+", "-", "−", "–"):
            hp = min(unit.max_hp, max(0, unit.hp + whole_number(self.value, "The change", -9999, 9999)))
        else:
            hp = whole_number(self.value, f"{unit.name}'s HP", 0, unit.max_hp)
        was, unit.hp = unit.hp, hp
        play.note(unit, "has its HP set by the GM.", f"{hp}/{unit.max_hp} HP")
        if was and not hp:
            unit.temporary_hp = 0
            play.game.rules(unit).wreck(play, unit)
        elif hp and not was:
            _revive(play, unit)


def _revive(play: Play, unit: Unit) -> None:
    was_out, unit.status, unit.hp = not unit.active, Status.ACTIVE, max(1, unit.hp)
    play.note(unit, "is back in the battle.")
    if was_out:
        play.game.rules(unit).revive(play, unit)


class SetStatus(GmCommand, frozen=True):
    ship: str
    status: str

    def run(self, play: Play, actor: Actor) -> None:
        unit = named_unit(play.battle, self.ship)
        statuses = [Choice(status, status.name, status.value) for status in Status if status is not Status.RESERVE]
        status = find(statuses, self.status, "status").value
        if status is Status.ACTIVE:
            _revive(play, unit)
            return
        is_wrecked, space = status in (Status.DESTROYED, Status.HULK), play.game.space
        aboard = unit.players if is_wrecked and unit.active and isinstance(unit, space.kind) else []
        unit.hp *= not is_wrecked
        play.take_out(unit, status, f"{'has' if status is Status.SURRENDERED else 'is'} {status}, the GM rules.")
        for player in aboard:
            space.way_in.cast_off(play, unit, play.battle.people[player], unit.side)


class SetEffect(GmCommand, frozen=True):
    """Lays an effect on a unit, or ends one."""

    ship: str
    name: str
    stat: str = Stat.NOTHING
    amount: int = 0
    turns: int | None = None
    end: bool = False

    def run(self, play: Play, actor: Actor) -> None:
        unit = named_unit(play.battle, self.ship)
        if self.end:
            name = find(plain({effect.name for effect in unit.effects}), self.name, "effect").value
            unit.effects = [effect for effect in unit.effects if effect.name != name]
            play.note(unit, f"no longer has {name}.")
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
        lasts = f" for {counted(turns, 'turn')} of its own" if self.turns else ""
        play.note(unit, f"has {effect.name}{lasts}.", f"{amount:+} {stat}" if amount else "")


class Place(GmCommand, frozen=True):
    ship: str
    at: str = ""
    facing: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        unit = named_unit(play.battle, self.ship)
        square = read_square(play.battle, self.at or str(unit.square))
        unit.pose = Pose(square, Facing.parse(self.facing) if self.facing else unit.pose.facing)
        play.note(unit, f"is placed at {unit.pose}.")


class SetSight(GmCommand, frozen=True):
    ship: str
    sight: Sight

    def run(self, play: Play, actor: Actor) -> None:
        unit = named_unit(play.battle, self.ship)
        if unit.sight is self.sight:
            raise Refusal(f"{unit.name} is {self.sight} already.")
        if self.sight is Sight.HIDDEN and unit.hold.boarded:
            raise Refusal(f"{unit.name} has boarders on its deck, so it cannot be hidden. Make it vague instead.")
        if unit.hidden:
            reveal(play, unit, self.sight)
        else:
            unit.sight = self.sight
            play.note(unit, f"is now {self.sight}.")


class SetMarker(GmCommand, frozen=True):
    """Places a marker; or, with no square, removes the one of that name."""

    name: str
    terrain: str = Terrain.ZONE
    at: str = ""
    radius: int = 0
    blocks: bool | None = None

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        if not battle.size:
            raise Refusal("This game has no grid, so it has no markers. Describe the scene with /gm narrate.")
        if not self.at:
            marker = find([Choice(m, m.name, m.name) for m in battle.markers], self.name, "marker").value
            battle.markers.remove(marker)
            play.note(None, f"{marker.name} is taken off the map.")
            return
        terrain = find(members(Terrain), self.terrain, "kind of marker").value
        radius = whole_number(str(self.radius), "The radius", 0, MAX_RADIUS)
        blocks = terrain in (Terrain.ASTEROIDS, Terrain.PLANET) if self.blocks is None else self.blocks
        marker = Marker(terrain, tidy_name(self.name or terrain.title()), read_square(battle, self.at), radius, blocks)
        battle.markers = [old for old in battle.markers if not self.name or fold(old.name) != fold(self.name)]
        battle.markers.append(marker)
        if len(battle.markers) > MAX_MARKERS:
            raise Refusal(f"A battle has at most {MAX_MARKERS} markers. Remove one first.")
        play.note(None, f"{marker.name} is on the map at {marker.square}{', and blocks movement' * blocks}.")


class SetStance(GmCommand, frozen=True):
    """Tells the autopilot what to do with a ship, or with a whole side."""

    aim: str
    ship: str = ""
    side: str = ""
    target: str = ""

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        if bool(self.ship) == bool(self.side):
            raise Refusal("Name either a ship or a side.")
        aim = find(members(Aim), self.aim, "stance").value
        other = named_unit(battle, self.target) if self.target else None
        if aim is Aim.ESCORT and not other:
            raise Refusal("Name the target: the ship to escort.")
        holder: Unit | Side = named_unit(battle, self.ship) if self.ship else named_side(battle, self.side)
        holder.stance = Stance(aim, other.id if other else None)
        # A boarding shuttle keeps to its errand unless it is named.
        fleet = [unit for unit in battle.units if unit.side == holder.name and unit.hold.launcher is None]
        for unit in [holder] if isinstance(holder, Unit) else fleet:
            if aim is Aim.HOLD:
                unit.stance = Stance(aim, post=other.square if other else unit.square)
            elif unit is not holder:
                unit.stance = None
        if asker := battle.person(actor.user):
            play.emit(Told(person=asker.id, text=f"{holder.name}: {aim}{f' {other.name}' if other else ''}."))


class SetSide(GmCommand, frozen=True):
    """Makes a side neutral, an ally of another, or (with neither) hostile to all."""

    side: str
    ally: str = ""
    neutral: bool = False

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        side = named_side(battle, self.side)
        _leave_team(battle, side)
        ally = named_side(battle, self.ally) if self.ally else side
        side.team, side.neutral = ally.team, self.neutral
        stands = "neutral" if self.neutral else f"allied with {ally.name}" if ally is not side else "hostile to all"
        if side.shown and ally.shown:
            play.note(None, f"{side.name}: {stands}.")
        elif asker := battle.person(actor.user):
            play.emit(Told(person=asker.id, text=f"{side.name}: {stands}."))
