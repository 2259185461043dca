"""One handler for each kind of press. The engine, and never the button, decides who may do what."""

from functools import singledispatch

from voidpost import errands, opening, presses
from voidpost.look import Look
from voidpost.screens import lookups
from voidpost.screens.desk import desk
from voidpost.screens.help import help_page
from voidpost.screens.orders import arguments, composer, drafted
from voidpost.screens.parts import Screen
from voidpost.screens.picker import move_picker
from voidpost.screens.public import open_card
from voidpost.screens.setup import seat_picker, ship_picker
from voidpost.storage import people
from voidpost.visit import Visit
from voidpost_rules.core.battle import Card
from voidpost_rules.core.clocks import deadline_words
from voidpost_rules.core.commands.base import Command, named_unit, require_gm
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.conduct import AnswerCard, Pause, Resume, RunNpcTurn, Skip
from voidpost_rules.core.commands.ordering import GiveOrder, Moment, PassTurn
from voidpost_rules.core.commands.seating import Leave
from voidpost_rules.core.commands.staging import AddShips
from voidpost_rules.core.commands.suggesting import FollowSuggestion
from voidpost_rules.core.commands.terms import AcceptStakes, Configure, SetStakes
from voidpost_rules.core.movement.moves import MOVE
from voidpost_rules.core.muster.launching import MAX_UNITS, Muster
from voidpost_rules.core.names import tidy_words, whole_number
from voidpost_rules.core.refusals import Refusal, Stale
from voidpost_rules.core.seats import is_for_later, seat_choices


@singledispatch
async def handle(press: presses.Press, visit: Visit) -> None:
    raise Stale("That button is out of date. Use /turn.")


@handle.register
async def _(press: presses.MyTurn, visit: Visit) -> None:
    await visit.panel(press)


@handle.register
async def _(press: presses.Desk, visit: Visit) -> None:
    battle = (await visit.step()).battle
    require_gm(battle, visit.user)
    await (visit.draw(lambda look: desk(look, [], press.page)) if battle.turn else visit.panel())


@handle.register
async def _(press: presses.Follow, visit: Visit) -> None:
    await errands.order(visit, FollowSuggestion(press.ship, press.digest, visit.words.get("say", ""), press.moment))


@handle.register
async def _(press: presses.Passing, visit: Visit) -> None:
    await errands.order(visit, PassTurn(press.ship, keep=press.later, moment=press.moment))


def _arguments(look: Look, press: presses.Draft) -> dict[str, str]:
    if press.action not in look.game.actions:
        raise Stale("That button is out of date. Use /turn.")
    return arguments(look.game.actions[press.action], press)


@handle.register
async def _(press: presses.Compose, visit: Visit) -> None:
    def screen(look: Look) -> Screen:
        act = look.draft(press.action, press.ship, press.seat, _arguments(look, press), press.later)
        return move_picker(look, act, press) if act.action is MOVE else composer(act, press)

    step = await visit.step()
    if Moment.of(step.battle, []).turn == press.turn:
        await visit.draw(screen, step)
    else:
        await visit.panel(step=step, notice="⚠️ That button is out of date: its turn is over.")


@handle.register
async def _(press: presses.Give, visit: Visit) -> None:
    say = visit.words.pop("say", "")
    args = {**_arguments(await visit.look(), press), **visit.words}
    command = GiveOrder(press.action, args, press.ship, press.seat, say, press.now, press.later, press.moment)
    await errands.order(visit, command, press.ship)


@handle.register
async def _(press: presses.KeepDraft, visit: Visit) -> None:
    battle_id = (await visit.step()).battle_id
    draft = await people.draft(visit.bot.database, battle_id, visit.user)
    if draft is None:
        raise Stale("That order was kept already. /turn shows it.")
    await people.save_draft(visit.bot.database, battle_id, visit.user, None)
    await errands.order(visit, draft)


@handle.register
async def _(press: presses.TakeBack, visit: Visit) -> None:
    await errands.undo(visit)


@handle.register
async def _(press: presses.Joining, visit: Visit) -> None:
    look = await visit.look()
    if not press.ship:
        await visit.show(ship_picker(look, press.page))
        return
    unit = named_unit(look.battle, press.ship)
    if press.seat or len(seat_choices(look.game, unit)) == 1:
        await errands.join(visit, press.ship, press.seat)
    else:
        await visit.show(seat_picker(look, unit))


