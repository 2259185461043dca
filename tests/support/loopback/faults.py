"""Discord's bad days: requests that fail, lose their connection or hang until a test lets them go."""

import asyncio
import math
from fnmatch import fnmatchcase

from .waiting import PATIENCE, Watched


class Dropped(Exception):
    """Close the connection without an answer."""


class Failed(Exception):
    """Answer as this Failure says."""

    def __init__(self, failure):
        self.failure = failure


class Fault(Watched):
    """Drops the requests that it picks, and lists them in `requests`.

    `method` and `path` are globs, such as "POST" and "/channels/*/messages", and `where` can test the Request further.
    It strikes `times` requests, or all of them until `clear()` if that is None. With `after`, the request takes effect
    first and only its answer suffers.
    """

    def __init__(self, method, path, *, times=1, after=False, where=lambda request: True):
        super().__init__()
        self.method, self.path, self.after, self.where = method, path, after, where
        self.left = math.inf if times is None else times
        self.requests = []

    def __repr__(self):
        return f"<{type(self).__name__} on {self.method} {self.path}, struck {len(self.requests)}>"

    def picks(self, request):
        return (
            self.left > 0
            and fnmatchcase(request.method, self.method)
            and fnmatchcase(request.path, self.path)
            and self.where(request)
        )

    def clear(self):
        self.left = 0

    async def reached(self, times=1, within=PATIENCE):
        """Wait until it has struck so many times, and return that request."""
        await self.until(lambda: len(self.requests) >= times, within)
        return self.requests[times - 1]

    async def strike(self):
        raise Dropped


class Failure(Fault):
    """`code` is Discord's own for the error. With `cloudflare`, the answer lacks Discord's headers.

    A 429 with `is_global` is for the whole bot, and not for one route.
    """

    def __init__(self, method, path, status, *, code=0, retry_after=0.05, cloudflare=False, is_global=False, **choice):
        super().__init__(method, path, **choice)
        self.is_global = is_global
        self.status, self.code, self.retry_after, self.cloudflare = status, code, retry_after, cloudflare

    async def strike(self):
        raise Failed(self)


class Hold(Fault):
    def __init__(self, method, path, **choice):
        super().__init__(method, path, **choice)
        self._over = asyncio.Event()
        self._dropped = False

    def release(self):
        """Let the request go on. One held before its effect now has it, even if the bot has died meanwhile."""
        self.left = 0
        self._over.set()

    def drop(self):
        """Cut the connection. A request held before its effect never has it."""
        self._dropped = True
        self.release()

    clear = drop

    async def strike(self):
        await self._over.wait()
        if self._dropped:
            raise Dropped


class Faults:
    """The faults in force. Each way to add one takes the keywords of Fault."""

    def __init__(self):
        self._faults = []

    def fail(self, method, path, status, **choice):
        return self._add(Failure(method, path, status, **choice))

    def drop(self, method, path, **choice):
        return self._add(Fault(method, path, **choice))

    def hold(self, method, path, **choice):
        return self._add(Hold(method, path, **choice))

    def clear(self):
        while self._faults:
            self._faults.pop().clear()

    async def inflict(self, request, *, after):
        if fault := next((each for each in self._faults if each.after == after and each.picks(request)), None):
            fault.left -= 1
            fault.requests.append(request)
            fault.changed()
            await fault.strike()

    def _add(self, fault):
        self._faults.append(fault)
        return fault
