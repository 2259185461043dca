"""How one person's heavy work is spaced out."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

from voidpost.interactions import rate_limit
from voidpost.interactions.rate_limit import BURST, QUEUE, SHARE, RateLimiter


def command_from(user):
    return SimpleNamespace(type=None, user=SimpleNamespace(id=user), response=AsyncMock())


async def test_one_person_has_one_piece_of_work_going_and_a_short_queue():
    gate, finish, started = RateLimiter(lambda: 0), asyncio.Event(), []

    async def work(user):
        async with gate.work_slot(user):
            started.append(user)
            await finish.wait()

    tasks = [asyncio.create_task(work(user)) for user in [1] * QUEUE + [2]]
    await asyncio.sleep(0)
    assert started == [1, 2]
    assert [await gate.admit(command_from(user)) for user in (1, 2)] == [False, True]
    finish.set()
    await asyncio.gather(*tasks)
    assert await gate.admit(command_from(1))


async def test_after_a_burst_one_person_gets_only_their_share_of_the_time(monkeypatch):
    clock = SimpleNamespace(now=0.0)

    async def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(rate_limit, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    gate, starts = RateLimiter(lambda: 0), []
    for user in [1] * 100 + [2]:
        async with gate.work_slot(user):
            starts.append(clock.now)
            clock.now += 1
    assert starts[:BURST] == list(range(BURST))
    assert starts[99] - starts[49] == 50 / SHARE
    assert starts[100] == starts[99] + 1
