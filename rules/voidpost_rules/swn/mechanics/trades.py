"""Trading a hit for a crisis. A hit lands at once, so no volley waits, and can be traded back afterwards."""

from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.events import Shot
from voidpost_rules.swn.mechanics import crises
from voidpost_rules.swn.mechanics.budget import tier
from voidpost_rules.swn.mechanics.damage import change_condition, wreck
from voidpost_rules.swn.mechanics.notes import EarlierHitTraded, HitJammed, HitTraded
from voidpost_rules.swn.mechanics.ships import Condition, FittingEffect, Hit, Policy, Ship, Weapon


def _has_allowance(ship: Ship, round: int) -> bool:
    _, trades, each_round = tier(ship)
    return (ship.trades.count(round) if each_round else len(ship.trades)) < trades


def can_trade(ship: Ship, hit: Hit) -> bool:
    return ship.steady or _has_allowance(ship, hit.round)


def is_heavy(ship: Ship, hit: Hit) -> bool:
    return 4 * hit.damage >= ship.max_hp or hit.system is not None


def _spend_trade(ctx: CommandContext, ship: Ship, hit: Hit, to_survive: bool = False) -> None:
    if _has_allowance(ship, hit.round):
        ship.trades.append(hit.round)
    else:
        ship.steady = False
    if to_survive:
        ctx.record(ship, EarlierHitTraded(weapon=hit.weapon))
    else:
        ctx.record(ship, HitTraded(weapon=hit.weapon, hp=ship.hp, max_hp=ship.max_hp))
    crises.begin(ctx, ship, since=hit.round)


def _spend_ecm(ctx: CommandContext, ship: Ship, hit: Hit) -> None:
    ship.working(FittingEffect.BURST_ECM)[0].use()
    ctx.record(ship, HitJammed(weapon=hit.weapon, hp=ship.hp, max_hp=ship.max_hp))


def _undo(ctx: CommandContext, ship: Ship, hit: Hit) -> None:
    """Undoes what that hit did to the HP and to a system, and leaves everything since as it is."""
    ship.hits.remove(hit)
    ship.hp = min(ship.max_hp, ship.hp + hit.hp)
    ship.temporary_hp += hit.temporary_hp
    if hit.system:
        change_condition(ctx, ship, hit.system, +1)
    ctx.battle.cancel_damage(ship, hit.damage)


def take_back(ctx: CommandContext, ship: Ship, hit: Hit, by_ecm: bool = False) -> None:
    _undo(ctx, ship, hit)
    if by_ecm:
        _spend_ecm(ctx, ship, hit)
    else:
        _spend_trade(ctx, ship, hit)


def _loses_last_weapon(ship: Ship, key: str | None) -> bool:
    system = ship.system(key)
    remaining = [weapon for weapon in ship.weapons if weapon.damage and weapon.condition is not Condition.DESTROYED]
    if not (system and isinstance(system.value, Weapon) and len(remaining) == 1):
        return False
    return remaining[0] is system.value and system.value.condition is Condition.DISABLED


def _wants_trade(ship: Ship, hit: Hit, lethal: bool, heavy: bool) -> bool:
    match ship.trade_policy:
        case Policy.ASK:
            return lethal or (heavy and bool(ship.kept))
        case Policy.HEAVY:
            return lethal or heavy
        case Policy.LETHAL:
            return lethal or _loses_last_weapon(ship, hit.system)
        case Policy.NEVER:
            return False


def _negate(ctx: CommandContext, ship: Ship, shot: Shot) -> None:
    shot.negated = True
    shot.left = ship.hp
    ctx.battle.cancel_damage(ship, shot.lost or 0)


def land(ctx: CommandContext, ship: Ship, shot: Shot, system: str | None) -> None:
    """Damage that got past the armor reaches the ship, unless the ship turns it aside."""
    damage = shot.lost or 0
    soaked = min(damage, ship.temporary_hp)
    number = 1 + max((hit.number for hit in ship.hits), default=0)
    hit = Hit(number, ctx.battle.round, shot.weapon, damage - soaked, soaked, system)
    lethal = hit.hp >= ship.hp
    heavy = is_heavy(ship, hit)
    if ship.working(FittingEffect.BURST_ECM) and (lethal or (heavy and not ship.players)):
        _negate(ctx, ship, shot)
        _spend_ecm(ctx, ship, hit)
        return
    if can_trade(ship, hit) and _wants_trade(ship, hit, lethal, heavy):
        _negate(ctx, ship, shot)
        _spend_trade(ctx, ship, hit)
        return
    if lethal and ship.trade_policy is not Policy.NEVER:
        saving = (old for old in ship.hits if can_trade(ship, old) and old.damage > hit.hp - ship.hp)
        if earlier := next(saving, None):
            _undo(ctx, ship, earlier)
            _spend_trade(ctx, ship, earlier, to_survive=True)
            land(ctx, ship, shot, system)
            return
    ship.lose_hp(damage)
    shot.left = ship.hp
    if not ship.hp:
        wreck(ctx, ship)
        return
    ship.hits.append(hit)
    if system:
        change_condition(ctx, ship, system, -1)
