"""A tour's missions. They follow from the campaign's secret key, so none can be foreseen or drawn again.

Each is made for the ships that a crew would usually have by then, and never for the real ones. So damage makes a
mission harder than its offer says, and an upgrade more makes it easier.
"""

import re
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from voidpost_rules.campaigns.state import Campaign, Vessel
from voidpost_rules.core.basics.dice import seal
from voidpost_rules.core.plugin.roster import TourStrength
from voidpost_rules.core.state.quick_play import Difficulty
from voidpost_rules.core.state.tours import MISSIONS, Offer
from voidpost_rules.generator.finales import FINALES
from voidpost_rules.generator.kinds import KINDS
from voidpost_rules.generator.mission import Mission, MissionSpec
from voidpost_rules.generator.picker import Picker
from voidpost_rules.generator.verge import opponent, verge
from voidpost_rules.hangar import edits_of
from voidpost_rules.registry import roster_of
from voidpost_rules.scenarios.entries import ShipEntry
from voidpost_rules.scenarios.scenario import Scenario
from voidpost_rules.tours.refits import suggested_order, tour_of


class Stage(NamedTuple):
    difficulties: tuple[Difficulty, Difficulty]
    """Of its two offers, the safer first."""
    upgrades: int
    """How many the usual ships have by then."""


STAGES = (
    Stage((Difficulty.EASY, Difficulty.FAIR), 0),
    Stage((Difficulty.EASY, Difficulty.FAIR), 0),
    Stage((Difficulty.FAIR, Difficulty.HARD), 1),
    Stage((Difficulty.FAIR, Difficulty.HARD), 3),
    Stage((Difficulty.FAIR, Difficulty.HARD), 4),
)
REWARDS = {Difficulty.EASY: 2, Difficulty.FAIR: 6, Difficulty.HARD: 12}
"""In favors."""
HONORS = ("the Warden's Star", "the Order of the Lantern")


def commanders(key: str, met: list[str]) -> list[str]:
    """The finale's, and then another for each other offer, so that nobody who has died comes back."""
    names = [commander.name for faction in verge().factions for commander in faction.commanders]
    return Picker(_number(key), "commanders").shuffled([name for name in names if name not in met])


def _number(secret: str) -> int:
    return int(seal(secret)[:15], 16)


def _usual_ship(campaign: Campaign, vessel: Vessel, upgrades: int) -> ShipEntry:
    design = tour_of(campaign).designs[vessel.id]
    unit = replace(vessel, ship=design).unit(campaign.rules)
    for upgrade in suggested_order(campaign)[:upgrades]:
        upgrade.fit(unit)
    usual = replace(design, edit=edits_of(campaign.rules, unit))
    return usual.ordered(ShipEntry("", verge().side, vessel.name))


def _mission(campaign: Campaign, choice: int) -> Mission:
    key, number = campaign.key, len(tour_of(campaign).log.sorties)
    nemesis, *others = commanders(key, tour_of(campaign).met)
    stage, place = STAGES[number], 2 * number + choice
    if number == MISSIONS - 1:
        kind, commander = FINALES[choice], nemesis
    else:
        kind = Picker(_number(key), "kinds").shuffled(KINDS)[place % len(KINDS)]
        commander = others[place]
    seeds = (_number(f"{key}/{place}/{attempt}") for attempt in count())
    seed = next(seed for seed in seeds if opponent(seed, verge().factions)[1].name == commander)
    ships = [_usual_ship(campaign, vessel, stage.upgrades) for vessel in campaign.sailing]
    return Mission(MissionSpec(campaign.game, stage.difficulties[choice], kind.id, seed, ships=ships))


def scenario_for(campaign: Campaign, choice: int) -> Scenario:
    """At the generator's first guess of its strength, with which the tours' odds were measured."""
    mission = _mission(campaign, choice)
    added = roster_of(campaign.rules).tour_strength.get(campaign.game, TourStrength())
    correction = added.finale if tour_of(campaign).log.is_at_finale else added.missions
    return mission.at(mission.guess + correction)


def offers_for(campaign: Campaign) -> list[Offer]:
    """For the next mission. An offer's story is the first sentence of the briefing, which everyone will be told."""
    tour = tour_of(campaign)
    offers = []
    for choice, difficulty in enumerate(STAGES[len(tour.log.sorties)].difficulties):
        outline = _mission(campaign, choice).outline
        story = re.split(r"(?<=[.?!]) ", outline.cues[0].text, maxsplit=1)[0]
        offer = Offer(outline.name, outline.summary, story, difficulty)
        if tour.log.is_at_finale:
            offer.honor = HONORS[choice]
        else:
            offer.reward = REWARDS[difficulty] * tour.favor
        offers.append(offer)
    return offers
