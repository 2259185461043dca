"""Filling in, importing and rolling from a character sheet."""

from typing import NamedTuple

import discord
from msgspec.structs import replace

from voidpost.interactions.handlers import characters
from voidpost.interactions.handlers.uploads import uploaded_text
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Sheet
from voidpost.presentation.screens.character import Profile, after_the_battle, character
from voidpost.presentation.screens.imports import imported_character
from voidpost.presentation.text.markup import escape, lines
from voidpost_rules.api.basics import Malformed, Refusal, SheetBonus, listed
from voidpost_rules.api.commands import Character, SetSheet
from voidpost_rules.api.games import GAMES, RULE_SETS, Game, ImportedCharacter, rule_set_of
from voidpost_rules.api.state import Person, Phase


class _Owner(NamedTuple):
    profile: Profile
    sheet: dict[str, int] | None
    in_battle: Person | None
    """Their record in the channel's battle, if that is under way and plays by this sheet."""


_LOCKED = "⚠️ You have rolled in this battle, so only the GM can change your sheet here. Changes count from your next."
_LOCKED_WITHOUT_GM = "⚠️ You have rolled in this battle, so changes count from your next."
_IN_A_DUEL = "⚠️ In a duel, everyone plays without a sheet. This one counts in your other battles."


async def edit_sheet(request: Request, at: Sheet) -> None:
    game = await request.game(at.rules)
    owner = await _sheet_owner(request, game, at)
    if owner.profile.seen_by_gm and not owner.in_battle:
        await request.show(after_the_battle(owner.profile))
        return
    sheet = owner.sheet
    if at.clear or at.trait:
        sheet = None if at.clear else {**(sheet or {}), at.trait: _checked(game, at)}
        await _save(request, game, owner, sheet)
    at = replace(at, rules=game.id, character=owner.profile.character.id)
    await request.show(character(game, owner.profile, sheet, at, await _notice(request, owner)))


async def read_character(request: Request, game: Game, file: discord.Attachment | None, text: str) -> ImportedCharacter:
    read = rule_set_of(game).character_importer
    if read is None:
        titles = listed(rule_set.title for rule_set in RULE_SETS if rule_set.character_importer)
        raise Refusal(f"Only {titles} characters can be imported. Open /character to fill in a sheet for {game.id}.")
    text = await uploaded_text(request, file) if file else text
    return await request.run_in_worker(lambda: read(text))


async def import_sheet(request: Request, at: Sheet, imported: ImportedCharacter) -> None:
    """It takes the place of the whole sheet."""
    game = await request.game(at.rules)
    owner = await _sheet_owner(request, game, at)
    await _save(request, game, owner, imported.sheet)
    notice = lines(escape(owner.profile.notice), await _notice(request, owner))
    at = replace(at, character=owner.profile.character.id)
    await request.show(imported_character(game, owner.profile.name, imported, owner.sheet, at, notice))


async def sheet_bonuses(request: Request) -> list[SheetBonus]:
    """From the sheet that the user plays by in this channel's battle, or else from the one that the server keeps."""
    game = await request.game()
    in_battle = await _playing(request, game)
    sheet = (in_battle and in_battle.sheet) or (await request.with_sheet(request.actor)).sheet
    return [] if sheet is None else game.space.sheet_bonuses(sheet)


async def _save(request: Request, game: Game, owner: _Owner, sheet: dict[str, int] | None) -> None:
    """A person's own sheet is kept on the server and copied into the battle. The GM changes only the battle's copy."""
    game.space.check_sheet(sheet or {})
    if not owner.profile.seen_by_gm:
        await request.roster.save_sheet(owner.profile.character, game, sheet)
    elif not owner.in_battle:
        raise Refusal("This battle is over, so their sheet in it stays as it is.")
    if owner.in_battle and not _is_locked(request, owner):
        await request.submit(SetSheet(owner.in_battle.user, sheet))


async def _notice(request: Request, owner: _Owner) -> str:
    """Why the sheet does not count in the channel's battle, if it does not."""
    battle = await request.current_battle()
    if not (battle and owner.in_battle):
        return ""
    if battle.is_duel:
        return _IN_A_DUEL
    if not _is_locked(request, owner):
        return ""
    return _LOCKED if battle.has_gm else _LOCKED_WITHOUT_GM


def _is_locked(request: Request, owner: _Owner) -> bool:
    person = owner.in_battle
    return bool(person and person.user == request.user and person.has_rolled and not person.gm)


def _checked(game: Game, at: Sheet) -> int:
    if not any(trait.id == at.trait and at.value in trait.values for trait in game.space.traits):
        raise Malformed("That is no part of a sheet. Open /character again.")
    return at.value


async def _sheet_owner(request: Request, game: Game, at: Sheet) -> _Owner:
    if at.user not in (0, request.user):
        return await _as_gm_sees(request, game, at.user)
    own = await (request.character_of(request.user) if at.character < 0 else characters.stored(request, at.character))
    person = await _playing(request, game)
    if person and person.character != own.id:
        person = None
    return _Owner(await characters.profile(request, own), await request.roster.sheet(own, game), person)


async def _as_gm_sees(request: Request, game: Game, user: int) -> _Owner:
    step = await request.as_gm()
    person = step.battle.person(user)
    if person is None or GAMES[step.battle.game].space is not game.space:
        raise Refusal("They have no sheet in this battle. They can /join it, or you can seat them with /gm assign.")
    portrait = step.images([person.portrait]).get(person.portrait)
    profile = Profile(Character(), person.name, portrait, seen_by_gm=person)
    return _Owner(profile, person.sheet, None if step.battle.phase is Phase.ENDED else person)


async def _playing(request: Request, game: Game) -> Person | None:
    """The user's record in the channel's battle, if it is under way and plays by this sheet."""
    battle = await request.current_battle()
    return battle.person(request.user) if battle and GAMES[battle.game].space is game.space else None
