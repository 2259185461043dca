"""Wages, and the days of work by which they are counted."""

import pytest

from tests.rules.campaigns.test_purchases import (
    ADA,
    ARMORY,
    buy,
    merchant,
    owed,
    refit,
)
from tests.support.table import GM
from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.purchases import LayUp, PayWages, RepairAll, SellShip
from voidpost_rules.campaigns.wages import wages_owed
from voidpost_rules.core.basics.refusals import Refusal, Stale


def test_wages_are_owed_for_each_day_and_players_draw_only_stores():
    saga = merchant(days=10)
    assert wages_owed(saga.campaign, saga["Kestrel"], 10) == 10 * (2 * 120 + 20)
    assert saga.do(ADA, PayWages(saga["Kestrel"].id)).lines == [("Kestrel: wages to day 10", -2_600)]
    with pytest.raises(Stale, match="owed nothing"):
        saga.do(ADA, PayWages(saga["Kestrel"].id))


def test_a_ship_that_is_laid_up_pays_wages_only_while_it_is_worked_on():
    saga = merchant(hp=12, days=10)
    assert saga.do(GM, LayUp(saga["Kestrel"].id)).credits == -2_600
    buy(saga, "Repair 8 HP")
    saga.adjust("days", 100)
    assert saga.do(ADA, LayUp(saga["Kestrel"].id, laid_up=False)).credits == -8 * 260


@pytest.mark.parametrize(
    ("work", "days"), [(lambda saga: buy(saga, "Repair 8 HP"), 8), (lambda saga: refit(saga, ARMORY), 4)]
)
def test_work_on_a_ship_that_has_long_been_laid_up_pays_no_wages_for_its_idle_days(work, days):
    saga = merchant(hp=12, sails="no", days=100)
    work(saga)
    assert owed(saga) == days * 260


@pytest.mark.parametrize("hire", [lambda s: buy(s, "Hire a platoon of troops"), lambda s: s.adjust("troops", 1)])
def test_new_hands_are_paid_from_the_day_on_which_they_are_hired(hire):
    saga = merchant(days=100)
    hire(saga)
    assert owed(saga) == 100 * 260
    saga.adjust("days", 1)
    assert saga.do(ADA, PayWages(saga["Kestrel"].id)).credits == -101 * 260 - 1_200
    assert owed(saga) == 0


@pytest.mark.parametrize(
    "change", [lambda s: s.adjust("seat", "gunnery", player="Bo"), lambda s: refit(s, ("edit", "aboard", "5"), who=GM)]
)
def test_no_change_of_crew_alters_the_wages_of_earlier_days(change):
    saga = merchant(days=100)
    change(saga)
    assert owed(saga) == 100 * 260


def test_days_that_are_undone_take_their_wages_with_them_though_the_ship_was_edited_meanwhile():
    saga = merchant()
    mistake = saga.adjust("days", 3000)
    saga.adjust("hp", 10)
    saga.undo(mistake.number)
    assert owed(saga) == 0


@pytest.mark.parametrize(
    "then",
    [
        lambda saga: saga.do(ADA, RepairAll()),
        lambda saga: saga.do(ADA, PayWages(saga["Kestrel"].id)),
        lambda saga: saga.adjust("add-ship", "Corvette", "Heron"),
    ],
)
def test_days_are_undone_only_after_what_was_dated_by_them(then):
    saga = merchant(hp=12)
    mistake = saga.adjust("days", 100)
    later = then(saga)
    with pytest.raises(Refusal, match="Undo that first"):
        saga.undo(mistake.number)
    saga.undo(later.number)
    saga.undo(mistake.number)
    assert saga.campaign.today == 0


def test_a_sale_and_secret_work_are_undone_while_a_slower_ship_is_in_the_yard():
    saga = merchant(hp=1)
    saga.adjust("add-ship", "Corvette", "Heron")
    saga.adjust("add-secret-ship", "Corvette", "Wraith")
    for name in ("Heron", "Wraith"):
        saga.adjust("hp", 30, name)
    saga.do(ADA, RepairAll())
    saga.undo(saga.do(GM, RepairAll(saga["Wraith"].id)).number)
    sale = saga.do(ADA, SellShip(saga["Heron"].id))
    buy(saga, "Maintenance")
    saga.undo(sale.number)
    assert (saga["Heron"].ready_on, saga.campaign.today) == (5, 26)


def test_days_are_undone_though_wages_were_paid_ahead_before_them():
    saga = merchant(hp=1)
    saga.adjust("add-ship", "Corvette", "Heron")
    repairs = saga.do(ADA, RepairAll())
    saga.do(ADA, PayWages(saga["Heron"].id))
    saga.undo(repairs.number)
    saga.undo(saga.adjust("days", 30).number)
    assert saga.campaign.today == 0


def test_repairs_add_the_wages_that_their_estimate_showed():
    saga = merchant(aboard=2, days=10)
    saga.adjust("add-ship", "Corvette", "Heron")
    saga.adjust("hp", 30, "Heron")
    estimate = port.estimate(saga.campaign, port.in_port(saga.campaign))
    saga.do(ADA, RepairAll())
    assert port.estimate(saga.campaign, port.in_port(saga.campaign)).wages == estimate.wages + estimate.more_wages


def test_no_wages_are_owed_for_the_days_on_which_money_was_not_counted():
    saga = merchant(money="no", days=100)
    saga.adjust("money", "yes")
    saga.adjust("days", 1)
    saga.adjust("money", "yes")
    assert owed(saga) == 260


def test_days_are_not_undone_while_money_is_counted_from_their_end():
    saga = merchant(money="no")
    mistake = saga.adjust("days", 3000)
    saga.adjust("money", "yes")
    with pytest.raises(Refusal, match="dated by those days"):
        saga.undo(mistake.number)


def test_the_calendar_does_not_go_back_when_a_ship_that_was_worked_on_is_removed():
    saga = merchant(hp=12)
    buy(saga, "Repair 8 HP")
    saga.adjust("remove-ship")
    assert saga.campaign.today == 8


def test_the_days_of_work_on_a_ship_pass_for_all_when_it_is_made_a_secret():
    saga = merchant()
    saga["Kestrel"].ready_on = 9
    saga.adjust("secret", "yes", "Kestrel")
    assert saga.campaign.day == 9
