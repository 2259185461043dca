"""Writes the generated tables of a page, each of which stands between two marker comments."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[1] / "docs"

Rows = Iterator[tuple[object, ...]]
"""A table's heading, then its body."""


def _row(cells: tuple[object, ...]) -> str:
    return f"| {' | '.join(map(str, cells))} |\n"


def _markdown(rows: Rows) -> str:
    heading, *body = rows
    return _row(heading) + "|---" * len(heading) + "|\n" + "".join(map(_row, body))


class Page(NamedTuple):
    path: Path
    tables: Mapping[str, Callable[[], Rows]]

    def read(self) -> str:
        return self.path.read_text(encoding="utf-8")

    def refreshed(self, text: str) -> str:
        """The text, with each table written afresh."""

        def table(marked: re.Match[str]) -> str:
            return f"<!-- table: {marked[1]} -->\n{_markdown(self.tables[marked[1]]())}<!-- end -->"

        return re.sub(r"<!-- table: ([a-z ]+) -->\n.*?<!-- end -->", table, text, flags=re.DOTALL)

    def write(self) -> None:
        self.path.write_text(self.refreshed(self.read()), encoding="utf-8")
