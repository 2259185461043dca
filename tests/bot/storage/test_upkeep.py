"""What keeps a long-running bot sound: the full disk, the timers, the crash-loop guard and the log."""

import logging

import pytest
from sqlalchemy import text

from tests.support.table import GM, MONDAY, actor
from voidpost.presentation.screens.plain import plain_post
from voidpost.presentation.screens.public import post_screen
from voidpost.refereeing.referee import Referee
from voidpost.runtime import restarts
from voidpost.runtime.housekeeping import run_chores
from voidpost.runtime.scheduler import RETRY, Scheduler
from voidpost.runtime.serving import Redacting
from voidpost.storage import battles, outbox
from voidpost.storage.database import DiskFull
from voidpost.storage.posts import PostKind
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.lifecycle import End, Narrate, Start
from voidpost_rules.core.commands.seating import Join
from voidpost_rules.core.commands.settings import SetStakes
from voidpost_rules.core.commands.timers import Tick
from voidpost_rules.core.commands.undo import Rewind
from voidpost_rules.core.flow.rewinding import Interval
from voidpost_rules.scenarios import shipped
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

HOUR, DAY = 3600, 86400


class Hall:
    """A referee and a scheduler on a clock that the test moves, with no delivery."""

    def __init__(self, database):
        self.database, self.now = database, MONDAY
        self.referee = Referee(database, lambda: self.now, lambda channel: None)
        self.scheduler = Scheduler(database, self.referee)

    async def open(self, channel, start=True):
        scenario = next(choice.value for choice in shipped() if choice.key == "first-contact")
        await self.referee.open(1, channel, scenario.stage(actor(GM), "secret"), None)
        await self.referee.submit(channel, Join("Kestrel"), actor("Ann"))
        return await self.gm(channel, Start("Wardens")) if start else None

    async def gm(self, channel, command):
        return await self.referee.submit(channel, command, actor(GM))

    async def deliver(self, channel):
        while pending := await outbox.first(self.database, channel):
            await outbox.delivered(self.database, pending, 99)

    async def wait(self, seconds):
        self.now += seconds
        await self.scheduler.run_due(self.now)


@pytest.fixture
def hall(database):
    return Hall(database)


async def test_a_full_database_refuses_the_whole_command_and_recovers(hall, database):
    step = await hall.open(1)
    await database.write(text("PRAGMA max_page_count = 1"))
    with pytest.raises(DiskFull):
        for _ in range(100):
            owed = await outbox.pending_nonces(database)
            step = await hall.gm(1, Narrate("Still here"))
    assert (await hall.referee.latest(1)).number == step.number
    assert await outbox.pending_nonces(database) == owed
    await database.write(text("PRAGMA max_page_count = 1000000"))
    assert (await hall.gm(1, Narrate("Back again"))).number == step.number + 1


async def test_a_timer_that_fails_rests_and_is_tried_again(hall, monkeypatch, caplog):
    step = await hall.open(1)
    await hall.deliver(1)
    with monkeypatch.context() as patch:
        patch.setattr(Tick, "run", lambda *_: 1 / 0)
        for seconds in (25 * HOUR, 15, 15):
            await hall.wait(seconds)
    assert len(caplog.records) == 1
    await hall.wait(RETRY)
    assert (await hall.referee.latest(1)).number == step.number + 1


async def test_a_timer_that_achieves_nothing_does_not_fill_the_log(hall, monkeypatch):
    step = await hall.open(1)
    monkeypatch.setattr(Tick, "run", lambda *_: None)
    for seconds in (25 * HOUR, 15, 15):
        await hall.wait(seconds)
    assert (await hall.referee.latest(1)).number == step.number + 1


async def test_no_deadline_passes_while_the_board_is_undelivered(hall):
    for channel in (1, 2):
        await hall.open(channel)
    await hall.deliver(2)
    await hall.wait(50 * HOUR)
    assert [(await hall.referee.latest(channel)).battle.turn.name for channel in (1, 2)] == ["Wardens", "Pirates"]


async def test_waiting_edits_of_one_message_become_one(hall, database):
    await hall.open(1, start=False)
    await hall.deliver(1)
    for number in range(3):
        await hall.referee.submit(1, Join("Kestrel"), actor(f"Player {number}"))
    superseded = []
    while pending := await outbox.first(database, 1):
        superseded.append(pending.superseded)
        await outbox.delivered(database, pending, None)
    assert superseded == [True, True, False]


async def test_every_post_has_a_stand_in_with_the_same_pings_and_nobodys_words(hall, database):
    await hall.open(1)
    speeches = Batch([Narrate(f"Rude {number} " * 140) for number in range(6)])
    for command in (Narrate("Rude"), speeches, SetStakes("Rude"), ImposeCrisis("Kestrel", "Rude"), End("Rude")):
        await hall.gm(1, command)
    earlier = await battles.numbered(database, 1, 3)
    await hall.gm(1, Rewind(earlier.battle, 3, "new", Interval(changes_story=True, is_public=True)))
    kinds = set()
    while pending := await outbox.first(database, 1):
        plain, full = plain_post(pending.step, pending.post), post_screen(pending.step, pending.post)
        in_full, in_plain = ({user for ping in screen.pings for user in ping.users} for screen in (full, plain))
        assert in_full <= in_plain and plain.edit_only == full.edit_only
        assert "Rude" not in str(plain)
        kinds.add(pending.post.kind)
        await outbox.delivered(database, pending, None)
    assert kinds == set(PostKind)


async def test_an_ended_battle_sheds_its_undo_snapshots_after_thirty_days(hall, database):
    running = await hall.open(1)
    await hall.open(2)
    last = await hall.gm(2, End())
    log = await battles.log(database, last.battle_id, 1, last.number)

    async def kept(step):
        return [n for n in range(1, step.number + 1) if await battles.numbered(database, step.battle_id, n)]

    await run_chores(database, MONDAY + 29 * DAY, {1})
    assert await kept(last) == [1, 2, 3, 4]
    await run_chores(database, MONDAY + 30 * DAY, {1})
    assert (await kept(last), await kept(running)) == ([4], [1, 2, 3])
    assert await battles.log(database, last.battle_id, 1, last.number) == log
    assert (await hall.referee.latest(2)).battle == last.battle


async def test_a_damaged_line_of_the_log_stops_nothing(hall, database):
    step = await hall.open(1)
    await database.write(text("UPDATE steps SET events = x'00' WHERE number = 2"))
    assert [bool(entry.events) for entry in await battles.log(database, step.battle_id, 1, 3)] == [True, False, True]


async def test_a_day_of_crashing_stays_far_below_a_thousand_logins(database):
    now, waits = MONDAY, []
    while now < MONDAY + DAY:
        waits.append(await restarts.record_start(database, now))
        now += waits[-1] + 1
    assert waits[:7] == [0, 0, 0, 0, 0, 2, 4]
    assert len(waits) < 400
    await restarts.record_clean_stop(database)
    assert await restarts.record_start(database, now) == 0


def test_the_log_holds_no_token_even_in_a_traceback():
    error = OSError("Bot s3cret failed at /api/v10/webhooks/12/aW50.ZXJh-Y3Rp/messages/@original")
    record = logging.makeLogRecord({"msg": "Using %s", "args": ("s3cret",), "exc_info": (OSError, error, None)})
    line = Redacting("s3cret").format(record)
    assert "Using [token]" in line
    assert "Bot [token] failed at /api/v10/webhooks/12/[token]/messages" in line
