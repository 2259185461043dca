"""Creates the database or brings it up to date, after a backup. One that it does not know is left untouched."""

import re
import sqlite3
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import URL, create_engine

from voidpost.storage import backups
from voidpost.storage.checks import Unusable, check_integrity, check_sqlite, check_write_access, read_only
from voidpost.storage.database import prepare
from voidpost_rules.api.engine import FORMAT


class Version(NamedTuple):
    revision: str
    """The revision of the database's tables."""
    format: int
    """The newest that its snapshots may have."""


def revisions() -> list[str]:
    """Oldest first, from the scripts' names: `v0001_battles.py` is revision 0001."""
    scripts = (files("voidpost_migrations") / "versions").iterdir()
    return sorted(named[1] for script in scripts if (named := re.fullmatch(r"v([^_]+)_\w+\.py", script.name)))


def version(path: Path) -> Version | None:
    """None if there is no database yet. Raises `Unusable` if it is lost, or this release must not write to it."""
    if not path.exists():
        if backups.automatic(path):
            raise Unusable(
                f"{path} is gone, but {path.parent / 'backups'} has its backups. Put one in its place with "
                "voidpost restore; or, to start afresh, move that folder away."
            )
        return None
    try:
        with read_only(path) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                return None
            row = connection.execute("SELECT version_num, user_version FROM alembic_version, pragma_user_version")
            found = Version(*row.fetchone())
    except sqlite3.DatabaseError as error:
        raise Unusable(f"{path} cannot be read as a Voidpost database ({error}). It was not changed.") from None
    if found.revision not in revisions() or found.format > FORMAT:
        raise Unusable(
            f"{path} was written by a newer Voidpost, and was not changed. "
            "Upgrade Voidpost, or restore the backup from before the upgrade."
        )
    return found


def migrate(path: Path) -> None:
    for check in (check_sqlite, check_write_access, check_integrity):
        check(path)
    found = version(path)
    if found is None:
        _create(path)
    elif found != (revisions()[-1], FORMAT):
        backups.copy(path, backups.named(path, f"before-upgrade-{found.revision}-{found.format}"))
        _upgrade(path)


def _create(path: Path) -> None:
    """The database appears whole or not at all, so that an empty file always means a loss."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".new-") as scratch:
        partial = Path(scratch) / "partial"
        # The database holds the secrets of running battles' dice.
        partial.touch(0o600)
        _upgrade(partial)
        # The write-ahead log of a database that was deleted would be played into this one.
        Path(f"{path}-wal").unlink(missing_ok=True)
        partial.replace(path)


def _upgrade(path: Path) -> None:
    # Alembic takes 11 MB for the life of the process, so an ordinary start does without it.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(files("voidpost_migrations")).replace("%", "%%"))
    engine = create_engine(URL.create("sqlite", database=str(path)))
    # SQLite alters a table by dropping it, and with foreign keys on, that would delete every row that refers to it.
    prepare(engine, begin=None, foreign_keys=False)
    try:
        with engine.begin() as connection:
            # The driver would leave changes to the tables outside any transaction.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
    finally:
        engine.dispose()
