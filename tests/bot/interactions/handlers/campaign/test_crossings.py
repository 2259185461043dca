"""Where a campaign's changes meet its battles' rewinds."""

import pytest

from tests.support.bare_bot import bare_bot
from tests.support.campaign_channel import buttons_on
from tests.support.campaign_play import CampaignPlay
from voidpost.presentation.campaign_button_ids import (
    CampaignPage,
    CountingBattle,
    EndingCampaign,
    OpeningNext,
    OrderingShip,
    ShipOrder,
    ShowCampaign,
    UndoingEntry,
)
from voidpost.storage import campaigns
from voidpost_rules.core.commands.art import SetArt
from voidpost_rules.core.commands.lifecycle import End, Start
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.views import PUBLIC, visible_battle


@pytest.fixture
async def play(tmp_path):
    """The campaign's one ship, the Heron, is in a set-up."""
    async with bare_bot(tmp_path, 0) as bot:
        play = CampaignPlay(bot, "combined")
        await play.new_campaign()
        await play.adjust("add-ship", "Corvette", "Heron")
        await play.press(play.gm, OpeningNext(0, scenario="first-contact"))
        yield play


def has_heron(play):
    return any(unit.name == "Heron" for unit in play.battle.units)


async def remove_and_sell(play):
    """Returns the step before."""
    step, [key] = play.state.step.number, play.campaign.ships
    await play.submit(play.gm, RemoveShip("Heron"))
    await play.press(play.gm, OrderingShip(0, play.campaign.revision, key, ShipOrder.SELL))
    assert not play.campaign.ships
    return step


async def test_a_ship_that_leaves_the_campaign_leaves_its_set_up(play):
    assert has_heron(play)
    await play.adjust("remove-ship", ship="Heron")
    assert not has_heron(play)


async def test_a_rewind_brings_no_sold_ship_back_into_a_set_up(play):
    rewind = await play.rewind(await remove_and_sell(play))
    assert not rewind.refusal and not has_heron(play)


async def test_a_rewind_brings_no_sold_ship_back_into_the_fight(play):
    await play.submit(play.gm, Start("Wardens"))
    rewind = await play.rewind(await remove_and_sell(play))
    assert "Heron has changed in the campaign" in str(rewind.refusal)


async def test_a_set_up_keeps_the_ships_of_a_campaign_that_has_ended(play):
    await play.press(play.gm, EndingCampaign(0))
    await play.new_campaign()
    await play.submit(play.gm, SetHp("Heron", "5"))
    assert has_heron(play)


async def test_days_that_pass_during_a_fight_do_not_stop_its_rewinds(play):
    await play.submit(play.gm, Start("Wardens"))
    await play.submit(play.gm, SetHp("Heron", "5"))
    await play.adjust("days", 400)
    assert not (await play.rewind()).refusal
    await play.submit(play.gm, End())
    assert not (await play.rewind()).refusal


async def test_a_battle_that_two_campaigns_have_counted_is_undone_in_one_alone(play):
    await play.submit(play.gm, Start("Wardens"))
    await play.submit(play.gm, End(winner="Wardens"))
    await play.press(play.gm, EndingCampaign(0))
    await play.new_campaign()
    purse = play.campaign.purse
    await play.press(play.gm, CountingBattle(0, play.state.step.battle_id))
    assert "the campaign has ended" in str((await play.rewind()).refusal)
    assert not (await play.press(play.gm, UndoingEntry(0, 2))).refusal
    assert (play.campaign.purse, play.campaign.chapters) == (purse, {})


async def test_a_results_entry_does_not_name_a_secret_ship_whose_wages_it_pays(play):
    await play.submit(play.gm, End())
    await play.adjust("secret", "yes", "Heron")
    await play.adjust("days", 9)
    await play.press(play.gm, OpeningNext(0, scenario="first-contact"))
    await play.submit(play.gm, Start("Wardens"))
    await play.submit(play.gm, End())
    last = play.campaign.revision
    [result] = await campaigns.entries(play.bot.database, play.state.stored.id, last, last)
    assert result.entry.lines[0].credits < 0 and "Heron" not in repr(result.entry)


async def test_an_adjustment_that_changes_nothing_about_a_secret_ship_is_a_secret_too(play):
    await play.adjust("add-secret-ship", "Corvette", "Wraith")
    await play.adjust("secret", "yes", "Wraith")
    ledger = await play.press(play.players[0], ShowCampaign(0, CampaignPage.LEDGER))
    assert "Heron joins" in repr(ledger.screens) and "Wraith" not in repr(ledger.screens)


async def test_a_secret_ship_that_sails_comes_hidden_and_takes_no_ships_place(play):
    await play.submit(play.gm, End())
    await play.adjust("secret", "yes", "Heron")
    await play.press(play.gm, OpeningNext(0, scenario="first-contact"))
    seen = visible_battle(play.game, play.battle, PUBLIC)
    assert has_heron(play) and "Heron" not in repr(seen) and "Kestrel" in repr(seen)


async def test_a_result_that_was_undone_is_not_counted_again_over_a_sale(play):
    [key] = play.campaign.ships
    await play.submit(play.gm, Start("Wardens"))
    await play.submit(play.gm, End())
    await play.press(play.gm, UndoingEntry(0, play.campaign.revision))
    await play.press(play.gm, OrderingShip(0, play.campaign.revision, key, ShipOrder.SELL))
    counting = await play.press(play.gm, CountingBattle(0, play.state.step.battle_id))
    assert "Heron has changed in the campaign" in str(counting.refusal)


async def test_a_secret_ship_that_sails_comes_to_an_event_once(tmp_path):
    async with bare_bot(tmp_path, 0) as bot:
        play = CampaignPlay(bot, "intrepid")
        await play.new_campaign()
        await play.adjust("sides", "Blue, Red")
        await play.adjust("add-secret-ship", "corvette", "Heron")
        await play.adjust("sails", "yes")
        await play.press(play.gm, OpeningNext(0))
        assert [(unit.name, unit.side, unit.hidden) for unit in play.battle.units] == [("Heron", "Blue", True)]


async def test_the_ledger_offers_to_undo_a_result_but_not_its_amendment_alone(play):
    await play.submit(play.gm, Start())
    await play.submit(play.gm, End())
    result = play.campaign.revision
    await play.submit(play.gm, SetArt("Heron", "a picture"))
    assert play.campaign.revision == result + 1
    ledger = await play.press(play.gm, ShowCampaign(0, CampaignPage.LEDGER))
    offered = [button.number for button in buttons_on(ledger.screens) if isinstance(button, UndoingEntry)]
    assert max(offered) == result