@handle.register
async def _(press: presses.Leaving, visit: Visit) -> None:
    await visit.confirm(await visit.submit(Leave()))


@handle.register
async def _(press: presses.Accepting, visit: Visit) -> None:
    await visit.panel(step=await visit.submit(AcceptStakes()))


@handle.register
async def _(press: presses.Starting, visit: Visit) -> None:
    await errands.start(visit)


@handle.register
async def _(press: presses.AddingShip, visit: Visit) -> None:
    hull, side, name, count, crew = (visit.words.get(key, "") for key in ("hull", "side", "name", "count", "crew"))
    order = Muster(hull, side, name, whole_number(count or "1", "How many", 1, MAX_UNITS), crew=crew)
    await visit.confirm(await visit.submit(AddShips(order)))


@handle.register
async def _(press: presses.Staging, visit: Visit) -> None:
    require_gm((await visit.step()).battle, visit.user)
    await opening.open_battle(visit, scenario=press.scenario)


@handle.register
async def _(press: presses.Configuring, visit: Visit) -> None:
    """Only what was changed on the form is sent, so that an untouched deadline does not start again."""
    battle, words = (await visit.step()).battle, visit.words
    now = battle.settings
    before = {
        "npc_turns": now.npc_turns,
        "deadline": deadline_words(now.deadline),
        "turn_order": now.turn_order,
        "rulings": now.rulings,
    }
    changed = ("" if words.get(name, old) == old else words[name] for name, old in before.items())
    commands: list[Command] = [Configure(next(changed), next(changed), next(changed), next(changed))]
    if tidy_words(words.get("stakes", ""), 4000) != battle.stakes:
        commands.append(SetStakes(words.get("stakes", "")))
    await visit.confirm(await visit.submit(Batch(commands)), "Saved.")


@handle.register
async def _(press: presses.Running, visit: Visit) -> None:
    await errands.order(visit, RunNpcTurn(visit.words.get("narration", ""), press.turn))


@handle.register
async def _(press: presses.Skipping, visit: Visit) -> None:
    await errands.order(visit, Skip(turn=press.turn))


@handle.register
async def _(press: presses.Pausing, visit: Visit) -> None:
    await visit.panel(step=await visit.submit(Resume() if press.resume else Pause()))


def _card(look: Look, card_id: int) -> Card:
    card = look.battle.card(card_id)
    if card is None:
        raise Stale("That card is out of date: it was settled, undone or ended. Nothing was changed.")
    return card


@handle.register
async def _(press: presses.Answering, visit: Visit) -> None:
    if not press.answer:
        await visit.draw(lambda look: open_card(look, _card(look, press.card)))
        return
    words = visit.words.get("words") or visit.words.get("choice", "")
    await errands.answer_card(visit, AnswerCard(press.card, press.answer, words))


@handle.register
async def _(press: presses.TakingUp, visit: Visit) -> None:
    def screen(look: Look) -> Screen:
        card = _card(look, press.card)
        offers, unit = look.game.cards[card.kind].offers(look.battle, card), look.battle.unit(card.unit)
        if not (unit and 0 <= press.offer < len(offers)):
            raise Refusal("That card has no such button.")
        _, action, args = offers[press.offer]
        seat = look.draft(action, unit.callsign, "", args).seat
        later = is_for_later(look.game, look.battle, unit, [real for real in unit.seats if real.name == seat.name])
        act = look.draft(action, unit.callsign, seat.name, args, later)
        return composer(act, drafted(presses.Compose, act, later, args))

    await visit.draw(screen)


@handle.register
async def _(press: presses.ShowStatus, visit: Visit) -> None:
    await visit.draw(lambda look: lookups.status(look, press))


@handle.register
async def _(press: presses.ShowMap, visit: Visit) -> None:
    await visit.draw(lambda look: lookups.chart(look, press))


@handle.register
async def _(press: presses.ShowLog, visit: Visit) -> None:
    await errands.show_log(visit, press.last)


@handle.register
async def _(press: presses.ShowHelp, visit: Visit) -> None:
    await visit.show(help_page(await visit.game(), press))


@handle.register
async def _(press: presses.Sheet, visit: Visit) -> None:
    await errands.edit_sheet(visit, press)
