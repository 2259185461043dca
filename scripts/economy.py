"""What a crew earns and spends on a fair generated mission: `python -m scripts.economy [MISSIONS]`."""

import sys
from collections import Counter

from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.adjustments import Adjust
from voidpost_rules.campaigns.commands import apply_to_campaign, new_campaign
from voidpost_rules.campaigns.deployment import bring_campaign, party_entries
from voidpost_rules.campaigns.settlement import settle
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.campaigns.wages import daily_wages
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.generator import generate
from voidpost_rules.simulation.fights import fight

GM = Actor(1, "GM")
HULLS = ("Free Merchant", "Patrol Boat", "Corvette", "Heavy Frigate")


def mission(campaign: Campaign, seed: int) -> Counter[str]:
    """The accounts of one, with the repairs that it makes necessary and the wages for their days."""
    battle = generate(campaign.game, seed=seed, ships=party_entries(campaign), effort=0).stage(GM, "", campaign.game)
    bring_campaign(campaign, battle, {})
    after, entry, _ = settle(campaign, fight(battle, f"economy {seed}").battle, 1)
    if not after.sailing:
        return Counter(lost=1)
    after.purse = 10**9
    (ship,) = after.sailing
    work = port.estimate(after, [ship])
    prizes = sum(port.sale_price(after, vessel) for vessel in after.ships.values() if vessel.prize)
    won = any(line.text.startswith("Reward") for line in entry.lines)
    costs = work.price + work.days * daily_wages(after, ship)
    return Counter(won=1, earned=entry.credits, prizes=prizes, costs=costs) if won else Counter(beaten=1)


def main(missions: int) -> None:
    print("| Ship | Won | Beaten | Ship lost | A win earns | Its prizes | Its repairs and wages |")
    print("| --- " * 7 + "|")
    for hull in HULLS:
        campaign = apply_to_campaign(new_campaign(GM, "key", "Economy").campaign, Adjust("add-ship", hull, ""), GM)[0]
        total = sum((mission(campaign, seed) for seed in range(missions)), Counter[str]())
        means = (f"{round(total[key] / max(1, total['won']), -3):,.0f}" for key in ("earned", "prizes", "costs"))
        print(f"| {hull} | {total['won']} | {total['beaten']} | {total['lost']} | {' | '.join(means)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
