"""Keeps what is written for a battle in step with the names of its ships."""

import re

from voidpost_rules.core.basics.names import fold, shortened
from voidpost_rules.core.commands.lifecycle import MAX_NARRATION
from voidpost_rules.core.commands.settings import MAX_STAKES
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import MAX_LABEL
from voidpost_rules.core.state.units import Unit


def follow_rename(battle: Battle, before: Unit, name: str) -> None:
    """A ship that was called after its hull is left out, since that word may mean any such ship."""
    if fold(before.name) != fold(before.hull):
        rename_in_prose(battle, {before.name: name})


def rename_in_prose(battle: Battle, names: dict[str, str]) -> None:
    """So that the scenario's narration and its commanders speak of the ships that are there."""
    if all(old == new for old, new in names.items()):
        return
    # Every other ship keeps its name, though that may hold an old one: Crow 2 is not Crow.
    names = {unit.name: unit.name for unit in battle.units} | names
    longest_first = sorted(names, key=len, reverse=True)
    pattern = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in longest_first))

    def renamed(text: str, limit: int = MAX_NARRATION) -> str:
        return shortened(pattern.sub(lambda found: names[found[0]], text), limit)

    battle.stakes = renamed(battle.stakes, MAX_STAKES)
    for cue in battle.cues:
        cue.text = renamed(cue.text)
    for objective in battle.objectives:
        objective.label = renamed(objective.label, MAX_LABEL)
    for trigger in battle.triggers:
        trigger.text, trigger.objective = renamed(trigger.text), renamed(trigger.objective, MAX_LABEL)
        trigger.show = [renamed(label, MAX_LABEL) for label in trigger.show]
    for commander in (unit.commander for unit in battle.units if unit.commander):
        commander.lines = {occasion: list(map(renamed, lines)) for occasion, lines in commander.lines.items()}
