"""A campaign's ledger, a page at a time."""

from voidpost.presentation.campaign_button_ids import CampaignPage, DownloadingLedger, ShowCampaign, UndoingEntry
from voidpost.presentation.campaign_view import CampaignView, signed
from voidpost.presentation.screens.campaign.card import back_button
from voidpost.presentation.screens.campaign.entries import note
from voidpost.presentation.screens.parts import BLUE, Button, Menu, Screen, pager
from voidpost.presentation.text.markup import escape, joined, lines, small
from voidpost.storage.campaigns import StoredEntry
from voidpost_rules.api.campaigns import Entry, visible_entries

ENTRIES_ON_A_PAGE = 6


def seen_entries(view: CampaignView, stored: list[StoredEntry]) -> list[StoredEntry]:
    by_number = {each.entry.number: each for each in stored}
    seen = visible_entries(view.campaign, [each.entry for each in stored], view.user)
    return [by_number[entry.number]._replace(entry=entry) for entry in seen]


def maker_of(view: CampaignView, entry: Entry) -> str:
    return "" if entry.by is None else view.campaign.members[entry.by].name


def title_of(view: CampaignView, entry: Entry) -> str:
    return entry.title if entry.about is None else f"{entry.title} ({view.campaign.members[entry.about].name})"


def entry_lines(view: CampaignView, entry: Entry, is_undone: bool = False) -> str:
    title = escape(title_of(view, entry))
    itemised = [] if entry.undoes else [line for line in entry.lines if line.text != entry.title]
    items = [f"{line.text} {signed(line.credits)}" for line in itemised]
    reason = f"“{entry.reason}”" if entry.reason else ""
    notes = joined(" · ", maker_of(view, entry), reason, *items)
    return lines(
        joined(" ", f"~~{title}~~" if is_undone else title, f"**{signed(entry.credits)}**" if entry.credits else ""),
        note(notes),
    )


def _may_undo(view: CampaignView, stored: StoredEntry) -> bool:
    is_own = view.member is not None and view.member.id == stored.entry.by and not stored.entry.battle
    if (tour := view.campaign.tour) and stored.entry.number <= tour.settled_through:
        return False
    return stored.can_undo and not (stored.entry.amends or view.campaign.ended) and (view.is_gm or is_own)


def _undo_item(view: CampaignView, entry: Entry) -> Button:
    details = joined(" · ", signed(entry.credits) if entry.credits else "", entry.reason)
    return Button(title_of(view, entry), UndoingEntry(view.id, entry.number), note=details)


def ledger_page(view: CampaignView, stored: list[StoredEntry], page: int, pages: int) -> Screen:
    shown = seen_entries(view, stored)[::-1]
    undoable = [_undo_item(view, each.entry) for each in shown if _may_undo(view, each)]
    purse = f"**Purse** {view.credits(view.campaign.purse)}" if view.campaign.money else None
    return Screen(
        [
            lines(f"### {escape(view.campaign.name)}: ledger", purse),
            lines(*(entry_lines(view, each.entry, each.is_undone) for each in shown)),
            Menu("Undo an entry", undoable) if undoable else None,
            [
                *pager(page, pages, lambda number: ShowCampaign(view.id, CampaignPage.LEDGER, number)),
                Button("Download CSV", DownloadingLedger(view.id)),
                back_button(view),
            ],
        ],
        BLUE,
    )


def receipt(view: CampaignView, entry: Entry, can_undo: bool) -> Screen:
    """The reply to whoever has made the entry."""
    purse = small(f"The purse holds {view.credits(entry.balance)}.") if entry.credits else None
    undo = Button("Undo", UndoingEntry(view.id, entry.number)).only_if(can_undo)
    return Screen([lines(entry_lines(view, entry), purse), [back_button(view), undo]], BLUE)
