"""The erasures that people have asked for. They are listed outside the database, so that a restore cannot undo one."""

import hashlib
import os
import re
import secrets
from pathlib import Path
from typing import NamedTuple, Self

SUFFIX = "erasures"
_LINE = re.compile(r"([0-9a-f]{32}) ([0-9a-f]{64})")


class Erasure(NamedTuple):
    """A salted hash that names nobody. It can only be matched against an id that a database still holds."""

    salt: str
    digest: str

    @classmethod
    def of(cls, user: int, salt: str = "") -> Self:
        salt = salt or secrets.token_hex(16)
        return cls(salt, hashlib.sha256(f"{salt} {user}".encode()).hexdigest())

    def is_of(self, user: int) -> bool:
        return self == self.of(user, self.salt)


def location(database: Path) -> Path:
    """The list lies with the backups, so that it goes wherever their folder is copied."""
    return database.parent / "backups" / f"{database.name}.{SUFFIX}"


def read(path: Path) -> list[Erasure]:
    """A line that a crash cut short is passed over."""
    text = path.read_text("ascii", errors="replace") if path.exists() else ""
    return [Erasure(*fields) for fields in _LINE.findall(text)]


def add(path: Path, erasures: list[Erasure]) -> None:
    """Appends the erasures, and syncs them to the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    with path.open("a", encoding="ascii") as file:
        file.writelines(f"{salt} {digest}\n" for salt, digest in erasures)
        file.flush()
        os.fsync(file.fileno())
