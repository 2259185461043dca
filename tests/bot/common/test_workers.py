"""Work is done off the event loop, and no job holds up another."""

import asyncio
import threading

import pytest

from voidpost.common.workers import run_in_worker


async def test_a_long_job_lets_the_next_one_past():
    go_on = threading.Event()
    released, _ = await asyncio.gather(run_in_worker(go_on.wait, 60), run_in_worker(go_on.set))
    assert released


async def test_a_job_that_fails_tells_its_caller_and_holds_up_no_other():
    with pytest.raises(ValueError, match="ten"):
        await run_in_worker(int, "ten")
    assert await run_in_worker(int, "10") == 10
