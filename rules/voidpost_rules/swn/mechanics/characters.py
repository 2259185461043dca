"""Character sheets, and what whoever sits in a seat adds to a roll."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache

from msgspec import Struct

from voidpost_rules.core.basics.dice import Formula, Modifier
from voidpost_rules.core.basics.free_rolls import SheetBonus
from voidpost_rules.core.game import Trait
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.swn.mechanics.ships import CAPTAIN, PILOT, Cockpit, FittingEffect, Ship
from voidpost_rules.swn.mechanics.skills import Skill

UNTRAINED = -1
BONUS_HP = "bonus HP"
"""Among a person's once-a-battle abilities: what a focus of level 2 gives to their ship."""
ATTRIBUTES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")


# The rules name the pairs for the first six. The rest are our choice, for crises and stunts.
_ATTRIBUTES_FOR = {
    **dict.fromkeys((Skill.PILOT, Skill.SHOOT, Skill.HEAL, Skill.SNEAK), ("Int", "Dex")),
    **dict.fromkeys((Skill.PROGRAM, Skill.FIX), ("Int",)),
    **dict.fromkeys((Skill.LEAD, Skill.ADMINISTER, Skill.CONNECT, Skill.TALK, Skill.TRADE), ("Int", "Cha")),
    **dict.fromkeys((Skill.KNOW, Skill.NOTICE, Skill.WORK), ("Int", "Wis")),
    **dict.fromkeys((Skill.PUNCH, Skill.STAB), ("Str", "Dex")),
    Skill.EXERT: ("Str", "Con"),
    Skill.SURVIVE: ("Con", "Wis"),
    Skill.PERFORM: ("Cha", "Dex"),
}


class CharacterClass(IntEnum):
    OTHER = 0
    EXPERT = 1
    WARRIOR = 2
    PARTIAL_WARRIOR = 3


_LEVELS = {UNTRAINED: "untrained", **{level: f"level {level}" for level in range(5)}}
_MODIFIERS = {modifier: f"{modifier:+}" for modifier in range(-2, 4)}
_SCORES = {-2: "score 3", -1: "4–7", 0: "8–13", 1: "14–17", 2: "18"}
_CLASSES = {0: "Psychic or Adventurer", 1: "Expert", 2: "Warrior", 3: "Partial Warrior"}
_FOCUS = {0: "no", 1: "level 1", 2: "level 2"}
_SKILL_NUMBERS = {skill: number for number, skill in enumerate(Skill, 1)}
_SKILLS = {0: "none", **{number: skill.value for skill, number in _SKILL_NUMBERS.items()}}
_BY_CLASS = -1
_USUAL_DICE = Formula(2, 6)

TRAITS = (
    *(Trait(skill.lower(), skill.value, "Ship skills", _LEVELS, UNTRAINED) for skill in list(Skill)[:6]),
    *(Trait(name.lower(), name, "Attributes", _MODIFIERS, 0, _SCORES) for name in ATTRIBUTES),
    Trait("class", "Class", "Class", _CLASSES, 0),
    Trait("level", "Level", "Class", {level: str(level) for level in range(1, 21)}, 1),
    Trait("attack", "Attack bonus", "Class", {_BY_CLASS: "by class and level", **{n: f"+{n}" for n in range(21)}}, -1),
    Trait("ace", "Ace Starfighter", "Foci", _FOCUS, 0),
    Trait(
        "ace-skill", "Ace's bonus skill", "Foci", {0: "already in my skills", 1: "add to Pilot", 2: "add to Shoot"}, 0
    ),
    Trait("star-captain", "Star Captain", "Foci", _FOCUS, 0),
    Trait("captain-skill", "Star Captain's bonus skill", "Foci", {0: "already in my skills", 5: "add to Lead"}, 0),
    Trait("specialist", "Specialist 1 in", "Foci", _SKILLS, 0),
    Trait("also-specialist", "Specialist 1 also in", "Foci", _SKILLS, 0),
    Trait("master", "Specialist 2 in", "Foci", _SKILLS, 0),
    *(Trait(skill.lower(), skill.value, "Skills A–P", _LEVELS, UNTRAINED) for skill in list(Skill)[6:13]),
    *(Trait(skill.lower(), skill.value, "Skills S–W", _LEVELS, UNTRAINED) for skill in list(Skill)[13:]),
)
_DEFAULTS = {trait.id: trait.default for trait in TRAITS}


def _skill_level(sheet: Mapping[str, int], skill: Skill) -> int:
    foci = (("ace", "ace-skill"), ("star-captain", "captain-skill"))
    gifts = [focus for focus, gift in foci if sheet.get(focus) and sheet.get(gift) == _SKILL_NUMBERS[skill]]
    return min(4, sheet.get(skill.lower(), UNTRAINED) + len(gifts))


def _skill_dice(sheet: Mapping[str, int], skill: Skill) -> Formula:
    number = _SKILL_NUMBERS[skill]
    if number == sheet.get("master"):
        return Formula(4, 6, keep=2)
    if number in (sheet.get("specialist"), sheet.get("also-specialist")):
        return Formula(3, 6, keep=2)
    return _USUAL_DICE


