"""The openings that the boarding tests share."""

from tests.rules.intrepid.sortie import Sortie
from voidpost_rules.core.boarding.squads import decks
from voidpost_rules.core.commands.overrides import Place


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


def leading(theirs="corvette", **sheet):
    """Ann leads a platoon at the airlock, A2, where it meets the crew. It is her turn."""
    return Raid(theirs=theirs, **sheet).edit("Warden", weapons="none").aboard(go=True).next_turn()


def under_threat(**sheet):
    """Red's gunship is alongside Ann's corvette, with a platoon that needs no roll to board."""
    return Raid("corvette", "gunship", troops=0, at="E5", **sheet).edit("Warden", troops=1).set_hp("Kestrel", 4)


def seats_of_ann(table):
    return [seat.name for seat in table["Kestrel"].seats if seat.player == 1]


def boarded_by_npcs():
    """Red's platoon is on the deck of Ann's corvette, and it is her turn."""
    table = under_threat().go("Red")
    table.npc("board attempt")
    return table.next_turn()
