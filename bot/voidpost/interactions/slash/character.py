"""`/character`."""

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe
from msgspec.structs import replace

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers import characters, sheets
from voidpost.interactions.request import Request, handle_request
from voidpost.interactions.slash import completion
from voidpost.interactions.slash.completion import completing
from voidpost.presentation.button_ids import Sheet
from voidpost.presentation.screens.character import pages
from voidpost_rules.api.basics import Choice, Malformed, Refusal, find, listed, whole_number
from voidpost_rules.api.games import GAMES, Game, Trait


def _traits(game: Game) -> list[Choice[Trait]]:
    return [Choice(trait, trait.id, trait.label) for trait in game.space.traits]


def _values(trait: Trait) -> list[Choice[int]]:
    return [Choice(value, str(value), label) for value, label in trait.choices.items()]


def _value(trait: Trait, text: str) -> int:
    """A figure is read as a figure, sign and all, and anything else as the name of a choice."""
    if not text.strip().lstrip("+-−–").isdigit():
        return find(_values(trait), text, "value").value
    try:
        return whole_number(text, trait.label, min(trait.values), max(trait.values))
    except Malformed as error:
        raise Malformed(f"{error} Its choices are {listed(trait.choices.values())}.") from None


async def _trait_choices(request: Request) -> list[Choice[Trait]]:
    return _traits(await request.game(request.interaction.namespace.rules or ""))


async def _value_choices(request: Request) -> list[Choice[int]]:
    return _values(find(await _trait_choices(request), request.interaction.namespace.trait or "", "trait").value)


@app_commands.command(description="Name a character, give them a portrait, and fill in or import their sheet.")
@describe(
    name="Make a character of this name, or switch to them",
    portrait="A picture to show beside their words",
    trait="One thing to set, such as Pilot",
    value="What to set it to",
    rules="The game that the sheet is for, if not this channel's",
    player="GM: whose sheet to change in this battle, or whose name or portrait to remove",
    file="Replace the sheet with an export from a virtual tabletop or a builder, or a text file",
    text="Replace the sheet with one that you paste",
)
@autocomplete(
    name=completing(characters.choices),
    trait=completing(_trait_choices),
    value=completing(_value_choices),
    rules=completion.among(GAMES),
)
async def character(
    interaction: Interaction,
    name: str = "",
    portrait: discord.Attachment | None = None,
    trait: str = "",
    value: str = "",
    rules: str = "",
    player: discord.User | None = None,
    file: discord.Attachment | None = None,
    text: str = "",
) -> None:
    async with handle_request(interaction) as request:
        game = await request.game(rules)
        user = player.id if player else 0
        if bool(trait) != bool(value):
            raise Refusal("Give both a trait and its value, or neither to open the sheet.")
        if len([given for given in (trait, file, text.strip()) if given]) > 1:
            raise Refusal("Give only one of a file, a text and a trait.")
        at = Sheet(game.id, user)
        if trait:
            chosen = find(_traits(game), trait, "trait").value
            at = Sheet(game.id, user, pages(game).index(chosen.page), chosen.id, _value(chosen, value))
        is_own = user in (0, request.user)
        imported = await sheets.read_character(request, game, file, text) if file or text.strip() else None
        if imported and is_own and not name:
            name = characters.usable_name(request, imported.name)
        if name or portrait:
            if not is_own:
                raise Refusal("A name and a portrait are their player's to give. Name only the player to remove one.")
            at = replace(at, character=(await characters.set_identity(request, name, portrait)).id)
        if imported:
            await sheets.import_sheet(request, at, imported)
        else:
            await sheets.edit_sheet(request, at)
