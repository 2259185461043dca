"""What crises add to the log, as data. The sentences are in `swn/wording.py`."""

from voidpost_rules.core.state.commanders import Occasion
from voidpost_rules.core.state.events import Called, Note


class CrisisNote(Note, kw_only=True):
    label: str
    """The crisis's name, which may be the GM's own words. Erasure finds them by this field's name."""


class CrisisBegan(CrisisNote):
    pass


class CrisisResolved(CrisisNote):
    pass


class CrisisStruck(CrisisNote):
    pass


class CrisisDelayed(CrisisNote):
    pass


class CrisisAided(CrisisNote):
    pass


class NoSystemLeft(Note):
    pass


class FuelLost(Note):
    pass


class VictimStabilised(Note):
    pass


class OfficerLost(Note):
    pass


class CrewmateDying(Called):
    pass


class CargoLost(Note, kw_only=True):
    secret_fields = ("percent",)
    percent: int = 0


class CrewLost(Note, kw_only=True):
    secret_fields = ("dead", "injured")
    dead: int = 0
    injured: int = 0


class HullBreached(Note, kw_only=True):
    secret_fields = ("damage", "hp", "max_hp")
    occasion = Occasion.HURT
    damage: int = 0
    hp: int = 0
    max_hp: int = 0

    @property
    def hazard_damage(self) -> int:
        return self.damage


class Imperilled(Note, kw_only=True):
    """The victim is in `people`, unless it is an NPC officer."""

    saved: bool
