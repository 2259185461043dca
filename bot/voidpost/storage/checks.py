"""Whether a database is fit to use. Each check returns what it found, or raises `Unusable` with what to do."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

OLDEST_SQLITE = (3, 27)
"""The first with `VACUUM INTO`, which takes the backups."""
MEGABYTE = 10**6
SPARE_SPACE = 50 * MEGABYTE
RESTORE_ADVICE = "Stop the bot, and put a backup in its place with voidpost restore; or move it away to start afresh."
_OUR_TABLES = {"battles", "steps", "outbox", "facts"}


class Unusable(Exception):
    """The file cannot be used, and was left as it was. The message is for the operator."""


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=10))


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def has_our_tables(path: Path) -> bool:
    """Raises `sqlite3.DatabaseError` for a file that SQLite cannot read."""
    with read_only(path) as connection:
        return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")} >= _OUR_TABLES


def check_sqlite(path: Path) -> str:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise Unusable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and {path.name} needs {oldest} or later. "
            "Install a newer Python, or use the Docker image."
        )
    return f"SQLite {sqlite3.sqlite_version} is recent enough."


def check_write_access(path: Path) -> str:
    """SQLite also writes two files beside the database."""
    for needed in (_nearest_folder(path), path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
            raise Unusable(f"{needed} is read-only. Let the user who runs the bot read and write it.")
    return f"{path} can be written."


def check_integrity(path: Path, advice: str = RESTORE_ADVICE) -> str:
    """Reads the whole file, and may run beside the bot."""
    if not path.exists():
        return f"There is no database at {path} yet. voidpost run makes it."
    if not path.stat().st_size:
        raise Unusable(f"{path} is empty. {advice}")
    try:
        if not has_our_tables(path):
            raise Unusable(f"{path} cannot be read as a Voidpost database. It was not changed.")
        with read_only(path) as connection:
            (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise Unusable(f"{path} cannot be opened ({error}). Check its permissions and its disk.") from None
        finding = str(error)
    if finding != "ok":
        detail = finding.splitlines()[-1]
        raise Unusable(f"{path} is damaged ({detail}), and cannot be read as a Voidpost database. {advice}")
    return f"{path} is sound."


def check_free_space(path: Path) -> str:
    """There must be room for the next backup, and some to spare."""
    free = shutil.disk_usage(_nearest_folder(path)).free
    needed = SPARE_SPACE + (path.stat().st_size if path.exists() else 0)
    if free < needed:
        raise Unusable(
            f"The disk that holds {path} has {free // MEGABYTE:,} MB free. "
            f"Free at least {needed // MEGABYTE:,} MB, for new orders and the daily backup."
        )
    return f"The disk has {free // MEGABYTE:,} MB free."


def _nearest_folder(path: Path) -> Path:
    """The database's own folder, or the one in which that will be made."""
    return next(folder for folder in path.absolute().parents if folder.exists())
