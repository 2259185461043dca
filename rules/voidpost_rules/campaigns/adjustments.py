"""`/campaign adjust`: whatever the GM changes by hand."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from voidpost_rules.campaigns.careers import career_of
from voidpost_rules.campaigns.commands import CampaignCommand, CampaignContext, enrol, require_campaign_gm
from voidpost_rules.campaigns.fleets import (
    check_name_is_free,
    check_room,
    free_name,
    move_to_fleet,
    new_vessel,
    remove_vessel,
    store,
)
from voidpost_rules.campaigns.records import GIVE_RECORD, unclaimed_records, with_record_given
from voidpost_rules.campaigns.standing import name_sides
from voidpost_rules.campaigns.state import (
    MAX_BAN,
    MAX_CREDITS,
    MAX_OWN_SHIPS,
    MAX_STORES,
    Campaign,
    Career,
    Member,
    Vessel,
)
from voidpost_rules.campaigns.wages import changing_crew, lay_up, pay_wages
from voidpost_rules.core.basics.names import (
    Choice,
    counted,
    find,
    fold,
    listed,
    tidy_name,
    tidy_words,
    whole_number,
)
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.commands.base import Actor, Character
from voidpost_rules.core.deployment.building import build_unit, edit_unit
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.deployment.launching import Deployment, fitted_unit
from voidpost_rules.core.flow.seats import seat_choices
from voidpost_rules.core.game.actions import yes_or_no
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.state.sign_ups import SignUpSide
from voidpost_rules.core.state.units import Crew, Overlay
from voidpost_rules.hangar import PLAYERS_SIDE, Blueprint

MAX_REASON = 200
_MAX_AMOUNT = 10**6
"""Of one kind of stores, or of XP."""
_GM = "gm"
SET_PORT = "port"
ADD_SHIP, ADD_SECRET_SHIP = ADDITIONS = ("add-ship", "add-secret-ship")
"""Their value is a hull, or a ship from the hangar."""


class Adjust(CampaignCommand, frozen=True):
    what: str
    value: str
    reason: str
    ship: str = ""
    player: Actor | None = None
    blueprint: Blueprint | None = None
    """The hangar's ship that `value` names, if any."""
    overlay: Overlay = {}
    """House entries that `value` may name."""

    def admit(self, campaign: Campaign, actor: Actor) -> None:
        """A moderator can name a GM, to take over from one who has vanished."""
        if not (actor.moderator and campaign.gms and fold(self.what) == _GM):
            require_campaign_gm(campaign, actor.user)
        super().admit(campaign, actor)

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        ctx.entry.reason = tidy_words(self.reason, MAX_REASON)
        title = find(adjustments(ctx.campaign), self.what, "thing to adjust").value(ctx, self)
        if self.player and (member := ctx.campaign.member(self.player.user)):
            ctx.entry.about = member.id
        return title

    def vessel(self, campaign: Campaign) -> Vessel:
        if not campaign.ships:
            raise Refusal("The campaign has no ships yet. They join it when a battle ends, or with what: add-ship.")
        if not self.ship and len(campaign.ships) == 1:
            return next(iter(campaign.ships.values()))
        if not self.ship:
            raise Refusal("Say which ship, with the option ship.")
        return find(campaign.ship_choices(), self.ship, "ship of the campaign").value

    def named_player(self) -> Actor:
        if self.player is None:
            raise Refusal("Say which player, with the option player.")
        return self.player

    def member(self, campaign: Campaign) -> Member:
        """The player's, new if need be."""
        player = self.named_player()
        return enrol(campaign, player.user, player.name)

    def career(self, campaign: Campaign) -> Career:
        """Of the character whom the player now plays."""
        player, member = self.named_player(), self.member(campaign)
        character = player.character or Character()
        if character.name:
            member.characters[character.id] = character.name
        return career_of(campaign, member, character.id, player.sheet)

    def changed_number(self, now: int, what: str, least: int, most: int, text: str = "") -> int:
        """The value is added to the number, or with `=` replaces it."""
        text = (text or self.value).strip().replace("−", "-")
        if re.fullmatch(r"[-+=]?\s*[0-9]{1,3}([, ][0-9]{3})+", text):
            text = re.sub(r"[, ]", "", text)
        if not (found := re.fullmatch(r"([-+=]?)\s*([0-9]{1,15})", text)):
            raise Malformed(f"Give {what} as a whole number: +500 or -500 to change it, or =500 to set it.")
        sign, amount = found[1], int(found[2])
        wanted = {"=": amount, "-": now - amount}.get(sign, now + amount)
        if not least <= wanted <= most:
            raise Refusal(f"That would make {what} {wanted:,}. It must be from {least:,} to {most:,}.")
        return wanted


