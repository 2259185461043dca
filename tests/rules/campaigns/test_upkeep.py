"""What a Stars Without Number ship takes into a campaign's battle, what it brings home, and what it earns."""

import pytest

from tests.rules.campaigns.test_purchases import ADA, buy, defects, jobs, merchant, refit
from tests.rules.swn.skirmish import modifiers
from tests.support.campaigns import Saga
from tests.support.table import GM
from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.deployment import update_set_up
from voidpost_rules.campaigns.purchases import RepairAll, SellShip
from voidpost_rules.campaigns.settlement import amend, settle
from voidpost_rules.campaigns.views import visible_campaign
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.objectives import AddObjective, ObjectiveOrder
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Checked
from voidpost_rules.core.state.units import Crew, Status
from voidpost_rules.snapshots import dump, load
from voidpost_rules.swn.mechanics.crises import ImposeCrisis


def follow(saga):
    update_set_up(saga.campaign, saga.table.battle, 0)
    saga.table.snapshot = dump(saga.table.battle)


def set_up(saga, enemy="Corvette", **deployment):
    table = saga.new_table()
    table.add(saga["Kestrel"].ship.hull, "Blue", "Kestrel", crew=Crew.PLAYERS)
    table.add(enemy, "Red", "Magpie", **deployment)
    follow(saga)
    table.join(ADA, "Kestrel", "bridge")
    return table


def started(table):
    table.start("Blue")
    return table


def end_with(saga, winner="", **losses):
    """As if the battle's crises had done this to the Kestrel."""
    saga.table.gm(End(winner=winner))
    battle = saga.table.battle
    for name, value in losses.items():
        setattr(battle.units[0], name, value)
    return saga.record(settle(saga.campaign, battle, saga.battle_id))


def penalties(table):
    return [sum(each.amount for each in table["Kestrel"].modifiers(stat)) for stat in (Stat.CHECKS, Stat.ATTACK)]


@pytest.mark.parametrize(("experience", "level"), [(0, 1), (2, 1), (3, 2), (11, 3), (12, 4), (93, 10), (117, 11)])
def test_levels(experience, level):
    assert Saga().campaign.upkeep.rank(experience) == f"level {level}"


def test_a_ship_that_comes_home_untouched_ten_times_is_the_same_ship():
    saga = merchant("Heavy Frigate", hp=44, troops=2, defenses="Burst ECM Generator, Augmented Plating", days=200)
    first = saga["Kestrel"]
    for _ in range(10):
        table = set_up(saga, "Shuttle")
        table.join("Bob", "Kestrel", "captain", **{"star-captain": 2})
        table.start("Blue")
        assert (table["Kestrel"].temporary_hp, penalties(table)) == (10, [-1, -1])
        saga.end()
    last = saga["Kestrel"]
    assert (last.ship, last.as_new, last.marks) == (first.ship, first.as_new, first.marks)
    assert {career.experience for career in saga.campaign.careers.values()} == {30}


def test_what_works_once_a_battle_is_recharged():
    saga = merchant(defenses="Burst ECM Generator")
    started(set_up(saga)).edit("Kestrel", defenses="Burst ECM Generator (ammo 0)")
    saga.end()
    assert saga.unit("Kestrel").defenses[0].charges == 1


def test_the_injured_are_back_in_a_week_and_the_dead_have_to_be_replaced():
    saga = merchant("Corvette")
    set_up(saga).start("Blue")
    end_with(saga, aboard=26, dead=1, injured=3)
    assert defects(saga) == ["1 crew short", "3 injured until day 7"]
    set_up(saga).start("Blue")
    assert saga.table["Kestrel"].aboard == 26
    saga.end()
    table = set_up(saga)
    assert jobs(saga)["Wait for the injured"] == (0, 7)
    saga.adjust("days", 6)
    follow(saga)
    assert table["Kestrel"].aboard == 26
    saga.adjust("days", 1)
    follow(saga)
    assert (table["Kestrel"].aboard, defects(saga)) == (29, ["1 crew short"])


