"""The fight on page 119 of the rulebook, step by step."""

from tests.rules.swn.skirmish import skirmish


def test_the_rulebooks_fight_has_the_rulebooks_results():
    table = skirmish(class_=2, dex=1, shoot=1)
    aimed = {"target": "Warden", "system": "plasma beam", "weapon": "laser"}

    table.dice(2, 2).ann("gunnery target-systems", sure_hit=True, **aimed)
    assert (table.shot.damage.total, table["Warden"].hp) == (3, 23)
    assert table.conditions("Warden") == ["Plasma Beam disabled"]

    table.ann("captain support", department="gunnery")
    table.dice(16, 2, 7).ann("gunnery target-systems", **aimed)
    assert (table.shot.roll.total, table["Warden"].hp) == (15, 23)
    assert table.conditions("Warden") == ["Hull Breach (strikes at the end of round 2)", "Plasma Beam disabled"]

    table.next_turn().dice(3, 4).npc("engineering emergency-repairs")
    assert (table.check.roll.total, table["Warden"].weapons[0].ready) == (9, True)

    table.dice(13, 4, 4, 4).npc("gunnery fire-one", target="Kestrel")
    assert (table.shot.roll.total, table.shot.lost) == (17, 12)
    table.dice(1).ann("crisis trade")
    assert (table["Kestrel"].hp, table["Kestrel"].armor_now) == (20, 1)

    table.next_turn().edit("Warden", hp=1)
    table.dice(20, 1).ann("gunnery fire-one", target="Warden", weapon="laser")
    assert not table["Warden"].afloat, "it had no trade left"
