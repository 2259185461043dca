"""Whalers: a whole rule set in one file, which the product has never heard of."""

from voidpost_rules.core.basics.dice import Formula, chance
from voidpost_rules.core.basics.grid import Arc, Reach, Silhouette
from voidpost_rules.core.basics.names import find, plain
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.catalogue import Catalogue, HullEntry
from voidpost_rules.core.commands.base import GmCommand, named_unit
from voidpost_rules.core.deployment.fields import number_field
from voidpost_rules.core.game import Badge, BadgeShape, Gun, Setting, SpaceRules
from voidpost_rules.core.game.actions import Action
from voidpost_rules.core.game.appraisal import could_bear, priority
from voidpost_rules.core.movement.moves import MOVE, PASS
from voidpost_rules.core.plugin.ruleset import (
    GmOption,
    GmSubcommand,
    HelpTopic,
    ImportedShip,
    Importer,
    RuleSet,
    Variant,
)
from voidpost_rules.core.routing.routes import Handling
from voidpost_rules.core.state.events import Note, Shot
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew, Unit
from voidpost_rules.core.targets import enemy

D6 = Formula(1, 6)
HARPOON = Reach(4, Arc.ALL)
HULLS = {"Skiff": 4, "Whaler": 8}
SEA = Setting("sea-state", "calm: harpoons hit on 2 or more; rough: on 4 or more", ("calm", "rough"), setup_only=True)
LEAKS = {"small": 1, "large": 2}


class Boat(Unit, tag="boat", kw_only=True):
    barbs: int = 2
    leaks: int = 0
    thrown: bool = False


class Leaked(Note, kw_only=True):
    secret_fields = ("count",)
    count: int = 0


def needed(battle):
    return 4 if SEA.of(battle) == "rough" else 2


TARGET = enemy("The boat to strike")


class Throw(Action[Boat]):
    id = "harpoon throw"
    label = "Throw"
    help = "Throw a harpoon at a boat within 4 squares."
    params = (TARGET,)
    shoots = True

    def afford(self, act):
        if act.unit.thrown:
            raise Spent(f"{act.unit.name} has thrown this turn.")

    def pay(self, act):
        act.unit.thrown = True

    def check(self, act):
        in_reach = HARPOON.covers(act.unit.pose, act[TARGET].square) or not act.battle.size
        if not (in_reach or (act.ahead and could_bear(act, HARPOON, act[TARGET]))):
            raise Refusal(f"{act[TARGET].name} is out of reach.")

    def run(self, ctx, act):
        target, roll = act[TARGET], ctx.roll(act.unit, "harpoon", D6)
        shot = Shot(weapon="Harpoon", hit=roll.total >= needed(ctx.battle), roll=roll, defense=needed(ctx.battle))
        if shot.hit:
            target.lose_hp(act.unit.barbs)
            shot.lost, shot.left = act.unit.barbs, target.hp
        ctx.shot(act.unit, target, shot)
        if not target.hp:
            act.rules.wreck(ctx, target)

    def odds(self, act):
        return chance(D6, needed(act.battle))

    def worth(self, act):
        return priority(act.battle, act.stance, act[TARGET], self.odds(act) * act.unit.barbs)


class SpringLeak(GmCommand, frozen=True):
    ship: str
    size: str = "small"

    def run(self, ctx, actor):
        boat = named_unit(ctx.battle, self.ship)
        boat.leaks += LEAKS[find(plain(LEAKS), self.size, "size").value]
        ctx.record(boat, Leaked(count=boat.leaks))


class BoatRules(SpaceRules[Boat]):
    kind = Boat
    catalogue = Catalogue(hulls={name: HullEntry(name=name) for name in HULLS})
    actions = (MOVE, Throw(), PASS)
    fields = (
        number_field("barbs", "Its harpoon's damage", "barbs", 1, 9),
        number_field("leaks", "Leaks", "leaks", 0, 99),
    )
    seat_help = {"skipper": "steers and throws"}
    wording = {Leaked: ("springs a leak.", "{count} in all")}
    badge_kinds = (Badge(BadgeShape.WARNING, lambda _, boat: boat.leaks, "leak", "1 leak", "{} leaks"),)

    def build(self, hull, overlay=None):
        hp, seats = HULLS[hull], [Seat("skipper")]
        return Boat(
            hull=hull, silhouette=Silhouette.SHUTTLE, hp=hp, max_hp=hp, crew=Crew.CIVILIAN, seats=seats, helm="skipper"
        )

    def refresh(self, battle, unit):
        unit.thrown = False

    def left(self, unit, seat):
        return "" if unit.thrown else "a throw"

    def handling(self, battle, unit):
        return Handling(0, 3, 2)

    def guns(self, battle, unit, foe=None):
        return [Gun(HARPOON, unit.barbs)]

    def repair(self, unit, at_first):
        unit.leaks = 0


def read_boat(text, overlay):
    """Such as `Pequod: 5`, for a whaler whose harpoon does 5."""
    name, _, barbs = text.partition(":")
    return ImportedShip("Whaler", name.strip(), {"barbs": barbs.strip()}, assumed=["A whaler's hull"], left_out=[])


WHALERS = RuleSet(
    title="Whalers",
    variants=(
        Variant("whalers", "Whalers", "Harpoons on a d6", defaults={SEA: "rough"}),
        Variant("pond", "Whalers in a pond", "Harpoons on a d6, with no grid", grid=False),
    ),
    ships=BoatRules(),
    settings=(SEA,),
    groups={"harpoon": "Work the harpoon"},
    gm_commands=(
        GmSubcommand("leak", "Hole a boat.", (GmOption("size", "How bad", lambda _: plain(LEAKS)),), SpringLeak),
    ),
    help=(HelpTopic("whaling", "Whaling", "## Whaling\nClose to four squares, and throw."),),
    importer=Importer("A boat, as name: barbs", read_boat, lambda boat: f"{boat.barbs} barbs"),
    counterparts={"attack": "harpoon throw"},
)
