"""The gunner's actions."""

import math
import re

from voidpost_rules.core.autopilot.restraint import has_had_enough, needs_alive, spares
from voidpost_rules.core.basics.refusals import Malformed, Spent
from voidpost_rules.core.game.actions import ActionContext, Origin, Params, words
from voidpost_rules.core.game.appraisal import priority
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.units import Unit
from voidpost_rules.core.targets import read_enemy
from voidpost_rules.swn.actions.answers import cost_of_exploiting
from voidpost_rules.swn.actions.base import TARGET, CrewAction
from voidpost_rules.swn.actions.crippling import is_overkill, is_too_much, system_to_cripple, worth_of_crippling
from voidpost_rules.swn.actions.shooting import (
    FIRE_ALL,
    SURE_HIT,
    SYSTEM,
    WEAPON,
    Shooting,
    attack_of,
    can_fire,
    check_guns,
    is_exposed,
    names_weak_spot,
    read_weapon,
)
from voidpost_rules.swn.actions.worth import expected, volley
from voidpost_rules.swn.mechanics.attacks import Attack, best_attack, discharge, usable
from voidpost_rules.swn.mechanics.ships import GUNNERY, WEAK_SPOT, Ship, Weapon

SPLIT = words("split", "Other targets for some weapons, such as: Sandthrower at Viper 1, Plasma Beam 2 at Kestrel")


class GunneryAction(Shooting, CrewAction):
    origin = Origin.BOOK
    department = GUNNERY


class FireAllGuns(GunneryAction):
    id = FIRE_ALL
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
            split.append((read_weapon(act, pair[0]).value, read_enemy(typed, pair[1]).value))
        return [(w, next((ship for named, ship in split if named is w), target)) for w in act.unit.weapons]

    def targets(self, act: ActionContext[Ship]) -> list[Unit]:
        return [target for _, target in self._aims(act)] if act.given(SPLIT) else act.others

    def check(self, act: ActionContext[Ship]) -> None:
        if not act.given(SPLIT):
            check_guns(act, act.unit.weapons, act[TARGET])
            return
        aims = self._aims(act)
        for target in {target.id: target for _, target in aims}.values() or [act[TARGET]]:
            check_guns(act, [weapon for weapon, aim in aims if aim is target], target)

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        ship = act.unit
        aims = self._aims(act)
        despite = {target.id for _, target in aims if has_had_enough(act, target)}
        for weapon, target in aims:
            if not (weapon.ready and weapon.damage):
                continue
            is_wanted = target.id in despite or not has_had_enough(act, target)
            in_line = target.afloat and is_wanted and can_fire(act, weapon, target)
            others = [] if in_line else [foe for foe in act.enemies if not spares(act, foe)]
            attack = (
                attack_of(act, weapon, target) if in_line else best_attack(act.battle, ship, act.seat, weapon, others)
            )
            if attack:
                discharge(ctx, attack, bool(act.given(SURE_HIT)))

    def _attacks(self, act: ActionContext[Ship]) -> list[Attack]:
        return [attack_of(act, w, act[TARGET]) for w in usable(act.unit) if can_fire(act, w, act[TARGET])]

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
        return attack_of(act, act[WEAPON], act[TARGET])

    def check(self, act: ActionContext[Ship]) -> None:
        check_guns(act, [act[WEAPON]], act[TARGET])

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
        return attack_of(act, act[WEAPON], act[TARGET], act[SYSTEM])

    def afford(self, act: ActionContext[Ship]) -> None:
        super().afford(act)
        if FireAllGuns.id in act.unit.taken and names_weak_spot(act.args.get(SYSTEM.name, "")):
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
        return any(is_exposed(act, foe) or system_to_cripple(act, foe) for foe in special)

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


ACTIONS = (FireAllGuns(), FireOneWeapon(), TargetSystems())
