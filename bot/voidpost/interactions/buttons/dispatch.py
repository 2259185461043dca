"""What each kind of button does. The engine, and never the button, decides who may do it."""

from voidpost.interactions.buttons import campaign
from voidpost.interactions.handlers import (
    battle_files,
    cards,
    characters,
    chronicle,
    generating,
    gm,
    hangar,
    helping,
    inbox,
    log,
    odds,
    opening,
    orders,
    packs,
    privacy,
    quick_play,
    replay,
    saved_items,
    scenarios,
    seats,
    sheets,
    shipyard,
    table,
)
from voidpost.interactions.handlers.campaign import sign_up, tour
from voidpost.interactions.handlers.responses import show_panel, show_view, submit_and_confirm
from voidpost.interactions.request import Request
from voidpost.presentation import button_ids, campaign_button_ids
from voidpost.presentation.screens import lookups
from voidpost.presentation.screens.votes import table_screen
from voidpost_rules.api.commands import (
    AcceptStakes,
    CallVote,
    CastVote,
    KeepLookout,
    Leave,
    PassTurn,
    RunNpcTurn,
    SetPace,
    Skip,
    Speak,
)
from voidpost_rules.api.state import Mode, QuickPlay


async def handle(button_id: button_ids.ButtonId, request: Request) -> None:
    typed = request.form_values
    match button_id:
        # The set-up card.
        case button_ids.Joining():
            await seats.choose(request, button_id)
        case button_ids.Leaving():
            await submit_and_confirm(request, Leave())
        case button_ids.Accepting():
            await show_panel(request, step=await request.submit(AcceptStakes()))
        case campaign_button_ids.OnSignUp():
            await sign_up.handle(button_id, request)
        case button_ids.Sheet():
            await sheets.edit_sheet(request, button_id)
        case button_ids.Characters():
            await characters.manage(request, button_id)
        case button_ids.Vetoing():
            await characters.veto(request, button_id)
        case button_ids.Staging(scenario):
            await opening.stage(request, scenario)
        case button_ids.Generating():
            await generating.stage_mission(request, button_id)
        case button_ids.AddingShip():
            await opening.add_ships(request)
        case button_ids.Configuring():
            await gm.save_settings(request)
        case button_ids.ShowOdds():
            await odds.show_odds(request)
        case button_ids.Adjusting():
            await odds.adjust(request, button_id)
        case button_ids.Starting(sure=True):
            await opening.start(request)
        case button_ids.Starting():
            await opening.ask_or_start(request)
        case button_ids.OpeningBattle(as_gm=True):
            await opening.open_battle(request, {})
        # A table with no GM.
        case button_ids.OpeningBattle():
            await quick_play.open_lobby(request, await request.game_to_open(), QuickPlay(Mode.CREW))
        case button_ids.Launching():
            await quick_play.launch(request)
        case button_ids.PlayingAgain(harder_by):
            await quick_play.play_again(request, harder_by)
        case campaign_button_ids.BeginningTour():
            await tour.begin(request)
        case button_ids.Pacing(live):
            await submit_and_confirm(request, SetPace(live), "The card shows the new pace.")
        case button_ids.ShowTable():
            await show_view(request, table_screen)
        case button_ids.Proposing(motion, absentee):
            await table.vote(request, CallVote(motion, absentee))
        case button_ids.Voting(card, agree):
            await table.vote(request, CastVote(card, agree))
        # The turn panel.
        case button_ids.MyTurn():
            await show_panel(request, button_id)
        case button_ids.Follow():
            await orders.follow(request, button_id)
        case button_ids.Passing():
            await orders.order(request, PassTurn(button_id.ship, keep=button_id.later, moment=button_id.moment))
        case button_ids.Compose():
            await orders.compose(request, button_id)
        case button_ids.Give():
            await orders.give(request, button_id)
        case button_ids.LookingOut(ship, watch):
            await orders.order(request, KeepLookout(ship, watch))
        case button_ids.KeepDraft():
            await orders.keep_refused(request)
        case button_ids.TakeBack(order):
            await orders.undo(request, order)
        # The GM's desk, and cards.
        case button_ids.Desk():
            await gm.show_desk(request, button_id)
        case button_ids.Running(turn):
            await orders.order(request, RunNpcTurn(typed.get("narration", ""), turn))
        case button_ids.Skipping(turn):
            await orders.order(request, Skip(turn=turn))
        case button_ids.Pausing(resume):
            await table.pause_or_resume(request, resume, with_panel=True)
        case button_ids.Speaking():
            await submit_and_confirm(request, Speak(typed.get("speaker", ""), typed.get("text", "")))
        case button_ids.Answering():
            await cards.press(request, button_id)
        case button_ids.TakingUp(card, offer):
            await cards.take_up(request, card, offer)
        # Looking things up.
        case button_ids.ShowStatus():
            await show_view(request, lambda view: lookups.status(view, button_id))
        case button_ids.ShowMap():
            await show_view(request, lambda view: lookups.map_screen(view, button_id))
        case button_ids.ShowLog(last):
            await log.show_log(request, last)
        case button_ids.ShowDice():
            await log.show_dice(request, button_id)
        case button_ids.ShowHelp():
            await helping.show_help(request, button_id)
        case button_ids.ShowSaved():
            await saved_items.show(request, button_id)
        case button_ids.ShowPack():
            await packs.show(request, button_id)
        case button_ids.Erasing(sure):
            await privacy.erase(request, sure)
        # The shipyard.
        case button_ids.ShowYard():
            await shipyard.choose_ship(request, button_id)
        case button_ids.Refitting(unit):
            await shipyard.open_unit(request, unit)
        case button_ids.Designing():
            await shipyard.work_on(request, button_id)
        # The inbox.
        case button_ids.ShowInbox(page):
            await inbox.show(request, page)
        case button_ids.SetDirectMessages(wanted):
            await inbox.set_direct_messages(request, wanted)
        case button_ids.SetQuietHours(off):
            await inbox.set_quiet_hours(request, off)
        case campaign_button_ids.InCampaign():
            await campaign.handle(button_id, request)
        # The report.
        case button_ids.ShowChronicle(public):
            await chronicle.send_chronicle(request, await request.last_step(), public)
        case button_ids.FullLog():
            await battle_files.send_log(request, await request.last_step())
        case button_ids.Replay():
            await replay.send_replay(request, await request.last_step())
        case button_ids.Exporting():
            await battle_files.send_export(request, await request.last_step())
        case button_ids.SavingScenario():
            step = await request.last_step()
            await scenarios.save_set_up(request, typed.get("name", ""), "replace" in typed, step)
        case button_ids.SavingShips():
            await hangar.save_players_ships(request, await request.last_step())
