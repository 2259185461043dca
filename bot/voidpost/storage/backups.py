"""Whole copies of the database: taking one while the bot runs, rotating them, and putting one back."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from voidpost.storage import erasure_list
from voidpost.storage.checks import Unusable, check_integrity, has_our_tables, is_damage, read_only

DAY = 86400
DAILY = 7
"""The most daily backups that are kept."""
KEPT_FOR = 14 * DAY
"""No automatic backup is kept for longer."""
IS_BACKUP = "backup"
"""An entry of `metadata` that every backup holds, by which the bot knows that it has been started on one."""
_SQLITE_HEADER = b"SQLite format 3\0"
_COMPANIONS = ("-wal", "-shm", "-journal", ".lock")


def copy(database: Path, target: Path) -> None:
    """The target is whole or absent. It holds no free pages, and so nothing that was deleted."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=f"{target.name}.") as scratch, read_only(database) as source:
        partial = Path(scratch) / "partial"
        partial.touch(0o600)
        source.execute("VACUUM INTO ?", [str(partial)])
        with closing(sqlite3.connect(partial)) as backup, backup:
            backup.execute("INSERT OR REPLACE INTO facts VALUES (?, 'yes')", [IS_BACKUP])
        partial.replace(target)


def back_up(database: Path, target: Path) -> None:
    """To a file that the operator names, which may take the place of an earlier backup and of nothing else."""
    target = target.resolve()
    if target.exists() and target.samefile(database):
        raise Unusable(f"{target} is the database itself. Name another file.")
    reserved = [erasure_list.location(database), *(Path(f"{database}{suffix}") for suffix in _COMPANIONS)]
    if target in reserved or not _may_overwrite(target):
        raise Unusable(f"{target} is not a Voidpost backup, so it was not overwritten. Name another file.")
    check_integrity(database)
    copy(database, target)


def _may_overwrite(path: Path) -> bool:
    if not path.exists():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(20)
    # A database that a bot has run on says here that it has a write-ahead log. No backup does.
    if header[18:] == b"\2\2":
        return False
    with suppress(sqlite3.DatabaseError):
        return not header or has_our_tables(path)
    return False


def named(database: Path, label: str) -> Path:
    return database.parent / "backups" / f"{database.name}.{label}"


def automatic(database: Path) -> dict[Path, str]:
    """The backups that the bot has made by itself, in order, each with its label."""
    folder, prefix = database.parent / "backups", f"{database.name}."
    own = [path for path in sorted(folder.glob("*")) if path.name.startswith(prefix) and path.is_file()]
    labels = {path: path.name.removeprefix(prefix) for path in own}
    kinds = ("before-upgrade-", "before-restore-", "incoming")
    return {path: label for path, label in labels.items() if _day(label) is not None or label.startswith(kinds)}


def _day(label: str) -> float | None:
    """The start of the day on which a daily backup was taken."""
    try:
        return datetime.strptime(label, "daily-%Y-%m-%d").replace(tzinfo=UTC).timestamp()
    except ValueError:
        return None


def rotate(database: Path, now: float) -> None:
    """Takes today's backup if it is missing. Old ones go only once that has worked."""
    today = named(database, f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
    if not today.exists():
        check_integrity(database)
        copy(database, today)
    for partial in today.parent.glob("*/partial"):
        # What a crash left of a copy.
        if partial.parent.name.startswith(f"{database.name}."):
            shutil.rmtree(partial.parent)
    daily = []
    for path, label in automatic(database).items():
        day = _day(label)
        age = now - (path.stat().st_mtime if day is None else day)
        # A backup that a wrong clock dated in the future would never grow old.
        if not -DAY < age < KEPT_FOR:
            path.unlink()
        elif day is not None:
            daily.append(path)
    for path in daily[:-DAILY]:
        path.unlink()


def restore(backup: Path, database: Path, now: float) -> Path | None:
    """Returns where the database that it replaced now is. That one is moved whole, as it may be damaged."""
    if database.exists() and database.samefile(backup):
        raise Unusable(f"{backup} is the database itself. Name a backup.")
    if database.exists() and not _is_ours(database):
        raise Unusable(
            f"{database} does not look like a Voidpost database, so it was not replaced. "
            "Check VOIDPOST_DATABASE, or move that file away."
        )
    _bring_erasures(backup, database)
    incoming = named(database, "incoming")
    copy(backup, incoming)
    aside = named(database, f"before-restore-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}")
    while aside.exists():
        aside = aside.with_name(f"{aside.name}-2")
    # A write-ahead log that stayed behind would be played into the restored file.
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{aside}{suffix}").touch()
    incoming.replace(database)
    return aside if aside.exists() else None


def _is_ours(database: Path) -> bool:
    """A database that cannot be read is known by its first bytes, or by its backups."""
    with database.open("rb") as file:
        header = file.read(len(_SQLITE_HEADER))
    if header != _SQLITE_HEADER:
        return not header.strip(b"\0") or bool(automatic(database)) or erasure_list.location(database).exists()
    try:
        return has_our_tables(database)
    except sqlite3.DatabaseError as error:
        return is_damage(error)


def _bring_erasures(backup: Path, database: Path) -> None:
    """Takes the erasures listed beside a backup, as when its folder has been copied from another machine."""
    own = erasure_list.location(database)
    beside = {erasure for path in backup.parent.glob(f"*.{erasure_list.SUFFIX}") for erasure in erasure_list.read(path)}
    erasure_list.add(own, sorted(beside - set(erasure_list.read(own))))
