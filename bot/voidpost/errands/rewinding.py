"""The GM's rewind: choosing the step, gathering what has happened since, and saying what changed."""

from functools import partial

from voidpost.errands import opening
from voidpost.errands.log import recent
from voidpost.screens.parts import Screen
from voidpost.screens.rewinds import what_changed
from voidpost.storage import battles, history, rewinds
from voidpost.storage.steps import Entry, Step
from voidpost.visit import Visit
from voidpost.words.markup import lines, small
from voidpost.words.narration import Voice, narrate
from voidpost_rules.core.battle import Battle, Phase
from voidpost_rules.core.commands.undoing import Rewind
from voidpost_rules.core.names import NOTE, Choice, whole_number
from voidpost_rules.core.refusals import NothingToUndo, Refusal
from voidpost_rules.core.rewinding import Interval, is_deed, is_story
from voidpost_rules.core.views import Audience, view_events


def _gist(battle: Battle, entry: Entry) -> str:
    story = narrate(battle, list(filter(is_story, view_events(entry.events[:12], Audience(gm=True)))))
    return " ".join(line.plain for line in story[:6] if line.voice is not Voice.DICE)


async def rewind_points(visit: Visit) -> list[Choice[int]]:
    """The latest first, each named for the first thing that would be undone."""
    step = await visit.as_gm()
    deeds = (entry for entry in reversed(await recent(visit, step)) if not entry.undone and is_deed(entry.events))
    gists = {entry.number - 1: _gist(step.battle, entry) for entry in deeds}
    return [Choice(n, str(n), f"{n}{NOTE}just before: {gist}") for n, gist in gists.items() if n and gist]


async def _before_last_deed(visit: Visit, now: Step) -> Step:
    """Where an idle battle has shed that step's snapshot, the nearest before it."""
    last = now.number
    while last > 1:
        entries = await recent(visit, now, last)
        for entry in reversed(entries):
            if not entry.undone and is_deed(entry.events):
                if earlier := await history.last_before(visit.bot.database, now.battle_id, entry.number):
                    return earlier
                raise NothingToUndo
        last = entries[0].number - 1
    raise NothingToUndo


async def _named_step(visit: Visit, now: Step, text: str) -> Step:
    number = whole_number(text.split(NOTE)[0].lower().removeprefix("step"), "The step", 1, now.number)
    if step := await battles.numbered(visit.bot.database, now.battle_id, number):
        return step
    raise Refusal(
        "That step is no longer kept. After a month, an ended battle keeps none, "
        "and an idle one keeps the opening of each turn and its last few commands."
    )


async def _interval(visit: Visit, now: Step, back_to: int) -> Interval:
    database, interval = visit.bot.database, Interval()
    undone, restored = await rewinds.change(database, now.battle_id, now.number, back_to)
    changed = undone | restored

    def add(page: list[Entry]) -> None:
        for entry in page:
            events = entry.events
            if entry.number > back_to:
                interval.add_later(events)
            if entry.number in changed:
                interval.add_changed(events)

    async for page in history.pages(database, now, first=min(changed | {back_to + 1})):
        await visit.work(partial(add, page))
    return interval


async def rewind(visit: Visit, to: str) -> None:
    """With no step named, to just before the last thing that happened."""
    now = await visit.as_gm()
    earlier = await (_named_step(visit, now, to) if to else _before_last_deed(visit, now))
    interval = await _interval(visit, now, earlier.number)
    step = await visit.submit(Rewind(earlier.battle, earlier.number, opening.new_secret(), interval), after=now.number)
    summary = await rewinds.summary(visit.bot.database, step.battle_id, step.number, earlier.number)
    footnotes = [
        "" if interval.is_public else "The table saw none of that, and is told nothing.",
        "" if now.battle.phase is Phase.ENDED else f"To take this rewind back, use /gm rewind to: {now.number}",
    ]
    await visit.draw(lambda look: Screen([lines(f"⏪ {what_changed(look, summary)}", *map(small, footnotes))]), step)
