"""What a scenario holds, and how it becomes a battle. It goes through the same commands as a GM's own set-up."""

from msgspec.structs import replace

from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.basics.names import MAX_NAME, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.catalogue import blaming
from voidpost_rules.core.commands.base import Actor, Command, named_side
from voidpost_rules.core.commands.commanders import SetCommander
from voidpost_rules.core.commands.execution import execute
from voidpost_rules.core.commands.lifecycle import MAX_NARRATION
from voidpost_rules.core.commands.objectives import AddObjective, ObjectiveOrder
from voidpost_rules.core.commands.overrides import SetEffect, SetStatus
from voidpost_rules.core.commands.settings import MAX_ROUNDS, Configure, SetStakes
from voidpost_rules.core.commands.staging import AddShips, SetMarker, SetStance
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Cue
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import ON_CALL, Unit
from voidpost_rules.engine import new_battle
from voidpost_rules.registry import DEFAULT_GAME, GAMES, find_game
from voidpost_rules.scenarios.entries import (
    CueEntry,
    Entry,
    MarkerEntry,
    ShipEntry,
    SideEntry,
    TriggerEntry,
    blaming_entry,
)
from voidpost_rules.scenarios.missions import objective_without_grid, read_trigger, trigger_without_grid

MAX_CUES = 100


class Scenario(Entry, frozen=True, kw_only=True):
    name: str
    summary: str = ""
    rules: str = DEFAULT_GAME.id
    size: str = ""
    stakes: str = ""
    background: str = ""
    """The key of an image that was uploaded to this server."""
    round_limit: int | None = None
    deadline: str = ""
    npc_turns: str = ""
    turn_order: str = ""
    rulings: str = ""
    detail: str = ""
    skip_weekends: bool | None = None
    options: dict[str, str] = {}
    """The rule set's own settings. A file has them at its top, beside the others."""
    sides: list[SideEntry] = []
    ships: list[ShipEntry]
    markers: list[MarkerEntry] = []
    cues: list[CueEntry] = []
    objectives: list[ObjectiveOrder] = []
    triggers: list[TriggerEntry] = []

    @property
    def has_secrets(self) -> bool:
        unseen = any(ship.hidden or ship.vague or ship.arrives or ship.reserve for ship in self.ships)
        return unseen or bool(self.triggers) or any(objective.hidden for objective in self.objectives)

    def stage(self, gm: Actor, secret: str, rules: str = "", name: str = "", size: str = "") -> Battle:
        """The battle, ready for players to join."""
        plan = self._for_rules(rules) if rules else self
        with blaming("name, rules or size"):
            battle = new_battle(gm, secret, plan.rules, name or plan.name, size or plan.size)
        _SetUpBuilder(battle, gm).build(plan)
        battle.chosen = []
        return battle

    def _for_rules(self, rules: str) -> "Scenario":
        """The same ships in another game. One with no grid has no use for squares."""
        own, other = find_game(self.rules), find_game(rules)
        if other.space is not own.space:
            raise Refusal(f"{self.name} is written for {own.id}, whose ships {other.id} lacks. Leave out the rules.")
        if other.grid or not own.grid:
            return replace(self, rules=other.id)
        ships = [replace(ship, at="", facing="") for ship in self.ships]
        objectives = []
        for index, objective in enumerate(self.objectives):
            with blaming_entry("objectives", index, objective.name):
                objectives.append(objective_without_grid(objective))
        triggers = [trigger_without_grid(trigger) for trigger in self.triggers]
        return replace(self, rules=other.id, size="", markers=[], ships=ships, objectives=objectives, triggers=triggers)


