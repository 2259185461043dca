"""The GM's rewind: choosing the step, gathering what has happened since, and saying what changed."""

from functools import partial

from voidpost.interactions.handlers import opening
from voidpost.interactions.handlers.log import recent
from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.request import Request
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.screens.rewinds import what_changed
from voidpost.presentation.text.markup import lines, small
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.story_lines import Voice
from voidpost.storage import battles, history, rewinds
from voidpost.storage.steps import LogEntry, Step
from voidpost_rules.api.basics import NOTE, Choice, NothingToUndo, Refusal, unnoted, whole_number
from voidpost_rules.api.commands import Rewind
from voidpost_rules.api.queries import Audience, Interval, is_deed, is_story, visible_events
from voidpost_rules.api.state import Battle, Phase


def _gist(battle: Battle, entry: LogEntry) -> str:
    story = narrate(battle, list(filter(is_story, visible_events(entry.events[:12], Audience(gm=True)))))
    return " ".join(line.plain for line in story[:6] if line.voice is not Voice.DICE)


async def rewind_points(request: Request) -> list[Choice[int]]:
    """The latest first, each named for the first thing that would be undone."""
    step = await request.as_gm()
    deeds = (entry for entry in reversed(await recent(request, step)) if not entry.undone and is_deed(entry.events))
    gists = {entry.number - 1: _gist(step.battle, entry) for entry in deeds}
    return [Choice(n, str(n), f"{n}{NOTE}just before: {gist}") for n, gist in gists.items() if n and gist]


async def _before_last_deed(request: Request, now: Step) -> Step:
    """Where an idle battle has dropped that step's snapshot, the nearest before it."""
    last = now.number
    while last > 1:
        entries = await recent(request, now, last)
        for entry in reversed(entries):
            if not entry.undone and is_deed(entry.events):
                if earlier := await history.last_before(request.bot.database, now.battle_id, entry.number):
                    return earlier
                raise NothingToUndo
        last = entries[0].number - 1
    raise NothingToUndo


async def _named_step(request: Request, now: Step, text: str) -> Step:
    number = whole_number(unnoted(text).lower().removeprefix("step"), "The step", 1, now.number)
    if step := await battles.numbered(request.bot.database, now.battle_id, number):
        return step
    raise Refusal(
        "That step is no longer kept. After a month, an ended battle keeps none, "
        "and an idle one keeps the opening of each turn and its last few commands."
    )


async def _interval(request: Request, now: Step, back_to: int) -> Interval:
    database = request.bot.database
    interval = Interval()
    undone, restored = await rewinds.change(database, now.battle_id, now.number, back_to)
    changed = undone | restored

    def add(page: list[LogEntry]) -> None:
        for entry in page:
            events = entry.events
            if entry.number > back_to:
                interval.add_later(events)
            if entry.number in changed:
                interval.add_changed(events)

    async for page in history.pages(database, now, first=min(changed | {back_to + 1})):
        await request.run_in_worker(partial(add, page))
    return interval


async def rewind(request: Request, to: str) -> None:
    """Rewinds to the named step, or with none to just before the last thing that happened."""
    now = await request.as_gm()
    earlier = await (_named_step(request, now, to) if to else _before_last_deed(request, now))
    interval = await _interval(request, now, earlier.number)
    step = await request.submit(
        Rewind(earlier.battle, earlier.number, opening.new_secret(), interval), after=now.number
    )
    summary = await rewinds.summary(request.bot.database, step.battle_id, step.number, earlier.number)
    footnotes = [
        "" if interval.is_public else "The table saw none of that, and is told nothing.",
        "" if now.battle.phase is Phase.ENDED else f"To take this rewind back, use /gm rewind to: {now.number}",
    ]
    await show_view(
        request, lambda view: Screen([lines(f"⏪ {what_changed(view, summary)}", *map(small, footnotes))]), step
    )
