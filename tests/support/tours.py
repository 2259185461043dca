"""A tour played straight through the rules, whose missions end as a test says."""

from functools import cache

from tests.support.table import MONDAY, actor
from voidpost_rules.campaigns.commands import UndoEntry, apply_to_campaign
from voidpost_rules.campaigns.ledger import Undoable
from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.quick_play import JoinTable, Launch
from voidpost_rules.core.flow.ending import end
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.quick_play import QuickPlay
from voidpost_rules.core.state.units import Crew, Status
from voidpost_rules.engine import apply, new_lobby
from voidpost_rules.generator import generate
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump, load
from voidpost_rules.tours.commands import TakeOffer
from voidpost_rules.tours.launching import launch_mission
from voidpost_rules.tours.progress import begin_tour, settle_mission


def finish(battle, won=True, hp=None, status=Status.ACTIVE):
    """Ends it with the flagship in this state."""
    flagship = battle.units[0]
    flagship.status, flagship.hp = status, flagship.hp if hp is None else hp
    foe = next(unit.side for unit in battle.units if unit.side in battle.hostile(flagship.side))
    for objective in battle.objectives:
        objective.hidden |= objective.optional
    end(CommandContext(GAMES[battle.game], battle, KeyedDice(""), MONDAY), winner=flagship.side if won else foe)
    return battle


@cache
def _launched(rules, names):
    lobby = new_lobby(actor(names[0]), "a secret", QuickPlay(opened_at=MONDAY), rules)
    for name in names[1:]:
        lobby = apply(dump(lobby), JoinTable(), actor(name), MONDAY).battle
    set_up = generate(rules, seed=1, players=len(names), effort=0).stage(CLOCK, "")
    return dump(apply(dump(lobby), Launch(set_up), actor(names[0]), MONDAY).battle)


def played_mission(rules, *names, **ending):
    return finish(load(_launched(rules, names)), **ending)


class Voyage:
    def __init__(self, rules="swn", *names, key="a key", **ending):
        self.names, self.battle = names or ("Ann",), None
        self.prologue = played_mission(rules, *self.names, **ending)
        self.revisions = begin_tour(self.prologue, 1, key, actor(self.names[0]))

    @property
    def campaign(self):
        return self.revisions[-1].campaign

    @property
    def tour(self):
        return self.campaign.tour

    @property
    def flagship(self):
        return self.campaign.ships[self.tour.flagship].unit(self.campaign.rules)

    def _record(self, revision):
        self.revisions.append(revision)
        assert self.campaign.purse == sum(each.entry.credits for each in self.revisions)

    def do(self, who, command):
        self._record(apply_to_campaign(self.campaign, command, actor(who), self.battle))

    def undo(self, who, back=1):
        self.do(who, UndoEntry([Undoable(*self.revisions[-back][1:])]))

    def launch(self, choice=0, work=False, who="Ann"):
        self.do(who, TakeOffer(choice, work))
        people = {member.user: actor(member.name) for member in self.campaign.members}
        self.battle = launch_mission(self.campaign, people, actor(who), "a secret", MONDAY)[1].battle
        return self.battle

    def order(self, who, command):
        self.battle = apply(dump(self.battle), command, actor(who), MONDAY).battle

    def settle(self):
        self._record(settle_mission(self.campaign, self.battle, len(self.campaign.chapters) + 1))

    def fly(self, choice=0, work=False, **ending):
        finish(self.launch(choice, work), **ending)
        self.settle()


def seats_in(battle):
    ships = (unit for unit in battle.units if unit.crew is Crew.PLAYERS)
    seats = ((unit, seat) for unit in ships for seat in unit.seats if seat.player is not None)
    return {(unit.name, seat.name): battle.people[seat.player].name for unit, seat in seats}
