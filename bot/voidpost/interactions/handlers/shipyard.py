"""Taking a ship into the shipyard, changing it there, and putting it into the hangar or a battle."""

from collections.abc import Callable, Iterable

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from voidpost.interactions.handlers import hangar, packs, saved_items
from voidpost.interactions.handlers.responses import submit_and_confirm
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Designing, DesignStep, ShowYard, YardMenu
from voidpost.presentation.campaign_button_ids import RefittingVessel
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.custom_id import short_key
from voidpost.presentation.screens import shipyard as screens
from voidpost.presentation.screens.parts import Button, Form
from voidpost.presentation.screens.shipyard import Bench, Bill, Use
from voidpost.presentation.text.markup import bold
from voidpost.storage import campaigns, designs
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.designs import BattleShip, CampaignShip, Design
from voidpost.storage.saved import Contents, Saved, SavedKind, SavePoint
from voidpost_rules.api.basics import Choice, Forbidden, Refusal, Stale, fold, listed
from voidpost_rules.api.campaigns import (
    design_of,
    fighting,
    objection_to,
    refit_for,
    refittable,
    require_campaign_gm,
    vessel_to_work_on,
)
from voidpost_rules.api.commands import Deployment
from voidpost_rules.api.games import GAMES, Game
from voidpost_rules.api.ships import (
    AddSavedShip,
    Blueprint,
    BringShip,
    RefitShip,
    Shipyard,
    as_it_is,
    can_refit,
    over_limits,
    quote,
    yard_of,
)
from voidpost_rules.api.state import Battle, Phase, Sight, Unit

_GONE = "That is no longer on offer. Open the shipyard again, from /ship hangar."


async def _shipyard(request: Request, game: Game) -> Shipyard:
    yard_of(game)
    return Shipyard(await packs.house_rules(request, game))


def _keyed(names: Iterable[str], key: str) -> str:
    name = next((name for name in names if short_key(name) == key), None)
    if name is None:
        raise Stale(_GONE)
    return name


def _is_gm(request: Request, battle: Battle | None) -> bool:
    return battle is not None and any(gm.user == request.user for gm in battle.gms)


def _refittable(request: Request, battle: Battle | None) -> list[Unit]:
    if battle is None:
        return []
    return [ship for ship in GAMES[battle.game].ships(battle) if can_refit(battle, request.user, ship)]


async def choose_ship(request: Request, at: ShowYard) -> None:
    """With a key, it opens the hull or the saved ship that has been picked there."""
    game, battle = await request.game(), await request.current_battle()
    shipyard = await _shipyard(request, game)
    ships = await (hangar.saved_ships(request, game) if _is_gm(request, battle) else hangar.bringable(request))
    if at.key and at.menu is YardMenu.HANGAR:
        by_name = {ship.name: ship.value for ship in ships}
        await _open_saved(request, game, by_name[_keyed(by_name, at.key)])
    elif at.key:
        hull = _keyed(shipyard.house.hulls, at.key)
        await _open(request, Design(game.id, await request.run_in_worker(lambda: shipyard.bare(hull))))
    else:
        latest = list((await designs.revisions(request.bot.database, request.guild, request.user)).items())[-1:]
        last = next((Button(f"Go on with {design.ship.name}", Designing(number)) for number, design in latest), None)
        stored = await campaigns.running(request.bot.database, request.channel)
        vessels = refittable(stored.campaign, request.user, battle) if stored else []
        in_campaign = [Button(v.name, RefittingVessel(stored.id, v.id), note=v.ship.hull) for v in vessels if stored]
        keys = {vessel.id for vessel in vessels}
        units = [unit for unit in _refittable(request, battle) if unit.vessel not in keys]
        await request.show(screens.ship_menus(at, shipyard.house.hulls, units, ships, last, in_campaign))


async def _open_saved(request: Request, game: Game, entry: Saved) -> None:
    ship = hangar.blueprint_of(entry)
    allowed = [] if ship.illegal else (await request.run_in_worker(lambda: quote(game, ship))).violations
    design = Design(game.id, ship, saved_as=entry.name, private=entry.contents.private, allowed=list(allowed))
    await _open(request, design)


async def open_unit(request: Request, unit_id: int) -> None:
    step = await request.step()
    game = GAMES[step.battle.game]
    unit = next((unit for unit in _refittable(request, step.battle) if unit.id == unit_id), None)
    if unit is None:
        raise Forbidden("Only the GM, or its crew before the start, can refit a ship that is in the battle.")
    ship = await request.run_in_worker(lambda: as_it_is(game, unit, unit.name))
    battle_ship = BattleShip(step.battle_id, unit.id, ship)
    allowed = list(yard_of(game).quote(unit).violations)
    is_secret = unit.sight is not Sight.OPEN
    await _open(request, Design(game.id, ship, battle_ship=battle_ship, private=is_secret, allowed=allowed))


