"""The one write path: load, apply, then commit the snapshot, its timer and its posts together."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.delivery.posts import Post, posts_for
from voidpost.forgetting import Depart, scrub
from voidpost.storage import battles, erasure, outbox
from voidpost.storage.database import Database
from voidpost.storage.outbox import Letter
from voidpost.storage.steps import Step
from voidpost.workers import in_turn
from voidpost_rules.core.battle import Battle, Phase
from voidpost_rules.core.commands.base import CLOCK, Actor, Command
from voidpost_rules.core.commands.ordering import PlayerCommand
from voidpost_rules.core.events import Event, SetUpChanged
from voidpost_rules.core.refusals import Refusal, Stale
from voidpost_rules.games import apply
from voidpost_rules.snapshots import Unreadable


class NoBattle(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no battle in this channel. A GM opens one with /battle new.")


class OtherBattle(Stale):
    def __init__(self) -> None:
        super().__init__("That button is out of date: it belongs to an earlier battle. Nothing was changed.")


class Referee:
    def __init__(
        self, database: Database, clock: Callable[[], float], on_posts: Callable[[int, list[Letter]], None]
    ) -> None:
        self._database, self._clock, self._on_posts = database, clock, on_posts
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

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
        self, guild: int, channel: int, battle: Battle, interaction: int | None, events: list[Event] | None = None
    ) -> Step:
        """Makes this the channel's battle. It replaces only one that nobody could miss."""
        async with self._lock(channel):
            old = await battles.latest(self._database, channel)
            if old and not _gives_way(old, battle):
                raise Refusal(
                    f"This channel already has a battle, {old.battle.name}. Its GM can close it with /battle end; "
                    "or open yours in a thread."
                )
            step, posts = await in_turn(_pack, 0, 1, battle, events or [SetUpChanged()])
            await self._commit(channel, step, posts, interaction, new_in=guild)
        return step

    async def submit(
        self,
        channel: int,
        command: Command,
        actor: Actor,
        interaction: int | None = None,
        battle_id: int | None = None,
        after: int | None = None,
    ) -> Step:
        """With `battle_id` or `after`, only if the channel is still at that battle or that step."""
        async with self._lock(channel):
            before = await self.latest(channel, battle_id)
            if after not in (None, before.number):
                raise Stale("Something else came first. Nothing was changed; look again, and repeat it if need be.")
            step, posts = await in_turn(_next_step, before, command, actor, self._clock())
            # Only someone who is in the battle can give an order, and it brings nobody else in.
            await self._commit(channel, step, posts, interaction, same_people=isinstance(command, PlayerCommand))
        return step

    async def forget(self, user: int) -> None:
        """Erases a person from every server. Each battle is one transaction, so after a crash it can be asked again."""
        quotes: set[str] = set()
        for battle_id, channel in await erasure.battles_of(self._database, user):
            async with self._lock(channel):
                await self._forget_in(channel, battle_id, user, quotes)
        await erasure.erase_belongings(self._database, user)
        await self._database.wipe_log()

    async def _forget_in(self, channel: int, battle_id: int, user: int, quotes: set[str]) -> None:
        history, last = await erasure.every_step(self._database, battle_id), await self.latest(channel)
        farewell = None
        if last.battle_id == battle_id:
            with suppress(Refusal, Unreadable):
                farewell = await in_turn(_next_step, last, Depart(user), CLOCK, self._clock())
                history.append(farewell[0])
        try:
            scrubbed = await in_turn(lambda: list(scrub(history, user, quotes)))
        except Unreadable:
            await erasure.erase_battle(self._database, battle_id)
            return
        async with self._database.transaction() as connection:
            letters = await self._store(connection, channel, *farewell) if farewell else []
            await erasure.rewrite(connection, battle_id, user, scrubbed)
        if letters:
            # The step in hand still has their name.
            self._on_posts(channel, [letter._replace(step=scrubbed[-1]) for letter in letters])

    async def _store(
        self,
        connection: AsyncConnection,
        channel: int,
        step: Step,
        posts: list[Post],
        interaction: int | None = None,
        same_people: bool = False,
    ) -> list[Letter]:
        await battles.append(connection, step, self._clock(), interaction, same_people)
        return await outbox.add(connection, channel, step, posts, self._clock())

    async def _commit(
        self,
        channel: int,
        step: Step,
        posts: list[Post],
        interaction: int | None,
        new_in: int | None = None,
        same_people: bool = False,
    ) -> None:
        try:
            async with self._database.transaction() as connection:
                if new_in is not None:
                    step.battle_id = await battles.create(connection, new_in, channel)
                letters = await self._store(connection, channel, step, posts, interaction, same_people)
        except IntegrityError as error:
            raise Stale("That was done already. Nothing more was changed.") from error
        self._on_posts(channel, letters)


def _gives_way(step: Step, new: Battle) -> bool:
    """It is over, or cannot be read, or is a set-up that has lost its GM or is the same GM's and empty."""
    try:
        old = step.battle
    except Unreadable:
        return True
    gms = {gm.user for gm in old.gms if gm.user}
    abandoned = not gms or (new.gms[0].user in gms and not old.units)
    return old.phase is Phase.ENDED or (old.phase is Phase.SETUP and abandoned)


def _next_step(before: Step, command: Command, actor: Actor, now: float) -> tuple[Step, list[Post]]:
    return _pack(before.battle_id, before.number + 1, *apply(before.snapshot, command, actor, now))


def _pack(battle_id: int, number: int, battle: Battle, events: list[Event]) -> tuple[Step, list[Post]]:
    return Step.of(battle_id, number, battle, events), posts_for(battle, events)
