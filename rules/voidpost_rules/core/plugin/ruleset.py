"""Everything that a rule set declares. The engine and the bot know a rule set only through this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.boarding.ruleset import SQUADS
from voidpost_rules.core.commands.base import CLOCK, Command
from voidpost_rules.core.flow.ending import ENDING
from voidpost_rules.core.flow.routs import BROKEN
from voidpost_rules.core.flow.votes import VOTE
from voidpost_rules.core.game import NO_BOARDING, Game, Setting, SpaceRules, UnitRules
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.game.game import TriggerCommand
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.plugin.roster import Roster
from voidpost_rules.core.plugin.upkeep import Upkeep
from voidpost_rules.core.plugin.yard import Yard
from voidpost_rules.core.roleplay.hails import PARLEY
from voidpost_rules.core.roleplay.rulings import RULING
from voidpost_rules.core.roleplay.stunts import STUNT_EFFECT, STUNT_RULING
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import Event
from voidpost_rules.core.state.units import Overlay

_SHARED_CARDS = (ENDING, VOTE, RULING, STUNT_RULING, STUNT_EFFECT, PARLEY, BROKEN)
SHARED_GROUPS = {"board": "Board a ship, and fight inside it"}


class Variant(NamedTuple):
    """One way to play a rule set. It becomes a `Game`, which `/battle new` offers by its `id`."""

    id: str
    title: str
    summary: str
    grid: bool = True
    defaults: Mapping[Setting, str] = {}
    """What a new battle gets, where that is not a setting's first value."""


class HelpTopic(NamedTuple):
    id: str
    title: str
    markdown: str


class GmOption(NamedTuple):
    name: str
    help: str
    choices: Callable[[Battle], Iterable[Choice[object]]] | None = None
    """What autocomplete offers."""


class GmSubcommand(NamedTuple):
    """A subcommand of `/gm` that acts on one ship."""

    name: str
    help: str
    options: Sequence[GmOption]
    command: Callable[..., Command]
    """Called with `ship` and the text of each option that was given, by keyword."""

    def run(self, ctx: CommandContext, ship: str, options: Mapping[str, str]) -> None:
        """Runs the subcommand in nobody's name, as a trigger does."""
        keywords = {name.replace("-", "_"): value for name, value in options.items()}
        self.command(ship=ship, **keywords).run(ctx, CLOCK)


class ImportedShip(NamedTuple):
    """A ship that was read from a file, as a stock hull and its edits."""

    hull: str
    name: str
    edit: dict[str, str | int]
    assumed: list[str]
    """What the file did not say, and was filled in."""
    left_out: list[str]


class Importer(NamedTuple):
    """How `/ship import` reads a rule set's ships."""

    files: str
    """The kinds of file that it takes, for the command's help."""
    read: Callable[[str, Overlay], ImportedShip]
    """Given the text, and the server's house entries."""
    summary: Callable[[Any], str]
    """What an import sets that a ship's status does not show, in one line."""


class ImportedCharacter(NamedTuple):
    """A character that was read from a file or a pasted sheet."""

    name: str
    """Empty if none is given."""
    sheet: dict[str, int]
    assumed: list[str]
    left_out: list[str]


class Routines(NamedTuple):
    """The everyday actions, from which `voidpost simulate` builds a crew that repeats itself."""

    choices: Mapping[str, Sequence[str]] = {}
    """For each role, the actions that it might repeat, the likeliest first."""
    fallbacks: Sequence[str] = ()
    """What a seat does when its own action is not possible."""

    @property
    def all_actions(self) -> set[str]:
        return {*self.fallbacks, *(action for actions in self.choices.values() for action in actions)}


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    title: str
    variants: Sequence[Variant]
    ships: SpaceRules[Any]
    """The rules of its ships, with their catalogue, actions, wording, badges, repair and boarding."""
    other_units: Sequence[UnitRules[Any]] = ()
    """Squads need no listing: they come with boarding rules."""
    settings: Sequence[Setting] = ()
    groups: Mapping[str, str] = field(default_factory=dict)
    """The description of each slash-command group, which is the first word of a two-word action id."""
    gm_commands: Sequence[GmSubcommand] = ()
    help: Sequence[HelpTopic] = ()
    yard: Yard[Any] | None = None
    upkeep: Upkeep[Any] = field(default_factory=Upkeep)
    importer: Importer | None = None
    character_importer: Callable[[str], ImportedCharacter] | None = None
    """Reads the file or the text that `/character` is given."""
    counterparts: Mapping[str, str] = field(default_factory=dict)
    """For another rule set's command or group, the action to suggest in its place."""
    routines: Routines = field(default_factory=Routines)
    roster: Roster | None = None
    """Without one, no missions are generated for it."""
    counted: Mapping[str, type[Event]] = field(default_factory=dict)
    """The events that the simulator counts on players' ships, by the name that it reports."""

    def __post_init__(self) -> None:
        """A mistake in the declaration stops the program at its start, and not a battle halfway."""
        for action in (action for rules in (self.ships, *self.other_units) for action in rules.actions):
            group, _, name = action.id.partition(" ")
            if name and group not in {**SHARED_GROUPS, **self.groups}:
                raise ValueError(f"{self.title}: describe the group of /{action.id} in `groups`.")
        if PASS not in self.ships.actions:
            raise ValueError(f"{self.title}: add PASS to its ships' actions, or no turn can be ended early.")
        for setting, value in (pair for variant in self.variants for pair in variant.defaults.items()):
            if setting not in self.settings or value not in setting.values:
                raise ValueError(f"{self.title}: {setting.id} = {value} is not among its `settings`.")

    @property
    def id(self) -> str:
        """The id of its first game, under which a pack stores its entries."""
        return self.variants[0].id

    def games(self) -> list[Game]:
        squads = () if self.ships.boarding_rules is NO_BOARDING else (SQUADS,)
        others = (*self.other_units, *squads)
        gm_commands = {
            own.name: TriggerCommand([option.name for option in own.options], own.run) for own in self.gm_commands
        }
        usual = {setting: setting.values[0] for setting in self.settings}
        return [
            Game(id, title, summary, grid, self.ships, others, _SHARED_CARDS, {**usual, **defaults}, gm_commands)
            for id, title, summary, grid, defaults in self.variants
        ]
