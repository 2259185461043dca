"""What every order to fire shares: its choice of weapon and aim, and the check that a gun can fire."""

from voidpost_rules.core.basics.names import Choice, find, fold, listed, plain
from voidpost_rules.core.basics.refusals import Overtaken, Refusal
from voidpost_rules.core.game.actions import Action, ActionContext, Param, switch
from voidpost_rules.swn.actions.answers import is_in_time
from voidpost_rules.swn.actions.base import TARGET
from voidpost_rules.swn.actions.crippling import is_overkill, system_to_cripple, worth_of_crippling
from voidpost_rules.swn.actions.worth import expected, volley
from voidpost_rules.swn.mechanics import threats
from voidpost_rules.swn.mechanics.attacks import Attack, bears, can_affect, usable
from voidpost_rules.swn.mechanics.characters import CharacterClass
from voidpost_rules.swn.mechanics.checks import character
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect
from voidpost_rules.swn.mechanics.damage import is_destroyed
from voidpost_rules.swn.mechanics.ships import WEAK_SPOT, Ship, Weapon

FIRE_ALL = "gunnery fire-all"


def _weapons(act: ActionContext[Ship]) -> list[Choice[Weapon]]:
    named = [choice for choice in act.unit.named_weapons() if choice.value.ready and choice.value.damage]
    target = act.given(TARGET)
    return sorted(named, key=lambda choice: -_promise(act, choice.value, target)) if target and named[1:] else named


def _promise(act: ActionContext[Ship], weapon: Weapon, target: Ship) -> float:
    if not can_fire(act, weapon, target):
        return -1
    system = system_to_cripple(act, target) if act.action.cripples else None
    attack = attack_of(act, weapon, target, system)
    if system:
        return worth_of_crippling(act, attack)
    # Only the first gun is tried, so one that may wreck a ship that is needed alive comes after the others.
    return expected(act, attack) / (100 if is_overkill(act, attack) else 1)


def read_weapon(act: ActionContext[Ship], text: str) -> Choice[Weapon]:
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


def is_exposed(act: ActionContext[Ship], foe: Ship) -> bool:
    return threats.has_weak_spot(foe, act.unit) and is_in_time(act, foe)


def _aims(act: ActionContext[Ship]) -> list[Choice[str]]:
    is_open = is_exposed(act, act[TARGET]) and FIRE_ALL not in act.unit.taken
    if not is_open:
        return _systems(act)
    return [*_systems(act), _WEAK_SPOT] if system_to_cripple(act, act[TARGET]) else [_WEAK_SPOT, *_systems(act)]


def names_weak_spot(text: str) -> bool:
    return fold(text).startswith("weak")


def _read_aim(act: ActionContext[Ship], text: str) -> Choice[str]:
    target = act[TARGET]
    if not names_weak_spot(text):
        return _read_system(act, text)
    if is_exposed(act, target):
        return _WEAK_SPOT
    if act.stored:
        raise Overtaken(f"{target.name}'s weak spot has closed.")
    raise Refusal(f"{target.name} shows you no weak spot: that takes a threat which still stands. Name a system.")


_UNARMED = "Your ship has no weapon that can fire. /turn shows what is open."
_NO_SYSTEMS = "That ship has no system left to aim at. Use Fire One Weapon."
WEAPON: Param[Ship, Weapon] = Param("weapon", "The weapon to fire", _weapons, read_weapon, lacking=_UNARMED)
SYSTEM: Param[Ship, str] = Param(
    "system", "The weapon, fitting, drive or weak spot to aim at", _aims, _read_aim, lacking=_NO_SYSTEMS
)
AIM: Param[Ship, str] = Param("system", "Aim the shot at a system, for 1 CP more", _systems, _read_system, tries=0)
SURE_HIT: Param[Ship, bool] = switch(
    "sure-hit",
    "Warrior: spend your one sure hit on the first shot that misses",
    lambda act: character(act).has_ability(CharacterClass.WARRIOR),
)


def attack_of(act: ActionContext[Ship], weapon: Weapon, target: Ship, system: str | None = None) -> Attack:
    return Attack(act.battle, act.unit, act.seat, weapon, target, system)


def can_fire(act: ActionContext[Ship], weapon: Weapon, target: Ship) -> bool:
    return can_affect(act.unit, weapon, target) and (act.ahead or bears(act.battle, act.unit, weapon, target))


def check_guns(act: ActionContext[Ship], weapons: list[Weapon], target: Ship) -> None:
    """At least one of these weapons must be able to fire on the target."""
    ship = act.unit
    if act.given(SURE_HIT) and not (act.stored or character(act).has_ability(CharacterClass.WARRIOR)):
        raise Refusal("Only a Warrior has a sure hit, and only one a battle. Give the order without it.")
    if ship.is_blind and not act.ahead:
        stopping = ship.suffers(CrisisEffect.STOP_GUNS)
        raise Refusal(f"{ship.name} has {stopping[0].name}, so its guns cannot fire. Try /crisis deal.")
    for weapon in weapons:
        if weapon.ready and weapon.damage and can_fire(act, weapon, target):
            return
    ready = [weapon for weapon in weapons if weapon.ready and weapon.damage]
    if not ready:
        states = (f"{w.name} ({_why_unusable(w)})" for w in weapons)
        raise Refusal(f"{ship.name} cannot fire its {listed(states)}. Try another action." if weapons else _UNARMED)
    if not any(can_affect(ship, weapon, target) for weapon in ready):
        raise Refusal("A Cloud weapon touches only fighter-class ships that have attacked you since your last turn.")
    reaches = listed(dict.fromkeys(f"{weapon.name} ({ship.reach(weapon)})" for weapon in ready), "and")
    others = listed(foe.name for foe in act.enemies if any(can_fire(act, weapon, foe) for weapon in ready))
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
        if not act.unit.is_blind and all(attack_of(act, gun, act[TARGET]).past_armor < 1 for gun in _guns_meant(act)):
            return "for little harm"
        return self.precondition(act) or super().odds_note(act)

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        return any(any(volley(act, foe)) for foe in act.enemies[: TARGET.tries])
