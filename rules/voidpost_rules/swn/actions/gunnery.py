"""The gunner's actions, and the fighter pilot's Dogfight."""

import math
import re

from voidpost_rules.core.autopilot.restraint import has_had_enough, needs_alive, spares
from voidpost_rules.core.basics.dice import Modifier
from voidpost_rules.core.basics.names import Choice, find, fold, listed, plain
from voidpost_rules.core.basics.refusals import Malformed, Overtaken, Refusal, Spent
from voidpost_rules.core.game.actions import Action, ActionContext, Origin, Param, Params, switch, words
from voidpost_rules.core.game.appraisal import priority
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.effects import Effect, Stat
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Unit
from voidpost_rules.core.targets import read_enemy
from voidpost_rules.swn.actions.answers import cost_of_exploiting, is_in_time
from voidpost_rules.swn.actions.base import TARGET, CrewAction, danger, expected, volley
from voidpost_rules.swn.actions.bridge import BridgeAction
from voidpost_rules.swn.actions.crippling import is_overkill, is_too_much, system_to_cripple, worth_of_crippling
from voidpost_rules.swn.mechanics import threats
from voidpost_rules.swn.mechanics.attacks import Attack, bears, best_attack, can_affect, discharge, usable
from voidpost_rules.swn.mechanics.budget import Price, uses_cp
from voidpost_rules.swn.mechanics.characters import Calling, Skill
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect
from voidpost_rules.swn.mechanics.damage import is_destroyed
from voidpost_rules.swn.mechanics.notes import Outflown
from voidpost_rules.swn.mechanics.ships import GUNNERY, PILOT, WEAK_SPOT, Ship, Weapon

DOGFIGHT_PENALTY = -2


def _weapons(act: ActionContext[Ship]) -> list[Choice[Weapon]]:
    named = [choice for choice in act.unit.named_weapons() if choice.value.ready and choice.value.damage]
    target = act.given(TARGET)
    return sorted(named, key=lambda choice: -_promise(act, choice.value, target)) if target and named[1:] else named


def _promise(act: ActionContext[Ship], weapon: Weapon, target: Ship) -> float:
    if not _can_fire(act, weapon, target):
        return -1
    system = system_to_cripple(act, target) if act.action.cripples else None
    attack = _attack(act, weapon, target, system)
    return worth_of_crippling(act, attack) if system else expected(act, attack)


def _read_weapon(act: ActionContext[Ship], text: str) -> Choice[Weapon]:
    """Twins need no telling apart: the plain name means the first that works."""
    named = act.unit.named_weapons()
    try:
        return find(named, text, "weapon")
    except Refusal:
        kinds = plain(dict.fromkeys(weapon.name for weapon in act.unit.weapons))
        name = find(kinds, text, "weapon").value
        return max((choice for choice in named if choice.value.name == name), key=lambda choice: choice.value.ready)


def _systems(act: ActionContext[Ship]) -> list[Choice[str]]:
    target = act[TARGET]
    left = [Choice(c.key, c.key, c.name) for c in target.systems() if not is_destroyed(target, c.key)]
    first = system_to_cripple(act, target)
    return sorted(left, key=lambda choice: choice.key != first)


def _read_system(act: ActionContext[Ship], text: str) -> Choice[str]:
    target = act[TARGET]
    system = find(target.systems(), text, "system to aim at")
    if is_destroyed(target, system.key):
        others = listed(choice.name for choice in _systems(act)) or "Fire One Weapon"
        raise Refusal(f"{target.name} has already lost its {system.name}. Try {others}.")
    return Choice(system.key, system.key, system.name)


_WEAK_SPOT = Choice(WEAK_SPOT, WEAK_SPOT, "weak spot", "a sure hit, for double damage")


def _is_exposed(act: ActionContext[Ship], foe: Ship) -> bool:
    return threats.has_weak_spot(foe, act.unit) and is_in_time(act, foe)


def _aims(act: ActionContext[Ship]) -> list[Choice[str]]:
    is_open = _is_exposed(act, act[TARGET]) and FireAllGuns.id not in act.unit.taken
    if not is_open:
        return _systems(act)
    return [*_systems(act), _WEAK_SPOT] if system_to_cripple(act, act[TARGET]) else [_WEAK_SPOT, *_systems(act)]


def _names_weak_spot(text: str) -> bool:
    return fold(text).startswith("weak")


def _read_aim(act: ActionContext[Ship], text: str) -> Choice[str]:
    target = act[TARGET]
    if not _names_weak_spot(text):
        return _read_system(act, text)
    if _is_exposed(act, target):
        return _WEAK_SPOT
    if act.stored:
        raise Overtaken(f"{target.name}'s weak spot has closed.")
    raise Refusal(f"{target.name} shows you no weak spot: that takes a threat which still stands. Name a system.")


