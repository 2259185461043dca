"""Names that no other unit has."""

import re
from collections.abc import Iterator
from itertools import count, islice

from voidpost_rules.core.basics.names import MAX_NAME, fold
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.state.battle import Battle


def free_name(battle: Battle, name: str, noun: str = "") -> str:
    """A name that nothing has, for something that comes from the unit called `name`."""
    stem = f"{name[: MAX_NAME - 5 - len(noun)].strip()} {noun}" if noun else unnumbered(name)
    return unused_names(battle, stem, 1, numbered=True)[0]


def renumbered(battle: Battle, name: str) -> str:
    """The name with a number that no unit has, hidden or in sight."""
    return next(_numbered(unnumbered(name), {fold(unit.name) for unit in battle.units}))


def unused_names(battle: Battle, name: str, wanted: int, numbered: bool, hidden: bool = False) -> list[str]:
    """Names for units in sight take no account of hidden ones, since a gap in the numbers would give those away."""
    in_sight = {fold(unit.name) for unit in battle.units if not unit.hidden}
    taken = {fold(unit.name) for unit in battle.units} if hidden else in_sight
    if wanted == 1 and fold(name) not in taken:
        return [name]
    if not numbered and fold(name) in in_sight:
        raise Refusal(f"There is already a ship called {name}. Give this one another name.")
    return list(islice(_numbered(name, taken), wanted))


def unnumbered(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def _numbered(name: str, taken: set[str]) -> Iterator[str]:
    first = 2 if fold(name) in taken else 1
    candidates = (f"{name[: MAX_NAME - 4]} {number}" for number in count(first))
    return (candidate for candidate in candidates if fold(candidate) not in taken)
