"""The one write path: load, apply, then commit the snapshot, its timer and its posts together."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.common.workers import run_in_worker
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.refereeing.erasure import Depart, scrub, words_in
from voidpost.storage import authorship, battles, erasure, images, outbox
from voidpost.storage.authorship import Writing
from voidpost.storage.database import Database
from voidpost.storage.posts import Post
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Refusal, Stale, counted
from voidpost_rules.api.commands import CLOCK, Actor, Command
from voidpost_rules.api.engine import Unreadable, apply
from voidpost_rules.api.events import Event, SetUpChanged
from voidpost_rules.api.state import HOUR, Battle, Phase

REWIND_GRACE = 36 * HOUR
"""For this long after a battle has ended, its channel is kept for its GM."""
LOBBY_GRACE = 36 * HOUR
"""For this long a mission that waits for its launch holds its channel."""
AT_ONCE = 8
"""How many commands are applied at a time. In a rush the rest wait with their battles still packed, and the workers
draw the first replies meanwhile. Otherwise every battle would be unpacked before any reply was drawn."""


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
            old = await battles.latest(self._database, channel)
            if old and (old.battle_id, old.number) != self.sample and not _is_replaceable(old, opener, self._clock()):
                raise Refusal(_channel_taken(old.battle))
            if old and not opener.moderator:
                await self._protect_rewind(old, opener.user)
            step, posts = await run_in_worker(_pack, 0, 1, battle, events or [SetUpChanged()])
            words = await run_in_worker(authorship.in_set_up, battle)
            await self._commit(channel, step, posts, interaction, opener.user, words, set(), new_in=guild)
        return step

    async def _protect_rewind(self, old: Step, user: int) -> None:
        """Only a channel's newest battle can be rewound, so its GM has time to take back an ending first."""
        ended_at = await battles.ended_at(self._database, old.battle_id)
        if ended_at is None or self._clock() >= ended_at + REWIND_GRACE:
            return
        with suppress(Unreadable):
            gms = {gm.user for gm in old.battle.gms if gm.user}
            if old.battle.round and gms and user not in gms:
                hours = counted(math.ceil((ended_at + REWIND_GRACE - self._clock()) / HOUR), "more hour")
                raise Refusal(
                    f"{old.battle.name} has only just ended, and its GM may yet rewind it. For {hours}, only they "
                    "or a member with Manage Channels can open a battle here. Open yours in a thread."
                )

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
                raise Stale("Something else came first. Nothing was changed; look again, and repeat it if need be.")
            step, posts = await run_in_worker(_next_step, before, command, actor, self._clock())
            words = authorship.in_command(command, step.battle)
            await self._commit(channel, step, posts, interaction, actor.user, words, before.image_keys)
        return step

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
        if (await self.latest(channel)).battle_id == battle_id:
            with suppress(Refusal):
                farewell, posts = await run_in_worker(_next_step, last, Depart(user), CLOCK, self._clock())
                ending.append(farewell)
        last, *new = await run_in_worker(scrub, ending, person.id, words)
        async with self._database.transaction() as connection:
            await erasure.rewrite(connection, [last])
            if new:
                await self._store(connection, channel, new[0], posts)
            await erasure.unlink(connection, battle_id, user)
        self._on_commit(channel)

    async def _rewrite(self, scrubbed: list[Step]) -> None:
        async with self._database.transaction() as connection:
            await erasure.rewrite(connection, scrubbed)

    async def _store(
        self, connection: AsyncConnection, channel: int, step: Step, posts: list[Post], interaction: int | None = None
    ) -> None:
        await battles.append(connection, step, self._clock(), interaction)
        await outbox.add(connection, channel, step, posts, self._clock())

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
    ) -> None:
        try:
            async with self._database.transaction() as connection:
                if new_in is not None:
                    step.battle_id = await battles.create(connection, new_in, channel)
                await self._store(connection, channel, step, posts, interaction)
                await erasure.record_words(connection, step.battle_id, author, words)
                if step.image_keys != old_images:
                    await images.record_use(connection, step.battle_id, step.image_keys)
        except IntegrityError as error:
            raise Stale("That was done already. Nothing more was changed.") from error
        step.database = self._database
        self._on_commit(channel)


def _channel_taken(old: Battle) -> str:
    if old.phase is Phase.SETUP and not old.has_gm:
        return "A mission here waits for its launch. Press Join on its card, or open yours in a thread."
    closers = "Its GM" if old.has_gm else "Its players, or a moderator,"
    return (
        f"This channel already has a battle, {old.name}. {closers} can close it with /battle end; "
        "or open yours in a thread."
    )


def _is_replaceable(step: Step, opener: Actor, now: float) -> bool:
    """Whether the old battle is over, unreadable, or a set-up that is abandoned, or empty and the opener's own."""
    try:
        old = step.battle
    except Unreadable:
        return True
    if old.quick_play:
        is_own = all(person.user == opener.user for person in old.players)
        abandoned = is_own or now >= old.quick_play.opened_at + LOBBY_GRACE
    else:
        gms = {gm.user for gm in old.gms if gm.user}
        abandoned = not gms or (opener.user in gms and not old.units)
    return old.phase is Phase.ENDED or (old.phase is Phase.SETUP and abandoned)


def _next_step(before: Step, command: Command, actor: Actor, now: float) -> tuple[Step, list[Post]]:
    return _pack(before.battle_id, before.number + 1, *apply(before.snapshot, command, actor, now))


def _pack(battle_id: int, number: int, battle: Battle, events: list[Event]) -> tuple[Step, list[Post]]:
    return Step.of(battle_id, number, battle, events), posts_for(battle, events)
