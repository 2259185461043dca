"""The autopilot, watched as a GM would watch it."""

import pytest

from tests.support.table import Table
from voidpost_rules.core.commands.suggestions import suggest
from voidpost_rules.core.state.events import Ordered, Shot

WARSHIP = {"combined": "Corvette", "swn": "Corvette", "intrepid": "corvette"}
SLOW = {"combined": "Battleship", "intrepid": "cruiser"}
UNARMED = {"combined": "Shuttle", "swn": "Shuttle", "intrepid": "shuttle"}
STURDY = {"max-hp": 5000}


every_game = pytest.mark.parametrize("rules", list(WARSHIP))
on_the_grid = pytest.mark.parametrize("rules", list(SLOW))


class Watch(Table):
    def __init__(self, rules, size="", seed=1):
        super().__init__(rules, size, seed)
        self.rules = rules

    def ship(self, side, name, at="", facing="", hull="", **deployment):
        """One that will last the test. Its square is ignored where there is no grid."""
        place = {"at": at, "facing": facing} if self.game.grid else {}
        self.add(hull or WARSHIP[self.rules], side, name, **{"edit": STURDY} | place | deployment)

    def rounds(self, count):
        if not self.battle.round:
            self.start("Red")
        until = self.battle.round + count
        while self.battle.round < until and not self.card("ending"):
            self.skip()

    def by(self, name, kind):
        return [event for event in self.log if isinstance(event, kind) and event.who.name == name]

    def targets(self, name):
        return [shot.other.name for shot in self.by(name, Shot)]

    def titles(self, name):
        return " ".join(order.title for order in self.by(name, Ordered))

    def suggested(self, who, ship):
        return [step.order.action for step in suggest(self.game, self.battle, self.person(who), self[ship]).steps]
