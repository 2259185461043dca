"""The Scan action. It is open only while the ship's side has something to scan."""

from typing import Any

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.game.actions import Action, ActionContext, Param
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import is_about_a_place, is_known_to, pending
from voidpost_rules.core.missions.titles import title
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.missions import THE_PLACE, Area, Goal, Objective, Scanned
from voidpost_rules.core.state.units import U, Unit

SCAN_RANGE = 3
_SCANNING = "Scanning"


def _objectives(act: ActionContext[Any]) -> list[Objective]:
    battle, side = act.battle, act.unit.side
    scans = (objective for objective in battle.objectives if objective.kind is Goal.SCAN and objective.is_open)
    return [scan for scan in scans if scan.side in battle.allied(side) and is_known_to(battle, scan, side)]


def _subjects(act: ActionContext[Any]) -> list[Choice[Unit | Objective]]:
    """Ships, and the objectives that are to scan a place, nearest first."""
    found: dict[str, Choice[Unit | Objective]] = {}
    for objective in _objectives(act):
        if is_about_a_place(objective):
            name = str(objective.area or title(act.battle, objective))
            key = str(objective.area.square) if objective.area else f"#{name[:16]}"
            found.setdefault(key, Choice(objective, key, name))
        for ship in pending(act.battle, objective):
            if not ship.hidden and ship.id != act.unit.id:
                found[ship.callsign] = ship.choice
    return sorted(found.values(), key=lambda choice: _range(act, choice.value))


def _range(act: ActionContext[Any], subject: Unit | Objective) -> int:
    """The distance to the subject from the nearest square of the move that the unit has just made."""
    unit = act.unit
    area = Area(subject.square) if isinstance(subject, Unit) else subject.area
    if not (act.battle.size and area):
        return 0
    tracks = [track.squares for track in act.battle.untold.tracks if track.unit == unit.id and unit.moved]
    return min(map(area.gap, [unit.square, *(tracks[-1] if tracks else [])]))


SUBJECT: Param[Any, Unit | Objective] = Param(
    "subject", "What to scan", _subjects, lacking="Your side has nothing to scan."
)


class Scan(Action[U]):
    """It is free. A rule set charges for it by also deriving from one of its own actions."""

    id = "scan"
    label = "Scan"
    help = f"Scan an objective, once a turn. On a grid, the ship's move must pass within {SCAN_RANGE} squares of it."
    params = (SUBJECT,)
    has_command = False

    def waits(self, unit: U, seat: str) -> bool:
        return True

    def afford(self, act: ActionContext[U]) -> None:
        if not _objectives(act):
            raise Refusal(SUBJECT.lacking)
        if any(effect.name == _SCANNING for effect in act.unit.effects):
            raise Spent(f"{act.unit.name} has made its one scan of this turn.")
        super().afford(act)

    def pay(self, act: ActionContext[U]) -> None:
        super().pay(act)
        act.unit.affect(Effect(_SCANNING, Stat.NOTHING, 0, Until.TURN_CLOSES))

    def check(self, act: ActionContext[U]) -> None:
        gap = _range(act, act[SUBJECT])
        to_fly = act.rules.handling(act.battle, act.unit).most if act.ahead else 0
        if gap > SCAN_RANGE + to_fly:
            name = act.picked[SUBJECT.name].name
            raise Refusal(f"{name} is at range {gap}, and a scan reaches {SCAN_RANGE} squares. Fly closer first.")

    def run(self, ctx: CommandContext, act: ActionContext[U]) -> None:
        subject = act[SUBJECT]
        if isinstance(subject, Objective):
            rounds_left = _count(subject, THE_PLACE)
            ctx.record(act.unit, Scanned(str(subject.area or "the area"), rounds_left))
            return
        served = [scan for scan in _objectives(act) if subject in pending(ctx.battle, scan)]
        rounds_left = max([_count(scan, subject.id) for scan in served])
        ctx.record(act.unit, Scanned(rounds_left=rounds_left), subject)

    def targets(self, act: ActionContext[U]) -> list[Unit]:
        """It harms nobody, so a neutral ship calls for no warning."""
        return []

    def precondition(self, act: ActionContext[U]) -> str:
        return "if in range" if _range(act, act[SUBJECT]) > SCAN_RANGE else ""

    def is_relevant(self, battle: Battle, unit: U) -> bool:
        return bool(battle.objectives)

    def worth(self, act: ActionContext[U]) -> float:
        """More than any shot, once it is sure to be in range."""
        return 0 if self.precondition(act) else 100


def _count(objective: Objective, subject: int) -> int:
    """Adds one scan, and returns how many more are needed."""
    objective.tally[subject] = objective.tally.get(subject, 0) + 1
    rounds_left = max(0, objective.rounds - objective.tally[subject])
    if not rounds_left and subject != THE_PLACE:
        objective.done.append(subject)
    return rounds_left
