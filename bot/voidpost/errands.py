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
from voidpost_rules.core.battle import Battle, Person, Phase
from voidpost_rules.core.commands.base import Actor, Command, require_gm
from voidpost_rules.core.commands.conduct import AnswerCard, Start
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.commands.seating import Join, SetSheet
from voidpost_rules.core.commands.undoing import Undo
from voidpost_rules.core.events import CardClosed
from voidpost_rules.core.game import Game
from voidpost_rules.core.names import fold, listed
from voidpost_rules.core.refusals import Malformed, Refusal, Spent, Stale
from voidpost_rules.core.seats import commanded_units
from voidpost_rules.core.units import Crew
from voidpost_rules.games import GAMES

LOG_STEPS = 40


async def join(visit: Visit, ship: str, seat: str) -> None:
    visit.actor = await visit.with_sheet(visit.actor)
    step = await visit.submit(Join(ship, seat))
    await (
        visit.panel(step=step) if step.battle.phase is not Phase.SETUP else visit.confirm(step, "That seat is yours.")
    )


async def start(visit: Visit, first: str = "") -> None:
    step = await visit.submit(Start(first))
    empty = listed((unit.name for unit in step.battle.units if unit.crew is Crew.PLAYERS and not unit.players), "and")
    await visit.panel(
        step=step, notice=f"Nobody has joined {escape(empty)} yet: NPCs fly until someone does." * bool(empty)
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
        notice = "" if step.events else _kept_notice(step.battle, visit.user)
        await visit.panel(MyTurn(_still_mine(step.battle, visit.user, ship)), step, notice)


def _kept_notice(battle: Battle, user: int) -> str:
    person = battle.person(user)
    mine = [order for unit in battle.units for order in unit.kept if person and order.by == person.id]
    if battle.phase is Phase.PAUSED:
        moment = "when the battle resumes"
    elif all(order.later for order in mine):
        moment = "when your next turn opens"
    else:
        moment = "after the move and your crewmates’ orders"
    return f"📥 **Your order is kept.** It runs {moment}, and you can change it until then." * bool(mine)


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
    sheet, in_battle = owner.sheet, await _playing(visit, game, owner.user)
    locked = bool(in_battle and owner.user == visit.user and in_battle.has_rolled and not in_battle.gm)
    if at.clear or at.trait:
        sheet = None if at.clear else {**(sheet or {}), at.trait: _checked(game, at)}
        game.space.check_sheet(sheet or {})
        if owner.user == visit.user:
            await people.save_sheet(visit.bot.database, visit.guild, visit.user, game, sheet)
        if in_battle and not locked:
            await visit.submit(SetSheet(owner.user, sheet))
    notice = (
        "⚠️ You have rolled in this battle, so only the GM can change your sheet here. Changes count from your next."
    )
    await visit.show(character(game, owner.name, sheet, replace(at, rules=game.id), notice * locked))


def _checked(game: Game, at: Sheet) -> int:
    if not any(trait.id == at.trait and at.value in trait.values for trait in game.space.traits):
        raise Malformed("That is no part of a sheet. Open /character again.")
    return at.value


async def _sheet_owner(visit: Visit, game: Game, user: int) -> Actor:
    if user == visit.user:
        return visit.actor._replace(sheet=await people.sheet(visit.bot.database, visit.guild, user, game))
    require_gm((await visit.step()).battle, visit.user)
    person = await _playing(visit, game, user)
    if person is None:
        raise Refusal("They have no sheet in this battle. They can /join it, or you can seat them with /gm assign.")
    return Actor(user, person.name, sheet=person.sheet)


async def _playing(visit: Visit, game: Game, user: int) -> Person | None:
    """Their record in the channel's battle, if it is under way and plays by this sheet."""
    try:
        battle = (await visit.step()).battle
    except NoBattle:
        return None
    return battle.person(user) if battle.phase is not Phase.ENDED and GAMES[battle.game].space is game.space else None
