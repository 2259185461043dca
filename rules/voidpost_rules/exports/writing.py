"""Writes an export piece by piece. Each entry has a line to itself, so that it can be read the same way."""

import msgspec
from msgspec.structs import replace

from voidpost_rules.core.basics.documents import MAX_UPLOAD
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.views import Audience
from voidpost_rules.exports.document import (
    BattleOrigin,
    ExportedEntry,
    LogDigest,
    Part,
    export_without_log,
    visible_entry,
)

LOG_OPENS = b',"log":['
"""How the first line ends."""
LONGEST_LINE = MAX_UPLOAD


class ExportWriter:
    """A file is a `head`, any number of `entry` lines and a `tail`. Another `head` begins the export's next part."""

    def __init__(self, battle: Battle, audience: Audience, origin: BattleOrigin) -> None:
        self.without_log = msgspec.json.encode(export_without_log(battle, audience, origin))
        self._audience = audience
        self._digest = LogDigest()
        self._number = 1
        self._previous = ""

    def head(self) -> bytes:
        return self.without_log.rpartition(LOG_OPENS)[0] + LOG_OPENS

    def entry(self, entry: ExportedEntry) -> bytes:
        seen = visible_entry(entry, self._audience)
        return self._lines(seen) if seen.events else b""

    def _lines(self, entry: ExportedEntry) -> bytes:
        """An entry that is too long for a line is written as several."""
        line = msgspec.json.encode(entry)
        if len(line) > LONGEST_LINE // 2 and (half := len(entry.events) // 2):
            halves = (entry.events[:half], entry.events[half:])
            return b"".join(self._lines(replace(entry, events=events)) for events in halves)
        separator = b",\n" if self._digest.count else b"\n"
        self._digest.add(msgspec.to_builtins(entry))
        return separator + line

    def tail(self, last: bool = True) -> bytes:
        digest = self._digest.hexdigest()
        fields: dict[str, object] = {"log-digest": digest}
        if self._number > 1 or not last:
            fields["part"] = Part(self._number, last, self._previous)
        self._number += 1
        self._previous = digest
        self._digest = LogDigest()
        return b"\n]," + msgspec.json.encode(fields).removeprefix(b"{")