class _SetUpBuilder:
    def __init__(self, battle: Battle, gm: Actor) -> None:
        self.battle = battle
        self.game = GAMES[battle.game]
        self.gm = gm

    def run(self, command: Command) -> None:
        execute(CommandContext(self.game, self.battle, KeyedDice(self.battle.secret), now=0), command, self.gm)

    def build(self, plan: Scenario) -> None:
        self.configure(plan)
        with blaming("background"):
            self.battle.background = tidy_words(plan.background, MAX_NAME)
        for index, marker in enumerate(plan.markers):
            with blaming_entry("markers", index, marker.name):
                self.add_marker(marker)
        groups = []
        for index, ship in enumerate(plan.ships):
            with blaming_entry("ships", index, ship.name or ship.hull):
                whole_number(str(ship.count), "count", 1, 999)
                whole_number(str(ship.arrives), "arrives", 0, MAX_ROUNDS)
                before = len(self.battle.units)
                self.run(AddShips(replace(ship, arrives=ON_CALL) if ship.reserve and not ship.arrives else ship))
                groups.append(self.battle.units[before:])
        # Stances come after all the ships, since they may name any; and a ship's own comes after its side's.
        for index, side in enumerate(plan.sides):
            with blaming_entry("sides", index, side.name):
                self.set_side(side)
        for index, (ship, group) in enumerate(zip(plan.ships, groups, strict=True)):
            with blaming_entry("ships", index, ship.name or ship.hull):
                for unit in group:
                    self.finish_ship(unit, ship)
                if commander := ship.commander:
                    self.run(SetCommander(group[0].callsign, commander.name, commander.portrait, commander.lines))
        for index, objective in enumerate(plan.objectives):
            with blaming_entry("objectives", index, objective.name or objective.kind):
                self.run(AddObjective(objective))
        for index, trigger in enumerate(plan.triggers):
            with blaming_entry("triggers", index, trigger.when):
                self.battle.triggers.append(read_trigger(self.game, self.battle, trigger))
        for index, cue in enumerate(plan.cues):
            with blaming_entry("cues", index):
                if index == MAX_CUES:
                    raise Refusal(f"A scenario has at most {MAX_CUES} cues.")
                when = whole_number(str(cue.round), "round", 1, MAX_ROUNDS)
                self.battle.cues.append(Cue(when, tidy_words(cue.text, MAX_NARRATION), cue.advice))

    def finish_ship(self, unit: Unit, entry: ShipEntry) -> None:
        """Gives a ship that is on the board the rest of its entry."""
        if entry.stance or entry.target:
            self.run(SetStance(entry.stance or Aim.ATTACK, ship=unit.callsign, target=entry.target, firm=False))
        if entry.status:
            if unit.arrives:
                raise Refusal("A ship that arrives later is active. Leave out its status.")
            self.run(SetStatus(unit.callsign, entry.status))
        for effect in entry.effects:
            self.run(SetEffect(unit.callsign, effect.name, effect.stat, effect.amount, effect.turns))

    def configure(self, plan: Scenario) -> None:
        changes: dict[str, Command] = {
            "round-limit": Configure(round_limit=plan.round_limit),
            "deadline": Configure(deadline=plan.deadline, skip_weekends=plan.skip_weekends),
            "npc-turns": Configure(npc_turns=plan.npc_turns),
            "turn-order": Configure(turn_order=plan.turn_order),
            "rulings": Configure(rulings=plan.rulings),
            "detail": Configure(detail=plan.detail),
            **{name: Configure(options={name: value}) for name, value in plan.options.items()},
        }
        if plan.stakes.strip():
            changes["stakes"] = SetStakes(plan.stakes)
        for field, command in changes.items():
            with blaming(field):
                self.run(command)

    def add_marker(self, marker: MarkerEntry) -> None:
        before = len(self.battle.markers)
        self.run(SetMarker(marker.name, marker.terrain, marker.at or " ", marker.radius, marker.blocks))
        if len(self.battle.markers) <= before:
            raise Refusal("Another marker has that name. Give each its own, or none.")

    def set_side(self, entry: SideEntry) -> None:
        """The ally of an ally is an ally, in whatever order they are listed."""
        side = named_side(self.battle, entry.name)
        side.neutral = entry.neutral
        side.first = entry.first
        if entry.ally:
            old = side.team
            new = named_side(self.battle, entry.ally).team
            for other in self.battle.sides:
                other.team = new if other.team == old else other.team
        if entry.stance or entry.target:
            self.run(SetStance(entry.stance or Aim.ATTACK, side=side.name, target=entry.target, firm=False))
