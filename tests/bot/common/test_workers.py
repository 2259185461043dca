"""Work is done in order and off the event loop, and gives way to acknowledgements."""

import asyncio
import threading

import pytest

from voidpost.common import workers
from voidpost.common.workers import run_in_worker
from voidpost.interactions import rate_limit
from voidpost.interactions.rate_limit import RUSH, RateLimiter


async def _settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def test_a_job_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_TURN", None)
    go_on, done = threading.Event(), []
    first = asyncio.create_task(run_in_worker(lambda: done.append(go_on.wait(60) and "first")))
    second = asyncio.create_task(run_in_worker(done.append, "second"))
    await _settle()
    await asyncio.to_thread(go_on.set)
    await asyncio.gather(first, second)
    assert done == ["first", "second"]


async def test_a_long_job_lets_the_next_one_past():
    go_on = threading.Event()
    released, _ = await asyncio.gather(run_in_worker(go_on.wait, 60), run_in_worker(go_on.set))
    assert released


async def test_a_job_that_fails_tells_its_caller_and_holds_up_no_other():
    with pytest.raises(ValueError, match="ten"):
        await run_in_worker(int, "ten")
    assert await run_in_worker(int, "10") == 10


@pytest.mark.parametrize(("on_their_way", "waits"), [(RUSH, False), (RUSH + 1, True)])
async def test_only_a_rush_of_acknowledgements_holds_up_work(monkeypatch, on_their_way, waits):
    monkeypatch.setattr(rate_limit, "LONGEST_RUSH", None)
    gate, arrived = RateLimiter(None), asyncio.Event()
    for _ in range(on_their_way):
        gate.give_way_to(asyncio.create_task(arrived.wait()))

    async def work():
        async with gate.work_slot(1):
            pass

    working = asyncio.create_task(work())
    await _settle()
    assert working.done() != waits
    arrived.set()
    await working
