"""Every kind of interaction that the bot has, what each is called in the figures, and which of them take long."""

from enum import Enum

from discord import app_commands
from msgspec.structs import asdict

from voidpost.interactions.buttons import forms
from voidpost.interactions.slash import COMMANDS
from voidpost.interactions.slash.messages import MESSAGE_COMMANDS
from voidpost.presentation.button_ids import ButtonId, Compose
from voidpost.presentation.custom_id import KINDS

TREE = {
    leaf.qualified_name: leaf
    for command in COMMANDS
    for leaf in (command.walk_commands() if isinstance(command, app_commands.Group) else [command])
}
SIMULATIONS = {"/battle odds", "/battle generate"}
SIMULATIONS |= {f"{kind} button" for kind in ("ShowOdds", "Adjusting", "Generating", "Launching")}
SIMULATIONS |= {"/campaign next (difficulty)", "OpeningNext button (difficulty)"}
DOWNLOADS = {"/battle log", "/battle export", "/battle replay", "/battle chronicle"}
DOWNLOADS |= {f"{kind} button" for kind in ("FullLog", "Exporting", "Replay", "ShowChronicle", "ShowChapter")}
DOWNLOADS |= {"DownloadingLedger button", "/campaign export", "/campaign load"}
"""These and the simulations show their progress, and have no target for their reply."""
_FLAGS = ("whole", "sure", "key", "trait", "difficulty", "scenario")


def is_among(names, kind, label):
    """A name is a whole kind, or a kind with one label."""
    return kind in names or f"{kind} ({label})" in names


def command_kind(command):
    if isinstance(command, ButtonId):
        return button_kind(type(command))
    return f"/{command}" if command in TREE else command


def autocompletes(command):
    """The command's options that have one, by kind."""
    options = TREE[command].parameters if command in TREE else ()
    return {f"/{command} {each.display_name}: autocomplete": each.display_name for each in options if each.autocomplete}


def button_kind(kind):
    return f"{kind.__name__} button"


def form_kind(kind):
    return f"{kind.__name__} form"


def variant(custom_id):
    """What sets the button apart from others of its kind that do much less or much more."""
    button_id = custom_id.button_id
    if button_kind(type(button_id)) in SIMULATIONS:
        return ""
    fields = asdict(button_id)
    marks = [value.name.lower() for value in fields.values() if isinstance(value, Enum)]
    marks += [flag for flag in _FLAGS if fields.get(flag)]
    if isinstance(button_id, Compose) and button_id.action == "move":
        marks.append("the move picker")
    if custom_id.opens_form:
        marks.append("with a form")
    return ", ".join(marks)


def every_kind():
    """A kind of button has a form if the module of forms names it."""
    return [
        *map(command_kind, TREE),
        *(command.name for command in MESSAGE_COMMANDS),
        *(kind for command in TREE for kind in autocompletes(command)),
        *map(button_kind, KINDS),
        *(form_kind(kind) for kind in KINDS if kind.__name__ in vars(forms)),
    ]
