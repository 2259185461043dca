"""A new database for each test, without running the migrations for each."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from voidpost.storage.upgrades import migrate


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        migrate(path := Path(folder) / "voidpost.db")
        return path.read_bytes()


def new_database(folder):
    """Returns its path."""
    path = folder / "voidpost.db"
    path.touch(0o600, exist_ok=False)
    path.write_bytes(_empty_database())
    return path
