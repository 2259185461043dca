"""One weapon firing at one ship: the roll to hit, the damage, and every quality and defense that bears on them."""

from collections.abc import Hashable
from functools import lru_cache
from math import ceil
from statistics import NormalDist

from msgspec import Struct
from msgspec.structs import replace

from voidpost_rules.core.basics.dice import D20, Formula, Modifier, Roll, bonus
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import CRASH_STOP_PENALTY
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.terrain import nebula_modifiers
from voidpost_rules.swn.mechanics.characters import Character, CharacterClass
from voidpost_rules.swn.mechanics.checks import use_up_help
from voidpost_rules.swn.mechanics.notes import FoxerLaunched, ShipShot
from voidpost_rules.swn.mechanics.ships import GUNNERY, Fitting, FittingEffect, Ship, Weapon
from voidpost_rules.swn.mechanics.trades import land

AIMED = CLUMSY = -4
HARDENED = 5
POINT_DEFENSE = FOXERS = AUTO_TARGETING = 2

# Reading a member from its enum is slow in Python 3.11, and the autopilot reads these for every shot that it weighs.
_NEXT_ROLL, _ATTACK, _INCOMING, _DEFENSE = Stat.NEXT_ROLL, Stat.ATTACK, Stat.INCOMING, Stat.DEFENSE


def usable(ship: Ship) -> list[Weapon]:
    """Nuclear missiles, which have no damage, do nothing to ships."""
    if ship.is_blind:
        return []
    return [weapon for weapon in ship.weapons if weapon.ready and weapon.damage]


def bears(battle: Battle, ship: Ship, weapon: Weapon, target: Ship) -> bool:
    return not battle.size or ship.reach(weapon).covers(ship.pose, target.square)


def can_affect(ship: Ship, weapon: Weapon, target: Ship) -> bool:
    """A Cloud weapon touches only the fighter-class ships that have just attacked."""
    return not weapon.cloud or (target.is_small and target.id in ship.attackers)


@lru_cache(maxsize=1024)
def _mean_damage(damage: Formula, armor: float) -> float:
    """What gets past the armor on average, by a normal curve: near enough for choosing a target."""
    if damage.dice * damage.sides + damage.bonus <= armor:
        return 0
    curve = NormalDist(damage.mean - armor, max(0.1, (damage.dice * (damage.sides**2 - 1) / 12) ** 0.5))
    return curve.mean * (1 - curve.cdf(0)) + curve.variance * curve.pdf(0)


@lru_cache(maxsize=256)
def _hit_chance(needed: int, tries: int) -> float:
    miss = min(1, max(0, (needed - 1) / 20))
    return 1 - miss**tries


class Attack(Struct, frozen=True, gc=False):
    battle: Battle
    ship: Ship
    seat: Seat | None
    """None when the gun fires by itself."""
    weapon: Weapon
    target: Ship
    system: str | None = None
    """The system that it is aimed at."""
    extra: tuple[Modifier, ...] = ()
    weak_spot: bool = False
    """It hits with no roll, for double damage."""

    @property
    def gunner(self) -> Character:
        return Character.at(self.battle, self.ship, self.seat) if self.seat else Character(self.ship, None)

    @property
    def modifiers(self) -> list[Modifier]:
        ship, target = self.ship, self.target
        if self.seat is None:
            found = [Modifier("auto-targeting", AUTO_TARGETING)]
        else:
            found = Character.at(self.battle, ship, self.seat).attack_modifiers(self.weapon.hit)
        is_affected = ship.effects or ship.crises
        if is_affected and self.seat:
            found += ship.modifiers(_NEXT_ROLL, seat=self.seat.name)
        found += self.extra
        if is_affected:
            found += ship.modifiers(_ATTACK, target)
        if target.effects or target.crises:
            found += target.modifiers(_INCOMING, ship)
        if self.battle.markers:
            found += nebula_modifiers(self.battle, ship.square, target.square)
        if self.weapon.clumsy and target.is_small:
            found.append(Modifier("Clumsy", CLUMSY))
        if self.system:
            found.append(Modifier("aimed", AIMED))
        return found

    @property
    def ac(self) -> int:
        target = self.target
        ac = target.ac
        if target.effects or target.crises:
            ac += bonus(target.modifiers(_DEFENSE, self.ship))
        if target.defenses and _next_foxer(target):
            ac += FOXERS
        if self.weapon.charges is not None and target.working(FittingEffect.POINT_DEFENSE):
            ac += POINT_DEFENSE
        return ac - CRASH_STOP_PENALTY if target.crash_stopped else ac

    @property
    def armor(self) -> int:
        """The target's armor, less the weapon's AP."""
        armor, ap = self.target.armor_now, self.weapon.ap
        if ap >= armor + HARDENED:
            return 0
        if ap and self.target.working(FittingEffect.HARDENED):
            ap = max(0, ap - HARDENED)
        return armor - ap if armor > ap else 0

    @property
    def tries(self) -> int:
        return 2 if self.weapon.flak and self.target.is_small else 1

    @property
    def damage_tries(self) -> int:
        return 2 if self.ship.fittings and self.ship.is_overcharged(self.weapon) else self.tries

    @property
    def odds(self) -> float:
        if self.weak_spot:
            return 1
        return _hit_chance(self.ac - bonus(self.modifiers), self.tries)

    @property
    def scale(self) -> float:
        """What its damage is multiplied by, before Armor."""
        return 2 if self.weak_spot else 0.5 if self.system else 1

    @property
    def past_armor(self) -> float:
        """What a hit does on average."""
        damage = self.weapon.damage
        scale = self.scale
        added = self.damage_tries - 1
        if self.seat and self.seat.player is not None:
            added += bonus(self.gunner.damage_modifiers())
        return scale * _mean_damage(damage, self.armor / scale - added) if damage else 0

    @property
    def expected(self) -> float:
        if self.ship.is_blind or not can_affect(self.ship, self.weapon, self.target):
            return 0
        return self.odds * self.past_armor

    def fire(self, ctx: CommandContext, sure_hit: bool = False) -> None:
        """`sure_hit` is spent only if the roll misses."""
        ship, target, weapon = self.ship, self.target, self.weapon
        assert weapon.damage
        purpose = f"weapon {next(index for index, own in enumerate(ship.weapons, 1) if own is weapon)}"
        shot = ShipShot(weapon=weapon.name, hit=True, weak_spot=True) if self.weak_spot else self._aim(ctx, purpose)
        if self.seat:
            self.gunner.mark_rolled()
        if ship.id not in target.attackers:
            target.attackers.append(ship.id)
        if not shot.hit and sure_hit and self.gunner.has_ability(CharacterClass.WARRIOR):
            self.gunner.use_ability(CharacterClass.WARRIOR)
            shot.hit = shot.sure_hit = True
        if not shot.hit and (trackers := ship.working(FittingEffect.TRACKER)):
            trackers[0].use()
            shot.hit = shot.tracked = True
        if shot.hit and target.working(FittingEffect.DISPLACER):
            eddy = ctx.roll(ship, f"{purpose} displaced", Formula(1, 6))
            if ctx.passes(target, "Grav eddy", eddy, 6):
                shot.hit = False
                shot.displaced = True
        if shot.hit:
            added = self.gunner.damage_modifiers()
            shot.damage, spare = self._best_of(ctx, f"{purpose} damage", weapon.damage, added, self.damage_tries)
            raw = ceil(self.scale * max(0, shot.damage.total))
            shot.aimed = self.system is not None
            shot.discarded += spare
            shot.stopped = min(raw, self.armor)
            shot.lost = raw - shot.stopped
            shot.left = target.hp
        ctx.shot(ship, target, shot)
        if shot.lost:
            land(ctx, target, shot, self.system)

    def _aim(self, ctx: CommandContext, purpose: str) -> ShipShot:
        """Makes the roll to hit."""
        _launch_foxer(ctx, self.target)
        roll, spare = self._best_of(ctx, f"{purpose} attack", D20, self.modifiers, self.tries)
        if self.seat:
            use_up_help(self.ship, self.seat)
        ac = self.ac
        return ShipShot(weapon=self.weapon.name, hit=roll.total >= ac, roll=roll, defense=ac, discarded=spare)

    def _best_of(
        self, ctx: CommandContext, purpose: str, dice: Formula, modifiers: list[Modifier], tries: int
    ) -> tuple[Roll, list[Roll]]:
        """A second roll has a key of its own, so that the choice of target changes no later die."""
        first = ctx.roll(self.ship, purpose, dice, modifiers)
        if tries == 1:
            return first, []
        second = ctx.roll(self.ship, f"{purpose} flak", dice, modifiers)
        return (first, [second]) if first.total > second.total else (second, [first])


