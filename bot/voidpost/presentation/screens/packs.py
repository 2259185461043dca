"""A server's packs: their list, and what one holds."""

from collections.abc import Sequence

from voidpost.presentation.button_ids import ShowPack
from voidpost.presentation.screens.parts import Button, Menu, Screen, pager
from voidpost.presentation.text.markup import bold, clip, escape, lines, paginate, small
from voidpost_rules.api.basics import counted
from voidpost_rules.api.games import RULE_SETS
from voidpost_rules.api.ships import MAX_ENTRIES, MAX_PACKS, Pack

_NAMES_A_LINE = 900
_HOW = (
    "A member with Manage Channels adds or replaces one with /pack file, and takes one off with /pack remove. "
    f"A server keeps {MAX_PACKS} packs of {MAX_ENTRIES} entries."
)
_EXAMPLE = """\
A pack is a TOML file of your own ships, weapons and other entries, such as:
```toml
name = "Rim Rules"

[[hulls]]
name = "Skiff"
based-on = "Shuttle"
edit.max-hp = 19
```"""


def _size(pack: Pack) -> str:
    return counted(len(list(pack.entries())), "entry", "entries")


def pack_list(packs: Sequence[Pack], notice: str = "") -> Screen:
    listing = lines(*(f"- {bold(pack.name)} · {_size(pack)}" for pack in packs))
    return Screen(
        [
            lines(notice, "## Packs", listing or f"This server has none. {_EXAMPLE}"),
            Menu("Look inside a pack", [Button(pack.name, ShowPack(n)) for n, pack in enumerate(packs, 1)]),
            small(_HOW),
        ]
    )


def pack_contents(pack: Pack, at: ShowPack, notice: str = "") -> Screen:
    """An entry that replaces a shipped one is marked, since it changes stock ships too."""
    rows = []
    for rule_set in (rule_set for rule_set in RULE_SETS if rule_set.id in pack.overlays):
        shipped = rule_set.ships.catalogue.names()
        rows.append(f"### {rule_set.title}")
        for section, entries in pack.overlays[rule_set.id].items():
            names = (
                escape(entry["name"]) + (" (replaces ours)" if entry["name"] in shipped else "") for entry in entries
            )
            rows += [f"- **{section}** " + run.replace("\n", ", ") for run in paginate(names, _NAMES_A_LINE)]
    pages = paginate(rows)
    page = at.page % len(pages)
    return Screen(
        [
            lines(f"## {escape(clip(pack.name, 80))} · {_size(pack)}", notice),
            pages[page],
            [*pager(page, len(pages), lambda number: ShowPack(at.number, number)), Button("All packs", ShowPack())],
        ]
    )
