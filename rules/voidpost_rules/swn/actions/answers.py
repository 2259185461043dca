"""Actions that can answer a threat, and what answering or exploiting one is worth to the autopilot."""

from collections.abc import Iterator
from contextlib import suppress
from math import prod

from msgspec.structs import replace

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game import Response, Threat
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.appraisal import priority
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import afford
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.swn.actions.base import SkillAction
from voidpost_rules.swn.actions.worth import expected, volley
from voidpost_rules.swn.mechanics import crises, threats
from voidpost_rules.swn.mechanics.attacks import Attack, usable
from voidpost_rules.swn.mechanics.ships import GUNNERY, WEAK_SPOT, Ship

_TARGET_SYSTEMS = "gunnery target-systems"
CRISIS_WORK = 6
"""In HP: the actions that it takes to be rid of a crisis."""


def announced(battle: Battle) -> list[Threat]:
    found = []
    for ship in battle.units:
        if isinstance(ship, Ship) and (threat := ship.threat) and (target := threats.target_of(battle, threat)):
            responses = [Response(action, _args(action, ship)) for action in threats.RULES[threat.kind].answers]
            responses.append(Response(_TARGET_SYSTEMS, _weak_spot_args(ship), "double damage at its weak spot"))
            cost = threats.cost(ship, target, threat.kind)
            state = (threat.answered_by, threat.failed, threat.expected, threat.exploited)
            found.append(Threat(ship, target, threat.name, cost, responses, *state))
    return found


def _args(answer: str, enemy: Ship) -> dict[str, str]:
    return {} if answer in threats.OWN_ANSWERS else {"target": enemy.callsign}


def _weak_spot_args(enemy: Ship) -> dict[str, str]:
    return {"target": enemy.callsign, "system": WEAK_SPOT}


def is_in_time(act: ActionContext[Ship], enemy: Ship) -> bool:
    """The order will run before the enemy's threat lands."""
    return not act.later or act.battle.acts_before(act.unit, enemy)


class AnsweringAction(SkillAction):
    """Besides its usual effect, its success stops a threat that lists it as an answer."""

    def threat_met(self, act: ActionContext[Ship]) -> Ship | None:
        if act.unit.is_npc or not threats.is_on(act.battle):
            return None
        for enemy in act.enemies if self.id in threats.OWN_ANSWERS else act.others:
            if isinstance(enemy, Ship) and threats.is_answer(self.id, act.unit, enemy) and is_in_time(act, enemy):
                return enemy
        return None

    def attempt(self, ctx: CommandContext, act: ActionContext[Ship]) -> bool:
        enemy = self.threat_met(act)
        success = super().attempt(ctx, act)
        if enemy:
            threats.record_attempt(ctx, act.unit, act.seat.name, enemy, success)
        return success

    def odds_note(self, act: ActionContext[Ship]) -> str:
        if not self.threat_met(act):
            return ""
        return "answers the threat" if act.odds is None else "to answer"

    def has_effect(self, act: ActionContext[Ship]) -> bool:
        return super().has_effect(act) or self.threat_met(act) is not None

    def worth(self, act: ActionContext[Ship]) -> float:
        enemy = self.threat_met(act)
        if enemy is None:
            return super().worth(act)
        return super().worth(act) + self.test(act).odds * _chance_needed(act, enemy) * _worth_of_answer(act, enemy)


def _harm(battle: Battle, enemy: Ship) -> tuple[float, bool]:
    """What its threat would cost the target, in HP, and whether that is likely to be the end of it."""
    threat = enemy.threat
    target = threat and threats.target_of(battle, threat)
    assert threat and target
    damage = threats.damage_of(enemy, target).mean
    crisis = threats.RULES[threat.kind].crisis
    aftermath = crises.rules_in(battle)[crisis].harm * target.max_hp + CRISIS_WORK
    return (damage + aftermath) * (2 - target.hp / target.max_hp), damage >= target.hp


def _aiming_at_weak_spot(ship: Ship, enemy: Ship) -> list[Seat]:
    return [seat for seat in ship.seats if ship.has_kept(seat.name, _TARGET_SYSTEMS, _weak_spot_args(enemy))]


def _defers_to(seat: Seat, gunner: Seat) -> bool:
    """An empty seat does not spoil a gunner's shot at the weak spot, and nor does another seat of the same player's."""
    return seat.player in (None, gunner.player)


def _worth_of_answer(act: ActionContext[Ship], enemy: Ship) -> float:
    """The harm that it spares, less what the weak spot was worth."""
    battle, ship = act.battle, act.unit
    harm, is_lethal = _harm(battle, enemy)
    if is_lethal or not threats.has_weak_spot(enemy, ship):
        return harm
    if any(_defers_to(act.seat, gunner) for gunner in _aiming_at_weak_spot(ship, enemy)):
        return -harm
    shots = (Attack(battle, ship, ship.station(GUNNERY), weapon, enemy, weak_spot=True) for weapon in usable(ship))
    opening = priority(battle, act.stance, enemy, max((expected(act, shot) for shot in shots), default=0))
    usual = max((priority(battle, act.stance, foe, sum(volley(act, foe))) for foe in act.enemies[:1]), default=0)
    return max(0, harm - max(0, opening - usual))


def _crewmates_answers(act: ActionContext[Ship], enemy: Ship) -> Iterator[ActionContext[Ship]]:
    """The answers that the ship's other seats have kept, or are free to give."""
    ship, threat = act.unit, enemy.threat
    assert threat
    for answer in threats.RULES[threat.kind].answers:
        action = act.game.action(ship, answer)
        if not (action and threats.is_answer(answer, ship, enemy)):
            continue
        for seat in (seat for seat in ship.seats if seat is not act.seat and action.open_to(ship, seat)):
            attempt = replace(act, seat=seat, action=action, args=_args(answer, enemy), picked={})
            with suppress(Refusal):
                if not _is_kept(attempt):
                    afford(attempt)
                action.check(attempt)
                yield attempt


def _is_kept(act: ActionContext[Ship]) -> bool:
    return act.unit.has_kept(act.seat.name, act.action.id, act.args)


def _chance_all_fail(attempts: list[ActionContext[Ship]]) -> float:
    return prod(1 - (attempt.action.odds(attempt) or 0) for attempt in attempts)


def _chance_needed(act: ActionContext[Ship], enemy: Ship) -> float:
    """The chance that no crewmate answers first, by a kept answer or by having the first try."""
    assert enemy.threat
    first = threats.RULES[enemy.threat.kind].answers[0]
    return _chance_all_fail([a for a in _crewmates_answers(act, enemy) if a.action.id == first or _is_kept(a)])


def cost_of_exploiting(act: ActionContext[Ship], enemy: Ship) -> float:
    """The harm that an answer would have spared, since none can follow a shot at the weak spot."""
    harm, _ = _harm(act.battle, enemy)
    if _is_for_an_ally_to_answer(act, enemy):
        return harm
    held_back = [each for each in _crewmates_answers(act, enemy) if _defers_to(each.seat, act.seat)]
    return harm * (1 - _chance_all_fail(held_back))


def _is_for_an_ally_to_answer(act: ActionContext[Ship], enemy: Ship) -> bool:
    """It threatens other players, who will still have their turn to play when this shot is fired."""
    battle = act.battle
    target = enemy.threat and threats.target_of(battle, enemy.threat)
    if not (target and target.players) or target.id == act.unit.id:
        return False
    if battle.is_acting(target) and not act.later:
        return not target.played
    is_shot_first = not act.later or battle.acts_before(act.unit, target)
    return is_shot_first and battle.acts_before(target, enemy)
