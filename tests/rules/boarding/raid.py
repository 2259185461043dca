"""The openings that the boarding tests share."""

from tests.rules.intrepid.sortie import Sortie
from voidpost_rules.core.boarding.squads import decks
from voidpost_rules.core.commands.overruling import Place


class Raid(Sortie):
    """Kestrel carries a platoon."""

    def __init__(self, ours="gunship", theirs="corvette", troops=1, **rest):
        super().__init__(ours, theirs, **rest)
        self.edit("Kestrel", troops=troops)

    def aboard(self, *dice, **args):
        """Boards an Intrepid ship at half HP, so that the dice are those of the first attacks."""
        self.set_hp("Warden", self["Warden"].max_hp // 2).go().dice(*dice).ann("board attempt", **args)
        return self

    def put(self, squad, square):
        self.gm(Place(squad, square))
        return self

    def fight_to_the_end(self):
        """Ann follows her suggestions, with dice on which only Blue hits."""
        while not any(card.blocks for card in self.battle.cards):
            assert self.battle.round < 20
            self.rolls.rest = 20 if self.turn[1] == "Blue" else 1
            self.follow("Ann", "Kestrel platoon 1") if "Ann" in self.owing else self.skip()
        return self

    @property
    def deck(self):
        return next(iter(decks(self.battle)), None)
