"""Random play in which features meet: a kept order's target surrenders, a typo is rewound, a hidden side is paused."""

from itertools import cycle

from tests.support.random_play import PLAYERS, RandomPlay, as_command, offered
from tests.support.table import GM, actor
from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.commands import art, characters, lifecycle, overrides, seating, settings, staging
from voidpost_rules.core.commands.base import Character
from voidpost_rules.core.commands.house_rules import SetOverlay
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.units import Sight, Status
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

AWKWARD_NAMES = ("Nightjar", "Assault", "Cumulus", "Fagin", "Titan", "Viper", "viper", "Viper 2", "Alpha", "OME")
SECRET_SIDE, SECRET_NAME = "Lurkers", "Wraith"
GWEN = actor(GM)
SCENE_FOR = {
    "kept order": "_overtaken_order",
    "undo": "_undo",
    "rewind": "_typo",
    "rewind over kept orders": "_typo",
    "redo": "_typo",
    "edit": "_typo",
    "ruling": "_ruling",
    "hidden side": "_hidden_side",
    "hail": "_overtaken_order",
    "surrender": "_overtaken_order",
    "boarding": "_boarding",
    "join": "_change_of_seats",
    "leave": "_change_of_seats",
    "art": "_art",
    "character": "_characters",
    "veto": "_characters",
    "a pack's ship": "_pack",
}
"""Every battle of mixed play goes on until it has shown all of these features."""


