"""Battle Meditation, and what ends it."""

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.boarding.squads import active_squads
from voidpost_rules.core.game.actions import ActionContext, Param, words
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.roleplay.rulings import RULING
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.units import Unit
from voidpost_rules.core.targets import read_unit
from voidpost_rules.intrepid.actions.base import SeatAction, operator
from voidpost_rules.intrepid.actions.special import MASTERY
from voidpost_rules.intrepid.mechanics.checks import GREAT, STANDARD, Check
from voidpost_rules.intrepid.mechanics.crafts import Craft, Trance
from voidpost_rules.intrepid.mechanics.masteries import Mastery, Operator
from voidpost_rules.intrepid.mechanics.notes import MeditationChanged

NAME = Mastery.BATTLE_MEDITATION.value
MOST_BONUS = MOST_UNITS = 2


def _bonus(unit: Unit | None) -> int:
    return next((effect.amount for effect in unit.effects if effect.name == NAME), 0) if unit else 0


def _is_inspired(unit: Unit | None) -> bool:
    """Unlike the amount, this shows on a vague unit."""
    return unit is not None and any(effect.name == NAME for effect in unit.effects)


def _trance(act: ActionContext[Craft]) -> Trance | None:
    """A player has one, whichever seat they use."""
    own = (trance for trance in act.unit.trances if trance.player == act.seat.player)
    return next((trance for trance in own if trance.player is not None or trance.seat == act.seat.name), None)


def _end_meditation(ctx: CommandContext, trance: Trance) -> None:
    for unit in filter(None, map(ctx.battle.unit, trance.units)):
        unit.effects = [effect for effect in unit.effects if effect.name != NAME]
        if unit.active:
            ctx.record(unit, MeditationChanged(ended=True))
    trance.units = []


def settle_effects(ctx: CommandContext, craft: Craft) -> None:
    """A meditation lasts only while its user is aboard and in the fight (R36), and the GM allows it."""
    battle = ctx.battle
    for trance in craft.trances:
        inspired = [unit for unit in map(battle.unit, trance.units) if unit and _is_inspired(unit)]
        trance.units = [unit.id for unit in inspired]
        aboard = [craft, *(squad for squad in active_squads(battle) if squad.host == craft.id)]
        is_there = trance.player is None or any(trance.player in unit.players for unit in aboard)
        if not (craft.active and is_there and all(unit.side in battle.allied(craft.side) for unit in inspired)):
            _end_meditation(ctx, trance)
    craft.trances = [trance for trance in craft.trances if trance.units]


def _friends(act: ActionContext[Craft]) -> list[Choice[Craft]]:
    """Those with the most guns first, since the bonus goes to every shot."""
    ships = [craft for craft in (act.unit, *act.battle.friends(act.unit)) if not craft.is_pod]
    return [craft.choice for craft in sorted(ships, key=lambda craft: -sum(w.damage for w in craft.weapons))]


INSPIRED: Param[Craft, Craft] = Param("target", "The friendly unit to strengthen", _friends, read_unit, tries=3)


