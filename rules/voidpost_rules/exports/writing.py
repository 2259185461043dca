"""Writes an export piece by piece. Each passage has a line to itself, so that it can be read the same way."""

import msgspec
from msgspec.structs import replace

from voidpost_rules.core.basics.documents import MAX_UPLOAD
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.views import Audience
from voidpost_rules.exports.document import LogDigest, Origin, Part, Passage, export_without_log, seen_passage

LOG_OPENS = b',"log":['
"""How the first line ends."""
LONGEST_LINE = MAX_UPLOAD


class ExportWriter:
    """A file is a `head`, any number of `passage`s and a `tail`. Another `head` begins the export's next part."""

    def __init__(self, battle: Battle, audience: Audience, origin: Origin) -> None:
        self.without_log = msgspec.json.encode(export_without_log(battle, audience, origin))
        self._audience = audience
        self._digest = LogDigest()
        self._number, self._previous = 1, ""

    def head(self) -> bytes:
        return self.without_log.rpartition(LOG_OPENS)[0] + LOG_OPENS

    def passage(self, passage: Passage) -> bytes:
        seen = seen_passage(passage, self._audience)
        return self._lines(seen) if seen.events else b""

    def _lines(self, passage: Passage) -> bytes:
        """One that is too long for a line is written as several."""
        line = msgspec.json.encode(passage)
        if len(line) > LONGEST_LINE // 2 and (half := len(passage.events) // 2):
            halves = (passage.events[:half], passage.events[half:])
            return b"".join(self._lines(replace(passage, events=events)) for events in halves)
        separator = b",\n" if self._digest.count else b"\n"
        self._digest.add(msgspec.to_builtins(passage))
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
