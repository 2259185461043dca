"""All the shots at one target, in a phrase."""

from collections.abc import Iterable
from dataclasses import dataclass

from voidpost_rules.api.basics import listed
from voidpost_rules.api.events import Shot, Who

HIT = "💥"
FIRST_BLOOD = "🩸"
FIRST_BLOOD_WORDS = "First blood!"
MOST_NAMED = 3

_MISSES = ("misses {target}{times}{weapon}", "fires on {target}{times}{weapon}, but misses")
_HARMLESS = ("hits {target}{times}{weapon}, to no effect", "rattles {target}{times}{weapon}, but does no harm")
_LIGHT = ("grazes {target}{times}{weapon}", "clips {target}{times}{weapon}")
_SOLID = ("hits {target}{times}{weapon}", "catches {target}{times}{weapon}", "strikes {target}{times}{weapon}")
_HEAVY = ("hammers {target}{times}{weapon}", "tears into {target}{times}{weapon}")
_TIMES = {1: "", 2: " twice", 3: " three times", 4: " four times", 5: " five times", 6: " six times"}
_LIGHT_SHARE = 1 / 8
_HEAVY_SHARE = 1 / 2
"""Of the HP that the target had before the volley."""


def some_of(names: Iterable[str]) -> str:
    """Each name once, and a count for the rest of a long list."""
    distinct = list(dict.fromkeys(names))
    return listed(distinct, "and", MOST_NAMED if len(distinct) <= MOST_NAMED else MOST_NAMED - 1)


@dataclass
class Volley:
    target: Who
    shots: list[Shot]

    @property
    def hits(self) -> list[Shot]:
        return [shot for shot in self.shots if shot.hit]

    @property
    def wounds(self) -> list[Shot]:
        """The hits that are known to have cost the target HP."""
        return [shot for shot in self.hits if shot.lost and not shot.negated]

    @property
    def damage(self) -> int:
        return sum(shot.lost or 0 for shot in self.wounds)

    @property
    def left(self) -> int:
        """0 also where it is not known, since neither is worth telling."""
        return (self.wounds[-1].left or 0) if self.wounds else 0

    @property
    def is_harmless(self) -> bool:
        return all(shot.lost == 0 for shot in self.hits)

    @property
    def is_first_blood(self) -> bool:
        return any(shot.first_blood and not shot.negated for shot in self.shots)

    @property
    def total(self) -> str:
        return f", leaving {self.left} HP" if self.left else ""

    @property
    def _harm(self) -> str:
        return f" for {self.damage}" if self.damage else ""

    @property
    def _templates(self) -> tuple[str, ...]:
        if not self.hits:
            return _MISSES
        if self.is_harmless:
            return _HARMLESS
        if not self.damage or len(self.wounds) < len(self.hits):
            return _SOLID
        share = self.damage / (self.damage + self.left)
        if self.damage == 1 and share > _LIGHT_SHARE:
            return _SOLID
        return _LIGHT if share <= _LIGHT_SHARE else _HEAVY if share >= _HEAVY_SHARE else _SOLID

    def as_dealt(self, target: str, own: str) -> list[str]:
        """Ways to say it of the attacker. Given a word for whose it is, a lone weapon is named."""
        told = self.hits or self.shots
        name, *others = {shot.weapon for shot in told}
        # A weapon whose name has a possessive already says whose it is.
        weapon = "" if others or not own else f" with the {name}" if "'s " in name else f" with {own} {name}"
        times = _TIMES.get(len(told), " again and again")
        fields = {"target": target, "times": times, "weapon": weapon}
        return [template.format_map(fields) + self._harm for template in self._templates]

    def as_taken(self) -> list[str]:
        """Ways to say it of the target."""
        attackers = some_of(shot.who.name for shot in self.hits or self.shots if shot.who)
        if not self.hits:
            return [f"is missed by {attackers}", f"slips through the fire of {attackers}"]
        harm = ", to no effect" if self.is_harmless else self._harm
        count = len(self.hits)
        times, hits = _TIMES.get(count, f" {count} times"), f"{count} hits" if count > 1 else "a hit"
        return [f"takes {hits} from {attackers}{harm}", f"is hit{times} by {attackers}{harm}"]


def volleys(shots: Iterable[Shot]) -> dict[int, Volley]:
    """By the target's id, in the order in which they were first fired on."""
    found: dict[int, Volley] = {}
    for shot in shots:
        if shot.other:
            found.setdefault(shot.other.id, Volley(shot.other, [])).shots.append(shot)
    return found
