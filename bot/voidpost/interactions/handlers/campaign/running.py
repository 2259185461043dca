"""Beginning a campaign, changing it by hand, and ending it."""

from msgspec.structs import replace

from voidpost.interactions.handlers import hangar, opening, packs
from voidpost.interactions.handlers.campaign.reading import show_campaign_view, show_card, show_ledger
from voidpost.interactions.request import Request
from voidpost.presentation.campaign_button_ids import CountingBattle, EndingCampaign, UndoingEntry
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.card import back_button
from voidpost.presentation.screens.campaign.ledger import receipt
from voidpost.presentation.screens.parts import AMBER, Button, ButtonStyle, Screen
from voidpost.presentation.text.markup import bold
from voidpost.storage import campaigns
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.saved import Saved
from voidpost_rules.api.basics import Stale, find
from voidpost_rules.api.campaigns import (
    ADDITIONS,
    Adjust,
    CountBattle,
    EndCampaign,
    UndoEntry,
    adjustments,
    new_campaign,
)
from voidpost_rules.api.commands import Actor


async def begin(request: Request, name: str, rules: str) -> None:
    """By default it plays the game of the channel's last battle."""
    opening.check_permissions(request)
    first = new_campaign(request.actor, opening.new_secret(), name, (await request.game(rules)).id)
    stored = await request.bot.referee.open_campaign(request.guild, request.channel, [first], request.actor)
    await show_card(request, stored)


async def adjust(request: Request, what: str, value: str, reason: str, ship: str, player: Actor | None) -> None:
    stored = await request.campaign()
    game = stored.campaign.rules
    order = Adjust(what, value, reason, ship, player and await request.with_sheet(player, game))
    order.admit(stored.campaign, request.actor)
    blueprint = None
    if find(adjustments(stored.campaign), what, "thing to adjust").key in ADDITIONS:
        hull = find(await hangar.hulls(request, game), value, "hull").value
        value, blueprint = ("", hangar.blueprint_of(hull)) if isinstance(hull, Saved) else (hull, None)
    overlay = (await packs.house_rules(request, game)).needed(value)
    order = replace(order, value=value, blueprint=blueprint, overlay=overlay)
    write = await request.submit_to_campaign(stored.id, order)
    _, entry, changes = write.revision
    can_undo = bool(changes or entry.credits)
    await show_campaign_view(request, write.stored, lambda view: receipt(view, entry, can_undo))


async def undo(request: Request, pressed: UndoingEntry) -> None:
    await show_ledger(request, await undo_entry(request, pressed.campaign, pressed.number))


async def undo_entry(request: Request, campaign_id: int, number: int) -> StoredCampaign:
    stored = await request.campaign(campaign_id)
    entries = await campaigns.to_undo(request.bot.database, stored.id, number)
    if not entries:
        raise Stale("That is undone already, or is older than the battle before last. Nothing was changed.")
    write = await request.submit_to_campaign(stored.id, UndoEntry(entries), stored.campaign.revision)
    return write.stored


async def count_battle(request: Request, pressed: CountingBattle) -> None:
    write = await request.submit_to_campaign(pressed.campaign, CountBattle(pressed.battle))
    await show_card(request, write.stored)


async def ask_to_end(request: Request) -> None:
    stored = await request.campaign()
    EndCampaign().admit(stored.campaign, request.actor)
    view = CampaignView.of(stored, request.user)
    question = f"End {bold(view.campaign.name)}? Its record is kept, but it takes no more battles or changes."
    buttons = [Button("End the campaign", EndingCampaign(stored.id), ButtonStyle.DANGER), back_button(view)]
    await request.show(Screen([question, buttons], AMBER))


async def end(request: Request, campaign_id: int) -> None:
    write = await request.submit_to_campaign(campaign_id, EndCampaign())
    await show_card(request, write.stored)
