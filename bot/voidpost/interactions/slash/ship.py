"""`/ship`: adding, changing, removing and keeping ships."""

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers import hangar, packs, saved_items
from voidpost.interactions.handlers.art import set_ship_art
from voidpost.interactions.handlers.importing import import_ship
from voidpost.interactions.handlers.responses import handle_command
from voidpost.interactions.request import handle_request
from voidpost.interactions.slash import completion
from voidpost.interactions.slash.completion import Typed, among, completer, completing
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.parts import MENU_SIZE
from voidpost.presentation.text.markup import clip
from voidpost.storage.saved import SavedKind
from voidpost_rules.api.basics import Choice, find, plain
from voidpost_rules.api.commands import Deployment, RemoveShip, named_unit
from voidpost_rules.api.games import RULE_SETS
from voidpost_rules.api.queries import fields
from voidpost_rules.api.state import Crew

group = app_commands.Group(name="ship", description="The ships in this battle, and the server's hangar")


@group.command(description="GM: add a ship, or a numbered wing of them. In a running battle they are reinforcements.")
@describe(
    hull="A stock ship, or one from the hangar",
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
    hull=completing(hangar.hulls),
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
    async with handle_request(interaction) as request:
        await hangar.add(request, Deployment(hull, side, name, count, at, facing, crew, hidden, arrives=arrives))


def _fields(view: BattleView, typed: Typed) -> list[Choice[object]]:
    unit = named_unit(view.battle, typed("ship"))
    side = Choice("side", "side", "side", "The side that it fights for")
    callsign = Choice("callsign", "callsign", "callsign", "Its label on the map, such as KES or VIP12")
    return [*fields(view.game, unit), side, callsign]


def _present_value(view: BattleView, typed: Typed) -> list[Choice[str]]:
    unit = named_unit(view.battle, typed("ship"))
    value = find(fields(view.game, unit), typed("field"), "field").value.get(unit)
    return plain([value] if view.audience.gm and 0 < len(value) <= 100 else [])


async def _values(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """What the field holds now, and then what the server's packs have for it."""
    present = await completer(_present_value)(interaction, typed)
    return [*present, *await completing(packs.equipment)(interaction, typed)][:MENU_SIZE]


@group.command(description="GM: change any figure, weapon or fitting of a ship.")
@describe(ship="The ship", field="What to change", value="What it becomes")
@autocomplete(ship=completion.any_ship, field=completer(_fields), value=_values)
async def edit(interaction: Interaction, ship: str, field: str, value: str) -> None:
    async with handle_request(interaction) as request:
        await hangar.edit(request, ship, field, value)


@group.command(description="Draw a ship with your own picture. Its crew or the GM may.")
@describe(ship="The ship", image="PNG, JPEG, WebP or GIF, with the bow at the top. Leave it out to take the art off")
@autocomplete(ship=completion.any_ship)
async def art(interaction: Interaction, ship: str, image: discord.Attachment | None = None) -> None:
    async with handle_request(interaction) as request:
        await set_ship_art(request, ship, image)


@group.command(description="GM: take a ship out of the battle, as if it had never been there.")
@describe(ship="The ship")
@autocomplete(ship=completion.any_ship)
async def remove(interaction: Interaction, ship: str) -> None:
    await handle_command(interaction, RemoveShip(ship))


@group.command(name="import", description="GM: add a ship from another tool's export or a stat block.")
@describe(
    file=clip("; ".join(rule_set.importer.files for rule_set in RULE_SETS if rule_set.importer), 100),
    text="A stat block, pasted",
    side="Any name; left out, the NPCs' side",
    name="What to call it, in place of the name that it has",
    crew="players, or an NPC tier in place of its own",
    hidden="Only you can see it, until it acts or you reveal it",
)
@autocomplete(side=completion.side, crew=among(Crew))
async def import_(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    text: str = "",
    side: str = "",
    name: str = "",
    crew: str = "",
    hidden: bool = False,
) -> None:
    async with handle_request(interaction) as request:
        await import_ship(request, file, text, Deployment("", side, name, crew=crew, hidden=hidden))


@group.command(description="Keep a ship in the server's hangar, for later battles.")
@describe(
    ship="The ship; left out, the players' ships as they now are",
    name="What to save that ship as",
    damage="Keep its damage and spent ammunition. Only the GM can save it without",
)
@autocomplete(ship=completion.any_ship)
async def save(interaction: Interaction, ship: str = "", name: str = "", damage: bool | None = None) -> None:
    async with handle_request(interaction) as request:
        await hangar.save(request, ship, name, damage)


@group.command(description="Player: add a saved ship of yours to the set-up, and take its helm.")
@describe(ship="A ship from the hangar", side="Left out, the players' side", name="What to call it here")
@autocomplete(ship=completing(hangar.bringable), side=completion.side)
async def bring(interaction: Interaction, ship: str, side: str = "", name: str = "") -> None:
    async with handle_request(interaction) as request:
        await hangar.bring(request, ship, side, name)


@group.command(name="hangar", description="List the ships saved on this server, or delete one.")
@describe(delete="One of yours, to delete for good")
@autocomplete(delete=completing(lambda request: saved_items.deletable(request, SavedKind.SHIP)))
async def hangar_(interaction: Interaction, delete: str = "") -> None:
    async with handle_request(interaction) as request:
        await saved_items.show_or_delete(request, SavedKind.SHIP, delete)
