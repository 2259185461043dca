"""One weapon firing at one ship, and which weapons a seat may fire together."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from voidpost_rules.core.basics.dice import D20, Modifier, bonus, chance
from voidpost_rules.core.basics.grid import Arc, Pose
from voidpost_rules.core.game import Gun
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import CRASH_STOP_PENALTY
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.terrain import nebula_modifiers
from voidpost_rules.intrepid.mechanics.crafts import GUNNER, Craft, Strike, Weapon
from voidpost_rules.intrepid.mechanics.losses import wreck
from voidpost_rules.intrepid.mechanics.masteries import Operator, defense, halved
from voidpost_rules.intrepid.mechanics.notes import CraftShot
from voidpost_rules.intrepid.mechanics.outfitting import read_weapons

HEAVY = -5
_FIGHTER_GUN = read_weapons("Fighter Gun")


class Battery(Struct, frozen=True, gc=False):
    """Weapons that fire in one attack order."""

    name: str
    weapons: list[Weapon]


def batteries(craft: Craft, seat: Seat, limited: bool = False) -> list[Battery]:
    """What the seat has to choose between. Weapons with only so many shots are left out unless `limited`."""
    if seat.role != GUNNER and seat.name != craft.helm:
        return []
    usual = [weapon for weapon in craft.weapons if weapon.shots is None]
    if seat.role == GUNNER:
        turrets = (replace(weapon, arc=Arc.ALL, damage=1, option=0) for weapon in usual)
        return [Battery(turret.name, [turret]) for turret in {(t.range, t.heavy): t for t in turrets}.values()]
    ready = [weapon for weapon in craft.weapons if weapon.shots != 0] if limited else usual
    if craft.temporary_hp:
        ready = ready + [replace(weapon, name=f"Wingmen's {weapon.name}") for weapon in usual[:1] or _FIGHTER_GUN]
    if not ready:
        return []
    options = {weapon.option: weapon.name for weapon in ready if weapon.option}
    if not options:
        return [Battery("all guns", ready)]
    return [Battery(name, [w for w in ready if w.option in (0, option)]) for option, name in options.items()]


def dc_of(battle: Battle, craft: Craft, attacker: Craft | None = None) -> int:
    """Defense adds to the DC to be hit (A6)."""
    effects = bonus(craft.modifiers(Stat.DEFENSE, attacker)) if craft.effects else 0
    return craft.dc + defense(battle, craft) + effects - (CRASH_STOP_PENALTY if craft.crash_stopped else 0)


def squadron_rank(battle: Battle, craft: Craft, seat: Seat, target: Craft) -> Modifier | None:
    """A better rank, from a friend that began the round in the same pose and has attacked that square (R16)."""
    if not craft.is_subcapital:
        return None
    mates = [o for o in battle.units if isinstance(o, Craft) and o.strikes and o.started == craft.started]
    ranks = [
        Modifier(f"{mate.name}'s squadron", strike.rank)
        for mate in mates
        if mate.id != craft.id and not mate.hidden and mate.side in battle.allied(craft.side)
        for strike in mate.strikes
        if strike.square == target.square
    ]
    best = max(ranks, key=lambda rank: rank.amount, default=None)
    return best if best and halved(best).amount > Operator.at(battle, craft, seat).flying_bonus else None


class Attack(Struct, frozen=True, gc=False):
    battle: Battle
    craft: Craft
    seat: Seat
    weapon: Weapon
    target: Craft
    squadron: bool = False

    @property
    def gunner(self) -> Operator:
        return Operator.at(self.battle, self.craft, self.seat)

    @property
    def modifiers(self) -> list[Modifier]:
        craft, target = self.craft, self.target
        borrowed = squadron_rank(self.battle, craft, self.seat, target) if self.squadron else None
        found = [halved(borrowed or self.gunner.flying)]
        if craft.effects:
            found += craft.modifiers(Stat.ATTACK, target)
        if self.battle.markers:
            found += nebula_modifiers(self.battle, craft.square, target.square)
        if self.weapon.heavy and not target.is_capital:
            found.append(Modifier("against a subcapital", HEAVY))
        return found

    @property
    def odds(self) -> float:
        return chance(D20, dc_of(self.battle, self.target, self.craft) - bonus(self.modifiers))

    @property
    def expected(self) -> float:
        return expected([self])

    def firing_pose(self, poses: Iterable[Pose]) -> Pose | None:
        reach, aim = self.weapon.reach, self.target.square
        for pose in poses:
            if reach.covers(pose, aim):
                return pose
        return None

    def fire(self, ctx: CommandContext, purpose: str) -> None:
        craft, weapon, target = self.craft, self.weapon, self.target
        origin = (self.firing_pose(craft.poses) or craft.pose).square
        dc = dc_of(self.battle, target, craft)
        roll = ctx.roll(craft, f"{self.seat.name} {purpose}", D20, self.modifiers)
        shot = CraftShot(weapon=weapon.name, hit=roll.total >= dc, roll=roll, defense=dc)
        if origin != craft.square:
            shot.origin = origin
        if shot.hit:
            shot.spared = self._is_spared()
            shot.lost = target.hp + target.temporary_hp - 1 if shot.spared else weapon.damage
            target.lose_hp(shot.lost)
            shot.left = target.hp
        if weapon.shots:
            weapon.shots -= 1
        self.gunner.mark_rolled()
        if (strike := Strike(target.square, self.gunner.flying.amount)) not in craft.strikes:
            craft.strikes.append(strike)
        ctx.shot(craft, target, shot, origin)
        if not target.hp:
            wreck(ctx, target)

    def _is_spared(self) -> bool:
        """One shot cannot destroy a player's ship from full HP (R7), if that is 2 or more (A4)."""
        target = self.target
        lethal = self.weapon.damage >= target.hp + target.temporary_hp
        return lethal and bool(target.players) and target.hp == target.max_hp > 1 and not self.craft.one_shot


def damages(attacks: Iterable[Attack]) -> list[float]:
    """What each of one seat's attacks should do. The odds differ only by target and by weight of gun."""
    odds: dict[tuple[int, bool], float] = {}
    found = []
    for attack in attacks:
        if (kind := (attack.target.id, attack.weapon.heavy)) not in odds:
            odds[kind] = attack.odds
        found.append(odds[kind] * attack.weapon.damage)
    return found


def expected(attacks: Iterable[Attack]) -> float:
    return sum(damages(attacks))


def best_battery(battle: Battle, craft: Craft, seat: Seat, foe: Craft) -> list[Gun]:
    """What each gun should do, of those that this seat had best fire at the enemy."""
    best: list[Gun] = []
    most = -1.0
    for battery in batteries(craft, seat):
        harms = damages([Attack(battle, craft, seat, weapon, foe) for weapon in battery.weapons])
        if sum(harms) > most:
            most = sum(harms)
            best = [Gun(weapon.reach, harm) for weapon, harm in zip(battery.weapons, harms, strict=True)]
    return best
