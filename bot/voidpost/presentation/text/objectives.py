"""The objectives in words: one line for the board, and a list for the set-up card, the status and the report."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.text.markup import escape, joined, lines, small
from voidpost_rules.api.basics import shortened
from voidpost_rules.api.queries import AGAINST_SHIPS, is_known_to, players_side, standing, state_now, task, teams, title
from voidpost_rules.api.state import Battle, Objective, Phase, State

LINE_LIMIT = 4
"""How many objectives the board's line names."""
TITLE_LIMIT = 60
LIST_LIMIT = 1000
_MARKS = {State.OPEN: "🚩", State.MET: "✅", State.FAILED: "❌"}


def _is_steering(battle: Battle, objective: Objective) -> bool:
    """It decides nothing and is no player's concern: it only tells the autopilot what another side wants."""
    played = {players_side(battle), *(unit.side for unit in battle.units if unit.players)}
    return objective.optional and played.isdisjoint(battle.allied(objective.side))


def _whose(battle: Battle, objective: Objective) -> str:
    """The side is named only where it may be in doubt."""
    sides = {objective.side, *(other.side for other in battle.objectives if not _is_steering(battle, other))}
    is_plain = sides == {players_side(battle)}
    return "" if is_plain else f"{objective.side}: "


def _brief(battle: Battle, objective: Objective, *remarks: str) -> str:
    so_far = standing(battle, objective) if objective.state is State.OPEN else ""
    notes = joined(", ", so_far, "optional" if objective.optional else "", *remarks)
    name = _whose(battle, objective) + shortened(title(battle, objective), TITLE_LIMIT)
    return f"{_MARKS[objective.state]} {escape(name)}" + (f" ({escape(notes)})" if notes else "")


def progress_line(view: BattleView) -> str:
    """The open objectives come first, and of those the required."""
    battle = view.battle
    known = (objective for objective in battle.objectives if not (objective.hidden or _is_steering(battle, objective)))
    ranked = sorted(known, key=lambda objective: (objective.state is not State.OPEN, objective.optional))
    more = f"{len(ranked) - LINE_LIMIT} more in Status" if len(ranked) > LINE_LIMIT else ""
    return joined(" · ", *(_brief(battle, objective) for objective in ranked[:LINE_LIMIT]), more)


def _is_conceded(battle: Battle, objective: Objective) -> bool:
    """It counts as met only because its side ended the battle alone in the field."""
    if battle.phase is not Phase.ENDED or objective.state is not State.MET or objective.lasts_the_battle:
        return False
    is_short = objective.kind not in AGAINST_SHIPS and state_now(battle, objective) is State.OPEN
    return is_short and teams(battle, battle.units) == {battle.side(objective.side).team}


def _entry(battle: Battle, objective: Objective, explained: bool) -> str:
    state = "" if objective.state is State.OPEN else objective.state.value
    if _is_conceded(battle, objective):
        state = "met, with no enemy left to prevent it"
    secret = "" if is_known_to(battle, objective) else "hidden"
    explanation = task(battle, objective) if explained and objective.label else ""
    return lines(_brief(battle, objective, state, secret), small(escape(explanation)))


def objective_list(view: BattleView) -> str:
    """Under each that has a name stands what has to be done, if there is room."""
    battle = view.battle
    if not battle.objectives:
        return ""
    full = lines(*(_entry(battle, objective, explained=True) for objective in battle.objectives))
    plain = lines(*(_entry(battle, objective, explained=False) for objective in battle.objectives))
    return lines("### Objectives", full if len(full) <= LIST_LIMIT else plain)
