"""Jobs and sales, in a Free Merchant whose crew is Ada's."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.campaigns import Saga
from tests.support.table import GM
from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.purchases import BuyJob, BuyRefit, LayUp, RepairAll, SellShip
from voidpost_rules.campaigns.wages import wages_owed
from voidpost_rules.core.basics.refusals import Forbidden, Refusal, Stale
from voidpost_rules.packs import HouseRules
from voidpost_rules.shipyard import Shipyard

ADA = "Ada"
ARMORY = ("add", "Fittings", "Armory")
YARD = Shipyard(HouseRules("combined"))


def merchant(hull="Free Merchant", purse=1_000_000, **figures):
    saga = Saga()
    saga.adjust("add-ship", hull, "Kestrel")
    saga.adjust("seat", "bridge", player=ADA)
    saga.adjust("credits", f"={purse}")
    for name, value in figures.items():
        saga.adjust(name, value)
    return saga


def jobs(saga, name="Kestrel"):
    return {job.title: (job.price, job.days) for job in port.jobs_for(saga.campaign, saga[name])}


def buy(saga, title, who=ADA, name="Kestrel"):
    job = next(job for job in port.jobs_for(saga.campaign, saga[name]) if job.title == title)
    return saga.do(who, BuyJob(saga[name].id, job.key))


def defects(saga, name="Kestrel"):
    docked = port.dock(saga.campaign, saga[name])
    return saga.campaign.upkeep.defects(docked.ship, docked.as_new, docked.marks, docked.today)


def refit(saga, *changes, who=ADA):
    """Each change is a method of the shipyard and its arguments."""
    design = before = port.design_of(saga["Kestrel"])
    for method, *arguments in changes:
        design = getattr(YARD, method)(design, *arguments)
    return saga.do(who, BuyRefit(saga["Kestrel"].id, before, design))


def test_a_new_campaign_has_an_opening_purse():
    assert Saga().entry.lines == [("Opening purse", 100_000)]
    assert Saga("intrepid").entry.lines == []


@pytest.mark.parametrize(
    ("hull", "figures", "title", "price", "days"),
    [
        ("Free Merchant", {"hp": 12}, "Repair 8 HP", 8_000, 8),
        ("Corvette", {"hp": 31}, "Repair 9 HP", 9_000, 5),
        ("Free Merchant", {"hp": 17, "skill": 0}, "Repair 3 HP", 3_000, 3),
        ("Corvette", {"weapons": "Plasma Beam (disabled)"}, "Repair the Plasma Beam", 175_000, 7),
        ("Corvette", {"weapons": "Plasma Beam (disabled)"}, "Jury-rig the Plasma Beam", 70_000, 3),
        ("Corvette", {"weapons": "Plasma Beam (jury-rigged)"}, "Repair the Plasma Beam", 175_000, 7),
        ("Corvette", {"weapons": "Plasma Beam (destroyed)"}, "Replace the Plasma Beam", 700_000, 28),
        ("Corvette", {"weapons": "Needle Gun (2d6, destroyed)"}, "Replace the Needle Gun", 200_000, 8),
        ("Corvette", {"fittings": "Boarding Tubes (disabled)"}, "Repair the Boarding Tubes", 12_500, 1),
        ("Fleet Cruiser", {"drive": "1/3"}, "Repair the drive", 125_000, 5),
        ("Free Merchant", {"drive": "destroyed/1"}, "Replace the drive", 100_000, 4),
        (
            "Heavy Frigate",
            {"weapons": "Torpedo Launcher (ammo 6)"},
            "Load 10 rounds for the Torpedo Launcher",
            25_000,
            0,
        ),
        ("Corvette", {"aboard": 26}, "Hire 4 crew", 12_000, 0),
        ("Free Merchant", {"cargo": 100}, "Make good 60 tons of lost cargo", 6_000, 0),
        ("Free Merchant", {}, "Hire a platoon of troops", 30_000, 0),
        ("Free Merchant", {"days": 180}, "Maintenance", 38_750, 7),
        ("Strike Fighter", {"days": 1}, "Maintenance", 15_000, 1),
    ],
)
def test_a_job_costs_what_it_showed(hull, figures, title, price, days):
    saga = Saga()
    saga.adjust("add-ship", hull, "Kestrel")
    saga.adjust("credits", "=1000000")
    for name, value in figures.items():
        saga.adjust(name, value)
    today = saga.campaign.today
    assert jobs(saga)[title] == (price, days)
    assert buy(saga, title, GM).lines == [(f"Kestrel: {title}", -price)]
    assert saga.campaign.today == today + days
    assert defects(saga) == (["Plasma Beam jury-rigged"] if "Jury" in title else [])
    assert saga.unit("Kestrel").hp == saga.unit("Kestrel").max_hp


@pytest.mark.parametrize(
    ("kind", "fittings", "days"),
    [
        ("usual", "none", [5, 7, 3, 7, 4]),
        ("urgent", "none", [5, 4, 3, 7, 2]),
        ("emergency", "none", [5, 2, 3, 7, 1]),
        ("no yard", "none", [20, 28, 3, 28, 16]),
        ("no yard", "Mobile Factory", [5, 7, 3, 7, 4]),
        ("no yard", "Mobile Factory (disabled)", [20, 28, 3, 28, 16]),
    ],
)
def test_the_port_changes_the_days_of_work_and_not_its_price(kind, fittings, days):
    saga = merchant("Corvette", hp=31, weapons="Plasma Beam (disabled)", fittings=fittings, days=1)
    titles = ["Repair 9 HP", "Repair the Plasma Beam", "Jury-rig the Plasma Beam", "Maintenance"]
    usual = jobs(saga)
    saga.adjust("port", kind)
    assert [jobs(saga)[title] for title in titles] == [
        (usual[title][0], n) for title, n in zip(titles, days[:4], strict=True)
    ]
    assert (refit(saga, ARMORY, who=GM).credits, saga.campaign.today) == (-100_000, 1 + days[4])


def test_a_ships_page_says_when_it_is_away_from_a_yard():
    saga = merchant(port="no yard")
    assert "away from a yard" in saga.campaign.upkeep.remarks(port.dock(saga.campaign, saga["Kestrel"]))[-1]


def test_a_short_purse_is_offered_some_of_the_hp():
    saga = merchant(purse=3_500, hp=12)
    with pytest.raises(Refusal, match="costs 8,000 credits, and the purse holds 3,500"):
        buy(saga, "Repair 8 HP")
    buy(saga, "Repair 3 HP")
    assert (saga.unit("Kestrel").hp, saga.campaign.purse) == (15, 500)


def test_everything_is_a_line_for_each_job_and_ships_are_worked_on_side_by_side():
    saga = merchant(hp=12, weapons="Multifocal Laser (disabled)")
    saga.adjust("add-ship", "Corvette", "Heron")
    saga.adjust("hp", 30, "Heron")
    estimate = port.estimate(saga.campaign, port.in_port(saga.campaign))
    assert (estimate.price, estimate.days) == (43_000, 9)
    assert saga.do(ADA, RepairAll()).lines == [
        ("Kestrel: Repair 8 HP", -8_000),
        ("Kestrel: Repair the Multifocal Laser", -25_000),
        ("Heron: Repair 10 HP", -10_000),
    ]
    assert (saga["Kestrel"].ready_on, saga["Heron"].ready_on, saga.campaign.today) == (9, 5, 9)
    with pytest.raises(Stale, match="Nothing needs"):
        saga.do(ADA, RepairAll())


def test_everything_on_a_short_purse_jury_rigs_what_it_cannot_repair():
    saga = merchant(purse=20_000, hp=12, weapons="Multifocal Laser (disabled)")
    assert saga.do(ADA, RepairAll()).title == "Partly repaired Kestrel"
    assert (defects(saga), saga.campaign.purse) == (["Multifocal Laser jury-rigged"], 2_000)


def test_everything_leaves_out_ships_that_are_laid_up():
    saga = merchant(hp=12, sails="no")
    with pytest.raises(Stale):
        saga.do(ADA, RepairAll())
    assert saga.do(ADA, RepairAll(saga["Kestrel"].id)).credits == -8_000


def test_with_money_off_all_is_free():
    saga = merchant(purse=0, hp=12, money="no")
    assert jobs(saga)["Repair 8 HP"] == (0, 8)
    assert not saga.do(ADA, RepairAll()).lines
    assert not refit(saga, ("add", "Fittings", "Armory")).lines
    assert (saga.unit("Kestrel").hp, saga.campaign.purse) == (20, 0)


def test_a_stranger_buys_nothing_and_a_player_only_for_the_players_fleet():
    saga = merchant(hp=12)
    saga.adjust("add-ship", "Corvette", "Heron")
    saga.adjust("hp", 30, "Heron")
    saga.adjust("fleet", "Regency", "Heron")
    with pytest.raises(Forbidden, match="Only the crew"):
        saga.do("Cleo", RepairAll())
    with pytest.raises(Forbidden, match="belongs to Regency"):
        buy(saga, "Repair 10 HP", name="Heron")
    assert not buy(saga, "Repair 10 HP", GM, "Heron").lines
    assert (saga.unit("Heron").hp, saga.campaign.today) == (40, 0)


def test_a_secret_ship_is_not_there_for_a_player_to_work_on():
    saga = merchant()
    saga.adjust("add-secret-ship", "Corvette", "Ghost")
    with pytest.raises(Stale, match="no longer in the campaign"):
        saga.do(ADA, SellShip(saga["Ghost"].id))


def owed(saga):
    return wages_owed(saga.campaign, saga["Kestrel"], saga.campaign.today)


def test_a_player_cannot_undo_their_way_to_having_no_ship_that_sails():
    saga = merchant()
    saga.adjust("add-ship", "Shuttle", "Gig")
    saga.adjust("sails", "no", "Gig")
    sent_out = saga.do(ADA, LayUp(saga["Gig"].id, laid_up=False))
    saga.do(ADA, SellShip(saga["Kestrel"].id))
    with pytest.raises(Refusal, match="no ship to sail"):
        saga.undo(sent_out.number, ADA)


def test_only_the_gm_parts_with_the_last_ship_that_sails():
    saga = merchant()
    for command in (LayUp, SellShip):
        with pytest.raises(Refusal, match="only ship that sails"):
            saga.do(ADA, command(saga["Kestrel"].id))
    assert saga.do(GM, SellShip(saga["Kestrel"].id)).credits == 387_500
    assert not saga.campaign.ships


def test_repairs_add_no_more_to_a_sale_than_they_cost():
    saga = merchant(hp=5, weapons="Multifocal Laser (disabled), Sandthrower (destroyed)", drive="0/2")
    worth = port.sale_price(saga.campaign, saga["Kestrel"])
    spent = -saga.do(ADA, RepairAll()).credits
    assert worth < port.sale_price(saga.campaign, saga["Kestrel"]) <= worth + spent


def test_a_sale_whose_money_is_spent_cannot_be_undone_by_a_player():
    saga = merchant(purse=0, hp=12)
    saga.adjust("add-ship", "Shuttle", "Gig")
    sale = saga.do(ADA, SellShip(saga["Gig"].id))
    saga.do(ADA, RepairAll())
    with pytest.raises(Refusal, match="has been spent"):
        saga.undo(sale.number, ADA)


def _worth(saga):
    return saga.campaign.purse + sum(port.sale_price(saga.campaign, each) for each in saga.campaign.ships.values())


_PARTS = [("Weapons", "Sandthrower"), ("Weapons", "Multifocal Laser"), ("Fittings", "Drive-2"), ("Fittings", "Armory")]


@settings(max_examples=25, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["job", "all", "add", "remove", "sell", "undo"]), st.integers(0, 99)), max_size=12
    )
)
def test_any_run_of_purchases_and_undos_keeps_the_ledger_right_and_makes_no_money(steps):
    """`Saga` checks at each entry that the purse is the sum of the ledger."""
    saga = merchant(purse=60_000, hp=5, weapons="Multifocal Laser (disabled), Sandthrower (destroyed)", drive="0/2")
    saga.adjust("add-ship", "Shuttle", "Gig")
    start, first, gig, standing = saga.campaign, _worth(saga), saga["Gig"].id, []
    for step, pick in steps:
        try:
            if step == "undo" and standing:
                saga.undo(number := standing[pick % len(standing)], ADA)
                standing.remove(number)
                continue
            if step in ("add", "remove"):
                refit(saga, (step, *_PARTS[pick % len(_PARTS)]))
            elif step == "job":
                titles = list(jobs(saga))
                buy(saga, titles[pick % len(titles)])
            else:
                saga.do(ADA, SellShip(gig) if step == "sell" else RepairAll())
        except Refusal:
            continue
        standing.append(saga.entry.number)
        assert _worth(saga) <= first
    for number in reversed(standing):
        saga.undo(number)
    assert (saga.campaign.purse, saga.campaign.ships) == (start.purse, start.ships)
