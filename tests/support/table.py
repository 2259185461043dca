"""A battle played straight through the engine, with scripted dice, in a few lines of play.

table = Table("swn")
table.add("Free Merchant", "Blue", "Kestrel")
table.add("Patrol Boat", "Red", "Warden")
table.join("Ann", "Kestrel", "all")
table.start(first="Blue")
table.dice(15, 3).order("Ann", "gunnery fire-one", target="Warden", weapon="laser", now=True)
assert table["Warden"].hp == 22
"""

import zlib
from contextlib import suppress

from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.basics.refusals import Spent
from voidpost_rules.core.commands.base import CLOCK, Actor
from voidpost_rules.core.commands.lifecycle import AnswerCard, Skip, Start
from voidpost_rules.core.commands.ordering import GiveOrder, PassTurn
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.seating import Join
from voidpost_rules.core.commands.staging import AddShips, EditShip
from voidpost_rules.core.commands.suggestions import FollowSuggestion
from voidpost_rules.core.commands.timers import Tick
from voidpost_rules.core.commands.undo import Rewind, Undo
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.flow.rewinding import Interval, standing_steps
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.sentences import sentence
from voidpost_rules.core.state.events import Bookkeeping, Called, Note, Ordered, Rewound, Shot, Told
from voidpost_rules.engine import apply, new_battle
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump, load

GM = "Gwen"
MONDAY = 1_798_416_000.0


def actor(name, **extra):
    return Actor(zlib.crc32(name.encode()), name, **extra)


class ScriptedDice:
    """Gives the scripted faces in order. After those, every die shows `rest`, or is keyed if that is None."""

    def __init__(self, secret, rest):
        self.script, self.rest, self.keyed = [], rest, KeyedDice(secret)

    def faces(self, key, count, sides):
        if not self.script:
            return self.keyed.faces(key, count, sides) if self.rest is None else [min(self.rest, sides)] * count
        faces, self.script = self.script[:count], self.script[count:]
        assert len(faces) == count and max(faces) <= sides, f"{key} rolls {count}d{sides}, and not {faces}"
        return faces


class Table:
    """Unscripted dice show 1, so that nothing else hits or succeeds; with a `seed` they are the real keyed dice."""

    def __init__(self, rules="combined", size="", seed=None):
        self.game = GAMES[rules]
        battle = new_battle(actor(GM), f"seed {seed}", rules, size=size)
        if seed is None:
            # A test with scripted dice turns on the added rules that it is about, since each rolls dice of its own.
            battle.settings.options.pop("tactics", None)
        self.snapshot = dump(battle)
        self.battle = load(self.snapshot)
        self.rolls = ScriptedDice(self.battle.secret, 1 if seed is None else None)
        self.now = MONDAY
        self.events, self.log, self.history = [], [], [self.snapshot]
        self.steps = [[]]

    def __getitem__(self, name):
        return next(unit for unit in self.battle.units if unit.name == name)

    def dice(self, *faces):
        """The next command must use up exactly these faces, and may roll on after them."""
        self.rolls.script = list(faces)
        return self

    def do(self, who, command):
        """Returns what happened. `steps` has the engine's bookkeeping too."""
        self.battle, events = apply(
            self.snapshot, command, actor(who) if isinstance(who, str) else who, self.now, self.rolls
        )
        self.steps.append(events)
        self.events = [event for event in events if not isinstance(event, Bookkeeping)]
        assert not self.rolls.script, f"{self.rolls.script} were not rolled"
        self.snapshot = dump(self.battle)
        self.log += self.events
        self.history.append(self.snapshot)
        return self.events

    def gm(self, command):
        return self.do(GM, command)

    def add(self, hull, side, name="", *, edit=None, **deployment):
        self.gm(AddShips(Deployment(hull, side, name, edit=edit or {}, **deployment)))

    def edit(self, ship, **figures):
        for name, value in figures.items():
            self.gm(EditShip(ship, name.replace("_", "-"), str(value)))
        return self

    def set_hp(self, ship, hp):
        self.gm(SetHp(ship, str(hp)))
        return self

    def join(self, who, ship, seat="", **sheet):
        """A sheet is given as traits, with `_` for `-`: `pilot=2, dex=1, star_captain=1, class_=2`."""
        traits = {name.strip("_").replace("_", "-"): value for name, value in sheet.items()}
        self.do(actor(who, sheet=traits or None), Join(ship, seat))

    def start(self, first=""):
        return self.gm(Start(first))

    def order(self, who, action, /, *, ship="", seat="", say="", now=False, keep=False, **args):
        args = {name.replace("_", "-"): "yes" if value is True else str(value) for name, value in args.items()}
        return self.do(who, GiveOrder(action, args, ship, seat, say, now, keep))

    def passes(self, who, ship=""):
        return self.do(who, PassTurn(ship))

    def follow(self, who, ship):
        return self.do(who, FollowSuggestion(ship))

    def skip(self):
        """The autopilot plays what is left of this turn, whoever's it is."""
        return self.gm(Skip())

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

    def card(self, kind):
        return next((card for card in reversed(self.battle.cards) if card.kind == kind), None)

    def answer(self, kind, answer, words=""):
        return self.gm(AnswerCard(self.card(kind).id, answer, words))

    def wait(self, hours, outages=()):
        self.now += hours * 3600
        return self.do(CLOCK, Tick(outages))

    def last(self, kind):
        """The latest event of this type."""
        return next(event for event in reversed(self.log) if isinstance(event, kind))

    def every(self, kind):
        """The last command's events of this type."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def shot(self):
        return self.last(Shot)

    @property
    def notes(self):
        """What the last command noted or told, as one text."""
        return " ".join(
            f"{event.who.name if event.who else ''} {self.said(event)}" for event in self.every(Note | Told)
        )

    def said(self, event):
        """An event's sentence, without its subject or its figures."""
        return sentence(self.game.wording, event).text

    @property
    def owing(self):
        return [person.name for person in owing(self.battle)]

    @property
    def turn(self):
        return self.battle.round, self.battle.turn and self.battle.turn.name

    @property
    def orders_run(self):
        """The seat of each order that the last command ran, with who gave it: `gunnery Ann`, or `comms`."""
        people = self.battle.people
        return [e.seat if e.by is None else f"{e.seat} {people[e.by].name}" for e in self.every(Ordered)]

    @property
    def called(self):
        """Those whom the last command pinged, a new board aside."""
        return [self.battle.people[person].name for event in self.every(Called) for person in event.people]

    def person(self, name):
        return self.battle.person(actor(name).user)

    def undo(self, who):
        return self.do(who, Undo(load(self.history[-2]), self.step - 1, self.events))

    def rewind(self, step):
        return self.gm(self.rewinding(step))

    def rewinding(self, step, secret="a fresh secret"):
        """The command that goes back to this step."""
        interval = Interval()
        for events in self.steps[step + 1 :]:
            interval.add_later(events)
        for changed in self.standing(self.step) ^ self.standing(step):
            interval.add_changed(self.steps[changed])
        return Rewind(load(self.history[step]), step, secret, interval)

    def standing(self, step):
        """The steps that lead to this one."""
        rewinds = {n: e.to_step for n, events in enumerate(self.steps) for e in events if isinstance(e, Rewound)}
        return standing_steps(rewinds, step)

    @property
    def step(self):
        """The point that `rewind` can come back to."""
        return len(self.history) - 1
