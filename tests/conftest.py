import gc
import logging
import math

import pytest

pytest.register_assert_rewrite("tests.process.rig")

from tests.process.rig import Rig  # noqa: E402
from tests.support.loopback import TOKEN, Loopback  # noqa: E402
from tests.support.server import open_server  # noqa: E402
from tests.support.shortcuts import BLANK_PICTURES, SHORTCUTS, patched  # noqa: E402
from tests.support.toy import WHALERS  # noqa: E402
from voidpost_rules import registry  # noqa: E402


def pytest_collection_finish():
    """The garbage collector need not search the libraries and the collected tests again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def no_errors(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def whalers():
    """The toy rule set is registered for this one test."""
    registry.register(WHALERS)
    yield
    registry.RULE_SETS.remove(WHALERS)
    for variant in WHALERS.variants:
        del registry.GAMES[variant.id]


@pytest.fixture
def draws_pictures(request):
    """Maps and plans are blank, unless the test is marked `pictures`."""
    is_marked = request.node.get_closest_marker("pictures") is not None
    with patched({} if is_marked else BLANK_PICTURES):
        yield is_marked


@pytest.fixture
async def server(tmp_path, no_errors, draws_pictures):
    """The bot on a simulated server, with shortcuts. Anything that it logs as an error fails the test."""
    with patched(SHORTCUTS):
        async with open_server(tmp_path) as server:
            yield server


@pytest.fixture
async def checked_server(tmp_path, no_errors):
    """With no shortcuts. Where DISCORD_OPENAPI names Discord's API description, each request is checked against it."""
    async with open_server(tmp_path, check_api=True) as server:
        yield server


@pytest.fixture
async def rig(tmp_path, monkeypatch, draws_pictures):
    """Whatever a test does, the bot must break no limit, call no route that the loopback lacks, and log no token."""
    # A busy machine must not expire interactions. A test that wants that asks for it.
    monkeypatch.setattr("tests.support.loopback.interactions.SECONDS_TO_ACKNOWLEDGE", math.inf)
    async with Loopback() as loopback:
        rig = Rig(loopback, tmp_path, draws_pictures)
        try:
            yield rig
        finally:
            for process in rig.processes:
                await process.kill()
                print(process.log[-3000:])
    assert not loopback.violations
    assert not [process for process in rig.processes if TOKEN in process.log or "/interaction-" in process.log]
