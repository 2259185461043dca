"""Orders about crises: dealing with one, and trading a hit for one."""

from msgspec.structs import replace

from voidpost_rules.core.basics.dice import Modifier, bonus
from voidpost_rules.core.basics.names import Choice, listed, told_apart
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import Action, ActionContext, Origin, Param, switch, words
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import seats_with_actions
from voidpost_rules.core.roleplay.rulings import GRADES, RULING
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Sight
from voidpost_rules.swn.actions.base import SkillAction
from voidpost_rules.swn.actions.general import HOW, skills
from voidpost_rules.swn.mechanics import crises, crisis_advice, crisis_text
from voidpost_rules.swn.mechanics.budget import GENERAL, WHOLE_TURN
from voidpost_rules.swn.mechanics.characters import focus_level
from voidpost_rules.swn.mechanics.checks import REROLL, Check
from voidpost_rules.swn.mechanics.crisis_notes import CrisisAided
from voidpost_rules.swn.mechanics.crisis_rules import MORTAL_WOUND, CrisisEffect
from voidpost_rules.swn.mechanics.ships import CAPTAIN, GUNNERY, PILOT, Crisis, FittingEffect, Hit, Policy, Ship
from voidpost_rules.swn.mechanics.skills import Skill
from voidpost_rules.swn.mechanics.trades import can_trade, is_heavy, take_back

STANDARD = 10
INSTANT = "instant crisis"

POLICIES = {
    Policy.ASK: "offer the trade; with kept orders, act as heavy",
    Policy.HEAVY: "trade any hit of 25% of max HP or more, or that damages a system",
    Policy.LETHAL: "trade when the ship, or its last gun, would otherwise be destroyed",
    Policy.NEVER: "take every hit",
}


def _crises(act: ActionContext[Ship]) -> list[Choice[Crisis]]:
    return act.cached("crises", lambda: _crisis_choices(act.battle, act.unit))


def _crisis_choices(battle: Battle, ship: Ship) -> list[Choice[Crisis]]:
    worst_first = sorted(ship.crises, key=lambda crisis: -crisis.rule.harm)
    return told_apart([Choice(c, str(c.card), c.name, crisis_text.deadline(battle, ship, c)) for c in worst_first])


def hit_choices(ship: Ship, hits: list[Hit]) -> list[Choice[Hit]]:
    """Of hits that look alike, only one is offered."""

    def name(hit: Hit) -> str:
        system = ship.system(hit.system)
        return f"{hit.weapon}, {hit.damage} HP" + (f" and the {system.name}" if system else "")

    heaviest_first = sorted(hits, key=lambda hit: (hit.system is None, -hit.damage))
    return list({name(hit): Choice(hit, str(hit.number), name(hit)) for hit in heaviest_first}.values())


CRISIS: Param[Ship, Crisis] = Param("crisis", "Which crisis", _crises, tries=2, lacking="Your ship has no crisis.")
SKILL: Param[Ship, Skill] = Param("skill", "The skill that you use", lambda act: skills(act, act[CRISIS].rule.skills))
AID: Param[Ship, bool] = switch("aid", "Help the next try by +1, instead of ending it yourself")
TRADED: Param[Ship, Hit] = Param(
    "hit",
    "Which hit",
    lambda act: hit_choices(act.unit, [hit for hit in act.unit.hits if can_trade(act.unit, hit)]),
    lacking="No hit can be traded: you have one trade a round, and the offer ends when the ship next acts.",
)
JAMMED: Param[Ship, Hit] = Param(
    "hit",
    "Which hit",
    lambda act: hit_choices(act.unit, act.unit.hits if act.unit.working(FittingEffect.BURST_ECM) else []),
    lacking="That takes an unused Burst ECM Generator, and a hit since the ship's last turn.",
)
POLICY: Param[Ship, Policy] = Param(
    "policy",
    "When to trade",
    lambda act: [Choice(policy, policy.value, policy.value, note) for policy, note in POLICIES.items()],
    required=True,
)
EXPLANATION = words("how", "How you solve it", required=True)


def _too_late(act: ActionContext[Ship]) -> str:
    ship = act.battle.unit(act.unit.id)
    assert ship
    able = listed(seat.name for seat in seats_with_actions(act.game, act.battle, ship))
    failing_that = "The GM can give it one more round." if act.battle.has_gm else "Pick another order."
    advice = f"This turn, {able} can still deal with it." if able else failing_that
    return f"{act[CRISIS].name} strikes before {ship.name}'s next turn, so that would be too late. {advice}"


