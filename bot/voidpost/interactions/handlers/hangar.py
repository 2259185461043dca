"""Saving ships on a server, and bringing them into later battles."""

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from voidpost.interactions.handlers import lookback, packs, saved_items
from voidpost.interactions.handlers.responses import submit_and_confirm
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.text.markup import bold, escape, lines, small
from voidpost.storage import battles, campaigns
from voidpost.storage.saved import Contents, Saved, SavedKind, SavePoint
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Choice, Forbidden, Refusal, find, fold, tidy_name
from voidpost_rules.api.campaigns import check_can_bring
from voidpost_rules.api.commands import AddShips, Deployment, EditShip, named_unit
from voidpost_rules.api.games import GAMES, Game
from voidpost_rules.api.ships import AddSavedShip, Blueprint, BringShip, as_it_is, as_new
from voidpost_rules.api.state import Phase, Sight, Unit


async def saved_ships(request: Request, game: Game) -> list[Choice[Saved]]:
    ships = await saved_items.usable(request, SavedKind.SHIP)
    return [ship for ship in ships if GAMES[ship.value.contents.rules].space is game.space]


async def hulls(request: Request, game: Game | None = None) -> list[Choice[str | Saved]]:
    """A stock hull that shares its name with a saved ship is marked as stock, so that the bare name picks neither."""
    game = game or await request.game()
    in_hangar = await saved_ships(request, game)
    house = await packs.house_rules(request, game)
    saved_names = {fold(ship.name) for ship in in_hangar}
    stock = (
        Choice(hull, f"stock {hull}", hull, "stock") if fold(hull) in saved_names else Choice(hull, hull, hull)
        for hull in house.hulls
    )
    return [*stock, *in_hangar]


async def bringable(request: Request) -> list[Choice[Saved]]:
    """The user's own saved ships, and those that had a crew of players when someone else saved them."""
    ships = await saved_ships(request, await request.game())
    return [ship for ship in ships if ship.value.owner == request.user or ship.value.contents.for_players]


def blueprint_of(entry: Saved) -> Blueprint:
    return msgspec.json.decode(entry.contents.document, type=Blueprint)


async def blueprints(request: Request, game: Game) -> dict[str, Blueprint]:
    """The saved ships that the user is offered, by name."""
    return {ship.name: blueprint_of(ship.value) for ship in await saved_ships(request, game)}


async def add(request: Request, order: Deployment) -> None:
    game = GAMES[(await request.as_gm()).battle.game]
    hull = find(await hulls(request), order.hull, "hull").value
    if isinstance(hull, Saved):
        await submit_and_confirm(request, AddSavedShip(blueprint_of(hull), order))
        return
    house = await packs.house_rules(request, game)
    await submit_and_confirm(request, AddShips(replace(order, hull=hull, overlay=house.needed(hull))))


async def edit(request: Request, ship: str, field: str, value: str) -> None:
    house = await packs.house_rules(request, await request.game())
    await submit_and_confirm(request, EditShip(ship, field, value, house.needed(value)))


async def bring(request: Request, ship: str, side: str, name: str) -> None:
    await request.step()
    ships = await bringable(request)
    if not ships:
        raise Refusal("The hangar has no ship of yours for this game. Keep one that you fly with /ship save.")
    blueprint = blueprint_of(find(ships, ship, "saved ship of yours").value)
    await bring_ship(request, BringShip(blueprint, side, name))


async def bring_ship(request: Request, command: BringShip) -> None:
    if stored := await campaigns.running(request.bot.database, request.channel):
        check_can_bring(stored.campaign, (await request.step()).battle, request.user)
    request.actor = await request.with_sheet(request.actor)
    await submit_and_confirm(request, command)


async def _at_first(request: Request, step: Step, unit: Unit) -> Unit | None:
    """The ship as it was when it first came into the fight."""
    arrival = await lookback.earliest(request, step, lambda battle: battle.round and battle.unit(unit.id))
    return arrival.battle.unit(unit.id)


def _now(request: Request, step: Step) -> SavePoint:
    """A save by command counts as later than the step that it was made from."""
    return SavePoint(request.bot.now(), step.battle_id, step.number + 1)


async def _time_of(request: Request, step: Step) -> SavePoint:
    entries = await battles.log(request.bot.database, step.battle_id, step.number, step.number)
    return SavePoint(entries[0].at, step.battle_id, step.number)


