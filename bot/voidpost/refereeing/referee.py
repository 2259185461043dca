"""The one write path: load, apply, then commit the snapshot, its timer and its posts together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.common.workers import run_in_worker
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.refereeing.campaigns import CampaignWrite, effect_of, prepare_set_up, set_up_after_change
from voidpost.refereeing.channels import check_can_begin_campaign, check_gives_way, check_replaceable
from voidpost.storage import authorship, battles, campaigns, erasure, images, outbox, packs
from voidpost.storage.authorship import Writing
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.database import Database
from voidpost.storage.loaded_ledger import LoadedLedger
from voidpost.storage.posts import Post
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Refusal, Stale
from voidpost_rules.api.campaigns import (
    CampaignCommand,
    People,
    Revision,
    TakeOffer,
    abandon_tour,
    apply_to_campaign,
    launch_mission,
)
from voidpost_rules.api.commands import Actor, Command
from voidpost_rules.api.engine import Unreadable, apply
from voidpost_rules.api.events import Event, SetUpChanged
from voidpost_rules.api.state import Battle, Phase

AT_ONCE = 8
"""How many commands are applied at a time. In a rush the rest wait with their battles still packed, and the workers
draw the first replies meanwhile. Otherwise every battle would be unpacked before any reply was drawn."""
_OVERTAKEN = "Something else came first. Nothing was changed; look again, and repeat it if need be."


class NoBattle(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no battle in this channel. Start one with /play, or as a GM with /battle new.")


class OtherBattle(Stale):
    def __init__(self) -> None:
        super().__init__("That button is out of date: it belongs to an earlier battle. Nothing was changed.")


class Referee:
    def __init__(self, database: Database, clock: Callable[[], float], on_commit: Callable[[int], None]) -> None:
        """`on_commit` is given each channel that may have new posts to deliver."""
        self.database, self.clock, self.on_commit = database, clock, on_commit
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._slots = asyncio.Semaphore(AT_ONCE)
        self.sample: tuple[int, int] | None = None
        """A battle and its step, which anyone may replace for as long as it stays there. For the practice table."""

    def lock(self, channel: int) -> asyncio.Lock:
        """A channel takes one command at a time."""
        return self._locks.setdefault(channel, asyncio.Lock())

    async def latest(self, channel: int, battle_id: int | None = None) -> Step:
        step = await battles.latest(self.database, channel)
        if step is None:
            raise NoBattle
        if battle_id not in (None, step.battle_id):
            raise OtherBattle
        return step

    async def open(
        self,
        guild: int,
        channel: int,
        battle: Battle,
        interaction: int | None,
        events: list[Event] | None = None,
        opener: Actor | None = None,
    ) -> Step:
        """Makes this the channel's battle. It replaces only one that nobody could miss."""
        opener = opener or Actor(battle.gms[0].user, battle.gms[0].name)
        async with self.lock(channel):
            await self.check_channel_free(channel, opener)
            await prepare_set_up(self.database, channel, battle, self.clock())
            step, posts = await run_in_worker(_pack, 0, 1, battle, events or [SetUpChanged()])
            words = await run_in_worker(authorship.in_set_up, battle)
            await self._commit(channel, step, posts, interaction, opener.user, words, new_in=guild)
        return step

    async def check_channel_free(self, channel: int, opener: Actor) -> None:
        old = await battles.latest(self.database, channel)
        if old and (old.battle_id, old.number) != self.sample:
            await check_replaceable(self.database, old, opener, self.clock())

    async def submit(
        self,
        channel: int,
        command: Command,
        actor: Actor,
        interaction: int | None = None,
        battle_id: int | None = None,
        after: int | None = None,
    ) -> Step:
        """Applies and stores the command. With `battle_id` or `after`, the channel must still be at that one."""
        async with self.lock(channel), self._slots:
            before = await self.latest(channel, battle_id)
            if after not in (None, before.number):
                raise Stale(_OVERTAKEN)
            step, posts, write = await self.next_step(channel, before, command, actor)
            words = authorship.in_command(command, step.battle)
            await self._commit(channel, step, posts, interaction, actor.user, words, before, write=write)
        return step

    async def next_step(
        self, channel: int, before: Step, command: Command, actor: Actor
    ) -> tuple[Step, list[Post], CampaignWrite | None]:
        """Stores nothing. Call it, and then `store`, while holding the channel's lock."""
        step, posts = await run_in_worker(_applied, before, command, actor, self.clock())
        events, write = await effect_of(self.database, channel, before, step, self.clock())
        if events is not None:
            step, posts = await run_in_worker(_pack, step.battle_id, step.number, step.battle, step.events + events)
        return step, posts, write

    async def campaign(self, channel: int, campaign_id: int = 0) -> StoredCampaign:
        """By default the channel's newest, though it may have ended."""
        if not campaign_id:
            if stored := await campaigns.latest(self.database, channel):
                return stored
            raise Refusal("This channel has no campaign. A GM begins one with /campaign new.")
        if stored := await campaigns.get(self.database, channel, campaign_id):
            return stored
        raise Stale("That button is out of date, so nothing was done. /campaign show has the campaign as it stands.")

    async def check_free_for_campaign(self, channel: int, founder: Actor) -> None:
        last = await self._readable(channel)
        if old := await campaigns.running(self.database, channel):
            await check_gives_way(self.database, old, last.battle if last else None, self.clock())
        if last and (last.battle_id, last.number) != self.sample:
            check_can_begin_campaign(last.battle, founder)

    async def open_campaign(
        self, guild: int, channel: int, revisions: list[Revision], founder: Actor, loaded: LoadedLedger | None = None
    ) -> StoredCampaign:
        """Makes this the channel's campaign, with these as the first entries of its ledger after any `loaded`."""
        async with self.lock(channel):
            await self.check_free_for_campaign(channel, founder)
            left = await campaigns.running(self.database, channel)
            async with self.database.transaction() as connection:
                if left:
                    await campaigns.append(connection, left.id, abandon_tour(left.campaign), self.clock())
                campaign_id = await campaigns.create(connection, guild, channel)
                if loaded:
                    await loaded.store(connection, campaign_id)
                for revision in revisions:
                    await campaigns.append(connection, campaign_id, revision, self.clock())
        return StoredCampaign(campaign_id, revisions[-1].campaign)

    async def submit_to_campaign(
        self,
        channel: int,
        campaign_id: int,
        command: CampaignCommand,
        actor: Actor,
        interaction: int | None = None,
        after: int | None = None,
    ) -> CampaignWrite:
        """Applies and stores the command. With `after`, the campaign must still be at that revision."""
        async with self.lock(channel), self._slots:
            stored, last = await self.campaign(channel, campaign_id), await self._readable(channel)
            if after not in (None, stored.campaign.revision):
                raise Stale(_OVERTAKEN)
            battle, battle_id = (last.battle, last.battle_id) if last else (None, 0)
            revision = await run_in_worker(apply_to_campaign, stored.campaign, command, actor, battle, battle_id)
            write = CampaignWrite(stored.id, revision)
            change = (stored.campaign, revision.campaign)
            if last and (updated := await run_in_worker(set_up_after_change, *change, last, self.clock())):
                step, posts = await run_in_worker(_pack, last.battle_id, last.number + 1, *updated)
                await self._commit(channel, step, posts, interaction, actor.user, set(), last, write=write)
            else:
                await self._commit_to_campaign(channel, write, interaction)
        return write

    async def open_tour_mission(
        self,
        guild: int,
        channel: int,
        campaign_id: int,
        command: TakeOffer,
        actor: Actor,
        people: People,
        secret: str,
        interaction: int | None,
        after: int,
    ) -> Step:
        """The choice, what is bought for it and its launch are stored together, so none is had without the rest."""
        async with self.lock(channel), self._slots:
            stored, now = await self.campaign(channel, campaign_id), self.clock()
            if after != stored.campaign.revision:
                raise Stale(_OVERTAKEN)
            revision = await run_in_worker(apply_to_campaign, stored.campaign, command, actor)
            await self.check_channel_free(channel, actor)
            house = await packs.entries(self.database, guild)
            lobby, launch = await run_in_worker(launch_mission, revision.campaign, people, actor, secret, now, house)
            first = Step.of(0, 1, lobby, [SetUpChanged()])
            step, posts = await run_in_worker(_pack, 0, 2, *launch)
            async with self._transaction() as connection:
                first.battle_id = step.battle_id = await battles.create(connection, guild, channel)
                await self.store(connection, channel, first, [], None)
                await self.store(connection, channel, step, posts, CampaignWrite(stored.id, revision), interaction)
                await images.record_use(connection, step.battle_id, step.image_keys)
        step.database = self.database
        self.on_commit(channel)
        return step

    async def _readable(self, channel: int) -> Step | None:
        """The channel's latest step, unless it has none that can be read."""
        last = await battles.latest(self.database, channel)
        with suppress(Unreadable):
            if last:
                await run_in_worker(lambda: last.battle)
                return last
        return None

    async def store(
        self,
        connection: AsyncConnection,
        channel: int,
        step: Step,
        posts: list[Post],
        write: CampaignWrite | None,
        interaction: int | None = None,
    ) -> None:
        await battles.append(connection, step, self.clock(), interaction)
        await outbox.add(connection, channel, step, posts, self.clock())
        if write:
            await campaigns.append(connection, *write, self.clock(), interaction)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[AsyncConnection]:
        """An interaction's id is stored only once, which is how a repeat of it is known."""
        try:
            async with self.database.transaction() as connection:
                yield connection
        except IntegrityError as error:
            raise Stale("That was done already. Nothing more was changed.") from error

    async def _commit(
        self,
        channel: int,
        step: Step,
        posts: list[Post],
        interaction: int | None,
        author: int,
        words: set[Writing],
        before: Step | None = None,
        new_in: int | None = None,
        write: CampaignWrite | None = None,
    ) -> None:
        async with self._transaction() as connection:
            if new_in is not None:
                step.battle_id = await battles.create(connection, new_in, channel)
            await self.store(connection, channel, step, posts, write, interaction)
            await erasure.record_words(connection, step.battle_id, author, words)
            if before and step.battle.phase is Phase.SETUP:
                await erasure.record_rewording(
                    connection, step.battle_id, authorship.reworded(before.battle, step.battle)
                )
            if step.image_keys != (before.image_keys if before else set()):
                await images.record_use(connection, step.battle_id, step.image_keys)
        step.database = self.database
        self.on_commit(channel)

    async def _commit_to_campaign(self, channel: int, write: CampaignWrite, interaction: int | None) -> None:
        """For a command that changes no battle. One that ends the campaign owes the channel its last summary."""
        has_ended = write.revision.campaign.ended
        async with self._transaction() as connection:
            await campaigns.append(connection, *write, self.clock(), interaction)
            if has_ended:
                await outbox.add_summary(connection, channel, write.id, self.clock())
        if has_ended:
            self.on_commit(channel)


def _applied(before: Step, command: Command, actor: Actor, now: float) -> tuple[Step, list[Post]]:
    return _pack(before.battle_id, before.number + 1, *apply(before.snapshot, command, actor, now))


def _pack(battle_id: int, number: int, battle: Battle, events: list[Event]) -> tuple[Step, list[Post]]:
    return Step.of(battle_id, number, battle, events), posts_for(battle, events)
