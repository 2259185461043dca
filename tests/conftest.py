import logging

import pytest

from tests.support.server import open_server


@pytest.fixture
def no_errors(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def server(tmp_path, no_errors):
    """The bot on a simulated server. Anything that it logs as an error fails the test."""
    async with open_server(tmp_path) as server:
        yield server


@pytest.fixture
async def checked_server(tmp_path, no_errors):
    """The same; and where DISCORD_OPENAPI names Discord's API description, each request is checked against it."""
    async with open_server(tmp_path, check_api=True) as server:
        yield server
