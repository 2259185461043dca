"""A hosted event's sign-up: a set-up in which each player picks a side, and a ship of their own or a seat."""

from collections.abc import Iterator

from voidpost_rules.campaigns.balance import strengths
from voidpost_rules.campaigns.commands import CampaignCommand, CampaignContext, GmCampaignCommand
from voidpost_rules.campaigns.deployment import People, add_vessel, bring_campaign, set_up_context
from voidpost_rules.campaigns.line_up import line_up
from voidpost_rules.campaigns.standing import name_sides
from voidpost_rules.campaigns.state import MAX_OWN_SHIPS, Campaign, Vessel
from voidpost_rules.core.basics.names import find, fold, plain, tidy_name
from voidpost_rules.core.basics.refusals import Forbidden, Refusal, Stale
from voidpost_rules.core.commands.base import Actor, Command, add_person, known_unit
from voidpost_rules.core.commands.seating import Join, withdraw_own_ships
from voidpost_rules.core.commands.staging import EditShip, minding_stakes
from voidpost_rules.core.deployment.launching import Deployment, deploy
from voidpost_rules.core.deployment.naming import free_name
from voidpost_rules.core.deployment.sides import enlist, show_side
from voidpost_rules.core.flow.seats import leave_seats
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.plugin.sign_ups import SignUpRules
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.sign_ups import SignUp, SignUpSide
from voidpost_rules.core.state.units import Crew, Overlay, Unit
from voidpost_rules.engine import new_battle
from voidpost_rules.generator.verge import verge

_STRONGEST = 9999


def sides_for_event(campaign: Campaign) -> list[SignUpSide]:
    """Those that the GM named, or else those that have standing fleets. Empty if the GM has to be asked."""
    fleets = dict.fromkeys(vessel.fleet for vessel in campaign.ships.values() if vessel.fleet and not vessel.secret)
    return campaign.sides or ([SignUpSide(name) for name in fleets] if len(fleets) == 2 else [])


class NameSides(GmCampaignCommand, frozen=True):
    sides: list[SignUpSide]

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        return name_sides(ctx.campaign, self.sides)


class RetireShip(CampaignCommand, frozen=True):
    """A player gives up a ship of their own."""

    vessel: str

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        return f"{ctx.campaign.ships.pop(_own_vessel(ctx.campaign, actor, self.vessel).id).name} is retired"


def own_ships(campaign: Campaign, user: int) -> list[Vessel]:
    member = campaign.member(user)
    return campaign.owned_by(member) if member else []


def _own_vessel(campaign: Campaign, actor: Actor, key: str) -> Vessel:
    for vessel in own_ships(campaign, actor.user):
        if vessel.id == key:
            return vessel
    raise Stale("That ship is not yours, or is no longer in the campaign. Nothing was changed.")


def new_event(campaign: Campaign, gm: Actor, secret: str, people: People) -> Battle:
    """An empty board, but for the sides' standing fleets."""
    battle = new_battle(gm, secret, campaign.game, f"Event {campaign.next_chapter}")
    battle.sign_up = SignUp([side.copy() for side in sides_for_event(campaign)])
    for side in battle.sign_up.sides:
        show_side(battle, enlist(battle, side.name).name)
    first = next(side.name for side in battle.sign_up.sides if side.open)
    for vessel in campaign.sailing:
        add_vessel(set_up_context(battle), campaign, vessel, first)
    _bring_fleets(campaign, battle, battle.sign_up, people, placed=set())
    return battle


def open_sign_up(campaign: Campaign, battle: Battle, people: People, is_generated: bool = False) -> None:
    """On a scenario's set-up. Players may join the sides that it gives them, and it says what a fair balance is."""
    in_sight = [unit for unit in battle.units if not unit.hidden]
    crewed = {unit.side for unit in in_sight if unit.crew is Crew.PLAYERS}
    leads = {unit.side: unit.pose for unit in reversed(in_sight)}
    written = strengths(battle)
    sides = [
        SignUpSide(name, name in crewed or not crewed, leads[name], min(round(written.get(name, 0)), _STRONGEST))
        for name in (side.name for side in battle.sides if side.name in leads and not side.neutral)
    ]
    placed = {unit.id for unit in battle.units}
    battle.sign_up = SignUp(sides, lent=[unit.id for unit in in_sight] if is_generated else [])
    _bring_fleets(campaign, battle, battle.sign_up, people, placed)


def _bring_fleets(campaign: Campaign, battle: Battle, sign_up: SignUp, people: People, placed: set[int]) -> None:
    bring_campaign(campaign, battle, people)
    for unit in battle.units:
        if (side := sign_up.side(unit.side)) and not side.open:
            unit.joinable = False
    line_up(set_up_context(battle), sign_up, [unit for unit in battle.units if unit.id not in placed])


