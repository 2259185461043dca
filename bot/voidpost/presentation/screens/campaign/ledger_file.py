"""A campaign's ledger as CSV, in as many files as Discord's limit calls for."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime

from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.ledger import maker_of, seen_entries, title_of
from voidpost.storage.campaigns import StoredEntry
from voidpost_rules.api.basics import MAX_DOWNLOAD
from voidpost_rules.api.campaigns import Line

_HEADING = "entry,date,day,what,item,credits,balance,by,reason\r\n".encode("utf-8-sig")
"""Without the byte-order mark, Excel would not read the file as UTF-8."""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_VALUE = re.compile(rf"(?=.*\d)(?:[\d\s.,:/%$€£()e+-]|[ap]m|{_MONTH})+|true|false", re.IGNORECASE)
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])")
"""Where the list separator is a semicolon, a spreadsheet begins a cell after each."""


def _as_text(text: str) -> str:
    """A spreadsheet runs a formula and converts a number or a date, unless an apostrophe comes first."""
    return f"'{text}" if _VALUE.fullmatch(text) else _FORMULA.sub("'", text)


def csv_rows(view: CampaignView, stored: list[StoredEntry], numbers: Iterator[int]) -> Iterator[bytes]:
    """Each entry's rows together: one for each of its lines, or one if it has none. The first has its reason.

    Entries take their numbers from `numbers`, since a gap in their own would show where a secret one is.
    """
    for entry, at, *_ in seen_entries(view, stored):
        number = next(numbers)
        file = io.StringIO()
        writer = csv.writer(file)
        date = datetime.fromtimestamp(at, UTC).date()
        balance = entry.balance - entry.credits
        title, maker, reason = map(_as_text, (title_of(view, entry), maker_of(view, entry), entry.reason))
        for text, credits in entry.lines or [Line("", 0)]:
            balance += credits
            writer.writerow((number, date, entry.day, title, _as_text(text), credits, balance, maker, reason))
            reason = ""
        yield file.getvalue().encode()


class CsvParts:
    """Each part is a whole CSV file, with the heading."""

    def __init__(self) -> None:
        self._part = bytearray(_HEADING)

    def add(self, rows: Iterator[bytes]) -> bytes | None:
        """Takes rows until a part is full, and returns that part. None once it has taken them all."""
        for row in rows:
            if len(self._part) + len(row) > MAX_DOWNLOAD:
                full, self._part = self._part, bytearray(_HEADING + row)
                return bytes(full)
            self._part += row
        return None

    def last(self) -> bytes:
        return bytes(self._part)
