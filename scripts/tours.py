"""Plays whole tours as the bot runs them, with a crew that presses the green button in every battle.

    python -m scripts.tours [--tours N] [--first SEED] [--players N ...] [--crews CREW ...] [GAME ...]

It prints how many were won, with a 95% margin, how the others ended, and how often each difficulty was won.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, product
from statistics import fmean

from voidpost_rules.campaigns.commands import CampaignCommand, apply_to_campaign
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.commands.base import CLOCK, Actor, add_person
from voidpost_rules.core.commands.quick_play import JoinTable, Launch
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.quick_play import QuickPlay
from voidpost_rules.core.state.tours import TourEnd, TourLog
from voidpost_rules.engine import apply, new_lobby
from voidpost_rules.generator import generate
from voidpost_rules.registry import GAMES
from voidpost_rules.simulation import fight
from voidpost_rules.simulation.forecast import Chance
from voidpost_rules.snapshots import dump, load
from voidpost_rules.tours.commands import BuyRepairs, BuyUpgrade, TakeOffer
from voidpost_rules.tours.launching import launch_mission
from voidpost_rules.tours.progress import begin_tour, can_begin_tour, settle_mission
from voidpost_rules.tours.refits import funds, suggested_order, suggested_work, tour_of, upgrade_price

Crew = Callable[[Campaign], Iterator[CampaignCommand]]
"""What it does between two missions."""


def _suggested(campaign: Campaign) -> Iterator[CampaignCommand]:
    yield TakeOffer(0)


def _bold(campaign: Campaign) -> Iterator[CampaignCommand]:
    """The riskier offer for the first two missions, while its reward has time to tell."""
    yield TakeOffer(1 if len(tour_of(campaign).log.sorties) < 2 else 0)


def _no_upgrades(campaign: Campaign) -> Iterator[CampaignCommand]:
    if suggested_work(campaign).repairs:
        yield BuyRepairs()
    yield TakeOffer(0, with_suggested_work=False)


def _no_repairs(campaign: Campaign) -> Iterator[CampaignCommand]:
    wanted = suggested_order(campaign)[len(tour_of(campaign).log.upgrades) :]
    for upgrade in wanted[: funds(campaign) // upgrade_price(campaign)]:
        yield BuyUpgrade(upgrade.name)
    yield TakeOffer(0, with_suggested_work=False)


CREWS: dict[str, Crew] = {
    "suggested": _suggested,
    "no-upgrades": _no_upgrades,
    "no-repairs": _no_repairs,
    "bold": _bold,
}


def fought(battle: Battle) -> Battle:
    """The simulator needs a GM to hurry each turn, so the battle has one until it is over."""
    play = battle.quick_play
    battle = load(dump(battle))
    battle.quick_play = None
    add_person(battle, Actor(10**6, "Simulator")).gm = True
    ended = fight(battle, battle.secret).battle
    ended.quick_play = play
    ended.people.pop()
    return ended


def prologue(rules: str, seed: int, people: list[Actor]) -> Battle:
    """A fair mission from `/play`. Whoever loses the ship plays another."""
    for attempt in count():
        lobby = new_lobby(people[0], f"{seed}/prologue/{attempt}", QuickPlay(), rules)
        for actor in people[1:]:
            lobby = apply(dump(lobby), JoinTable(), actor, 0).battle
        set_up = generate(rules, seed=seed + 7919 * attempt, players=len(people), effort=0).stage(CLOCK, "")
        battle = fought(apply(dump(lobby), Launch(set_up), people[0], 0).battle)
        if can_begin_tour(battle):
            return battle
    raise AssertionError


def play_tour(first: Battle, seed: int, people: list[Actor], crew: Crew) -> Campaign:
    campaign = begin_tour(first, 1, f"key {seed}", people[0])[-1].campaign
    while not campaign.ended:
        for command in list(crew(campaign)):
            campaign = apply_to_campaign(campaign, command, people[0]).campaign
        number = len(campaign.chapters) + 1
        by_user = {actor.user: actor for actor in people}
        _, launch = launch_mission(campaign, by_user, people[0], f"{seed}/{number}", 0)
        campaign = settle_mission(campaign, fought(launch.battle), number).campaign
    return campaign


def _summary(logs: list[TourLog]) -> str:
    ends = Counter(str(log.end) for log in logs)
    share, margin = Chance.of(ends.pop(TourEnd.WON, 0), len(logs))
    outcomes: dict[str, list[bool]] = {}
    for sortie in (sortie for log in logs for sortie in log.sorties):
        outcomes.setdefault("finale" if sortie.offer.honor else sortie.offer.difficulty, []).append(sortie.won)
    levels = ", ".join(f"{level} {fmean(wins):.0%} of {len(wins)}" for level, wins in outcomes.items())
    upgrades = [len(log.upgrades) for log in logs if log.sorties[-1].offer.honor] or [0]
    return f"{share:.0%} ± {margin:.0%} of {len(logs)}; {dict(ends)}; {levels}; {fmean(upgrades):.1f} upgrades"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--tours", type=int, default=100, help="in each game, for each crew")
    parser.add_argument("--first", type=int, default=0, help="the first tour's seed")
    parser.add_argument("--players", type=int, nargs="+", default=[1], help="the sizes of crew to try")
    parser.add_argument("--crews", nargs="+", choices=CREWS, default=["suggested", "no-upgrades"])
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.tours)
    for rules, players in product(arguments.games, arguments.players):
        people = [Actor(number, f"Player {number}") for number in range(1, players + 1)]
        prologues = {seed: prologue(rules, seed, people) for seed in seeds}
        for name in arguments.crews:
            logs = [tour_of(play_tour(prologues[seed], seed, people, CREWS[name])).log for seed in seeds]
            print(f"{rules}, a crew of {players}, {name}: {_summary(logs)}", flush=True)


if __name__ == "__main__":
    main()
