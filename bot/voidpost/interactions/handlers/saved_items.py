"""What saved ships and scenarios have in common: who is offered them, and saving, listing and deleting them."""

from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import ShowSaved, ShowYard
from voidpost.presentation.screens.parts import Button, Screen, pager
from voidpost.presentation.text.markup import bold, escape, joined, mention, paginate, small
from voidpost.storage import saved
from voidpost.storage.saved import MAX_SAVED, MAX_SAVED_EACH, Saved, SavedKind
from voidpost_rules.api.basics import NOTE, Choice, Forbidden, Refusal, fold

_TITLES = {SavedKind.SHIP: "The hangar", SavedKind.SCENARIO: "Saved scenarios"}
_HOW = {
    SavedKind.SHIP: "/ship save keeps a ship here. A GM adds one with /ship add, and a player with /ship bring.",
    SavedKind.SCENARIO: "/battle save keeps a set-up here, and /battle new opens one.",
}


async def usable(request: Request, kind: SavedKind) -> list[Choice[Saved]]:
    """A saved item has a key of its own, since it may share its name with a stock hull or a shipped scenario.

    The asker's own come first, so that nobody else's can crowd them out of a list.
    """
    entries = await saved.entries(request.bot.database, request.guild, kind)
    mine = [entry for entry in entries if entry.owner == request.user or not entry.contents.private]
    mine.sort(key=lambda entry: entry.owner != request.user)
    return [Choice(entry, f"saved {entry.name}", entry.name, f"saved: {entry.contents.note}") for entry in mine]


async def named(request: Request, kind: SavedKind, name: str) -> Saved | None:
    entries = await saved.entries(request.bot.database, request.guild, kind)
    return next((entry for entry in entries if fold(entry.name) == fold(name)), None)


async def put(request: Request, kind: SavedKind, entry: Saved) -> bool:
    """True if it took the place of its owner's earlier one."""
    return await saved.put(request.bot.database, request.guild, kind, entry, request.actor.moderator)


async def _listed(request: Request, kind: SavedKind) -> list[Saved]:
    """A moderator sees the names of private ones too, to be able to clear them out."""
    entries = await saved.entries(request.bot.database, request.guild, kind)
    return [entry for entry in entries if _may_delete(request, entry) or not entry.contents.private]


def _may_delete(request: Request, entry: Saved) -> bool:
    return entry.owner == request.user or request.actor.moderator


async def deletable(request: Request, kind: SavedKind) -> list[Choice[Saved]]:
    return [
        Choice(entry, entry.name, entry.name) for entry in await _listed(request, kind) if _may_delete(request, entry)
    ]


async def show_or_delete(request: Request, kind: SavedKind, name: str) -> None:
    await (_delete(request, kind, name) if name else show(request, ShowSaved(kind is SavedKind.SCENARIO)))


async def _delete(request: Request, kind: SavedKind, name: str) -> None:
    """An item is deleted only by its whole name, since that cannot be undone."""
    entry = next((entry for entry in await _listed(request, kind) if fold(entry.name) == fold(name[:200])), None)
    if entry is None:
        raise Refusal(f"No {kind} is saved as “{name[:40]}”. Give its whole name.")
    if not _may_delete(request, entry):
        raise Forbidden(f"Only whoever saved {entry.name}, or a member with Manage Channels, can delete it.")
    await saved.remove(request.bot.database, request.guild, kind, entry)
    await request.show(Screen([f"{bold(entry.name)} is deleted."]))


def _line(entry: Saved) -> str:
    contents = entry.contents
    owner = mention(entry.owner) if entry.owner else ""
    privacy = "private" if contents.private else ""
    return joined(NOTE, f"- {bold(entry.name)}", escape(contents.note), contents.rules, owner, privacy)


async def show(request: Request, at: ShowSaved) -> None:
    kind = SavedKind.SCENARIO if at.scenarios else SavedKind.SHIP
    pages = paginate(map(_line, await _listed(request, kind)))
    page = at.page % len(pages)
    await request.show(
        Screen(
            [
                f"## {_TITLES[kind]}",
                pages[page] or "Nothing is saved yet.",
                small(f"{_HOW[kind]} A server keeps {MAX_SAVED} ships and scenarios, {MAX_SAVED_EACH} a member."),
                pager(page, len(pages), lambda number: ShowSaved(at.scenarios, number)),
                [Button("Shipyard", ShowYard()).only_if(kind is SavedKind.SHIP)],
            ]
        )
    )