async def open_vessel(request: Request, stored: StoredCampaign, key: str) -> None:
    campaign, battle = stored.campaign, await request.current_battle()
    vessel = vessel_to_work_on(campaign, key, request.user, battle)
    if vessel in fighting(campaign, battle):
        raise Refusal(f"{vessel.name} is in a battle. It can be refitted when that is over.")
    ship = design_of(vessel)
    allowed = list((await request.run_in_worker(lambda: quote(campaign.rules, ship))).violations)
    campaign_ship = CampaignShip(stored.id, key, ship)
    design = Design(campaign.game, ship, campaign_ship=campaign_ship, private=vessel.secret, allowed=allowed)
    await _open(request, design)


def _bill(view: CampaignView, campaign_ship: CampaignShip, ship: Blueprint) -> Bill:
    campaign = view.campaign
    vessel = campaign.ships.get(campaign_ship.vessel)
    if vessel is None or vessel.as_new != campaign_ship.ship.edit:
        raise Stale(f"{campaign_ship.ship.name} has been refitted or has gone since. Press Refit on its page again.")
    if ship == campaign_ship.ship:
        return Bill(view, vessel, None, "")
    objection = "" if view.is_gm else objection_to(campaign, vessel, ship)
    return Bill(view, vessel, refit_for(campaign, vessel, ship), objection)


async def _open(request: Request, design: Design, notice: str = "", step: DesignStep = DesignStep.SHOW) -> None:
    revision = await designs.add(request.bot.database, request.guild, request.user, design)
    await show_design(request, design, Designing(revision, step), notice)


async def stored_design(request: Request, revision: int) -> Design:
    design = (await designs.revisions(request.bot.database, request.guild, request.user)).get(revision)
    if design is None:
        raise Stale("That design is no longer kept. Open the shipyard again, from /ship hangar.")
    return design


def _use(request: Request, battle: Battle | None, design: Design) -> Use | None:
    if battle is None or not battle.has_gm or GAMES[battle.game].space is not GAMES[design.rules].space:
        return None
    battle_ship = design.battle_ship
    if battle_ship and battle_ship.battle == request.battle_id and (unit := battle.unit(battle_ship.unit)):
        return Use.REFIT if can_refit(battle, request.user, unit) else None
    if _is_gm(request, battle):
        return Use.ADD
    return Use.BRING if battle.phase is Phase.SETUP else None


async def _bench(request: Request, shipyard: Shipyard, design: Design, revision: int) -> Bench:
    battle = await request.current_battle()
    survey = await request.run_in_worker(lambda: shipyard.survey(design.ship))
    is_legal, use = survey.quote.is_within(design.allowed), _use(request, battle, design)
    bench = Bench(revision, design.parent, design.ship, shipyard.yard, survey, is_legal, _is_gm(request, battle), use)
    if not (campaign_ship := design.campaign_ship):
        return bench
    view = CampaignView.of(await request.campaign(campaign_ship.campaign), request.user)
    bill = await request.run_in_worker(lambda: _bill(view, campaign_ship, design.ship))
    return bench._replace(is_gm=view.is_gm, use=None, bill=bill)


async def show_design(request: Request, design: Design, at: Designing, notice: str = "") -> None:
    shipyard = await _shipyard(request, GAMES[design.rules])
    bench = await _bench(request, shipyard, design, at.revision)
    if at.step in (DesignStep.HULL, DesignStep.FIGURE):
        await request.show(screens.hull_screen(bench, at, shipyard.house.hulls, notice))
    else:
        await request.show(screens.design_screen(bench, at, notice))


async def form_for(request: Request, at: Designing) -> Form | None:
    design = await stored_design(request, at.revision)
    if at.step is DesignStep.RENAME:
        return screens.name_form(design.ship)
    if at.step is DesignStep.USE:
        return screens.side_form(listed(side.name for side in (await request.as_gm()).battle.sides))
    if at.step is DesignStep.FIGURE:
        shipyard = await _shipyard(request, GAMES[design.rules])
        return screens.figure_form(_figure(shipyard.figures(design.ship), at.key))
    return None


def _figure(figures: list[Choice[str]], key: str) -> Choice[str]:
    by_name = {figure.name: figure for figure in figures}
    return by_name[_keyed(by_name, key)]


