"""`/battle odds`: fights the battle out many times for its GM, and makes a set-up easier or harder."""

import secrets
import time
from functools import partial

from voidpost.common.jobs import Job
from voidpost.common.time_limit import TimeLimit
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Adjusting, ShowOdds
from voidpost.presentation.screens.odds import odds_screen
from voidpost.presentation.screens.parts import Button, Screen
from voidpost.presentation.text.markup import escape, lines
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.engine import dump
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.queries import teams
from voidpost_rules.api.simulation import Forecast, adjustments, trial
from voidpost_rules.api.state import Battle, Phase

SECONDS = 4.0
"""For starting the workers and fighting. With the reply, the odds then take under five."""
LEAST_SECONDS = 2.0
"""For fighting, on a machine that is slow to start them."""
MOST_FIGHTS = 1000
CHECK_EVERY = 50
CLOSE_ENOUGH = 0.03
"""The margin at which it stops early."""


def _forecast(battle: Battle, job: Job) -> Forecast:
    began = time.perf_counter()
    job.start_workers(trial.__module__)
    limit = TimeLimit.of(max(LEAST_SECONDS, SECONDS - (time.perf_counter() - began)))
    dice = secrets.token_hex(16)
    forecast = Forecast(battle)
    fight = partial(trial, dump(battle), limit.is_over)
    # Once the time is up no fight is begun, and those under way stop with their turn.
    numbers = (number for number in range(MOST_FIGHTS) if not limit.is_over())
    for done, result in enumerate(job.map(fight, (f"{dice}/{number}" for number in numbers)), 1):
        forecast.add(result)
        job.report(max(limit.share_used(), done / MOST_FIGHTS))
        if done % CHECK_EVERY == 0 and forecast.margin <= CLOSE_ENOUGH:
            break
    if not forecast.trials:
        raise Refusal("The bot's machine is too busy to fight this out in time. Try again in a minute.")
    return forecast


async def _show(request: Request, step: Step, notice: str = "") -> None:
    battle = step.battle
    if battle.phase is Phase.ENDED:
        raise Refusal("This battle is over. /battle report says how it ended.")
    if battle.phase is Phase.SETUP and len(teams(battle, battle.units)) < 2:
        raise Refusal("The odds need ships on two hostile sides. Add them with /ship add, or /battle generate.")
    forecast = await request.run_job("Fighting it out", partial(_forecast, battle))
    await request.show(await request.run_in_worker(partial(odds_screen, forecast, step.number, notice)))


async def show_odds(request: Request) -> None:
    await _show(request, await request.as_gm())


async def adjust(request: Request, button: Adjusting) -> None:
    """The button holds the step that its odds were for, so a second tap changes nothing more."""
    step = await request.as_gm()
    offered = await request.run_in_worker(partial(adjustments, GAMES[step.battle.game], step.battle))
    chosen = next((each for each in offered if (each.lever, each.harder) == (button.lever, button.harder)), None)
    again = Button("Odds again", ShowOdds())
    if chosen is None or step.number != button.step:
        await request.refuse("The battle has changed since those odds, so nothing was done.", [again])
        return
    step = await request.submit(chosen.command, after=button.step)
    notice = f"✅ {escape(chosen.label)}: done. Before it, the players won {button.before}%."
    try:
        await _show(request, step, notice)
    except Refusal as refusal:
        await request.show(Screen([lines(notice, f"There are no new odds yet. {escape(str(refusal))}"), [again]]))