def attack_bonus_of(sheet: Mapping[str, int]) -> int:
    if sheet.get("attack", _BY_CLASS) != _BY_CLASS:
        return sheet["attack"]
    level = sheet.get("level", 1)
    if sheet.get("class") == CharacterClass.WARRIOR:
        return level
    if sheet.get("class") == CharacterClass.PARTIAL_WARRIOR:
        return level // 2 + (2 if level >= 5 else 1)
    return level // 2


def sheet_bonuses(sheet: Mapping[str, int]) -> list[SheetBonus]:
    """Each skill, with the better of its usual attributes; each attribute; and the attack bonus."""
    attributes = {name: Modifier(name, sheet.get(name.lower(), 0)) for name in ATTRIBUTES}
    skills = [
        SheetBonus(
            Modifier(skill.value, _skill_level(sheet, skill)),
            _skill_dice(sheet, skill),
            max((attributes[name] for name in _ATTRIBUTES_FOR[skill]), key=lambda modifier: modifier.amount),
        )
        for skill in Skill
    ]
    return [*skills, *map(SheetBonus, attributes.values()), SheetBonus(Modifier("attack", attack_bonus_of(sheet)))]


@cache
def _crew(amount: int) -> Modifier:
    return Modifier("crew", amount)


class Character(Struct, frozen=True, gc=False):
    """Whoever works a seat. With no sheet, they have the ship's crew skill and hit bonus."""

    ship: Ship
    person: Person | None

    @classmethod
    def at(cls, battle: Battle, ship: Ship, seat: Seat) -> "Character":
        return cls(ship, None if seat.player is None else battle.people[seat.player])

    @property
    def has_sheet(self) -> bool:
        return self.person is not None and self.person.sheet is not None

    def trait(self, name: str) -> int:
        return ((self.person and self.person.sheet) or _DEFAULTS).get(name, _DEFAULTS[name])

    def level(self, skill: Skill) -> int:
        if self.person and self.person.sheet is not None:
            return _skill_level(self.person.sheet, skill)
        if self.person is None and self.ship.has_lost_its_hands:
            return 0 if self.ship.working(FittingEffect.ROBOTS) else UNTRAINED
        return self.ship.skill

    def scale(self, skill: Skill) -> int:
        """The skill's level, for an effect that grows with it and is never below 0."""
        level = self.level(skill)
        return level if level > 0 else 0

    def attribute(self, *names: str) -> Modifier:
        return max((Modifier(name, self.trait(name.lower())) for name in names), key=lambda modifier: modifier.amount)

    def dice(self, skill: Skill) -> Formula:
        return _skill_dice(self.person.sheet, skill) if self.person and self.person.sheet else _USUAL_DICE

    def check_modifiers(self, skill: Skill) -> list[Modifier]:
        if not self.has_sheet:
            return [_crew(self.level(skill))]
        return [Modifier(skill.value, self.level(skill)), self.attribute(*_ATTRIBUTES_FOR[skill])]

    def attack_modifiers(self, weapon_bonus: int | None) -> list[Modifier]:
        if not self.has_sheet:
            return [_crew(self.ship.hit if weapon_bonus is None else weapon_bonus)]
        skill = max((Skill.SHOOT, Skill.PILOT) if self.ship.is_small else (Skill.SHOOT,), key=self.level)
        trained = Modifier(skill.value, self.level(skill)) if self.level(skill) >= 0 else Modifier("untrained", -2)
        return [Modifier("attack bonus", self.attack_bonus), trained, self.attribute("Int", "Dex")]

    def damage_modifiers(self) -> list[Modifier]:
        return [self.attribute("Int", "Dex")] if self.has_sheet else []

    @property
    def attack_bonus(self) -> int:
        return attack_bonus_of((self.person and self.person.sheet) or {})

    @property
    def physical_save(self) -> int:
        return 16 - self.trait("level") - self.attribute("Str", "Con").amount

    def has_ability(self, character_class: CharacterClass) -> bool:
        """The Expert's reroll or the Warrior's sure hit, not yet used in this battle."""
        return (
            self.trait("class") == character_class
            and self.person is not None
            and character_class.name not in self.person.spent
        )

    def use_ability(self, character_class: CharacterClass) -> None:
        assert self.person
        self.person.spent.append(character_class.name)

    def mark_rolled(self) -> None:
        if self.person:
            self.person.has_rolled = True


def commander(battle: Battle, ship: Ship) -> Character:
    return Character.at(battle, ship, ship.seat(CAPTAIN) or ship.station(PILOT))


def focus_level(battle: Battle, ship: Ship) -> int:
    """Ace Starfighter works in a single-seater or the captain's seat; Star Captain only in the latter."""
    leader = commander(battle, ship)
    if not leader.has_sheet:
        return 0
    if ship.is_fighter:
        return leader.trait("ace") if ship.cockpit is Cockpit.SINGLE else 0
    return max(leader.trait("ace"), leader.trait("star-captain"))
