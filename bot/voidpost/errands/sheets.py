"""Filling in a character sheet."""

from msgspec.structs import replace

from voidpost.presses import Sheet
from voidpost.referee import NoBattle
from voidpost.screens.character import character
from voidpost.storage import people
from voidpost.visit import Visit
from voidpost_rules.core.battle import Person, Phase
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.commands.seating import SetSheet
from voidpost_rules.core.game import Game
from voidpost_rules.core.refusals import Malformed, Refusal
from voidpost_rules.games import GAMES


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
    await visit.as_gm()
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
