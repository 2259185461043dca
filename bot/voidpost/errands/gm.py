"""The GM's errands: the desk, cards, settings and rewinding."""

import msgspec

from voidpost.errands import opening
from voidpost.errands.log import recent
from voidpost.screens.desk import desk
from voidpost.screens.setup import settings_form
from voidpost.storage import battles
from voidpost.visit import Visit
from voidpost.words.narration import Voice, narrate
from voidpost_rules.core.commands.base import Command
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.conduct import AnswerCard
from voidpost_rules.core.commands.terms import MAX_STAKES, Configure, SetStakes
from voidpost_rules.core.commands.undoing import Rewind
from voidpost_rules.core.events import CardClosed
from voidpost_rules.core.names import NOTE, Choice, tidy_words, whole_number
from voidpost_rules.core.refusals import Refusal, Stale
from voidpost_rules.core.views import Audience, view_events

LONGEST_SILENCE = 100
"""How many steps that told nothing, such as kept orders, a rewind looks back over."""


async def answer_card(visit: Visit, command: AnswerCard) -> None:
    """Whoever comes second to a card is told what came first."""
    try:
        step = await visit.submit(command)
    except Stale as stale:
        entries = await recent(visit, await visit.step())
        closed = (event for entry in entries for event in entry.events if isinstance(event, CardClosed))
        outcomes = [event.outcome for event in closed if event.card == command.card]
        raise Stale(f"{stale} What came first: {outcomes[-1]}" if outcomes else str(stale)) from None
    await visit.confirm(step)


async def show_desk(visit: Visit, page: int) -> None:
    step = await visit.as_gm()
    await (visit.draw(lambda look: desk(look, [], page), step) if step.battle.turn else visit.panel(step=step))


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


async def rewind_points(visit: Visit) -> list[Choice[int]]:
    """The latest first, each named for what would be undone."""
    step, points = await visit.as_gm(), []
    for entry in reversed(await recent(visit, step)):
        story = narrate(step.battle, view_events(entry.events[:12], Audience(gm=True)))
        gist = " ".join(line.plain for line in story[:6] if line.voice is not Voice.DICE)
        if gist and (before := entry.number - 1):
            points.append(Choice(before, str(before), f"{before}{NOTE}just before: {gist}"))
    return points


async def rewind(visit: Visit, to: str) -> None:
    """With no step named, to just before the last thing that was told."""
    now = await visit.as_gm()
    if to:
        number = whole_number(to.split(NOTE)[0].lower().removeprefix("step"), "The step", 1, max(1, now.number - 1))
    else:
        entries = await battles.log(visit.bot.database, now.battle_id, now.number - LONGEST_SILENCE, now.number)
        number = max([1, *(e.number - 1 for e in entries if not e.undone and narrate(now.battle, e.events))])
    earlier = await battles.numbered(visit.bot.database, now.battle_id, number)
    if earlier is None:
        raise Refusal("That step is no longer kept: an ended battle sheds its snapshots after a month.")
    await visit.confirm(await visit.submit(Rewind(earlier.battle, number, opening.new_secret()), after=now.number))
