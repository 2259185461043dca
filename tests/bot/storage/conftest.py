import pytest

from tests.support.database import new_database
from voidpost.storage.database import Database


@pytest.fixture
def path(tmp_path):
    return new_database(tmp_path)


@pytest.fixture
async def database(path):
    database = Database(path)
    yield database
    await database.close()
