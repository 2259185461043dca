"""Long work, such as simulating battles, which is done in worker processes so that no channel waits for it.

Jobs take turns, and each has every core. A job's workers end with it, so an idle bot has none.
"""

import asyncio
import logging
import os
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from importlib import import_module
from typing import NamedTuple, TypeVar

from voidpost.common.processes import WorkerDied, WorkerProcess
from voidpost_rules.api.basics import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Item = TypeVar("Item")

MAX_JOBS = 8
"""Running or waiting. One person may have one of them."""
MAX_WORKERS = 4
TIME_LIMIT = 50
"""Seconds after which a job is given up, so that the next can run."""
PROGRESS_EVERY = 1.0
_QUEUED_PER_WORKER = 4
"""How far `Job.map` runs ahead, so that one slow call does not leave the other workers idle."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _import(module: str) -> None:
    import_module(module)


class Job:
    """What a job's function is given. That function runs in a thread of the bot, and hands the heavy work to this."""

    def __init__(self, workers: int, low_priority: bool) -> None:
        self.workers = workers
        self.share: float | None = None
        self._low_priority = low_priority
        self._threads = ThreadPoolExecutor(workers, "job-call")
        self._processes: dict[int, WorkerProcess] = {}
        """By the thread that waits for each."""
        self._lock = threading.Lock()
        self._closed = False

    def report(self, share: float) -> None:
        """Says how much is done, from 0 to 1."""
        self.share = min(1, share)

    def start_workers(self, module: str) -> None:
        """Returns once each has imported the module, for work that is to be timed from then."""
        list(self.map(_import, [module] * self.workers))

    def call(self, function: Callable[[], T]) -> T:
        """Calls a picklable function, such as a `partial` of one in a module, in a worker process."""
        return self._threads.submit(self._call, function).result()

    def map(self, function: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """Like the built-in `map`, in all the workers. The caller may stop early, so `items` may be endless."""
        pending: deque[Future[T]] = deque()
        try:
            for item in items:
                pending.append(self._threads.submit(self._call, partial(function, item)))
                if len(pending) >= self.workers * _QUEUED_PER_WORKER:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()

    def _call(self, function: Callable[[], T]) -> T:
        try:
            return self._process().call(function)
        except WorkerDied:
            process = self._process(replace=True)
            log.warning("A worker process died, so its call is tried once more")
            return process.call(function)

    def _process(self, replace: bool = False) -> WorkerProcess:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise WorkerDied
            if replace:
                self._processes.pop(thread).close()
            if thread not in self._processes:
                self._processes[thread] = WorkerProcess(self._low_priority)
            return self._processes[thread]

    def close(self) -> None:
        """Ends the workers. The job's function, if it is still running, gets an error from its next call."""
        with self._lock:
            self._closed = True
        for process in self._processes.values():
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            process.close()


class Progress(NamedTuple):
    ahead: int = 0
    """How many jobs this one has to wait for."""
    share: float | None = None
    seconds: float = 0


class _Reporter:
    """Shows progress in the background, one report at a time, so that a slow reply holds up no job."""

    def __init__(self, show: Callable[[Progress], Awaitable[object]]) -> None:
        self._show = show
        self._showing: asyncio.Future[object] | None = None

    def report(self, progress: Progress) -> None:
        if self._showing is None or self._showing.done():
            self._showing = asyncio.ensure_future(self._show(progress))

    async def finish(self) -> None:
        """A report that arrived late would replace the job's answer."""
        if self._showing:
            await self._showing


class JobQueue:
    def __init__(self, low_priority: bool = True, workers: int = 0) -> None:
        self._low_priority = low_priority
        self._workers = workers or min(cores(), MAX_WORKERS)
        self._users: set[int] = set()
        self._turn = asyncio.Lock()
        self._threads = ThreadPoolExecutor(MAX_JOBS, "job")

    async def run(self, user: int, work: Callable[[Job], T], show: Callable[[Progress], Awaitable[object]]) -> T:
        """Returns or raises what `work` does, and calls `show` about once a second until then."""
        if user in self._users:
            raise Refusal("I am still working on your last simulation. Ask again when it is done.")
        if len(self._users) >= MAX_JOBS:
            raise Refusal(f"I have {MAX_JOBS} simulations to run already, which is the limit. Try again in a minute.")
        ahead = len(self._users)
        self._users.add(user)
        reporter = _Reporter(show)
        try:
            if ahead:
                reporter.report(Progress(ahead))
            async with self._turn:
                return await self._run(work, reporter.report)
        finally:
            self._users.remove(user)
            await reporter.finish()

    async def _run(self, work: Callable[[Job], T], report: Callable[[Progress], None]) -> T:
        """The waiting is done in a thread, by the real clock: the simulated server stops the event loop's."""
        loop = asyncio.get_running_loop()
        job = Job(self._workers, self._low_priority)
        began = time.perf_counter()
        future = self._threads.submit(work, job)
        try:
            while not future.done():
                seconds = time.perf_counter() - began
                if seconds > TIME_LIMIT:
                    raise Refusal(f"That took over {TIME_LIMIT} seconds, so I gave up.")
                if seconds >= PROGRESS_EVERY:
                    report(Progress(0, job.share, seconds))
                await loop.run_in_executor(self._threads, partial(wait, [future], PROGRESS_EVERY))
            return future.result()
        except WorkerDied:
            log.warning("A worker process died twice on one call")
            raise Refusal("The simulation was cut off twice. Try again in a minute.") from None
        finally:
            await loop.run_in_executor(self._threads, job.close)
