"""What a slash command and its button both do, where that takes more than one engine command."""

from msgspec.structs import replace

from voidpost.presses import KeepDraft, MyTurn, Sheet
from voidpost.referee import NoBattle
from voidpost.screens import lookups
from voidpost.screens.character import character
from voidpost.screens.parts import Button, Tone
from voidpost.storage import battles, people
from voidpost.visit import Visit
from voidpost.words.markup import escape
from voidpost_rules.core.battle import Battle, Phase
from voidpost_rules.core.commands.base import Actor, Command, require_gm
from voidpost_rules.core.commands.conduct import AnswerCard
from voidpost_rules.core.commands.ordering import GiveOrder, commanded_units
from voidpost_rules.core.commands.seating import Join, SetSheet
from voidpost_rules.core.commands.undoing import Undo
from voidpost_rules.core.events import CardClosed
from voidpost_rules.core.game import Game
from voidpost_rules.core.names import fold
from voidpost_rules.core.refusals import Forbidden, Malformed, Refusal, Spent, Stale

LOG_STEPS = 40


async def join(visit: Visit, ship: str, seat: str) -> None:
    visit.actor = await visit.with_sheet(visit.actor)
    step = await visit.submit(Join(ship, seat))
    await (
        visit.panel(step=step) if step.battle.phase is not Phase.SETUP else visit.confirm(step, "That seat is yours.")
    )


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
        notice = (
            "" if step.events else "📥 **Your order is kept.** It runs when its moment comes, and you can change it."
        )
        await visit.panel(MyTurn(_still_mine(step.battle, visit.user, ship)), step, notice)


def _still_mine(battle: Battle, user: int, ship: str) -> str:
    """The panel stays with the ship that was ordered while that ship's turn goes on."""
    person = battle.person(user)
    units = commanded_units(battle, person) if person else []
    named = (unit for unit in units if fold(ship) in (fold(unit.callsign), fold(unit.name)))
    return next((unit.callsign for unit in named if battle.is_acting(unit) and not unit.played), "")


async def answer_card(visit: Visit, command: AnswerCard) -> None:
    """Whoever comes second to a card is told what came first."""
    try:
        step = await visit.submit(command)
    except Stale as stale:
        now = await visit.step()
        entries = await battles.log(visit.bot.database, now.battle_id, now.number - LOG_STEPS, now.number)
        closed = (event for entry in entries for event in entry.events if isinstance(event, CardClosed))
        outcomes = [event.outcome for event in closed if event.card == command.card]
        raise Stale(f"{stale} What came first: {outcomes[-1]}" if outcomes else str(stale)) from None
    await visit.confirm(step)


async def undo(visit: Visit) -> None:
    now = await visit.step()
    before = await battles.numbered(visit.bot.database, now.battle_id, now.number - 1) or now
    step = await visit.submit(Undo(before.battle, before.number), after=now.number)
    await visit.panel(step=step, notice="⏪ **Taken back.**")


async def show_log(visit: Visit, last: int = 0) -> None:
    step = await visit.step()
    last = min(last, step.number) if last > 0 else step.number
    entries = await battles.log(visit.bot.database, step.battle_id, last - LOG_STEPS, last)
    await visit.draw(lambda look: lookups.log(look, entries, step.number), step)


async def edit_sheet(visit: Visit, at: Sheet) -> None:
    """A person's own sheet is kept on the server and copied into the battle. The GM changes only the battle's copy."""
    game = await visit.game(at.rules)
    owner = await _sheet_owner(visit, game, at.user or visit.user)
    sheet, notice = owner.sheet, ""
    if at.clear or at.trait:
        sheet = None if at.clear else {**(sheet or {}), at.trait: _checked(game, at)}
        game.space.check_sheet(sheet or {})
        if owner.user == visit.user:
            await people.save_sheet(visit.bot.database, visit.guild, visit.user, game, sheet)
        notice = await _apply_sheet(visit, game, owner.user, sheet)
    await visit.show(character(game, owner.name, sheet, replace(at, rules=game.id), notice))


def _checked(game: Game, at: Sheet) -> int:
    if not any(trait.id == at.trait and at.value in trait.values for trait in game.space.traits):
        raise Malformed("That is no part of a sheet. Open /character again.")
    return at.value


async def _sheet_owner(visit: Visit, game: Game, user: int) -> Actor:
    if user == visit.user:
        return visit.actor._replace(sheet=await people.sheet(visit.bot.database, visit.guild, user, game))
    battle = (await visit.step()).battle
    require_gm(battle, visit.user)
    person = battle.person(user)
    if person is None or (await visit.game()).space is not game.space:
        raise Refusal("They have no sheet in this battle. They can /join it, or you can seat them with /gm assign.")
    return Actor(user, person.name, sheet=person.sheet)


async def _apply_sheet(visit: Visit, game: Game, user: int, sheet: dict[str, int] | None) -> str:
    try:
        battle = (await visit.step()).battle
        if user != visit.user or (
            battle.person(user) and battle.phase is not Phase.ENDED and (await visit.game()).space is game.space
        ):
            await visit.submit(SetSheet(user, sheet))
    except NoBattle:
        pass
    except Forbidden as forbidden:
        return f"⚠️ Saved for your next battle. {escape(str(forbidden))}"
    return ""
