"""The GM's errands: the desk, cards, settings and rewinding."""

from collections import deque

import msgspec

from voidpost.errands import opening
from voidpost.errands.log import recent
from voidpost.presses import Desk
from voidpost.screens.desk import desk
from voidpost.screens.parts import Screen
from voidpost.screens.setup import settings_form
from voidpost.storage import battles
from voidpost.storage.steps import Entry
from voidpost.visit import Visit
from voidpost.words.abridging import abridge
from voidpost.words.markup import lines, small
from voidpost.words.narration import Voice, narrate
from voidpost_rules.core.battle import Battle
from voidpost_rules.core.commands.base import UNDER_WAY, Command
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.conduct import AnswerCard
from voidpost_rules.core.commands.terms import MAX_STAKES, Configure, SetStakes
from voidpost_rules.core.commands.undoing import Rewind
from voidpost_rules.core.events import Called, CardClosed, Rewound
from voidpost_rules.core.names import NOTE, Choice, tidy_words, whole_number
from voidpost_rules.core.refusals import Refusal, Stale
from voidpost_rules.core.views import Audience, view_events

LOOK_BACK = 100
"""How many steps a rewind looks over, for the last thing that happened."""
LONGEST_ACCOUNT = 800
MOST_RETOLD = 1000
"""How many of the latest undone events a rewind's account is drawn from."""


async def answer_card(visit: Visit, command: AnswerCard) -> None:
    """Whoever comes second to a card is told what came first. A GM who answered on the desk stays there."""
    try:
        step = await visit.submit(command)
    except Stale as stale:
        entries = await recent(visit, await visit.step())
        closed = (event for entry in entries for event in entry.events if isinstance(event, CardClosed))
        outcomes = [event.outcome for event in closed if event.card == command.card]
        raise Stale(f"{stale} What came first: {outcomes[-1]}" if outcomes else str(stale)) from None
    await (visit.panel(step=step) if visit.in_place and step.battle.phase in UNDER_WAY else visit.confirm(step))


async def show_desk(visit: Visit, at: Desk) -> None:
    step = await visit.as_gm()
    await (visit.draw(lambda look: desk(look, [], at), step) if step.battle.turn else visit.panel(step=step))


async def save_settings(visit: Visit) -> None:
    """Only what was changed on the form is sent, so that an untouched deadline does not start again."""
    look = await visit.look()
    before = {blank.name: blank.value for blank in settings_form(look).blanks}
    changed = {name: text for name, text in visit.words.items() if name in before and text != before[name]}
    stakes = changed.pop("stakes", look.battle.stakes)
    commands: list[Command] = [msgspec.convert(changed, Configure)]
    if tidy_words(stakes, MAX_STAKES) != look.battle.stakes:
        commands.append(SetStakes(stakes))
    await visit.do(Batch(commands), "Saved.")


def _gist(battle: Battle, entry: Entry) -> str:
    story = narrate(battle, view_events(entry.events[:12], Audience(gm=True)))
    return " ".join(line.plain for line in story[:6] if line.voice is not Voice.DICE)


async def rewind_points(visit: Visit) -> list[Choice[int]]:
    """The latest first, each named for what would be undone."""
    step = await visit.as_gm()
    gists = {entry.number - 1: _gist(step.battle, entry) for entry in reversed(await recent(visit, step))}
    return [Choice(n, str(n), f"{n}{NOTE}just before: {gist}") for n, gist in gists.items() if n and gist]


def _is_deed(entry: Entry) -> bool:
    """Not a kept order, a reminder or an earlier rewind."""
    kinds = {type(event) for event in entry.events}
    return not entry.undone and Rewound not in kinds and bool(kinds - {Called})


def _account(battle: Battle, undone: list[Entry]) -> str:
    latest = deque((event for entry in undone for event in entry.events), maxlen=MOST_RETOLD)
    events = view_events(list(latest), Audience(gm=True))
    story, _ = abridge(narrate(battle, events), LONGEST_ACCOUNT)
    return lines("**Undone:**", story) if story else "**Rewound.**"


async def rewind(visit: Visit, to: str) -> None:
    """With no step named, to just before the last thing that happened."""
    now, database = await visit.as_gm(), visit.bot.database
    entries = await battles.log(database, now.battle_id, now.number - LOOK_BACK, now.number)
    deeds = await visit.work(lambda: list(filter(_is_deed, entries)))
    if to:
        number = whole_number(to.split(NOTE)[0].lower().removeprefix("step"), "The step", 1, max(1, now.number - 1))
    else:
        number = max([1, *(entry.number - 1 for entry in deeds)])
    earlier = await battles.numbered(database, now.battle_id, number)
    if earlier is None:
        raise Refusal("That step is no longer kept: an ended battle sheds its snapshots after a month.")
    is_redo = any(entry.undone for entry in entries if entry.number == number)
    await visit.submit(Rewind(earlier.battle, number, opening.new_secret(), is_redo), after=now.number)
    undone = [entry for entry in deeds if entry.number > number]
    told = "**Restored.**" if is_redo else await visit.work(lambda: _account(now.battle, undone))
    await visit.show(Screen([lines(f"⏪ {told}", small(f"To take this rewind back, use /gm rewind to: {now.number}"))]))
