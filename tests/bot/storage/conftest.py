import pytest

from voidpost.storage.database import Database
from voidpost.storage.upgrades import migrate


@pytest.fixture
def path(tmp_path):
    migrate(tmp_path / "voidpost.db")
    return tmp_path / "voidpost.db"


@pytest.fixture
async def database(path):
    database = Database(path)
    yield database
    await database.close()
