"""Joins Intrepid Space Grid to the core."""

from collections.abc import Mapping

from voidpost_rules.core.basics.dice import D20, Modifier
from voidpost_rules.core.basics.free_rolls import SheetBonus
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.boarding.ruleset import SHIP_ACTIONS, prizes
from voidpost_rules.core.deployment.launching import dismiss
from voidpost_rules.core.game import Gun, Intent, SpaceRules
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.morale import MORALE
from voidpost_rules.core.movement.moves import MOVE, PASS, WITHDRAW
from voidpost_rules.core.plugin.ruleset import RuleSet, Variant
from voidpost_rules.core.roleplay.hails import HAIL
from voidpost_rules.core.routing.routes import Handling
from voidpost_rules.core.sentences import sentence
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew, Overlay, Status, Unit
from voidpost_rules.intrepid.actions import flights, meditation, rescue
from voidpost_rules.intrepid.actions.attack import ATTACK
from voidpost_rules.intrepid.actions.repair import REPAIR
from voidpost_rules.intrepid.actions.special import SCAN, SPECIAL
from voidpost_rules.intrepid.display import IntrepidDisplay
from voidpost_rules.intrepid.fields import FIELDS
from voidpost_rules.intrepid.mechanics import losses, masteries, missed_turns, salvage, stakes
from voidpost_rules.intrepid.mechanics.boarding import IntrepidBoarding
from voidpost_rules.intrepid.mechanics.catalogue import CATALOGUE
from voidpost_rules.intrepid.mechanics.checks import GREAT, STANDARD
from voidpost_rules.intrepid.mechanics.crafts import ENGINEER, GUNNER, PASSENGER, PILOT, Craft
from voidpost_rules.intrepid.mechanics.gunnery import batteries, best_battery
from voidpost_rules.intrepid.mechanics.masteries import crew_masteries
from voidpost_rules.intrepid.mechanics.outfitting import build
from voidpost_rules.intrepid.roster import ROSTER
from voidpost_rules.intrepid.upkeep import IntrepidUpkeep
from voidpost_rules.intrepid.wording import WORDING


def _settle(ctx: CommandContext, craft: Craft) -> None:
    flights.settle_effects(ctx, craft)
    meditation.settle_effects(ctx, craft)


