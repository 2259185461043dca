"""Reads an export's files, plain or compressed, holding one line of a long log at a time."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import IO, Any, NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.basics.documents import MAX_UNPACKED, MAX_UPLOAD, parse_json, text_of
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.exports.document import A_CAMPAIGN, CAMPAIGN_KEY, Export, Part, read_export
from voidpost_rules.exports.writing import LOG_OPENS, LONGEST_LINE

_GZIP = b"\x1f\x8b"
_NOT_AS_EXPORTED = (
    f"That file holds more than {MAX_UPLOAD >> 20} MB, and is not laid out as /battle export wrote it. "
    "Use the file as it came. `voidpost verify` also reads it unpacked."
)


def is_compressed(data: bytes) -> bool:
    return data.startswith(_GZIP)


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[IO[bytes] | gzip.GzipFile]:
    file.seek(0)
    compressed = is_compressed(file.read(len(_GZIP)))
    file.seek(0)
    try:
        yield gzip.GzipFile(fileobj=file) if compressed else file
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Malformed("That compressed file is damaged or cut short. Download it again.") from None


def _lines(stream: IO[bytes] | gzip.GzipFile) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers."""
    number = 0
    while line := stream.readline(LONGEST_LINE + 1):
        number += 1
        if len(line) > LONGEST_LINE:
            raise Malformed(f"Line {number} is longer than any that /battle export writes. Use the file as it came.")
        _check_size(stream)
        if stripped := line.strip():
            yield number, stripped


def _check_size(stream: IO[bytes] | gzip.GzipFile) -> None:
    if stream.tell() > MAX_UNPACKED:
        raise Malformed(f"That file unpacks to more than {MAX_UNPACKED >> 20} MB, which no export does.")


def _head(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    """The first line of a long file that has a line for each entry. Any other file gives nothing."""
    start = stream.read(MAX_UPLOAD + 1)
    stream.seek(0)
    if start.startswith(f'{{"{CAMPAIGN_KEY}"'.encode()):
        raise Malformed(A_CAMPAIGN)
    line = start.lstrip().partition(b"\n")[0].rstrip()
    return line if len(start) > MAX_UPLOAD and line.endswith(LOG_OPENS) else b""


def _whole(stream: IO[bytes] | gzip.GzipFile, limit: int | None) -> Export:
    data = stream.read(limit + 1) if limit else stream.read()
    if limit and len(data) > limit:
        raise Malformed(_NOT_AS_EXPORTED)
    return read_export(text_of(data))


def _without_log(head: bytes) -> Export:
    return read_export(text_of(head) + '],"log-digest":""}')


def read_battle(data: bytes) -> Export:
    """Reads an export, plain or compressed, or any part of one. A long log is skipped, but unpacked to find damage."""
    with unpacked(io.BytesIO(data)) as stream:
        if not (head := _head(stream)):
            return _whole(stream, MAX_UPLOAD)
        while stream.read(LONGEST_LINE):
            _check_size(stream)
        return _without_log(head)


def read_log(file: IO[bytes], take: Callable[[Any, int], None]) -> Export:
    """Gives each entry of the log to `take`, as plain data with its format, and returns the rest of the export."""
    with unpacked(file) as stream:
        if not (head := _head(stream)):
            # A plain file's size is there to see, but a compressed one may unpack to a thousand times its own.
            export = _whole(stream, None if stream is file else MAX_UPLOAD)
            for entry in export.log:
                take(entry, export.voidpost_export)
            return replace(export, log=[])
        version = 0
        lines = _lines(stream)
        next(lines)
        for number, line in lines:
            if line.startswith(b"]"):
                if extra := next(lines, None):
                    raise Malformed(f"Line {extra[0]} comes after the end of the export. Give each part as a file.")
                return read_export(text_of(head + line))
            version = version or _without_log(head).voidpost_export
            take(parse_json(text_of(line.removesuffix(b","), number), number), version)
        raise Malformed("That file is cut short: its log has no end. Download it again.")


class NamedExport(NamedTuple):
    name: str
    export: Export

    @property
    def part(self) -> Part:
        return self.export.part or Part(1, True, "")


def check_parts(files: Sequence[NamedExport]) -> None:
    """Refuses anything but all the parts of one export, once each and in order."""
    first = files[0]
    for file in files[1:]:
        if replace(file.export, log_digest="", part=None) != replace(first.export, log_digest="", part=None):
            raise Malformed(f"{first.name} and {file.name} are not parts of the same export.")
    numbers = [file.part.number for file in files]
    for index, file in enumerate(files):
        if (earlier := numbers.index(file.part.number)) < index:
            raise Malformed(f"Part {file.part.number} is given twice: as {files[earlier].name} and as {file.name}.")
    highest = max(files, key=lambda file: file.part.number).part
    missing = min(set(range(1, len(files) + 2)) - set(numbers))
    if missing < highest.number or not highest.last:
        raise Malformed(f"Part {missing} is missing. Give all the parts of the export, in order.")
    for before, after in pairwise(files):
        if after.part.number < before.part.number:
            raise Malformed(f"The parts are out of order: {after.name} must come before {before.name}.")
    for before, after in pairwise(files):
        if after.part.previous != before.export.log_digest:
            raise Malformed(f"{after.name} does not follow {before.name}: they are not parts of the same export.")
