import asyncio
import itertools
import os
import sys
import threading
from functools import partial

import pytest
from discord import app_commands

from tests.support import calls
from voidpost.common import jobs
from voidpost.common.jobs import JobQueue, Progress
from voidpost.common.processes import NICENESS
from voidpost.interactions.request import handle_request
from voidpost.presentation.screens.parts import Screen
from voidpost_rules.core.basics.refusals import Refusal

posix = pytest.mark.skipif(os.name != "posix", reason="It looks at processes as POSIX does")


async def ignore(progress):
    pass


def run(work, low_priority=False):
    return JobQueue(low_priority, workers=2).run(1, work, ignore)


def call(function, *args):
    return run(lambda job: job.call(partial(function, *args)))


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def hung_worker(path):
    async with asyncio.timeout(30):
        while not path.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return int(path.read_text())


@posix
async def test_work_is_done_at_low_priority_in_a_process_that_ends_with_the_job():
    pid, niceness = await run(lambda job: (job.call(os.getpid), job.call(partial(os.nice, 0))), low_priority=True)
    assert pid != os.getpid()
    assert not is_running(pid)
    assert niceness == min(19, os.nice(0) + NICENESS)


async def test_a_map_keeps_its_order_and_may_be_left_early():
    squares = await run(lambda job: list(itertools.islice(job.map(partial(pow, exp=2), itertools.count()), 30)))
    assert squares == [number**2 for number in range(30)]


async def test_a_refusal_in_a_worker_is_passed_on():
    with pytest.raises(Refusal) as refusal:
        await call(calls.refuse)
    assert str(refusal.value) == "There is no such mission."


async def test_a_worker_that_dies_costs_one_retry(tmp_path):
    assert await call(calls.die, tmp_path / "once", 1) == 2
    with pytest.raises(Refusal, match="cut off twice"):
        await call(calls.die, tmp_path / "always", 9)
    assert (tmp_path / "always").read_text() == "xx"


async def test_a_job_that_hangs_is_given_up_and_the_next_one_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "PROGRESS_EVERY", 0.02)
    monkeypatch.setattr(jobs, "TIME_LIMIT", 0.1)
    queue = JobQueue(low_priority=False)
    with pytest.raises(Refusal, match="gave up"):
        await queue.run(1, lambda job: job.call(partial(calls.hang, tmp_path / "pid")), ignore)
    assert await queue.run(1, lambda job: "next", ignore) == "next"


@posix
async def test_a_cancelled_job_ends_its_worker(tmp_path):
    task = asyncio.create_task(call(calls.hang, tmp_path / "pid"))
    pid = await hung_worker(tmp_path / "pid")
    task.cancel()
    await asyncio.wait([task])
    assert not is_running(pid)


async def test_a_busy_worker_ends_when_the_bot_is_killed(tmp_path):
    script = (
        "import functools, pathlib, sys; from tests.support.calls import hang;"
        "from voidpost.common.processes import WorkerProcess;"
        "WorkerProcess(False).call(functools.partial(hang, pathlib.Path(sys.argv[1])))"
    )
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, str(tmp_path / "pid"), stderr=asyncio.subprocess.PIPE
    )
    await hung_worker(tmp_path / "pid")
    bot.kill()
    # The worker holds this pipe open for as long as it lives.
    assert await asyncio.wait_for(bot.stderr.read(), 20) == b""
    await bot.wait()


async def test_a_person_has_one_job_and_the_queue_is_bounded():
    queue, release, shown = JobQueue(), threading.Event(), []

    async def show(progress):
        shown.append(progress)

    def submit(user):
        return queue.run(user, lambda job: release.wait(30) and user, show)

    waiting = [asyncio.create_task(submit(user)) for user in range(jobs.MAX_JOBS)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="your last simulation"):
        await submit(0)
    with pytest.raises(Refusal, match="8 simulations"):
        await submit(99)
    release.set()
    assert await asyncio.gather(*waiting) == list(range(jobs.MAX_JOBS))
    assert Progress(ahead=7) in shown
    assert await submit(0) == 0


async def test_the_reply_shows_progress_and_then_the_answer(checked_server, monkeypatch):
    server = checked_server
    monkeypatch.setattr(jobs, "PROGRESS_EVERY", 0.01)

    def work(job):
        job.report(0.5)
        return job.call(partial(pow, 6, 2))

    @app_commands.command(name="square", description="A long job.")
    async def square(interaction):
        async with handle_request(interaction) as request:
            await request.show(Screen([f"It is {await request.run_job('Squaring', work)}."]))

    server.bot.tree.add_command(square)
    with server.env.time_context():
        await server.bot.tree.sync()
    assert "It is 36." in await server.ann.slash("square")
    assert any("Squaring… ▰▰▰▰▰▱▱▱▱▱ 50%" in str(request.json) for request in server.env.http_requests)