_UNARMED = "Your ship has no weapon that can fire. /turn shows what is open."
_NO_SYSTEMS = "That ship has no system left to aim at. Use Fire One Weapon."
WEAPON: Param[Ship, Weapon] = Param("weapon", "The weapon to fire", _weapons, _read_weapon, lacking=_UNARMED)
SYSTEM: Param[Ship, str] = Param(
    "system", "The weapon, fitting, drive or weak spot to aim at", _aims, _read_aim, lacking=_NO_SYSTEMS
)
AIM: Param[Ship, str] = Param("system", "Aim the shot at a system, for 1 CP more", _systems, _read_system, tries=0)
SPLIT = words("split", "Other targets for some weapons, such as: Sandthrower at Viper 1, Plasma Beam 2 at Kestrel")
SURE_HIT: Param[Ship, bool] = switch(
    "sure-hit",
    "Warrior: spend your one sure hit on the first shot that misses",
    lambda act: character(act).has_knack(Calling.WARRIOR),
)


def _attack(act: ActionContext[Ship], weapon: Weapon, target: Ship, system: str | None = None) -> Attack:
    return Attack(act.battle, act.unit, act.seat, weapon, target, system)


def _can_fire(act: ActionContext[Ship], weapon: Weapon, target: Ship) -> bool:
    return can_affect(act.unit, weapon, target) and (act.ahead or bears(act.battle, act.unit, weapon, target))


def _check_guns(act: ActionContext[Ship], weapons: list[Weapon], target: Ship) -> None:
    """At least one of these weapons must be able to fire on the target."""
    ship = act.unit
    if act.given(SURE_HIT) and not (act.stored or character(act).has_knack(Calling.WARRIOR)):
        raise Refusal("Only a Warrior has a sure hit, and only one a battle. Give the order without it.")
    if ship.is_blind and not act.ahead:
        stopping = ship.suffers(CrisisEffect.STOP_GUNS)
        raise Refusal(f"{ship.name} has {stopping[0].name}, so its guns cannot fire. Try /crisis deal.")
    for weapon in weapons:
        if weapon.ready and weapon.damage and _can_fire(act, weapon, target):
            return
    ready = [weapon for weapon in weapons if weapon.ready and weapon.damage]
    if not ready:
        states = (f"{w.name} ({_why_unusable(w)})" for w in weapons)
        raise Refusal(f"{ship.name} cannot fire its {listed(states)}. Try another action." if weapons else _UNARMED)
    if not any(can_affect(ship, weapon, target) for weapon in ready):
        raise Refusal("A Cloud weapon touches only fighter-class ships that have attacked you since your last turn.")
    reaches = listed(dict.fromkeys(f"{weapon.name} ({ship.reach(weapon)})" for weapon in ready), "and")
    others = listed(foe.name for foe in act.enemies if any(_can_fire(act, weapon, foe) for weapon in ready))
    instead = f"You can fire at {others}." if others else "No enemy is under those guns from here."
    if target.square == ship.square:
        raise Refusal(f"{target.name} is in {ship.name}'s own square, where no gun can fire. {instead}")
    raise Refusal(
        f"{target.name} is at range {ship.square.distance(target.square)} to the "
        f"{ship.square.bearing(target.square).name}, and {ship.name} faces {ship.pose.facing.name}: out of reach "
        f"of {reaches}. {instead}"
    )


def _why_unusable(weapon: Weapon) -> str:
    return "out of ammunition" if weapon.charges == 0 else "harmless to ships" if weapon.ready else weapon.condition


def _guns_meant(act: ActionContext[Ship]) -> list[Weapon]:
    return [act[WEAPON]] if act.picked.get(WEAPON.name) else usable(act.unit)


class Shooting(Action[Ship]):
    """What a gunner's actions share with a pilot's Dogfight."""

    shoots = True

    def precondition(self, act: ActionContext[Ship]) -> str:
        if act.unit.is_blind:
            return "if repaired"
        return "" if any(bears(act.battle, act.unit, gun, act[TARGET]) for gun in _guns_meant(act)) else "if in range"

    def odds_note(self, act: ActionContext[Ship]) -> str:
        if not act.unit.is_blind and all(_attack(act, gun, act[TARGET]).past_armor < 1 for gun in _guns_meant(act)):
            return "for little harm"
        return self.precondition(act) or super().odds_note(act)

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        return any(any(volley(act, foe)) for foe in act.enemies[: TARGET.tries])


class GunneryAction(Shooting, CrewAction):
    origin = Origin.BOOK
    department = GUNNERY