async def work_on(request: Request, at: Designing) -> None:
    design = await stored_design(request, at.revision)
    shipyard = await _shipyard(request, GAMES[design.rules])
    if at.step is DesignStep.SAVE:
        await _save(request, design, await _bench(request, shipyard, design, at.revision))
    elif at.step is DesignStep.USE:
        await _put_in_battle(request, design, await _bench(request, shipyard, design, at.revision))
    elif change := _change(shipyard, design.ship, at, request.form_values):
        if at.step is DesignStep.FIGURE and design.campaign_ship:
            require_campaign_gm((await request.campaign(design.campaign_ship.campaign)).campaign, request.user)
        elif at.step is DesignStep.FIGURE:
            await request.as_gm()
        changed = replace(design, ship=await request.run_in_worker(change), parent=at.revision)
        await _open(request, changed, step=at.step if at.step is DesignStep.FIGURE else DesignStep.SHOW)
    else:
        await show_design(request, design, at)


def _change(
    shipyard: Shipyard, ship: Blueprint, at: Designing, typed: dict[str, str]
) -> Callable[[], Blueprint] | None:
    """None if the button only shows something, or its form came back as it was."""
    sections = list(shipyard.yard.sections)
    section = sections[at.section % len(sections)]

    def add() -> Blueprint:
        offers = shipyard.survey(ship).offers[section]
        return shipyard.add(ship, section, _keyed((offer.name for offer in offers), at.key))

    def remove() -> Blueprint:
        return shipyard.remove(ship, section, _keyed((part.name for part in shipyard.survey(ship).parts), at.key))

    match at.step:
        case DesignStep.ADD if at.key:
            return add
        case DesignStep.REMOVE if at.key:
            return remove
        case DesignStep.HULL if at.key:
            return lambda: shipyard.rehull(ship, _keyed(shipyard.house.hulls, at.key))
        case DesignStep.FIGURE if "value" in typed:
            return lambda: shipyard.edit(ship, _figure(shipyard.figures(ship), at.key).name, typed["value"])
        case DesignStep.RENAME if "name" in typed:
            return lambda: shipyard.rename(ship, typed["name"])
        case DesignStep.STOCK:
            return lambda: shipyard.with_stock_fit(ship)
    return None


async def _save(request: Request, design: Design, bench: Bench) -> None:
    """It replaces only the hangar's ship that it came from, or that of a battle's ship which it refits."""
    ship = replace(design.ship, illegal=not bench.is_legal)
    old = await saved_items.named(request, SavedKind.SHIP, ship.name)
    if old and old.owner != request.user:
        raise Refusal(f"Someone else has saved a ship as {old.name}. Press Rename, and save yours as another.")
    if old and fold(old.name) != fold(design.saved_as):
        earlier = hangar.blueprint_of(old)
        if earlier != ship and not (design.battle_ship and earlier.hull == design.battle_ship.ship.hull):
            raise Refusal(f"You have another ship saved as {old.name}. Press Rename, or delete that with /ship hangar.")
    note = f"{ship.hull}, over its limits" if ship.illegal else ship.hull
    point = SavePoint(request.bot.now(), 0, 0)
    contents = Contents(design.rules, note, Raw(msgspec.json.encode(ship)), design.private, ship.is_players, point)
    await saved_items.put(request, SavedKind.SHIP, Saved(ship.name, request.user, contents))
    instead = ", in place of your earlier one" if old else ""
    await _open(request, replace(design, saved_as=ship.name), f"✅ {bold(ship.name)} is in the hangar{instead}.")


async def _put_in_battle(request: Request, design: Design, bench: Bench) -> None:
    ship, violations = replace(design.ship, illegal=False), bench.survey.quote.violations
    if bench.use is None:
        raise Refusal("It cannot go into a battle here now. Save it to the hangar for a later one.")
    if not (bench.is_legal or bench.is_gm):
        raise Forbidden(f"{over_limits(violations)} Save it to the hangar, and the GM may allow it with /ship add.")
    if bench.use is Use.REFIT and design.battle_ship:
        await request.submit(RefitShip(design.battle_ship.unit, design.battle_ship.ship, ship))
        battle_ship = replace(design.battle_ship, ship=ship)
        refitted = replace(design, battle_ship=battle_ship, allowed=list(violations), parent=0)
        await _open(request, refitted, f"✅ {bold(ship.name)} is refitted.")
    elif bench.use is Use.ADD:
        side = request.form_values.get("side", "")
        await submit_and_confirm(request, AddSavedShip(ship, Deployment("", side, hidden=design.private)))
    else:
        await hangar.bring_ship(request, BringShip(ship))
