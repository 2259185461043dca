"""A channel with a campaign, driven through the real handlers, referee and database. It records every move."""

import random
import re
from collections import Counter, defaultdict
from functools import partial
from itertools import count
from typing import NamedTuple

from tests.support.bare_bot import BareRequest
from tests.support.random_play import RIM
from voidpost.interactions.buttons import campaign as campaign_buttons
from voidpost.interactions.handlers import rewinding
from voidpost.interactions.handlers.campaign import running, sign_up
from voidpost.presentation import campaign_button_ids as ids
from voidpost.presentation.screens.parts import Menu
from voidpost.storage import battles, campaigns
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.steps import Step
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands import quick_play, seating
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.packs import HouseRules
from voidpost_rules.registry import GAMES

SECRET_NAME = re.compile(r"Wraith\d+x")
"""Every ship that begins as a secret has such a name."""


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


class CampaignChannel:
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
