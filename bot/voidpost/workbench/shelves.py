"""What saved ships and scenarios have in common: who is offered them, listing them, and deleting them."""

from voidpost.presses import ShowShelf
from voidpost.screens.parts import Screen, pager
from voidpost.storage import saved
from voidpost.storage.saved import MAX_SAVED, MAX_SAVED_EACH, Saved, Shelf
from voidpost.visit import Visit
from voidpost.words.markup import bold, escape, mention, paginate, small
from voidpost_rules.core.names import NOTE, Choice, fold
from voidpost_rules.core.refusals import Forbidden, Refusal

_TITLES = {Shelf.SHIP: "The hangar", Shelf.SCENARIO: "Saved scenarios"}
_HOW = {
    Shelf.SHIP: "/ship save keeps a ship here. A GM adds one with /ship add, and a player with /ship bring.",
    Shelf.SCENARIO: "/battle save keeps a set-up here, and /battle new opens one.",
}


async def usable(visit: Visit, shelf: Shelf) -> list[Choice[Saved]]:
    """Each has a key of its own, since it may share its name with a stock hull or a shipped scenario.

    The asker's own come first, so that nobody else's can crowd them out of a list.
    """
    entries = await saved.entries(visit.bot.database, visit.guild, shelf)
    mine = [entry for entry in entries if entry.owner == visit.user or not entry.contents.private]
    mine.sort(key=lambda entry: entry.owner != visit.user)
    return [Choice(entry, f"saved {entry.name}", entry.name, f"saved: {entry.contents.note}") for entry in mine]


async def _listed(visit: Visit, shelf: Shelf) -> list[Saved]:
    """A moderator sees the names of private ones too, to be able to clear them out."""
    entries = await saved.entries(visit.bot.database, visit.guild, shelf)
    return [entry for entry in entries if _may_delete(visit, entry) or not entry.contents.private]


def _may_delete(visit: Visit, entry: Saved) -> bool:
    return entry.owner == visit.user or visit.actor.moderator


async def deletable(visit: Visit, shelf: Shelf) -> list[Choice[Saved]]:
    return [Choice(entry, entry.name, entry.name) for entry in await _listed(visit, shelf) if _may_delete(visit, entry)]


async def delete(visit: Visit, shelf: Shelf, name: str) -> None:
    """Only by its whole name, since it cannot be undone."""
    entry = next((entry for entry in await _listed(visit, shelf) if fold(entry.name) == fold(name[:200])), None)
    if entry is None:
        raise Refusal(f"No {shelf} is saved as “{name[:40]}”. Give its whole name.")
    if not _may_delete(visit, entry):
        raise Forbidden(f"Only whoever saved {entry.name}, or a member with Manage Channels, can delete it.")
    await saved.remove(visit.bot.database, visit.guild, shelf, entry)
    await visit.show(Screen([f"{bold(entry.name)} is deleted."]))


def _line(entry: Saved) -> str:
    contents = entry.contents
    facts = [
        escape(contents.note),
        contents.rules,
        entry.owner and mention(entry.owner),
        contents.private and "private",
    ]
    return NOTE.join([f"- {bold(entry.name)}", *(fact for fact in facts if isinstance(fact, str))])


async def show(visit: Visit, at: ShowShelf) -> None:
    shelf = Shelf.SCENARIO if at.scenarios else Shelf.SHIP
    pages = paginate(map(_line, await _listed(visit, shelf)))
    page = at.page % len(pages)
    await visit.show(
        Screen(
            [
                f"## {_TITLES[shelf]}",
                pages[page] or "Nothing is saved yet.",
                small(f"{_HOW[shelf]} A server keeps {MAX_SAVED} ships and scenarios, {MAX_SAVED_EACH} a member."),
                pager(page, len(pages), lambda number: ShowShelf(at.scenarios, number)),
            ]
        )
    )
