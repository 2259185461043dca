"""The opening that these tests share: Ann's Kestrel at E5 facing east, and the GM's Warden, which stands still."""

from tests.support.table import GM, Table
from voidpost_rules.core.commands.lifecycle import End


class Sortie(Table):
    def __init__(self, ours="fighter", theirs="freighter", at="G5", rules="intrepid", **sheet):
        super().__init__(rules)
        grid = self.game.grid
        self.add(ours, "Blue", "Kestrel", at="E5" * grid, facing="E" * grid)
        self.add(theirs, "Red", "Warden", at=at * grid, facing="W" * grid)
        if rules == "intrepid":
            self.edit("Warden", move=0)
        self.join("Ann", "Kestrel", "all", **sheet)

    def go(self, first="Blue"):
        self.start(first)
        return self

    def ann(self, action, **args):
        return self.order("Ann", action, **args)

    def npc(self, action, ship="Warden", **args):
        return self.order(GM, action, ship=ship, **args)

    def handling(self, ship="Kestrel"):
        return self.game.space.handling(self.battle, self[ship])

    @property
    def names(self):
        return [unit.name for unit in self.battle.units]


def with_a_friend(ours="fighter", friend="corvette"):
    table = Sortie(ours, "corvette")
    table.add(friend, "Blue", "Haven", at="B16", edit={"move": 0})
    return table


def aftermath(table):
    table.gm(End())
    return " ".join(table.game.space.aftermath(table.battle))
