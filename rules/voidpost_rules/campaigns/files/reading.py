"""Reads a campaign's export, plain or compressed, holding one line of a long one at a time."""

import io
from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from msgspec.structs import replace

from voidpost_rules.campaigns.files.writing import CLOSE, LEDGER_OPENS, MAX_FILE, PACKS_OPEN, CampaignExport
from voidpost_rules.core.basics.documents import MAX_UPLOAD, is_json, parse_json, shaped, text_of
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.exports.document import CAMPAIGN_KEY
from voidpost_rules.exports.reading import unpacked
from voidpost_rules.packs import MAX_PACKS
from voidpost_rules.upgrades import FORMAT

FIRST_FORMAT = 2
"""The first that had campaigns."""
_A_BATTLE = "That is a battle's export, and not a campaign's. Give it to /battle load."
_NOT_AS_EXPORTED = (
    f"That file holds more than {MAX_UPLOAD >> 20} MB, and is not laid out as /campaign export wrote it. "
    "Use the file as it came."
)
Lines = Iterator[tuple[int, bytes]]


def read_campaign_file(data: bytes) -> tuple[CampaignExport, Iterator[Any]]:
    """The export without its ledger, and the ledger's entries, which are read as they are asked for."""
    with unpacked(io.BytesIO(data)) as stream:
        start = stream.read(MAX_UPLOAD + 1)
    if len(start) <= MAX_UPLOAD:
        export = _export(text_of(start))
        return replace(export, ledger=[]), iter(export.ledger)
    if b'"voidpost-export"' in start[:100]:
        raise Malformed(_A_BATTLE)
    lines = _lines(data)
    _, head = next(lines, (0, b""))
    if not head.endswith(PACKS_OPEN):
        raise Malformed(_NOT_AS_EXPORTED)
    export = _export(text_of(head + LEDGER_OPENS + CLOSE))
    packs: list[Any] = []
    size = 0
    for number, line in takewhile(lambda line: line[1] != LEDGER_OPENS, lines):
        size += len(line)
        if len(packs) == MAX_PACKS or size > 2 * MAX_UPLOAD:
            raise Malformed(f"A file has at most {MAX_PACKS} packs, with {2 * MAX_UPLOAD >> 20} MB between them.")
        packs.append(_item(number, line))
    return replace(export, packs=packs), _ledger(lines)


def _export(text: str) -> CampaignExport:
    if not is_json(text):
        raise Malformed(
            "That file does not come from /campaign export. A scenario goes to /battle load, and a pack to /pack."
        )
    data = parse_json(text)
    if isinstance(data, dict) and "voidpost-export" in data:
        raise Malformed(_A_BATTLE)
    if not isinstance(data, dict) or CAMPAIGN_KEY not in data:
        raise Malformed("That JSON file does not come from /campaign export. For a ship, use /ship import.")
    if data[CAMPAIGN_KEY] not in range(FIRST_FORMAT, FORMAT + 1):
        raise Malformed(f"In {CAMPAIGN_KEY}: this release reads versions up to {FORMAT}, and the file has another.")
    return shaped(data, CampaignExport)


def _lines(data: bytes) -> Lines:
    """Those that are not blank, with their numbers."""
    blank = 0
    with unpacked(io.BytesIO(data)) as stream:
        for number in count(1):
            line = stream.readline(2 * MAX_UPLOAD)
            if not line:
                return
            if stream.tell() > MAX_FILE:
                raise Malformed(f"That file unpacks to more than {MAX_FILE >> 20} MB, which is the limit.")
            if stripped := line.strip():
                yield number, stripped
            else:
                blank += 1
            if len(line) == 2 * MAX_UPLOAD or blank > number // 2 + 100:
                raise Malformed(_NOT_AS_EXPORTED)


def _item(number: int, line: bytes) -> Any:
    return parse_json(text_of(line.removesuffix(b","), number), number)


def _ledger(lines: Lines) -> Iterator[Any]:
    for number, line in lines:
        if line == CLOSE:
            if extra := next(lines, None):
                raise Malformed(f"Line {extra[0]} comes after the end of the export.")
            return
        yield _item(number, line)
    raise Malformed("That file is cut short: its ledger has no end. Download it again.")
