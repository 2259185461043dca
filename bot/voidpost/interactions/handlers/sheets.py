"""Filling in, importing and rolling from a character sheet."""

import discord
from msgspec.structs import replace

from voidpost.interactions.handlers.uploads import uploaded_text
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Sheet
from voidpost.presentation.screens.character import character
from voidpost.presentation.screens.imports import imported_character
from voidpost.refereeing.referee import NoBattle
from voidpost.storage import people
from voidpost_rules.core.basics.free_rolls import SheetBonus
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.commands.seating import SetSheet
from voidpost_rules.core.game import Game
from voidpost_rules.core.state.battle import Person, Phase
from voidpost_rules.registry import GAMES, RULE_SETS, rule_set_of

_LOCKED = "⚠️ You have rolled in this battle, so only the GM can change your sheet here. Changes count from your next."


async def edit_sheet(request: Request, at: Sheet) -> None:
    game = await request.game(at.rules)
    owner = await _sheet_owner(request, game, at.user or request.user)
    sheet = owner.sheet
    if at.clear or at.trait:
        sheet = None if at.clear else {**(sheet or {}), at.trait: _checked(game, at)}
        await _save(request, game, owner.user, sheet)
    notice = _LOCKED if _is_locked(request, await _playing(request, game, owner.user)) else ""
    await request.show(character(game, owner.name, sheet, replace(at, rules=game.id), notice))


async def import_sheet(request: Request, at: Sheet, file: discord.Attachment | None, text: str) -> None:
    """The character takes the place of the whole sheet."""
    game = await request.game(at.rules)
    read = rule_set_of(game).character_importer
    if read is None:
        titles = listed(rule_set.title for rule_set in RULE_SETS if rule_set.character_importer)
        raise Refusal(f"Only {titles} characters can be imported. Open /character to fill in a sheet for {game.id}.")
    owner = await _sheet_owner(request, game, at.user or request.user)
    text = await uploaded_text(request, file) if file else text
    imported = await request.run_in_worker(lambda: read(text))
    await _save(request, game, owner.user, imported.sheet)
    notice = _LOCKED if _is_locked(request, await _playing(request, game, owner.user)) else ""
    await request.show(imported_character(game, owner.name, imported, at, notice))


async def sheet_bonuses(request: Request) -> list[SheetBonus]:
    """From the sheet that the user plays by in this channel's battle, or else from the one that the server keeps."""
    game = await request.game()
    in_battle = await _playing(request, game, request.user)
    sheet = (in_battle and in_battle.sheet) or (await request.with_sheet(request.actor)).sheet
    return [] if sheet is None else game.space.sheet_bonuses(sheet)


async def _save(request: Request, game: Game, user: int, sheet: dict[str, int] | None) -> None:
    """A person's own sheet is kept on the server and copied into the battle. The GM changes only the battle's copy."""
    game.space.check_sheet(sheet or {})
    if user == request.user:
        await people.save_sheet(request.bot.database, request.guild, user, game, sheet)
    in_battle = await _playing(request, game, user)
    if in_battle and not _is_locked(request, in_battle):
        await request.submit(SetSheet(user, sheet))


def _is_locked(request: Request, in_battle: Person | None) -> bool:
    return bool(in_battle and in_battle.user == request.user and in_battle.has_rolled and not in_battle.gm)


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
