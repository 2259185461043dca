"""An animation of a battle's boards, as the channel saw them."""

from functools import partial

from voidpost.interactions.handlers import downloads
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.map import animate
from voidpost.presentation.map.replay import evenly, most_frames
from voidpost.presentation.map.scene import Scene
from voidpost.presentation.screens.parts import Picture, Screen
from voidpost.presentation.screens.pictures import past_scene
from voidpost.presentation.text.markup import joined, small
from voidpost.storage import battles, history
from voidpost.storage.steps import LogEntry, Step
from voidpost_rules.api.basics import MAX_DOWNLOAD, Refusal, counted
from voidpost_rules.api.events import Ended, TurnOpened, headline
from voidpost_rules.api.queries import carry_art


def _boards_among(entries: list[LogEntry]) -> set[int]:
    return {entry.number for entry in entries if any(isinstance(event, TurnOpened | Ended) for event in entry.events)}


def _frame(step: Step, last: Step) -> Scene:
    """With the images that the channel can see at the `last` step."""
    carry_art(BattleView.at(last).battle, step.battle)
    return past_scene(BattleView.at(step))


async def _frames(request: Request, step: Step) -> list[Scene]:
    """The boards that the channel saw, and the present. Only the snapshots that will be drawn are read."""
    database = request.bot.database
    boards = {step.number}
    async for page in history.pages(database, step):
        if kept := await history.kept_among(database, step.battle_id, page[0].number, page[-1].number):
            boards |= kept & await request.run_in_worker(partial(_boards_among, page))
    frames = []
    for number in evenly(sorted(boards), most_frames(len(BattleView.at(step).ships)))[:-1]:
        if earlier := await battles.numbered(database, step.battle_id, number):
            frames.append(await request.run_in_worker(partial(_frame, earlier, step)))
    return [*frames, await request.run_in_worker(partial(_frame, step, step))]


async def send_replay(request: Request, step: Step) -> None:
    if not step.battle.round:
        raise Refusal("There is nothing to replay: this battle has not begun.")
    battle = step.battle
    alt = f"A replay of {battle.name}, turn by turn, over {counted(battle.round, 'round')}."
    alt = joined(" ", alt, headline(battle.conclusion))
    only_last_kept = step.number > 1 and not await history.last_before(
        request.bot.database, step.battle_id, step.number
    )
    note = (
        "Only the last position of this battle is still kept."
        if only_last_kept
        else "It shows only what the channel saw."
    )
    request.start_ticker("Drawing the replay")
    async with downloads.queued_if_long(request, step):
        film = await request.run_in_worker(partial(animate, await _frames(request, step), MAX_DOWNLOAD))
        await request.show(Screen([Picture(film, alt, "replay.gif"), small(note)]))
