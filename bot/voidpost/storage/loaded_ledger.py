"""The ledger of a campaign that comes from a file. It is held compressed until the whole file has proved sound."""

import zlib
from collections.abc import Iterable
from itertools import islice

import msgspec
from sqlalchemy import bindparam, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage.tables import ledger
from voidpost_rules.api.campaigns import Entry
from voidpost_rules.api.engine import FORMAT

_PAGE = 100


class LoadedLedger:
    """None of its entries can be undone, since a file's word is not taken for what they changed."""

    def __init__(self, dated: Iterable[tuple[int, Entry]]) -> None:
        self._pages: list[bytes] = []
        self._undone: list[dict[str, int]] = []
        remaining = iter(dated)
        while page := list(islice(remaining, _PAGE)):
            rows = [{"number": entry.number, "at": at, "data": msgspec.json.encode(entry)} for at, entry in page]
            self._pages.append(zlib.compress(msgspec.msgpack.encode(rows), 1))
            self._undone += [{"undone": n, "undone_by": entry.number} for _, entry in page for n in entry.undoes]

    async def store(self, connection: AsyncConnection, campaign_id: int) -> None:
        add = insert(ledger).values(campaign=campaign_id, format=FORMAT)
        for page in self._pages:
            await connection.execute(add, msgspec.msgpack.decode(zlib.decompress(page)))
        if self._undone:
            one = update(ledger).where(ledger.c.campaign == campaign_id, ledger.c.number == bindparam("undone"))
            await connection.execute(one, self._undone)
