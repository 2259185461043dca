"""What one command leaves behind: a snapshot, and its events. Both stay compressed until they are read."""

import logging
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from sqlalchemy import Executable

from voidpost.common.codes import replace_codes_in_json
from voidpost.storage.database import Database
from voidpost.storage.images import keys_in, of_battle
from voidpost_rules.api.engine import Unreadable, dump, load, load_events
from voidpost_rules.api.events import Event, Rewound
from voidpost_rules.api.queries import Audience, visible_events
from voidpost_rules.api.state import Battle

log = logging.getLogger(__name__)


_COMPRESSION = 6


def _inflate(data: bytes) -> bytes:
    """Text from an uploaded file or an earlier release can hold Discord's codes, whose ids must reach no export."""
    try:
        return replace_codes_in_json(zlib.decompress(data))
    except (zlib.error, UnicodeDecodeError) as error:
        raise Unreadable(str(error)) from error


def compress(document: bytes) -> bytes:
    return zlib.compress(document, _COMPRESSION)


def pack(part: Battle | list[Event]) -> bytes:
    return compress(dump(part))


def unpack_events(data: bytes) -> list[Event]:
    """A damaged entry of the log is read as having no events, so that the battle can go on."""
    try:
        return load_events(_inflate(data))
    except (Unreadable, msgspec.DecodeError) as error:
        log.warning("A line of a battle's log cannot be read: %s", error)
        return []


@dataclass
class Step:
    """A battle as one command left it."""

    battle_id: int
    number: int
    packed_snapshot: bytes
    packed_events: bytes
    database: Database | None = field(default=None, compare=False, repr=False)
    """Where the battle's images are."""

    @classmethod
    def of(cls, battle_id: int, number: int, battle: Battle, events: list[Event]) -> "Step":
        step = cls(battle_id, number, pack(battle), pack(events))
        step.battle, step.events = battle, events
        return step

    @classmethod
    async def read(cls, database: Database, query: Executable, **parameters: object) -> "Step | None":
        """The query selects from the table of steps."""
        row = await database.row(query, **parameters)
        return cls(row.battle, row.number, row.snapshot, row.events, database) if row else None

    @property
    def snapshot(self) -> bytes:
        return _inflate(self.packed_snapshot)

    @cached_property
    def battle(self) -> Battle:
        return load(self.snapshot)

    @cached_property
    def events(self) -> list[Event]:
        return unpack_events(self.packed_events)

    @cached_property
    def image_keys(self) -> set[str]:
        return keys_in(zlib.decompress(self.packed_snapshot))

    def images(self, keys: Iterable[str]) -> dict[str, bytes]:
        """The images by key, as WebP. One that has since been taken off or erased is left out."""
        wanted = set(filter(None, keys))
        return of_battle(self.database, self.battle_id, wanted) if wanted and self.database else {}


@dataclass
class LogEntry:
    """A line of the log. It stays packed until it is read, which a worker can do."""

    number: int
    at: float
    undone: bool
    packed_events: bytes

    @property
    def events(self) -> list[Event]:
        """Unpacked afresh each time, so that going through many entries holds the events of only one."""
        return unpack_events(self.packed_events)

    def parts(self, audience: Audience) -> list[tuple[list[Event], bool]]:
        """What this audience sees of the entry, and whether it is undone. Lasting events are a part of their own."""
        seen = visible_events(self.events, audience)
        if not self.undone:
            return [(seen, False)]
        lasting = [event for event in seen if event.lasting or isinstance(event, Rewound)]
        rest: list[Event] = [event for event in seen if not (event.lasting or isinstance(event, Rewound))]
        return [(lasting, False), (rest, True)]
