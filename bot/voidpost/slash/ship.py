"""`/ship`: adding, changing and removing ships."""

from discord import app_commands
from discord.app_commands import autocomplete, describe

from voidpost.look import Look
from voidpost.slash import completion
from voidpost.slash.completion import Typed, among, completer, plain
from voidpost.visit import Interaction, command
from voidpost_rules.core.commands.base import named_unit
from voidpost_rules.core.commands.overruling import AddShips, EditShip, RemoveShip
from voidpost_rules.core.muster import Muster, fields
from voidpost_rules.core.names import Choice, find
from voidpost_rules.core.units import Crew

group = app_commands.Group(name="ship", description="GM: the ships in this battle")


@group.command(description="Add a ship, or a numbered wing of them. In a running battle they are reinforcements.")
@describe(
    hull="A stock ship",
    side="Any name; a new one makes a new side",
    name="What to call it",
    count="How many",
    at="Its square, such as C7",
    facing="Which way it faces",
    crew="players, or an NPC tier. Left out, NPCs fly it unless a player joins",
    hidden="Only you can see it, until it acts or you reveal it",
    arrives="The round in which it arrives",
)
@autocomplete(
    hull=completer(lambda look, _: plain(look.game.space.hulls)),
    side=completion.side,
    facing=completion.facing,
    crew=among(Crew),
)
async def add(
    interaction: Interaction,
    hull: str,
    side: str,
    name: str = "",
    count: int = 1,
    at: str = "",
    facing: str = "",
    crew: str = "",
    hidden: bool = False,
    arrives: int = 0,
) -> None:
    await command(interaction, AddShips(Muster(hull, side, name, count, at, facing, crew, hidden, arrives=arrives)))


def _fields(look: Look, typed: Typed) -> list[Choice[object]]:
    unit = named_unit(look.battle, typed("ship"))
    return [*fields(look.game, unit), Choice("side", "side", "side", "The side that it fights for")]


def _present_value(look: Look, typed: Typed) -> list[Choice[str]]:
    unit = named_unit(look.battle, typed("ship"))
    value = find(fields(look.game, unit), typed("field"), "field").value.get(unit)
    return plain([value] if look.audience.gm and 0 < len(value) <= 100 else [])


@group.command(description="Change any figure, weapon or fitting of a ship.")
@describe(ship="The ship", field="What to change", value="What it becomes")
@autocomplete(ship=completion.any_ship, field=completer(_fields), value=completer(_present_value))
async def edit(interaction: Interaction, ship: str, field: str, value: str) -> None:
    await command(interaction, EditShip(ship, field, value))


@group.command(description="Take a ship out of the battle, as if it had never been there.")
@describe(ship="The ship")
@autocomplete(ship=completion.any_ship)
async def remove(interaction: Interaction, ship: str) -> None:
    await command(interaction, RemoveShip(ship))
