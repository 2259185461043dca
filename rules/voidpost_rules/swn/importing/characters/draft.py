"""What has been learnt about a character from a file, and how that becomes a sheet."""

import re
from bisect import bisect_right

from voidpost_rules.core.basics.names import MAX_NAME, fold, listed, shortened, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.plugin.ruleset import ImportedCharacter
from voidpost_rules.swn.importing.report import ImportReport
from voidpost_rules.swn.mechanics.characters import ATTRIBUTES, TRAITS, UNTRAINED, CharacterClass, attack_bonus_of
from voidpost_rules.swn.mechanics.skills import Skill

ATTRIBUTE_NAMES = {
    name: word[:3]
    for word in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
    for name in (word, word[:3])
}
SKILL_NAMES = {skill.lower(): skill for skill in Skill}
FOCI = {"starcaptain": "star-captain", "acestarfighter": "ace"}
"""The trait of each focus that matters aboard, besides Specialist."""
CLASS_WORDS = r"warrior|expert|psychic|adventurer"
_TRAITS = {trait.id: trait for trait in TRAITS}
_LEAST_SCORES = (4, 8, 14, 18)
"""For the modifiers from -1 to +2."""
_SPECIALIST_TRAITS = {1: ("specialist", "also-specialist"), 2: ("master",)}


def modifier_of(score: int) -> int:
    return bisect_right(_LEAST_SCORES, score) - 2


class CharacterDraft(ImportReport):
    def __init__(self) -> None:
        super().__init__()
        self.name = ""
        self.sheet: dict[str, int] = {}
        self.specialties: dict[Skill, int] = {}

    def set(self, trait_id: str, value: int, place: str) -> None:
        trait = _TRAITS[trait_id]
        least = 0 if trait_id == "attack" else min(trait.values)
        self.sheet[trait_id] = whole_number(str(value), f"{place}: {trait.label}", least, max(trait.values))

    def set_skill(self, name: str, level: int, place: str) -> None:
        if fold(name[:MAX_NAME]) in SKILL_NAMES:
            self.set(fold(name), level, place)
        elif level != UNTRAINED:
            self.leave_out(f"The skill {name[:MAX_NAME]}-{level}")

    def set_class(self, text: str) -> None:
        """Two classes, or the word Adventurer, make each of them partial."""
        words = set(re.findall(CLASS_WORDS, text.lower()))
        is_partial = len(words) > 1 or re.search(r"partial|/|\+", text, re.I)
        if "warrior" in words:
            character_class = CharacterClass.PARTIAL_WARRIOR if is_partial else CharacterClass.WARRIOR
        else:
            character_class = CharacterClass.EXPERT if words == {"expert"} and not is_partial else CharacterClass.OTHER
        if words:
            self.sheet["class"] = int(character_class)
        elif text:
            self.leave_out(f"The class “{text[:MAX_NAME]}”")

    def add_focus(self, name: str, level: int, place: str, skill_name: str = "") -> None:
        """A focus of level 0 was never filled in. A Specialist's skill may be part of its name."""
        words = [fold(word) for word in re.findall(r"[^\W\d_]+", f"{name[:100]} {skill_name[:MAX_NAME]}")]
        trait = next((trait for key, trait in FOCI.items() if "".join(words).startswith(key)), None)
        skill = next((SKILL_NAMES[word] for word in words if word in SKILL_NAMES), None)
        if not (trait or "specialist" in words):
            self.leave_out(f"The focus {name[:MAX_NAME]}, which does nothing in a ship's battle")
            return
        if not level:
            self.assume(f"{name[:MAX_NAME]} is at level 1, since no level is given")
        level = whole_number(str(level or 1), f"{place}: the level of {name[:MAX_NAME]}", 1, 2)
        if trait:
            self.sheet[trait] = max(level, self.sheet.get(trait, 0))
        elif skill:
            self.specialise(skill, level)
        else:
            self.leave_out(f"{name[:MAX_NAME]}, which names no skill that a sheet has")

    def specialise(self, skill: Skill, level: int) -> None:
        self.specialties[skill] = max(level, self.specialties.get(skill, 0))

    def finish(self) -> ImportedCharacter:
        if not self.sheet.keys() & {*SKILL_NAMES, *ATTRIBUTE_NAMES}:
            raise Malformed("No attribute or skill was found. Write them as in “Dex 14, Int +1, Pilot-1, Shoot-0”.")
        self._place_specialties()
        if missing := [name for name in ATTRIBUTES if name.lower() not in self.sheet]:
            self.assume(f"+0 in {listed(missing, 'and')}, for which nothing is given")
        if not self.sheet.keys() & SKILL_NAMES.keys():
            self.assume("Untrained in every skill, since none is given")
        if "class" not in self.sheet:
            self.assume("Neither an Expert nor a Warrior, since no such class is given")
        if "level" not in self.sheet:
            self.assume("Level 1, since none is given")
        usual = attack_bonus_of({trait: value for trait, value in self.sheet.items() if trait != "attack"})
        if "attack" not in self.sheet:
            self.assume(f"An attack bonus of {usual:+}, by class and level")
        elif self.sheet["attack"] != usual and {"class", "level"} <= self.sheet.keys():
            self.assume(f"The attack bonus of {self.sheet['attack']:+} is meant, though class and level give {usual:+}")
        return ImportedCharacter(shortened(tidy_words(self.name[:200])), self.sheet, self.assumed, self.left_out)

    def _place_specialties(self) -> None:
        """A sheet has room for few, so the ship's skills, which come first in `Skill`, take it first."""
        free = {level: list(traits) for level, traits in _SPECIALIST_TRAITS.items()}
        for number, skill in enumerate(Skill, 1):
            level = self.specialties.get(skill)
            if level and free[level]:
                self.sheet[free[level].pop(0)] = number
            elif level:
                self.leave_out(f"Specialist {level} in {skill}, since a sheet has room for no more")
