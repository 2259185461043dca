"""Handlers for the GM's desk, settings and commanders."""

import discord
import msgspec
from msgspec.structs import replace

from voidpost.common import shrinking
from voidpost.interactions.handlers import uploads
from voidpost.interactions.handlers.responses import show_panel, show_view, submit_and_confirm
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Desk
from voidpost.presentation.screens.commanders import commander_card
from voidpost.presentation.screens.desk import desk
from voidpost.presentation.screens.setup_forms import settings_form
from voidpost_rules.api.basics import Refusal, tidy_words
from voidpost_rules.api.commands import MAX_STAKES, Batch, Command, Configure, SetCommander, SetStakes, named_unit


async def show_desk(request: Request, at: Desk) -> None:
    step = await request.as_gm()
    if step.battle.turn:
        await show_view(request, lambda view: desk(view, [], at), step)
    else:
        await show_panel(request, step=step)


async def save_settings(request: Request) -> None:
    """Only what was changed on the form is sent, so that an untouched deadline does not start again."""
    view = await request.view()
    before = {field.name: field.value for field in settings_form(view).fields}
    changed = {name: text for name, text in request.form_values.items() if name in before and text != before[name]}
    stakes = changed.pop("stakes", view.battle.stakes)
    commands: list[Command] = [msgspec.convert(changed, Configure)]
    if tidy_words(stakes, MAX_STAKES) != view.battle.stakes:
        commands.append(SetStakes(stakes))
    await submit_and_confirm(request, Batch(commands), "Saved.")


async def set_commander(request: Request, command: SetCommander, portrait: discord.Attachment | None) -> None:
    """With nothing to change, it only shows the ship's commander."""
    step = await request.as_gm()
    unit = named_unit(step.battle, command.ship)
    if portrait and (command.remove or command.portrait is not None):
        raise Refusal("Either give a portrait or remove something, not both. Nothing was changed.")
    if portrait:
        command = replace(command, portrait=await uploads.uploaded_image(request, portrait, shrinking.PORTRAIT))
    if command != SetCommander(command.ship):
        step = await request.submit(command)
    await show_view(request, lambda view: commander_card(view, view.battle.unit(unit.id) or unit), step)
