"""Reads what a button means from its id. No view or form lives in memory, so all of them outlive a restart."""

from collections.abc import Iterator
from typing import Any

import discord

from voidpost.delivery.layout import modal
from voidpost.interactions.bot import Interaction
from voidpost.interactions.buttons.dispatch import handle
from voidpost.interactions.buttons.form_ids import FormId
from voidpost.interactions.buttons.forms import form_for
from voidpost.interactions.mentions import name_mentions
from voidpost.interactions.request import handle_request
from voidpost.presentation.button_ids import BattleIndependent, CustomId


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
        request.battle_id = None if isinstance(custom_id.button_id, BattleIndependent) else custom_id.battle
        is_opening = custom_id.opens_form and interaction.type is discord.InteractionType.component
        if is_opening and (form := await form_for(custom_id.button_id, request)):
            # A form must be the interaction's first response, so it is not deferred.
            await interaction.response.send_modal(modal(form, str(FormId.new(form, custom_id))))
            return
        request.acknowledge()
        request.form_values = form_id.changed(dict(_filled(data.get("components", []))))
        await handle(custom_id.button_id, request)
