"""The plan of one's own ship."""

import pytest

from tests.rules.core.boarding.raid import boarded_by_npcs, leading
from tests.support.table import Table, actor
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.ship_plan import plan_picture
from voidpost.storage.steps import Step
from voidpost_rules.swn.mechanics.ships import Condition


def anns_plan(table):
    view = BattleView.at(Step.of(0, 1, table.battle, []), actor("Ann").user)
    return plan_picture(view, view.own[0])


@pytest.mark.pictures
async def test_status_and_a_crisis_card_show_the_seats_and_the_fire(server):
    await server.skirmish()
    calm = await server.bob.slash("status")
    assert "Damage: none. Seats: bridge, Ann;" in calm.alt
    await server.gm.slash("gm crisis", ship="Kestrel", kind="hull breach")
    burning, card = await server.bob.slash("status"), server.post("Hull Breach aboard Kestrel")
    assert "Hull Breach, strikes at the end of round 2" in burning.alt
    assert burning.alt == card.alt
    assert burning.files["ship.jpg"] != calm.files["ship.jpg"]
    await server.gm.press(await server.gm.press(card, "Deal with it"), "Resolve")
    assert not card.files
    assert not (await server.gm.slash("status")).files


def test_the_plan_shows_where_the_boarders_are():
    assert "Aboard KES, airlock A2" in anns_plan(boarded_by_npcs()).alt


def test_the_plan_shows_a_disabled_gun():
    table = Table("swn")
    table.add("Patrol Boat", "Blue", "Kestrel")
    table.join("Ann", "Kestrel", "all")
    before = anns_plan(table)
    gun = table["Kestrel"].weapons[0]
    gun.condition = Condition.DISABLED
    after = anns_plan(table)
    assert f"{gun.name}, disabled" in after.alt
    assert after.data != before.data


def test_a_boarder_sees_the_plan_of_the_ship_that_they_are_in():
    assert anns_plan(leading()).alt.startswith("Plan of Warden")
