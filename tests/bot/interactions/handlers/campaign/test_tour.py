"""A tour with no GM, from the report of `/play` to its own."""

import asyncio

from sqlalchemy import update

from tests.bot.interactions.handlers.test_quick_play import launch, play_out
from tests.support.campaigns import campaign_of, ledger_of
from tests.support.tours import seats_in
from voidpost.storage import outages, tables
from voidpost_rules.core.basics.refusals import Stale
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.tours.commands import TakeOffer


async def first_report(server, *others):
    """Of a mission that is ended at once, and so leaves the ship whole."""
    await launch(server, *others)
    for member in (server.ann, *others):
        await member.slash("battle end")
    return server.post("The dice's secret")


def green(card):
    return next(label for label in card.buttons if label.endswith("ly A"))


async def test_a_mission_is_launched_once_by_two_presses_and_its_report_leads_on(server):
    report = await first_report(server, server.bob)
    seats = seats_in(await server.battle())
    cards = [await member.press(report, "Go on tour") for member in (server.ann, server.bob)]
    assert all("Mission 1 of 5" in card for card in cards)
    await server.restart()
    panels = [await server.ann.press(cards[0], "Refit and fly A"), await server.bob.press(cards[1], "Refit and fly B")]
    battle = await server.battle()
    assert battle.name in panels[0] and "launched already" in panels[1]
    assert seats_in(battle) == seats and "tour, 1 of 5" in server.post("tour, 1 of 5")
    assert (await campaign_of(server)).tour.log.upgrades == ["Tuned guns"]

    await play_out(server)
    campaign, report = await campaign_of(server), server.post("The dice's secret")
    assert len(campaign.tour.log.sorties) == 1 and await ledger_of(server)
    if campaign.ended:
        assert "The tour ends with its ship" in report
    else:
        assert "Tour: mission 1 of 5" in report and "Another" not in report.buttons
        assert "Mission 2 of 5" in await server.bob.press(report, "Next mission")


async def test_of_two_choices_at_the_same_moment_one_is_paid_for_and_launched(server):
    await server.ann.press(await first_report(server), "Go on tour")
    referee, channel = server.bot.referee, server.channel.id
    stored = await referee.campaign(channel)
    ann = Actor(stored.campaign.members[0].user, "Ann")

    def choose(choice):
        return referee.open_tour_mission(
            server.guild.id, channel, stored.id, TakeOffer(choice), ann, {ann.user: ann}, "a secret", choice + 1, 2
        )

    step, refusal = await asyncio.gather(choose(0), choose(1), return_exceptions=True)
    assert isinstance(refusal, Stale) and step.battle.name == stored.campaign.tour.offers[0].name
    assert [entry.credits for entry in await ledger_of(server)] == [0, 160_000, -120_000]


async def test_a_stranger_can_only_look_and_join(server):
    report = await first_report(server)
    assert (await server.cat.press(report, "Go on tour")).refused
    await server.ann.press(report, "Go on tour")
    card = await server.cat.slash("campaign next")
    assert card.buttons == ["Join", "Story"]
    assert "Ann and Cat" in await server.cat.press(card, "Join")
    assert (await server.cat.slash("campaign end")).refused
    assert (await server.ann.slash("campaign adjust", what="credits", value="+1")).refused
    card = await server.ann.slash("campaign show")
    await server.ann.press(card, green(card))
    assert set(seats_in(await server.battle()).values()) == {"Ann", "Cat"}


async def test_a_refit_by_hand_can_be_undone_and_an_old_button_buys_nothing(server):
    await server.ann.press(await first_report(server), "Go on tour")
    old = await server.ann.slash("campaign show")
    page = await server.ann.press(await server.ann.slash("campaign show"), "Refit by hand")
    page = await server.ann.press(page, "Jammers")
    assert "40,000 credits" in page and "Jammers" not in page.buttons
    assert "Something else came first" in await server.ann.press(old, "Refit and fly A")
    page = await server.ann.press(page, "Undo")
    await server.ann.press(page, "Fly B (fair)")
    campaign = await campaign_of(server)
    assert (campaign.purse, campaign.tour.log.upgrades, campaign.tour.flying) == (160_000, [], 1)


async def test_ending_a_mission_warns_and_then_ends_the_tour(server):
    card = await server.ann.press(await first_report(server), "Go on tour")
    await server.ann.press(card, green(card))
    warning = await server.ann.slash("battle end")
    assert "ends the tour" in warning and (await server.battle()).phase is Phase.RUNNING
    await server.ann.press(warning, "End undecided")
    report = server.post("The tour is given up")
    assert "Another" in report.buttons and "Go on tour" not in report.buttons
    assert "The tour is given up" in await server.ann.press(await server.ann.slash("turn"), "The tour")


async def test_a_tour_keeps_out_no_battle_and_when_left_no_campaign(server):
    await server.ann.press(await first_report(server), "Go on tour")
    before = await campaign_of(server)
    await launch(server, starter=server.cat)
    await server.cat.slash("battle end")
    assert await campaign_of(server) == before
    assert "36 more hours" in await server.gm.slash("campaign new", name="Rim Run")
    await server.wait(37)
    card = await server.gm.slash("campaign new", name="Rim Run")
    assert "The tour is given up" in await server.gm.press(card, "Earlier campaign")


async def test_a_gms_campaign_leaves_no_room_for_a_tour(server):
    report = await first_report(server)
    await server.gm.slash("campaign new", name="Rim Run")
    assert "already has a campaign, Rim Run" in await server.ann.press(report, "Go on tour")
    assert "Go on tour" not in (await first_report(server)).buttons


async def test_its_crew_can_end_it_between_missions(server):
    await server.ann.press(await first_report(server), "Go on tour")
    await server.ann.press(await server.ann.slash("campaign end"), "End the campaign")
    assert not server.post("The tour is given up").private


async def test_the_shipyard_is_open_to_the_crew(server):
    card = await server.ann.press(await first_report(server), "Go on tour")
    page = await server.ann.press(card, "Refit by hand")
    ship = await server.ann.press(page, next(label for label in page.buttons if label.endswith("shipyard")))
    assert not {"Sell", "Lay up"} & set(ship.buttons)
    yard = await server.ann.press(ship, "Refit")
    assert not yard.refused and "Hardpoints" in yard


async def test_an_intrepid_tour_spends_favors_and_gives_a_newcomer_a_ship(server):
    await server.ann.press(await server.ann.slash("play", rules="intrepid"), "Launch")
    await server.ann.slash("battle end")
    await server.ann.press(server.post("The dice's secret"), "Go on tour")
    await server.bob.press(await server.bob.slash("campaign show"), "Join")
    page = await server.ann.press(await server.ann.slash("campaign next"), "Refit by hand")
    assert "3 favors each, for every ship" in page
    page = await server.ann.press(page, "Extra turret")
    assert "1 favor" in page
    await server.ann.press(page, "Fly A (easy)")
    assert len({ship for ship, _ in seats_in(await server.battle())}) == 2


async def test_a_clock_that_is_set_back_makes_a_tour_hold_its_channel_no_longer(server):
    await server.ann.press(await first_report(server), "Go on tour")
    database, year = server.bot.database, 365 * 86400
    with server.env.time_context():
        now = server.bot.now()
    await database.write(update(tables.ledger).values(at=tables.ledger.c.at + year))
    for moment in (now + year, now):
        await outages.record_heartbeat(database, moment, longest_gap=60)
    assert "for 36 more hours" in await server.gm.slash("campaign new", name="Rim Run")
