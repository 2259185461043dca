"""Whole copies of the database: taking one while the bot runs, rotating them, and putting one back."""

import shutil
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from voidpost.storage.checks import Unusable as Unusable
from voidpost.storage.checks import read_only as read_only

DAILY = 7
"""How many daily backups are kept."""
OTHERS_KEPT_FOR = 14 * 86400


def copy(database: Path, target: Path) -> None:
    """The target is whole or absent. It holds no free pages, and so nothing that was deleted."""
    if target.exists() and target.samefile(database):
        raise Unusable(f"{target} is the database itself. Name another file.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=f"{target.name}.") as scratch, read_only(database) as source:
        partial = Path(scratch) / "partial"
        partial.touch(0o600)
        source.execute("VACUUM INTO ?", [str(partial)])
        partial.replace(target)


def named(database: Path, label: str) -> Path:
    return database.parent / "backups" / f"{database.name}.{label}"


def rotate(database: Path, now: float) -> None:
    """Takes today's backup if it is missing. Old ones go only once that has worked."""
    today = named(database, f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
    if not today.exists():
        copy(database, today)
    own = sorted(path for path in today.parent.iterdir() if path.name.startswith(f"{database.name}."))
    for path in own:
        if path.is_dir() and (path / "partial").exists():
            # What a crash left of a copy.
            shutil.rmtree(path)
    labels = {path: path.name.removeprefix(f"{database.name}.") for path in own if path.is_file()}
    daily = [path for path, label in labels.items() if label.startswith("daily-")]
    others = [path for path, label in labels.items() if label.startswith("before-")]
    for path in daily[:-DAILY] + [path for path in others if now - path.stat().st_mtime > OTHERS_KEPT_FOR]:
        path.unlink()


def restore(backup: Path, database: Path, now: float) -> Path | None:
    """Returns where the database that it replaced now is. That one is moved and not read, as it may be damaged."""
    if database.exists() and database.samefile(backup):
        raise Unusable(f"{backup} is the database itself. Name a backup.")
    with read_only(backup) as source:
        if source.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise Unusable(f"{backup} is damaged. Try an earlier backup.")
    incoming = named(database, "incoming")
    copy(backup, incoming)
    aside = named(database, f"before-restore-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}")
    # A write-ahead log that stayed behind would be played into the restored file.
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{aside}{suffix}").touch()
    incoming.replace(database)
    return aside if aside.exists() else None
