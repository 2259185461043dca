"""Erases a person: goes through their battles and campaigns, each under its channel's lock."""

from contextlib import suppress

from voidpost.common.workers import run_in_worker
from voidpost.refereeing.referee import Referee
from voidpost.refereeing.scrubbing import Depart, scrub, words_in
from voidpost.storage import campaign_erasure, erasure
from voidpost.storage.authorship import Writing
from voidpost.storage.posts import Post
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.commands import CLOCK
from voidpost_rules.api.engine import Unreadable


async def erase_user(referee: Referee, user: int) -> None:
    """Erases a person from every server, and sees to it that no restore brings them back."""
    request = await erasure.record_request(referee.database, user)
    await erase_stored(referee, user)
    await erasure.mark_done(referee.database, request)


async def erase_stored(referee: Referee, user: int) -> None:
    """Rewrites a person's battles from the newest step back, so what a crash leaves still shows their words."""
    theirs = await erasure.battles_of(referee.database, user)
    # All their words are gathered first, since a battle that was loaded from a file has another's cards.
    words: set[Writing] = set()
    for battle_id, _ in theirs:
        words |= await _words_in(referee, battle_id, user)
    for battle_id, channel in reversed(theirs):
        async with referee.lock(channel):
            try:
                await _erase_in(referee, channel, battle_id, user, words)
            except Unreadable:
                await erasure.erase_battle(referee.database, battle_id)
    # After the battles, since one that their leaving ends will have put them into its campaign.
    for campaign_id, channel in await campaign_erasure.campaigns_of(referee.database, user):
        async with referee.lock(channel):
            await campaign_erasure.erase(referee.database, channel, campaign_id, user, referee.clock())
    await erasure.erase_belongings(referee.database, user)
    await referee.database.wipe_log()


async def _words_in(referee: Referee, battle_id: int, user: int) -> set[Writing]:
    words = await erasure.recorded_words(referee.database, battle_id, user)
    unattributed = await erasure.unattributed_through(referee.database, battle_id)
    last = await erasure.last_step(referee.database, battle_id)
    with suppress(Unreadable):
        if last and (person := last.battle.person(user)):
            async for page in erasure.pages(referee.database, battle_id):
                words |= await run_in_worker(words_in, page, person, last.battle, unattributed)
    return words


async def _erase_in(referee: Referee, channel: int, battle_id: int, user: int, words: set[Writing]) -> None:
    last = await erasure.last_step(referee.database, battle_id)
    person = last and last.battle.person(user)
    if not (last and person):
        async with referee.database.transaction() as connection:
            await erasure.unlink(connection, battle_id, user)
        return
    # The last step keeps their name until the end, since that is how they are found after a crash.
    await _rewrite(referee, await run_in_worker(scrub, [last], person.id, words, True))
    async for page in erasure.pages(referee.database, battle_id, before=last.number):
        await _rewrite(referee, await run_in_worker(scrub, page, person.id, words))
    ending = [last]
    posts: list[Post] = []
    write = None
    if (await referee.latest(channel)).battle_id == battle_id:
        with suppress(Refusal):
            farewell, posts, write = await referee.next_step(channel, last, Depart(user), CLOCK)
            ending.append(farewell)
    last, *new = await run_in_worker(scrub, ending, person.id, words)
    async with referee.database.transaction() as connection:
        await erasure.rewrite(connection, [last])
        if new:
            await referee.store(connection, channel, new[0], posts, write)
        await erasure.unlink(connection, battle_id, user)
    referee.on_commit(channel)


async def _rewrite(referee: Referee, scrubbed: list[Step]) -> None:
    async with referee.database.transaction() as connection:
        await erasure.rewrite(connection, scrubbed)
