"""Puts a campaign's ships and people into a battle's set-up, and keeps them there as the campaign has them."""

from collections.abc import Mapping
from itertools import islice, zip_longest

from voidpost_rules.campaigns.own_battles import is_own
from voidpost_rules.campaigns.recasting import recast
from voidpost_rules.campaigns.state import Campaign, Vessel
from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import CLOCK, Actor, add_person
from voidpost_rules.core.commands.characters import bring_character
from voidpost_rules.core.commands.renaming import follow_rename
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import minding_stakes
from voidpost_rules.core.deployment.callsigns import refresh_callsign
from voidpost_rules.core.deployment.clashes import settle_name_clashes
from voidpost_rules.core.deployment.formations import formation
from voidpost_rules.core.deployment.launching import Deployment, deploy
from voidpost_rules.core.deployment.naming import renumbered
from voidpost_rules.core.flow.seats import flown_for, seat_choices, take_seats
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.projection import refresh
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import Event
from voidpost_rules.core.state.notes import Swapped
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.settings import Settings
from voidpost_rules.core.state.units import Crew, Unit
from voidpost_rules.hangar import PLAYERS_SIDE, replace_unit
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios.entries import ShipEntry

_KEPT_SETTINGS = ("npc_turns", "turn_order", "rulings", "deadline", "skip_weekends", "detail")

People = Mapping[int, Actor]
"""By user, each with the character and the sheet that they would join with."""


def _party(campaign: Campaign) -> list[Vessel]:
    """The ships that sail, less any that no player knows of. Those take no part in a mission's story."""
    return [vessel for vessel in campaign.sailing if vessel.seats or not vessel.secret]


def party_entries(campaign: Campaign) -> list[ShipEntry]:
    """The ships that sail, as the mission generator takes them."""
    return [vessel.ship.ordered(ShipEntry("", PLAYERS_SIDE, vessel.name)) for vessel in _party(campaign)]


def set_up_context(battle: Battle, now: float = 0) -> CommandContext:
    return CommandContext(GAMES[battle.game], battle, KeyedDice(battle.secret), now)


def bring_campaign(campaign: Campaign, battle: Battle, people: People) -> None:
    """In a set-up that is not yet posted, the campaign's ships take the places of its own players' ships."""
    if GAMES[battle.game].space is not campaign.rules.space:
        raise Refusal(f"{battle.name} is written for {battle.game}, and {campaign.name} plays {campaign.game}.")
    ctx = set_up_context(battle)
    for gm in (gm for gm in campaign.gms if gm.user):
        add_person(battle, Actor(gm.user, gm.name)).gm = True
    _apply_last_settings(ctx, campaign)
    battle.ban_length = _ban_length(campaign, battle)
    known = _party(campaign)
    party = _replace_party(ctx, campaign, known) if known else []
    players_side = next((unit.side for unit in party + battle.units if unit.crew is Crew.PLAYERS), PLAYERS_SIDE)
    placed = {unit.vessel for unit in battle.units}
    for vessel in (vessel for vessel in campaign.sailing if vessel.id not in placed):
        add_vessel(ctx, campaign, vessel, players_side)
    sides = {fold(side.name) for side in battle.sides}
    adopt_namesakes(ctx, campaign)
    present = {unit.vessel for unit in battle.units}
    for vessel in campaign.ships.values():
        if fold(vessel.fleet) in sides and not (vessel.laid_up or vessel.id in present):
            party.append(add_vessel(ctx, campaign, vessel, vessel.fleet))
    for unit in party:
        seat_crew(ctx, campaign, unit, people)


def _ban_length(campaign: Campaign, battle: Battle) -> int | None:
    return campaign.ban_length if campaign.sign_ups and battle.has_gm else None


def _owners_user(campaign: Campaign, vessel: Vessel) -> int | None:
    return None if vessel.owner is None else campaign.members[vessel.owner].user