@pytest.mark.parametrize("losses", [{"aboard": 0, "dead": 30}, {"aboard": 1, "injured": 29}])
def test_a_crew_that_was_lost_is_still_missed_in_the_next_battle(losses):
    saga = merchant("Corvette")
    set_up(saga).start("Blue")
    end_with(saga, **losses)
    table = started(set_up(saga))
    table.order(ADA, "comms sensor-ghost")
    assert modifiers(table.last(Checked).roll) == {"crew": -1}


def test_lost_fuel_cargo_and_troops_stay_lost_until_they_are_bought():
    saga = merchant(troops=2)
    set_up(saga).start("Blue")
    end_with(saga, fuel_lost=True, cargo=80, cargo_lost=50, troops=1)
    set_up(saga).start("Blue")
    saga.end()
    assert defects(saga) == ["1 platoon short", "80 tons of cargo lost", "no fuel to leave the system"]
    assert jobs(saga)["Scoop fuel"] == (0, 8)
    assert [line.credits for line in saga.do(ADA, RepairAll()).lines] == [-1_000, -8_000, -30_000]
    assert defects(saga) == []


def test_a_ship_with_an_eternal_reactor_needs_no_fuel_though_it_is_fitted_after_the_loss():
    saga = merchant()
    set_up(saga).start("Blue")
    end_with(saga, fuel_lost=True)
    refit(saga, ("add", "Mods", "Eternal Reactor"))
    assert defects(saga) == [] and "Scoop fuel" not in jobs(saga)


def test_from_the_fourth_missed_maintenance_the_gm_is_told_to_roll_for_breakdowns():
    assert "breakdown" not in defects(merchant(days=4 * 180 - 1))[0]
    assert "the GM rolls each month for a breakdown" in defects(merchant(days=4 * 180))[0]


def test_missed_maintenance_follows_the_calendar_into_an_open_set_up():
    saga = merchant(days=179)
    table = set_up(saga)
    for days, penalty in ((1, -1), (180, -2)):
        saga.adjust("days", days)
        follow(saga)
        assert penalties(table) == [penalty, penalty]
    assert saga.do(ADA, RepairAll()).lines == [("Kestrel: Maintenance", -38_750)]
    follow(saga)
    assert penalties(table) == [0, 0]


def test_everything_includes_maintenance_that_its_own_days_would_make_overdue():
    saga = merchant(days=175, hp=12)
    assert saga.do(ADA, RepairAll()).credits == -8_000 - 38_750
    assert (saga.campaign.today, defects(saga)) == (190, [])


def test_everything_includes_maintenance_that_another_ships_days_would_make_overdue():
    saga = merchant(days=1)
    saga.adjust("add-ship", "Free Merchant", "Heron")
    saga.adjust("days", 3)
    saga.adjust("add-ship", "Free Merchant", "Tern")
    saga.adjust("days", 170)
    saga.adjust("hp", 14, "Tern")
    # The Tern is ready on day 180, when the Kestrel falls due. That takes until day 181, when the Heron does.
    assert saga.do(ADA, RepairAll()).lines == [
        ("Kestrel: Maintenance", -38_750),
        ("Heron: Maintenance", -38_750),
        ("Tern: Repair 6 HP", -6_000),
    ]
    assert saga.campaign.today == 181
    assert not port.estimate(saga.campaign, saga.campaign.sailing).orders


def rigged():
    saga = merchant(weapons="Multifocal Laser (disabled), Sandthrower")
    table = set_up(saga, "Free Merchant")
    buy(saga, "Jury-rig the Multifocal Laser")
    follow(saga)
    return saga, table


