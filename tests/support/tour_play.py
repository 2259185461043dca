"""Random play of tours, which have no GM."""

from tests.support.campaign_play import CampaignPlay
from voidpost.interactions.handlers.campaign import tour
from voidpost.presentation import campaign_button_ids as ids
from voidpost.refereeing.erasure import erase_user
from voidpost_rules.core.commands import lifecycle, quick_play, seating, timers
from voidpost_rules.core.commands.base import CLOCK, Actor
from voidpost_rules.core.commands.suggestions import FollowSuggestion
from voidpost_rules.core.flow.ending import end
from voidpost_rules.core.flow.seats import commanded_units
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.quick_play import Motion, QuickPlay
from voidpost_rules.core.state.units import Crew, Status
from voidpost_rules.engine import new_lobby
from voidpost_rules.generator import generate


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
