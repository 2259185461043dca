"""One way to play a rule set: what the engine looks up while it runs a battle."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import Any, NamedTuple

from voidpost_rules.core.game.actions import Action
from voidpost_rules.core.game.cards import CardKind
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.game.units import SpaceRules, UnitRules
from voidpost_rules.core.sentences import Wording
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import U, Unit
from voidpost_rules.core.story import STORY, StoryWording
from voidpost_rules.core.wording import WORDING


class Setting(NamedTuple):
    """A choice that a rule set offers the GM."""

    id: str
    """Its option in `/battle settings`, and its key in a scenario file."""
    help: str
    values: tuple[str, ...]
    """The first holds in battles that were created before the setting existed."""
    setup_only: bool = False
    """It cannot be changed once the battle has begun."""

    @property
    def label(self) -> str:
        return self.id.replace("-", " ").capitalize()

    def of(self, battle: Battle) -> str:
        return battle.settings.options.get(self.id, self.values[0])


class TriggerCommand(NamedTuple):
    """A rule set's subcommand of `/gm`, as a trigger runs it."""

    options: Sequence[str]
    run: Callable[[CommandContext, str, Mapping[str, str]], None]
    """Given the ship's callsign, and the text of each option."""


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    title: str
    summary: str
    grid: bool
    space: SpaceRules[Any]
    others: Sequence[UnitRules[Any]] = ()
    """The rules of units that are not ships."""
    shared_cards: Sequence[CardKind] = ()
    settings: Mapping[Setting, str] = field(default_factory=dict)
    """Its rule set's own settings, each with the value that a new battle gets."""
    gm_commands: Mapping[str, TriggerCommand] = field(default_factory=dict)
    """Its rule set's own subcommands of `/gm`, by name."""

    @cached_property
    def all_rules(self) -> Sequence[UnitRules[Any]]:
        """The rules of each kind of unit, ships first."""
        return self.space, *self.others

    @cached_property
    def _by_kind(self) -> dict[type[Unit], UnitRules[Any]]:
        return {rules.kind: rules for rules in self.all_rules}

    def rules(self, unit: U) -> UnitRules[U]:
        return self._by_kind[type(unit)]

    def is_ship(self, unit: Unit | None) -> bool:
        return isinstance(unit, self.space.kind)

    def ships(self, battle: Battle) -> list[Unit]:
        return [unit for unit in battle.units if isinstance(unit, self.space.kind)]

    @cached_property
    def actions(self) -> dict[str, Action[Any]]:
        return {action.id: action for rules in reversed(self.all_rules) for action in rules.actions}

    def actions_in(self, battle: Battle) -> dict[str, Action[Any]]:
        return {a.id: a for rules in reversed(self.all_rules) for a in rules.actions_in(battle).values()}

    def action(self, unit: U, action_id: str) -> Action[U] | None:
        return self.rules(unit).actions_for(unit).get(action_id)

    @cached_property
    def wording(self) -> Wording:
        tables = (WORDING, *(rules.wording for rules in self.all_rules))
        return {kind: entry for table in tables for kind, entry in table.items()}

    @cached_property
    def story(self) -> StoryWording:
        return reduce(or_, (rules.story for rules in self.all_rules), STORY)

    @cached_property
    def cards(self) -> dict[str, CardKind]:
        own = (kind for rules in self.all_rules for kind in rules.cards)
        return {kind.id: kind for kind in (*self.shared_cards, *own)}
