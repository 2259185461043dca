"""An uploaded campaign is refused cleanly, or becomes one that can be shown, repaired, played and exported again."""

import itertools
import json
from contextlib import suppress
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.fuzzing import edits, fuzzer, mutations, phrases
from tests.support.campaign_files import example_saga, load_campaign_file, play_on, write_campaign
from tests.support.table import GM, MONDAY, actor
from voidpost.delivery.layout import Layout
from voidpost.presentation.campaign_button_ids import CampaignPage, ShowCampaign
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.card import campaign_card, last_summary, list_page
from voidpost.presentation.screens.campaign.ledger import ledger_page
from voidpost.presentation.screens.campaign.ledger_file import csv_rows
from voidpost.presentation.screens.campaign.ship import ship_page
from voidpost.storage.campaigns import StoredCampaign, StoredEntry
from voidpost_rules.campaigns.purchases import RepairAll
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.registry import GAMES

LISTS = (CampaignPage.SHIPS, CampaignPage.CREW, CampaignPage.STORY, CampaignPage.STORES)


@cache
def exported(rules):
    return write_campaign(example_saga(rules)).decode()


def show(saga, user):
    view = CampaignView.of(StoredCampaign(1, saga.campaign), user)
    entries = [StoredEntry(each.entry, MONDAY, False, False) for each in saga.revisions]
    screens = [campaign_card(view), last_summary(view), ledger_page(view, entries[-6:], 0, 1)]
    screens += [list_page(view, ShowCampaign(1, page)) for page in LISTS]
    for screen in [*screens, *(ship_page(view, key) for key in view.campaign.ships)]:
        Layout(screen, 0)
    assert list(csv_rows(view, entries, itertools.count(1)))


def is_accepted(text):
    try:
        saga = load_campaign_file(text.encode(errors="replace"))
    except Refusal as refusal:
        assert str(refusal)
        return False
    for user in (actor(GM).user, None):
        show(saga, user)
    load_campaign_file(write_campaign(saga))
    with suppress(Refusal):
        saga.do(GM, RepairAll())
    with suppress(Refusal):
        play_on(saga)
    return True


def test_the_fuzzers_start_from_good_files():
    assert all(is_accepted(exported(rules)) for rules in GAMES)


@fuzzer
@given(st.sampled_from(list(GAMES)).flatmap(lambda rules: mutations(lambda: json.loads(exported(rules)))))
def test_a_file_with_edited_values_is_refused_or_can_be_played(tree):
    is_accepted(json.dumps(tree))


@fuzzer
@given(st.data())
def test_a_file_with_edited_text_is_refused_or_can_be_played(data):
    is_accepted(data.draw(edits(exported("combined"), phrases("<@1>", "null", "[]", "{}", most=2))))
