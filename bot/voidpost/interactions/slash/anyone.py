"""The commands that are open to everyone."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from voidpost.delivery.layout import Layout
from voidpost.interactions.bot import Interaction
from voidpost.interactions.buttons.dispatch import handle
from voidpost.interactions.handlers import attaching, characters, inbox, orders, packs, privacy, seats, sheets
from voidpost.interactions.handlers.log import show_log
from voidpost.interactions.handlers.responses import handle_command, show_panel, submit_and_confirm
from voidpost.interactions.request import Request, actor_of, handle_request
from voidpost.interactions.slash import completion
from voidpost.interactions.slash.character import character
from voidpost.interactions.slash.completion import completer, completing
from voidpost.interactions.slash.orders import SAY, SHIP
from voidpost.presentation.button_ids import MyTurn, ShowHelp, ShowMap, ShowPack, ShowStatus
from voidpost.presentation.screens.help import topics
from voidpost.presentation.screens.rolls import free_roll
from voidpost_rules.api.basics import Choice, NeedsSheet, Refusal, parse_roll
from voidpost_rules.api.commands import AcceptStakes, Away, FollowSuggestion, Leave, PassTurn
from voidpost_rules.api.queries import PASS, can_join


@app_commands.command(description="Take a seat on a ship. Joining accepts the stakes.")
@describe(ship="The ship to join", seat="Which seat; all takes every free one")
@autocomplete(
    ship=completer(lambda view, _: (u.choice for u in view.battle.units if can_join(u))), seat=completion.seat
)
async def join(interaction: Interaction, ship: str, seat: str = "") -> None:
    async with handle_request(interaction) as request:
        await seats.join(request, ship, seat)


@app_commands.command(description="Give up your seats. The autopilot takes them over.")
@describe(ship="Leave only this ship")
@autocomplete(ship=completion.ship_with_my_seat)
async def leave(interaction: Interaction, ship: str = "") -> None:
    await handle_command(interaction, Leave(ship))


@app_commands.command(description="Accept the stakes, after the GM has changed them.")
async def accept(interaction: Interaction) -> None:
    await handle_command(interaction, AcceptStakes())


@app_commands.command(description="Nobody waits for you until your next order. A deputy or the autopilot stands in.")
@describe(deputy="Who orders your seats meanwhile", back="You are back")
async def away(interaction: Interaction, deputy: discord.User | None = None, back: bool = False) -> None:
    async with handle_request(interaction) as request:
        await submit_and_confirm(request, Away(actor_of(deputy) if deputy else None, back))


@app_commands.command(description="Your turn panel: what happened, the suggested order, and everything you can do.")
@describe(ship=SHIP, follow="Give the suggested orders straight away", say=SAY)
@autocomplete(ship=completion.my_ship)
async def turn(interaction: Interaction, ship: str = "", follow: bool = False, say: str = "") -> None:
    async with handle_request(interaction) as request:
        if follow:
            await orders.order(request, FollowSuggestion(ship, say=say))
        elif say:
            await attaching.attach_words(request, say, ship)
        else:
            await show_panel(request, MyTurn(ship))


@app_commands.command(name="pass", description=PASS.help)
@describe(say=SAY, ship=SHIP, keep="Pass your next turn, though this one is still open")
@autocomplete(ship=completion.my_ship)
async def pass_(interaction: Interaction, say: str = "", ship: str = "", keep: bool = False) -> None:
    async with handle_request(interaction) as request:
        await orders.order(request, PassTurn(ship, say, keep))


@app_commands.command(description="Take back your last order, if it is kept, or rolled and revealed nothing.")
async def undo(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await orders.undo(request)


@app_commands.command(name="map", description="The map as you may see it. The GM's shows hidden ships too.")
@describe(ship="Centre it on this ship", whole="Show the whole board")
@autocomplete(ship=completion.any_ship)
async def map_(interaction: Interaction, ship: str = "", whole: bool = False) -> None:
    async with handle_request(interaction) as request:
        await handle(ShowMap(ship, whole), request)


@app_commands.command(description="The map in words, with ranges from your ship; or one ship's figures.")
@describe(ship="The ship to look at")
@autocomplete(ship=completion.any_ship)
async def status(interaction: Interaction, ship: str = "") -> None:
    async with handle_request(interaction) as request:
        await handle(ShowStatus(ship), request)


@app_commands.command(description="Everything that has happened, with every roll.")
async def log(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await show_log(request)


@app_commands.command(description="Roll dice for all to see, outside the rules.")
@describe(dice="Such as 2d6+1 to dodge, 4d6kh3, 2d20kl1, 3x d20, or a skill from your sheet")
async def roll(interaction: Interaction, dice: str) -> None:
    async with handle_request(interaction, acknowledge=False) as request:
        try:
            wanted = parse_roll(dice)
        except NeedsSheet:
            wanted = parse_roll(dice, await sheets.sheet_bonuses(request))
        here = await characters.playing(request)
        name = here[1].name if here and here[1].account_name else request.actor.name
        await interaction.response.send_message(view=Layout(free_roll(name, wanted), 0), silent=True)


async def _topics(request: Request) -> list[Choice[list[str]]]:
    return topics(await request.game())


@app_commands.command(name="help", description="Start here: what you can do right now, and how to play.")
@describe(topic="What to read about")
@autocomplete(topic=completing(_topics))
async def help_(interaction: Interaction, topic: str = "") -> None:
    async with handle_request(interaction) as request:
        await handle(ShowHelp(topic), request)


@app_commands.command(name="inbox", description="The battles that wait for you, DM reminders and quiet hours.")
@app_commands.allowed_contexts(guilds=True, dms=True)
async def inbox_(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await inbox.show(request)


@app_commands.command(description="List this server's packs of house rules, or add or remove one.")
@describe(file="A pack's TOML file. It replaces a pack of the same name", remove="The pack to remove")
@autocomplete(remove=completing(packs.names))
async def pack(interaction: Interaction, file: discord.Attachment | None = None, remove: str = "") -> None:
    async with handle_request(interaction) as request:
        if file and remove:
            raise Refusal("Give either a file or a pack to remove. A file replaces the pack of its name by itself.")
        if file:
            await packs.upload(request, file)
        elif remove:
            await packs.remove(request, remove)
        else:
            await packs.show(request, ShowPack())


@app_commands.command(name="privacy", description="What the bot stores about you, and how to erase it.")
@describe(erase="Erase your data from every server. You are asked to confirm")
async def privacy_(interaction: Interaction, erase: bool = False) -> None:
    async with handle_request(interaction) as request:
        if erase:
            await privacy.erase(request)
        else:
            await privacy.explain(request)


COMMANDS: list[app_commands.Command[Any, ..., None]] = [
    join,
    leave,
    accept,
    character,
    away,
    turn,
    pass_,
    undo,
    map_,
    status,
    log,
    roll,
    pack,
    inbox_,
    help_,
    privacy_,
]
