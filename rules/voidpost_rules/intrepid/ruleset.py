"""Joins Intrepid Space Grid to the core."""

from collections.abc import Mapping

from voidpost_rules.core.basics.dice import D20, Modifier
from voidpost_rules.core.basics.free_rolls import SheetBonus
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.boarding.ruleset import SHIP_ACTIONS, prizes, ship_conditions, ship_prompts
from voidpost_rules.core.deployment.launching import dismiss
from voidpost_rules.core.game import Badge, BadgeShape, Fault, Gun, Intent, SpaceRules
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
from voidpost_rules.intrepid.actions.special import REPAIR, SCAN, SPECIAL
from voidpost_rules.intrepid.fields import FIELDS, list_masteries
from voidpost_rules.intrepid.mechanics import losses, masteries, missed_turns, stakes
from voidpost_rules.intrepid.mechanics.boarding import IntrepidBoarding
from voidpost_rules.intrepid.mechanics.catalogue import CATALOGUE, build, list_weapons
from voidpost_rules.intrepid.mechanics.crafts import BASE_DC, ENGINEER, FLIGHT, GUNNER, PASSENGER, PILOT, Craft
from voidpost_rules.intrepid.mechanics.gunnery import batteries, best_battery, dc_of
from voidpost_rules.intrepid.mechanics.masteries import GREAT, STANDARD, Operator, crew_masteries
from voidpost_rules.intrepid.roster import ROSTER
from voidpost_rules.intrepid.story import STORY
from voidpost_rules.intrepid.upkeep import IntrepidUpkeep
from voidpost_rules.intrepid.wording import WORDING

SHIELDS = Badge(BadgeShape.SHIELDS, lambda _, craft: craft.shields is None and not craft.is_pod)
WINGMEN = Badge(BadgeShape.ESCORTS, lambda _, craft: craft.temporary_hp, "wingmen", "1 wingman", "{} wingmen")


def _settle(ctx: CommandContext, craft: Craft) -> None:
    flights.settle_effects(ctx, craft)
    meditation.settle_effects(ctx, craft)


class IntrepidRules(SpaceRules[Craft]):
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
    cards = (rescue.ADRIFT, losses.FATE, losses.SALVAGE)
    fields = FIELDS
    wording = WORDING
    story = STORY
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
    badge_kinds = (SHIELDS, WINGMEN)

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

    def stakes(self, battle: Battle) -> list[str]:
        return stakes.stakes(battle)

    def aftermath(self, battle: Battle) -> list[str]:
        salvage = [sentence(WORDING, losses.salvage(battle, hulk)).text for hulk in losses.hulks(battle)]
        return prizes(battle) + salvage + stakes.bans(battle)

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
            if foe.interdicts and 2 * foe.hp >= foe.max_hp:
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
            losses.claim(ctx, unit)

    def figures(self, battle: Battle, unit: Craft) -> list[str]:
        attack = Operator.at(battle, unit, unit.pilot).flying_bonus
        lines = [f"{unit.hull_class.capitalize()}: attack {attack:+}, hit on {dc_of(battle, unit)}+"]
        lines[0] += f"; {self.handling(battle, unit)}"
        lines += list_weapons(unit.weapons, unit.overlay)
        uses_crew = any(not Operator.at(battle, unit, seat).has_sheet for seat in unit.seats)
        if uses_crew and (ranks := {name: n for name, n in crew_masteries(unit).items() if n}):
            lines.append(f"NPC crew: {list_masteries(ranks)}")
        specials = {
            "Stops enemies jumping away until it is below half HP": unit.interdicts,
            "Can destroy a player's ship from full HP": unit.one_shot,
            "Can fire on pods": unit.hunts_pods,
            f"Boarding pods, range {unit.boarding_pods}": unit.boarding_pods,
        }
        return lines + [words for words, has in specials.items() if has]

    def conceal(self, unit: Craft) -> None:
        stock = build(unit.hull if unit.hull in CATALOGUE.with_overlay(unit.overlay).hulls else "fighter", unit.overlay)
        unit.weapons, unit.least_move, unit.most_move = stock.weapons, stock.least_move, stock.most_move
        unit.turn, unit.gunners = stock.turn, stock.gunners
        unit.dc = BASE_DC
        unit.masteries = {masteries.Mastery.PILOTING.id: 0}
        unit.strikes, unit.wing = [], []
        unit.shields = unit.owner = unit.proprietor = unit.total_loss = None
        unit.one_shot = False
        unit.boarding_pods = 0
        unit.flight_size = FLIGHT
        unit.trances = []
        unit.hunts_pods = unit.full_repairs = False
        unit.rerolls = True
        # Any pilot can tell whether a jump is blocked, and the HP that decide it are about to be rounded.
        unit.interdicts &= 2 * unit.hp >= unit.max_hp

    def faults(self, battle: Battle, unit: Craft) -> list[Fault]:
        return [Fault("shields", "down")] if unit.shields_down and unit.shields != 0 else []

    def conditions(self, battle: Battle, unit: Craft) -> list[str]:
        if leader := battle.unit(unit.merged_into):
            return [f"merged into {leader.name}'s flight"]
        found = {"leads a flight": unit.temporary_hp, "awaits rescue": unit.is_pod and unit.players}
        states = [*map(str, self.faults(battle, unit)), *(words for words, holds in found.items() if holds)]
        return (states if unit.afloat else []) + ship_conditions(unit)

    def prompts(self, battle: Battle, unit: Craft) -> list[str]:
        return [rescue.prompt(battle, unit)] if unit.is_pod else ship_prompts(unit)

    def briefing(self, battle: Battle, unit: Craft, seat: Seat) -> str:
        return "" if unit.is_pod else super().briefing(battle, unit, seat)

    def losses(self, unit: Craft) -> list[str]:
        return [f"its wingman {name}" for name in unit.wingmen_lost]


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
