"""Joins the Stars Without Number rules to the core."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil

from voidpost_rules.core.basics.dice import Formula, Roll
from voidpost_rules.core.basics.free_rolls import SheetBonus
from voidpost_rules.core.basics.names import plain
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.boarding.ruleset import SHIP_FIELDS, prizes
from voidpost_rules.core.game import Gun, SpaceRules
from voidpost_rules.core.game.appraisal import appraise
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.game.pool import Pool
from voidpost_rules.core.missions.progress import wanted_alive
from voidpost_rules.core.morale import MORALE
from voidpost_rules.core.plugin.ruleset import GmOption, GmSubcommand, Importer, Routines, RuleSet, Variant
from voidpost_rules.core.routing.routes import MAX_MOVE, Handling
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.units import Overlay, Status
from voidpost_rules.swn.actions import answers, bridge, general, sets
from voidpost_rules.swn.actions.pooling import POOL
from voidpost_rules.swn.display import SwnDisplay
from voidpost_rules.swn.fields import FIELDS, follow_systems
from voidpost_rules.swn.help import HELP
from voidpost_rules.swn.importing import read_ship
from voidpost_rules.swn.importing.characters import read_character
from voidpost_rules.swn.mechanics import budget, crises, damage, deaths, outfitting, threats
from voidpost_rules.swn.mechanics.attacks import best_attack, discharge, expected_damages, usable
from voidpost_rules.swn.mechanics.boarding import SwnBoarding
from voidpost_rules.swn.mechanics.catalogue import BOOK
from voidpost_rules.swn.mechanics.characters import BONUS_HP, TRAITS, Character, commander, focus_level, sheet_bonuses
from voidpost_rules.swn.mechanics.crisis_notes import CrisisBegan
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect
from voidpost_rules.swn.mechanics.notes import Toughened
from voidpost_rules.swn.mechanics.refitting import mend, recharge
from voidpost_rules.swn.mechanics.ships import BRIDGE, GUNNERY, HAND, Condition, FittingEffect, HullClass, Ship
from voidpost_rules.swn.mechanics.skills import Skill
from voidpost_rules.swn.roster import ROSTER
from voidpost_rules.swn.upkeep import SwnUpkeep
from voidpost_rules.swn.yard import SwnYard

LEAST_MOVE = 2


@lru_cache(maxsize=256)
def _handling(speed: int, hull_class: HullClass, flips: bool) -> Handling:
    most = min(MAX_MOVE, LEAST_MOVE + max(0, ceil(speed / 2)))
    return Handling(LEAST_MOVE, most, 2 if hull_class.rank < 2 else 1, 4 if flips else 0)


class SwnRules(SwnDisplay, SpaceRules[Ship]):
    kind = Ship
    actions = sets.DECLARED
    cards = (crises.CRISIS, deaths.DEATH)
    fields = (*FIELDS, *SHIP_FIELDS)
    difficulties = (8, 10, 12)
    catalogue = BOOK
    traits = TRAITS
    boarding_rules = SwnBoarding()
    seat_help = {
        "captain": "backs up a department, or outwits an enemy captain",
        "engineering": "repairs the ship and boosts its engines",
        "comms": "jams the enemy and helps the guns lock on",
        "bridge": "flies the ship, evades, pursues or escapes",
        "gunnery": "fires the guns",
        "pilot": "flies and fires, on command points (CP)",
        "crew": "lends a hand wherever it is needed",
    }

    seat_synonyms = (("bridge", "pilot", "helm"), ("gunnery", "gunner", "guns"), ("comms", "communications"))
    gridless_advice = "Use /bridge pursue or /bridge escape."

    def build(self, hull: str, overlay: Overlay | None = None) -> Ship:
        return outfitting.build(hull, overlay)

    def spare_roles(self, unit: Ship) -> list[str]:
        return [] if unit.is_fighter else [HAND]

    def aftermath(self, battle: Battle) -> list[str]:
        return prizes(battle)

    def salvage(self, unit: Ship) -> str:
        return f"{unit.cargo:,} tons of cargo" if unit.cargo else ""

    def repair(self, unit: Ship, at_first: Ship) -> None:
        mend(unit, at_first)

    def sheet_bonuses(self, sheet: Mapping[str, int]) -> list[SheetBonus]:
        return sheet_bonuses(sheet)

    def refresh(self, battle: Battle, unit: Ship) -> None:
        budget.refresh(battle, unit)

    def left(self, unit: Ship, seat: Seat) -> str:
        return budget.of(unit).left(unit, seat)

    def actions_for(self, unit: Ship) -> sets.ActionSet:
        return sets.actions_for(unit)

    def actions_in(self, battle: Battle) -> sets.ActionSet:
        is_on_points = budget.ACTIONS.of(battle) == budget.COMMAND_POINTS
        return sets.CREW_ON_POINTS if is_on_points else super().actions_in(battle)

    def pool(self, unit: Ship) -> Pool[Ship] | None:
        return POOL if unit.on_points and not unit.is_fighter else None

    def handling(self, battle: Battle, unit: Ship) -> Handling:
        if unit.speed is None:
            return Handling(0, 0, 0)
        if unit.drive < 0:
            return Handling(LEAST_MOVE, 0, 0)
        if unit.crises and unit.suffers(CrisisEffect.LOCK_ENGINES):
            return Handling(LEAST_MOVE, LEAST_MOVE, 0)
        flips = unit.is_small and Character.at(battle, unit, unit.station(BRIDGE)).level(Skill.PILOT) >= 1
        return _handling(unit.speed_now, unit.hull_class, flips)

    def guns(self, battle: Battle, unit: Ship, foe: Ship | None = None) -> list[Gun]:
        weapons = usable(unit)
        damages = expected_damages(battle, unit, weapons, foe) if foe else [1] * len(weapons)
        return list(map(Gun, map(unit.reach, weapons), damages))

    def is_armed(self, battle: Battle, unit: Ship) -> bool:
        return any(w.damage and w.condition is not Condition.DESTROYED and w.charges != 0 for w in unit.weapons)

    def is_crippled(self, unit: Ship) -> bool:
        return unit.drive < 0 or super().is_crippled(unit)

    def burden(self, unit: Ship) -> float:
        # About half of a crisis's harm is done before it is dealt with.
        return sum(crisis.rule.harm * unit.max_hp / 2 + answers.CRISIS_WORK for crisis in unit.crises)

    def initiative(self, ctx: CommandContext, unit: Ship) -> Roll:
        pilot = Character.at(ctx.battle, unit, unit.station(BRIDGE))
        return ctx.roll(unit, "initiative", Formula(1, 8), [pilot.attribute("Int", "Dex")])

    def wreck(self, ctx: CommandContext, unit: Ship) -> None:
        damage.wreck(ctx, unit)

    def check_withdrawal(self, battle: Battle, unit: Ship) -> None:
        for foe in battle.foes(unit):
            if any(foe.square.distance(unit.square) <= foe.reach(weapon).range for weapon in usable(foe)):
                raise Refusal(f"{foe.name} has {unit.name} in range. Outrun it first, or use /bridge escape.")

    def begin(self, ctx: CommandContext, unit: Ship) -> None:
        budget.follow_setting(ctx.battle, unit)
        leader = commander(ctx.battle, unit).person
        if leader and focus_level(ctx.battle, unit) > 1 and not (unit.toughened or BONUS_HP in leader.spent):
            leader.spent.append(BONUS_HP)
            unit.toughened = True
            unit.temporary_hp = ceil(unit.max_hp / 5)
            ctx.record(unit, Toughened(amount=unit.temporary_hp))

    def changed(self, ctx: CommandContext, before: Ship, unit: Ship) -> None:
        follow_systems(ctx.battle, before, unit)
        if unit.active and not before.active:
            # The GM has brought it back, and so undone its escape or the loss of all hands.
            if before.status is Status.LEFT:
                unit.escape = {}
            elif before.status is Status.DESTROYED and not unit.aboard:
                unit.aboard, unit.dead = unit.dead, 0

    def open_turn(self, ctx: CommandContext, unit: Ship) -> None:
        budget.of(unit).open_turn(ctx, unit)
        bridge.leave_if_clear(ctx, unit)
        threats.open_turn(ctx, unit)

    def settle_effects(self, ctx: CommandContext) -> None:
        for unit in ctx.battle.units:
            if isinstance(unit, Ship) and unit.threat:
                threats.drop_if_impossible(ctx, unit)

    def before_order(self, ctx: CommandContext, unit: Ship) -> None:
        if not unit.begun:
            unit.begun = True
            unit.hits = []
            unit.steady = False

    def close_turn(self, ctx: CommandContext, unit: Ship) -> None:
        self.before_order(ctx, unit)
        self._fire_auto_targeted(ctx, unit)
        unit.attackers = []
        unit.steady = budget.of(unit).is_steady(unit)
        crises.close_turn(ctx, unit)

    def _fire_auto_targeted(self, ctx: CommandContext, ship: Ship) -> None:
        """Each auto-targeting system fires one idle gun, unless the ship is holding its fire."""
        if ship.hidden or ship.station(GUNNERY).progress is Progress.PASSED:
            return
        for _ in ship.working(FittingEffect.AUTO_TARGETING):
            foes = [foe for foe in appraise(self, ctx.battle, ship).foes if not wanted_alive(ctx.battle, ship, foe)]
            idle = (best_attack(ctx.battle, ship, None, weapon, foes) for weapon in usable(ship) if not weapon.fired)
            if attack := next(filter(None, idle), None):
                discharge(ctx, attack)

    def close_round(self, ctx: CommandContext, unit: Ship) -> None:
        if unit.afloat:
            crises.close_round(ctx, unit)

    def end(self, ctx: CommandContext, unit: Ship) -> None:
        crises.close_battle(ctx, unit)
        # What is once a battle is back for the next, should the ship be saved as it now is.
        unit.setbacks = {}
        unit.repairs_tried = 0
        unit.hits, unit.trades = [], []
        unit.toughened = unit.steady = unit.on_points = False
        unit.threat = None
        unit.threatened = 0
        recharge(unit)


SWN = SwnRules()


def _import_summary(ship: Ship) -> str:
    return f"{ship.hull_class.capitalize()} class, crew {ship.aboard} of {ship.complement}, {ship.cargo} tons of cargo"


_CRISIS_KIND = GmOption(
    "kind", "One of the ten, or your own words. Left out, it is rolled", lambda battle: plain(crises.rules_in(battle))
)

_ABOVE = general.ABOVE.id
_ROUTINES = Routines(
    {
        "bridge": (_ABOVE, "bridge evade", "bridge pursue"),
        "engineering": ("engineering damage-control", "engineering boost", _ABOVE),
        "comms": ("comms defeat-ecm", "comms crash-systems", "comms sensor-ghost", _ABOVE),
        "captain": ("captain support", "captain gambit", _ABOVE),
        "gunnery": ("gunnery fire-all", "gunnery target-systems"),
        "pilot": ("gunnery fire-one", "bridge evade", "bridge dogfight", "gunnery target-systems", "bridge pursue"),
    },
    fallbacks=("gunnery fire-one", "crew duty"),
)

RULE_SET = RuleSet(
    title="Stars Without Number",
    variants=(
        Variant(
            "combined",
            "Crews on the grid",
            "Department actions and crises, with facing",
            defaults={MORALE: "on", threats.TACTICS: "on"},
        ),
        Variant("swn", "Stars Without Number", "Department actions and crises, with no grid", grid=False),
    ),
    ships=SWN,
    roster=ROSTER,
    routines=_ROUTINES,
    counted={"crises": CrisisBegan},
    settings=(MORALE, threats.TACTICS, budget.ACTIONS),
    groups={
        "captain": "The captain's actions",
        "bridge": "The bridge's actions, and a fighter pilot's",
        "comms": "The comms officer's actions",
        "engineering": "The engineer's actions",
        "gunnery": "Fire the guns",
        "crew": "What anyone aboard may do instead of their own job",
        "crisis": "Deal with a crisis, or trade a hit for one",
    },
    gm_commands=(GmSubcommand("crisis", "Give a ship a crisis.", (_CRISIS_KIND,), crises.ImposeCrisis),),
    help=HELP,
    yard=SwnYard(),
    upkeep=SwnUpkeep(),
    character_importer=read_character,
    importer=Importer(
        "A Foundry swnr actor or a builder's JSON, or a stat block or notes as text", read_ship, _import_summary
    ),
    counterparts={"attack": "gunnery fire-all", "repair": "engineering damage-control"},
)
