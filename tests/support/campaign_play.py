"""Random play of a campaign, through the real handlers, referee and database.

play = CampaignPlay(bot, "combined", seed=7, watch=look_at)
await play.run(200)
"""

import random
import re
from collections import Counter, defaultdict
from functools import partial
from itertools import count, cycle
from typing import NamedTuple

from msgspec.structs import replace

from tests.support.bare_bot import GUILD, BareRequest, upload
from tests.support.random_play import RIM
from voidpost.interactions.buttons import campaign as campaign_buttons
from voidpost.interactions.handlers import hangar, rewinding
from voidpost.interactions.handlers.campaign import moving, running, sign_up, tour
from voidpost.presentation import campaign_button_ids as ids
from voidpost.presentation.screens.parts import Attachment, Menu
from voidpost.refereeing.erasure import erase_user
from voidpost.runtime.recovery import recover
from voidpost.storage import battles, campaigns, images, metadata, packs, thinning
from voidpost.storage.backups import IS_BACKUP
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.characters import Roster
from voidpost.storage.steps import Step
from voidpost_rules.campaigns.port import design_of
from voidpost_rules.campaigns.purchases import BuyRefit
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands import lifecycle, overrides, quick_play, seating, settings, staging, timers
from voidpost_rules.core.commands.art import SetArt
from voidpost_rules.core.commands.base import CLOCK, Actor, Character
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.commands.suggestions import FollowSuggestion
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.flow.ending import end
from voidpost_rules.core.flow.seats import commanded_units
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.quick_play import Motion, QuickPlay
from voidpost_rules.core.state.units import Crew, Sight, Status
from voidpost_rules.engine import new_battle, new_lobby
from voidpost_rules.generator import generate
from voidpost_rules.packs import HouseRules
from voidpost_rules.registry import GAMES, rule_set_of
from voidpost_rules.scenarios import shipped
from voidpost_rules.shipyard import Shipyard

SECRET_NAME = re.compile(r"Wraith\d+x")
"""Every ship that begins as a secret has such a name."""
_MOST_SCENES = 1500
_NOT_PRESSED = (ids.ShowChapter, ids.RefittingVessel, ids.OpeningNext)


class Load(NamedTuple):
    """What a move is that loads a campaign's export."""

    original: StoredCampaign

    def __repr__(self):
        return "load"


class State(NamedTuple):
    """Of one channel."""

    stored: StoredCampaign | None = None
    step: Step | None = None

    @property
    def campaign(self):
        return self.stored and self.stored.campaign

    @property
    def battle(self):
        return self.step and self.step.battle

    @property
    def phase(self):
        return self.step and self.step.battle.phase


class Move(NamedTuple):
    """One thing that someone tried."""

    who: Actor
    what: object
    before: State
    after: State
    screens: list
    refusal: Refusal | None

    def __repr__(self):
        return f"{self.who.name}: {self.what!r:.200}" + (f" ✗ {self.refusal}" if self.refusal else "")


def buttons_on(screens):
    rows = (block.items if isinstance(block, Menu) else block for screen in screens for block in screen.blocks)
    return [button.button_id for row in rows if isinstance(row, list) for button in row if button]


