"""Writes the tables of docs/rules-swn.md from the rules' own declarations and data. `make docs` runs it."""

from collections import defaultdict
from collections.abc import Iterable

from scripts.page_tables import DOCS, Page, Rows
from voidpost_rules.core.game.actions import Action
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew
from voidpost_rules.swn.actions import (
    bridge,
    captain,
    command_points,
    comms,
    crisis,
    dogfight,
    engineering,
    general,
    gunnery,
    mods,
    sets,
)
from voidpost_rules.swn.actions.base import CrewAction
from voidpost_rules.swn.mechanics import threats
from voidpost_rules.swn.mechanics.budget import GENERAL, TIERS
from voidpost_rules.swn.mechanics.budget.base import NPC_POINTS
from voidpost_rules.swn.mechanics.catalogue import BOOK, FittingModel
from voidpost_rules.swn.mechanics.crisis_rules import Timing
from voidpost_rules.swn.mechanics.outfitting import build
from voidpost_rules.swn.mechanics.ships import DEPARTMENTS, Ship

ACTIONS: list[Action[Ship]] = [
    action
    for module in (captain, engineering, comms, bridge, gunnery, dogfight, general, crisis, mods)
    for action in module.ACTIONS
]
CREW_ACTIONS = [action for action in ACTIONS if isinstance(action, CrewAction)]
MARKS = {"the book": "Book", "the house rules": "House", "our adaptation": "Ours"}


def _named(action: Action[Ship]) -> str:
    return f"{action.label}, `/{action.id}`" if action.has_command else f"{action.label}, on the panel"


def _action_rows(actions: Iterable[Action[Ship]]) -> Rows:
    yield "Action", "What it does", "From"
    for action in actions:
        yield _named(action), action.help, MARKS[action.origin]


def _points(action: Action[Ship]) -> int:
    """What it costs a crew that plays with command points."""
    priced = sets.CREW_ON_POINTS[action.id]
    return priced.cp if isinstance(priced, CrewAction) else 0


def department_actions() -> Rows:
    ship = build("Corvette")
    ship.crew = Crew.PLAYERS
    yield "Action", "What it does", "CP", "From"
    for seat in DEPARTMENTS:
        for action in CREW_ACTIONS:
            if action.department == seat and action.open_to(ship, Seat(seat)):
                yield _named(action), action.help, _points(action), MARKS[action.origin]


def command_point_actions() -> Rows:
    """Only those whose effect is not the usual one."""
    usual = [action.help for action in ACTIONS]
    yield "Action", "With command points"
    for action in sets.CREW_ON_POINTS.values():
        is_crews = isinstance(action, CrewAction) or action in command_points.FOR_PLAYERS
        if is_crews and action.help not in usual:
            yield action.label, action.help


def pilot_actions() -> Rows:
    """Dealing with a crisis is left out, since it takes the whole turn."""
    by_cost = defaultdict(list)
    for action in CREW_ACTIONS:
        if action.in_cockpit and not isinstance(action, crisis.DealWithCrisis):
            by_cost[action.cp].append(action.label)
    yield "CP", "Actions"
    for cost, labels in sorted(by_cost.items()):
        yield cost, ", ".join(labels)


def crisis_table() -> Rows:
    yield "d10", "Crisis", "Effect"
    for face, rule in enumerate(BOOK.crises.values(), 1):
        yield face, rule.name if rule.kind is Timing.CONTINUING else f"{rule.name} ({rule.kind})", rule.text


def threat_table() -> Rows:
    yield "Threat", "Against", "If unanswered", "Answered by"
    frigate, fighter = build("Corvette"), build("Strike Fighter")
    labels = {action.id: action.label for action in ACTIONS}
    for kind, rule in threats.RULES.items():
        target = fighter if kind in threats.AGAINST_FIGHTERS else frigate
        answers = " or ".join(labels[answer] for answer in rule.answers)
        yield rule.name, "A fighter" if target.is_fighter else "A crew", threats.cost(frigate, target, kind), answers


def tiers() -> Rows:
    yield "`crew`", "Actions", "Hits it may trade", "CP"
    for crew, points in NPC_POINTS.items():
        tier = TIERS[crew]
        yield f"`{crew}`", tier.actions, f"{tier.trades} a {'round' if tier.each_round else 'battle'}", points


def stock_ships() -> Rows:
    yield "Ship", "Class", "HP", "AC", "Armor", "Speed", "Crew, skill/hit", "Equipment"
    for name, design in BOOK.hulls.items():
        ship, stock = build(name), design.stock
        speed = "none" if ship.speed is None else ship.speed
        crew = f"{ship.crew}, {ship.skill:+}/{ship.hit:+}"
        carried = "; ".join(filter(None, (stock.weapons, stock.defenses, stock.fittings)))
        yield name, ship.hull_class, ship.hp, ship.ac, ship.armor, speed, crew, carried or "none"


def weapons() -> Rows:
    yield "Weapon", "Damage", "Least class", "Qualities"
    for name, model in BOOK.weapons.items():
        yield name, model.damage or "none to ships", model.least_class, model.qualities


def _works_in_battle(model: FittingModel) -> bool:
    return bool(model.gear or model.armor or model.speed)


def equipment() -> Rows:
    """Drives are left out, since they differ only in their level."""
    fittings = filter(_works_in_battle, (*BOOK.fittings.values(), *BOOK.mods.values()))
    yield "Defense, fitting or mod", "Effect"
    for model in (*BOOK.defenses.values(), *fittings):
        yield model.name, model.effect


PAGE = Page(
    DOCS / "rules-swn.md",
    {
        "department actions": department_actions,
        "general actions": lambda: _action_rows(action for action in CREW_ACTIONS if action.department == GENERAL),
        "free actions": lambda: _action_rows(action for action in ACTIONS if action.free),
        "pilot actions": pilot_actions,
        "command point actions": command_point_actions,
        "crises": crisis_table,
        "threats": threat_table,
        "tiers": tiers,
        "stock ships": stock_ships,
        "weapons": weapons,
        "equipment": equipment,
    },
)

if __name__ == "__main__":
    PAGE.write()