class MixedPlay(RandomPlay):
    """Between plain random commands come scenes: a few commands that chance would seldom put side by side."""

    def __init__(self, rules, seed):
        super().__init__(rules, seed, meddling=0.2)
        self.secrets = 0
        self.wanted = []
        """Once it has any, only the scenes that lead to these features are played."""
        self.table.add(self.rng.choice(self.table.game.space.hulls), "Red", "Escort")
        if self.rng.random() < 0.3:
            self.table.add("corvette", SECRET_SIDE, SECRET_NAME)
            self.table.gm(overrides.SetSight(SECRET_NAME, Sight.HIDDEN))

    def commands(self, count):
        scenes = [self._overtaken_order, self._typo, self._undo, self._ruling, self._boarding]
        scenes += [self._overtaken_order, self._ruling, self._boarding, self._hidden_side, self._change_of_seats]
        scenes += [self._typo, self._names, self._rewinds, self._art, self._characters, self._pack]
        self.rng.shuffle(scenes)
        in_turn = cycle(scenes)
        while count > 0:
            if self.wanted and self.table.battle.phase is not Phase.ENDED:
                batch = self._staged(getattr(self, SCENE_FOR[self.rng.choice(self.wanted)]))
            elif self.table.battle.phase is not Phase.RUNNING or self.rng.random() < 0.6:
                batch = super().commands(1)
            elif station := self._station():
                batch = next(in_turn)(*station)
            else:
                batch = self._fresh_ships()
            for command in batch:
                count -= 1
                yield command

    def _staged(self, scene):
        """The scene, with a new player and two new ships that suit it, whatever state the battle has come to."""
        self.secrets += 1
        table, who = self.table, actor(f"Extra {self.secrets}")
        own, foe = names = f"Relief {self.secrets}", f"Raider {self.secrets}"
        for name, side in ((own, "Relievers"), (foe, "Raiders")):
            yield GWEN, staging.AddShips(Deployment("corvette", side, name, edit={"max-hp": 500}))
        yield GWEN, seating.Away(back=True)
        yield GWEN, settings.Configure(rulings="ask", round_limit=100)
        yield GWEN, seating.Assign(own, "all", who)
        for person in [person for person in table.battle.people if not person.accepted]:
            yield actor(person.own_name), settings.AcceptStakes()
        yield GWEN, lifecycle.Start() if table.battle.phase is Phase.SETUP else lifecycle.Resume()
        yield from self._unblock()
        ships = {unit.name: unit for unit in table.battle.units if unit.active}
        if table.battle.phase is Phase.RUNNING and set(names) <= ships.keys() and table.person(who.name):
            yield from scene(who, ships[own], ships[own].seat(ships[own].helm), ships[foe])
        for name in names:
            yield GWEN, staging.RemoveShip(name)

    def _unblock(self):
        table = self.table
        for card in [card for card in table.battle.cards if card.blocks]:
            answers = table.game.cards[card.kind].answers(table.game, table.battle, card)
            yield GWEN, lifecycle.AnswerCard(card.id, answers[-1].id)

    def _rewind(self):
        """Most go back only a little, so that the battle gets on."""
        first = 1 if self.rng.random() < 0.15 else max(1, self.table.step - 8)
        return self._back_to(self.rng.randint(first, self.table.step))

    def _back_to(self, step):
        return self.table.rewinding(step, f"secret {self.rng.random()}")

    def _any(self, things):
        things = list(things)
        return self.rng.choice(things) if things else None

    def _station(self):
        """A player with one of their seats and an enemy of their ship, or None."""
        battle = self.table.battle
        return self._any(
            (actor(battle.people[seat.player].own_name), unit, seat, foe)
            for unit in battle.units
            for seat in unit.seats
            if unit.active and seat.player is not None
            for foe in battle.foes(unit)
        )

    def _keep(self, who, unit, seat, foe=None):
        """Keeps an order for the next turn: against `foe`, where the seat has one to give."""
        battle = self.table.battle
        unit = battle.unit(unit.id)
        if not (unit and unit.active and unit.seat(seat.name)):
            return
        acts = [option.act for option in offered(self.table.game, battle, unit, unit.seat(seat.name))[1]]
        acts = [act for act in acts if not act.action.free]
        aimed = [act for act in acts if foe and foe.callsign in act.order().args.values()]
        shots = [act for act in aimed if act.action.shoots]
        if act := self._any(shots or aimed or acts):
            yield who, as_command(act, keep=True)

    def _answer(self, kind, *answers):
        if card := self.table.card(kind):
            yield GWEN, lifecycle.AnswerCard(card.id, self.rng.choice(answers))

    def _until_turn_of(self, unit):
        """A scene that is wanted lets neither a card nor a long order of turns keep it from the ship's turn."""
        for _ in range(20 if self.wanted else 4):
            if self.wanted:
                yield from self._unblock()
            if self.table.battle.phase is not Phase.RUNNING or self.table.battle.is_acting(unit):
                return
            yield GWEN, lifecycle.Skip()

    def _close_in(self, unit, foe):
        if self.table.game.grid:
            beside = unit.square._replace(x=unit.square.x + (1 if unit.square.x < 6 else -1))
            yield GWEN, overrides.Place(foe.callsign, str(beside))

    def _fresh_ships(self):
        """The players have no ship or no enemy left, so the GM brings them one."""
        battle, hull = self.table.battle, self.rng.choice(self.table.game.space.hulls)
        crewed = self._any(unit for unit in battle.units if unit.active and unit.combatant and unit.players)
        side = "Red" if crewed and crewed.side == "Blue" else "Blue"
        yield GWEN, staging.AddShips(Deployment(hull, side))
        if crewed and not any(self.table.battle.foes(crewed)):
            # The sides have been made allies, or neutral.
            for each in (crewed.side, side):
                yield GWEN, staging.SetSide(each, "", neutral=False)
        fighters = (unit for unit in self.table.battle.units if unit.active and unit.combatant)
        if not crewed and (unit := self._any(fighters)):
            yield GWEN, seating.Assign(unit.callsign, unit.helm, actor(self.rng.choice(PLAYERS)))

    def _overtaken_order(self, who, unit, seat, foe):
        yield from self._close_in(unit, foe)
        yield from self._keep(who, unit, seat, foe)
        roll = self.rng.random()
        if roll < 0.6:
            yield who, GiveOrder("hail", {"target": foe.callsign}, unit.callsign)
            if roll < 0.3:
                yield from self._answer("hail", "ceasefire")
            yield from self._answer("hail", f"surrender-{foe.callsign}")
        elif roll < 0.7:
            yield GWEN, staging.EditShip(foe.callsign, "side", unit.side)
        elif roll < 0.8:
            yield GWEN, overrides.SetHp(foe.callsign, "0")
        elif roll < 0.9:
            yield GWEN, overrides.SetSight(foe.callsign, Sight.HIDDEN)
        yield GWEN, lifecycle.Skip()
        yield from self._until_turn_of(unit)
        yield GWEN, overrides.SetStatus(foe.callsign, Status.ACTIVE)

    def _typo(self, who, unit, seat, foe):
        before_typo = self.table.step
        yield GWEN, overrides.SetHp(foe.callsign, "+1" if foe.hp < foe.max_hp else "-1")
        if self.rng.random() < 0.7:
            yield from self._keep(who, unit, seat)
        if self.rng.random() < 0.4:
            yield actor(self.rng.choice(PLAYERS)), self.rng.choice([seating.Join(unit.callsign), seating.Leave()])
        before_rewind = self.table.step
        yield GWEN, self._back_to(before_typo)
        if self.rng.random() < 0.4:
            yield GWEN, self._back_to(before_rewind)

    def _rewinds(self, *_):
        for _ in range(self.rng.randint(2, 4)):
            yield GWEN, self._rewind()

    def _undo(self, who, unit, seat, _):
        theirs = [other for other in unit.seats if other.player == seat.player]
        for each in self.rng.sample(theirs, min(3, len(theirs))):
            yield from self._keep(who, unit, each)
        for _ in range(self.rng.randint(1, 2)):
            yield who, self._taking_back()

    def _ruling(self, who, unit, seat, _):
        yield from self._until_turn_of(unit)
        yield GWEN, settings.Configure(rulings="ask")
        if self.table.game.action(unit, "crisis deal") and self.rng.random() < 0.8:
            yield GWEN, ImposeCrisis(unit.callsign, self.rng.choice(["Engine Lock", "Fuel Bleed", "Hull Breach"]))
            yield who, GiveOrder("crisis deal", {"how": "with tape"}, unit.callsign, seat.name)
            yield from self._answer("ruling", "hard", "no")
        else:
            yield who, GiveOrder("special", {"what": "a barrel roll"}, unit.callsign, seat.name)
            yield from self._answer("stunt", "easy", "hard", "no")
        yield GWEN, lifecycle.Skip()

    def _boarding(self, who, unit, seat, foe):
        yield from self._until_turn_of(unit)
        yield from self._close_in(unit, foe)
        if self.table.game.action(unit, "crisis deal"):
            yield GWEN, staging.EditShip(unit.callsign, "fittings", "Boarding Tubes")
            yield GWEN, staging.EditShip(foe.callsign, "drive", "0")
        else:
            yield GWEN, staging.EditShip(unit.callsign, "boarding-pods", "2")
        yield GWEN, staging.EditShip(unit.callsign, "troops", str(unit.platoons))
        pilot = unit.seat(unit.helm).player
        args = {"target": foe.callsign, "stop": "yes"}
        if pilot is not None and (not unit.platoons or self.rng.random() < 0.3):
            args["go"] = "yes"
        giver = GWEN if pilot is None else actor(self.table.battle.people[pilot].own_name)
        if self.wanted and self.table.game.grid:
            # Anywhere on the board, since terrain or the ship's facing may be what keeps it from its target.
            square = Square(self.rng.randrange(10), self.rng.randrange(10))
            yield GWEN, overrides.Place(unit.callsign, str(square), "E")
            yield GWEN, overrides.Place(foe.callsign, str(square._replace(x=square.x + 1)))
        else:
            yield from self._keep(who, unit, seat, foe)
        yield giver, GiveOrder("board attempt", args, unit.callsign, unit.helm)
        yield from self._answer("ruling", "works")
        yield GWEN, lifecycle.Skip()

    def _hidden_side(self, *_):
        self.secrets += 1
        name, hull = f"{SECRET_NAME} {self.secrets}", self.rng.choice(self.table.game.space.hulls)
        yield GWEN, staging.AddShips(Deployment(hull, SECRET_SIDE, name, hidden=True))
        before_change = self.table.step
        if self.rng.random() < 0.5:
            yield GWEN, overrides.SetHp(name, "-1")
            yield GWEN, self._back_to(before_change)
            return
        yield GWEN, GiveOrder("special", {"what": "a silent run"}, name)
        for _ in range(4):
            if not self.table.card("stunt"):
                yield GWEN, lifecycle.Skip()
        yield GWEN, lifecycle.Pause()
        yield GWEN, lifecycle.Resume()

    def _change_of_seats(self, who, unit, seat, foe):
        yield from self._keep(who, unit, seat)
        yield self.rng.choice([(who, seating.Leave()), (GWEN, seating.Assign(foe.callsign, foe.helm, who))])
        yield who, seating.Join(self.rng.choice([unit, foe]).callsign)
        yield actor(self.rng.choice(PLAYERS)), seating.Join(unit.callsign)

    def _art(self, who, unit, _, foe):
        before = self.table.step
        yield who, characters.PlayAs(Character(1, portrait=f"portrait {before}"))
        yield self.rng.choice([(who, art.SetArt(unit.callsign, "ours")), (GWEN, art.SetArt(foe.callsign, "theirs"))])
        yield GWEN, self.rng.choice([art.SetBackground(f"sky {before}"), art.SetArt(unit.callsign)])
        yield GWEN, self._rewind()

    def _characters(self, who, unit, seat, _):
        """Some of the names are other people's, or a ship's."""
        before, name = self.table.step, self.rng.choice(["Captain Vex", "Mara", "Bob", GM, unit.name])
        yield from self._keep(who, unit, seat)
        yield who, characters.PlayAs(Character(self.rng.randint(1, 2), name, "a portrait"))
        yield GWEN, characters.Veto(self.table.battle.person(who.user).id, name=self.rng.random() < 0.6)
        yield self.rng.choice([(GWEN, self._back_to(before)), (who, self._taking_back())])

    def _pack(self, who, unit, seat, foe):
        """A house weapon is fitted in mid-battle, and the pack's crisis outlasts its place on the table."""
        weapon = self.house.overlay["weapons"][0]["name"]
        yield GWEN, self.house_ship(self.rng.choice([unit, foe]).side)
        yield from self._keep(who, unit, seat, foe)
        yield GWEN, staging.EditShip(unit.callsign, "weapons", weapon, self.house.needed(weapon))
        if self.table.game.action(unit, "crisis deal"):
            yield GWEN, SetOverlay(self.house.all_standing)
            yield GWEN, ImposeCrisis(self.rng.choice([unit, foe]).callsign, "Reactor Surge")
            yield GWEN, self.rng.choice([SetOverlay(), self._rewind()])
        yield GWEN, lifecycle.Skip()

    def _names(self, *_):
        pick, name = self.rng.choice, self.rng.choice(AWKWARD_NAMES)
        hull, unit = pick(self.table.game.space.hulls), self._any(self.table.battle.units)
        if unit and (len(self.table.battle.units) > 6 or self.rng.random() < 0.3):
            yield GWEN, staging.EditShip(unit.callsign, "name", name)
            yield GWEN, overrides.SetSight(unit.callsign, pick(list(Sight)))
            return
        for hidden in self.rng.sample([True, False], 2):
            yield GWEN, staging.AddShips(Deployment(hull, "Red", name, count=pick([1, 1, 2]), hidden=hidden))
