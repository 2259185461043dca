"""Makes up missions from a seed, and tunes each by simulation until it is as hard as was asked."""

from collections.abc import Callable, Mapping, Sequence

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.state.quick_play import Difficulty, Mode
from voidpost_rules.generator.mission import BANDS, Mission, MissionSpec, duel, find_mission, missions
from voidpost_rules.generator.tuning import EFFORT, tuned_strength
from voidpost_rules.packs import HouseRules
from voidpost_rules.scenarios.entries import ShipEntry
from voidpost_rules.scenarios.scenario import Scenario
from voidpost_rules.simulation.fights import Mapper

__all__ = ["BANDS", "MAX_PARTY", "find_mission", "generate", "missions"]

MAX_PARTY = 20
"""The most players, and the most ships of theirs, that a mission is made for."""


def generate(
    rules: str,
    difficulty: Difficulty = Difficulty.FAIR,
    mission: str = "",
    seed: int = 0,
    players: int = 1,
    mode: Mode = Mode.CREW,
    *,
    ships: Sequence[ShipEntry] = (),
    options: Mapping[str, str] = {},
    house: HouseRules | None = None,
    mapper: Mapper = map,
    report: Callable[[float], None] = lambda share: None,
    effort: int = EFFORT,
) -> Scenario:
    """The same arguments give the same mission. A duel has even sides, whatever the difficulty.

    `ships` are a crew's own, one an entry, with no squares; without them it gets ships for so many `players`.
    `options` are the rule set's own settings, and `house` adds a server's hulls and equipment. All the heavy work goes
    through `mapper`, and `report` is told what share of it is done. With an `effort` of 0 nothing is simulated, and
    the first guess stands.
    """
    if not 1 <= (len(ships) or players) <= MAX_PARTY:
        raise Refusal(f"A mission is made for 1 to {MAX_PARTY} {'ships of the players' if ships else 'players'}.")
    spec = MissionSpec(rules, difficulty, mission, seed, players, ships, dict(options), house)
    if mode is Mode.DUEL:
        if players < 2:
            raise Refusal("A duel needs two players or more.")
        return duel(spec)
    drafted: Mission = next(iter(mapper(Mission, [spec])))
    return drafted.at(tuned_strength(drafted, mapper, report, effort))