class DealWithCrisis(SkillAction):
    id = "crisis deal"
    label = "Deal With a Crisis"
    help = "Say how; the difficulty is 10 unless a GM rules. Success ends the crisis. It takes your turn."
    origin = Origin.BOOK
    department = GENERAL
    any_seat = True
    in_cockpit = True
    cp = WHOLE_TURN
    params = (CRISIS, SKILL, HOW, AID, REROLL)

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        if act.seat.player is not None and act[CRISIS].victim == act.seat.player:
            raise Refusal("You are the one who is dying. Someone else, or the crew in an empty seat, must help you.")
        if not act.battle.has_gm and act[SKILL] not in act[CRISIS].rule.skills:
            raise Refusal(f"With no GM to persuade, {act[CRISIS].name} takes {listed(act[CRISIS].rule.skills)}.")
        if act.later and crisis_text.strikes_before_next_turn(act.battle, act.unit, act[CRISIS]):
            raise Refusal(_too_late(act))

    def ruling(self, act: ActionContext[Ship]) -> str:
        return RULING.id

    def ruling_text(self, act: ActionContext[Ship], order: Order) -> str:
        """The card is public, so it has no figures of a ship that is vague."""
        text = super().ruling_text(act, order)
        if act.unit.sight is not Sight.OPEN:
            return text
        check = self.test(act)
        dice, modifiers = check.pool
        grades = zip(GRADES, act.rules.difficulties, strict=True)
        odds = ", ".join(f"{grade.lower()} {replace(check, against=against).odds:.0%}" for grade, against in grades)
        return f"{text} {check.skill.value}, {dice}{bonus(modifiers):+}: {odds}."

    def test(self, act: ActionContext[Ship]) -> Check:
        aid = (Modifier("aid", 1),) if act[CRISIS].aided and not act.given(AID) else ()
        return Check(act.battle, act.unit, act.seat, act[SKILL], act.difficulty or act.ruled or STANDARD, aid)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        if act.given(AID):
            act[CRISIS].aided = True
            ctx.record(act.unit, CrisisAided(label=act[CRISIS].name))
        else:
            crises.resolve(ctx, act.unit, act[CRISIS])

    def fail(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        if not act.given(AID):
            act[CRISIS].aided = False

    def is_relevant(self, battle: Battle, unit: Ship) -> bool:
        return bool(unit.crises)

    def is_advisable(self, act: ActionContext[Ship]) -> bool:
        return crisis_advice.is_the_one_to_try(act, act[CRISIS])

    def plain_words(self, act: ActionContext[Ship]) -> str:
        return act[CRISIS].rule.remedy

    def gain(self, act: ActionContext[Ship]) -> float:
        ship, crisis = act.unit, act[CRISIS]
        harm = 0.05 if crisis.rule is MORTAL_WOUND and crisis.victim is None else crisis.rule.harm
        # A gunner is better left at the guns, unless those are what is wrong.
        off_post = act.seat.role == GUNNERY and CrisisEffect.STOP_GUNS not in crisis.rule.effects
        return harm * ship.max_hp / (2 if off_post else 1)


class TradeHit(Action[Ship]):
    id = "crisis trade"
    label = "Trade a hit"
    help = "Get one hit's HP back, but roll a crisis, which may stop the guns or engines. Best for big hits."
    params = (TRADED,)
    free = True

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        take_back(ctx, act.unit, act[TRADED])

    def is_relevant(self, battle: Battle, unit: Ship) -> bool:
        return any(can_trade(unit, hit) for hit in unit.hits)

    def worth(self, act: ActionContext[Ship]) -> float:
        return 0 if act.unit.trade_policy is Policy.NEVER else 1 + act[TRADED].hp

    def is_urgent(self, act: ActionContext[Ship]) -> bool:
        """A heavy hit, or one whose like would now destroy the ship; unless the crew has chosen to take those."""
        ship, hit = act.unit, act[TRADED]
        return ship.trade_policy in (Policy.ASK, Policy.HEAVY) and (is_heavy(ship, hit) or hit.hp >= ship.hp)


class BurstEcm(Action[Ship]):
    id = "crisis burst-ecm"
    label = "Burst ECM"
    help = "Cancel one hit a battle with a Burst ECM Generator. Free, until the ship's next order."
    origin = Origin.BOOK
    params = (JAMMED,)
    free = True

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        take_back(ctx, act.unit, act[JAMMED], by_ecm=True)

    def worth(self, act: ActionContext[Ship]) -> float:
        return 1 + act[JAMMED].hp


class SetPolicy(Action[Ship]):
    id = "crisis policy"
    label = "Trade policy"
    help = "Choose when the ship trades a hit for a crisis without being asked."
    params = (POLICY,)
    free = True

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        act.unit.policy = act[POLICY]


class EndCrisisAtOnce(Action[Ship]):
    id = "crisis instant"
    label = "End a crisis at once"
    help = "Ace Starfighter 2 or Star Captain 2: once a battle, end a crisis for free by saying how."
    origin = Origin.HOUSE
    params = (EXPLANATION, CRISIS)
    free = True

    def open_to(self, unit: Ship, seat: Seat) -> bool:
        return seat.role in (CAPTAIN, PILOT)

    def afford(self, act: ActionContext[Ship]) -> None:
        if focus_level(act.battle, act.unit) < 2 or not act.player or INSTANT in act.player.spent:
            raise Refusal("That takes Ace Starfighter 2 or Star Captain 2, and works once a battle. Try /crisis deal.")

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        assert act.player
        act.player.spent.append(INSTANT)
        crises.resolve(ctx, act.unit, act[CRISIS])

    def worth(self, act: ActionContext[Ship]) -> float:
        return 1 + act[CRISIS].rule.harm * act.unit.max_hp


ACTIONS = (DealWithCrisis(), TradeHit(), BurstEcm(), EndCrisisAtOnce(), SetPolicy())
