"""Making, choosing, renaming and deleting characters. Each change also reaches the channel's battle, if it can."""

import discord

from voidpost.common.shrinking import PORTRAIT
from voidpost.interactions.handlers.uploads import uploaded_image
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import CharacterAction, Characters, Vetoing
from voidpost.presentation.screens import character as screens
from voidpost.presentation.screens.character import Profile
from voidpost.storage import images
from voidpost_rules.api.basics import Choice, Refusal, Stale, character_name, fold, unnoted
from voidpost_rules.api.commands import Batch, Character, Command, PlayAs, SetSheet, Veto, is_cast, objection
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.state import Battle, Person


async def choices(request: Request) -> list[Choice[Character]]:
    return [Choice(own, own.name, own.name) for own in await request.roster.all() if own.name]


async def stored(request: Request, character_id: int) -> Character:
    character = await request.roster.get(character_id)
    if character is None:
        raise Stale("You have deleted that character. Open /character again.")
    return character


async def playing(request: Request) -> tuple[Battle, Person] | None:
    """The channel's battle and the user's record in it, if they play someone there."""
    battle = await request.current_battle()
    person = battle and battle.person(request.user)
    return (battle, person) if battle and person and is_cast(battle, person) else None


async def profile(request: Request, character: Character) -> Profile:
    portrait = await images.read(request.bot.database, request.guild, character.portrait)
    shown = Profile(character, character.name or request.actor.name, portrait)
    if not (here := await playing(request)):
        return shown
    battle, person = here
    if character.portrait and person.is_vetoed(character.portrait):
        shown = shown._replace(notice="The GM has removed this portrait from this battle.")
        character = character._replace(portrait="")
    if character == Character(person.character, person.name if person.account_name else "", person.portrait):
        return shown
    if reason := objection(battle, person, character):
        return shown._replace(notice=f"{reason} Here you go by {person.name}.")
    return shown._replace(notice=f"In this battle you still appear as {person.name} did.", can_bring=True)


def _checked_name(request: Request, text: str) -> str:
    guild, bot = request.interaction.guild, request.bot.user
    return character_name(text, *(user.display_name for user in (bot, guild and guild.me) if user))


def usable_name(request: Request, text: str) -> str:
    """Empty if no character may have it."""
    try:
        return _checked_name(request, text)
    except Refusal:
        return ""


async def _named(request: Request, text: str) -> Character:
    """The user's character of that name, or a new one, whose id is that of the interaction that makes it."""
    known = (own for own in await request.roster.all() if own.name and fold(own.name) == fold(unnoted(text)))
    return next(known, None) or Character(request.interaction.id, _checked_name(request, text))


async def set_identity(request: Request, name: str, portrait: discord.Attachment | None) -> Character:
    """Makes or switches to the character of that name, if one is given, and gives them the portrait."""
    character = await (_named(request, name) if name else request.character_of(request.user))
    if portrait:
        character = character._replace(portrait=await uploaded_image(request, portrait, PORTRAIT))
    await request.roster.save(character)
    await (_switch(request, character) if name else _update_battle(request, character))
    return character


async def _switch(request: Request, character: Character) -> None:
    await request.roster.choose(character)
    await _play_as(request, character)


async def _play_as(request: Request, character: Character) -> None:
    """Where the battle will not have the character, it is left as it is, and `profile` says why."""
    if not (here := await playing(request)):
        return
    battle, person = here
    if objection(battle, person, character):
        return
    commands: list[Command] = [PlayAs(character)]
    if person.character != character.id and not person.has_rolled:
        commands.append(SetSheet(request.user, await request.roster.sheet(character, GAMES[battle.game])))
    await request.submit(Batch(commands))


async def _update_battle(request: Request, character: Character) -> None:
    if (here := await playing(request)) and here[1].character == character.id:
        await _play_as(request, character)


async def _change(request: Request, character: Character) -> Character:
    await request.roster.save(character)
    await _update_battle(request, character)
    return character


async def manage(request: Request, at: Characters) -> None:
    character = await stored(request, at.character)
    typed = request.form_values.get("name")
    match at.action:
        case CharacterAction.NEW:
            character = await set_identity(request, _checked_name(request, typed or ""), None)
        case CharacterAction.PLAY:
            await _switch(request, character)
        case CharacterAction.RENAME if typed and character.id:
            character = await _change(request, character._replace(name=_checked_name(request, typed)))
        case CharacterAction.REMOVE_PORTRAIT:
            character = await _change(request, character._replace(portrait=""))
        case CharacterAction.ASK_TO_DELETE:
            await request.show(screens.deletion_warning(character, at))
            return
        case CharacterAction.DELETE if character.id:
            await request.roster.remove(character)
            character = await request.character_of(request.user)
    await request.show(screens.roster(await profile(request, character), await request.roster.all(), at.rules))


async def veto(request: Request, at: Vetoing) -> None:
    step = await request.submit(Veto(at.person, at.name))
    await request.show(screens.vetoed(step.battle.people[at.person], at.name))
