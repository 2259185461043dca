"""Random play of a campaign, through the real handlers, referee and database.

play = CampaignPlay(bot, "combined", seed=7, watch=look_at)
await play.run(200)
"""

from functools import partial
from itertools import cycle

from msgspec.structs import replace

from tests.support.bare_bot import GUILD, upload
from tests.support.campaign_channel import CampaignChannel, Load, State, buttons_on
from tests.support.random_play import RIM
from voidpost.interactions.buttons import campaign as campaign_buttons
from voidpost.interactions.handlers import hangar
from voidpost.interactions.handlers.campaign import moving, running
from voidpost.presentation import campaign_button_ids as ids
from voidpost.presentation.screens.parts import Attachment
from voidpost.refereeing.erasure import erase_user
from voidpost.runtime.recovery import recover
from voidpost.storage import campaigns, images, metadata, packs, thinning
from voidpost.storage.backups import IS_BACKUP
from voidpost.storage.characters import Roster
from voidpost_rules.campaigns.port import design_of
from voidpost_rules.campaigns.purchases import BuyRefit
from voidpost_rules.core.commands import lifecycle, overrides, seating, settings, staging
from voidpost_rules.core.commands.art import SetArt
from voidpost_rules.core.commands.base import Actor, Character
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.units import Crew, Sight, Status
from voidpost_rules.engine import new_battle
from voidpost_rules.packs import HouseRules
from voidpost_rules.registry import GAMES, rule_set_of
from voidpost_rules.scenarios import shipped
from voidpost_rules.shipyard import Shipyard

_MOST_SCENES = 1500
_NOT_PRESSED = (ids.ShowChapter, ids.RefittingVessel, ids.OpeningNext)


class CampaignPlay(CampaignChannel):
    """A GM's campaign. Play goes in scenes, and each phase of a battle takes its own in turn, so none is left out."""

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
        """The last result is undone in the ledger, and counted again: the first time at once, then after some trade."""
        ledger = await campaigns.entries(self.bot.database, self.state.stored.id, 1, self.campaign.revision)
        if results := [each.entry for each in ledger if each.entry.battle and each.can_undo and not each.entry.amends]:
            await self.press(self.gm, ids.UndoingEntry(0, results[-1].number))
            if self.reached["counted battle"]:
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