def test_a_jury_rigged_system_that_is_disabled_again_is_destroyed():
    saga, table = rigged()
    started(table).dice(1).gm(ImposeCrisis("Kestrel", "System Damage"))
    saga.end()
    assert defects(saga) == ["Multifocal Laser destroyed"]
    buy(saga, "Replace the Multifocal Laser")
    assert defects(saga) == []


def test_a_jury_rig_lasts_through_a_battle_that_spares_it():
    saga, table = rigged()
    assert started(table)["Kestrel"].weapons[0].ready
    saga.end()
    assert defects(saga) == ["Multifocal Laser jury-rigged"]


def test_wages_fall_due_when_the_battle_ends_even_into_debt():
    saga = merchant(purse=1_000, days=10)
    set_up(saga, "Shuttle").start("Blue")
    assert end_with(saga, "Red").lines == [("Kestrel: wages to day 10", -2_600)]
    assert saga.campaign.purse == -1_600


@pytest.mark.parametrize(
    ("status", "salvage"),
    [
        ("destroyed", [50_000]),
        ("a hulk", [100_000 + 340_000]),
        ("surrendered", [340_000]),
        ("gone from the battle", []),
    ],
)
def test_a_victory_earns_a_reward_and_salvage(status, salvage):
    saga = merchant()
    started(set_up(saga, "Bulk Freighter")).gm(SetStatus("Magpie", status))
    assert [line.credits for line in saga.end().lines] == [10_000 + 100_000, *salvage]
    assert len(saga.campaign.ships) == (2 if status == "surrendered" else 1)


def test_an_objective_that_is_met_adds_a_quarter():
    saga = merchant()
    table = set_up(saga)
    table.gm(AddObjective(ObjectiveOrder("protect", "Come home", "Blue", "Kestrel")))
    started(table).gm(SetStatus("Magpie", "surrendered"))
    assert saga.end().lines == [("Reward for the victory", 90_000), ("Objective: Come home", 22_500)]


def test_a_ship_that_the_table_never_saw_adds_nothing():
    saga = merchant()
    table = set_up(saga)
    table.add("Battleship", "Red", "Ghost", hidden=True)
    table.start("Blue")
    assert saga.end("Blue").lines == [("Reward for the victory", 90_000)]


def test_a_prize_fetches_a_share_of_its_hull_whatever_it_carries():
    saga = merchant()
    table = set_up(saga, edit={"weapons": "3 Polyspectral MES Beam", "hp": 10})
    started(table).gm(SetStatus("Magpie", "surrendered"))
    saga.end()
    assert saga.do(ADA, SellShip(saga["Magpie"].id)).credits == 160_000 - 30_000


@pytest.mark.parametrize(("winner", "kept"), [("Blue", True), ("Red", False)])
def test_the_players_hulk_is_towed_home_if_they_hold_the_field(winner, kept):
    saga = merchant()
    started(set_up(saga)).gm(SetStatus("Kestrel", "a hulk"))
    saga.end(winner)
    assert ("Kestrel" in [vessel.name for vessel in saga.campaign.ships.values()]) == kept


def test_nothing_is_bought_during_a_battle_or_undone_after_it():
    saga = merchant()
    hired = buy(saga, "Hire a platoon of troops")
    table = set_up(saga)
    with pytest.raises(Refusal, match="take it out with /ship remove"):
        saga.do(GM, SellShip(saga["Kestrel"].id))
    table.start("Blue")
    with pytest.raises(Refusal, match="is in a battle"):
        buy(saga, "Hire a platoon of troops")
    saga.end()
    with pytest.raises(Refusal, match="has changed since"):
        saga.undo(hired.number, ADA)


def test_a_player_is_quoted_the_days_that_the_work_will_take():
    saga = merchant(hp=12)
    saga.adjust("add-ship", "Free Merchant", "Heron")
    saga.adjust("hp", 10, "Heron")
    buy(saga, "Repair 8 HP")
    seen = visible_campaign(saga.campaign, None)
    assert port.estimate(seen, port.in_port(seen)).days == 2
    assert saga.do(ADA, RepairAll()).day == 10


