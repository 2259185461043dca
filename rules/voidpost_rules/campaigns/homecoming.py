"""What becomes of a battle's ships in its campaign: each is kept as it now is, taken as a prize, or lost."""

from voidpost_rules.campaigns.commands import CampaignContext, enrol
from voidpost_rules.campaigns.crews import seats_held, troops_at_home
from voidpost_rules.campaigns.fleets import free_name, move_to_fleet, new_vessel, store
from voidpost_rules.campaigns.state import MAX_SHIPS, Campaign, Chapter, Vessel
from voidpost_rules.campaigns.wages import pay_wages
from voidpost_rules.core.flow.results import BattleResult
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew, Sight, Unit


def _of_players_fleet(campaign: Campaign, units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if (vessel := campaign.ships.get(unit.vessel)) and vessel.fleet == PLAYERS_FLEET]


def players_sides(campaign: Campaign, battle: Battle) -> set[str]:
    """The sides that brought the players' fleet, and their allies, so an enemy whom a guest flies stays an enemy.

    In a battle with none of that fleet, they are the sides that brought any players' ship.
    """
    new = [unit for unit in battle.units if unit.came_as_players and unit.vessel not in campaign.ships]
    brought = {unit.first_side for unit in _of_players_fleet(campaign, battle.units) or new}
    return {ally for side in battle.sides if side.name in brought for ally in battle.allied(side.name)}


class Homecoming:
    """Changes the campaign's ships, and writes the losses and the prizes into the battle's chapter."""

    def __init__(self, ctx: CampaignContext, battle: Battle, result: BattleResult, chapter: Chapter) -> None:
        self.ctx = ctx
        self.campaign = ctx.campaign
        self.battle = battle
        self.result = result
        self.chapter = chapter
        self.seats = seats_held(battle)
        self.ours = players_sides(ctx.campaign, battle)
        self.are_stand_ins = bool(ctx.campaign.sailing) and not _of_players_fleet(ctx.campaign, battle.units)
        """The players flew other ships in place of the campaign's. Those are laid up until someone sends them out."""

    def bring_home(self, ships: list[Unit]) -> dict[str, Unit]:
        """Returns those that are kept, by vessel."""
        campaign = self.campaign
        known = {ship.id: campaign.ships[ship.vessel] for ship in ships if ship.vessel in campaign.ships}
        set_out = {number: vessel.unit(campaign.rules).troops for number, vessel in known.items()}
        troops = troops_at_home(self.battle, self.result, ships, set_out)
        kept = {}
        # The campaign's own come first, so that their losses make room for prizes.
        for ship in sorted(ships, key=lambda ship: ship.id not in known):
            unit = ship.copy()
            unit.troops = troops[ship.id]
            if vessel := self._settle(unit, known.get(ship.id)):
                kept[vessel.id] = ship
        return kept

    def _settle(self, ship: Unit, vessel: Vessel | None) -> Vessel | None:
        """Changes `ship`, which is a copy. Returns its vessel if the campaign keeps it."""
        campaign = self.campaign
        if vessel:
            pay_wages(self.ctx, vessel)
        holder = campaign.upkeep.holder(self.battle, self.result, ship)
        is_taken = holder not in (None, ship.first_side)
        fleet = None if holder is None else self._fleet(ship, vessel, holder)
        # Room was set aside at the start only for the players' ships.
        needs_room = not vessel and (is_taken or fleet != PLAYERS_FLEET)
        if fleet is None or (needs_room and len(campaign.ships) >= MAX_SHIPS):
            self._lose(ship, vessel)
            return None
        vessel = vessel or self._new_vessel(ship, fleet)
        self._keep(ship, vessel, fleet)
        if is_taken:
            self._take_as_prize(ship, vessel)
        else:
            held = self.seats.get(ship.id, {})
            seated = {seat: enrol(campaign, person.user, person.own_name).id for seat, person in held.items()}
            vessel.seats = self._absentees(vessel) | seated
        return vessel

    def _fleet(self, ship: Unit, vessel: Vessel | None, holder: str) -> str | None:
        """The fleet that has the ship now that the side `holder` has it; None if the campaign keeps no such fleet."""
        is_taken = holder != ship.first_side
        if vessel and not is_taken:
            return vessel.fleet
        if self.campaign.sign_ups:
            return holder
        return PLAYERS_FLEET if holder in self.ours and (is_taken or ship.came_as_players) else None

    def _lose(self, ship: Unit, vessel: Vessel | None) -> None:
        """An event's story tells of every fleet's losses, and a crew's only of its own."""
        if self.campaign.sign_ups:
            is_told = vessel is not None or ship.came_as_players
        elif vessel:
            is_told = vessel.fleet == PLAYERS_FLEET
        else:
            is_told = ship.came_as_players and ship.first_side in self.ours
        if is_told and not ship.hidden:
            self.chapter.lost.append(ship.name)
        self.campaign.ships.pop(ship.vessel, None)

    def _new_vessel(self, ship: Unit, fleet: str) -> Vessel:
        vessel = new_vessel(self.campaign, self.chapter.source_of(ship), ship)
        vessel.laid_up = fleet == PLAYERS_FLEET and self.are_stand_ins
        vessel.secret = True
        return vessel

    def _keep(self, ship: Unit, vessel: Vessel, fleet: str) -> None:
        campaign = self.campaign
        move_to_fleet(vessel, fleet)
        if fleet == PLAYERS_FLEET:
            ship.crew = Crew.PLAYERS
        campaign.upkeep.come_home(ship, vessel.marks, campaign.today)
        store(campaign, vessel, ship, free_name(campaign, ship.name, vessel))
        vessel.battles += 1
        # A ship that is new to the campaign is a secret too, unless the table has seen it plainly.
        vessel.secret &= ship.sight is not Sight.OPEN

    def _take_as_prize(self, ship: Unit, vessel: Vessel) -> None:
        vessel.prize = True
        vessel.secret = False
        vessel.seats = {}
        vessel.laid_up = vessel.fleet == PLAYERS_FLEET
        if not ship.hidden:
            self.chapter.gained.append(f"{vessel.name} for {vessel.fleet}" if vessel.fleet else vessel.name)

    def _absentees(self, vessel: Vessel) -> dict[str, int]:
        """Whoever was never in the battle keeps their seat, and so does anyone whom boarders turned out of it."""
        if self.campaign.tour or self.campaign.sign_ups or vessel.fleet != PLAYERS_FLEET:
            return {}
        came = {person.user for person in self.battle.people if person.user and not person.stranded}
        return {seat: member for seat, member in vessel.seats.items() if self.campaign.members[member].user not in came}
