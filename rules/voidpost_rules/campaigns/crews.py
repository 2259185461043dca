"""Who belongs aboard each ship when a battle ends, though they may be away in a shuttle or on another ship's deck."""

from voidpost_rules.core.boarding.squads import Makeup, Squad
from voidpost_rules.core.flow.results import BattleResult
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Status, Unit


def seats_held(battle: Battle) -> dict[int, dict[str, Person]]:
    """By ship and seat. Those who are away with a boarding party keep the seats that they left."""
    held: dict[int, dict[str, Person]] = {}
    for unit in battle.units:
        for seat in unit.seats:
            if seat.player is not None and (person := battle.people[seat.player]).user:
                posts = unit.posts if isinstance(unit, Squad) else seat.posts
                ship = unit.mother if posts and unit.mother is not None else unit.id
                held.setdefault(ship, {}).update(dict.fromkeys(posts or [seat.name], person))
    return held


def troops_at_home(battle: Battle, result: BattleResult, ships: list[Unit], set_out: dict[int, int]) -> dict[int, int]:
    """By ship, its platoons once those that are away have come back. `set_out` is what each began with, if known."""
    troops = {ship.id: ship.troops for ship in ships}
    for ship in (ship for ship in ships if not ship.is_prize):
        away = sum(_returning(unit, result) for unit in battle.units if unit.mother == ship.id)
        troops[ship.id] = min(ship.platoons, ship.troops + away)

    def claim(ship: int) -> tuple[bool, int]:
        """The least is the best. A ship that is known to have all its platoons sent none of them."""
        missing = set_out.get(ship, 0) - troops[ship]
        return ship in set_out and missing <= 0, -missing

    # A capture leaves none of a prize's own troops, so those aboard are its captors'.
    for prize in (ship for ship in ships if ship.is_prize and ship.afloat):
        captors = [ship for ship in ships if ship.side == prize.side and not (ship.is_prize or ship.status.is_wreck)]
        while troops[prize.id] and (roomy := [ship.id for ship in captors if troops[ship.id] < ship.platoons]):
            troops[min(roomy, key=claim)] += 1
            troops[prize.id] -= 1
    return troops


def _returning(unit: Unit, result: BattleResult) -> int:
    """The platoons of a shuttle or a squad. Boarders are left behind if the enemy holds the field."""
    if not isinstance(unit, Squad):
        return unit.troops if unit.active or unit.status is Status.LEFT else 0
    is_left_behind = unit.host != unit.home and result.holders and unit.side not in result.holders
    return 1 if unit.active and unit.makeup is Makeup.PLATOON and not is_left_behind else 0