def test_a_late_ruling_leaves_the_repairs_that_were_bought_before_it():
    saga = merchant("Corvette")
    started(set_up(saga)).set_hp("Kestrel", 30)
    result = saga.end()
    saga.do(ADA, RepairAll())
    ruled = load(saga.table.snapshot)
    ruled.units[0].aboard, ruled.units[0].dead = 29, 1
    saga.record(amend(saga.campaign, [saga.undoable(result.number)], saga.table.battle, ruled))
    assert (saga.unit("Kestrel").hp, saga.campaign.today, defects(saga)) == (40, 5, ["1 crew short"])


@pytest.mark.parametrize("status", [Status.ACTIVE, Status.DISABLED, Status.HULK])
def test_a_neutral_ship_earns_no_bounty_and_is_neither_salvage_nor_a_prize(status):
    saga = merchant()
    table = set_up(saga)
    table.add("Bulk Freighter", "Traders", "Plover")
    table.battle.side("Traders").neutral = True
    table["Plover"].status = status
    table.snapshot = dump(table.battle)
    table.start("Blue")
    assert saga.end("Blue").lines == [("Reward for the victory", 90_000)]
    assert len(saga.campaign.ships) == 1


@pytest.mark.parametrize("vague", [False, True])
def test_a_prizes_cargo_is_sold_though_it_was_vague_in_the_battle(vague):
    saga = merchant()
    started(set_up(saga, "Free Merchant", vague=vague)).gm(SetStatus("Magpie", "surrendered"))
    assert saga.end("Blue").lines == [("Reward for the victory", 20_000), ("Cargo from Magpie", 16_000)]


def test_a_player_who_takes_a_prizes_helm_does_not_make_its_old_side_the_players():
    saga = merchant()
    table = set_up(saga)
    table.add("Corvette", "Red", "Rook")
    table.start("Blue")
    table["Magpie"].hold.taken_from, table["Magpie"].side, table["Magpie"].crew = "Red", "Blue", Crew.PLAYERS
    table.snapshot = dump(table.battle)
    assert saga.end("Red").lines == []


def rival(**figures):
    """The Magpie is in Red's standing fleet."""
    saga = merchant()
    saga.adjust("add-ship", "Corvette", "Magpie")
    saga.adjust("fleet", "Red", "Magpie")
    for name, value in figures.items():
        saga.adjust(name, value)
    return saga


@pytest.mark.parametrize("opening", [merchant, rival])
def test_an_enemy_whom_a_guest_flies_is_still_an_enemy(opening):
    saga = opening()
    before = [vessel.name for vessel in saga.campaign.ships.values() if vessel.fleet]
    table = set_up(saga)
    table.join("Cat", "Magpie", "bridge")
    started(table).gm(SetStatus("Kestrel", "surrendered"))
    assert saga.end("Red").lines == []
    assert [vessel.name for vessel in saga.campaign.ships.values()] == before
    assert (saga.campaign.story[0].lost, saga.campaign.story[0].gained) == (["Kestrel"], [])


def test_a_rival_that_is_destroyed_is_no_loss_of_the_players():
    saga = rival()
    started(set_up(saga)).gm(SetStatus("Magpie", "destroyed"))
    saga.end()
    assert (len(saga.campaign.ships), saga.campaign.story[0].lost) == (1, [])


def test_a_rival_that_is_taken_has_had_its_maintenance():
    saga = rival(days=400)
    started(set_up(saga)).gm(SetStatus("Magpie", "surrendered"))
    saga.end()
    assert defects(saga, "Magpie") == []


def test_a_rival_that_the_gm_gives_to_the_players_has_had_its_maintenance():
    saga = rival(days=400)
    saga.adjust("fleet", "players", "Magpie")
    assert defects(saga, "Magpie") == []
