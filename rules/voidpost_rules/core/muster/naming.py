"""Names that no other unit has."""

import re
from itertools import count

from voidpost_rules.core.battle import Battle
from voidpost_rules.core.names import MAX_NAME, fold
from voidpost_rules.core.refusals import Refusal


def free_name(battle: Battle, name: str, noun: str = "") -> str:
    """A name that nothing has, for something that comes from the unit called `name`."""
    stem = f"{name[: MAX_NAME - 5 - len(noun)].strip()} {noun}" if noun else re.sub(r" [0-9]+$", "", name)
    return unused_names(battle, stem, 1, numbered=True)[0]


def unused_names(battle: Battle, name: str, wanted: int, numbered: bool) -> list[str]:
    taken = {fold(unit.name) for unit in battle.units if not unit.hidden}
    if wanted == 1 and fold(name) not in taken:
        return [name]
    if not numbered:
        raise Refusal(f"There is already a ship called {name}. Give this one another name.")
    free = (f"{name[: MAX_NAME - 4]} {number}" for number in count(1 + (fold(name) in taken)))
    unused = (candidate for candidate in free if fold(candidate) not in taken)
    return [next(unused) for _ in range(wanted)]