class CampaignPlay:
    """A GM's campaign. Play goes in scenes, and each phase of a battle takes its own in turn, so none is left out."""

    def __init__(self, bot, rules, seed=0, watch=None):
        """`watch` is awaited with the play and each of its moves."""
        self.bot, self.game, self.watch = bot, GAMES[rules], watch
        self.rng = random.Random(f"campaign {rules} {seed}")
        self.pick, self.numbers = self.rng.choice, count(1)
        self.channel, self.state = 1, State()
        self.moves, self.reached = [], Counter()
        self.gm, *self.players = (self._newcomer() for _ in range(4))
        self.erased, self.revealed = [], set()
        self.ever_had = defaultdict(set)
        """By campaign, the ids of all the ships that it has had."""
        self.old_buttons = defaultdict(list)
        self.hulls = HouseRules.of(self.game, [RIM]).hulls

    def _newcomer(self):
        """No other text holds their name or their id, so either can be searched for."""
        number = next(self.numbers)
        return Actor(10**17 + 1_000_003 * number, f"{self.pick(['Quill', 'Zeb', 'Oxley'])}{number}q")

    @property
    def campaign(self):
        return self.state.campaign

    @property
    def battle(self):
        return self.state.battle

    def chance(self, share):
        return self.rng.random() < share

    def any(self, things):
        things = list(things)
        return self.pick(things) if things else None

    async def do(self, who, what, handler):
        request, refusal = BareRequest(self.bot, self.channel, who), None
        try:
            await handler(request)
        except Refusal as error:
            refusal = error
        database, before = self.bot.database, self.state
        self.state = State(await campaigns.latest(database, self.channel), await battles.latest(database, self.channel))
        self.bot.time += 60
        self._take_note(what)
        self.moves.append(move := Move(who, what, before, self.state, request.screens, refusal))
        if self.watch:
            await self.watch(self, move)
        return move

    def _take_note(self, what):
        vessels = self.campaign.ships.values() if self.campaign else []
        known = [vessel.name for vessel in vessels if vessel.seats or not vessel.secret]
        # Opening a set-up is no way to reveal a ship.
        units = self.battle.units if self.battle and not isinstance(what, ids.OpeningNext) else []
        known += [unit.name for unit in units if unit.players or not unit.hidden]
        self.revealed.update(SECRET_NAME.findall(" ".join(known)))
        for vessel in vessels:
            self.ever_had[self.state.stored.id].add(vessel.id)

    async def submit(self, who, command):
        async def handler(request):
            if isinstance(command, seating.Join | quick_play.JoinTable):
                request.actor = await request.with_sheet(who)
            await request.submit(command)

        return await self.do(who, command, handler)

    async def press(self, who, button, **form):
        async def handler(request):
            request.form_values = form
            handle = sign_up.handle if isinstance(button, ids.OnSignUp) else campaign_buttons.handle
            await handle(button, request)

        return await self.do(who, button, handler)

    async def adjust(self, what, value="", ship="", player=None):
        reason = f"As {self.gm.name} says"
        handler = partial(running.adjust, what=what, value=str(value), reason=reason, ship=ship, player=player)
        return await self.do(self.gm, ("adjust", what, value, ship), handler)

    async def rewind(self, step=""):
        return await self.do(self.gm, ("rewind", step), partial(rewinding.rewind, to=str(step)))

    async def new_campaign(self):
        founder = self.gm._replace(moderator=True)
        await self.do(founder, "campaign new", partial(running.begin, name="Rim Run", rules=self.game.id))

    async def run(self, moves, features=()):
        """Plays so many moves, and then on until it has `reached` the features."""
        await packs.put(self.bot.database, GUILD, RIM)
        await self.take_character(self.players[0])
        scenes = {phase: cycle(self.rng.sample(each, len(each))) for phase, each in self.scenes().items()}
        for _ in range(_MOST_SCENES):
            if len(self.moves) >= moves and all(self.reached[feature] for feature in features):
                break
            if not self.campaign or self.campaign.ended:
                await self.begin()
            else:
                phase = Phase.RUNNING if self.state.phase is Phase.PAUSED else self.state.phase or Phase.ENDED
                await (self.go_on if self.chance(0.25) else next(scenes[phase]))()
        await self.wind_down()

    def scenes(self):
        always = [self.browse, self.adjust_anything, self.undo_entry, self.upheaval]
        return {
            Phase.SETUP: [*always, self.take_seats, self.add_ship, self.trade, self.sell_behind_set_up, self.go_back],
            Phase.RUNNING: [*always, self.fight, self.harm, self.harm, self.board, self.add_ship, self.go_back],
            Phase.ENDED: [
                *always,
                self.trade,
                self.refit,
                self.aside,
                self.count_again,
                self.late_ruling,
                self.go_back,
                self.secret_ship,
            ],
        }

    async def begin(self):
        if self.state.phase not in (None, Phase.ENDED) and self.chance(0.5):
            await self.finish()
        await self.new_campaign()
        if self.campaign.sign_ups:
            await self.adjust("sides", "Blue, Red")
        if self.state.phase is Phase.ENDED:
            await self.press(self.gm, ids.CountingBattle(self.state.stored.id, self.state.step.battle_id))
            await self.pick([self.go_back, self.undo_entry, self.late_ruling])()
        elif not self.battle:
            await self.open_next()

    async def go_on(self):
        if self.state.phase is Phase.SETUP:
            await self.start()
        elif self.state.phase in (None, Phase.ENDED):
            await self.open_next()
        else:
            await self.harm()
            await self.end_twice()
            if self.chance(0.6):
                await self.late_ruling()

    async def open_next(self):
        roll, campaign = self.rng.random(), self.state.stored.id
        space = self.game.space
        scenario = self.pick([each.key for each in shipped() if GAMES[each.value.rules].space is space])
        if roll < 0.15:
            await self.open_by_hand(self.gm)
        elif roll < 0.35:
            await self.press(self.gm, ids.OpeningNext(campaign, difficulty="easy"))
        elif roll < 0.8 and self.campaign.sign_ups:
            await self.press(self.gm, ids.OpeningNext(campaign))
        else:
            await self.press(self.gm, ids.OpeningNext(campaign, scenario=scenario))

    async def open_by_hand(self, host):
        """With a namesake of one of the campaign's ships. A player's battle is an aside, and is ended at once."""
        battle = new_battle(host, f"secret {next(self.numbers)}", self.game.id)
        opened = await self.do(host._replace(moderator=True), "battle new", lambda request: request.open(battle))
        if opened.refusal:
            return
        if vessel := self.any(vessel for vessel in self.campaign.ships.values() if not vessel.secret):
            await self.submit(host, staging.AddShips(vessel.ship.ordered(Deployment("", vessel.fleet or "Blue"))))
        if host != self.gm:
            for side in ("Blue", "Red"):
                await self.submit(host, staging.AddShips(Deployment("corvette", side)))
            await self.submit(host, lifecycle.Start())
            await self.submit(host, lifecycle.End())

    async def aside(self):
        await self.open_by_hand(self.pick(self.players))

    def _side(self):
        return self.pick([side.name for side in self.battle.sides[:3]] or ["Blue"])

    async def add_ship(self, side="", **more):
        if not more and self.chance(0.5):
            more = {"name": f"Wraith{next(self.numbers)}x", "hidden": True}
        if not side and self.chance(0.3):
            more["crew"] = Crew.PLAYERS
        order = Deployment(self.pick([*self.hulls, *self.hulls[-1:] * 3]), side or self._side(), **more)
        await self.do(self.gm, order, partial(hangar.add, order=order))

    async def take_seats(self):
        for who in self.rng.sample(self.players, 2):
            if self.battle.sign_up and self.state.phase is Phase.SETUP:
                await self.sign_up(who)
            elif unit := self.any(unit for unit in self.battle.units if unit.crew is Crew.PLAYERS and not unit.hidden):
                await self.submit(who, seating.Join(unit.callsign))

    async def sign_up(self, who):
        side = self.pick([number for number, side in enumerate(self.battle.sign_up.sides) if side.open] or [0])
        offered = buttons_on((await self.press(who, ids.SigningUp(side))).screens)
        corvettes = [button for button in offered if getattr(button, "hull", "") == "corvette"]
        own = [button for button in offered if getattr(button, "vessel", "")]
        button = self.any(self.pick([corvettes, corvettes, own, offered]) or offered)
        if isinstance(button, ids.OnSignUp):
            await self.press(who, replace(button, sure=True) if isinstance(button, ids.RetiringShip) else button)
        if self.chance(0.2):
            await self.press(self.gm, ids.Balancing())

    async def start(self):
        if not any(unit.crew is Crew.PLAYERS for unit in self.battle.units) and not self.battle.sign_up:
            await self.add_ship(self._side(), crew=Crew.PLAYERS)
        if not self.battle.seated:
            await self.take_seats()
        for person in [person for person in self.battle.seated if not person.accepted]:
            await self.submit(Actor(person.user, person.own_name), settings.AcceptStakes())
        if (await self.submit(self.gm, lifecycle.Start())).refusal:
            await self.add_ship(self.pick(["Blue", "Red"]), vague=self.chance(0.3))
            if self.chance(0.2):
                await self.finish()

    async def finish(self):
        winner = self.pick(["", self._side(), *(person.side for person in self.battle.seated)])
        return await self.submit(self.gm._replace(moderator=True), lifecycle.End(winner=winner))

    async def end_twice(self):
        """The ending is rewound and given again."""
        first = await self.finish()
        if first.refusal or self.chance(0.5):
            return
        if not (await self.rewind(first.before.step.number)).refusal:
            await self.submit(self.gm, first.what)

    def _ship(self):
        """Those of the players and of the campaign come up most."""
        ships = [unit for unit in self.game.ships(self.battle) if unit.active]
        return self.any(ships + [ship for ship in ships if ship.vessel or ship.players] * 2)

    async def harm(self):
        if ship := self._ship():
            is_at_stake = ship.owned_by is not None
            status = Status.DESTROYED if is_at_stake else self.pick(list(Status))
            wound = overrides.SetHp(ship.callsign, str(self.rng.randint(1, max(1, ship.hp))))
            fate = overrides.SetStatus(ship.callsign, status)
            sight = overrides.SetSight(ship.callsign, self.pick(list(Sight)))
            wreck = overrides.SetHp(ship.callsign, "0")
            await self.submit(self.gm, self.pick([wound, wound, fate, wreck, wreck, sight]))
        if foe := self.any(unit for unit in self.battle.units if unit.active and not (unit.players or unit.hidden)):
            status = self.pick([Status.SURRENDERED, Status.SURRENDERED, Status.HULK, Status.DISABLED])
            await self.submit(self.gm, overrides.SetStatus(foe.callsign, status))

    async def answer_card(self):
        battle, game = self.battle, GAMES[self.battle.game]
        if card := self.any(battle.cards):
            answer = self.pick(game.cards[card.kind].answers(game, battle, card))
            await self.submit(self.gm, lifecycle.AnswerCard(card.id, answer.id))

    async def fight(self):
        if self.state.phase is Phase.PAUSED:
            await self.submit(self.gm, lifecycle.Resume())
        await self.submit(self.gm, lifecycle.Skip())
        await self.answer_card()

    async def board(self):
        battle = self.battle
        ships = (ship for ship in self.game.ships(battle) if ship.active and ship.players)
        if not (pair := self.any((ship, foe) for ship in ships for foe in battle.foes(ship) if not foe.hidden)):
            return
        ship, foe = pair
        has_tubes = self.game.action(ship, "crisis deal")
        commands = [
            staging.EditShip(ship.callsign, *(("fittings", "Boarding Tubes") if has_tubes else ("boarding-pods", "2"))),
            staging.EditShip(ship.callsign, "troops", str(ship.platoons)),
        ]
        if has_tubes:
            commands.append(staging.EditShip(foe.callsign, "drive", "0"))
        if battle.size:
            commands.append(overrides.Place(foe.callsign, str(ship.square._replace(x=abs(ship.square.x - 1)))))
        if not battle.is_acting(ship):
            commands.append(lifecycle.Skip())
        for command in commands:
            await self.submit(self.gm, command)
        pilot = ship.seat(ship.helm).player
        giver = self.gm if pilot is None else Actor(battle.people[pilot].user, battle.people[pilot].own_name)
        args = {"target": foe.callsign, "stop": "yes"} | ({} if pilot is None else {"go": "yes"})
        await self.submit(giver, GiveOrder("board attempt", args, ship.callsign, ship.helm, now=True))
        if card := next((card for card in self.battle.cards if card.kind == "ruling"), None):
            await self.submit(self.gm, lifecycle.AnswerCard(card.id, "works"))
        await self.submit(self.gm, lifecycle.Skip())

    async def go_back(self):
        """To the last deed, or to any step, so also from an ending into the set-up and from there into the fight."""
        if self.battle:
            await self.rewind(self.pick(["", self.rng.randint(1, self.state.step.number)]))

    async def late_ruling(self):
        if self.state.phase is Phase.ENDED and self.battle.cards:
            await self.pick([self.trade, self.adjust_anything, self.browse])()
            await self.answer_card()

    async def browse(self, who=None, first=None, wanted=object):
        """Presses a few buttons, each on the screen that the last one gave. Some are old, or pressed twice."""
        who = who or self.pick([self.gm, *self.players])
        old = self.old_buttons[who.user, self.channel]
        button = first or (self.any(old) if self.chance(0.3) else None) or ids.ShowCampaign(0)
        for _ in range(4):
            move = await self.press(who, button)
            if isinstance(button, ids.Purchase) and self.chance(0.2):
                await self.press(who, button)
            shown = [each for each in buttons_on(move.screens) if isinstance(each, ids.InCampaign)]
            shown = [each for each in shown if not isinstance(each, _NOT_PRESSED)]
            old += shown
            if not (button := self.any(each for each in shown if isinstance(each, wanted))):
                return

    def _vessel(self, secret=True):
        return self.any(vessel for vessel in self.campaign.ships.values() if secret or not vessel.secret)

    async def trade(self):
        if vessel := self._vessel():
            who = self.gm if self.campaign.sign_ups else self.pick([self.gm, *self.players])
            await self.browse(who, ids.ShowVessel(0, vessel.id), ids.Purchase)

    async def undo_entry(self):
        ledger = ids.ShowCampaign(0, ids.CampaignPage.LEDGER)
        who = self.pick([self.gm, self.gm, *self.players])
        offered = buttons_on((await self.press(who, ledger)).screens)
        if undoable := [each for each in offered if isinstance(each, ids.UndoingEntry)]:
            await self.press(who, self.pick([undoable[0], self.pick(undoable)]))

    async def refit(self):
        if not (rule_set_of(self.game).yard and (vessel := self._vessel())):
            return
        shipyard, before = Shipyard(HouseRules.of(self.game, [RIM])), design_of(vessel)
        section = self.pick(list(shipyard.yard.sections))
        after = shipyard.add(before, section, self.pick(shipyard.survey(before).offers[section]).name)
        if self.campaign.gms and self.campaign.money:
            await self.adjust("credits", "+5000000")
        command = BuyRefit(vessel.id, before, after)
        who = self.pick([self.gm, self.gm, *self.players])
        await self.do(who, command, lambda request: request.submit_to_campaign(0, command))

    async def sell_behind_set_up(self):
        """A ship is taken out of the set-up and disposed of, and then its removal is rewound."""
        if unit := self.any(unit for unit in self.battle.units if unit.vessel in self.campaign.ships):
            step = self.state.step.number
            await self.submit(self.gm, staging.RemoveShip(unit.callsign))
            await self.press(self.gm, ids.OrderingShip(0, self.campaign.revision, unit.vessel, ids.ShipOrder.SELL))
            await self.rewind(step)

    async def count_again(self):
        """The last result is undone in the ledger, and counted again after some trade."""
        ledger = await campaigns.entries(self.bot.database, self.state.stored.id, 1, self.campaign.revision)
        if results := [each.entry for each in ledger if each.entry.battle and each.can_undo]:
            await self.press(self.gm, ids.UndoingEntry(0, results[-1].number))
            await self.pick([self.trade, self.adjust_anything, self.go_back])()
            await self.press(self.gm, ids.CountingBattle(0, results[-1].battle))

    async def secret_ship(self):
        name = f"Wraith{next(self.numbers)}x"
        await self.adjust("add-secret-ship", self.pick(self.hulls), name)
        await self.adjust(*self.pick([("fleet", self._side() if self.battle else "Red"), ("sails", "yes")]), name)
        await self.adjust(*self.pick([("hp", "1"), ("days", "9")]), name)
        if self.chance(0.5):
            await self.open_next()

    async def adjust_anything(self):
        vessel, player, number = self._vessel(), self.pick(self.players), next(self.numbers)
        yes_or_no = self.pick(["yes", "no"])
        anything = [
            ("credits", self.pick(["+90000", "-70000", "=0"])),
            ("money", self.pick(["yes", "yes", "no"])),
            ("days", self.pick([1, 30, 400])),
            ("stores", self.pick(["+20 ore", "-1 ore", "=0 ore", "+1 *spare* drive"])),
            ("xp", "+2", "", player),
            ("deed", "Held the line", "", player),
            ("add-ship", self.pick(self.hulls), self.pick(["", "Kestrel", f"Hope {number}"])),
        ]
        if self.campaign.sign_ups:
            anything += [("ban", self.pick([0, 1, 2]), "", player), ("ban-length", self.pick([0, 1, 3]))]
        for_ship = vessel and [
            ("remove-ship", "", vessel.id),
            ("ship-name", f"Wraith{number}x" if vessel.secret else f"Hope {number}", vessel.id),
            ("seat", self.pick(vessel.unit(self.game).seats).name, vessel.id, self.pick([player, None])),
            ("sails", yes_or_no, vessel.id),
            ("fleet", self.pick(["players", "Red", "Blue"]), vessel.id),
            ("secret", yes_or_no, vessel.id),
            ("hp", self.pick([1, 2]), vessel.id),
            ("give-ship", "", vessel.id, player),
        ]
        await self.adjust(*self.pick(self.pick([anything, for_ship or anything])))

    async def upheaval(self):
        """The one that has happened least."""
        upheavals = [self.erase, self.restart, self.move_house, self.end_campaign, self.change_character]
        upheavals += [self.restore, self.idle_month, self.give_art]
        upheaval = min(self.rng.sample(upheavals, len(upheavals)), key=lambda each: self.reached[each.__name__])
        self.reached[upheaval.__name__] += 1
        await upheaval()

    async def restart(self):
        await self.bot.restart()
        await self.do(self.gm, "restart", partial(campaign_buttons.handle, ids.ShowCampaign(0)))

    async def restore(self):
        """From a backup that was taken this instant. Every campaign gets a new id."""
        await metadata.put(self.bot.database, IS_BACKUP, "yes")
        await self.do(self.gm, "restore", lambda _: recover(self.bot.database, self.bot.now))

    async def idle_month(self):
        async def tidy(_):
            for chore in (thinning.drop_old_snapshots, thinning.thin_idle_battles, images.delete_unused):
                await chore(self.bot.database, self.bot.now())

        self.bot.time += 31 * 86400
        await self.do(self.gm, "idle month", tidy)

    async def give_art(self):
        if self.battle and (ship := self._ship()):
            who = self.pick([self.gm, *self.players])
            key = await images.put(self.bot.database, GUILD, who.user, self.rng.randbytes(9), self.bot.now())
            await self.submit(self.pick([who, self.gm]), SetArt(ship.callsign, key))

    async def take_character(self, who):
        number = next(self.numbers)
        character = Character(10**18 + number, f"Captain {who.name}{number}")
        await Roster(self.bot.database, GUILD, who.user).save(character)
        await Roster(self.bot.database, GUILD, who.user).choose(character)

    async def change_character(self):
        await self.take_character(self.pick(self.players))

    async def erase(self):
        """A GM's place is taken by someone whom a moderator names."""
        who, heir = self.pick([self.gm, *self.players * 2]), self._newcomer()
        self.erased.append(who)
        await self.do(who, "erase", lambda request: erase_user(self.bot.referee, who.user))
        if who != self.gm:
            self.players[self.players.index(who)] = heir
            return
        self.gm, moderator = heir, heir._replace(moderator=True)
        naming = partial(running.adjust, what="gm", value="yes", reason="", ship="", player=heir)
        await self.do(moderator, ("adjust", "gm"), naming)
        if self.state.phase not in (None, Phase.ENDED):
            await self.submit(moderator, lifecycle.NameGm(heir))

    async def move_house(self):
        """Anyone's export is loaded in another channel, where play goes on if it is the GM's."""
        who = self.pick([self.gm, self.gm, self.pick(self.players)])
        [screen] = (await self.do(who, "export", moving.send_export)).screens
        [file] = [block for block in screen.blocks if isinstance(block, Attachment)]
        home = self.channel, self.state
        self.channel, self.state = 1 + next(self.numbers), State()
        await self.do(who, Load(home[1].stored), partial(moving.load, file=upload(file)))
        if who != self.gm or self.chance(0.5):
            self.channel, self.state = home

    async def end_campaign(self):
        if self.campaign.chapters:
            await self.press(self.gm, ids.EndingCampaign(self.state.stored.id))

    async def wind_down(self):
        """Whatever has happened, the battle can be ended, and the campaign can go on to another."""
        if self.state.phase not in (None, Phase.ENDED):
            assert not (await self.finish()).refusal, self.moves[-1]
        if self.campaign.ended:
            await self.begin()
        if self.state.phase in (None, Phase.ENDED):
            self.bot.time += 37 * 3600
            scenario = next(each.key for each in shipped() if GAMES[each.value.rules].space is self.game.space)
            assert not (await self.press(self.gm, ids.OpeningNext(0, scenario=scenario))).refusal, self.moves[-1]


