"""A seeded table of people who do things at random: sensible orders, odd ones, and everything that a GM can.

play = RandomPlay("combined", seed=7)
for command in play.run(100):
    look_at(play.table.battle, play.table.events)
"""

import random
import re
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from tests.support.table import GM, Table, actor
from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands import (
    commanders,
    lifecycle,
    objectives,
    overrides,
    seating,
    settings,
    staging,
    timers,
)
from voidpost_rules.core.commands.attaching import AttachWords
from voidpost_rules.core.commands.base import CLOCK, Character
from voidpost_rules.core.commands.house_rules import SetOverlay
from voidpost_rules.core.commands.lookouts import KeepLookout, lookouts
from voidpost_rules.core.commands.ordering import GiveOrder, PassTurn, WithdrawOrder
from voidpost_rules.core.commands.suggestions import FollowSuggestion
from voidpost_rules.core.commands.undo import Undo
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.flow.ending import teams
from voidpost_rules.core.flow.giving import legal_options
from voidpost_rules.core.flow.seats import commanded_units, orderable_seats
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.commanders import Occasion
from voidpost_rules.core.state.missions import Goal
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Sight, Status
from voidpost_rules.core.views import Audience, visible_battle
from voidpost_rules.hangar import as_it_is
from voidpost_rules.packs import HouseRules, read_pack
from voidpost_rules.registry import GAMES, rule_set_of
from voidpost_rules.scenarios.entries import StanceEntry, TriggerEntry
from voidpost_rules.scenarios.missions import read_trigger
from voidpost_rules.shipyard import RefitShip, Shipyard
from voidpost_rules.snapshots import dump, load

PLAYERS = ("Ann", "Bob", "Cy", "Di")
SIDES = ("Blue", "Red", "Green")
_PACKS_PAGE = (Path(__file__).parents[2] / "docs/packs.md").read_text("utf-8")
RIM = read_pack(re.search(r"```toml\n(.*?)```", _PACKS_PAGE, re.DOTALL)[1])
"""The manual's example of a pack, which has something of every kind."""


def offered(game, battle, unit, seat):
    """The seat's options as its panel lists them: for this turn if the ship is in play, or else for its next."""
    later = not battle.is_acting(unit) or unit.played
    return later, list(
        legal_options(game, visible_battle(game, battle, Audience.side(battle, unit.side)), unit, seat, later)
    )


def as_command(act, keep=False):
    """The order that a press on this option gives, with any words that it asks for."""
    words = {param.name: "with flair" for param in act.action.params if param.required and not param.choices}
    return GiveOrder(act.action.id, words | act.order().args, act.unit.callsign, act.seat.name, keep=keep)


