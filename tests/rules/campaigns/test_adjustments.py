"""The GM changes anything, and anything can be undone."""

import pytest
from msgspec.structs import replace

from tests.support.campaigns import Saga
from tests.support.table import actor
from voidpost_rules.campaigns.adjustments import Adjust
from voidpost_rules.campaigns.state import MAX_SHIPS
from voidpost_rules.campaigns.views import visible_campaign, visible_entries
from voidpost_rules.core.basics.refusals import Forbidden, Refusal


@pytest.fixture
def saga():
    saga = Saga("swn")
    saga.adjust("add-ship", "Patrol Boat", "Kestrel")
    saga.adjust("credits", "=1000")
    return saga


@pytest.mark.parametrize(
    ("typed", "purse"),
    [("+500", 1500), ("-1,200", -200), ("−200", 800), ("25 000", 26000), (" + 5 ", 1005), ("=0", 0)],
)
def test_credits_are_added_or_set(saga, typed, purse):
    saga.adjust("credits", typed)
    assert saga.campaign.purse == purse


@pytest.mark.parametrize("typed", ["", "lots", "1.5", "1,50", "+9999999999999"])
def test_what_is_no_sum_is_refused(saga, typed):
    with pytest.raises(Refusal):
        saga.adjust("credits", typed)


def test_stores_are_a_list_of_amounts(saga):
    for typed in ("+20 ore", "Spare drive", "-5 Ore", "3x medkit", "2 x medkit", "=0 spare drive"):
        saga.adjust("stores", typed)
    assert saga.campaign.stores == {"ore": 15, "medkit": 5}
    with pytest.raises(Refusal, match="from 0 to"):
        saga.adjust("stores", "-16 ore")


@pytest.mark.parametrize(
    ("what", "value", "player"),
    [
        ("credits", "-300", None),
        ("money", "no", None),
        ("days", "30", None),
        ("stores", "+1 ore", None),
        ("xp", "+3", "Ann"),
        ("deed", "Saved the convoy", "Ann"),
        ("remove-ship", "", None),
        ("ship-name", "Heron", None),
        ("seat", "bridge", "Ann"),
        ("sails", "no", None),
        ("fleet", "Navy", None),
        ("secret", "yes", None),
        ("campaign-name", "Core Run", None),
        ("hp", "3", None),
        ("weapons", "2 Sandthrower", None),
    ],
)
def test_each_adjustment_changes_something_and_can_be_undone(saga, what, value, player):
    def story(campaign):
        return replace(campaign, revision=0, members=[])

    before = story(saga.campaign)
    entry = saga.adjust(what, value, player=player)
    assert story(saga.campaign) != before
    saga.undo(entry.number)
    assert story(saga.campaign) == before


def test_an_entry_is_undone_past_others_unless_they_changed_the_same_thing(saga):
    first = saga.adjust("hp", 3)
    saga.adjust("stores", "+1 ore")
    second = saga.adjust("hp", 4)
    with pytest.raises(Refusal, match="Kestrel has changed since"):
        saga.undo(first.number)
    saga.undo(second.number)
    saga.undo(first.number)
    assert (saga.unit("Kestrel").hp, saga.campaign.stores) == (25, {"ore": 1})


def test_only_the_gm_adjusts_or_undoes_another_persons_entry(saga):
    with pytest.raises(Forbidden):
        saga.do("Ann", Adjust("credits", "+5", ""))
    with pytest.raises(Forbidden):
        saga.undo(saga.entry.number, "Ann")


def test_a_moderator_can_name_a_gm_and_nothing_else(saga):
    moderator = actor("Mo", moderator=True)
    with pytest.raises(Forbidden):
        saga.do(moderator, Adjust("credits", "+5", ""))
    saga.do(moderator, Adjust("gm", "", "", player=actor("Ann")))
    saga.do("Ann", Adjust("gm", "no", "", player=actor("Gwen")))
    with pytest.raises(Refusal, match="needs a GM"):
        saga.do("Ann", Adjust("gm", "no", "", player=actor("Ann")))


def test_a_secret_ship_is_in_no_players_view_from_the_first(saga):
    def seen():
        entries = [revision.entry for revision in saga.revisions]
        ann = actor("Ann").user
        return visible_campaign(saga.campaign, ann).ships, visible_entries(saga.campaign, entries, ann)

    before = seen()
    saga.adjust("add-secret-ship", "Corvette", "Lurker")
    saga.adjust("fleet", "Pirates", "Lurker")
    hurt = saga.adjust("hp", 3, "Lurker")
    saga.undo(hurt.number)
    saga.adjust("remove-ship", "", "Lurker")
    assert seen() == before


def test_undoing_a_removal_cannot_pass_the_limit_on_ships():
    saga = Saga()
    saga.adjust("add-ship", "Corvette", "Heron")
    heron = saga["Heron"]
    removal = saga.adjust("remove-ship", ship="Heron").number
    saga.campaign.ships |= {str(number): heron for number in range(MAX_SHIPS)}
    with pytest.raises(Refusal, match="at most 200 ships"):
        saga.undo(removal)


def test_a_ship_cannot_be_brought_back_while_another_has_its_name():
    saga = Saga()
    saga.adjust("add-ship", "Corvette", "Heron")
    removal = saga.adjust("remove-ship", ship="Heron").number
    saga.adjust("add-ship", "Shuttle", "Heron")
    with pytest.raises(Refusal, match="Another ship is now called Heron"):
        saga.undo(removal)
    saga.adjust("ship-name", "Egret", "Heron")
    saga.undo(removal)
    assert saga.unit("Heron").hull == "Corvette"