Adjuster = Callable[[CampaignContext, Adjust], str]


class Adjustment(NamedTuple):
    name: str
    help: str
    run: Adjuster


def _credits(ctx: CampaignContext, order: Adjust) -> str:
    campaign = ctx.campaign
    if not campaign.money:
        raise Refusal("This campaign counts no money. Turn it on with what: money.")
    change = order.changed_number(campaign.purse, "the purse", -MAX_CREDITS, MAX_CREDITS) - campaign.purse
    title = "Paid in" if change >= 0 else "Paid out"
    ctx.book(title, change)
    return title


def _money(ctx: CampaignContext, order: Adjust) -> str:
    campaign, is_counted = ctx.campaign, yes_or_no(order.value).value
    if is_counted and not campaign.money:
        campaign.money_since = campaign.today
    campaign.money = is_counted
    return f"Money is {'counted' if is_counted else 'no longer counted'}"


def _days(ctx: CampaignContext, order: Adjust) -> str:
    days = whole_number(order.value, "The days that pass", 1, 3650)
    ctx.campaign.day = ctx.campaign.today + days
    return f"{counted(days, 'day')} went by"


def port_choices(campaign: Campaign) -> list[Choice[str]]:
    return [Choice(kind, kind, kind, words) for kind, words in campaign.upkeep.ports.items()]


def _port(ctx: CampaignContext, order: Adjust) -> str:
    port = find(port_choices(ctx.campaign), order.value, "kind of port")
    ctx.campaign.port = port.value
    return f"Port: {port.name}, {port.note}" if port.note else f"Port: {port.name}"


def _stores(ctx: CampaignContext, order: Adjust) -> str:
    stores = ctx.campaign.stores
    found = re.fullmatch(r"([-+=−]?\s*[0-9][0-9,]*)(?:\s*[x×])?\s+(.+)", order.value.strip())
    amount, typed = found.groups() if found else ("+1", order.value)
    name = next((name for name in stores if fold(name) == fold(typed)), None) or tidy_name(typed)
    was = stores.pop(name, 0)
    if now := order.changed_number(was, f"the store of {name}", 0, _MAX_AMOUNT, amount):
        stores[name] = now
    if len(stores) > MAX_STORES:
        raise Refusal(f"A campaign lists at most {MAX_STORES} kinds of stores.")
    return f"Stores: {now:,} {name}, from {was:,}" if was else f"Stores: {now:,} {name}"


def _experience(ctx: CampaignContext, order: Adjust) -> str:
    career = order.career(ctx.campaign)
    was = career.experience
    career.experience = order.changed_number(was, "the XP", 0, _MAX_AMOUNT)
    return f"XP from {was:,} to {career.experience:,}"


def _deed(ctx: CampaignContext, order: Adjust) -> str:
    career = order.career(ctx.campaign)
    if not (deed := tidy_words(order.value, MAX_REASON)):
        raise Refusal("Say what they did, as the value.")
    career.add_deeds(deed)
    return "A deed is recorded"


def _give_record(ctx: CampaignContext, order: Adjust) -> str:
    if not (records := unclaimed_records(ctx.campaign)):
        raise Refusal("Every record has its player. Only a campaign that was loaded from a file has others.")
    record = find(records, order.value, "record")
    ctx.campaign = with_record_given(ctx.campaign, record.value, order.named_player())
    return f"The record of {record.name} goes to its player"


def _name(ctx: CampaignContext, order: Adjust) -> str:
    ctx.campaign.name = tidy_name(order.value)
    return f"The campaign is now {ctx.campaign.name}"


def _gm(ctx: CampaignContext, order: Adjust) -> str:
    member = order.member(ctx.campaign)
    member.gm = yes_or_no(order.value or "yes").value
    if not any(gm.user for gm in ctx.campaign.gms):
        raise Refusal("A campaign needs a GM. Name another first.")
    for gm in ctx.campaign.gms:
        # One who was erased has only been keeping the place.
        gm.gm = bool(gm.user)
    return "A GM is named" if member.gm else "A GM steps down"


def _sides(ctx: CampaignContext, order: Adjust) -> str:
    typed = (re.fullmatch(r"(.*?)(\(npcs?\))?", part.strip(), re.I | re.S) for part in order.value.split(","))
    return name_sides(ctx.campaign, [SignUpSide(found[1], not found[2]) for found in typed if found and found[0]])