def _apply_last_settings(ctx: CommandContext, campaign: Campaign) -> None:
    """The table plays as it did last time, in all that the scenario leaves at its default."""
    settings, usual, last = ctx.battle.settings, Settings(), campaign.settings
    for name in _KEPT_SETTINGS:
        if getattr(settings, name) == getattr(usual, name):
            setattr(settings, name, getattr(last, name))
    unset = (setting.id for setting, default in ctx.game.settings.items() if setting.of(ctx.battle) == default)
    if options := {name: last.options[name] for name in unset if name in last.options}:
        Configure(options=options).run(ctx, CLOCK)


def _replace_party(ctx: CommandContext, campaign: Campaign, sailing: list[Vessel]) -> list[Unit]:
    """A ship takes its namesake's place if it has one. Objectives and triggers pass to the ships that come."""
    battle = ctx.battle
    crewed = [unit for unit in battle.units if unit.crew is Crew.PLAYERS]
    own = [unit for unit in crewed if unit.side in battle.allied(crewed[0].side)]
    vessels = {fold(vessel.name): vessel.id for vessel in sailing}
    namesakes = {unit.id: vessels[fold(unit.name)] for unit in own if fold(unit.name) in vessels}
    pairs: list[tuple[Unit | None, Vessel | None]] = [
        (unit, campaign.ships[namesakes[unit.id]]) for unit in own if unit.id in namesakes
    ]
    pairs += zip_longest(
        (unit for unit in own if unit.id not in namesakes),
        (vessel for vessel in sailing if vessel.id not in namesakes.values()),
    )
    party: list[Unit] = []
    for unit, vessel in pairs:
        if unit and vessel:
            party.append(_become(ctx, campaign, unit, vessel))
        elif vessel:
            lead = party[0] if party else None
            party.append(add_vessel(ctx, campaign, vessel, lead.side if lead else PLAYERS_SIDE, lead))
        elif unit:
            battle.units.remove(unit)
    recast(battle, own, party)
    return party


def add_vessel(ctx: CommandContext, campaign: Campaign, vessel: Vessel, side: str, beside: Unit | None = None) -> Unit:
    battle = ctx.battle
    _vacate_name(battle, vessel, None)
    order = vessel.ship.ordered(Deployment("", side, hidden=vessel.secret))
    unit = deploy(ctx, order)[0]
    if beside and battle.size:
        # A formation's first square is the leader's own.
        unit.pose = next(islice(formation(battle, side, str(beside.square), beside.pose.facing.name, 2), 1, None))
    _link(ctx, campaign, unit, vessel)
    return unit


def _become(ctx: CommandContext, campaign: Campaign, old: Unit, vessel: Vessel) -> Unit:
    """The vessel takes the place of `old` in the set-up."""
    _vacate_name(ctx.battle, vessel, old)
    unit = replace_unit(ctx, old, vessel.unit(campaign.rules))
    # Effects that a scenario gives its ship stay. Those that the campaign gave are worked out again.
    unit.effects = [] if old.vessel else unit.effects
    _link(ctx, campaign, unit, vessel)
    return unit


def _link(ctx: CommandContext, campaign: Campaign, unit: Unit, vessel: Vessel) -> None:
    """Ties the unit to its vessel, and gives it the vessel's name, its owner and the effects of its marks."""
    if unit.name != vessel.name or vessel.ship.callsign != unit.chosen_callsign:
        unit.name = vessel.name
        unit.chosen_callsign = vessel.ship.callsign
        refresh_callsign(ctx.battle, unit)
        settle_name_clashes(ctx)
    unit.vessel = vessel.id
    unit.vessel_checksum = campaign.checksum(vessel)
    unit.owned_by = None
    if vessel.owner is not None and (owner := campaign.members[vessel.owner]).user:
        unit.owned_by = (ctx.battle.person(owner.user) or add_person(ctx.battle, Actor(owner.user, owner.name))).id
    campaign.upkeep.set_out(unit, vessel.marks, campaign.today)
    refresh(ctx.game, ctx.battle, unit)


