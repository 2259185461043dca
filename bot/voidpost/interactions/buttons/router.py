"""Reads what a button means from its id. No view or form lives in memory, so all of them outlive a restart."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import discord

from voidpost.delivery.layout import modal
from voidpost.interactions.bot import Interaction
from voidpost.interactions.buttons.dispatch import handle
from voidpost.interactions.buttons.form_ids import FormId
from voidpost.interactions.buttons.forms import form_for
from voidpost.interactions.corrections import Invocation, Values
from voidpost.interactions.mentions import name_mentions
from voidpost.interactions.request import Request, handle_request
from voidpost.presentation.button_ids import BattleIndependent, Correcting
from voidpost.presentation.custom_id import CustomId


def _filled(components: list[Any]) -> Iterator[tuple[str, str]]:
    for label in components:
        field = label.get("component", {})
        yield field.get("custom_id", ""), field.get("value") or "\n".join(field.get("values") or [])


async def route(interaction: Interaction) -> None:
    if not await interaction.client.rate_limiter.admit(interaction):
        return
    await name_mentions(interaction)
    data: dict[str, Any] = dict(interaction.data or {})
    async with handle_request(interaction, acknowledge=False) as request:
        form_id = FormId.parse(next(iter(data.get("values") or []), data.get("custom_id", "")))
        custom_id = CustomId.parse(form_id.custom_id)
        if isinstance(custom_id.button_id, Correcting):
            await _run_corrected(request, custom_id.button_id)
            return
        request.battle_id = _battle_of(custom_id)
        is_opening = custom_id.opens_form and interaction.type is discord.InteractionType.component
        if is_opening and await open_form(request, custom_id):
            return
        request.acknowledge()
        request.form_values = form_id.changed(dict(_filled(data.get("components", []))))
        if interaction.type is discord.InteractionType.modal_submit:
            Invocation(partial(_resubmit, custom_id), dict(request.form_values)).record(interaction)
        await handle(custom_id.button_id, request)


async def open_form(request: Request, custom_id: CustomId) -> bool:
    """False if the button has none for this person. A form must be the first response, so do not acknowledge before."""
    form = await form_for(custom_id.button_id, request)
    if form:
        await request.interaction.response.send_modal(modal(form, str(FormId.new(form, custom_id))))
    return form is not None


def _battle_of(custom_id: CustomId) -> int | None:
    return None if isinstance(custom_id.button_id, BattleIndependent) else custom_id.battle


async def _resubmit(custom_id: CustomId, interaction: Interaction, values: Values) -> None:
    async with handle_request(interaction) as request:
        request.battle_id = _battle_of(custom_id)
        request.form_values = dict(values)
        await handle(custom_id.button_id, request)


async def _run_corrected(request: Request, pressed: Correcting) -> None:
    """The command acknowledges the press itself, since it may reply in public."""
    invocation = request.bot.corrections.take(await request.asker(), pressed.token, pressed.choice)
    invocation.record(request.interaction)
    await invocation.run(request.interaction, invocation.values)
