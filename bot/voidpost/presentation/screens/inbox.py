"""One person's inbox: the battles that wait for them, and how they are reminded."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from voidpost.common.quiet_hours import QuietHours
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import SetDirectMessages, SetQuietHours, ShowInbox
from voidpost.presentation.screens.parts import BLUE, Button, Form, FormField, Screen, pager
from voidpost.presentation.text.markup import bold, clip, deadline, escape, joined, lines, small
from voidpost.storage.reminders import Preferences
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.queries import Duty, DutyKind, duties

BATTLES_A_PAGE = 6
_LONGEST_OWED = 160


class InboxEntry(NamedTuple):
    view: BattleView
    link: str


def own_duties(view: BattleView) -> list[Duty]:
    return [duty for duty in duties(view.game, view.battle) if duty.person.id == view.audience.person]


def what_is_owed(view: BattleView) -> str:
    """Plain text, for the view's own person only: a GM's cards may be about hidden ships."""
    owed = own_duties(view)
    kinds = {duty.kind for duty in owed}
    ships = listed((duty.unit.name for duty in owed if duty.unit), "and", 3)
    cards = listed((duty.card.title for duty in owed if duty.card), "and", 2)
    text = joined(
        ". ",
        "Accept the new stakes" if DutyKind.STAKES in kinds else "",
        ships and f"Your turn on {ships}, round {view.battle.round}",
        f"Run the NPC turn, round {view.battle.round}" if DutyKind.NPC_TURN in kinds else "",
        cards and f"For you to answer: {cards}",
    )
    return clip(text, _LONGEST_OWED)


def _entry(entry: InboxEntry) -> str:
    wait = next((duty.wait for duty in own_duties(entry.view)), None)
    due = f"Due {deadline(wait.due)}" if wait else "No deadline"
    return lines(f"{bold(entry.view.battle.name)} · {entry.link}", escape(what_is_owed(entry.view)), small(due))


def _settings(chosen: Preferences, now: float) -> str:
    where = "Reminders come by DM." if chosen.dm_channel else "You are pinged in each battle's channel."
    closed = "Discord refused my last DM to you, so I stopped sending them." if chosen.dms_closed else ""
    quiet = chosen.quiet and (
        f"Quiet hours: {escape(str(chosen.quiet))}, where it is now {chosen.quiet.local(now):%H:%M}. "
        "Pings wait until they end. If a deadline cannot wait, I tell you beforehand, or failing that at once."
    )
    return lines(small(joined(" ", closed, where)), small(quiet or ""))


def inbox(entries: Sequence[InboxEntry], total: int, page: int, chosen: Preferences, now: float) -> Screen:
    """`entries` are those of this page, out of `total`."""
    heading = f"## Your move in {counted(total, 'battle')}" if total else "## No battle is waiting for you"
    has_dms = chosen.dm_channel is not None
    return Screen(
        [
            heading,
            *map(_entry, entries),
            pager(page, math.ceil(total / BATTLES_A_PAGE), ShowInbox),
            _settings(chosen, now),
            [
                Button("Stop the DMs" if has_dms else "Remind me by DM", SetDirectMessages(not has_dms)),
                Button("Quiet hours…", SetQuietHours(), opens_form=True),
                Button("No quiet hours", SetQuietHours(off=True)).only_if(chosen.quiet),
                Button("Refresh", ShowInbox(page)),
            ],
        ],
        BLUE,
    )


def quiet_hours_values(quiet: QuietHours | None) -> dict[str, str]:
    """What the form shows at first."""
    if quiet is None:
        return {"start": "22:00", "end": "08:00", "zone": ""}
    return {"start": f"{quiet.start:%H:%M}", "end": f"{quiet.end:%H:%M}", "zone": quiet.zone}


def quiet_hours_form(quiet: QuietHours | None) -> Form:
    values = quiet_hours_values(quiet)
    fields = (
        ("start", "From", "Such as 22:00 or 10pm"),
        ("end", "Until", "Such as 08:00 or 8am"),
        ("zone", "Your time zone", "A large city in it, such as Berlin or New York; or UTC+2"),
    )
    return Form("Quiet hours", [FormField(name, label, note, True, values[name], 50) for name, label, note in fields])
