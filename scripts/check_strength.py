"""How well a sign-up card's strengths predict its battle, and how fair it is after Even the sides."""

import argparse
import itertools
import random
from collections.abc import Iterator

from voidpost_rules.campaigns.balance import BalanceSides, strengths
from voidpost_rules.campaigns.commands import new_campaign
from voidpost_rules.campaigns.sign_ups import SignUpWithShip, new_event
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.staging import AddShips
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.sign_ups import SignUpSide
from voidpost_rules.engine import apply
from voidpost_rules.simulation.fights import fight
from voidpost_rules.snapshots import dump

GM = Actor(1, "GM")
SIDES = ("Blue", "Red")
BANDS = (1, 1.1, 1.25, 1.5, 2)


def after(battle: Battle, command: Command, actor: Actor = GM) -> Battle:
    return apply(dump(battle), command, actor, 0).battle


def sign_ups() -> Iterator[Battle]:
    """From 4 to 15 players of all ranks, with a capital ship for some sides."""
    campaign = new_campaign(GM, "key", "Trial", "intrepid").campaign
    campaign.sides = [SignUpSide(side) for side in SIDES]
    for seed in itertools.count():
        dice = random.Random(seed)
        battle = new_event(campaign, GM, str(seed), {})
        for side in SIDES:
            if hull := dice.choice(["", "", "frigate", "cruiser"]):
                battle = after(battle, AddShips(Deployment(hull, side)))
        for number in range(dice.randint(4, 15)):
            hull = dice.choices(["fighter", "gunship", "corvette"], [5, 2, 2])[0]
            player = Actor(number + 2, f"Player {number}", sheet={"piloting": dice.randint(0, 5)})
            battle = after(battle, SignUpWithShip(campaign, dice.randrange(2), hull=hull), player)
        yield battle


def stronger(battle: Battle) -> str:
    return max(SIDES, key=strengths(battle).__getitem__)


def ratio(battle: Battle) -> float:
    weak, strong = sorted(strengths(battle).values())
    return strong / weak if weak else float("inf")


def wins(battle: Battle, side: str) -> bool:
    conclusion = fight(battle, battle.secret).battle.conclusion
    return conclusion is not None and side in conclusion.winners


def report(label: str, results: list[bool]) -> None:
    print(f"{label}: {sum(results)} of {len(results)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", type=int, nargs="?", default=200, help="For each of the two questions")
    count = parser.parse_args().battles
    close = itertools.islice((battle for battle in sign_ups() if ratio(battle) < BANDS[-1]), count)
    fought = [(ratio(battle), wins(battle, stronger(battle))) for battle in close]
    for low, high in itertools.pairwise(BANDS):
        report(f"The stronger side wins, at {low} to {high} times", [won for at, won in fought if low <= at < high])
    uneven = itertools.islice((battle for battle in sign_ups() if ratio(battle) > BANDS[2]), count)
    report("It wins once evened", [wins(after(battle, BalanceSides()), stronger(battle)) for battle in uneven])


if __name__ == "__main__":
    main()
