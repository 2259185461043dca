"""`/campaign`: a channel's run of battles."""

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from voidpost.interactions.bot import Interaction
from voidpost.interactions.buttons.router import open_form
from voidpost.interactions.handlers import hangar, scenarios
from voidpost.interactions.handlers.campaign import moving, next_battle, reading, running
from voidpost.interactions.request import Request, actor_of, handle_request
from voidpost.interactions.slash import completion
from voidpost.interactions.slash.completion import among, completing
from voidpost.presentation.campaign_button_ids import OpeningNext
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.custom_id import CustomId
from voidpost_rules.api.basics import Choice, fold, unnoted
from voidpost_rules.api.campaigns import ADDITIONS, GIVE_RECORD, SET_PORT, adjustments, port_choices, unclaimed_records
from voidpost_rules.api.state import Difficulty

group = app_commands.Group(name="campaign", description="Carry ships, crew and money from one battle to the next")


@group.command(description="Begin a campaign: every battle in this channel is then part of it.")
@describe(name="What to call it", rules="Its game; by default, that of this channel's last battle")
@autocomplete(rules=completion.game)
async def new(interaction: Interaction, name: str, rules: str = "") -> None:
    async with handle_request(interaction) as request:
        await running.begin(request, name, rules)


@group.command(description="The campaign's ships, crew, purse and story so far.")
async def show(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await reading.show_card(request, await request.campaign())


@group.command(name="next", description="Open the next battle, with the campaign's ships and the same seats.")
@describe(scenario="A ready set-up", difficulty="For a generated mission: easy, fair, hard or deadly")
@autocomplete(scenario=completing(scenarios.scenarios), difficulty=among(Difficulty))
async def next_(interaction: Interaction, scenario: str = "", difficulty: str = "") -> None:
    async with handle_request(interaction, acknowledge=False) as request:
        if await open_form(request, CustomId(0, OpeningNext(0, difficulty, scenario))):
            return
        request.acknowledge()
        await next_battle.open_next(request, scenario=scenario, difficulty=difficulty)


async def _subjects(request: Request) -> list[Choice[object]]:
    return list(adjustments((await request.campaign()).campaign))


async def _values(request: Request) -> list[Choice[object]]:
    what = fold(unnoted(request.interaction.namespace.what or ""))
    if what == fold(GIVE_RECORD):
        return list(unclaimed_records(CampaignView.of(await request.campaign(), request.user).campaign))
    if what == fold(SET_PORT):
        return list(port_choices((await request.campaign()).campaign))
    if what not in map(fold, ADDITIONS):
        return []
    return list(await hangar.hulls(request, (await request.campaign()).campaign.rules))


async def _ships(request: Request) -> list[Choice[object]]:
    return list(CampaignView.of(await request.campaign(), request.user).campaign.ship_choices())


@group.command(description="Change anything in the campaign. The ledger records it, and can undo it.")
@describe(
    what="Such as credits, stores, xp, add-ship, or a ship's hp",
    value="Such as +5000; each choice of what says what it takes",
    reason="For the ledger, which everyone can read",
    ship="The ship that it is about",
    player="The person whom it is about",
)
@autocomplete(what=completing(_subjects), value=completing(_values), ship=completing(_ships))
async def adjust(
    interaction: Interaction,
    what: str,
    value: str = "",
    reason: str = "",
    ship: str = "",
    player: discord.Member | None = None,
) -> None:
    async with handle_request(interaction) as request:
        await running.adjust(request, what, value, reason, ship, actor_of(player) if player else None)


@group.command(description="The whole campaign as a file, to keep or to load elsewhere.")
async def export(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await moving.send_export(request)


@group.command(description="Continue a campaign in this channel, as its GM.")
@describe(file="A file from /campaign export")
async def load(interaction: Interaction, file: discord.Attachment) -> None:
    async with handle_request(interaction) as request:
        await moving.load(request, file)


@group.command(description="End the campaign, with a last summary. Its record is kept.")
async def end(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await running.ask_to_end(request)