class Decide(quick_play.QuickPlayCommand, frozen=True):
    """Stands in for the rounds that would bring a mission to this end."""

    won: bool
    hp: int

    def run(self, ctx, actor):
        ours = [unit for unit in ctx.game.ships(ctx.battle) if unit.crew is Crew.PLAYERS and unit.active]
        for unit in ours:
            unit.hp = min(unit.hp, self.hp)
        if len(ours) > 1 and self.hp % 2:
            ours[-1].hp, ours[-1].status = 0, Status.DESTROYED
        side = ours[0].side if ours else ctx.battle.sides[0].name
        end(ctx, winner=side if self.won else min(ctx.battle.hostile(side)))


class TourPlay(CampaignPlay):
    """A crew's tours. The GM is only someone who opens other battles and campaigns in their channel."""

    def scenes(self):
        always = [self.browse, self.come_and_go, self.upheaval]
        between = [*always, self.buy, self.buy, self.undo_entry, self.trade, self.refit, self.aside]
        flying = [*always, self.fight, self.fight, self.trade]
        return {Phase.SETUP: [self.go_on], Phase.RUNNING: flying, Phase.ENDED: between}

    def _hand(self):
        """Mostly one who has a say."""
        tour = self.campaign and self.campaign.tour
        members = self.campaign.members if tour else []
        crew = [Actor(member.user, member.name) for member in members if member.user and tour.has_a_say(member.id)]
        return self.pick(crew if crew and self.chance(0.85) else self.players)

    async def begin(self):
        if self.state.phase not in (None, Phase.ENDED):
            await self.finish()
        self.bot.time += 37 * 3600
        first, *others = self.rng.sample(self.players, self.rng.randint(1, 3))
        lobby = new_lobby(first, f"secret {next(self.numbers)}", QuickPlay(opened_at=self.bot.time), self.game.id)
        await self.do(first, "play", lambda request: request.open(lobby))
        for who in others:
            await self.submit(who, quick_play.JoinTable())
        mission = generate(self.game.id, seed=self.rng.randrange(1000), players=1 + len(others), effort=0)
        await self.submit(first, quick_play.Launch(mission.stage(CLOCK, "")))
        await self.finish()

        async def go_on_tour(request):
            await request.step()
            await tour.begin(request)

        await self.do(first, "go on tour", go_on_tour)

    async def finish(self):
        if self.battle.has_gm or not self.battle.round:
            return await self.submit(self.gm._replace(moderator=True), lifecycle.End())
        return await self.submit(self._hand(), Decide(self.chance(0.85), self.rng.randint(1, 30)))

    def _button(self, action, key=""):
        return ids.OnTour(self.state.stored.id, self.campaign.revision, action, key)

    async def go_on(self):
        if self.state.phase is not Phase.ENDED:
            await self.finish()
            return
        action = self.pick([ids.TourAction.FLY, ids.TourAction.FLY_AS_IT_IS])
        await self.press(self._hand(), self._button(action, self.pick("01")))

    async def buy(self):
        await self.browse(self._hand(), self._button(ids.TourAction.SHOW_REFIT), ids.OnTour)

    async def come_and_go(self):
        who, is_coming = self.pick(self.players), self.chance(0.6)
        if self.state.phase is Phase.ENDED:
            await self.press(who, self._button(ids.TourAction.JOIN if is_coming else ids.TourAction.LEAVE))
        else:
            await self.submit(who, quick_play.JoinTable() if is_coming else seating.Leave())

    async def fight(self):
        battle, roll = self.battle, self.rng.random()
        if roll < 0.15:
            self.bot.time += 37 * 3600
            await self.do(self.gm, "tick", lambda _: self.bot.referee.submit(self.channel, timers.Tick(), CLOCK))
        elif roll < 0.25:
            await self.submit(self._hand(), quick_play.CallVote(self.pick([Motion.END, Motion.SURRENDER])))
        elif (person := self.any(owing(battle))) and (unit := self.any(commanded_units(battle, person))):
            await self.submit(Actor(person.user, person.own_name), FollowSuggestion(unit.callsign))

    async def erase(self):
        who = self.pick(self.players)
        self.erased.append(who)
        self.players[self.players.index(who)] = self._newcomer()
        await self.do(who, "erase", lambda request: erase_user(self.bot.referee, who.user))

    async def move_house(self):
        home = self.channel, self.state
        await super().move_house()
        self.channel, self.state = home

    async def end_campaign(self):
        if self.chance(0.3):
            await self.press(self._hand(), ids.EndingCampaign(self.state.stored.id))

    async def wind_down(self):
        """Whatever has happened, a tour is over, or one of its crew can launch its next mission."""
        if self.state.phase is not Phase.ENDED:
            assert not (await self.finish()).refusal, self.moves[-1]
        if self.campaign and not self.campaign.ended:
            self.bot.time += 37 * 3600
            member = next(each for each in self.campaign.members if self.campaign.tour.has_a_say(each.id))
            launch = await self.press(Actor(member.user, member.name), self._button(ids.TourAction.FLY, "0"))
            assert self.state.phase is not Phase.ENDED or self.campaign != launch.before.campaign, launch
