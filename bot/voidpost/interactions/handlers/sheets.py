"""Filling in a character sheet."""

from msgspec.structs import replace

from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Sheet
from voidpost.presentation.screens.character import character
from voidpost.refereeing.referee import NoBattle
from voidpost.storage import people
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.commands.seating import SetSheet
from voidpost_rules.core.game import Game
from voidpost_rules.core.state.battle import Person, Phase
from voidpost_rules.registry import GAMES


async def edit_sheet(request: Request, at: Sheet) -> None:
    """A person's own sheet is kept on the server and copied into the battle. The GM changes only the battle's copy."""
    game = await request.game(at.rules)
    owner = await _sheet_owner(request, game, at.user or request.user)
    sheet, in_battle = owner.sheet, await _playing(request, game, owner.user)
    locked = bool(in_battle and owner.user == request.user and in_battle.has_rolled and not in_battle.gm)
    if at.clear or at.trait:
        sheet = None if at.clear else {**(sheet or {}), at.trait: _checked(game, at)}
        game.space.check_sheet(sheet or {})
        if owner.user == request.user:
            await people.save_sheet(request.bot.database, request.guild, request.user, game, sheet)
        if in_battle and not locked:
            await request.submit(SetSheet(owner.user, sheet))
    notice = (
        "⚠️ You have rolled in this battle, so only the GM can change your sheet here. Changes count from your next."
    )
    await request.show(character(game, owner.name, sheet, replace(at, rules=game.id), notice * locked))


def _checked(game: Game, at: Sheet) -> int:
    if not any(trait.id == at.trait and at.value in trait.values for trait in game.space.traits):
        raise Malformed("That is no part of a sheet. Open /character again.")
    return at.value


async def _sheet_owner(request: Request, game: Game, user: int) -> Actor:
    if user == request.user:
        return request.actor._replace(sheet=await people.sheet(request.bot.database, request.guild, user, game))
    await request.as_gm()
    person = await _playing(request, game, user)
    if person is None:
        raise Refusal("They have no sheet in this battle. They can /join it, or you can seat them with /gm assign.")
    return Actor(user, person.name, sheet=person.sheet)


async def _playing(request: Request, game: Game, user: int) -> Person | None:
    """The user's record in the channel's battle, if it is under way and plays by this sheet."""
    try:
        battle = (await request.step()).battle
    except NoBattle:
        return None
    return battle.person(user) if battle.phase is not Phase.ENDED and GAMES[battle.game].space is game.space else None
