"""The GM sets objectives, and rules on them."""

import re
from collections.abc import Sequence

from msgspec import Struct

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.basics.names import Choice, find, fold, members, tidy_words, told_apart, whole_number
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Actor, GmCommand, named_side, named_unit
from voidpost_rules.core.commands.settings import MAX_ROUNDS
from voidpost_rules.core.commands.staging import MAX_RADIUS, marker_choices
from voidpost_rules.core.deployment.formations import read_square
from voidpost_rules.core.deployment.launching import MAX_UNITS
from voidpost_rules.core.deployment.naming import unnumbered
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import AGAINST_SHIPS, named, players_side, state_now
from voidpost_rules.core.missions.scanning import Scan
from voidpost_rules.core.missions.titles import title
from voidpost_rules.core.missions.tracking import set_state, tell
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import MAX_LABEL, Area, Change, Goal, Objective, State
from voidpost_rules.core.state.units import Unit

MAX_OBJECTIVES = 12
HOLD_ROUNDS = 3
_NEED_A_PLACE = (Goal.REACH, Goal.HOLD)
_TAKE_A_PLACE = (*_NEED_A_PLACE, Goal.ESCORT, Goal.ESCAPE, Goal.SCAN)
RULINGS = ("complete", "fail", "reopen", "show", "remove")
_RULED_STATES = {"complete": State.MET, "fail": State.FAILED, "reopen": State.OPEN}

Names = str | list[str]
"""Several names are a list, or one text with commas."""


