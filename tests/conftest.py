import logging

import pytest

from tests.support.server import open_server


@pytest.fixture
async def server(tmp_path, caplog):
    """The bot on a simulated server. Anything that it logs as an error fails the test."""
    async with open_server(tmp_path) as server:
        yield server
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
