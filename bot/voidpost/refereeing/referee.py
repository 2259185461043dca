"""The one write path: load, apply, then commit the snapshot, its timer and its posts together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.common.workers import run_in_worker
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.refereeing.campaigns import CampaignWrite, effect_of, on_opening, updated_set_up
from voidpost.refereeing.channels import check_can_begin_campaign, check_gives_way, check_replaceable
from voidpost.refereeing.erasure import Depart, scrub, words_in
from voidpost.storage import authorship, battles, campaign_erasure, campaigns, erasure, images, outbox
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
from voidpost_rules.api.commands import CLOCK, Actor, Command
from voidpost_rules.api.engine import Unreadable, apply
from voidpost_rules.api.events import Event, SetUpChanged
from voidpost_rules.api.state import Battle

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
        """`on_commit` is given each channel that has a new step, and so may have posts to deliver."""
        self._database, self._clock, self._on_commit = database, clock, on_commit
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._places = asyncio.Semaphore(AT_ONCE)
        self.sample: tuple[int, int] | None = None
        """A battle and its step, which anyone may replace for as long as it stays there. For the practice table."""

    def _lock(self, channel: int) -> asyncio.Lock:
        """A channel takes one command at a time."""
        return self._locks.setdefault(channel, asyncio.Lock())

    async def latest(self, channel: int, battle_id: int | None = None) -> Step:
        step = await battles.latest(self._database, channel)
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
        async with self._lock(channel):
            await self.check_channel_free(channel, opener)
            await on_opening(self._database, channel, battle, self._clock())
            step, posts = await run_in_worker(_pack, 0, 1, battle, events or [SetUpChanged()])
            words = await run_in_worker(authorship.in_set_up, battle)
            await self._commit(channel, step, posts, interaction, opener.user, words, set(), new_in=guild)
        return step

    async def check_channel_free(self, channel: int, opener: Actor) -> None:
        old = await battles.latest(self._database, channel)
        if old and (old.battle_id, old.number) != self.sample:
            await check_replaceable(self._database, old, opener, self._clock())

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
        async with self._lock(channel), self._places:
            before = await self.latest(channel, battle_id)
            if after not in (None, before.number):
                raise Stale(_OVERTAKEN)
            step, posts, write = await self._next(channel, before, command, actor)
            words = authorship.in_command(command, step.battle)
            await self._commit(channel, step, posts, interaction, actor.user, words, before.image_keys, write=write)
        return step

    async def _next(
        self, channel: int, before: Step, command: Command, actor: Actor
    ) -> tuple[Step, list[Post], CampaignWrite | None]:
        step, posts = await run_in_worker(_next_step, before, command, actor, self._clock())
        events, write = await effect_of(self._database, channel, before, step, self._clock())
        if events is not None:
            step, posts = await run_in_worker(_pack, step.battle_id, step.number, step.battle, step.events + events)
        return step, posts, write

    async def campaign(self, channel: int, campaign_id: int = 0) -> StoredCampaign:
        """By default the channel's newest, though it may have ended."""
        if not campaign_id:
            if stored := await campaigns.latest(self._database, channel):
                return stored
            raise Refusal("This channel has no campaign. A GM begins one with /campaign new.")
        if stored := await campaigns.get(self._database, channel, campaign_id):
            return stored
        raise Stale("That button is out of date, so nothing was done. /campaign show has the campaign as it stands.")

    async def check_free_for_campaign(self, channel: int, founder: Actor) -> None:
        last = await self._readable(channel)
        if old := await campaigns.running(self._database, channel):
            await check_gives_way(self._database, old, last.battle if last else None, self._clock())
        if last and (last.battle_id, last.number) != self.sample:
            check_can_begin_campaign(last.battle, founder)

    async def open_campaign(
        self, guild: int, channel: int, revisions: list[Revision], founder: Actor, loaded: LoadedLedger | None = None
    ) -> StoredCampaign:
        """Makes this the channel's campaign, with these as the first entries of its ledger after any `loaded`."""
        async with self._lock(channel):
            await self.check_free_for_campaign(channel, founder)
            left = await campaigns.running(self._database, channel)
            async with self._database.transaction() as connection:
                if left:
                    await campaigns.append(connection, left.id, abandon_tour(left.campaign), self._clock())
                campaign_id = await campaigns.create(connection, guild, channel)
                if loaded:
                    await loaded.store(connection, campaign_id)
                for revision in revisions:
                    await campaigns.append(connection, campaign_id, revision, self._clock())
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
        async with self._lock(channel), self._places:
            stored, last = await self.campaign(channel, campaign_id), await self._readable(channel)
            if after not in (None, stored.campaign.revision):
                raise Stale(_OVERTAKEN)
            battle, battle_id = (last.battle, last.battle_id) if last else (None, 0)
            revision = await run_in_worker(apply_to_campaign, stored.campaign, command, actor, battle, battle_id)
            write = CampaignWrite(stored.id, revision)
            change = (stored.campaign, revision.campaign)
            if last and (updated := await run_in_worker(updated_set_up, *change, last, self._clock())):
                step, posts = await run_in_worker(_pack, last.battle_id, last.number + 1, *updated)
                await self._commit(channel, step, posts, interaction, actor.user, set(), last.image_keys, write=write)
            else:
                async with self._transaction() as connection:
                    await campaigns.append(connection, *write, self._clock(), interaction)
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
        interaction: int,
        after: int,
    ) -> Step:
        """The choice, what is bought for it and its launch are stored together, so none is had without the rest."""
        async with self._lock(channel), self._places:
            stored, now = await self.campaign(channel, campaign_id), self._clock()
            if after != stored.campaign.revision:
                raise Stale(_OVERTAKEN)
            revision = await run_in_worker(apply_to_campaign, stored.campaign, command, actor)
            await self.check_channel_free(channel, actor)
            lobby, launch = await run_in_worker(launch_mission, revision.campaign, people, actor, secret, now)
            first = Step.of(0, 1, lobby, [SetUpChanged()])
            step, posts = await run_in_worker(_pack, 0, 2, *launch)
            async with self._transaction() as connection:
                first.battle_id = step.battle_id = await battles.create(connection, guild, channel)
                await self._store(connection, channel, first, [], None)
                await self._store(connection, channel, step, posts, CampaignWrite(stored.id, revision), interaction)
                await images.record_use(connection, step.battle_id, step.image_keys)
        step.database = self._database
        self._on_commit(channel)
        return step

    async def _readable(self, channel: int) -> Step | None:
        """The channel's latest step, unless it has none that can be read."""
        last = await battles.latest(self._database, channel)
        with suppress(Unreadable):
            if last:
                await run_in_worker(lambda: last.battle)
                return last
        return None

    async def erase_user(self, user: int) -> None:
        """Erases a person from every server, and sees to it that no restore brings them back."""
        request = await erasure.record_request(self._database, user)
        await self.erase_stored(user)
        await erasure.mark_done(self._database, request)

    async def erase_stored(self, user: int) -> None:
        """Rewrites a person's battles from the newest step back, so what a crash leaves still shows their words."""
        theirs = await erasure.battles_of(self._database, user)
        # All their words are gathered first, since a battle that was loaded from a file has another's cards.
        words: set[Writing] = set()
        for battle_id, _ in theirs:
            words |= await self._words_in(battle_id, user)
        for battle_id, channel in reversed(theirs):
            async with self._lock(channel):
                try:
                    await self._erase_in(channel, battle_id, user, words)
                except Unreadable:
                    await erasure.erase_battle(self._database, battle_id)
        # After the battles, since one that their leaving ends will have put them into its campaign.
        for campaign_id, channel in await campaign_erasure.campaigns_of(self._database, user):
            async with self._lock(channel):
                await campaign_erasure.erase(self._database, channel, campaign_id, user, self._clock())
        await erasure.erase_belongings(self._database, user)
        await self._database.wipe_log()

    async def _words_in(self, battle_id: int, user: int) -> set[Writing]:
        words = await erasure.recorded_words(self._database, battle_id, user)
        unattributed = await erasure.unattributed_through(self._database, battle_id)
        last = await erasure.last_step(self._database, battle_id)
        with suppress(Unreadable):
            if last and (person := last.battle.person(user)):
                async for page in erasure.pages(self._database, battle_id):
                    words |= await run_in_worker(words_in, page, person, last.battle, unattributed)
        return words

    async def _erase_in(self, channel: int, battle_id: int, user: int, words: set[Writing]) -> None:
        last = await erasure.last_step(self._database, battle_id)
        person = last and last.battle.person(user)
        if not (last and person):
            async with self._database.transaction() as connection:
                await erasure.unlink(connection, battle_id, user)
            return
        # The last step keeps their name until the end, since that is how they are found after a crash.
        await self._rewrite(await run_in_worker(scrub, [last], person.id, words, True))
        async for page in erasure.pages(self._database, battle_id, before=last.number):
            await self._rewrite(await run_in_worker(scrub, page, person.id, words))
        ending = [last]
        posts: list[Post] = []
        write = None
        if (await self.latest(channel)).battle_id == battle_id:
            with suppress(Refusal):
                farewell, posts, write = await self._next(channel, last, Depart(user), CLOCK)
                ending.append(farewell)
        last, *new = await run_in_worker(scrub, ending, person.id, words)
        async with self._database.transaction() as connection:
            await erasure.rewrite(connection, [last])
            if new:
                await self._store(connection, channel, new[0], posts, write)
            await erasure.unlink(connection, battle_id, user)
        self._on_commit(channel)

    async def _rewrite(self, scrubbed: list[Step]) -> None:
        async with self._database.transaction() as connection:
            await erasure.rewrite(connection, scrubbed)

    async def _store(
        self,
        connection: AsyncConnection,
        channel: int,
        step: Step,
        posts: list[Post],
        write: CampaignWrite | None,
        interaction: int | None = None,
    ) -> None:
        await battles.append(connection, step, self._clock(), interaction)
        await outbox.add(connection, channel, step, posts, self._clock())
        if write:
            await campaigns.append(connection, *write, self._clock(), interaction)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[AsyncConnection]:
        """An interaction's id is stored only once, which is how a repeat of it is known."""
        try:
            async with self._database.transaction() as connection:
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
        old_images: set[str],
        new_in: int | None = None,
        write: CampaignWrite | None = None,
    ) -> None:
        async with self._transaction() as connection:
            if new_in is not None:
                step.battle_id = await battles.create(connection, new_in, channel)
            await self._store(connection, channel, step, posts, write, interaction)
            await erasure.record_words(connection, step.battle_id, author, words)
            if step.image_keys != old_images:
                await images.record_use(connection, step.battle_id, step.image_keys)
        step.database = self._database
        self._on_commit(channel)


def _next_step(before: Step, command: Command, actor: Actor, now: float) -> tuple[Step, list[Post]]:
    return _pack(before.battle_id, before.number + 1, *apply(before.snapshot, command, actor, now))


def _pack(battle_id: int, number: int, battle: Battle, events: list[Event]) -> tuple[Step, list[Post]]:
    return Step.of(battle_id, number, battle, events), posts_for(battle, events)