def _ban_length(ctx: CampaignContext, order: Adjust) -> str:
    ctx.campaign.ban_length = whole_number(order.value, "The events that a ban lasts", 0, MAX_BAN)
    return f"A ban now lasts {counted(ctx.campaign.ban_length, 'event')}"


def _ban(ctx: CampaignContext, order: Adjust) -> str:
    campaign = ctx.campaign
    member = order.member(campaign).id
    if events := whole_number(order.value, "The events that it lasts (0 lifts it)", 0, MAX_BAN):
        campaign.bans[member] = events
        return f"A player is banned for {counted(events, 'event')}"
    if not campaign.bans.pop(member, 0):
        raise Refusal("They are under no ban.")
    return "A ban is lifted"


def _give(campaign: Campaign, vessel: Vessel, member: Member) -> None:
    rules = campaign.sign_ups
    unit = vessel.unit(campaign.rules)
    if not (rules and rules.may_own(unit)):
        raise Refusal(f"No player may own a ship like {vessel.name}. Put it in a side's fleet, with what: fleet.")
    if vessel.owner != member.id and len(campaign.owned_by(member)) >= MAX_OWN_SHIPS:
        raise Refusal(f"A player has at most {MAX_OWN_SHIPS} ships of their own. Remove one of theirs first.")
    unit.crew = Crew.PLAYERS
    store(campaign, vessel, unit, vessel.name)
    vessel.give_to(member)


def _give_ship(ctx: CampaignContext, order: Adjust) -> str:
    vessel = order.vessel(ctx.campaign)
    _give(ctx.campaign, vessel, order.member(ctx.campaign))
    return f"{vessel.name} becomes a player's own"


def _add_ship(ctx: CampaignContext, order: Adjust, secret: bool = False) -> str:
    """`ship` is its name. A secret one is laid up, or it would sail with the players before it is given a fleet."""
    campaign = ctx.campaign
    check_room(campaign, 1)
    asked = Deployment(order.value, "", order.ship, crew=Crew.PLAYERS)
    asked = order.blueprint.ordered(asked) if order.blueprint else asked
    unit = fitted_unit(campaign.rules, asked, order.overlay)
    unit.chosen_callsign = asked.callsign
    name = free_name(campaign, tidy_name(asked.name or unit.hull))
    vessel = new_vessel(campaign, f"entry {campaign.revision}", unit)
    vessel.secret = vessel.laid_up = secret
    campaign.upkeep.come_home(unit, vessel.marks, campaign.today)
    store(campaign, vessel, unit, name)
    if order.player and campaign.sign_ups:
        _give(campaign, vessel, order.member(campaign))
    return f"{name} joins the campaign"


def _remove_ship(ctx: CampaignContext, order: Adjust) -> str:
    vessel = order.vessel(ctx.campaign)
    remove_vessel(ctx.campaign, vessel)
    return f"{vessel.name} leaves the campaign"


def _ship_name(ctx: CampaignContext, order: Adjust) -> str:
    vessel, name = order.vessel(ctx.campaign), tidy_name(order.value)
    check_name_is_free(ctx.campaign, name, vessel)
    was = vessel.name
    vessel.ship = replace(vessel.ship, name=name)
    return f"{was} is renamed {name}"


def _fleet(ctx: CampaignContext, order: Adjust) -> str:
    campaign, vessel, side = ctx.campaign, order.vessel(ctx.campaign), tidy_name(order.value)
    known = (other.fleet for other in campaign.ships.values() if fold(other.fleet) == fold(side))
    pay_wages(ctx, vessel)
    move_to_fleet(vessel, PLAYERS_FLEET if fold(side) == fold(PLAYERS_SIDE) else next(known, side))
    vessel.laid_up = False
    vessel.owner = None
    unit = vessel.unit(campaign.rules)
    if vessel.fleet == PLAYERS_FLEET:
        unit.crew = Crew.PLAYERS
    elif unit.crew is Crew.PLAYERS:
        unit.crew = build_unit(campaign.rules, unit.hull, unit.overlay).crew
        vessel.seats = {}
    campaign.upkeep.come_home(unit, vessel.marks, campaign.today)
    store(campaign, vessel, unit, vessel.name)
    return f"{vessel.name} goes to {vessel.fleet or 'the players'}"