def sign_up_of(battle: Battle) -> SignUp:
    if battle.sign_up is None or battle.phase is not Phase.SETUP:
        raise Stale("The sign-up is closed. While the battle lasts, /join takes a free seat, and the GM can add ships.")
    return battle.sign_up


def open_side(battle: Battle, number: int) -> SignUpSide:
    sides = sign_up_of(battle).sides
    if not (0 <= number < len(sides) and sides[number].open):
        raise Forbidden("That side is not open to players. Pick one on the sign-up card.")
    return sides[number]


def sign_up_rules(campaign: Campaign) -> SignUpRules[Unit]:
    if campaign.sign_ups is None:
        raise Refusal(f"{campaign.name} keeps no ships for its players. Take a seat with /join.")
    return campaign.sign_ups


def _stand_down(ctx: CommandContext, person: Person, keeping: Unit | None = None) -> None:
    """They give up whatever they had signed up with."""
    for unit in ctx.battle.units:
        if unit is not keeping and (seats := unit.seats_of(person.id)):
            leave_seats(ctx, unit, seats, person)
    withdraw_own_ships(ctx, person, keeping)


class SignUpCommand(Command, frozen=True):
    def admit(self, battle: Battle, actor: Actor) -> None:
        sign_up_of(battle)


class SignUpAboard(SignUpCommand, frozen=True):
    """Takes a seat in place of whatever they had."""

    ship: str
    seat: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit, person = known_unit(ctx.battle, actor.user, self.ship), add_person(ctx.battle, actor)
        _stand_down(ctx, person, unit if unit.owned_by == person.id else None)
        Join(unit.callsign, self.seat).run(ctx, actor)
        line_up(ctx, sign_up_of(ctx.battle), [])


class SignUpWithShip(SignUpCommand, frozen=True):
    """Brings their own `vessel`, or else a new ship of this `hull`, in place of whatever they had."""

    campaign: Campaign
    side: int
    vessel: str = ""
    hull: str = ""
    name: str = ""
    overlay: Overlay = {}
    """The house entries that replace shipped ones, for a new ship."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        side, person = open_side(battle, self.side).name, add_person(battle, actor)
        own = (unit for unit in battle.units if unit.owned_by == person.id and unit.side == side)
        # The same choice again keeps the ship, and so its crew.
        unit = next((unit for unit in own if self._is_same(unit)), None)
        _stand_down(ctx, person, unit)
        new = []
        if unit is None:
            with minding_stakes(ctx):
                unit = self._launch(ctx, actor, side)
            unit.owned_by = person.id
            new.append(unit)
        elif self.name.strip() and tidy_name(self.name) != unit.name:
            EditShip(unit.callsign, "name", self._checked_name(battle)).run(ctx, actor)
        Join(unit.callsign).run(ctx, actor)
        line_up(ctx, sign_up_of(battle), new)

    def _is_same(self, unit: Unit) -> bool:
        return unit.vessel == self.vessel and (bool(self.vessel) or unit.hull == self.hull)

    def _launch(self, ctx: CommandContext, actor: Actor, side: str) -> Unit:
        if self.vessel:
            return add_vessel(ctx, self.campaign, _own_vessel(self.campaign, actor, self.vessel), side)
        if len(own_ships(self.campaign, actor.user)) >= MAX_OWN_SHIPS:
            raise Refusal(f"A player has at most {MAX_OWN_SHIPS} ships of their own. Fly one, or retire one first.")
        hull = find(plain(sign_up_rules(self.campaign).hulls), self.hull, "ship that a player may own").value
        name = self._checked_name(ctx.battle) if self.name.strip() else next(self._free_names(ctx.battle, hull))
        return deploy(ctx, Deployment(hull, side, name, crew=Crew.PLAYERS, overlay=self.overlay))[0]

    def _taken(self, battle: Battle) -> set[str]:
        """Those that all can see."""
        known = (vessel.name for vessel in self.campaign.ships.values() if not vessel.secret)
        return set(map(fold, (*known, *(unit.name for unit in battle.units if not unit.hidden))))

    def _checked_name(self, battle: Battle) -> str:
        name = tidy_name(self.name)
        if fold(name) in self._taken(battle):
            raise Refusal(f"There is already a ship called {name}. Pick another name.")
        return name

    def _free_names(self, battle: Battle, hull: str) -> Iterator[str]:
        taken = self._taken(battle)
        yield from (name for name in (*verge().ships, *verge().civilians) if fold(name) not in taken)
        yield free_name(battle, hull.capitalize())
