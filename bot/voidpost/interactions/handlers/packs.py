"""`/pack`, and handing a server's house rules to its battles."""

from collections.abc import Iterable

import discord
from msgspec.structs import replace

from voidpost.common.codes import replace_codes_in_json
from voidpost.interactions.handlers.uploads import MAX_EXPORT, uploaded_bytes, uploaded_text
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import ShowPack
from voidpost.presentation.screens.packs import pack_contents, pack_list
from voidpost.presentation.text.markup import bold
from voidpost.storage import packs
from voidpost_rules.api.basics import Choice, Forbidden, Refusal, fold, listed, plain, unnoted
from voidpost_rules.api.campaigns import read_campaign_file, validated_packs
from voidpost_rules.api.commands import Batch, Command, SetOverlay
from voidpost_rules.api.games import GAMES, Game, extended, filtered
from voidpost_rules.api.ships import HouseRules, Pack, read_pack
from voidpost_rules.api.state import Battle

_UNHARMED = "Ships and battles that use it keep what they have."


async def _packs(request: Request) -> list[Pack]:
    return await packs.entries(request.bot.database, request.guild)


async def house_rules(request: Request, game: Game) -> HouseRules:
    return HouseRules.of(game, await _packs(request))


async def names(request: Request) -> list[Choice[str]]:
    return plain(pack.name for pack in await _packs(request))


async def equipment(request: Request) -> list[Choice[str]]:
    """For `/ship edit`: the entries of the section that is named like the field being edited."""
    house = await house_rules(request, GAMES[(await request.as_gm()).battle.game])
    entries = house.overlay.get(fold(unnoted(request.interaction.namespace.field or "")), [])
    return [Choice(entry["name"], entry["name"], entry["name"], "from a pack") for entry in entries]


async def show(request: Request, at: ShowPack) -> None:
    stored = await _packs(request)
    await request.show(pack_contents(stored[at.number - 1], at) if 0 < at.number <= len(stored) else pack_list(stored))


def _require_moderator(request: Request) -> None:
    if not request.actor.moderator:
        raise Forbidden("Packs belong to the whole server, so only a member with Manage Channels can change them.")


async def upload(request: Request, file: discord.Attachment) -> None:
    _require_moderator(request)
    if file.filename.lower().endswith((".json", ".gz")):
        await _upload_from_campaign(request, file)
        return
    text = await uploaded_text(request, file)
    pack = await request.run_in_worker(lambda: read_pack(text))
    is_known = any(fold(other.name) == fold(pack.name) for other in await _packs(request))
    await packs.put(request.bot.database, request.guild, pack)
    stored = await _packs(request)
    notice = f"It replaces the earlier pack of that name. {_UNHARMED}" if is_known else "It is ready on this server."
    await request.show(pack_contents(pack, ShowPack(stored.index(pack) + 1 if pack in stored else 0), notice))


async def _upload_from_campaign(request: Request, file: discord.Attachment) -> None:
    """The packs that a campaign's export carries."""
    data = await uploaded_bytes(file, MAX_EXPORT)
    carried = await request.run_in_worker(
        lambda: validated_packs(read_campaign_file(data)[0].packs, replace_codes_in_json)
    )
    if not carried:
        raise Refusal("That campaign's export has no packs.")
    own = {fold(pack.name): pack for pack in await _packs(request)}
    replaced = listed((pack.name for pack in carried if own.get(fold(pack.name), pack) != pack), "and", most=6)
    await packs.put(request.bot.database, request.guild, *carried)
    notice = f"They replace the earlier {bold(replaced)}. {_UNHARMED}" if replaced else ""
    await request.show(pack_list(await _packs(request), f"The campaign's packs are ready on this server. {notice}"))


async def remove(request: Request, name: str) -> None:
    """A pack is removed only by its whole name, since that cannot be undone."""
    _require_moderator(request)
    stored = await _packs(request)
    pack = next((pack for pack in stored if fold(pack.name) == fold(name[:200])), None)
    if pack is None:
        others = f"Give the whole name: {listed(p.name for p in stored)}." if stored else "This server has none."
        raise Refusal(f"No pack is called “{name[:40]}”. {others}")
    await packs.remove(request.bot.database, request.guild, pack)
    await request.show(pack_list(await _packs(request), f"{bold(pack.name)} is removed. {_UNHARMED}"))


async def with_standing_entries(request: Request, battle: Battle, start: Command) -> Command:
    """A battle takes its copy as it starts, and finishes under the rules that it began with."""
    house = await house_rules(request, GAMES[battle.game])
    overlay = house.standing(battle)
    return Batch([SetOverlay(overlay), start]) if overlay else start


async def with_named_entries(request: Request, battle: Battle, command: Command, texts: Iterable[str]) -> Command:
    """A GM may name a standing entry that the battle has not got, which it then takes."""
    house = await house_rules(request, GAMES[battle.game])
    wanted = {fold(text) for text in texts}
    overlay = extended(battle.overlay, filtered(house.all_standing, lambda name: fold(name) in wanted))
    return command if overlay == battle.overlay else Batch([SetOverlay(overlay), command])


async def offering_all(request: Request, battle: Battle) -> Battle:
    """For autocomplete: the battle as if it had every standing entry."""
    house = await house_rules(request, GAMES[battle.game])
    return replace(battle, overlay=extended(battle.overlay, house.all_standing))
