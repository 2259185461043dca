"""What the bot on the simulated server is spared, since it would be most of each test's time.

The real process is spared only its pictures, and the `checked_server` fixture nothing.
"""

import asyncio
import hashlib
import pickle
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from unittest.mock import patch

from cachetools import LRUCache
from PIL import Image

from voidpost.presentation.map.picture import encode
from voidpost.storage import database
from voidpost_rules.generator.tuning import tuned_strength

_WAITS = ("execute", "commit")


async def _call_sqlite(connection, function, *arguments, **options):
    """With no trip to the connection's thread. Other tasks still get a turn at each statement."""
    if function.__name__ in _WAITS:
        await asyncio.sleep(0)
    return function(*arguments, **options)


class _Statements:
    """Compiled SQL, shared by every test's engines. SQLAlchemy starts each key with the engine's own dialect."""

    def __init__(self):
        self._compiled = LRUCache(1000)

    def get(self, key):
        return self._compiled.get(key[1:])

    def __setitem__(self, key, compiled):
        self._compiled[key[1:]] = compiled


_create_engine = partial(database.create_async_engine, execution_options={"compiled_cache": _Statements()})


class _LocalWorker:
    """A job's worker, in this process. Calls and results are still pickled."""

    def __init__(self, low_priority):
        pass

    def call(self, function):
        return _copied(_copied(function)())

    def close(self):
        pass

    kill = close


def _copied(value):
    return pickle.loads(pickle.dumps(value))


def _first_guess(mission, mapper, report, effort):
    return tuned_strength(mission, mapper, report, effort=0)


@cache
def _blank():
    return encode(Image.new("RGB", (8, 8)))


def _fingerprint(subject):
    """A blank picture, whose bytes differ when its subject does."""
    return _blank() + hashlib.sha256(repr(subject).encode()).digest()


SHORTCUTS = {
    "aiosqlite.Connection._execute": _call_sqlite,
    "voidpost.storage.database._PRAGMAS": (*database._PRAGMAS, "synchronous=OFF"),
    "voidpost.storage.database.create_async_engine": _create_engine,
    "voidpost.common.jobs.WorkerProcess": _LocalWorker,
    "voidpost_rules.generator.tuned_strength": _first_guess,
}
BLANK_PICTURES = {
    "voidpost.presentation.screens.pictures.draw": _fingerprint,
    "voidpost.presentation.screens.ship_plan.draw_plan": _fingerprint,
}


@contextmanager
def patched(stand_ins):
    with ExitStack() as stack:
        for target, stand_in in stand_ins.items():
            stack.enter_context(patch(target, stand_in))
        yield