class Meditate(SeatAction):
    id = "meditate"
    label = NAME
    help = "In place of your attack: 10 gives a unit +1 attack; later, 15 makes it +2 or adds a second unit."
    params = (INSPIRED,)

    def afford(self, act: ActionContext[Craft]) -> None:
        super().afford(act)
        if not operator(act).rank(Mastery.BATTLE_MEDITATION):
            raise Refusal(f"That takes at least one rank in {NAME}. Set your masteries with /character.")

    def _test(self, act: ActionContext[Craft]) -> Check:
        """Merely missing 15 earns no reroll."""
        who, mastery = operator(act), Mastery.BATTLE_MEDITATION
        reroll_under = STANDARD if who.has_reroll(mastery) else 0
        return Check(who, who.best(mastery), GREAT if _trance(act) else STANDARD, reroll_under)

    def check(self, act: ActionContext[Craft]) -> None:
        target, trance = act[INSPIRED], _trance(act)
        if target.side not in act.battle.allied(act.unit.side) or not target.active:
            raise Refusal(f"{target.name} is not fighting on your side. Name a friendly unit.")
        if trance and target.id in trance.units:
            if _bonus(target) >= MOST_BONUS:
                raise Refusal(f"{target.name} has the most that {NAME} gives, +{MOST_BONUS}. Name another unit.")
        elif _is_inspired(target):
            raise Refusal(f"Someone else's {NAME} is on {target.name}, and they do not stack. Name another unit.")
        elif trance and len(trance.units) >= MOST_UNITS:
            raise Refusal(f"Your {NAME} is on {MOST_UNITS} units, which is its limit. Name one of those.")

    def run(self, ctx: CommandContext, act: ActionContext[Craft]) -> None:
        test, target = self._test(act), act[INSPIRED]
        if test.roll(ctx, act.seat, NAME) < test.dc:
            return
        trance = _trance(act)
        if trance is None:
            trance = Trance(act.seat.name, act.seat.player, [])
            act.unit.trances.append(trance)
        amount = _bonus(ctx.battle.unit(trance.units[0])) if trance.units else 1
        if target.id in trance.units:
            amount += 1
        else:
            trance.units.append(target.id)
        for unit in filter(None, map(ctx.battle.unit, trance.units)):
            if _bonus(unit) != amount:
                unit.affect(Effect(NAME, Stat.ATTACK, amount, Until.ENDED, source=trance.player))
                ctx.record(unit, MeditationChanged(bonus=amount))

    def odds(self, act: ActionContext[Craft]) -> float | None:
        return self._test(act).odds

    def worth_considering(self, act: ActionContext[Craft]) -> bool:
        return bool(operator(act).rank(Mastery.BATTLE_MEDITATION))

    def worth(self, act: ActionContext[Craft]) -> float:
        """The bonus gives a twentieth more hits, for some three rounds."""
        return self._test(act).odds * 0.15 * sum(weapon.damage for weapon in act[INSPIRED].weapons if weapon.option < 2)


def _source(battle: Battle, unit: Unit) -> tuple[Craft, Trance] | None:
    crafts = (craft for craft in battle.units if isinstance(craft, Craft))
    return next(((craft, trance) for craft in crafts for trance in craft.trances if unit.id in trance.units), None)


FAVOURED: Param[Craft, Craft] = Param(
    "target",
    f"An enemy that has the bonus of {NAME}",
    lambda act: [foe.choice for foe in act.enemies if _is_inspired(foe)],
    lacking=f"No enemy has the bonus of {NAME}, so there is nothing to counter.",
)
HOW = words("how", "The ECM or the Force power that you use")


class Counter(SeatAction):
    id = "counter"
    label = "Counter Meditation"
    help = "In place of your attack: break an enemy's Battle Meditation by ECM or the Force, if the GM allows."
    params = (FAVOURED, MASTERY, HOW)
    needs_player = True

    def ruling(self, act: ActionContext[Craft]) -> str:
        return RULING.id

    def run(self, ctx: CommandContext, act: ActionContext[Craft]) -> None:
        """The meditator's full ranks add to the DC (A29)."""
        who = operator(act)
        target = act[FAVOURED]
        dc = STANDARD if act.difficulty is None else act.difficulty
        craft, trance = _source(ctx.battle, target) or (target, Trance("", None, [target.id]))
        rival = Operator(craft, None if trance.player is None else ctx.battle.people[trance.player])
        check = Check(who, who.best(act[MASTERY]), dc + rival.rank(Mastery.BATTLE_MEDITATION), rival=target)
        if not dc or check.roll(ctx, act.seat, self.label) >= check.dc:
            _end_meditation(ctx, trance)


MEDITATE, COUNTER = Meditate(), Counter()
