"""Taking a seat after the launch of a battle with no GM, and keeping the sides of a duel apart."""

import pytest

from tests.support.quick_table import QuickTable, crew, duel
from tests.support.table import actor
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.ordering import PassTurn
from voidpost_rules.core.commands.quick_play import (
    CallVote,
    JoinTable,
)
from voidpost_rules.core.commands.seating import Away, Join, Leave
from voidpost_rules.core.state.events import Who
from voidpost_rules.core.state.messages import Alert, AlertReason
from voidpost_rules.core.state.quick_play import Mode, Motion
from voidpost_rules.core.views import Audience, visible_battle


def admit(table, who, by):
    table.do(who, JoinTable())
    table.vote(by, True)


def kept_orders_seen(table, who):
    seen = visible_battle(table.game, table.battle, Audience.of(table.battle, actor(who).user))
    return [unit.name for unit in seen.units if unit.kept]


def test_a_latecomer_gets_one_of_a_crewmates_seats_but_neither_helm_nor_guns():
    table = crew("Ann")
    table.do("Bob", JoinTable())
    assert {"Kestrel bridge", "Kestrel gunnery"} <= set(table.seats("Ann"))
    assert (len(table.seats("Ann")), len(table.seats("Bob")), table.owing) == (4, 1, ["Ann", "Bob"])


def test_a_latecomer_costs_nobody_a_kept_order():
    table = duel("Ann", "Bob")
    admit(table, "Cy", by="Ann")
    table.do("Bob", PassTurn(keep=True))
    kept = table["Magpie"].kept
    admit(table, "Di", by="Bob")
    assert kept and table["Magpie"].kept == kept
    assert (len(table.seats("Bob")), table.seats("Di")) == (5, ["Magpie crew"])


def test_a_latecomer_takes_a_second_fighter_and_is_refused_when_there_is_none():
    table = QuickTable("intrepid", "Ann")
    table.stage.add("fighter", "Blue", "Wing", count=2, crew="players")
    table.stage.add("fighter", "Red")
    table.launch().do("Bob", JoinTable())
    assert (table.seats("Ann"), table.seats("Bob")) == (["Wing 1 pilot"], ["Wing 2 pilot"])
    with pytest.raises(Refusal, match="No seat is open"):
        table.do("Cy", JoinTable())


def test_nobody_collects_spare_seats_for_their_actions():
    table = duel("Ann", "Bob")
    with pytest.raises(Refusal, match="has no other"):
        table.do("Ann", Join("Kestrel", "crew"))
    table.do("Ann", Leave())
    with pytest.raises(Refusal, match="filled first"):
        table.do("Ann", Join("Kestrel", "crew"))
    table.do("Ann", Join("Kestrel", "all"))
    table.do("Cy", Join("Kestrel", "crew"))
    table.vote("Ann", True)
    assert len(table.seats("Cy")) == 1


def test_a_duel_keeps_its_sides_even_and_nobody_changes_sides():
    table = duel("Ann", "Bob", "Cy")
    with pytest.raises(Refusal, match="more players already"):
        table.do("Di", Join("Kestrel", "hand"))
    admit(table, "Di", by="Bob")
    table.do("Bob", Leave())
    with pytest.raises(Refusal, match="Nobody changes sides"):
        table.do("Bob", Join("Kestrel", "hand"))
    table.do("Bob", JoinTable())
    assert [table.person(name).side for name in ("Ann", "Bob", "Cy", "Di")] == ["Blue", "Red", "Blue", "Red"]


@pytest.mark.parametrize("join", [JoinTable(), Join("Kestrel", "crew")])
def test_a_latecomer_to_a_duel_sees_nothing_until_that_side_says_yes(join):
    table = duel("Ann", "Bob")
    table.passes("Ann")
    table.order("Ann", "bridge evade")
    for _ in range(2):
        table.do("Cy", join)
    assert (table.seats("Cy"), kept_orders_seen(table, "Cy"), len(table.battle.cards)) == ([], [], 1)
    for outsider in ("Bob", "Cy"):
        with pytest.raises(Forbidden):
            table.vote(outsider, True)
    table.vote("Ann", True)
    assert table.seats("Cy") and kept_orders_seen(table, "Cy") == ["Kestrel"]
    assert Alert(AlertReason.ADMITTED, who=Who.of(table["Kestrel"]), people=[2]) in table.events


def test_silence_lets_no_latecomer_in_even_when_the_whole_side_is_away():
    table = duel("Ann", "Bob")
    table.wait(37)
    table.do("Cy", Join("Kestrel", "crew"))
    assert table.card("vote")
    table.wait(37)
    assert not (table.card("vote") or table.seats("Cy") or table.person("Cy").side)


def test_a_side_hears_one_latecomer_at_a_time_and_each_once_a_round():
    table = duel("Ann", "Bob")
    table.do("Cy", JoinTable())
    with pytest.raises(Refusal, match="Someone else is asking"):
        table.do("Di", Join("Kestrel", "crew"))
    table.vote("Ann", False)
    table.do("Cy", JoinTable())
    table.vote("Bob", False)
    with pytest.raises(Refusal, match="said no"):
        table.do("Cy", JoinTable())
    with pytest.raises(Refusal, match="pressing Join"):
        table.do("Ann", CallVote(Motion.ADMIT))


def test_a_side_that_everyone_has_left_takes_a_latecomer_at_once_with_none_of_its_old_orders():
    table = duel("Ann", "Bob")
    table.order("Bob", "bridge evade")
    table.do("Bob", Leave())
    table.do("Cy", JoinTable())
    assert (len(table.seats("Cy")), kept_orders_seen(table, "Cy")) == (5, [])


def test_a_request_to_join_carries_no_secrets_across_by_way_of_a_deputy():
    table = duel("Ann", "Bob")
    table.do("Cy", JoinTable())
    table.do("Bob", Away(actor("Cy")))
    assert not table.card("vote") and table.person("Cy").side == "Red"
    table.do("Bob", Away(back=True))
    table.do("Di", Join("Kestrel", "crew"))
    table.do("Di", Away(actor("Bob")))
    table.vote("Ann", True)
    table.passes("Ann")
    table.passes("Di")
    table.order("Ann", "bridge evade")
    assert (kept_orders_seen(table, "Di"), kept_orders_seen(table, "Bob")) == (["Kestrel"], [])


def test_whoever_leaves_a_side_sees_no_more_orders_and_cannot_ask_the_other():
    table = duel("Ann", "Bob", "Cy", "Di")
    table.order("Bob", "bridge evade")
    table.do("Di", Leave())
    with pytest.raises(Refusal, match="Nobody changes sides"):
        table.do("Di", Join("Kestrel", "crew"))
    assert kept_orders_seen(table, "Di") == [] and not table.card("vote")


def test_no_deputy_crosses_the_sides_of_a_duel():
    table = QuickTable("swn", "Ann", "Bob", "Cy", mode=Mode.DUEL)
    with pytest.raises(Refusal, match="dealt at its launch"):
        table.do("Ann", Away(actor("Bob")))
    table.launch().do("Cy", Leave())
    for who, deputy in (("Bob", "Cy"), ("Cy", "Bob")):
        with pytest.raises(Refusal, match="another side"):
            table.do(who, Away(actor(deputy)))
    table.do("Ann", Away(actor("Cy")))
    assert table.owing == ["Cy"]
