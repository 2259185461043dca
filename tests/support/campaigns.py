"""A campaign played straight through the rules, and the same on the simulated server."""

from tests.support.table import GM, Table, actor
from voidpost.storage import campaigns
from voidpost_rules.campaigns.adjustments import Adjust
from voidpost_rules.campaigns.commands import UndoEntry, apply_to_campaign, new_campaign
from voidpost_rules.campaigns.deployment import bring_campaign
from voidpost_rules.campaigns.ledger import Undoable
from voidpost_rules.campaigns.settlement import settle
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.snapshots import dump


class Saga:
    """`table` is its channel's battle, and `revisions` its ledger."""

    def __init__(self, rules="combined"):
        self.revisions = [new_campaign(actor(GM), "a key", "Rim Run", rules)]
        self.table, self.battle_id = None, 0

    @property
    def campaign(self):
        return self.revisions[-1].campaign

    @property
    def entry(self):
        return self.revisions[-1].entry

    def __getitem__(self, name):
        return next(vessel for vessel in self.campaign.ships.values() if vessel.name == name)

    def unit(self, name):
        return self[name].unit(self.campaign.rules)

    def record(self, revision):
        self.revisions.append(revision)
        assert self.campaign.purse == sum(each.entry.credits for each in self.revisions) == self.entry.balance
        return self.entry

    def do(self, who, command):
        battle = self.table and self.table.battle
        asker = actor(who) if isinstance(who, str) else who
        return self.record(apply_to_campaign(self.campaign, command, asker, battle, self.battle_id))

    def adjust(self, what, value="", ship="", player=None):
        return self.do(GM, Adjust(what, str(value), "", ship, player and actor(player)))

    def undoable(self, number):
        return Undoable(*self.revisions[number - 1][1:])

    def undo(self, number, who=GM):
        return self.do(who, UndoEntry([self.undoable(number)]))

    def new_table(self, rules=""):
        self.table, self.battle_id = Table(rules or self.campaign.game), self.battle_id + 1
        return self.table

    def next(self, scenario):
        table = self.new_table()
        table.battle = scenario.stage(actor(GM), "a secret", self.campaign.game)
        people = {member.user: actor(member.name) for member in self.campaign.members}
        bring_campaign(self.campaign, table.battle, people)
        table.snapshot = dump(table.battle)
        table.history = [table.snapshot]
        return table

    def end(self, winner=""):
        self.table.gm(End(winner=winner))
        return self.record(settle(self.campaign, self.table.battle, self.battle_id))


async def campaign_of(server, channel=None):
    return (await campaigns.latest(server.bot.database, (channel or server.channel).id)).campaign


async def ledger_of(server, channel=None):
    """Every entry. Their sum is checked against the purse."""
    stored = await campaigns.latest(server.bot.database, (channel or server.channel).id)
    entries = [each.entry async for page in campaigns.pages(server.bot.database, stored) for each in page]
    assert sum(entry.credits for entry in entries) == stored.campaign.purse
    return entries


async def first_battle(server, rules="combined", end=True):
    """Rim Run begins with a skirmish, from which the Kestrel comes home with 12 HP and the Magpie not at all."""
    await server.gm.slash("campaign new", name="Rim Run", rules=rules)
    await server.skirmish(rules)
    await server.gm.slash("gm hp", ship="Kestrel", value=12)
    await server.gm.slash("gm status", ship="Magpie", status="destroyed")
    if end:
        await server.gm.slash("battle end")
