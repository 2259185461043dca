"""Threats: what an NPC ship announces a turn ahead, what answers it, and what it does if nothing does."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.game import Setting
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.swn.mechanics import budget, crises
from voidpost_rules.swn.mechanics.attacks import usable
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect
from voidpost_rules.swn.mechanics.notes import ShipShot, ThreatAnnounced, ThreatAnswered, ThreatLanded, ThreatLapsed
from voidpost_rules.swn.mechanics.ships import CLOSING, PendingThreat, Ship, ThreatKind
from voidpost_rules.swn.mechanics.trades import land

TACTICS = Setting("tactics", "Enemies announce threats, which the crew can answer or exploit", ("off", "on"))

GHOST, BOOST, EVADE = "comms sensor-ghost", "engineering boost", "bridge evade"
PURSUE, GAMBIT, CRASH, DOGFIGHT = "bridge pursue", "captain gambit", "comms crash-systems", "bridge dogfight"
OWN_ANSWERS = (GHOST, BOOST, EVADE)
"""Only the ship under threat can answer with these. The others name the enemy, and may come from any players' ship."""

LEAST_ACTIONS = 2
GRAPPLE_RANGE = 6
_AT_A_FIGHTER = Formula(2, 6)
SHIPS_A_THREAT = 2
"""A side announces one threat a round for each so many players' ships, rounded up."""


def is_on(battle: Battle) -> bool:
    return TACTICS.of(battle) == "on"


def _has_guns(battle: Battle, ship: Ship, target: Ship) -> bool:
    return any(not weapon.cloud for weapon in usable(ship))


def _can_steer(ship: Ship) -> bool:
    return ship.has_drive and not ship.suffers(CrisisEffect.LOCK_ENGINES)


def _can_close(battle: Battle, ship: Ship, target: Ship) -> bool:
    return _can_steer(ship) and _has_guns(battle, ship, target)


def _can_intrude(battle: Battle, ship: Ship, target: Ship) -> bool:
    return not ship.is_small and bool(usable(target))


def _can_grapple(battle: Battle, ship: Ship, target: Ship) -> bool:
    return not ship.is_small and _can_steer(ship) and _can_steer(target)


class Rule(NamedTuple):
    name: str
    answers: tuple[str, str]
    """The autopilot tries them in this order, which spreads the work among the seats."""
    is_possible: Callable[[Battle, Ship, Ship], bool]
    crisis: str


RULES = {
    ThreatKind.LOCK: Rule("Weapons lock", (GHOST, BOOST), _has_guns, "Hull Breach"),
    ThreatKind.RUN: Rule("Attack run", (GAMBIT, PURSUE), _can_close, "Armor Loss"),
    ThreatKind.INTRUSION: Rule("Intrusion", (GAMBIT, CRASH), _can_intrude, "Target Decalibration"),
    ThreatKind.GRAPPLE: Rule("Grapple", (PURSUE, BOOST), _can_grapple, "Engine Lock"),
    ThreatKind.SIGHTS: Rule("Deflection shot", (EVADE, GHOST), _has_guns, "Hull Breach"),
    ThreatKind.TAIL: Rule("Tail chase", (DOGFIGHT, PURSUE), _can_close, "Haywire Systems"),
}
AGAINST_CREWS = (ThreatKind.LOCK, ThreatKind.RUN, ThreatKind.INTRUSION, ThreatKind.GRAPPLE)
AGAINST_FIGHTERS = (ThreatKind.SIGHTS, ThreatKind.TAIL)


def _name(ship: Ship, kind: ThreatKind) -> str:
    has_missiles = any(weapon.charges is not None for weapon in usable(ship))
    return "Missile lock" if kind is ThreatKind.LOCK and has_missiles else RULES[kind].name


def damage_of(ship: Ship, target: Ship) -> Formula:
    """3d6 between frigates, and a die more for each class of the attacker, up to one class above its target's."""
    if target.is_fighter:
        return _AT_A_FIGHTER
    return Formula(2 + min(ship.hull_class.rank, target.hull_class.rank + 1), 6)