async def _is_newer(request: Request, step: Step, old: Saved, by_command: bool) -> bool:
    """Whether the hangar's entry is later than this ended battle. A command may replace what its own battle saved.

    An entry that does not say when it was saved is taken for later once the channel has had another battle.
    """
    point = old.contents.point
    if point is None:
        latest = await battles.latest(request.bot.database, request.channel)
        return latest is not None and latest.battle_id != step.battle_id
    if by_command and point.battle == step.battle_id:
        return False
    return point > await _time_of(request, step)


async def _keep(request: Request, step: Step, unit: Unit, name: str, damage: bool, point: SavePoint) -> str:
    game = GAMES[step.battle.game]
    if damage:
        blueprint = as_it_is(game, unit, name)
    else:
        original = await _at_first(request, step, unit)
        blueprint = await request.run_in_worker(lambda: as_new(game, unit, name, original))
    old = await saved_items.named(request, SavedKind.SHIP, name)
    if old and old.owner == request.user and (hull := blueprint_of(old).hull) != unit.hull:
        raise Refusal(f"You have another ship saved as {old.name} ({hull}). Use /ship save with another name.")
    private = unit.sight is not Sight.OPEN
    note = f"{unit.hull}, {blueprint.edit['hp']}/{unit.max_hp} HP" if "hp" in blueprint.edit else unit.hull
    contents = Contents(game.id, note, Raw(msgspec.json.encode(blueprint)), private, blueprint.is_players, point)
    entry = Saved(name, request.user, contents)
    replaced = await saved_items.put(request, SavedKind.SHIP, entry)
    state = "as it now is" if damage else "repaired and rearmed"
    secret = f" It is {unit.sight}, so only you are offered it." if private else ""
    return f"{bold(name)} is in the hangar, {state}{', in place of your earlier one' if replaced else ''}.{secret}"


def _own(view: BattleView) -> list[Unit]:
    return [unit for unit in view.ships if view.audience.person in unit.players]


_HOW = small("/ship add offers saved ships to a GM, and /ship bring to a player.")


async def save(request: Request, ship: str, name: str, damage: bool | None) -> None:
    """Whether a ship is repaired between battles is for the GM to say."""
    step = await request.step()
    view = BattleView.at(step, request.user)
    gm = view.audience.gm
    if damage is False and not gm:
        raise Forbidden("Only the GM can save a ship without its damage. Leave that option out.")
    if not ship:
        if name:
            raise Refusal("Say which ship is to have that name.")
        await save_players_ships(request, step, damage is not False, by_command=True)
        return
    unit = named_unit(view.battle, ship)
    if unit not in view.ships:
        raise Refusal(f"{unit.name} is not a ship.")
    if not (gm or unit in _own(view)):
        raise Forbidden(f"Only the GM, or someone aboard {unit.name}, can save it.")
    told = await _keep(request, step, unit, tidy_name(name or unit.name), damage or not gm, _now(request, step))
    await request.show(Screen([lines(told, _HOW)]))


async def save_players_ships(request: Request, step: Step, damage: bool = True, by_command: bool = False) -> None:
    """All of them for the GM, and their own for a player. One that cannot be saved stops no other."""
    view = BattleView.at(step, request.user)
    gm = view.audience.gm
    ships = [unit for unit in view.result.players_ships if gm or view.audience.person in unit.players]
    if not ships:
        raise Refusal("No ship here has a crew of players." if gm else "Only the GM, or someone aboard, saves a ship.")
    point = _now(request, step) if by_command else await _time_of(request, step)
    told = []
    for unit in ships:
        try:
            await _protect_newer_save(request, step, unit, by_command)
            told.append(await _keep(request, step, unit, unit.name, damage, point))
        except Refusal as refusal:
            told.append(f"⚠️ {escape(str(refusal))}")
    await request.show(Screen([lines(*told), _HOW]))


async def _protect_newer_save(request: Request, step: Step, unit: Unit, by_command: bool) -> None:
    if step.battle.phase is not Phase.ENDED:
        return
    old = await saved_items.named(request, SavedKind.SHIP, unit.name)
    if old and old.owner == request.user and await _is_newer(request, step, old, by_command):
        raise Refusal(
            f"The hangar has a newer save of {old.name} ({old.contents.note}), which stays. "
            "To go back to this one, first delete that with /ship hangar."
        )