class FireAllGuns(GunneryAction):
    id = "gunnery fire-all"
    label = "Fire All Guns"
    help = "Every working weapon fires. Those that cannot touch the target pick another enemy. Once a round."
    params = (TARGET, SPLIT, SURE_HIT)
    cp = 3
    once = True

    def _aims(self, act: ActionContext[Ship]) -> list[tuple[Weapon, Ship]]:
        text, target = act.given(SPLIT), act[TARGET]
        if not text:
            return [(weapon, target) for weapon in act.unit.weapons]
        split: list[tuple[Weapon, Ship]] = []
        for part in filter(str.strip, re.split(r"[,;]", text)):
            pair = re.split(r"\s+(?:at|on)\s+|\s*[:=>]\s*", part.strip(), maxsplit=1, flags=re.IGNORECASE)
            if len(pair) != 2:
                raise Malformed(f"Write each part of the split as “weapon at ship”, and not “{part.strip()[:40]}”.")
            typed = ActionContext(act.game, act.battle, act.unit, act.seat, self)
            split.append((_read_weapon(act, pair[0]).value, read_enemy(typed, pair[1]).value))
        return [(w, next((ship for named, ship in split if named is w), target)) for w in act.unit.weapons]

    def targets(self, act: ActionContext[Ship]) -> list[Unit]:
        return [target for _, target in self._aims(act)] if act.given(SPLIT) else act.others

    def check(self, act: ActionContext[Ship]) -> None:
        if not act.given(SPLIT):
            _check_guns(act, act.unit.weapons, act[TARGET])
            return
        aims = self._aims(act)
        for target in {target.id: target for _, target in aims}.values() or [act[TARGET]]:
            _check_guns(act, [weapon for weapon, aim in aims if aim is target], target)

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        ship = act.unit
        aims = self._aims(act)
        despite = {target.id for _, target in aims if has_had_enough(act, target)}
        for weapon, target in aims:
            if not (weapon.ready and weapon.damage):
                continue
            is_wanted = target.id in despite or not has_had_enough(act, target)
            in_line = target.afloat and is_wanted and _can_fire(act, weapon, target)
            others = [] if in_line else [foe for foe in act.enemies if not spares(act, foe)]
            attack = (
                _attack(act, weapon, target) if in_line else best_attack(act.battle, ship, act.seat, weapon, others)
            )
            if attack:
                discharge(ctx, attack, bool(act.given(SURE_HIT)))

    def _attacks(self, act: ActionContext[Ship]) -> list[Attack]:
        return [_attack(act, w, act[TARGET]) for w in usable(act.unit) if _can_fire(act, w, act[TARGET])]

    def odds(self, act: ActionContext[Ship]) -> float | None:
        """The chance that its heaviest gun hits."""
        attacks = self._attacks(act)
        return max(attacks, key=lambda attack: attack.expected).odds if attacks else None

    def most_worth(self, act: ActionContext[Ship]) -> float:
        return 1.01 * priority(act.battle, act.stance, act[TARGET], sum(volley(act, act[TARGET])))

    def worth(self, act: ActionContext[Ship]) -> float:
        target = act[TARGET]
        if needs_alive(act, target) and any(is_overkill(act, attack) for attack in self._attacks(act)):
            return 0
        harms = volley(act, target)
        if act.battle.size and not (act.ahead or act.unit.moved):
            harms = [expected(act, attack) for attack in self._attacks(act)]
        return 1.01 * priority(act.battle, act.stance, target, sum(harms))


class FireOneWeapon(GunneryAction):
    id = "gunnery fire-one"
    label = "Fire One Weapon"
    help = "One weapon fires: d20 + your bonuses against the target's AC."
    params: Params[Ship] = (TARGET, WEAPON, SURE_HIT)
    cp = 2
    in_cockpit = True

    def attack(self, act: ActionContext[Ship]) -> Attack:
        return _attack(act, act[WEAPON], act[TARGET])

    def check(self, act: ActionContext[Ship]) -> None:
        _check_guns(act, [act[WEAPON]], act[TARGET])

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        discharge(ctx, self.attack(act), bool(act.given(SURE_HIT)))

    def odds(self, act: ActionContext[Ship]) -> float | None:
        return self.attack(act).odds

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        """All the guns do more than one for the same action, which is better unless a ship is needed alive."""
        could_fire_all = act.seat.role == GUNNERY and FireAllGuns.id not in act.unit.taken
        foes = act.enemies[: TARGET.tries]
        if could_fire_all and not (act.battle.objectives and any(needs_alive(act, foe) for foe in foes)):
            return False
        return super().worth_considering(act)

    def most_worth(self, act: ActionContext[Ship]) -> float:
        if self.cripples or act.seat is not act.unit.station(GUNNERY):
            return math.inf
        return priority(act.battle, act.stance, act[TARGET], max(volley(act, act[TARGET]), default=0))

    def worth(self, act: ActionContext[Ship]) -> float:
        attack = self.attack(act)
        return 0 if is_too_much(act, attack) else priority(act.battle, act.stance, act[TARGET], expected(act, attack))


