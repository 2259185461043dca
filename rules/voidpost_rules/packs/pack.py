"""A pack as it is stored, and whether several can stand on one server."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.catalogue import blaming, joined
from voidpost_rules.core.state.units import Overlay
from voidpost_rules.registry import RULE_SETS

MAX_ENTRIES = 200
MAX_PACKS = 20


class Pack(Struct, frozen=True):
    name: str
    overlays: dict[str, Overlay]
    """By the id of the rule set. Each entry is written in full, and names nothing of another pack's."""

    def entries(self) -> Iterator[tuple[str, str, str]]:
        """The rule set, the section and the name of each."""
        for rules, overlay in self.overlays.items():
            for section, entries in overlay.items():
                yield from ((rules, section, entry["name"]) for entry in entries)


def check_together(packs: Sequence[Pack]) -> None:
    """Raises a `Refusal` if a server cannot have them all. A clash is put down to the later pack."""
    if len(packs) > MAX_PACKS:
        raise Refusal(f"A server keeps at most {MAX_PACKS} packs. Remove one with /pack remove, or merge two files.")
    owners: dict[tuple[str, str, str], str] = {}
    for pack in packs:
        for rules, section, name in pack.entries():
            owner = owners.setdefault((rules, section, fold(name)), pack.name)
            if owner != pack.name:
                raise Refusal(
                    f"In {section} “{name}”: the pack {owner} has that name too. Rename it, or remove {owner}."
                )
    for rule_set in RULE_SETS:
        catalogue = rule_set.ships.catalogue
        overlay = joined(*(pack.overlays.get(rule_set.id, {}) for pack in packs))
        with blaming("the packs together"):
            catalogue.with_overlay({section: overlay[section] for section in catalogue.standing if section in overlay})
