"""A short export in one piece, for tests that need no bot."""

from typing import NamedTuple

from voidpost_rules.exports.writing import ExportWriter


class Files(NamedTuple):
    full: bytes
    without_log: bytes


def write_export(battle, log, audience, origin):
    writer = ExportWriter(battle, audience, origin)
    return Files(b"".join([writer.head(), *map(writer.entry, log), writer.tail()]), writer.without_log)
