"""The opening that these tests share: Ann's Kestrel at E5 facing east, and the GM's Warden, which stands still."""

from contextlib import suppress

import pytest

from tests.support.table import GM, Table
from voidpost_rules.core.commands.overruling import SetHp
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.events import Shot
from voidpost_rules.core.refusals import Refusal, Spent


def refused(words):
    return pytest.raises(Refusal, match=words)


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

    def edit(self, ship, **figures):
        for name, value in figures.items():
            self.gm(EditShip(ship, name.replace("_", "-"), str(value)))
        return self

    def set_hp(self, ship, hp):
        self.gm(SetHp(ship, str(hp)))
        return self

    def ann(self, action, **args):
        return self.order("Ann", action, **args)

    def npc(self, action, ship="Warden", **args):
        return self.order(GM, action, ship=ship, **args)

    def next_turn(self, turns=1):
        """Every seat passes, so that the autopilot does nothing."""
        for _ in range(turns):
            turn = self.battle.turn.id
            for unit in self.battle.acting:
                for who in [self.battle.people[player].name for player in unit.players] or [GM]:
                    if self.battle.turn and self.battle.turn.id == turn:
                        with suppress(Spent):
                            self.passes(who, unit.callsign)
            if self.battle.turn and self.battle.turn.id == turn:
                self.skip()
        return self

    def handling(self, ship="Kestrel"):
        return self.game.space.handling(self.battle, self[ship])

    @property
    def shot(self):
        return self.last(Shot)

    @property
    def names(self):
        return [unit.name for unit in self.battle.units]
