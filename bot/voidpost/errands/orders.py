"""Giving orders, keeping them and taking them back. The reply to each is the turn panel."""

from msgspec.structs import replace

from voidpost.look import Look
from voidpost.presses import Compose, Draft, Give, KeepDraft, MyTurn, UnknownButton
from voidpost.screens.orders import arguments, composer, drafted
from voidpost.screens.parts import Button, Screen, Tone
from voidpost.screens.picker import move_picker
from voidpost.storage import battles, people
from voidpost.visit import Visit
from voidpost.words.markup import escape
from voidpost_rules.core.battle import Battle, Phase
from voidpost_rules.core.commands.base import Command
from voidpost_rules.core.commands.conduct import standing_card
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.commands.undoing import Undo
from voidpost_rules.core.events import Bookkeeping
from voidpost_rules.core.kept_orders import last_kept
from voidpost_rules.core.movement.moves import MOVE
from voidpost_rules.core.names import fold
from voidpost_rules.core.outlook import seats_with_actions
from voidpost_rules.core.refusals import Spent, Stale, TurnOver
from voidpost_rules.core.seats import commanded_units, orderable_seats


async def order(visit: Visit, command: Command, ship: str = "") -> None:
    """Its reply is the refreshed panel. An order that comes too late for this turn can be kept for the next."""
    try:
        step = await visit.submit(command)
    except Stale as stale:
        await visit.panel(notice=f"⚠️ {escape(str(stale))}")
    except Spent as spent:
        if not isinstance(command, GiveOrder) or command.keep:
            raise
        draft = replace(command, keep=True, now=False, moment=None)
        await people.save_draft(visit.bot.database, (await visit.step()).battle_id, visit.user, draft)
        await visit.refuse(
            str(spent), [Button("Keep for next turn", KeepDraft(), Tone.MAIN), Button("My turn", MyTurn())]
        )
    else:
        is_only_kept = all(isinstance(event, Bookkeeping) or event.lasting for event in step.events)
        notice = _kept_notice(step.battle, visit.user) if is_only_kept else ""
        await visit.panel(MyTurn(_still_mine(step.battle, visit.user, ship)), step, notice, ordered=True)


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


async def undo(visit: Visit, order: int = 0) -> None:
    """A button names the order that it was drawn for, so that a second tap takes back no other."""
    now = await visit.step()
    before = await battles.numbered(visit.bot.database, now.battle_id, now.number - 1) or now
    step = await visit.submit(Undo(before.battle, before.number, now.events, order), after=now.number)
    await visit.panel(step=step, notice="⏪ **Taken back.**")


def _arguments(look: Look, draft: Draft) -> dict[str, str]:
    if draft.action not in look.game.actions:
        raise UnknownButton
    return arguments(look.game.actions[draft.action], draft)


async def compose(visit: Visit, draft: Compose) -> None:
    def screen(look: Look) -> Screen:
        act = look.draft(draft.action, draft.ship, draft.seat, _arguments(look, draft), draft.later)
        return move_picker(look, act, draft) if act.action is MOVE else composer(act, draft)

    step = await visit.step()
    if step.battle.turn_id == draft.turn:
        await visit.draw(screen, step)
    else:
        await visit.panel(step=step, notice=f"⚠️ {TurnOver()}")


async def give(visit: Visit, draft: Give) -> None:
    say = visit.words.pop("say", "")
    args = {**_arguments(await visit.look(), draft), **visit.words}
    command = GiveOrder(draft.action, args, draft.ship, draft.seat, say, draft.now, draft.later, draft.moment)
    await order(visit, command, draft.ship)


async def keep_refused(visit: Visit) -> None:
    """Keeps the order that came too late for this turn."""
    battle_id = (await visit.step()).battle_id
    draft = await people.draft(visit.bot.database, battle_id, visit.user)
    if draft is None:
        raise Stale("That order was kept already. /turn shows it.")
    await people.save_draft(visit.bot.database, battle_id, visit.user, None)
    await order(visit, draft)


async def take_up(visit: Visit, card_id: int, offer: int) -> None:
    """Begins the order that a card offers its crew."""

    def screen(look: Look) -> Screen:
        card = standing_card(look.battle, card_id)
        offers, unit = look.game.cards[card.kind].offers(look.battle, card), look.battle.unit(card.unit)
        if not (unit and 0 <= offer < len(offers)):
            raise UnknownButton
        _, action, args = offers[offer]
        seat = look.draft(action, unit.callsign, "", args).seat
        assert look.person
        able = seats_with_actions(look.game, look.battle, unit)
        mine = [own for own in orderable_seats(look.battle, look.person, unit) if own in able]
        if mine and seat.name not in [own.name for own in mine]:
            seat = mine[0]
        later = not mine
        act = look.draft(action, unit.callsign, seat.name, args, later)
        return composer(act, drafted(Compose, act, later, args))

    await visit.draw(screen)
