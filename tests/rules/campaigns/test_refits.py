"""Refits between battles: what they cost, and who may order them."""

import pytest

from tests.rules.campaigns.test_purchases import (
    ADA,
    YARD,
    defects,
    merchant,
    refit,
)
from tests.support.table import GM, actor
from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.purchases import BuyRefit
from voidpost_rules.core.basics.refusals import Forbidden, Refusal, Stale


def test_a_refit_costs_its_new_parts_less_a_trade_in():
    saga = merchant()
    entry = refit(saga, ("remove", "Weapons", "Multifocal Laser"), ("add", "Weapons", "Reaper Battery"))
    assert entry.lines == [("Kestrel: Fit Reaper Battery", -100_000), ("Kestrel: Trade in Multifocal Laser", 50_000)]
    assert (saga.campaign.today, defects(saga)) == (4, [])
    assert [gun.name for gun in saga.unit("Kestrel").weapons] == ["Sandthrower", "Reaper Battery"]


def test_a_refit_never_pays_out():
    assert refit(merchant(), ("remove", "Weapons", "Multifocal Laser")).credits == 0


def test_a_refit_mends_and_reloads_nothing():
    saga = merchant("Heavy Frigate", hp=30, aboard=80, drive="0/2")
    saga.adjust("weapons", "Plasma Beam, Plasma Beam (disabled), Torpedo Launcher (ammo 3)")
    wrong = defects(saga)
    again = [(step, "Weapons", gun) for gun in ("Plasma Beam", "Torpedo Launcher") for step in ("remove", "add")]
    magazines = [("add", "Weapons", "Ammo for Torpedo Launcher")] * 3
    entry = refit(saga, *again, *magazines, ("add", "Fittings", "Armory"), ("rename", "Osprey"))
    assert entry.lines == [("Osprey: Fit Armory", -100_000)]
    assert (defects(saga, "Osprey"), saga.unit("Osprey").hp) == (wrong, 30)


def test_the_broken_one_of_two_guns_is_taken_off_and_a_new_one_is_paid_in_full():
    saga = merchant("Corvette", weapons="Plasma Beam (destroyed), Plasma Beam")
    refit(saga, ("remove", "Weapons", "Plasma Beam"))
    assert defects(saga) == []
    assert refit(saga, ("add", "Weapons", "Plasma Beam")).credits == -700_000


def test_a_lesser_drive_is_as_broken_as_the_one_it_was():
    saga = merchant("Corvette", drive="destroyed/2")
    refit(saga, ("remove", "Fittings", "Drive-2"))
    assert defects(saga) == ["drive destroyed"]
    assert refit(saga, ("add", "Fittings", "Drive-2")).credits == -100_000
    assert defects(saga) == []


def test_a_magazine_is_bought_full_and_one_that_is_taken_out_stays_out():
    saga = merchant("Heavy Frigate")
    magazine = ("Weapons", "Ammo for Torpedo Launcher")
    refit(saga, ("remove", *magazine))
    saga.adjust("hp", 49)
    assert (saga.unit("Kestrel").weapons[2].charges, defects(saga)) == (12, [])
    assert refit(saga, ("add", *magazine)).credits == -10_000


def test_cargo_that_was_lost_is_paid_for_if_the_hold_is_taken_out():
    saga = merchant(cargo=10)
    assert refit(saga, ("remove", "Fittings", "Cargo Space")).lines == [("Kestrel: Make good lost cargo", -1_000)]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("add", "Weapons", "Sandthrower"), "Hardpoints: 1 over"),
        (("add", "Fittings", "Psionic Anchorpoint"), "has no price"),
        (("edit", "armor", "20"), "set a ship's figures"),
        (("edit", "max-hp", "99"), "set a ship's figures"),
        (("edit", "troops", "2"), "set a ship's figures"),
        (("edit", "weapons", "Multifocal Laser (9d20), Sandthrower"), "set a ship's figures"),
    ],
)
def test_only_a_gm_goes_over_the_limits_or_sets_figures(change, reason):
    saga = merchant()
    with pytest.raises(Forbidden, match=reason):
        refit(saga, change)
    assert refit(saga, change, who=GM).title == "Kestrel is refitted"


def test_parts_that_change_figures_are_open_to_the_crew():
    saga = merchant(hp=12)
    refit(saga, *[("remove", "Fittings", "Cargo Space")] * 2, ("add", "Defenses", "Augmented Plating"))
    ship = saga.unit("Kestrel")
    assert (ship.ac, ship.speed, ship.hp, saga.entry.credits) == (16, 2, 12, -250_000)


def test_a_refit_is_refused_twice_over_on_another_hull_or_past_the_purse():
    saga = merchant(purse=150_000)
    before = port.design_of(saga["Kestrel"])
    order = BuyRefit(saga["Kestrel"].id, before, YARD.add(before, "Fittings", "Armory"))
    saga.do(actor(ADA), order)
    with pytest.raises(Stale, match="has been refitted since"):
        saga.do(ADA, order)
    with pytest.raises(Refusal, match="cannot change the hull"):
        refit(saga, ("rehull", "Corvette"), who=GM)
    with pytest.raises(Refusal, match="the purse holds 50,000"):
        refit(
            saga,
            ("remove", "Fittings", "Armory"),
            ("add", "Mods", "Regenerative Armor"),
            ("add", "Mods", "Low Emissions"),
        )


def test_only_a_gm_makes_a_built_hull_able_to_land():
    saga = merchant("Patrol Boat")
    landing = ("add", "Fittings", "Atmospheric Configuration")
    with pytest.raises(Forbidden, match="built into a new hull"):
        refit(saga, landing)
    assert refit(saga, landing, who=GM).credits == -50_000
