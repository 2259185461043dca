"""A scenario's objectives and triggers: from their entries into a battle, and back."""

from msgspec.structs import replace

from voidpost_rules.core.basics.names import Choice, find, listed, members, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import named_side, named_unit
from voidpost_rules.core.commands.lifecycle import MAX_NARRATION
from voidpost_rules.core.commands.objectives import (
    HOLD_ROUNDS,
    Names,
    ObjectiveOrder,
    read_area,
    read_ships,
)
from voidpost_rules.core.commands.settings import MAX_ROUNDS
from voidpost_rules.core.deployment.launching import MAX_UNITS
from voidpost_rules.core.deployment.stances import AUTO, read_aim
from voidpost_rules.core.game import Game
from voidpost_rules.core.missions.progress import named, players_side
from voidpost_rules.core.missions.triggers import MAX_TRIGGERS, check_call
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import Area, Cause, GmCall, Goal, Objective, StanceChange, Trigger
from voidpost_rules.core.state.units import Status
from voidpost_rules.scenarios.entries import StanceEntry, TriggerEntry

APPROACH = 2
"""With no grid, how many rounds stand for the flight to a place."""


def read_trigger(game: Game, battle: Battle, entry: TriggerEntry) -> Trigger:
    if len(battle.triggers) >= MAX_TRIGGERS:
        raise Refusal(f"A scenario has at most {MAX_TRIGGERS} triggers.")
    ships = read_ships(game, battle, entry.ships)
    shown = [entry.show] if isinstance(entry.show, str) else entry.show
    trigger = Trigger(
        when=_cause(entry),
        round=0 if entry.round is None else whole_number(str(entry.round), "round", 1, MAX_ROUNDS),
        ships=ships,
        of=named_side(battle, entry.of).name if entry.of else "",
        count=whole_number(str(entry.count), "count", 1, len(ships) or MAX_UNITS),
        area=read_area(battle, entry.at, entry.radius),
        objective=_objective(battle, entry.objective).label if entry.objective else "",
        text=tidy_words(entry.text, MAX_NARRATION),
        bring=read_ships(game, battle, entry.bring),
        reveal=read_ships(game, battle, entry.reveal),
        show=[_hidden_objective(battle, name).label for name in shown if name],
        stances=[_stance(battle, stance) for stance in entry.stances],
        calls=[_call(game, battle, call) for call in entry.gm],
    )
    if trigger.when is Cause.PLACE and not (trigger.ships or trigger.of):
        trigger.of = players_side(battle)
    _check_cause(trigger)
    _check_effects(battle, trigger)
    return trigger


def _cause(entry: TriggerEntry) -> Cause:
    if entry.when:
        return find(members(Cause), entry.when, "“when”").value
    if not entry.at and entry.round is None:
        raise Refusal(f"Say when it fires: give a round, a place with “at”, or “when”: {listed(list(Cause)[2:])}.")
    return Cause.PLACE if entry.at else Cause.ROUND


def _check_cause(trigger: Trigger) -> None:
    when = trigger.when
    on_objective = when in (Cause.MET, Cause.FAILED)
    parts = (
        ("“at”", bool(trigger.area), when is Cause.PLACE),
        ("“objective”", bool(trigger.objective), on_objective),
        ("“ships” or “of”", bool(trigger.ships or trigger.of), not (on_objective or when is Cause.ROUND)),
    )
    for keys, is_given, is_needed in parts:
        if is_given != is_needed:
            raise Refusal(f"A trigger on “{when}” {'needs' if is_needed else 'has no use for'} {keys}.")
    if when is Cause.ROUND and not trigger.round:
        raise Refusal("A trigger on “round” needs “round”.")
    if trigger.ships and trigger.of:
        raise Refusal("Name either its ships, or the side that they are “of”.")


def _check_effects(battle: Battle, trigger: Trigger) -> None:
    if not _has_effect(trigger):
        raise Refusal("It does nothing. Give it text, bring, reveal, show, stances or gm.")
    for ship in named(battle, trigger.bring):
        if ship.status is not Status.RESERVE:
            raise Refusal(f"{ship.name} is there from the start. Give it reserve = true, so that it can be brought.")
    for ship in named(battle, trigger.reveal):
        if not ship.hidden:
            raise Refusal(f"{ship.name} is in sight from the start. Give it hidden = true, so that it can be revealed.")


def _has_effect(trigger: Trigger) -> bool:
    return any((trigger.text, trigger.bring, trigger.reveal, trigger.show, trigger.stances, trigger.calls))


def _objective(battle: Battle, name: str) -> Objective:
    choices = [Choice(o, o.label, o.label) for o in battle.objectives if o.label]
    if not choices:
        raise Refusal(f"No objective is called “{name[:40]}”. Give one that name.")
    return find(choices, name, "objective").value


def _hidden_objective(battle: Battle, name: str) -> Objective:
    objective = _objective(battle, name)
    if not objective.hidden:
        raise Refusal(f"“{objective.label}” is known from the start. Give it hidden = true, so that it can be shown.")
    return objective


