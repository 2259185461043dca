"""A table with no GM, played straight through the engine.

table = QuickTable("swn", "Ann", "Bob").launch()
table.do("Ann", CallVote(Motion.PAUSE))
"""

from tests.support.table import MONDAY, Table, actor
from voidpost_rules.core.commands.quick_play import CastVote, JoinTable, Launch
from voidpost_rules.core.state.quick_play import Mode, QuickPlay
from voidpost_rules.engine import new_lobby
from voidpost_rules.snapshots import dump


class QuickTable(Table):
    """Its mission is built on `stage`, which is an ordinary table with a GM."""

    def __init__(self, rules, starter, *others, mode=Mode.CREW, seed=None):
        super().__init__(rules, seed=seed)
        self.stage = Table(rules)
        self.battle = new_lobby(actor(starter), self.battle.secret, QuickPlay(mode, opened_at=MONDAY), rules)
        self.snapshot = dump(self.battle)
        self.history = [self.snapshot]
        for name in others:
            self.do(name, JoinTable())

    def launch(self):
        """With nothing staged, the Kestrel meets the Magpie. Unscripted dice tie, so Blue goes first."""
        if not self.stage.battle.units:
            hull = "fighter" if self.game.id == "intrepid" else "Patrol Boat"
            self.stage.add(hull, "Blue", "Kestrel", crew="players")
            self.stage.add(hull, "Red", "Magpie", crew="players" if self.battle.is_duel else "military")
        self.do(self.battle.players[0].name, Launch(self.stage.battle))
        return self

    def arrange(self, change):
        """Changes the battle directly, since no GM can."""
        change(self.battle)
        self.snapshot = dump(self.battle)

    def vote(self, who, agree):
        return self.do(who, CastVote(self.card("vote").id, agree))

    def seats(self, who):
        person = self.person(who).id
        return [
            f"{unit.name} {seat.name}" for unit in self.battle.units for seat in unit.seats if seat.player == person
        ]


def crew(*names):
    return QuickTable("swn", *names).launch()


def duel(*names, rules="swn"):
    return QuickTable(rules, *names, mode=Mode.DUEL).launch()
