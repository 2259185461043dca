"""Writing, reading and verifying a battle's export."""

from voidpost_rules.exports.document import BattleOrigin, Export, ExportedEntry, read_export
from voidpost_rules.exports.reading import is_compressed, read_battle
from voidpost_rules.exports.resuming import resume
from voidpost_rules.exports.verifying import verify
from voidpost_rules.exports.writing import ExportWriter
