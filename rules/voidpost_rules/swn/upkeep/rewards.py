"""What a battle earns. The book has no prices for this, so all of it is ours."""

from collections.abc import Callable, Iterator

from voidpost_rules.core.flow.results import BattleResult
from voidpost_rules.core.missions.titles import title
from voidpost_rules.core.plugin.upkeep import Line
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import State
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.mechanics.ships import Ship
from voidpost_rules.swn.upkeep import prices


def earnings(
    seen: Battle, result: BattleResult, ours: set[str], holder: Callable[[Ship], str | None]
) -> Iterator[Line]:
    """`holder` gives the side that has a ship at the end. Hulls are priced bare, since a vague ship shows no more."""
    hostile = {enemy for side in ours for enemy in seen.hostile(side)} - ours
    came = [
        ship
        for entry in result.ships
        if isinstance(ship := entry.ship, Ship) and ship.mother is None and ship.status is not Status.RESERVE
    ]
    own = [ship for ship in came if ship.first_side in ours and ship.came_as_players]
    enemies = [ship for ship in came if ship.first_side in hostile and ship.combatant]
    fee = prices.percent(sum(map(prices.hull_price, own)), prices.FEE_PERCENT)
    reward = fee + prices.percent(sum(map(prices.hull_price, enemies)), prices.BOUNTY_PERCENT)
    if ours.intersection(result.conclusion.winners):
        yield Line("Reward for the victory", reward)
    for objective in result.objectives:
        if objective.side in ours and objective.state is State.MET:
            share = prices.percent(reward, prices.OBJECTIVE_PERCENT)
            yield Line(f"Objective: {title(seen, objective)}", share)
    for ship in enemies:
        if holder(ship) in ours:
            yield Line(f"Cargo from {ship.name}", ship.cargo * prices.CARGO_TON)
        elif ship.status.is_wreck and ours.intersection(result.holders):
            yield Line(f"Salvage from {ship.name}", _salvage(ship))


def _salvage(ship: Ship) -> int:
    if ship.status is Status.DESTROYED:
        return prices.percent(prices.hull_price(ship), prices.WRECK_PERCENT)
    return prices.percent(prices.hull_price(ship), prices.HULK_PERCENT) + ship.cargo * prices.CARGO_TON
