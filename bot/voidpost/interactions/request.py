"""One interaction, from its acknowledgement to its private reply, behind one error boundary."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import discord

from voidpost.common.jobs import Job, Progress
from voidpost.common.workers import run_in_worker
from voidpost.delivery import replies
from voidpost.delivery.permissions import advice
from voidpost.interactions.bot import Interaction
from voidpost.interactions.corrections import Asker, Invocation
from voidpost.interactions.progress import Ticker
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Correcting
from voidpost.presentation.screens.next_steps import OPENING_BUTTONS
from voidpost.presentation.screens.parts import MENU_SIZE, RED, Block, Button, ButtonStyle, Menu, Screen
from voidpost.presentation.screens.progress import progress_screen
from voidpost.presentation.text.markup import clip, escape
from voidpost.refereeing.campaigns import CampaignWrite
from voidpost.refereeing.referee import NoBattle
from voidpost.storage import battles, campaigns
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.characters import Roster
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Refusal, Stale
from voidpost_rules.api.campaigns import CampaignCommand
from voidpost_rules.api.commands import Actor, Character, Command, is_cast, require_gm
from voidpost_rules.api.engine import Unreadable
from voidpost_rules.api.events import Event
from voidpost_rules.api.games import DEFAULT_GAME, GAMES, Game, find_game
from voidpost_rules.api.state import Battle, Phase

log = logging.getLogger(__name__)

T = TypeVar("T")
_TOO_LATE = (10062, 40060)
"""Discord's error codes for an interaction that has expired, or has been answered already."""
_MOST_BUTTONS = 4


def actor_of(user: discord.User | discord.Member) -> Actor:
    if user.bot:
        raise Refusal("A bot cannot play. Name a person.")
    return Actor(user.id, user.display_name)


def _with_heading(screen: Screen, text: str) -> Screen:
    """Puts the text above the screen's first text, since the screen may have no room for another component."""
    first, *rest = screen.blocks
    return screen._replace(blocks=[f"{text}\n{first}", *rest] if isinstance(first, str) else [text, first, *rest])


