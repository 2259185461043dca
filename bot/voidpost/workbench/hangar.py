"""Saving ships on a server, and bringing them into later battles."""

import msgspec
from msgspec import Raw

from voidpost.look import Look
from voidpost.screens.parts import Screen
from voidpost.storage import saved
from voidpost.storage.saved import Contents, Saved, Shelf
from voidpost.storage.steps import Step
from voidpost.visit import Visit
from voidpost.words.markup import bold, escape, lines, small
from voidpost.workbench import lookback, shelves
from voidpost_rules.core.commands.base import named_unit
from voidpost_rules.core.commands.staging import AddShips
from voidpost_rules.core.game import Game
from voidpost_rules.core.muster.launching import Muster
from voidpost_rules.core.names import Choice, find, plain, tidy_name
from voidpost_rules.core.refusals import Forbidden, Refusal
from voidpost_rules.core.units import Crew, Sight, Unit
from voidpost_rules.games import GAMES
from voidpost_rules.hangar import Blueprint, BringShip, as_it_is, as_new


async def _berthed(visit: Visit, game: Game) -> list[Choice[Saved]]:
    ships = await shelves.usable(visit, Shelf.SHIP)
    return [ship for ship in ships if GAMES[ship.value.contents.rules].space is game.space]


async def hulls(visit: Visit) -> list[Choice[str | Saved]]:
    game = await visit.game()
    return [*plain(game.space.hulls), *await _berthed(visit, game)]


async def bringable(visit: Visit) -> list[Choice[Saved]]:
    """Their own, and those that had a crew of players when someone else saved them."""
    ships = await _berthed(visit, await visit.game())
    return [ship for ship in ships if ship.value.owner == visit.user or ship.value.contents.for_players]


def _blueprint(entry: Saved) -> Blueprint:
    return msgspec.json.decode(entry.contents.document, type=Blueprint)


async def add(visit: Visit, order: Muster) -> None:
    await visit.as_gm()
    hull = find(await hulls(visit), order.hull, "hull").value
    await visit.do(AddShips(order if isinstance(hull, str) else _blueprint(hull).ordered(order)))


async def bring(visit: Visit, ship: str, side: str) -> None:
    await visit.step()
    ships = await bringable(visit)
    if not ships:
        raise Refusal("The hangar has no ship of yours for this game. Keep one that you fly with /ship save.")
    blueprint = _blueprint(find(ships, ship, "saved ship of yours").value)
    visit.actor = await visit.with_sheet(visit.actor)
    await visit.do(BringShip(blueprint, side))


async def _at_first(visit: Visit, step: Step, unit: Unit) -> Unit | None:
    """The ship as it was when it first came into the fight."""
    arrival = await lookback.earliest(visit, step, lambda battle: battle.round and battle.unit(unit.id))
    return arrival.battle.unit(unit.id)


async def _keep(visit: Visit, step: Step, look: Look, unit: Unit, name: str, damage: bool) -> str:
    game = look.game
    if damage:
        blueprint = as_it_is(game, unit, name)
    else:
        original = await _at_first(visit, step, unit)
        blueprint = await visit.work(lambda: as_new(game, unit, name, original))
    old = await saved.named(visit.bot.database, visit.guild, Shelf.SHIP, name)
    if old and old.owner == visit.user and (hull := _blueprint(old).hull) != unit.hull:
        raise Refusal(f"You have another ship saved as {old.name} ({hull}). Use /ship save with another name.")
    private = unit.sight is not Sight.OPEN
    note = unit.hull + f", {blueprint.edit['hp']}/{unit.max_hp} HP" if "hp" in blueprint.edit else unit.hull
    contents = Contents(game.id, note, Raw(msgspec.json.encode(blueprint)), private, blueprint.is_players)
    replaced = await saved.put(visit.bot.database, visit.guild, Shelf.SHIP, Saved(name, visit.user, contents))
    state = "as it now is" if damage else "repaired and rearmed"
    secret = f" It is {unit.sight}, so only you are offered it." if private else ""
    return f"{bold(name)} is in the hangar, {state}{', in place of your earlier one' if replaced else ''}.{secret}"


def _own(look: Look) -> list[Unit]:
    return [unit for unit in look.ships if look.audience.person in unit.players]


_HOW = small("/ship add offers saved ships to a GM, and /ship bring to a player.")


async def save(visit: Visit, ship: str, name: str, damage: bool | None) -> None:
    """Whether a ship is repaired between battles is for the GM to say."""
    step = await visit.step()
    look = Look.at(step, visit.user)
    gm = look.audience.gm
    if damage is False and not gm:
        raise Forbidden("Only the GM can save a ship without its damage. Leave that option out.")
    if not ship:
        if name:
            raise Refusal("Say which ship is to have that name.")
        await save_players_ships(visit, step, damage is not False)
        return
    unit = named_unit(look.battle, ship)
    if unit not in look.ships:
        raise Refusal(f"{unit.name} is not a ship.")
    if not (gm or unit in _own(look)):
        raise Forbidden(f"Only the GM, or someone aboard {unit.name}, can save it.")
    told = await _keep(visit, step, look, unit, tidy_name(name or unit.name), damage or not gm)
    await visit.show(Screen([lines(told, _HOW)]))


async def save_players_ships(visit: Visit, step: Step, damage: bool = True) -> None:
    """All of them for the GM, and their own for a player. One that cannot be saved stops no other."""
    look = Look.at(step, visit.user)
    gm = look.audience.gm
    ships = [unit for unit in (look.ships if gm else _own(look)) if unit.crew is Crew.PLAYERS and unit.combatant]
    if not ships:
        raise Refusal("No ship here has a crew of players." if gm else "Only the GM, or someone aboard, saves a ship.")
    told = []
    for unit in ships:
        try:
            told.append(await _keep(visit, step, look, unit, unit.name, damage))
        except Refusal as refusal:
            told.append(f"⚠️ {escape(str(refusal))}")
    await visit.show(Screen([lines(*told), _HOW]))
