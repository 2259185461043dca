"""An objective in words. Pass a view of the battle."""

from voidpost_rules.core.basics.names import counted, listed
from voidpost_rules.core.missions.progress import AGAINST_SHIPS, is_about_a_place, named, progress
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import Goal, Objective, State

NAMES_SHOWN = 3
_PLACE_LABELS = {Goal.ESCORT: "Safety", Goal.ESCAPE: "Way out"}


def title(battle: Battle, objective: Objective) -> str:
    return objective.label or task(battle, objective)


def task(battle: Battle, objective: Objective) -> str:
    """What has to be done, whatever the GM has called it."""
    ships, area = _ships(battle, objective), objective.area
    match objective.kind:
        case Goal.ESCORT:
            return f"Escort {ships} to {area or 'safety'}"
        case Goal.REACH:
            return f"Get {ships} to {area}" if ships else f"Reach {area}"
        case Goal.HOLD:
            holders = f" with {ships}" if ships else ""
            return f"Hold {area}{holders} for {counted(objective.rounds, 'round')}"
        case Goal.SCAN:
            times = f" {objective.rounds} times" if objective.rounds > 1 else ""
            return f"Scan {ships or area or 'the area'}{times}"
        case Goal.SURVIVE:
            return f"Keep {ships} in the fight" if ships else "Survive"
        case Goal.ESCAPE:
            way_out = f" by {area}" if area else ""
            return f"Get {ships} away{way_out}" if ships else f"Escape{way_out}"
        case Goal.BOARD:
            return f"Board and take {ships}"
        case _:
            return f"{objective.kind.capitalize()} {ships}"


def place_label(objective: Objective) -> str:
    """A word or two for its place on the map."""
    return _PLACE_LABELS.get(objective.kind, objective.kind.capitalize())


def _ships(battle: Battle, objective: Objective) -> str:
    count = objective.count
    if objective.ships:
        names = listed((ship.name for ship in named(battle, objective.ships)), "and", NAMES_SHOWN)
        return f"{count} of {names}" if 0 < count < len(objective.ships) else names
    if objective.of:
        return f"{counted(count, 'ship')} of {objective.of}" if count else objective.of
    if objective.kind in AGAINST_SHIPS:
        return counted(count, "enemy ship") if count else "every enemy"
    return counted(count, "ship") if count > 1 else ""


def standing(battle: Battle, objective: Objective) -> str:
    """How it stands, such as `1/3, by round 6`. Empty where there is nothing to count."""
    if objective.state is not State.OPEN:
        return objective.state.value
    done, needed, _ = progress(battle, objective)
    parts = []
    if objective.is_defensive:
        if done > 1:
            parts.append(f"{done} ships surviving")
    elif needed > 1:
        parts.append(f"{done}/{needed}")
    elif objective.rounds > 1 and not is_about_a_place(objective):
        parts.append(f"{max(objective.tally.values(), default=0)}/{objective.rounds}")
    if objective.last_round:
        parts.append(f"{'through' if objective.is_defensive else 'by'} round {objective.last_round}")
    return ", ".join(parts)
