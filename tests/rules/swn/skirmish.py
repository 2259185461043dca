"""The opening that most of these tests share: Ann's Kestrel, to play, against the GM's Warden."""

from tests.support.table import GM, Table
from voidpost_rules.core.state.events import Checked
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

WIN = (1, 1, 6, 6)
"""An opposed check rolls the other ship's dice first."""


class Skirmish(Table):
    """With no sheet, a Free Merchant's crew has skill +1 and hit +3; a Patrol Boat's has +2 and +4."""

    def ann(self, action, **args):
        return self.order("Ann", action, now=True, **args)

    def npc(self, action, ship="Warden", **args):
        return self.order(GM, action, ship=ship, now=True, **args)

    def crisis(self, ship, kind=""):
        return self.gm(ImposeCrisis(ship, kind))

    def crises(self, ship):
        return [crisis.name for crisis in self[ship].crises]

    def conditions(self, ship):
        return self.game.space.conditions(self.battle, self[ship])

    def left(self, ship, seat):
        return self.game.space.left(self[ship], self[ship].seat(seat))

    @property
    def check(self):
        return self.last(Checked)


def skirmish(mine="Free Merchant", theirs="Patrol Boat", *, own=None, foe=None, crew="", seat="all", **sheet):
    """`own` and `foe` are edits to the two ships, and the rest is Ann's sheet."""
    table = Skirmish("swn")
    table.add(mine, "Blue", "Kestrel", edit=own)
    table.add(theirs, "Red", "Warden", edit=foe, crew=crew)
    table.join("Ann", "Kestrel", seat, **sheet)
    table.start(first="Blue")
    return table


def modifiers(roll):
    return dict(roll.modifiers)