def target_of(battle: Battle, threat: PendingThreat) -> Ship | None:
    target = battle.unit(threat.target)
    return target if isinstance(target, Ship) else None


def unanswered(ship: Ship) -> PendingThreat | None:
    return ship.threat if ship.threat and not ship.threat.answered_by else None


def _ships(battle: Battle) -> list[Ship]:
    return [unit for unit in battle.units if isinstance(unit, Ship)]


def _expected(kind: ThreatKind, target: Ship) -> list[str]:
    """No trick works twice running: an enemy allows for whatever its target did last turn."""
    return [action for action in RULES[kind].answers if action in target.taken]


def _kinds(battle: Battle, ship: Ship, target: Ship) -> list[ThreatKind]:
    """The threats that the ship could announce. Each has an answer that would work, and brings no crisis twice."""
    gap = ship.square.distance(target.square) if battle.size else 0
    if gap > max((ship.reach(weapon).range for weapon in ship.weapons), default=0) + CLOSING:
        return []
    return [
        kind
        for kind in (AGAINST_FIGHTERS if target.is_fighter else AGAINST_CREWS)
        if RULES[kind].is_possible(battle, ship, target)
        and all(crisis.kind != RULES[kind].crisis for crisis in target.crises)
        and _expected(kind, target) != list(RULES[kind].answers)
        and not (kind is ThreatKind.GRAPPLE and gap > GRAPPLE_RANGE)
    ]


def _targets(battle: Battle, ship: Ship) -> list[Ship]:
    """The players' ships that it fights, nearest first. As with its guns, it spares one that has boarders on it."""
    stance = battle.stance_of(ship)
    return [foe for foe in battle.foes(ship) if not (foe.is_npc or foe.is_spared_under(stance))]


def _open_targets(battle: Battle, ship: Ship) -> list[Ship]:
    """Those that it could threaten. Each faces one threat at a time."""
    taken = {threat.target for other in _ships(battle) if (threat := unanswered(other))}
    return [foe for foe in _targets(battle, ship) if foe.id not in taken and _kinds(battle, ship, foe)]


def _is_ready(battle: Battle, ship: Ship) -> bool:
    """It has an action to spare in this round's turn, and a mind to fight."""
    if not (ship.active and ship.is_npc and ship.combatant) or ship.hidden or ship.threatened == battle.round:
        return False
    if battle.stance_of(ship).aim is Aim.FLEE or not any(weapon.damage for weapon in ship.weapons):
        return False
    own = budget.of(ship)
    least = LEAST_ACTIONS * own.action_size
    if battle.is_acting(ship):
        return ship.points >= least
    return battle.next_turn_round(ship) == battle.round and own.allowance(battle, ship) >= least


def open_turn(ctx: CommandContext, ship: Ship) -> None:
    """Old threats land first. New ones come before the side acts, so that crews who plan ahead can see them."""
    _carry_out(ctx, ship)
    if is_on(ctx.battle):
        acting = [unit for unit in _ships(ctx.battle) if ctx.battle.is_acting(unit)]
        if ship is acting[-1]:
            _announce(ctx, ship.side)


def _announce(ctx: CommandContext, side: str) -> None:
    """The side's ships take turns to threaten."""
    battle, hostile = ctx.battle, ctx.battle.hostile(side)
    own = [ship for ship in _ships(battle) if ship.side == side]
    crewed = sum(ship.active and not ship.is_npc and not ship.hidden for ship in _ships(battle) if ship.side in hostile)
    owed = ceil(crewed / SHIPS_A_THREAT) - sum(ship.threatened == battle.round for ship in own)
    for ship in sorted(own, key=lambda ship: ship.threatened):
        if owed <= 0:
            return
        if _is_ready(battle, ship) and (targets := _open_targets(battle, ship)):
            owed -= 1
            if battle.is_acting(ship):
                _threaten(ctx, ship, targets[0])


