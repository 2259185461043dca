"""Work is done in order and off the event loop, and gives way to acknowledgements."""

import asyncio
import threading

import pytest

from voidpost import turnstile, workers
from voidpost.turnstile import RUSH, Turnstile
from voidpost.workers import in_turn


async def _settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def test_a_job_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_TURN", None)
    go_on, done = threading.Event(), []
    first = asyncio.create_task(in_turn(lambda: done.append(go_on.wait(60) and "first")))
    second = asyncio.create_task(in_turn(done.append, "second"))
    await _settle()
    await asyncio.to_thread(go_on.set)
    await asyncio.gather(first, second)
    assert done == ["first", "second"]


async def test_a_long_job_lets_the_next_one_past():
    go_on = threading.Event()
    released, _ = await asyncio.gather(in_turn(go_on.wait, 60), in_turn(go_on.set))
    assert released


async def test_a_job_that_fails_tells_its_caller_and_holds_up_no_other():
    with pytest.raises(ValueError, match="ten"):
        await in_turn(int, "ten")
    assert await in_turn(int, "10") == 10


@pytest.mark.parametrize(("on_their_way", "waits"), [(RUSH, False), (RUSH + 1, True)])
async def test_only_a_rush_of_acknowledgements_holds_up_work(monkeypatch, on_their_way, waits):
    monkeypatch.setattr(turnstile, "LONGEST_RUSH", None)
    gate, arrived = Turnstile(None), asyncio.Event()
    for _ in range(on_their_way):
        gate.give_way_to(asyncio.create_task(arrived.wait()))

    async def work():
        async with gate.lane(1):
            pass

    working = asyncio.create_task(work())
    await _settle()
    assert working.done() != waits
    arrived.set()
    await working
