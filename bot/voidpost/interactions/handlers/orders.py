"""Giving orders, keeping them and taking them back. The reply to each is the turn panel."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from voidpost.interactions.handlers.responses import show_panel, show_view
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Compose, Draft, Follow, Give, KeepDraft, MyTurn
from voidpost.presentation.custom_id import UnknownButton
from voidpost.presentation.screens.orders import arguments, composer, suggestion_words
from voidpost.presentation.screens.parts import Button, ButtonStyle, Screen
from voidpost.presentation.screens.picker import move_picker
from voidpost.presentation.text.markup import escape
from voidpost.storage import battles, people
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Refusal, Spent, Stale, TurnOver, fold
from voidpost_rules.api.commands import Command, FollowSuggestion, GiveOrder, Undo
from voidpost_rules.api.events import Bookkeeping, Event, Ordered, OrderWithdrawn, Undone
from voidpost_rules.api.queries import MOVE, all_kept, commanded_units, last_kept
from voidpost_rules.api.state import Battle, Order, Phase

WORTH_RETURNING = 80
"""A refused order's prose is given back if it has this many characters."""


async def order(request: Request, command: Command, ship: str = "") -> None:
    """Submits the command and shows the panel. An order that is too late for this turn can be kept for the next."""
    try:
        step = await request.submit(command)
    except Stale as stale:
        await show_panel(request, notice=f"⚠️ {escape(str(stale))}")
        await _return_prose(request, command)
    except Spent as spent:
        if not isinstance(command, GiveOrder) or command.keep:
            await _refuse(request, command, spent)
            return
        draft = replace(command, keep=True, now=False, moment=None)
        await people.save_draft(request.bot.database, (await request.step()).battle_id, request.user, draft)
        await request.refuse(
            str(spent), [Button("Keep for next turn", KeepDraft(), ButtonStyle.PRIMARY), Button("My turn", MyTurn())]
        )
    except Refusal as refusal:
        await _refuse(request, command, refusal)
    else:
        is_only_kept = all(isinstance(event, Bookkeeping) or event.lasting for event in step.events)
        notice = _kept_notice(step.battle, request.user) if is_only_kept else ""
        await show_panel(request, MyTurn(_still_mine(step.battle, request.user, ship)), step, notice, ordered=True)
        await _return_withdrawn_prose(request, step)


def _form_prose(request: Request, command: Command) -> str:
    """Discord keeps nothing of a form once it is sent, as it does of a slash command."""
    is_form = request.interaction.type is discord.InteractionType.modal_submit
    say = command.say if is_form and isinstance(command, GiveOrder | FollowSuggestion) else ""
    return say if len(say) >= WORTH_RETURNING else ""


async def _refuse(request: Request, command: Command, refusal: Refusal) -> None:
    if not _form_prose(request, command):
        raise refusal
    await request.refuse(str(refusal), await request.correction_buttons(refusal))
    await _return_prose(request, command)


async def _return_prose(request: Request, command: Command) -> None:
    if say := _form_prose(request, command):
        await _offer_to_copy(request, say)


async def _return_withdrawn_prose(request: Request, step: Step, undone: Sequence[Event] = ()) -> None:
    """Gives back the words of the person's orders that the step replaced or took back, unless they used them again."""
    person = step.battle.person(request.user)
    if person is None:
        return
    withdrawn = [event.order for event in step.events if isinstance(event, OrderWithdrawn)]
    taken_back: list[Order | Ordered] = [*withdrawn, *(event for event in undone if isinstance(event, Ordered))]
    standing: list[Order | Ordered] = [
        *all_kept(step.battle),
        *(event for event in step.events if isinstance(event, Ordered)),
    ]
    in_use = {"", *(given.say for given in standing)}
    for say in dict.fromkeys(given.say for given in taken_back if given.by == person.id and given.say not in in_use):
        await _offer_to_copy(request, say)


async def _offer_to_copy(request: Request, say: str) -> None:
    await request.follow_up(Screen(["Your words were not used. Here they are, to copy:", escape(say)]))


def _kept_notice(battle: Battle, user: int) -> str:
    person = battle.person(user)
    mine = last_kept(battle, person.id) if person else []
    if all(order.later for order in mine):
        moment = "when your next turn opens"
    elif battle.phase is Phase.PAUSED:
        moment = "when the battle resumes"
    else:
        moment = f"after {'the move and ' if battle.size else ''}your crewmates’ orders"
    return f"📥 **Your order is kept.** It runs {moment}, and you can change it until then." if mine else ""


def _still_mine(battle: Battle, user: int, ship: str) -> str:
    """The panel stays with the ship that was ordered while that ship's turn goes on."""
    person = battle.person(user)
    units = commanded_units(battle, person) if person else []
    named = (unit for unit in units if fold(ship) in (fold(unit.callsign), fold(unit.name)))
    return next((unit.callsign for unit in named if battle.is_acting(unit) and not unit.played), "")


async def undo(request: Request, order: int = 0) -> None:
    """A button names the order that it was drawn for, so that a second tap takes back no other."""
    now = await request.step()
    before = await battles.numbered(request.bot.database, now.battle_id, now.number - 1) or now
    step = await request.submit(Undo(before.battle, before.number, now.events, order), after=now.number)
    await show_panel(request, step=step, notice="⏪ **Taken back.**")
    went_back = any(isinstance(event, Undone) for event in step.events)
    await _return_withdrawn_prose(request, step, now.events if went_back else ())


def _arguments(view: BattleView, draft: Draft) -> dict[str, str]:
    if draft.action not in view.game.actions:
        raise UnknownButton
    return arguments(view.game.actions[draft.action], draft)


async def compose(request: Request, draft: Compose) -> None:
    def screen(view: BattleView) -> Screen:
        act = view.draft(draft.action, draft.ship, draft.seat, _arguments(view, draft), draft.later)
        return move_picker(view, act, draft) if act.action is MOVE else composer(act, draft)

    step = await request.step()
    if step.battle.turn_id == draft.turn:
        await show_view(request, screen, step)
    else:
        await show_panel(request, step=step, notice=f"⚠️ {TurnOver()}")


async def give(request: Request, draft: Give) -> None:
    say = request.form_values.pop("say", "")
    args = {**_arguments(await request.view(), draft), **request.form_values}
    command = GiveOrder(draft.action, args, draft.ship, draft.seat, say, draft.now, draft.later, draft.moment)
    await order(request, command, draft.ship)


async def follow(request: Request, button: Follow) -> None:
    typed = request.form_values
    say, descriptions = typed.get("say", ""), suggestion_words(typed)
    await order(request, FollowSuggestion(button.ship, button.digest, say, button.moment, descriptions))


async def keep_refused(request: Request) -> None:
    """Keeps the order that came too late for this turn."""
    battle_id = (await request.step()).battle_id
    draft = await people.draft(request.bot.database, battle_id, request.user)
    if draft is None:
        raise Stale("That order was kept already. /turn shows it.")
    await people.save_draft(request.bot.database, battle_id, request.user, None)
    await order(request, draft)
