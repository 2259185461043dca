"""How troops get aboard a Stars Without Number ship, with the grid and without."""

from voidpost_rules.core.basics.dice import Modifier
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game import BoardingRules
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.mechanics.attacks import usable
from voidpost_rules.swn.mechanics.checks import Check
from voidpost_rules.swn.mechanics.deaths import DEATH
from voidpost_rules.swn.mechanics.ships import FittingEffect, Ship
from voidpost_rules.swn.mechanics.skills import Skill

COUNTERMEASURES = -2


def _is_adrift(ship: Ship) -> bool:
    """A station has no drive to get away on."""
    return ship.speed is None or ship.drive <= 0


def _test(act: ActionContext[Ship], target: Ship) -> Check | None:
    """None when the boarders need no roll."""
    if act.difficulty:
        return Check(act.battle, act.unit, act.seat, Skill.PILOT, act.difficulty)
    if not act.battle.size or _is_adrift(target) or target.is_at_half_hp:
        return None
    return Check(act.battle, act.unit, act.seat, Skill.PILOT, target)


class SwnBoarding(BoardingRules[Ship]):
    shuttle = "Shuttle"

    def crew_platoons(self, ship: Ship) -> int:
        return min(2, ship.hull_class.rank)

    def check(self, battle: Battle, ship: Ship, target: Ship) -> None:
        tubes = ship.working(FittingEffect.TUBES)
        if target.working(FittingEffect.COUNTERMEASURES) and not tubes:
            raise Refusal(f"{target.name} has Boarding Countermeasures, which only boarding tubes can breach.")
        if battle.size:
            if not (tubes or ship.is_small):
                raise Refusal(f"{ship.name} has no working tubes, so its troops go by shuttle. Use /board launch.")
        elif tubes and not _is_adrift(target):
            raise Refusal(f"Tubes need {target.name}'s drive at 0 or destroyed. Use /gunnery target-systems on it.")
        elif not tubes and (usable(target) or target.has_drive):
            raise Refusal(f"Without boarding tubes, {target.name} must have its drive destroyed and no working gun.")

    def odds(self, act: ActionContext[Ship], target: Ship) -> float:
        test = _test(act, target)
        return test.odds if test else 1

    def roll(self, ctx: CommandContext, act: ActionContext[Ship], target: Ship) -> bool:
        test = _test(act, target)
        return test.roll(ctx, "boarding") if test else True

    def prowess(self, person: Person) -> Modifier:
        levels = (
            Modifier(skill.value, (person.sheet or {}).get(skill.lower(), 0)) for skill in (Skill.SHOOT, Skill.STAB)
        )
        best = max(levels, key=lambda level: level.amount)
        return best._replace(amount=max(0, best.amount))

    def hindrances(self, ship: Ship) -> list[Modifier]:
        return [Modifier("countermeasures", COUNTERMEASURES)] if ship.working(FittingEffect.COUNTERMEASURES) else []

    def strand(self, ctx: CommandContext, ship: Ship, person: Person, side: str) -> None:
        if ship.status is Status.DESTROYED and not ship.working(FittingEffect.LIFEBOATS):
            text = "A player was fighting on its deck. By the rules they die with it, but only if the GM says so."
            DEATH.ask(ctx, f"A life lost with {ship.name}", text, ship, subject=person.id)
