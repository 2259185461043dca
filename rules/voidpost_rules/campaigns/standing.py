"""What a hosted event leaves behind: players' own ships, their bans, and the sides' standing fleets."""

from voidpost_rules.campaigns.commands import enrol
from voidpost_rules.campaigns.fleets import free_name, new_vessel, store
from voidpost_rules.campaigns.state import MAX_OWN_SHIPS, MAX_SHIPS, Campaign, Chapter, Member, Vessel
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.deployment.building import stock_of
from voidpost_rules.core.deployment.sides import checked_sides
from voidpost_rules.core.flow.results import BattleResult
from voidpost_rules.core.plugin.sign_ups import SignUpRules
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.sign_ups import SignUpSide
from voidpost_rules.core.state.units import Crew, Status, Unit

IN_DOCK = "in dock"
"""The mark of a hulk, which is laid up until it has sat out an event."""


def name_sides(campaign: Campaign, sides: list[SignUpSide]) -> str:
    """Returns the title of its entry."""
    campaign.sides = checked_sides(sides)
    return f"The sides are {listed((side.name for side in campaign.sides), 'and')}"


class Standing:
    """One event's settlement, before and after that of the ships which belong to fleets."""

    def __init__(self, campaign: Campaign, rules: SignUpRules[Unit], battle: Battle, result: BattleResult) -> None:
        self.campaign = campaign
        self.rules = rules
        self.battle = battle
        self.result = result

    def _owner(self, ship: Unit) -> Member | None:
        number = self.rules.owner(ship)
        person = None if number is None else self.battle.people[number]
        return enrol(self.campaign, person.user, person.own_name) if person and person.user else None

    def update_bans(self, ships: list[Unit]) -> list[str]:
        """Those who were banned have now sat out one more event. A new ban is as long as the stakes said.

        Returns the names of the ships that are no longer barred.
        """
        campaign, battle = self.campaign, self.battle
        if not battle.has_gm:
            return []
        banned = set(campaign.bans)
        campaign.bans = {member: events - 1 for member, events in campaign.bans.items() if events > 1}
        length = campaign.ban_length if battle.ban_length is None else battle.ban_length
        for ship in ships:
            if length and self.rules.incurs_ban(ship) and (owner := self._owner(ship)):
                campaign.bans[owner.id] = max(length, campaign.bans.get(owner.id, 0))
        freed = (vessel for vessel in campaign.ships.values() if vessel.owner in banned - set(campaign.bans))
        return [v.name for v in freed if not v.secret and self.rules.is_restricted(v.unit(campaign.rules))]

    def keep_own_ships(self, ships: list[Unit], chapter: Chapter) -> list[Unit]:
        """Returns those of the other ships that belong to a fleet, or may now join one."""
        others = []
        for ship in ships:
            vessel = self.campaign.ships.get(ship.vessel)
            owner = self._owner(ship)
            # A vessel loses its owner when they are erased, but it came to the event as theirs.
            is_own = (vessel.owner is not None or ship.owned_by is not None) if vessel else owner is not None
            holder = self.campaign.upkeep.holder(self.battle, self.result, ship)
            is_taken = holder not in (None, ship.first_side)
            if is_own and not (is_taken and self.rules.is_restricted(ship)):
                self._keep_own(ship, vessel or self._new_vessel(ship, owner, chapter))
            elif vessel:
                vessel.owner = None
                others.append(ship)
            elif self.battle.has_gm and (is_taken or self._is_asset(ship)):
                others.append(ship)
        return others

    def _is_asset(self, ship: Unit) -> bool:
        sign_up = self.battle.sign_up
        return self.rules.is_asset(ship) and not (sign_up and ship.id in sign_up.lent + sign_up.fillers)

    def _new_vessel(self, ship: Unit, owner: Member | None, chapter: Chapter) -> Vessel | None:
        """None if there is no room for it."""
        campaign = self.campaign
        if owner is None or len(campaign.owned_by(owner)) >= MAX_OWN_SHIPS or len(campaign.ships) >= MAX_SHIPS:
            return None
        vessel = new_vessel(campaign, chapter.source_of(ship), ship)
        vessel.give_to(owner)
        return vessel

    def _keep_own(self, ship: Unit, vessel: Vessel | None) -> None:
        """It comes back as new, even if it was lost."""
        if vessel:
            copy = ship.copy()
            self.campaign.upkeep.come_home(copy, vessel.marks, self.campaign.today)
            store(self.campaign, vessel, copy, free_name(self.campaign, ship.name, vessel))
            vessel.make_new()
            vessel.battles += 1

    def mend_fleets(self, fought: dict[str, Unit]) -> None:
        """`fought` is by vessel. Those are patched and rearmed, and those that sat out the event are made whole."""
        for vessel in self.campaign.ships.values():
            if vessel.id in fought:
                self._patch(vessel, fought[vessel.id])
            elif self.battle.has_gm:
                vessel.make_new()
                if vessel.marks.pop(IN_DOCK, 0):
                    vessel.laid_up = False

    def _patch(self, vessel: Vessel, ship: Unit) -> None:
        game = self.campaign.rules
        unit = vessel.unit_as_new(game)
        if vessel.fleet:
            # Players sign up afresh for each event, and its NPC crew flies it until they do.
            vessel.seats = {}
            unit.crew = stock_of(game, unit).crew if unit.crew is Crew.PLAYERS else unit.crew
        vessel.marks.pop(IN_DOCK, None)
        vessel.laid_up = ship.status is Status.HULK
        if vessel.laid_up:
            vessel.marks[IN_DOCK] = 1
        unit.hp = ship.hp if vessel.laid_up else self.rules.mended_hp(ship)
        store(self.campaign, vessel, unit, vessel.name)