class TargetSystems(FireOneWeapon):
    id = "gunnery target-systems"
    label = "Target Systems"
    help = "One weapon fires at -4 for half damage. If any gets through, the system aimed at is disabled."
    params = (TARGET, SYSTEM, WEAPON, SURE_HIT)
    cp = 3
    cripples = True

    def attack(self, act: ActionContext[Ship]) -> Attack:
        if act[SYSTEM] == WEAK_SPOT:
            return Attack(act.battle, act.unit, act.seat, act[WEAPON], act[TARGET], weak_spot=True)
        return _attack(act, act[WEAPON], act[TARGET], act[SYSTEM])

    def afford(self, act: ActionContext[Ship]) -> None:
        super().afford(act)
        if FireAllGuns.id in act.unit.taken and _names_weak_spot(act.args.get(SYSTEM.name, "")):
            raise Spent("A shot at the weak spot takes the place of Fire All Guns, which comes once a round.")

    def pay(self, act: ActionContext[Ship]) -> None:
        super().pay(act)
        if act[SYSTEM] == WEAK_SPOT:
            act.unit.taken += [FireAllGuns.id, WEAK_SPOT]

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        threat = act[TARGET].threat
        if threat and act[SYSTEM] == WEAK_SPOT:
            threat.exploited = True
        super().run(ctx, act)

    def odds_note(self, act: ActionContext[Ship]) -> str:
        note = super().odds_note(act)
        if act[SYSTEM] != WEAK_SPOT:
            return note
        note = note or "while open"
        # A vague ship's odds are withheld, but this shot needs no roll.
        return f"a sure hit {note}" if act.odds is None else note

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        """It does less damage than the plain shot, so it is for a weak spot or a ship that is needed alive."""
        special = (foe for foe in act.enemies[: TARGET.tries] if foe.threat or act.battle.objectives)
        return any(_is_exposed(act, foe) or system_to_cripple(act, foe) for foe in special)

    def worth(self, act: ActionContext[Ship]) -> float:
        if crippling := worth_of_crippling(act, self.attack(act)):
            return crippling
        if spares(act, act[TARGET]):
            return 0
        worth = super().worth(act)
        return worth and worth - (cost_of_exploiting(act, act[TARGET]) if act[SYSTEM] == WEAK_SPOT else 0)

    def title(self, act: ActionContext[Ship]) -> str:
        if not {TARGET.name, SYSTEM.name, WEAPON.name} <= act.picked.keys():
            return super().title(act)
        return f"{self.label}: {act.picked[WEAPON.name].name} at {act[TARGET].name}'s {act.picked[SYSTEM.name].name}"


class Dogfight(Shooting, BridgeAction):
    id = "bridge dogfight"
    label = "Dogfight"
    help = "Fighters: outfly an enemy (Pilot + Speed) to fire with Pilot added, and give its shots at you -2."
    origin = Origin.HOUSE
    params = (TARGET, WEAPON, AIM, REROLL, SURE_HIT)
    cp = 4
    both_actions = True

    def open_to(self, unit: Ship, seat: Seat) -> bool:
        return seat.role == PILOT

    def price(self, act: ActionContext[Ship]) -> Price:
        is_aimed = act.args.get(AIM.name) or AIM.name in act.picked
        return Price(self.department, self.cp + 1 if is_aimed else self.cp, self.both_actions)

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        _check_guns(act, [act[WEAPON]], act[TARGET])

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.PILOT, act[TARGET])

    def _shot(self, act: ActionContext[Ship]) -> Attack:
        edge = Modifier(self.label, character(act).scale(Skill.PILOT))
        return Attack(act.battle, act.unit, act.seat, act[WEAPON], act[TARGET], act.given(AIM), (edge,))

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        act.unit.affect(Effect(self.label, Stat.INCOMING, DOGFIGHT_PENALTY, other=act[TARGET].id))
        ctx.record(act[TARGET], Outflown(penalty=DOGFIGHT_PENALTY), act.unit)
        discharge(ctx, self._shot(act), bool(act.given(SURE_HIT)))

    def gain(self, act: ActionContext[Ship]) -> float:
        """The shot, less what the rest of the turn could have bought: a second shot, or for an NPC an evasion."""
        attack = self._shot(act)
        if is_overkill(act, attack):
            return 0
        shot = priority(act.battle, act.stance, act[TARGET], expected(act, attack))
        return shot and (shot + danger(act, act[TARGET]) / 6) / (2 if uses_cp(act.unit) else 1.15)


ACTIONS = (FireAllGuns(), FireOneWeapon(), TargetSystems(), Dogfight())