def _secret(ctx: CampaignContext, order: Adjust) -> str:
    vessel = order.vessel(ctx.campaign)
    vessel.secret = yes_or_no(order.value or "yes").value
    if vessel.secret:
        # The table can no longer see the work on it, so its days pass for all.
        ctx.campaign.day = max(ctx.campaign.day, vessel.ready_on)
    else:
        vessel.ship = replace(vessel.ship, name=free_name(ctx.campaign, vessel.name, vessel))
    return f"{vessel.name} is {'a secret' if vessel.secret else 'known to all'}"


def _sails(ctx: CampaignContext, order: Adjust) -> str:
    return lay_up(ctx, order.vessel(ctx.campaign), not yes_or_no(order.value or "yes").value)


def _seat(ctx: CampaignContext, order: Adjust) -> str:
    campaign, vessel = ctx.campaign, order.vessel(ctx.campaign)
    seat = find(seat_choices(campaign.rules, vessel.unit(campaign.rules)), order.value, "seat").value.name
    with changing_crew(campaign, vessel):
        if order.player:
            vessel.seats[seat] = order.member(campaign).id
        else:
            vessel.seats.pop(seat, None)
    return f"{vessel.name}'s {seat} seat is {'filled' if order.player else 'freed'}"


def _figure(name: str) -> Adjuster:
    def edit(ctx: CampaignContext, order: Adjust) -> str:
        campaign, vessel = ctx.campaign, order.vessel(ctx.campaign)
        unit = vessel.unit(campaign.rules)
        edit_unit(campaign.rules, unit, {name: order.value}, order.overlay)
        with changing_crew(campaign, vessel):
            store(campaign, vessel, unit, vessel.name)
        return f"{vessel.name}'s {name} is set"

    return edit


_FOR_MONEY = [
    Adjustment("credits", "The purse: +5000 for a reward, -200 for a cost, or =5000 to set it", _credits),
    Adjustment("money", "Whether money is counted: yes or no", _money),
]

_FOR_ALL = [
    Adjustment("days", "How many go by", _days),
    Adjustment("stores", "Cargo and stores: +20 ore, -1 spare drive, or =0 ore", _stores),
    Adjustment("xp", "A player's: +3, or =12 to set it", _experience),
    Adjustment("deed", "Something that a player's character has done", _deed),
    Adjustment(ADD_SHIP, "A hull or a hangar ship; the option ship names it", _add_ship),
    Adjustment(ADD_SECRET_SHIP, "The same, but only you know of it", partial(_add_ship, secret=True)),
    Adjustment("remove-ship", "The ship leaves the campaign", _remove_ship),
    Adjustment("ship-name", "The ship's new name", _ship_name),
    Adjustment("seat", "Gives this seat of the ship to the player; with no player, frees it", _seat),
    Adjustment("sails", "Whether the ship goes into the next battle: yes or no", _sails),
    Adjustment("fleet", "The side whose standing fleet the ship is in, or players", _fleet),
    Adjustment("secret", "Whether only the GM and its crew know of the ship: yes or no", _secret),
    Adjustment(GIVE_RECORD, "Gives a loaded record, with its seats and ships, to the player", _give_record),
    Adjustment("campaign-name", "The campaign's new name", _name),
    Adjustment(_GM, "Whether the player is a GM: yes or no", _gm),
]

_FOR_EVENTS = [
    Adjustment("sides", "Of the next sign-up: Republic, Empire. Add (NPC) to one that players may not join", _sides),
    Adjustment("ban", "For how many events the player is banned; 0 lifts it", _ban),
    Adjustment("ban-length", "How many events a new ban lasts", _ban_length),
    Adjustment("give-ship", "The ship becomes the player's own", _give_ship),
]


def adjustments(campaign: Campaign) -> list[Choice[Adjuster]]:
    """The campaign's own, and then every figure of a ship that `/ship edit` takes."""
    game = campaign.rules
    usable = [*(_FOR_EVENTS if campaign.sign_ups else []), *(_FOR_MONEY if campaign.upkeep.currency else []), *_FOR_ALL]
    if ports := campaign.upkeep.ports:
        usable.append(Adjustment(SET_PORT, f"How fast work on the ships goes: {listed(ports)}", _port))
    figures = (field for field in fields(game, build_unit(game, game.space.hulls[0], {})) if field.key != "name")
    return [
        *(Choice(entry.run, entry.name, entry.name, entry.help) for entry in usable),
        *(Choice(_figure(field.key), field.key, field.name, f"A ship's: {field.note}") for field in figures),
    ]