def _vacate_name(battle: Battle, vessel: Vessel, own: Unit | None) -> None:
    """Another ship that has its name is given a number. A secret ship is the one to give way, when it is added."""
    for other in battle.units:
        if other is not own and fold(other.name) == fold(vessel.name) and not vessel.secret:
            other.name = renumbered(battle, other.name)
            refresh_callsign(battle, other)


def seat_crew(ctx: CommandContext, campaign: Campaign, unit: Unit, people: People) -> None:
    """Whoever held its seats when it last fought, unless they have a seat with another side already."""
    for name, member in campaign.ships[unit.vessel].seats.items():
        actor = people.get(campaign.members[member].user)
        free = (choice.value for choice in seat_choices(ctx.game, unit) if choice.value.player is None)
        role = Seat.role_of(name)
        seat = next((seat for seat in free if seat.name == name or (seat.spare and seat.role == role)), None)
        if actor and seat:
            person = add_person(ctx.battle, actor)
            if ctx.battle.allied(unit.side).issuperset(flown_for(ctx.battle, person)):
                bring_character(ctx.battle, person, actor)
                take_seats(ctx, unit, [seat], person)


def adopt_namesakes(ctx: CommandContext, campaign: Campaign) -> bool:
    """A ship with the name, the hull and the fleet of one of the campaign's is that ship. True if there were any."""
    present = {unit.vessel for unit in ctx.battle.units}
    absent = {(fold(v.name), v.ship.hull, fold(v.fleet)): v for v in campaign.ships.values() if v.id not in present}
    wanted = len(absent)
    for unit in [unit for unit in ctx.battle.units if unit.vessel not in campaign.ships and unit.hp]:
        fleets = (unit.side, PLAYERS_FLEET) if unit.crew is Crew.PLAYERS else (unit.side,)
        keys = ((fold(unit.name), unit.hull, fold(fleet)) for fleet in fleets)
        # A player's own ship is taken for none but theirs, and none but theirs for it.
        user = None if unit.owned_by is None else ctx.battle.people[unit.owned_by].user
        if key := next((key for key in keys if key in absent and _owners_user(campaign, absent[key]) == user), None):
            _become(ctx, campaign, unit, absent.pop(key))
    return len(absent) < wanted


def _outdated(campaign: Campaign, battle: Battle) -> list[tuple[Unit, Vessel]]:
    pairs = ((unit, campaign.ships[unit.vessel]) for unit in battle.units if unit.vessel in campaign.ships)
    return [(unit, vessel) for unit, vessel in pairs if unit.vessel_checksum != campaign.checksum(vessel)]


def update_set_up(campaign: Campaign, battle: Battle, now: float) -> list[Event] | None:
    """Brings the campaign's ships in a set-up up to date, in place. None if they all were."""
    if battle.phase is not Phase.SETUP or campaign.ended or not is_own(campaign, battle):
        return None
    ctx = set_up_context(battle, now)
    outdated = _outdated(campaign, battle)
    for unit, vessel in outdated:
        follow_rename(battle, unit, vessel.name)
        _become(ctx, campaign, unit, vessel)
    # A rewind or an erasure can leave a player's own ship empty, and nobody else may put it at risk.
    deserted = [unit for unit in battle.units if unit.owned_by is not None and not unit.players]
    leaving = [unit for unit in battle.units if unit in deserted or campaign.has_lost(unit)]
    for unit in leaving:
        battle.units.remove(unit)
    has_new_terms = battle.ban_length != _ban_length(campaign, battle)
    if has_new_terms:
        with minding_stakes(ctx):
            battle.ban_length = _ban_length(campaign, battle)
    if not (adopt_namesakes(ctx, campaign) or outdated or leaving or has_new_terms):
        return None
    return [event for event in ctx.events if not isinstance(event, Swapped)]