class IntrepidRules(IntrepidDisplay, SpaceRules[Craft]):
    kind = Craft
    actions = (
        MOVE,
        ATTACK,
        REPAIR,
        meditation.MEDITATE,
        meditation.COUNTER,
        flights.FLIGHT,
        rescue.RESCUE,
        SCAN,
        *SHIP_ACTIONS,
        SPECIAL,
        HAIL,
        WITHDRAW,
        PASS,
    )
    cards = (rescue.ADRIFT, losses.FATE, salvage.SALVAGE)
    fields = FIELDS
    difficulties = (5, STANDARD, GREAT)
    fires_on_the_move = True
    catalogue = CATALOGUE
    traits = masteries.TRAITS
    boarding_rules = IntrepidBoarding()
    seat_help = {
        PILOT: "flies the ship and fires its guns",
        GUNNER: "adds one turret shot a turn",
        ENGINEER: "lends the ship their Engineering for defense, and repairs it",
        PASSENGER: "repairs, meditates, boards or tries a stunt",
    }

    seat_synonyms = ((PILOT, "bridge", "helm"), (GUNNER, "gunnery", "guns"))

    def build(self, hull: str, overlay: Overlay | None = None) -> Craft:
        return build(hull, overlay)

    def spare_roles(self, unit: Craft) -> list[str]:
        """A fighter and a pod have room for one."""
        if not (unit.is_capital or unit.gunners or unit.platoons):
            return []
        roles = [seat.role for seat in unit.seats]
        return (
            ([GUNNER] if roles.count(GUNNER) < unit.gunners else [])
            + ([ENGINEER] if ENGINEER not in roles else [])
            + [PASSENGER]
        )

    def check_sheet(self, sheet: Mapping[str, int]) -> None:
        masteries.check_sheet(sheet)

    def sheet_bonuses(self, sheet: Mapping[str, int]) -> list[SheetBonus]:
        return [SheetBonus(Modifier(trait.label, sheet.get(trait.id, 0)), D20) for trait in self.traits]

    def check_player(self, battle: Battle, person: Person, unit: Unit, intent: Intent) -> None:
        if intent is Intent.JOIN:
            rescue.check_join(battle, person)
        elif isinstance(unit, Craft):
            missed_turns.check_order(battle, person, unit, later=intent is Intent.ORDER_LATER)

    def welcome(self, ctx: CommandContext, unit: Unit, person: Person) -> None:
        if isinstance(unit, Craft) and ctx.battle.round:
            unit.register(ctx.battle)
        rescue.leave_pods(ctx, person.id, unit)

    def briefing(self, battle: Battle, unit: Craft, seat: Seat) -> str:
        return "" if unit.is_pod else super().briefing(battle, unit, seat)

    def stakes(self, battle: Battle) -> list[str]:
        return stakes.stakes(battle)

    def aftermath(self, battle: Battle) -> list[str]:
        awards = [sentence(WORDING, salvage.award(battle, hulk)).text for hulk in salvage.hulks(battle)]
        return prizes(battle) + awards + stakes.bans(battle)

    def salvage(self, unit: Craft) -> str | None:
        return None if unit.status is Status.HULK else ""

    def repair(self, unit: Craft, at_first: Craft) -> None:
        unit.temporary_hp = at_first.temporary_hp
        former = at_first.weapons + self.build(unit.hull, unit.overlay).weapons
        for weapon in unit.weapons:
            if weapon.shots is not None:
                weapon.shots = max([weapon.shots, *(old.shots or 0 for old in former if old.name == weapon.name)])

    def refresh(self, battle: Battle, unit: Craft) -> None:
        unit.acted, unit.wake = [], []

    def left(self, unit: Craft, seat: Seat) -> str:
        return "" if seat.name in unit.acted else "the rescue" if unit.is_pod else "an action"

    def handling(self, battle: Battle, unit: Craft) -> Handling:
        return masteries.handling(battle, unit)

    def guns(self, battle: Battle, unit: Craft, foe: Craft | None = None) -> list[Gun]:
        if foe is None:
            weapons = (w for seat in unit.seats for battery in batteries(unit, seat) for w in battery.weapons)
            return [Gun(reach, 1) for reach in dict.fromkeys(weapon.reach for weapon in weapons)]
        return [gun for seat in unit.seats for gun in best_battery(battle, unit, seat, foe)]

    def wreck(self, ctx: CommandContext, unit: Craft) -> None:
        losses.wreck(ctx, unit)

    def check_withdrawal(self, battle: Battle, unit: Craft) -> None:
        if unit.is_pod and unit.proprietor is not None:
            raise Refusal(f"{unit.name} cannot leave before its turn has gone to being picked up. Use /rescue.")
        for foe in battle.foes(unit):
            if foe.is_interdicting:
                raise Refusal(f"{foe.name} is an interdictor: nothing can jump away until it is below half HP.")

    def settle_effects(self, ctx: CommandContext) -> None:
        for unit in ctx.battle.units:
            if isinstance(unit, Craft) and (unit.wing or unit.trances):
                _settle(ctx, unit)

    def forget(self, ctx: CommandContext, unit: Craft) -> None:
        _settle(ctx, unit)

    def begin(self, ctx: CommandContext, unit: Craft) -> None:
        if unit.started is None or not ctx.battle.round:
            unit.started = unit.pose
        if not ctx.battle.round:
            unit.register(ctx.battle)

    def changed(self, ctx: CommandContext, before: Craft, unit: Craft) -> None:
        is_taken_over = before.crew is not Crew.PLAYERS and unit.players != before.players
        if is_taken_over:
            unit.masteries = {name: rank for name, rank in crew_masteries(before).items() if rank}
        if unit.active and not before.active:
            for player in unit.players:
                for pod in rescue.pods_of(ctx.battle, player):
                    if pod is not unit:
                        dismiss(ctx, pod)

    def open_turn(self, ctx: CommandContext, unit: Craft) -> None:
        missed_turns.close_seats(ctx.battle, unit)
        if unit.is_pod:
            rescue.open_turn(ctx, unit)

    def close_turn(self, ctx: CommandContext, unit: Craft) -> None:
        unit.wake = []
        if unit.is_pod:
            rescue.close_turn(ctx, unit)

    def close_round(self, ctx: CommandContext, unit: Craft) -> None:
        unit.started = unit.pose
        unit.strikes = []

    def end(self, ctx: CommandContext, unit: Craft) -> None:
        unit.started = None
        unit.trances, unit.strikes = [], []
        unit.missed_turns = {}
        flights.disband(ctx, unit)
        if unit.status is Status.HULK:
            salvage.claim(ctx, unit)


INTREPID = IntrepidRules()

RULE_SET = RuleSet(
    title="Intrepid Space Grid",
    variants=(Variant("intrepid", "Intrepid Space Grid", "d20 against DC 8, with masteries and flights"),),
    ships=INTREPID,
    roster=ROSTER,
    upkeep=IntrepidUpkeep(),
    settings=(MORALE,),
    counterparts={"gunnery": "attack", "engineering": "repair", "crisis": "repair", "bridge": "move"},
)
