"""Adding a ship from a file or a stat block, with an account of how it was read."""

import discord
from msgspec.structs import replace

from voidpost.interactions.handlers.packs import house_rules
from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.handlers.uploads import uploaded_text
from voidpost.interactions.request import Request
from voidpost.presentation.screens.imports import imported_ship
from voidpost_rules.api.basics import Refusal, listed
from voidpost_rules.api.commands import AddShips, Deployment
from voidpost_rules.api.games import GAMES, RULE_SETS, rule_set_of
from voidpost_rules.api.ships import PLAYERS_SIDE, Blueprint
from voidpost_rules.api.state import Battle, Crew

NPC_SIDE = "Opposition"


async def import_ship(request: Request, file: discord.Attachment | None, text: str, order: Deployment) -> None:
    battle = (await request.as_gm()).battle
    importer = rule_set_of(GAMES[battle.game]).importer
    if importer is None:
        titles = listed(rule_set.title for rule_set in RULE_SETS if rule_set.importer)
        raise Refusal(f"Imports are {titles} ships, and this battle plays {battle.game}. Use /ship add.")
    if (file is None) == (not text.strip()):
        raise Refusal("Give either a file or the text of a stat block.")
    text = await uploaded_text(request, file) if file else text
    house = await house_rules(request, GAMES[battle.game])
    ship = await request.run_in_worker(lambda: importer.read(text, house.overlay))
    blueprint = Blueprint(ship.hull, ship.name, ship.edit, overlay=house.needed(ship.hull, *ship.edit.values()))
    order = replace(order, side=order.side or _usual_side(battle, order.crew.strip().lower() == Crew.PLAYERS))
    step = await request.submit(AddShips(blueprint.ordered(order)))
    added = next(event.who.id for event in step.events if event.who)
    await show_view(request, lambda view: imported_ship(view, added, ship, importer), step)


def _usual_side(battle: Battle, for_players: bool) -> str:
    crewed = {unit.side for unit in battle.units if unit.crew is Crew.PLAYERS}
    sides = (side.name for side in battle.sides if side.shown and not side.neutral)
    return next((side for side in sides if (side in crewed) == for_players), PLAYERS_SIDE if for_players else NPC_SIDE)
