"""The GM's errands: the desk, cards and settings."""

import msgspec

from voidpost.errands.log import recent
from voidpost.presses import Desk
from voidpost.screens.desk import desk
from voidpost.screens.setup import settings_form
from voidpost.visit import Visit
from voidpost_rules.core.commands.base import UNDER_WAY, Command
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.conduct import AnswerCard
from voidpost_rules.core.commands.terms import MAX_STAKES, Configure, SetStakes
from voidpost_rules.core.events import CardClosed
from voidpost_rules.core.names import tidy_words
from voidpost_rules.core.refusals import Stale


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
