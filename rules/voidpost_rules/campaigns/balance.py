"""The strength of a sign-up's sides, and the NPC ships that balance them. Both go only by what everyone can see."""

from collections.abc import Sequence

from voidpost_rules.campaigns.line_up import line_up
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Actor, GmCommand
from voidpost_rules.core.deployment.building import build_unit
from voidpost_rules.core.deployment.launching import MAX_UNITS, Deployment, deploy
from voidpost_rules.core.deployment.naming import free_name
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.plugin.sign_ups import SignUpRules
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.sign_ups import SignUp
from voidpost_rules.core.state.units import Overlay, Unit
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.registry import GAMES, rule_set_of

CLOSE = 1.1
"""Sides whose strengths are within this ratio of their aim count as balanced."""
_ROOM = 30
"""Of a battle's units, so many are left for pods, shuttles and latecomers."""


class _Forces:
    """The ships in public view, to which ships that are only being considered can be added."""

    def __init__(self, battle: Battle) -> None:
        self.game = GAMES[battle.game]
        rules = rule_set_of(self.game).upkeep.sign_ups
        if rules is None:
            raise Refusal(f"{self.game.title} has no sign-ups.")
        self.rules: SignUpRules[Unit] = rules
        self.seen = visible_battle(self.game, battle, PUBLIC)
        self.ships = [unit for unit in self.seen.units if isinstance(unit, self.game.space.kind) and unit.active]

    def strength(self, side: str, more: Sequence[Unit] = ()) -> float:
        """With its allies'."""
        if all(known.name != side for known in self.seen.sides):
            return 0
        allies, enemies = self.seen.allied(side), self.seen.hostile(side)
        own = [ship for ship in self.ships if ship.side in allies]
        return self.rules.strength(self.seen, [*own, *more], [ship for ship in self.ships if ship.side in enemies])


def strengths(battle: Battle) -> dict[str, float]:
    """By side. Pass the battle itself, since a view of a view blurs its vague ships twice."""
    forces = _Forces(battle)
    return {side.name: forces.strength(side.name) for side in forces.seen.sides}


def standings(sign_up: SignUp, strength: dict[str, float]) -> dict[str, float]:
    """Each side's strength against what it is meant to have, so that sides in balance have the same."""
    return {side.name: strength.get(side.name, 0) / side.strength for side in sign_up.sides if side.strength}


class BalanceSides(GmCommand, frozen=True):
    """Brings every side up to the strongest with NPC ships, in place of any that it added before."""

    phases = (Phase.SETUP,)
    overlay: Overlay = {}
    """The house entries that replace shipped ones."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle, sign_up = ctx.battle, ctx.battle.sign_up
        if sign_up is None:
            raise Refusal("This battle has no sign-up. /battle odds can adjust it.")
        battle.units = [unit for unit in battle.units if unit.players or unit.id not in sign_up.fillers]
        forces = _Forces(battle)
        if not any(standings(sign_up, strengths(battle)).values()):
            raise Refusal("No side has a ship to match yet. Wait for players to sign up, or add ships.")
        added = []
        for side, hull in _fillers(forces, sign_up, MAX_UNITS - _ROOM - len(forces.ships), self.overlay):
            unit = deploy(ctx, Deployment(hull, side, free_name(battle, side, hull), overlay=self.overlay))[0]
            unit.joinable = False
            added.append(unit)
        sign_up.fillers = [unit.id for unit in battle.units if unit.id in sign_up.fillers] + [u.id for u in added]
        line_up(ctx, sign_up, added)


def _fillers(forces: _Forces, sign_up: SignUp, room: int, overlay: Overlay) -> list[tuple[str, str]]:
    """Each time, the weakest side gets the largest hull that suits the gap and is no larger than any that is there."""
    models = [build_unit(forces.game, hull, overlay) for hull in forces.rules.fillers]
    in_sight = {ship.hull for ship in forces.ships} & set(forces.game.space.hulls)
    largest = max((build_unit(forces.game, hull, overlay).max_hp for hull in in_sight), default=0)
    models = [model for model in models if model.max_hp <= largest] or models[-1:]
    known = {side.name for side in forces.seen.sides}
    aims = {side.name: side.strength for side in sign_up.sides if side.strength and side.name in known}
    chosen: list[tuple[str, str]] = []
    lead = max(aims, key=lambda side: forces.strength(side) / aims[side])
    while len(chosen) < room:
        side = min(aims, key=lambda side: forces.strength(side) / aims[side])
        aim = forces.strength(lead) / aims[lead] * aims[side]
        gap = aim - forces.strength(side)
        fitting = (model for model in models[:-1] if forces.strength(side, [model]) <= aim)
        model = next(fitting, models[-1]).copy()
        if abs(aim - forces.strength(side, [model])) >= gap:
            break
        model.side = side
        forces.ships.append(model)
        chosen.append((side, model.hull))
    return chosen
