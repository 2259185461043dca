"""Adding a ship from a file or a stat block, with an account of how it was read."""

import discord
from msgspec.structs import replace

from voidpost.interactions.handlers.campaign.reading import show_campaign_view
from voidpost.interactions.handlers.packs import house_rules
from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.handlers.uploads import uploaded_text
from voidpost.interactions.request import Request
from voidpost.presentation.screens.imports import imported_ship, imported_vessel
from voidpost.storage import campaigns
from voidpost.storage.campaigns import StoredCampaign
from voidpost_rules.api.basics import Refusal, find, listed, members
from voidpost_rules.api.campaigns import ADDITIONS, Adjust
from voidpost_rules.api.commands import AddShips, Deployment
from voidpost_rules.api.games import GAMES, RULE_SETS, Game, ImportedShip, Importer, rule_set_of
from voidpost_rules.api.ships import PLAYERS_SIDE, Blueprint
from voidpost_rules.api.state import Battle, Crew

NPC_SIDE = "Opposition"


async def import_ship(request: Request, file: discord.Attachment | None, text: str, order: Deployment) -> None:
    stored = await campaigns.running(request.bot.database, request.channel)
    if stored and not (order.side or await request.current_battle()):
        await _import_to_campaign(request, stored, file, text, order)
        return
    battle = (await request.as_gm()).battle
    importer, ship, blueprint = await _read(request, GAMES[battle.game], file, text)
    for_players = bool(order.crew) and find(members(Crew), order.crew, "crew").value is Crew.PLAYERS
    order = replace(order, side=order.side or _usual_side(battle, for_players))
    step = await request.submit(AddShips(blueprint.ordered(order)))
    added = next(event.who.id for event in step.events if event.who)
    await show_view(request, lambda view: imported_ship(view, added, ship, importer), step)


async def _import_to_campaign(
    request: Request, stored: StoredCampaign, file: discord.Attachment | None, text: str, order: Deployment
) -> None:
    """Between battles, the ship joins the players' own."""
    openly, secretly = ADDITIONS
    adding = Adjust(secretly if order.hidden else openly, "", "", order.name)
    adding.admit(stored.campaign, request.actor)
    _, ship, blueprint = await _read(request, stored.campaign.rules, file, text)
    write = await request.submit_to_campaign(stored.id, replace(adding, blueprint=blueprint))
    await show_campaign_view(request, write.stored, lambda view: imported_vessel(view, write.revision.entry, ship))


async def _read(
    request: Request, game: Game, file: discord.Attachment | None, text: str
) -> tuple[Importer, ImportedShip, Blueprint]:
    importer = rule_set_of(game).importer
    if importer is None:
        titles = listed(rule_set.title for rule_set in RULE_SETS if rule_set.importer)
        raise Refusal(f"Imports are {titles} ships, and this table plays {game.id}. Use /ship add.")
    if (file is None) == (not text.strip()):
        raise Refusal("Give either a file or the text of a stat block.")
    text = await uploaded_text(request, file) if file else text
    house = await house_rules(request, game)
    ship = await request.run_in_worker(lambda: importer.read(text, house.overlay))
    blueprint = Blueprint(ship.hull, ship.name, ship.edit, overlay=house.needed(ship.hull, *ship.edit.values()))
    return importer, ship, blueprint


def _usual_side(battle: Battle, for_players: bool) -> str:
    crewed = {unit.side for unit in battle.units if unit.crew is Crew.PLAYERS}
    sides = (side.name for side in battle.sides if side.shown and not side.neutral)
    return next((side for side in sides if (side in crewed) == for_players), PLAYERS_SIDE if for_players else NPC_SIDE)
