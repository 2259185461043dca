"""Makes a scenario's objectives, triggers and words be about other players' ships than those it was written for."""

from voidpost_rules.core.commands.renaming import rename_in_prose
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import Objective, Trigger
from voidpost_rules.core.state.units import Unit


def recast(battle: Battle, old: list[Unit], new: list[Unit]) -> None:
    """A new ship that has an old one's id takes its part. The first takes the part of any that has no successor."""
    cast = _Cast(battle, old, new)
    named_by_triggers = {label for trigger in battle.triggers for label in (trigger.objective, *trigger.show)}
    for objective in battle.objectives:
        count = objective.count
        cast.hand_over(objective)
        if objective.count != count and objective.label not in named_by_triggers:
            # A label such as "Bring four pilots home" would no longer be true.
            objective.label = ""
    for trigger in battle.triggers:
        cast.hand_over(trigger)
        trigger.bring, trigger.reveal = cast.successors(trigger.bring), cast.successors(trigger.reveal)
        for call in trigger.calls:
            call.ship = cast.successor(call.ship)
        for change in trigger.stances:
            change.ship = change.ship and cast.successor(change.ship)
            change.target = change.target and cast.successor(change.target)
    stances = [unit.stance for unit in battle.units] + [side.stance for side in battle.sides]
    for stance in filter(None, stances):
        stance.other = stance.other and cast.successor(stance.other)
    battle.mission_stances = {}
    rename_in_prose(battle, {unit.name: cast.heirs[unit.id].name for unit in old})


class _Cast:
    def __init__(self, battle: Battle, old: list[Unit], new: list[Unit]) -> None:
        self.new = {unit.id: unit for unit in new}
        self.heirs = {unit.id: self.new.get(unit.id, new[0]) for unit in old}
        self.sides_now = [unit.side for unit in battle.units]
        others = [unit for unit in battle.units if unit.id not in self.new]
        self.sides_before = [unit.side for unit in old + others]

    def successor(self, ship: int) -> int:
        return self.heirs[ship].id if ship in self.heirs else ship

    def successors(self, ships: list[int]) -> list[int]:
        """What was said of all the old ships holds for all the new."""
        if ships and set(ships) == self.heirs.keys():
            return list(self.new)
        return list(dict.fromkeys(map(self.successor, ships)))

    def hand_over(self, subject: Objective | Trigger) -> None:
        """So many of the old ships becomes the same share of the new."""
        before = len(subject.ships) or self.sides_before.count(subject.of)
        subject.ships = self.successors(subject.ships)
        now = len(subject.ships) or self.sides_now.count(subject.of)
        if subject.count > 1 and before:
            subject.count = max(1, round(subject.count * now / before))
