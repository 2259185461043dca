"""Puts a generated mission into a GM's set-up, around the players' ships that are already there."""

from copy import deepcopy

from msgspec.structs import replace

from voidpost_rules.core.basics.refusals import Refusal, Stale
from voidpost_rules.core.commands.base import Actor, GmCommand
from voidpost_rules.core.commands.settings import ask_consent
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.notes import StakesSet
from voidpost_rules.core.state.units import Crew
from voidpost_rules.scenarios.entries import ShipEntry
from voidpost_rules.scenarios.writing import scenario_of

_SET_BY_THE_MISSION = (
    *("id", "name", "callsign", "former_callsigns", "pose", "default_square"),
    *("sight", "stays_vague", "status", "hp", "arrives", "stance"),
)
"""The rest of a players' ship stays, since a scenario cannot say whose it is, or which of a campaign's."""


def check_can_take_mission(battle: Battle) -> None:
    """Can be asked before the mission is made, which is costly."""
    if battle.phase is not Phase.SETUP:
        raise Refusal("A mission is generated before the start. When this battle is over, use /battle generate.")
    if battle.sign_up:
        raise Refusal(
            "A sign-up has its sides already. Call it off with /battle end, and use /campaign next with a difficulty."
        )


def party_of(battle: Battle) -> list[ShipEntry]:
    """The players' ships, without the parts that they had in this set-up."""
    units = [unit for unit in battle.units if unit.crew is Crew.PLAYERS]
    if not units:
        return []
    entries = scenario_of(replace(battle, units=units, objectives=[], triggers=[]), battle.name).ships
    return [
        replace(entry, at="", facing="", stance="", target="", status="", hidden=False, arrives=0, reserve=False)
        for entry in entries
    ]


def has_more_than_a_party(battle: Battle) -> bool:
    """A mission would replace something that the GM has put there."""
    has_npcs = any(unit.crew is not Crew.PLAYERS for unit in battle.units)
    return has_npcs or any((battle.markers, battle.objectives, battle.triggers, battle.cues, battle.stakes))


class StageMission(GmCommand, frozen=True):
    """The people, their ships and seats, the settings and the house rules stay. All else is the mission's."""

    set_up: Battle
    """The mission, staged."""
    party: list[ShipEntry]
    """The ships that it was made for."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        old, new = ctx.battle, deepcopy(self.set_up)
        check_can_take_mission(old)
        if party_of(old) != self.party:
            raise Stale("The players' ships changed while I was building the mission. Nothing was lost: ask again.")
        ctx.battle = replace(
            old,
            name=old.name if "name" in old.chosen else new.name,
            size=new.size,
            settings=replace(old.settings, round_limit=new.settings.round_limit),
            stakes=new.stakes,
            cues=new.cues,
            objectives=new.objectives,
            triggers=new.triggers,
            mission_stances=new.mission_stances,
            sides=new.sides,
            units=new.units,
            markers=new.markers,
            units_added=new.units_added,
            hidden_units_added=new.hidden_units_added,
        )
        _keep_party(old, ctx.battle)
        ask_consent(ctx, StakesSet(new.stakes))


def _keep_party(old: Battle, new: Battle) -> None:
    """The players' ships come first in a mission, in the order that they had."""
    party = [unit for unit in old.units if unit.crew is Crew.PLAYERS]
    new_ids = {}
    for place, ship in enumerate(party):
        staged = new.units[place]
        new.units[place] = replace(ship, **{name: getattr(staged, name) for name in _SET_BY_THE_MISSION})
        new_ids[ship.id] = staged.id
    for person in new.people:
        person.barred = [(new_ids[unit], role) for unit, role in person.barred if unit in new_ids]
