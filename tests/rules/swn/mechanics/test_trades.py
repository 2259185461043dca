"""Trading a hit for a crisis, and burst ECM."""

import pytest

from tests.rules.swn.skirmish import skirmish
from tests.support.refusals import refused
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.state.units import Status


def under_fire(*damage, kept=False, **own):
    """The Warden hits the Kestrel, which has 20 HP, once for each figure."""
    guns = ", ".join(f"Gun {n} (1d1+{amount - 1}, AP 20)" for n, amount in zip("ABC", damage, strict=False))
    table = skirmish(own=own, foe={"weapons": guns, "hit": 30}).next_turn()
    if kept:
        table.ann("comms sensor-ghost")
    table.npc("gunnery fire-all", target="Kestrel")
    return table


@pytest.mark.parametrize(
    ("policy", "damage", "hp"),
    [("ask", 19, 1), ("ask", 20, 20), ("heavy", 4, 16), ("heavy", 5, 20), ("lethal", 19, 1), ("lethal", 20, 20)],
)
def test_a_policy_says_which_hits_are_traded_unasked(policy, damage, hp):
    table = under_fire(damage, policy=policy)
    assert (table["Kestrel"].hp, len(table["Kestrel"].crises)) == (hp, hp == 20)


def test_never_takes_even_a_lethal_hit():
    assert under_fire(20, policy="never")["Kestrel"].status is Status.DESTROYED


def test_ask_acts_as_heavy_for_a_ship_with_kept_orders():
    assert under_fire(5, kept=True)["Kestrel"].hp == 20


def test_heavy_trades_any_hit_on_a_system():
    table = skirmish(foe={"policy": "heavy"})
    table.dice(20).ann("gunnery target-systems", target="Warden", system="drive", weapon="laser")
    assert (table["Warden"].drive, table.crises("Warden")) == (2, ["Armor Loss"])


def test_the_crew_sets_its_policy_at_any_time():
    table = skirmish().next_turn()
    table.ann("crisis policy", policy="heavy")
    table.dice(20, 2, 2, 2).npc("gunnery fire-one", target="Kestrel")
    assert table["Kestrel"].hp == 20


def test_a_volley_lands_whole_and_any_one_hit_can_be_traded_back():
    table = under_fire(3, 7, 2)
    assert table["Kestrel"].hp == 8
    assert "Gun B, 7 HP" in table.game.space.prompts(table.battle, table["Kestrel"])[0]
    table.ann("crisis trade", hit="Gun A")
    assert table["Kestrel"].hp == 11
    with refused("one trade a round"):
        table.ann("crisis trade")


def test_the_offer_ends_when_the_ships_first_order_runs():
    table = under_fire(7).next_turn()
    table.ann("comms sensor-ghost")
    with refused("No hit can be traded"):
        table.ann("crisis trade")


def test_a_late_trade_dates_its_allowance_and_deadline_from_the_hit():
    table = under_fire(7).next_turn()
    table.dice(7).ann("crisis trade")
    assert (table.turn, table.conditions("Kestrel")) == ((2, "Blue"), ["Hull Breach (strikes at the end of round 2)"])
    table.next_turn().npc("gunnery fire-one", target="Kestrel")
    table.ann("crisis trade")
    assert table["Kestrel"].hp == 20


def test_a_trade_returns_the_hits_step_of_system_damage():
    table = skirmish().next_turn()
    table.dice(20, 2, 2, 2).npc("gunnery target-systems", target="Kestrel", system="laser")
    assert (table["Kestrel"].hp, table["Kestrel"].weapons[0].ready) == (17, False)
    table.ann("crisis trade")
    assert (table["Kestrel"].hp, table["Kestrel"].weapons[0].ready) == (20, True)


def test_a_trade_returns_a_jury_rigged_system_that_the_hit_destroyed():
    table = skirmish(own={"weapons": "Multifocal Laser (jury-rigged), Sandthrower"}).next_turn()
    table.dice(20, 2, 2, 2).npc("gunnery target-systems", target="Kestrel", system="laser")
    assert table["Kestrel"].weapons[0].condition == "destroyed"
    table.ann("crisis trade")
    assert table["Kestrel"].weapons[0].ready and table["Kestrel"].weapons[0].jury_rigged


def test_burst_ecm_cancels_one_hit_a_battle_with_no_crisis():
    table = under_fire(6, 7, defenses="Burst ECM Generator")
    table.ann("crisis burst-ecm")
    assert (table["Kestrel"].hp, table.crises("Kestrel")) == (14, [])
    with refused("unused Burst ECM Generator"):
        table.ann("crisis burst-ecm")
    table.gm(End())
    assert table["Kestrel"].defenses[0].ready


def test_burst_ecm_meets_a_lethal_hit_before_a_trade_does():
    table = under_fire(20, defenses="Burst ECM Generator")
    assert (table["Kestrel"].hp, table.crises("Kestrel")) == (20, [])


def test_an_npc_spends_its_burst_ecm_on_the_first_heavy_hit():
    table = skirmish(own={"weapons": "3 Plasma Beams"}, foe={"defenses": "Burst ECM Generator"})
    table.dice(20, 2, 2, 2, 20, 3, 2, 2, 20, 3, 3, 2).ann("gunnery fire-all", target="Warden")
    assert table["Warden"].hp == 25 - 6 - 8