def expected_damages(battle: Battle, ship: Ship, weapons: list[Weapon], target: Ship) -> list[float]:
    """`Attack.expected` for each of these usable weapons in the gunner's hands. Most of them share their odds."""
    seat = ship.station(GUNNERY)
    odds: dict[Hashable, float] = {}
    found: list[float] = []
    is_small = target.is_small
    for weapon in weapons:
        if not can_affect(ship, weapon, target):
            found.append(0)
            continue
        attack = Attack(battle, ship, seat, weapon, target)
        kind = weapon.hit, is_small and (weapon.clumsy, weapon.flak), weapon.charges is None
        if kind not in odds:
            odds[kind] = attack.odds
        found.append(odds[kind] * attack.past_armor)
    return found


def _next_foxer(ship: Ship) -> Fitting | None:
    """The drones that will meet the next shot, unless one is out already."""
    drones = ship.working(FittingEffect.FOXERS) if ship.defenses and ship.active else []
    return drones[0] if drones and all(effect.name != drones[0].name for effect in ship.effects) else None


def _launch_foxer(ctx: CommandContext, ship: Ship) -> None:
    if drones := _next_foxer(ship):
        drones.use()
        ship.affect(Effect(drones.name, Stat.DEFENSE, FOXERS))
        ctx.record(ship, FoxerLaunched(amount=FOXERS))


def _is_fair_game(foe: Ship) -> bool:
    """A gun may turn on it with no order that names it."""
    return foe.active and not foe.hold.boarded


def discharge(ctx: CommandContext, attack: Attack, sure_hit: bool = False) -> None:
    """Fires the weapon once. A Cloud weapon fires at every ship that it can touch."""
    battle, ship, weapon, target = attack.battle, attack.ship, attack.weapon, attack.target
    weapon.fired = True
    if weapon.charges:
        weapon.charges -= 1
    if not weapon.cloud:
        attack.fire(ctx, sure_hit)
        return
    foes = (foe for foe in battle.foes(ship) if foe is target or _is_fair_game(foe))
    for victim in [foe for foe in foes if can_affect(ship, weapon, foe) and bears(battle, ship, weapon, foe)]:
        shot = attack if victim is target else replace(attack, target=victim, system=None, weak_spot=False)
        shot.fire(ctx, sure_hit)


def best_attack(battle: Battle, ship: Ship, seat: Seat | None, weapon: Weapon, foes: list[Ship]) -> Attack | None:
    """On the first of these enemies that the weapon can hurt from here."""
    attacks = (
        Attack(battle, ship, seat, weapon, foe)
        for foe in foes
        if _is_fair_game(foe) and bears(battle, ship, weapon, foe)
    )
    return next((attack for attack in attacks if attack.expected), None)
