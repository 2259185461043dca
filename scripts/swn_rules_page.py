"""Writes the tables of docs/rules-swn.md from the rules' own declarations and data.

Run it after changing an action, a crisis or a data file: .venv/bin/python scripts/swn_rules_page.py
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from voidpost_rules.core.game.actions import Action
from voidpost_rules.core.state.units import Crew, Seat
from voidpost_rules.swn.actions import (
    bridge,
    captain,
    command_points,
    comms,
    crisis,
    engineering,
    general,
    gunnery,
    mods,
    sets,
)
from voidpost_rules.swn.actions.base import CrewAction
from voidpost_rules.swn.mechanics import threats
from voidpost_rules.swn.mechanics.budget import GENERAL, TIERS, WHOLE_TURN
from voidpost_rules.swn.mechanics.catalogue import BOOK, FittingModel
from voidpost_rules.swn.mechanics.crisis_rules import Timing
from voidpost_rules.swn.mechanics.outfitting import build
from voidpost_rules.swn.mechanics.ships import DEPARTMENTS, Ship

PAGE = Path(__file__).parents[1] / "docs" / "rules-swn.md"

Rows = Iterator[tuple[object, ...]]
"""A table's heading, then its body."""

ACTIONS: list[Action[Ship]] = [
    action
    for module in (captain, engineering, comms, bridge, gunnery, general, crisis, mods)
    for action in module.ACTIONS
]
CREW_ACTIONS = [action for action in ACTIONS if isinstance(action, CrewAction)]


def command_of(action: Action[Ship]) -> str:
    return f"`/{action.id}`" if action.has_command else "On the panel"


def _action_rows(actions: Iterable[Action[Ship]]) -> Rows:
    yield "Action", "Command", "What it does", "Effect from"
    for action in actions:
        yield action.label, command_of(action), action.help, action.origin


def department_actions() -> Rows:
    ship = build("Corvette")
    ship.crew = Crew.PLAYERS
    return _action_rows(
        a for seat in DEPARTMENTS for a in CREW_ACTIONS if a.department == seat and a.open_to(ship, Seat(seat))
    )


def general_actions() -> Rows:
    return _action_rows(action for action in CREW_ACTIONS if action.department == GENERAL)


def free_actions() -> Rows:
    return _action_rows(action for action in ACTIONS if action.free)


def pilot_actions() -> Rows:
    yield "Action", "Command", "CP"
    for action in CREW_ACTIONS:
        if action.in_cockpit:
            yield action.label, command_of(action), "the whole turn" if action.cp == WHOLE_TURN else action.cp


def command_point_actions() -> Rows:
    """With the effect only where it is not the usual one."""
    yield "Action", "CP", "Where it differs"
    for action in sets.CREW_ON_POINTS.values():
        is_priced = isinstance(action, CrewAction) or action in command_points.FOR_PLAYERS
        if is_priced and action.id != gunnery.Dogfight.id:
            cp = action.cp if isinstance(action, CrewAction) and action.department != GENERAL else 0
            differs = all(action.help != usual.help for usual in ACTIONS)
            yield action.label, cp, action.help if differs else ""


def crisis_table() -> Rows:
    yield "d10", "Crisis", "Kind", "Effect"
    for face, rule in enumerate(BOOK.crises.values(), 1):
        yield face, rule.name, Timing.ACUTE if rule.kind is Timing.INSTANT else rule.kind, rule.text


def threat_table() -> Rows:
    yield "Threat", "Against", "If unanswered", "Answered by"
    frigate, fighter = build("Corvette"), build("Strike Fighter")
    labels = {action.id: action.label for action in ACTIONS}
    for kind, rule in threats.RULES.items():
        target = fighter if kind in threats.AGAINST_FIGHTERS else frigate
        answers = " or ".join(labels[answer] for answer in rule.answers)
        yield rule.name, "A fighter" if target.is_fighter else "A crew", threats.cost(frigate, target, kind), answers


def tiers() -> Rows:
    yield "`crew`", "Actions", "Hits it may trade"
    for crew, tier in TIERS.items():
        yield f"`{crew}`", tier.actions, f"{tier.trades} a {'round' if tier.each_round else 'battle'}"


def hulls() -> Rows:
    yield "Hull", "Class", "Speed", "Armor", "HP", "AC", "Most crew"
    for name, design in BOOK.hulls.items():
        hull = design.hull
        speed = "none" if hull.speed is None else hull.speed
        yield name, hull.hull_class, speed, hull.armor, hull.hp, hull.ac, f"{hull.complement:,}"


def stock_ships() -> Rows:
    yield "Ship", "HP", "AC", "Drive", "Crew", "Skill", "Hit", "Weapons", "Defenses and fittings"
    for name, design in BOOK.hulls.items():
        ship, stock = build(name), design.stock
        crew, gear = f"{ship.aboard:,} {ship.crew}", ", ".join(filter(None, (stock.defenses, stock.fittings)))
        if ship.speed is not None:
            yield name, ship.hp, ship.ac, ship.drive, crew, f"{ship.skill:+}", f"{ship.hit:+}", stock.weapons, gear


def weapons() -> Rows:
    yield "Weapon", "Damage", "Least class", "Qualities"
    for name, model in BOOK.weapons.items():
        yield name, model.damage or "none to ships", model.least_class, model.qualities


def _in_battle(models: Mapping[str, FittingModel]) -> dict[str, FittingModel]:
    return {name: model for name, model in models.items() if model.gear or model.drive or model.armor or model.speed}


def _effects(heading: str, models: Mapping[str, FittingModel]) -> Rows:
    return chain([(heading, "Effect")], ((name, model.effect) for name, model in models.items()))


TABLES: dict[str, Callable[[], Rows]] = {
    "department actions": department_actions,
    "general actions": general_actions,
    "free actions": free_actions,
    "pilot actions": pilot_actions,
    "command point actions": command_point_actions,
    "crises": crisis_table,
    "threats": threat_table,
    "tiers": tiers,
    "hulls": hulls,
    "stock ships": stock_ships,
    "weapons": weapons,
    "defenses": lambda: _effects("Defense", BOOK.defenses),
    "fittings": lambda: _effects("Fitting or mod", _in_battle(BOOK.fittings) | _in_battle(BOOK.mods)),
}


def _markdown(rows: Rows) -> str:
    heading, *body = rows
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (heading, ("---",) * len(heading), *body))


def refreshed(page: str) -> str:
    """The page, with each table written afresh between its two marker comments."""

    def table(marked: re.Match[str]) -> str:
        return f"<!-- table: {marked[1]} -->\n{_markdown(TABLES[marked[1]]())}<!-- end -->"

    return re.sub(r"<!-- table: ([a-z ]+) -->\n.*?<!-- end -->", table, page, flags=re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