class ObjectiveOrder(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    """An objective to add, in the words of `/gm objective` or of a scenario."""

    kind: str
    name: str = ""
    side: str = ""
    ships: Names = ""
    of: str = ""
    at: str = ""
    radius: int | None = None
    count: int | None = None
    rounds: int | None = None
    last_round: int | None = None
    optional: bool = False
    hidden: bool = False


def read_ships(game: Game, battle: Battle, names: Names) -> list[int]:
    """The name that a wing was added by stands for all its numbered ships."""
    if isinstance(names, str):
        is_one_name = any(fold(unit.name) == fold(names) for unit in battle.units)
        names = [names] if is_one_name else names.split(",")
    found = [ship for name in names if name.strip() for ship in _wing(battle.units, name) or [named_unit(battle, name)]]
    for unit in found:
        if not game.is_ship(unit):
            raise Refusal(f"{unit.name} is not a ship.")
    return list(dict.fromkeys(unit.id for unit in found))


def _wing(units: Sequence[Unit], name: str) -> list[Unit]:
    exact = [unit for unit in units if fold(unit.name) == fold(name)]
    return exact or [unit for unit in units if fold(unnumbered(unit.name)) == fold(name)]


def read_area(battle: Battle, at: str, radius: int | None, usual: int = 1) -> Area | None:
    """Around a square, or a marker. Ships cannot enter a marker that blocks, so its area reaches beyond it."""
    if not at:
        if radius is not None:
            raise Refusal("A radius needs a place. Give at: a square, or a marker's name.")
        return None
    if not battle.size:
        raise Refusal("This game has no grid, so it has no places. Leave out “at”.")
    is_marker = any(fold(at) == fold(marker.name) for marker in battle.markers)
    if battle.markers and (is_marker or not re.fullmatch(r"\s*[A-Za-z]{1,2}[\s,-]*[0-9]+[\s.]*", at)):
        marker = find(marker_choices(battle), at, "marker").value
        area = Area(marker.square, marker.radius + 2 if marker.blocks else max(usual, marker.radius), marker.name)
    else:
        area = Area(read_square(battle, at), usual)
    area.radius = min(area.radius, MAX_RADIUS) if radius is None else _number(radius, "The radius", MAX_RADIUS, 0)
    if not _open_squares(battle, area):
        raise Refusal(f"No ship can enter {area}, since it is all blocked. Give a larger radius, or another place.")
    return area


def _open_squares(battle: Battle, area: Area) -> set[Square]:
    assert battle.size
    blocked = {square for marker in battle.markers if marker.blocks for square in marker.squares()}
    return {square for square in area.squares() if battle.size.holds(square)} - blocked


def _number(value: int, what: str, most: int, least: int = 1) -> int:
    return whole_number(str(value), what, least, most)


def read_objective(game: Game, battle: Battle, order: ObjectiveOrder) -> Objective:
    kind = find(members(Goal), order.kind, "kind of objective").value
    if not battle.sides:
        raise Refusal("There are no sides yet. Add ships with /ship add first.")
    objective = Objective(
        kind=kind,
        side=named_side(battle, order.side).name if order.side else players_side(battle),
        label=tidy_words(order.name, MAX_LABEL),
        ships=read_ships(game, battle, order.ships),
        of=named_side(battle, order.of).name if order.of else "",
        area=read_area(battle, order.at, order.radius, usual=2 if kind is Goal.HOLD else 1),
        rounds=HOLD_ROUNDS if kind is Goal.HOLD else 1,
        optional=order.optional,
        hidden=order.hidden,
    )
    if order.count is not None:
        objective.count = _number(order.count, "The count", len(objective.ships) or MAX_UNITS)
    if order.rounds is not None:
        if kind not in (Goal.HOLD, Goal.SCAN):
            raise Refusal("“rounds” says how long to hold or scan. For a time limit, give “last-round”.")
        objective.rounds = _number(order.rounds, "The number of rounds", MAX_ROUNDS)
    if order.last_round is not None:
        earliest = max(1, battle.round) + (objective.rounds - 1 if kind is Goal.HOLD else 0)
        objective.last_round = _number(order.last_round, "The last round", MAX_ROUNDS, earliest)
    check_objective(game, battle, objective)
    return objective


def check_objective(game: Game, battle: Battle, objective: Objective) -> None:
    """Raises a `Refusal` if its parts do not suit its kind, or the game."""
    kind, area = objective.kind, objective.area
    names_ships = bool(objective.ships or objective.of)
    if objective.ships and objective.of:
        raise Refusal("Name either its ships, or the side that they are “of”.")
    if kind in _NEED_A_PLACE and not battle.size:
        raise Refusal(f"This game has no grid, so there is no place to {kind}. Use escape or survive.")
    if kind in _NEED_A_PLACE and not area:
        raise Refusal(f"Say which place to {kind}, with at: a square, or a marker's name.")
    if area and kind not in _TAKE_A_PLACE:
        raise Refusal(f"An objective to {kind} has no place. Leave out “at”.")
    if kind in (Goal.DISABLE, Goal.BOARD, Goal.PROTECT, Goal.ESCORT) and not names_ships:
        raise Refusal(f"Say what to {kind}: name its ships, or the side that they are “of”.")
    if kind is Goal.SCAN and Scan.id not in game.actions:
        raise Refusal("This game has no scanning.")
    if kind is Goal.SCAN and ((names_ships and area) or (battle.size and not (names_ships or area))):
        raise Refusal("Say what to scan: either ships, or a place.")


def _check_sides(battle: Battle, objective: Objective) -> None:
    sides = {ship.side for ship in named(battle, objective.ships)} or {objective.of}
    if objective.kind in AGAINST_SHIPS and (friends := sides & battle.allied(objective.side)):
        raise Refusal(f"{objective.side} cannot {objective.kind} ships of {min(friends)}. Say which side it is for.")


class AddObjective(GmCommand, frozen=True):
    order: ObjectiveOrder

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        if len(battle.objectives) >= MAX_OBJECTIVES:
            raise Refusal(f"A battle has at most {MAX_OBJECTIVES} objectives. Remove one first.")
        objective = read_objective(ctx.game, battle, self.order)
        _check_sides(battle, objective)
        name = title(battle, objective)
        rivals = (other for other in battle.objectives if objective.label or other.side == objective.side)
        if any(fold(title(battle, other)) == fold(name) for other in rivals):
            raise Refusal(f"There is already an objective called “{name}”. Give this one a name of its own.")
        battle.objectives.append(objective)
        tell(ctx, objective, Change.SET)


def objective_choices(battle: Battle) -> list[Choice[Objective]]:
    choices = told_apart([Choice(o, "", title(battle, o), f"{o.side}, {o.state}") for o in battle.objectives])
    return [choice._replace(key=choice.name) for choice in choices]


class RuleOnObjective(GmCommand, frozen=True):
    """Completes, fails, reopens, shows or removes one. What the GM completes or fails stays so."""

    objective: str
    ruling: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        if not battle.objectives:
            raise Refusal("This battle has no objectives. Add one by giving its kind.")
        ruling = find([Choice(word, word, word) for word in RULINGS], self.ruling, "ruling").value
        choices = objective_choices(battle)
        objective = choices[0].value if len(choices) == 1 and not self.objective else None
        objective = objective or find(choices, self.objective, "objective").value
        if ruling == "remove":
            tell(ctx, objective, Change.REMOVED)
            battle.objectives.remove(objective)
        elif ruling == "show":
            self._show(ctx, objective)
        else:
            self._set(ctx, objective, _RULED_STATES[ruling])

    def _show(self, ctx: CommandContext, objective: Objective) -> None:
        if not objective.hidden:
            raise Refusal("That objective is not hidden. If it names a hidden ship, it shows when the ship does.")
        objective.hidden = False
        tell(ctx, objective, Change.SET)

    def _set(self, ctx: CommandContext, objective: Objective, state: State) -> None:
        battle = ctx.battle
        if not battle.round:
            raise Refusal("The battle has not started. An objective can only be added, shown or removed until it does.")
        if objective.state is state:
            raise Refusal(f"That objective is {state} already.")
        if state is State.OPEN:
            objective.done = []
            objective.tally = {}
            if objective.last_round < battle.round:
                objective.last_round = 0
            if state_now(battle, objective) is State.FAILED:
                raise Refusal("It would fail again at once. Bring its ships back first, or remove it.")
        objective.hidden = False
        set_state(ctx, objective, state)