class RandomPlay:
    """`meddling` is the share of commands that change the table or the pieces, and are not plain play."""

    def __init__(self, rules, seed, meddling=0.25):
        self.rng, self.meddling = random.Random(f"{rules} {seed}"), meddling
        self.table = Table(rules, "12x10" if GAMES[rules].grid else "", seed)
        self._set_up(seed)

    def _set_up(self, seed):
        table, pick, hulls = self.table, self.rng.choice, self.table.game.space.hulls
        # Successive seeds go through every hull, with players aboard and without.
        table.add(hulls[seed % len(hulls)], "Blue", "Alpha")
        table.add(hulls[-1 - seed % len(hulls)], "Red", "Omega")
        for name in ("Beta", "Gamma", "Delta")[: self.rng.randrange(4)]:
            table.add(pick(hulls), pick(SIDES), name)
        if len(teams(table.battle, table.battle.units)) < 2:
            # An escape pod is no side to fight.
            for side in SIDES[:2]:
                table.add(hulls[0], side, f"{side} Guard")
        for unit in table.battle.units if seed % 2 else []:
            table.gm(staging.EditShip(unit.callsign, "troops", str(min(2, unit.platoons))))
        if seed % 4 == 3 and rule_set_of(table.game).yard:
            self._refit(random.Random(seed))
        for who in PLAYERS[: self.rng.randint(1, 4)]:
            ship = "Alpha" if who == "Ann" else pick(["Alpha", pick(table.battle.units).name])
            with suppress(Refusal):
                table.do(actor(who, sheet=self._sheet()), seating.Join(ship, pick(["", "", "all"])))
        table.gm(self._settings())
        self._fix_settings(seed)
        if seed % 3 == 2:
            self._set_mission()
        if seed % 3 == 1:
            self._use_pack()

    @property
    def house(self):
        return HouseRules.of(self.table.game, [RIM])

    def house_ship(self, side, name=""):
        [hull] = self.house.own_hulls
        return staging.AddShips(Deployment(hull, side, name, overlay=self.house.needed(hull)))

    def _use_pack(self):
        """Each side has one of its ships, Di flies one as a character, and its crisis is on the table."""
        table = self.table
        table.gm(SetOverlay(self.house.standing(table.battle)))
        table.gm(self.house_ship("Blue", "Homespun"))
        table.gm(self.house_ship("Red", "Jury Rig"))
        with suppress(Refusal):
            table.do(actor("Di", character=Character(7, "Captain Vex", "a portrait")), seating.Join("Homespun"))

    def _fix_settings(self, seed):
        """Those that last the whole battle. Their own generator leaves the rest of a seed's play as it is."""
        table, pick = self.table, random.Random(f"fixed {self.table.game.id} {seed}").choice
        for own, usual in table.game.settings.items():
            if own.setup_only and (value := pick(own.values)) != usual:
                table.gm(settings.Configure(options={own.id: value}))
        if table.battle.settings.options.get("actions") == "command-points" and pick([True, False]):
            table.gm(staging.EditShip("Alpha", "fittings", "Boarding Tubes, Volley Capacitors"))

    def _refit(self, rng):
        shipyard = Shipyard(HouseRules(self.table.game.id))
        for unit in self.table.battle.units[:2]:
            ship = before = as_it_is(self.table.game, unit, unit.name)
            for section in [*shipyard.yard.sections] * 2:
                ship = shipyard.add(ship, section, rng.choice(shipyard.survey(ship).offers[section]).name)
            self.table.gm(RefitShip(unit.id, before, ship))

    def _set_mission(self):
        """Only a scenario has triggers, so they are written straight into the battle."""
        table, pick = self.table, self.rng.choice
        table.add(pick(table.game.space.hulls), "Red", "Reserve", arrives=9)
        for _ in range(6):
            with suppress(Refusal):
                table.gm(self._objective())
        for cause in ("half-hp", "out", "boarded"):
            ship = pick(table.battle.units).name
            stance = StanceEntry(pick(["flee", "hold", "auto"]), side="Red")
            entry = TriggerEntry(cause, pick([None, 3]), ship, text=f"A {cause}!", bring="Reserve", stances=[stance])
            table.battle.triggers.append(read_trigger(table.game, table.battle, entry))
        table.snapshot = table.history[-1] = dump(table.battle)

    def _objective(self):
        table, pick = self.table, self.rng.choice
        kind = pick(list(Goal))
        has_place = table.game.grid and (kind in ("reach", "hold") or (kind in ("escort", "escape") and pick([0, 1])))
        order = objectives.ObjectiveOrder(
            kind,
            side=pick(["", "", "Red"]),
            ships=pick(["", *(unit.callsign for unit in table.battle.units)]),
            at=pick(["B2", "F5", "K9"]) if has_place else "",
            last_round=pick([None, table.battle.round + 4]),
            optional=self.rng.random() < 0.6,
            hidden=self.rng.random() < 0.2,
        )
        return objectives.AddObjective(order)

    def _ruling_on_objective(self):
        names = [choice.key for choice in objectives.objective_choices(self.table.battle)]
        return objectives.RuleOnObjective(self.rng.choice(names or [""]), self.rng.choice(objectives.RULINGS))

    def _sheet(self):
        traits = self.table.game.space.traits
        return self.rng.choice([None, {trait.id: self.rng.choice(list(trait.values)) for trait in traits}])

    def _settings(self):
        pick = self.rng.choice
        return settings.Configure(
            npc_turns=pick(["approve", "auto"]),
            deadline=pick(["36h", "36h", "1h", "off"]),
            turn_order=pick(["sides", "sides", "ships"]),
            rulings=pick(["ask", "ask", "standard"]),
            skip_weekends=pick([True, False]),
            round_limit=pick([30, 30, 4]),
            options={own.id: pick(own.values) for own in self.table.game.settings if not own.setup_only},
            detail=pick(["story", "story", "full"]),
        )

    def commands(self, count):
        """Who does what next, each chosen for the table as it then stands. Many are refused."""
        for _ in range(count):
            yield self._meddle() if self.rng.random() < self.meddling else self._play()

    def run(self, count):
        """Plays, and yields each command that was accepted."""
        for who, command in self.commands(count):
            with suppress(Refusal):
                self.table.do(who, command)
                yield command

    def _play(self):
        battle, pick, gm = self.table.battle, self.rng.choice, actor(GM)
        if battle.phase is Phase.SETUP:
            return gm, lifecycle.Start()
        if battle.phase is Phase.ENDED:
            return gm, self._rewind()
        if battle.phase is Phase.PAUSED and self.rng.random() < 0.5:
            return gm, lifecycle.Resume()
        if battle.cards and self.rng.random() < (0.5 if any(card.blocks for card in battle.cards) else 0.1):
            card, game = pick(battle.cards), self.table.game
            return gm, lifecycle.AnswerCard(card.id, pick(game.cards[card.kind].answers(game, battle, card)).id)
        owed = owing(battle)
        person = pick(owed if owed and self.rng.random() < 0.7 else battle.people)
        who, units = actor(person.own_name), commanded_units(battle, person)
        if not person.accepted:
            return who, settings.AcceptStakes()
        if (ways := lookouts(self.table.game, battle, person)) and self.rng.random() < 0.5:
            ship, watch = pick(ways)
            return who, KeepLookout(ship.callsign, watch)
        if not units or (person.gm and person in owed and self.rng.random() < 0.7):
            return gm, lifecycle.RunNpcTurn()
        unit, roll = pick([units[0], pick(units)]), self.rng.random()
        if roll < 0.3:
            return who, FollowSuggestion(unit.callsign)
        if roll < 0.42:
            return who, PassTurn(unit.callsign, keep=roll < 0.32)
        if roll < 0.48:
            return who, self._taking_back()
        if roll < 0.5:
            return who, AttachWords(f"*Nods.*\n\nPost {self.table.step}.")
        return who, self._order(unit, pick(orderable_seats(battle, person, unit)))

    def _taking_back(self):
        table = self.table
        return self.rng.choice([WithdrawOrder(), Undo(load(table.history[-2]), table.step - 1, table.events)])

    def _order(self, unit, seat):
        """Any action that is open to the seat, with any of its choices."""
        game, battle, rng = self.table.game, self.table.battle, self.rng
        actions = [action for action in game.rules(unit).actions_for(unit).values() if action.open_to(unit, seat)]
        act = ActionContext(
            game, visible_battle(game, battle, Audience.side(battle, unit.side)), unit, seat, rng.choice(actions)
        )
        for param in act.action.params:
            with suppress(Refusal):
                if param.choices and (param.required or rng.random() < 0.6) and (choices := param.choices(act)):
                    act = act.with_choice(param.name, rng.choice(choices))
        return replace(as_command(act), now=rng.random() < 0.2, keep=rng.random() < 0.1)

    def _rewind(self):
        step = self.rng.randrange(len(self.table.history))
        return self.table.rewinding(step, f"secret {self.rng.random()}")

    def _meddle(self):
        table, rng, pick = self.table, self.rng, self.rng.choice
        player, other, roll = actor(pick(PLAYERS)), actor(pick(PLAYERS)), rng.random()
        if roll < 0.2:
            table.now += pick([1, 25, 37, 100]) * 3600
            return CLOCK, timers.Tick(pick([(), (), ((table.now - 7200, table.now - 60),)]))
        hull, side = pick(table.game.space.hulls), pick(SIDES)
        newcomers = Deployment(hull, side, hidden=rng.random() < 0.3, vague=rng.random() < 0.3, arrives=pick([0, 0, 3]))
        if not table.battle.units:
            return actor(GM), staging.AddShips(newcomers)
        unit, target = pick(table.battle.units), pick(table.battle.units).callsign
        ship, seat, square = unit.callsign, pick(unit.seats).name, str(Square(rng.randrange(12), rng.randrange(10)))
        if roll < 0.4:
            sheet = seating.SetSheet(player.user, self._sheet())
            absences = [seating.Away(), seating.Away(other), seating.Away(back=True)]
            return player, pick([seating.Join(ship), seating.Join(ship, seat), seating.Leave(), sheet, *absences])
        field = pick(fields(table.game, unit)).value
        model = table.game.space.build(hull) if isinstance(unit, table.game.space.kind) else unit
        value = pick(["0", "1", "3", "players", "elite", field.get(unit), field.get(model)])
        return actor(GM), pick(
            [
                staging.AddShips(newcomers),
                staging.EditShip(ship, field.name, value),
                staging.EditShip(ship, "side", side),
                staging.RemoveShip(ship),
                overrides.SetHp(ship, pick(["0", "1", "-5", "+20"])),
                overrides.SetStatus(ship, pick(list(Status))),
                overrides.SetEffect(ship, "Ion storm", pick(["speed", "attack"]), pick([-9, 4]), pick([None, 1])),
                overrides.Place(ship, square, pick(["N", "SW"])),
                overrides.SetSight(ship, pick(list(Sight))),
                staging.SetMarker("Rocks", "asteroids", square, rng.randrange(3)),
                staging.SetMarker("", pick(["nebula", "mines"]), square, rng.randrange(4)),
                staging.SetStance(pick(list(Aim)), ship, target=target),
                staging.SetSide(side, pick(["", *SIDES]), neutral=rng.random() < 0.3),
                seating.Assign(ship, seat, pick([player, None])),
                seating.Away(),
                commanders.SetCommander(ship, "Vex", lines={occasion: [f"{occasion}!"] for occasion in Occasion}),
                commanders.Speak(ship, "Stand down."),
                settings.SetStakes(f"{rng.randrange(9)} credits"),
                self._objective(),
                self._ruling_on_objective(),
                lifecycle.Pause(),
                lifecycle.Skip(),
                self._settings(),
                self._rewind(),
            ]
        )