def _stance(battle: Battle, entry: StanceEntry) -> StanceChange:
    return StanceChange(
        read_aim(entry.stance, entry.ship, entry.side, entry.target),
        named_unit(battle, entry.ship).id if entry.ship else None,
        named_side(battle, entry.side).name if entry.side else "",
        named_unit(battle, entry.target).id if entry.target else None,
    )


def _call(game: Game, battle: Battle, entry: dict[str, str | int]) -> GmCall:
    options = {key: tidy_words(str(value)) for key, value in entry.items()}
    if not {"command", "ship"} <= options.keys():
        raise Refusal('Each entry of “gm” needs a command and a ship, as in { command = "…", ship = "…" }.')
    name = options.pop("command")
    ship = named_unit(battle, options.pop("ship"))
    call = GmCall(name, ship.id, options)
    check_call(game, call)
    return call


def objective_without_grid(order: ObjectiveOrder) -> ObjectiveOrder:
    """Ships get clear instead of reaching a place, and last out instead of holding one."""
    kind = find(members(Goal), order.kind, "kind of objective").value
    order = replace(order, at="", radius=None)
    if kind is Goal.HOLD:
        last_round = order.last_round or (order.rounds or HOLD_ROUNDS) + APPROACH
        return replace(order, kind=Goal.SURVIVE, rounds=None, last_round=last_round)
    return replace(order, kind=Goal.ESCAPE) if kind is Goal.REACH else order


def trigger_without_grid(entry: TriggerEntry) -> TriggerEntry:
    """One on a place fires on its round, or else once the ships have had time to get there."""
    if not entry.at:
        return entry
    return replace(entry, when="", round=entry.round or APPROACH + 1, ships="", of="", count=1, at="", radius=None)


def _names(battle: Battle, ids: list[int]) -> Names:
    return [ship.name for ship in named(battle, ids)] or ""


def _name(battle: Battle, unit: int | None) -> str:
    return next((ship.name for ship in battle.units if ship.id == unit), "")


def _place(battle: Battle, area: Area | None) -> tuple[str, int | None]:
    if area is None:
        return "", None
    squares = [marker.square for marker in battle.markers if marker.name == area.label]
    return area.label if squares == [area.square] else str(area.square), area.radius


def objective_entry(battle: Battle, objective: Objective) -> ObjectiveOrder:
    return ObjectiveOrder(
        objective.kind.value,
        objective.label,
        objective.side,
        _names(battle, objective.ships),
        objective.of,
        *_place(battle, objective.area),
        count=min(objective.count, len(objective.ships) or MAX_UNITS) or None,
        rounds=objective.rounds if objective.kind in (Goal.HOLD, Goal.SCAN) else None,
        last_round=objective.last_round or None,
        optional=objective.optional,
        hidden=objective.hidden,
    )


def trigger_entries(battle: Battle) -> list[TriggerEntry]:
    """Those that have yet to fire, without whatever the GM has since removed or brought about."""
    triggers = (_what_remains(battle, trigger) for trigger in battle.triggers if not trigger.fired)
    return [_trigger_entry(battle, trigger) for trigger in triggers if trigger and _has_effect(trigger)]


def _what_remains(battle: Battle, trigger: Trigger) -> Trigger | None:
    units = {None, *(unit.id for unit in battle.units)}
    sides = {"", *(unit.side for unit in battle.units)}
    labels = {"", *(objective.label for objective in battle.objectives)}
    ships = [ship for ship in trigger.ships if ship in units]
    if (trigger.ships and len(ships) < trigger.count) or trigger.of not in sides or trigger.objective not in labels:
        if not trigger.round:
            return None
        trigger = replace(trigger, when=Cause.ROUND, of="", count=1, area=None, objective="")
        ships = []
    return replace(
        trigger,
        ships=ships,
        bring=[ship.id for ship in named(battle, trigger.bring) if ship.status is Status.RESERVE],
        reveal=[ship.id for ship in named(battle, trigger.reveal) if ship.hidden],
        show=[o.label for o in battle.objectives if o.hidden and o.label in trigger.show],
        stances=[
            change for change in trigger.stances if {change.ship, change.target} <= units and change.side in sides
        ],
        calls=[call for call in trigger.calls if call.ship in units],
    )


def _trigger_entry(battle: Battle, trigger: Trigger) -> TriggerEntry:
    return TriggerEntry(
        trigger.when.value,
        trigger.round or None,
        _names(battle, trigger.ships),
        trigger.of,
        trigger.count,
        *_place(battle, trigger.area),
        objective=trigger.objective,
        text=trigger.text,
        bring=_names(battle, trigger.bring),
        reveal=_names(battle, trigger.reveal),
        show=trigger.show or "",
        stances=[
            StanceEntry(str(change.aim or AUTO), _name(battle, change.ship), change.side, _name(battle, change.target))
            for change in trigger.stances
        ],
        gm=[{"command": call.command, "ship": _name(battle, call.ship), **call.options} for call in trigger.calls],
    )
