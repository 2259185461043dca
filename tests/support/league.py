"""A campaign of Intrepid events, played straight through the rules."""

from tests.support.campaigns import Saga
from tests.support.table import GM, actor
from voidpost_rules.campaigns.sign_ups import SignUpWithShip, new_event, open_sign_up
from voidpost_rules.snapshots import dump

BLUE, RED = 0, 1


class League(Saga):
    """Blue has the frigate Haven, and Red the frigate Warden."""

    def __init__(self, fleets=True):
        super().__init__("intrepid")
        self.adjust("sides", "Blue, Red")
        for name, side in (("Haven", "Blue"), ("Warden", "Red")) if fleets else ():
            self.adjust("add-ship", "frigate", name)
            self.adjust("fleet", side, name)

    def open(self, scenario=None):
        table = self.new_table()
        if scenario:
            table.battle = scenario.stage(actor(GM), "a secret", "intrepid")
            open_sign_up(self.campaign, table.battle, {}, is_generated=True)
        else:
            table.battle = new_event(self.campaign, actor(GM), "a secret", {})
        table.snapshot = dump(table.battle)
        return table

    def sign(self, who, hull="", name="", side=BLUE):
        """With no hull, in the ship of that name."""
        vessel = "" if hull else self[name].id
        self.table.do(who, SignUpWithShip(self.campaign, side, vessel, hull, name if hull else ""))

    def own(self, who):
        return [vessel.name for vessel in self.campaign.owned_by(self.campaign.member(actor(who).user))]

    def ban(self, who):
        return self.campaign.ban_of(actor(who).user)

    def quiet_event(self):
        self.open().start()
        self.end()

    @property
    def fleets(self):
        return {vessel.name: vessel.fleet for vessel in self.campaign.ships.values() if vessel.owner is None}
