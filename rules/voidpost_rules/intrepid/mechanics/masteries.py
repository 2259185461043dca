"""Masteries: the character sheet, and what ranks add to a ship."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property, lru_cache

from msgspec import Struct

from voidpost_rules.core.basics.dice import Modifier, bonus
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game import Trait
from voidpost_rules.core.routing.routes import MAX_MOVE, Handling
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew
from voidpost_rules.intrepid.mechanics.crafts import ENGINEER, Craft, HullClass

TOP_RANK = 5
MOST_RANKS = 17
MOST_EXTRA_MOVE = 2


class Mastery(StrEnum):
    PILOTING = "Piloting"
    LEADERSHIP = "Leadership"
    ENGINEERING = "Engineering"
    DEVICES = "Devices"
    FABRICATION = "Fabrication"
    BATTLE_MEDITATION = "Battle Meditation"
    COMBAT = "Combat"
    POWER_ARMOR = "Power Armor"
    VACUUM = "Vacuum"
    JETPACK = "Jetpack"
    FIRST_AID = "First Aid"
    TELEKINESIS = "Telekinesis"
    FORCE_SENSE = "Force Sense"
    FORCE_HEAL = "Force Heal"
    OTHER = "Other"

    @cached_property
    def id(self) -> str:
        return self.lower().replace(" ", "-")


# Reading a member from its enum is slow in Python 3.11.
_SPEED, _CORVETTE = Stat.SPEED, HullClass.CORVETTE
_PILOTING, _LEADERSHIP, _ENGINEERING = Mastery.PILOTING, Mastery.LEADERSHIP, Mastery.ENGINEERING
_NPC_RANKS = {crew: {_PILOTING.id: {Crew.VETERAN: 2, Crew.ELITE: 4}.get(crew, 0)} for crew in Crew}
_RANKS = {0: "none", **{rank: f"rank {rank}" for rank in range(1, TOP_RANK + 1)}}
_PAGES = {"Ship": slice(0, 6), "On foot": slice(6, 11), "The Force, and others": slice(11, None)}
TRAITS = tuple(Trait(m.id, m.value, page, _RANKS, 0) for page, part in _PAGES.items() for m in list(Mastery)[part])


def check_sheet(sheet: Mapping[str, int]) -> None:
    ranks = [sheet.get(mastery.id, 0) for mastery in Mastery]
    if sum(ranks) > MOST_RANKS:
        raise Refusal(f"A character has at most {MOST_RANKS} ranks, and that makes {sum(ranks)}. Lower another first.")
    if ranks.count(TOP_RANK) > 1:
        raise Refusal(f"Only one mastery can be at rank {TOP_RANK}. Lower the other first.")


def _half(ranks: int) -> int:
    return (ranks + 1) // 2


@lru_cache(maxsize=256)
def halved(ranks: Modifier) -> Modifier:
    """Half ranks, rounded up."""
    return Modifier(ranks.name, _half(ranks.amount))


@lru_cache(maxsize=256)
def _ranks_in(mastery: Mastery, ranks: int) -> Modifier:
    return Modifier(str(mastery), ranks)


def crew_masteries(craft: Craft) -> Mapping[str, int]:
    usual = _NPC_RANKS[craft.crew]
    return {**usual, **craft.masteries} if craft.masteries else usual


class Operator(Struct, frozen=True, gc=False):
    """Whoever works a seat. An empty seat and a player with no sheet have the masteries of the ship's crew."""

    craft: Craft
    person: Person | None

    @classmethod
    def at(cls, battle: Battle, craft: Craft, seat: Seat) -> "Operator":
        return cls(craft, None if seat.player is None else battle.people[seat.player])

    @property
    def has_sheet(self) -> bool:
        return self.person is not None and self.person.sheet is not None

    @property
    def ranks(self) -> Mapping[str, int]:
        sheet = self.person.sheet if self.person else None
        return crew_masteries(self.craft) if sheet is None else sheet

    def rank(self, mastery: Mastery) -> int:
        return self.ranks.get(mastery.id, 0)

    def best(self, *masteries: Mastery) -> Modifier:
        """The best of these masteries, in full ranks. Masteries never add together (R31)."""
        ranks, best = self.ranks, masteries[0]
        for mastery in masteries:
            if ranks.get(mastery.id, 0) > ranks.get(best.id, 0):
                best = mastery
        return _ranks_in(best, ranks.get(best.id, 0))

    @property
    def flying(self) -> Modifier:
        """The ranks that fly the ship, in full. Leadership may stand in for Piloting on a capital ship (R28)."""
        ranks = self.ranks
        piloting, leadership = ranks.get(_PILOTING.id, 0), ranks.get(_LEADERSHIP.id, 0)
        if leadership > piloting and self.craft.is_capital:
            return _ranks_in(_LEADERSHIP, leadership)
        return _ranks_in(_PILOTING, piloting)

    @property
    def flying_bonus(self) -> int:
        return _half(self.flying.amount)

    def has_reroll(self, *masteries: Mastery) -> bool:
        return self.craft.rerolls and any(self.rank(mastery) == TOP_RANK for mastery in masteries)

    def mark_rolled(self) -> None:
        if self.person:
            self.person.has_rolled = True


def defense(battle: Battle, craft: Craft) -> int:
    """The best that the pilot or the engineer can give (A8)."""
    pilot = Operator.at(battle, craft, craft.pilot)
    best = pilot.flying_bonus
    if engineering := pilot.rank(_ENGINEERING):
        best = max(best, _half(engineering))
    for seat in craft.seats:
        if seat.role == ENGINEER:
            best = max(best, _half(Operator.at(battle, craft, seat).rank(_ENGINEERING)))
    return best


def handling(battle: Battle, craft: Craft) -> Handling:
    if craft.is_pod or not craft.most_move:
        return Handling(craft.least_move, craft.most_move, craft.turn)
    pilot = Operator.at(battle, craft, craft.pilot)
    flying = pilot.flying_bonus
    boost = bonus(craft.modifiers(_SPEED)) if craft.effects else 0
    flips = flying and craft.is_subcapital
    swerves = flying and craft.hull_class is _CORVETTE and pilot.rank(_LEADERSHIP)
    return _handling(craft.least_move, craft.most_move + boost, flying, craft.turn, 4 if flips else 2 if swerves else 0)


@lru_cache(maxsize=256)
def _handling(least: int, most: int, flying: int, turn: int, sharp_turn: int) -> Handling:
    most += min(MOST_EXTRA_MOVE, flying)
    return Handling(least, max(0, min(MAX_MOVE, most)), turn, sharp_turn)
