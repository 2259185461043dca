"""The GM's odds. They are made from the whole battle, secrets included, so they are for no one else."""

from collections.abc import Iterator

from voidpost.presentation.button_ids import Adjusting, ShowOdds
from voidpost.presentation.screens.parts import AMBER, Block, Button, Screen
from voidpost.presentation.text.markup import bar, bold, escape, first_page, joined, lines, percent, small
from voidpost_rules.api.basics import counted, listed, shortened
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.queries import Fate, fleet, is_fighting, players_side, title
from voidpost_rules.api.simulation import Forecast, Winners, adjustments
from voidpost_rules.api.state import Battle, Crew, State, Unit

SECTION_LIMIT = 700
TITLE_LIMIT = 60
_FATES = {Fate.LOST: "lost", Fate.CAPTURED: "captured", Fate.ESCAPED: "gone from the field"}


def _section(heading: str, entries: list[str]) -> str:
    return lines(heading, first_page(entries, SECTION_LIMIT, small("…and more."))) if entries else ""


def _result(battle: Battle, winners: Winners) -> str:
    sides = [side.name for side in battle.sides if side.team in winners]
    return f"victory for {bold(listed(sides, 'and', 3))}" if sides else "no victor"


def _results(forecast: Forecast) -> Iterator[str]:
    for winners, (share, margin) in forecast.results().items():
        yield f"{bar(share)} **{percent(share)}** ±{max(1, round(100 * margin))} {_result(forecast.battle, winners)}"


def _length(forecast: Forecast) -> str:
    if len(forecast.finished) < len(forecast.cut_short):
        return f"It is likely to go on past round {min(trial.rounds for trial in forecast.cut_short)}."
    early, usual, late = map(forecast.last_round, (0.1, 0.5, 0.9))
    days = round(forecast.days_until(usual))
    time = f"about {counted(days, 'day')}" if days else "under a day"
    spread = f" 8 fights in 10 end in rounds {early} to {late}." if early < late else ""
    return f"Likely to end in **round {usual}**, after **{time}** of daily visits.{spread}"


def _objectives(forecast: Forecast) -> Iterator[str]:
    battle = forecast.battle
    for place, objective in enumerate(battle.objectives):
        if objective.state is State.OPEN:
            name = f"{objective.side}: {shortened(title(battle, objective), TITLE_LIMIT)}"
            yield f"**{percent(forecast.chance_met(place))}** {escape(name)}"


def _at_risk(battle: Battle, side: str) -> list[Unit]:
    return [ship for ship in fleet(battle, {side}) if GAMES[battle.game].is_ship(ship) and is_fighting(ship)]


def _losses(forecast: Forecast) -> Iterator[str]:
    """Each side's in an average fight, and then the risk to each ship that is for players."""
    fleets = {side.name: _at_risk(forecast.battle, side.name) for side in forecast.battle.sides}
    for side, ships in fleets.items():
        means = {words: sum(forecast.chance_of(ship.id, fate) for ship in ships) for fate, words in _FATES.items()}
        fates = joined(", ", *(f"{mean:.1f} {words}" for words, mean in means.items() if mean >= 0.05))
        if ships:
            yield f"{bold(side)}, of {counted(len(ships), 'ship')}: {fates or 'hardly ever any'}"
    for ship in (ship for ships in fleets.values() for ship in ships if ship.crew is Crew.PLAYERS):
        risk = forecast.chance_of(ship.id, Fate.LOST) + forecast.chance_of(ship.id, Fate.CAPTURED)
        yield small(f"{escape(ship.name)} is lost or captured in {percent(risk)}")


def _method(forecast: Forecast) -> str:
    cut_short = len(forecast.trials) - len(forecast.finished)
    return joined(
        " ",
        f"From {counted(len(forecast.trials), 'fight')} on fresh dice, in which players follow the suggestions and "
        "rulings are standard. The margins hold 19 times in 20.",
        f"Time ran out in {cut_short}, given to whoever had lost the least." if cut_short else None,
    )


def _adjustments(forecast: Forecast, step: int) -> Iterator[Block]:
    battle = forecast.battle
    offered = adjustments(GAMES[battle.game], battle)
    for harder, heading in ((False, "Easier"), (True, "Harder")):
        if changes := [change for change in offered if change.harder == harder]:
            side = players_side(battle)
            before = round(100 * forecast.chance_to_win(battle.side(side).team))
            yield f"**{heading}** for {escape(side)}"
            yield [Button(change.label, Adjusting(step, change.lever, harder, before)) for change in changes]


def odds_screen(forecast: Forecast, step: int, notice: str = "") -> Screen:
    battle = forecast.battle
    heading = f"### The odds, in round {battle.round}" if battle.round else "### The odds"
    return Screen(
        [
            lines(notice, _section(heading, list(_results(forecast))), _length(forecast)),
            _section("**Objectives met**", list(_objectives(forecast))),
            _section("**Likely losses**", list(_losses(forecast))),
            *_adjustments(forecast, step),
            small(_method(forecast)),
            [Button("Odds again", ShowOdds())],
        ],
        AMBER,
    )
