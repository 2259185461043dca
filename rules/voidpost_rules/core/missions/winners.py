"""Who has won by the objectives."""

from msgspec.structs import replace

from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import Objective, State


def _judged(battle: Battle, objectives: list[Objective]) -> tuple[set[str], set[str]]:
    """The teams that have met all that is required of them, and those that have failed."""
    required: dict[str, list[Objective]] = {}
    for objective in objectives:
        if not (objective.optional or objective.hidden):
            required.setdefault(battle.side(objective.side).team, []).append(objective)
    succeeded, failed = set(), set()
    for team, own in required.items():
        states = {o.state for o in own if not (o.lasts_the_battle and o.state is State.OPEN)}
        if State.FAILED in states:
            failed.add(team)
        elif states == {State.MET}:
            succeeded.add(team)
    return succeeded, failed


def winners_by(battle: Battle, objectives: list[Objective]) -> list[str] | None:
    """The sides that have won, which may be none. None while the objectives decide nothing."""
    succeeded, failed = _judged(battle, objectives)
    if not (succeeded or failed):
        return None
    shown = [side for side in battle.sides if side.shown]
    if succeeded:
        return [side.name for side in shown if side.team in succeeded]
    present = {unit.first_side for unit in battle.units}
    return [side.name for side in shown if side.name in present and side.team not in failed and not side.neutral]


def final_objectives(battle: Battle, in_the_field: set[str], out_of_time: bool) -> list[Objective]:
    """The objectives as they would stand if the battle ended now, with these teams still fighting.

    A team that is alone in the field can do the rest at its leisure, and one that is gone can do nothing more.
    """
    succeeded, failed = _judged(battle, battle.objectives)
    is_over = bool(succeeded or failed) or out_of_time or len(in_the_field) < 2

    def final(objective: Objective) -> State:
        if not (objective.is_open and is_over):
            return objective.state
        side = battle.side(objective.side)
        if side.team not in failed and in_the_field == {side.team}:
            return State.MET
        is_present = side.neutral or side.team in in_the_field | succeeded
        return State.MET if is_present and objective.lasts_the_battle else State.FAILED

    return [replace(objective, state=final(objective)) for objective in battle.objectives]