def _threaten(ctx: CommandContext, ship: Ship, target: Ship) -> None:
    kinds = _kinds(ctx.battle, ship, target)
    face = ctx.show_roll(ship, "Threat", ctx.roll(ship, "threat", Formula(1, len(kinds)))) if len(kinds) > 1 else 1
    kind = kinds[face - 1]
    ship.threat = PendingThreat(kind, _name(ship, kind), target.id, _expected(kind, target))
    ship.threatened = ctx.battle.round
    ship.points -= budget.of(ship).action_size
    ctx.record(ship, ThreatAnnounced(kind=kind, threat=ship.threat.name), target)


def _carry_out(ctx: CommandContext, ship: Ship) -> None:
    """As its turn opens, a threat that still stands lands: with no roll to hit, and past Armor."""
    drop_if_impossible(ctx, ship)
    threat = unanswered(ship)
    ship.threat = None
    target = threat and target_of(ctx.battle, threat)
    if not (threat and target):
        return
    ctx.record(ship, ThreatLanded(kind=threat.kind, threat=threat.name), target)
    roll = ctx.roll(ship, "threat damage", damage_of(ship, target))
    shot = ShipShot(weapon=threat.name, hit=True, damage=roll, stopped=0, lost=roll.total, left=target.hp)
    ctx.shot(ship, target, shot)
    if roll.total < target.hp + target.temporary_hp:
        # The crew has had its chance to stop this, so it can be traded only to save the ship.
        target.lose_hp(roll.total)
        shot.left = target.hp
    else:
        land(ctx, target, shot, None)
    if target.active:
        crises.begin(ctx, target, RULES[threat.kind].crisis)


def _is_still_possible(battle: Battle, ship: Ship, threat: PendingThreat) -> bool:
    target = target_of(battle, threat)
    if not (is_on(battle) and ship.active and ship.is_npc and target):
        return False
    if ship.hidden or battle.stance_of(ship).aim is Aim.FLEE:
        return False
    is_targeted = any(foe is target for foe in _targets(battle, ship))
    return is_targeted and RULES[threat.kind].is_possible(battle, ship, target)


def drop_if_impossible(ctx: CommandContext, ship: Ship) -> None:
    """A threat ends when either ship is out of the fight, or its maker has lost the means to carry it out."""
    if ship.threat is None or _is_still_possible(ctx.battle, ship, ship.threat):
        return
    threat = unanswered(ship)
    ship.threat = None
    target = threat and target_of(ctx.battle, threat)
    if threat and target and target.active:
        ctx.record(ship, ThreatLapsed(threat=threat.name), target)


def cost(ship: Ship, target: Ship, kind: ThreatKind) -> str:
    return f"{damage_of(ship, target)} damage and {RULES[kind].crisis}"


def is_answer(action: str, ship: Ship, enemy: Ship) -> bool:
    """This action of the ship's would stop the enemy's threat, if aimed at that enemy."""
    threat = unanswered(enemy)
    if threat is None or threat.exploited or ship.is_npc or action not in RULES[threat.kind].answers:
        return False
    return action not in (threat.expected if threat.target == ship.id else OWN_ANSWERS)


def record_attempt(ctx: CommandContext, ship: Ship, seat: str, enemy: Ship, success: bool) -> None:
    threat = unanswered(enemy)
    assert threat
    who = seat if threat.target == ship.id else ship.name
    if success:
        threat.answered_by = who
        ctx.record(ship, ThreatAnswered(kind=threat.kind, threat=threat.name), enemy)
    elif who not in threat.failed:
        threat.failed.append(who)


def has_weak_spot(enemy: Ship, ship: Ship) -> bool:
    """The enemy's threat leaves it open to one shot from this ship. A fighter that is being chased has no such shot."""
    threat = unanswered(enemy)
    if threat is None or threat.exploited or ship.is_npc:
        return False
    return not (ship.is_fighter and threat.target == ship.id)
