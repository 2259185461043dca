"""The opening that most of these tests share: Ann's Kestrel, to play, against the GM's Warden."""

from contextlib import suppress

import pytest

from tests.support.table import GM, Table
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.events import Checked, Shot
from voidpost_rules.core.refusals import Refusal, Spent
from voidpost_rules.swn.crises import ImposeCrisis


class Skirmish(Table):
    """With no sheet, a Free Merchant's crew has skill +1 and hit +3; a Patrol Boat's has +2 and +4."""

    def ann(self, action, **args):
        return self.order("Ann", action, now=True, **args)

    def npc(self, action, ship="Warden", **args):
        return self.order(GM, action, ship=ship, now=True, **args)

    def next_turn(self, turns=1):
        """Every seat passes, so that the autopilot does nothing."""
        for _ in range(turns):
            turn = self.battle.turn.id
            crews = [(unit, [self.battle.people[p].name for p in unit.players] or [GM]) for unit in self.battle.acting]
            for who, ship in [(who, unit.name) for unit, crew in crews for who in crew]:
                if self._is_still(turn):
                    with suppress(Spent):
                        self.passes(who, ship)
            if self._is_still(turn):
                self.skip()
        return self

    def _is_still(self, turn):
        return self.battle.turn is not None and self.battle.turn.id == turn

    def edit(self, ship, **fields):
        for name, value in fields.items():
            self.gm(EditShip(ship, name.replace("_", "-"), str(value)))

    def crisis(self, ship, kind=""):
        return self.gm(ImposeCrisis(ship, kind))

    def crises(self, ship):
        return [crisis.name for crisis in self[ship].crises]

    def conditions(self, ship):
        return self.game.space.conditions(self.battle, self[ship])

    def left(self, ship, seat):
        return self.game.space.left(self[ship], self[ship].seat(seat))

    @property
    def shot(self):
        return self.last(Shot)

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


def refused(why):
    return pytest.raises(Refusal, match=why)


def modifiers(roll):
    return dict(roll.modifiers)
