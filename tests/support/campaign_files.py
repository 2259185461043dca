"""A campaign with something of everything in it, and its export and loading, for tests that need no bot."""

from tests.support.campaigns import Saga
from tests.support.table import GM, MONDAY, actor
from voidpost.common.codes import replace_codes_in_json
from voidpost_rules.campaigns.adjustments import Adjust
from voidpost_rules.campaigns.files.loading import CampaignLoader
from voidpost_rules.campaigns.files.reading import read_campaign_file
from voidpost_rules.campaigns.files.validation import validated_packs
from voidpost_rules.campaigns.files.writing import CampaignOrigin, CampaignWriter
from voidpost_rules.campaigns.ledger import Revision
from voidpost_rules.core.commands.base import Character
from voidpost_rules.core.commands.overrides import SetHp, SetStatus
from voidpost_rules.packs import read_pack
from voidpost_rules.registry import GAMES, rule_set_of
from voidpost_rules.scenarios import shipped

PACK_TEXT = """name = "Rim Rules"
[[weapons]]
name = "Rift Gun"
damage = "2d10"
qualities = "AP 15, Clumsy"
[[hulls]]
name = "Skiff"
based-on = "Shuttle"
edit.max-hp = 19
edit.weapons = "Rift Gun"
"""
PACK = read_pack(PACK_TEXT)
VEX = Character(1234567890123456789, "Captain Vex")


def example_saga(rules="combined", first_battle=1):
    """Ann has flown the Kestrel through one battle. The GM has since added stores, a deed and the secret Wraith."""
    saga = Saga(rules)
    saga.battle_id = first_battle - 1
    table = saga.new_table()
    table.add("corvette", "Blue", "Kestrel")
    table.add("corvette", "Red", "Warden")
    table.join("Ann", "Kestrel", "all")
    table.start("Blue")
    table.gm(SetHp("Kestrel", "2"))
    table.gm(SetStatus("Warden", "hulk"))
    saga.end()
    saga.do(GM, Adjust("stores", "+20 ore", "Ann found it"))
    saga.do(GM, Adjust("deed", "Captain Vex tamed a star", "", player=actor("Bob")._replace(character=VEX)))
    saga.adjust("add-secret-ship", "corvette", "Wraith")
    saga.undo(saga.adjust("days", 3).number)
    if saga.campaign.money:
        saga.adjust("credits", "+500")
    if overlay := PACK.overlays.get(rule_set_of(saga.campaign.rules).id):
        saga.do(GM, Adjust("add-ship", "Skiff", "", "Mote", overlay=overlay))
    return saga


def write_campaign(saga, reader=GM):
    writer = CampaignWriter(saga.campaign, actor(reader).user, replace_codes_in_json)
    head = writer.head(CampaignOrigin("1", 1), [PACK])
    return head + writer.entries([(MONDAY, each.entry) for each in saga.revisions]) + writer.tail()


def load_campaign_file(data, loader=GM, original=None):
    """As a `Saga`, which can be played on."""
    export, entries = read_campaign_file(data)
    reader = CampaignLoader(export, actor(loader), "another key", original, replace_codes_in_json)
    saga = Saga()
    saga.revisions = [Revision(None, entry, []) for _, entry in reader.ledger(entries)]
    validated_packs(export.packs, replace_codes_in_json)
    saga.record(reader.last_entry())
    return saga


def play_on(saga):
    """One more battle, with whatever ships sail."""
    scenario = next(
        choice.value for choice in shipped() if GAMES[choice.value.rules].space is saga.campaign.rules.space
    )
    saga.next(scenario).start()
    saga.end()