class Request:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.guild = interaction.guild_id or 0
        self.channel = interaction.channel_id or 0
        self.user = interaction.user.id
        self.actor = Actor(self.user, interaction.user.display_name, interaction.permissions.manage_channels)
        self.battle_id: int | None = None
        """The battle that the pressed button belongs to, or else the one that has been loaded."""
        self.form_values: dict[str, str] = {}
        """The fields that the user changed on the submitted form."""
        self._acknowledged: asyncio.Task[Exception | None] | None = None
        self._has_written = False
        self._warned = False
        self._shows_progress = False
        self._ticker: Ticker | None = None

    @property
    def in_place(self) -> bool:
        """Whether the interaction came from a private message, which the reply then replaces."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def acknowledge(self) -> None:
        """Defers the reply in the background, so that the command can run at once."""
        if not (self._acknowledged or self.interaction.response.is_done()):
            defer = partial(self.interaction.response.defer, ephemeral=not self.in_place, thinking=not self.in_place)
            self._acknowledged = asyncio.create_task(replies.with_retries(self.interaction, defer))

    async def step(self) -> Step:
        step = await self.bot.referee.latest(self.channel, self.battle_id)
        self.battle_id = step.battle_id
        return step

    async def last_step(self) -> Step:
        """The last step of the pressed button's battle, though the channel may have opened another since."""
        step = await battles.last_step(self.bot.database, self.guild, self.channel, self.battle_id or 0)
        if step is None:
            raise Stale("That button is out of date: its battle is no longer kept.")
        return step

    async def as_gm(self) -> Step:
        """The latest step. Anyone but a GM is refused, before any work is done for them."""
        step = await self.step()
        require_gm(step.battle, self.user)
        return step

    async def view(self) -> BattleView:
        return BattleView.at(await self.step(), self.user)

    async def game(self, named: str = "") -> Game:
        """The game that is named, or that of the channel's battle or else of its campaign, or the default."""
        try:
            return find_game(named) if named else GAMES[(await self.step()).battle.game]
        except (NoBattle, Unreadable):
            return await self.game_to_open()

    async def game_to_open(self) -> Game:
        """For a new battle whose rules are not named."""
        stored = await campaigns.running(self.bot.database, self.channel)
        return stored.campaign.rules if stored and not stored.campaign.tour else DEFAULT_GAME

    async def current_battle(self) -> Battle | None:
        """The channel's battle, unless it has ended."""
        try:
            battle = (await self.step()).battle
        except (NoBattle, Unreadable):
            return None
        return None if battle.phase is Phase.ENDED else battle

    @property
    def roster(self) -> Roster:
        return Roster(self.bot.database, self.guild, self.user)

    async def character_of(self, user: int) -> Character:
        """The character whom they play in the channel's battle, or else the one that they chose last."""
        roster = Roster(self.bot.database, self.guild, user)
        battle = await self.current_battle()
        if battle and (person := battle.person(user)) and is_cast(battle, person):
            return await roster.get(person.character) or await roster.current()
        return await roster.current()

    async def with_sheet(self, actor: Actor, game: Game | None = None) -> Actor:
        """With their sheet for the game, by default the channel's, and the character to whom it belongs."""
        character = await self.character_of(actor.user)
        sheet = await Roster(self.bot.database, self.guild, actor.user).sheet(character, game or await self.game())
        return actor._replace(sheet=sheet, character=character)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[int | None]:
        """Goes round each write, and gives the interaction id to store with it.

        Only the first write gets one. That is enough to refuse a repeat, and a second would be taken for one.
        """
        async with self.bot.rate_limiter.work_slot(self.user):
            yield None if self._has_written else self.interaction.id
        self._has_written = True

    async def open(self, battle: Battle, events: list[Event] | None = None) -> Step:
        """Makes it the channel's battle."""
        async with self.writing() as interaction:
            step = await self.bot.referee.open(self.guild, self.channel, battle, interaction, events, self.actor)
        self.battle_id = step.battle_id
        return step

    async def submit(self, command: Command, after: int | None = None) -> Step:
        async with self.writing() as interaction:
            step = await self.bot.referee.submit(self.channel, command, self.actor, interaction, self.battle_id, after)
        self.battle_id = step.battle_id
        return step

    async def campaign(self, campaign_id: int = 0) -> StoredCampaign:
        """By default the channel's newest, though it may have ended."""
        return await self.bot.referee.campaign(self.channel, campaign_id)

    async def submit_to_campaign(
        self, campaign_id: int, command: CampaignCommand, after: int | None = None
    ) -> CampaignWrite:
        async with self.writing() as interaction:
            submit = self.bot.referee.submit_to_campaign
            return await submit(self.channel, campaign_id, command, self.actor, interaction, after)

    async def show(self, screen: Screen, beside: bool = False) -> bool:
        """Returns whether the reply was shown. With `beside`, it does not replace the message that was pressed."""
        await self.stop_ticker()
        return await self._reply(screen, beside)

    async def _reply(self, screen: Screen, beside: bool = False) -> bool:
        self.acknowledge()
        if self.channel in self.bot.delivery.blocked and (error := await self.bot.delivery.retry_now(self.channel)):
            # Where the bot cannot post, a private reply is the only way to say so.
            screen = _with_heading(screen, advice(error, self.interaction))
            self._warned = True
        if self._acknowledged:
            await self._acknowledged
        return await replies.reply(self.interaction, screen, self.battle_id or 0, beside and self.in_place)

    async def follow_up(self, screen: Screen) -> bool:
        """Sends one more private message after the reply. Returns whether it got through with its files."""
        return await replies.follow_up(self.interaction, screen, self.battle_id or 0)

    async def report_refused_post(self) -> None:
        """The reply does not wait for the command's public post, whose refusal may therefore come after it."""
        if self._has_written and not self._warned and (error := await self.bot.delivery.wait(self.channel)):
            await replies.send_text(self.interaction, advice(error, self.interaction))

    async def run_in_worker(self, job: Callable[[], T]) -> T:
        """Runs the job off the event loop, within this person's share of the bot's time."""
        async with self.bot.rate_limiter.work_slot(self.user):
            return await run_in_worker(job)

    async def run_job(self, doing: str, work: Callable[[Job], T]) -> T:
        """Runs long work in worker processes, with its progress in the reply. `doing` is such as "Fighting it out"."""
        return await self.bot.jobs.run(self.user, work, partial(self._show_progress, doing))

    def start_ticker(self, doing: str, at_once: bool = False) -> Ticker:
        """If the next reply is long in coming, its place shows progress until then. `at_once` skips the first wait."""
        self._ticker = Ticker(partial(self._show_progress, doing), at_once)
        return self._ticker

    async def stop_ticker(self) -> None:
        ticker, self._ticker = self._ticker, None
        if ticker:
            await ticker.stop()

    async def _show_progress(self, doing: str, progress: Progress) -> None:
        self._shows_progress = True
        await self._reply(progress_screen(doing, progress))

    async def show_beside(self, screen: Screen) -> None:
        """Leaves the message that was pressed as it is, unless a report of progress has taken its place."""
        await self.stop_ticker()
        await self.show(screen, beside=not self._shows_progress)

    async def refuse(self, text: str, buttons: Block = None) -> None:
        await self.show_beside(Screen([escape(clip(text, 1500)), buttons], RED))

    async def asker(self) -> Asker:
        step = await battles.latest(self.bot.database, self.channel)
        return Asker(self.user, self.channel, step.battle_id if step else None)

    async def correction_buttons(self, refusal: Refusal) -> Block:
        """Each runs the refused command again, with one of the corrections that the refusal offers."""
        invocation = Invocation.of(self.interaction)
        if invocation is None or len(refusal.corrections) > MENU_SIZE:
            return None
        offers = [(each.label, mended) for each in refusal.corrections if (mended := invocation.corrected(each))]
        if not offers:
            return None
        token = self.bot.corrections.hold(await self.asker(), [mended for _, mended in offers])
        buttons = [Button(label, Correcting(token, n), ButtonStyle.PRIMARY) for n, (label, _) in enumerate(offers)]
        return buttons if len(buttons) <= _MOST_BUTTONS else Menu("Try again with…", buttons)


@asynccontextmanager
async def handle_request(interaction: Interaction, acknowledge: bool = True) -> AsyncIterator[Request]:
    """The error boundary: whatever goes wrong, the person is told."""
    request = Request(interaction)
    if acknowledge:
        request.acknowledge()
    try:
        yield request
        await request.report_refused_post()
    except NoBattle as refusal:
        await request.refuse(str(refusal), OPENING_BUTTONS)
    except Refusal as refusal:
        await request.refuse(str(refusal), await request.correction_buttons(refusal))
    except Exception as error:
        if isinstance(error, discord.HTTPException) and error.code in _TOO_LATE:
            log.warning("Could not answer in %s: %r", request.channel, error)
            return
        reference = secrets.token_hex(4)
        log.exception("Error %s in channel %s", reference, request.channel)
        trouble = (
            "This channel's battle cannot be read. /battle new opens another in its place."
            if isinstance(error, Unreadable)
            else "Something went wrong. /log shows what was saved."
        )
        await request.refuse(f"{trouble} Quote {reference} to whoever runs the bot.")
    finally:
        await request.stop_ticker()
