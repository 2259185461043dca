"""What each kind of press does. The engine, and never the button, decides who may do it."""

from voidpost import presses
from voidpost.errands import gm, log, opening, orders, privacy, seats, sheets
from voidpost.screens import lookups
from voidpost.screens.cards import open_card
from voidpost.screens.help import help_page
from voidpost.screens.orders import suggestion_words
from voidpost.visit import Visit
from voidpost.workbench import hangar, keepsakes, shelves
from voidpost_rules.core.commands.conduct import AnswerCard, Pause, Resume, RunNpcTurn, Skip, standing_card
from voidpost_rules.core.commands.ordering import PassTurn
from voidpost_rules.core.commands.seating import Leave
from voidpost_rules.core.commands.suggesting import FollowSuggestion
from voidpost_rules.core.commands.terms import AcceptStakes
from voidpost_rules.core.refusals import Refusal


async def handle(press: presses.Press, visit: Visit) -> None:
    words = visit.words
    match press:
        # The set-up card.
        case presses.Joining():
            await seats.choose(visit, press)
        case presses.Leaving():
            await visit.do(Leave())
        case presses.Accepting():
            await visit.panel(step=await visit.submit(AcceptStakes()))
        case presses.Sheet():
            await sheets.edit_sheet(visit, press)
        case presses.Staging(scenario):
            await opening.stage(visit, scenario)
        case presses.AddingShip():
            await opening.add_ships(visit)
        case presses.Configuring():
            await gm.save_settings(visit)
        case presses.Starting():
            await opening.start(visit)
        # The turn panel.
        case presses.MyTurn():
            await visit.panel(press)
        case presses.Follow():
            say, described = words.get("say", ""), suggestion_words(words)
            await orders.order(visit, FollowSuggestion(press.ship, press.digest, say, press.moment, described))
        case presses.Passing():
            await orders.order(visit, PassTurn(press.ship, keep=press.later, moment=press.moment))
        case presses.Compose():
            await orders.compose(visit, press)
        case presses.Give():
            await orders.give(visit, press)
        case presses.KeepDraft():
            await orders.keep_refused(visit)
        case presses.TakeBack(order):
            await orders.undo(visit, order)
        # The GM's desk, and cards.
        case presses.Desk():
            await gm.show_desk(visit, press)
        case presses.Running(turn):
            await orders.order(visit, RunNpcTurn(words.get("narration", ""), turn))
        case presses.Skipping(turn):
            await orders.order(visit, Skip(turn=turn))
        case presses.Pausing(resume):
            await visit.panel(step=await visit.submit(Resume() if resume else Pause()))
        case presses.Answering(card, ""):
            await visit.draw(lambda look: open_card(look, standing_card(look.battle, card)))
        case presses.Answering() if words.get("words") and words.get("choice"):
            raise Refusal("Either pick one from the list or write your own, not both. Nothing was changed.")
        case presses.Answering(card, answer):
            await gm.answer_card(visit, AnswerCard(card, answer, words.get("words") or words.get("choice", "")))
        case presses.TakingUp(card, offer):
            await orders.take_up(visit, card, offer)
        # Looking things up.
        case presses.ShowStatus():
            await visit.draw(lambda look: lookups.status(look, press))
        case presses.ShowMap():
            await visit.draw(lambda look: lookups.chart(look, press))
        case presses.ShowLog(last):
            await log.show_log(visit, last)
        case presses.ShowHelp():
            await visit.show(help_page(await visit.game(), press))
        case presses.ShowShelf():
            await shelves.show(visit, press)
        case presses.Erasing(sure):
            await privacy.erase(visit, sure)
        # The report.
        case presses.FullLog():
            await keepsakes.send_log(visit, await visit.last_step())
        case presses.Replay():
            await keepsakes.send_replay(visit, await visit.last_step())
        case presses.Exporting():
            await keepsakes.send_export(visit, await visit.last_step())
        case presses.SavingShips():
            await hangar.save_players_ships(visit, await visit.last_step())
