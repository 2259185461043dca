"""Adding a ship from a file or a stat block, with an account of how it was read."""

from collections import Counter

import discord
from msgspec.structs import replace

from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.handlers.uploads import uploaded_text
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.text.markup import escape, lines, small
from voidpost.presentation.text.status import details
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.staging import AddShips
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew
from voidpost_rules.hangar import PLAYERS_SIDE, Blueprint
from voidpost_rules.registry import GAMES
from voidpost_rules.swn.importing import Imported, read_ship
from voidpost_rules.swn.mechanics.ships import Ship
from voidpost_rules.swn.ruleset import SWN

NPC_SIDE = "Opposition"


async def import_ship(request: Request, file: discord.Attachment | None, text: str, order: Deployment) -> None:
    battle = (await request.as_gm()).battle
    if GAMES[battle.game].space is not SWN:
        raise Refusal(f"Imports are Stars Without Number ships, and this battle plays {battle.game}. Use /ship add.")
    if (file is None) == (not text.strip()):
        raise Refusal("Give either a file (a Foundry export or a stat block) or the text of a stat block.")
    text = await uploaded_text(request, file) if file else text
    ship = await request.run_in_worker(lambda: read_ship(text))
    order = replace(order, side=order.side or _usual_side(battle, order.crew.strip().lower() == Crew.PLAYERS))
    step = await request.submit(AddShips(Blueprint(ship.hull, ship.name, ship.edit).ordered(order)))
    added = next(event.who.id for event in step.events if event.who)
    await show_view(request, lambda view: _account(view, added, ship), step)


def _usual_side(battle: Battle, for_players: bool) -> str:
    crewed = {unit.side for unit in battle.units if unit.crew is Crew.PLAYERS}
    sides = (side.name for side in battle.sides if side.shown and not side.neutral)
    return next((side for side in sides if (side in crewed) == for_players), PLAYERS_SIDE if for_players else NPC_SIDE)


def _list(title: str, entries: list[str]) -> str:
    counted = (f"- {escape(entry)}" + (f" ×{count}" if count > 1 else "") for entry, count in Counter(entries).items())
    return lines(f"### {title}", *counted) if entries else ""


def _account(view: BattleView, unit_id: int, read: Imported) -> Screen:
    ship = view.battle.unit(unit_id)
    assert isinstance(ship, Ship)
    hold = f"{ship.hull_class.capitalize()} class, crew {ship.aboard} of {ship.complement}, {ship.cargo} tons of cargo"
    return Screen(
        [
            lines(f"### Added to {escape(ship.side)}", details(view, ship), f"- {hold}"),
            _list("Filled in", read.assumed),
            _list("Left out", read.left_out) or "Nothing was left out.",
            small("/ship edit changes any of it, and /ship save keeps it for later battles."),
        ]
    )
