"""Where new units start."""

from collections.abc import Iterator
from functools import lru_cache

from voidpost_rules.core.basics.grid import FACINGS, Facing, Pose, Square
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.routing.charts import chart
from voidpost_rules.core.state.battle import Battle


def read_square(battle: Battle, text: str) -> Square:
    if not battle.size:
        raise Refusal("This game has no grid, so nothing has a square. Leave it out.")
    square = Square.parse(text)
    if not battle.size.holds(square):
        corner = Square(battle.size.width - 1, battle.size.height - 1)
        raise Refusal(f"{text.strip().upper()} is off the board, which runs from A1 to {corner}.")
    return square


def free_square(battle: Battle, text: str) -> Square:
    square = read_square(battle, text)
    if square in chart(battle).rocks:
        raise Refusal(f"{square} is blocked by a marker. Pick another square.")
    return square


def formation(battle: Battle, side: str, at: str, facing: str, count: int, hidden: bool = False) -> Iterator[Pose]:
    """Free squares in a wedge behind a lead square. By default the sides face each other, seven squares apart.

    Units in sight take no account of hidden ones, since a gap in their ranks would give those away.
    """
    if not battle.size:
        if at:
            read_square(battle, at)
        while True:
            yield Pose(Square(0, 0), Facing.N)
    width, height = battle.size
    centre = Square((width - 1) // 2, (height - 1) // 2)
    place = [known.name for known in battle.sides].index(side)
    outward = FACINGS[(6, 2, 0, 4, 7, 3, 1, 5)[place % 8]]
    x, y = centre.step(outward, 3 + place % 2)
    lead = free_square(battle, at) if at else Square(min(max(x, 0), width - 1), min(max(y, 0), height - 1))
    inward = lead.bearing(centre) if at else outward.turned(4)
    heading = Facing.parse(facing) if facing else inward
    if at:
        yield Pose(lead, heading)
    taken = {unit.square for unit in battle.units if hidden or not unit.hidden}
    taken |= chart(battle).rocks | chart(battle).mines
    if at:
        taken.add(lead)
    spread = 1 if count > 1 else 2
    for rank in range(0, 2 * max(battle.size), 2):
        for abeam in sorted(range(-3, 4), key=abs):
            square = lead.step(heading.turned(2), abeam * spread).step(heading, -rank - abs(abeam) * (2 - spread))
            if battle.size.holds(square) and square not in taken:
                taken.add(square)
                yield Pose(square, heading)
    yield from (Pose(square, heading) for square in _nearest_first(width, height, lead) if square not in taken)
    while True:
        yield Pose(lead, heading)


@lru_cache(maxsize=4)
def _nearest_first(width: int, height: int, lead: Square) -> list[Square]:
    """Every square of the board. It is kept, since a campaign's fleet comes one ship at a time."""
    return sorted((Square(x, y) for x in range(width) for y in range(height)), key=lead.distance)
