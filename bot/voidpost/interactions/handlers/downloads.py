"""Sends a file of any length within Discord's limit: as it is, or compressed, or compressed and in parts."""

import asyncio
import gc
import gzip
import io
import re
import unicodedata
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from voidpost.interactions.request import Request
from voidpost.presentation.screens.parts import Attachment, Block, Screen
from voidpost.presentation.text.markup import small
from voidpost.storage import history
from voidpost.storage.steps import LogEntry, Step
from voidpost_rules.api.basics import MAX_DOWNLOAD, MAX_UNPACKED, Refusal

LONG_LOG = 256 * 2**10
"""Battles whose stored logs have more bytes than this are read one at a time."""
_COMPRESSION = 6
_FULL = 0.9
"""A part is closed at this share of its limits, which leaves room for what the compressor still holds."""
_queues: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakValueDictionary()


def file_name(title: str, ending: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return f"{'-'.join(re.findall('[a-z0-9]+', plain)) or 'battle'}.{ending}"


class Document(Protocol):
    """A file that is written from the log. Each of its parts is a head, the body of some entries, and a tail."""

    def head(self) -> bytes: ...

    def body(self, entry: LogEntry) -> bytes: ...

    def tail(self, last: bool) -> bytes: ...


class Download(NamedTuple):
    file: Attachment
    size: int
    """The file's size in bytes once it is unpacked."""
    number: int
    last: bool

    @property
    def is_part(self) -> bool:
        return self.number > 1 or not self.last

    @property
    def is_compressed(self) -> bool:
        return self.file.name.endswith(".gz")


class _Packer:
    """Writes a document in parts. It always compresses, since the file's size is not known until the end."""

    def __init__(self, document: Document, name: str) -> None:
        self._document, self._name = document, name
        self._number = 0
        self._begin_part()

    def _begin_part(self) -> None:
        self._number += 1
        self._packed = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=_COMPRESSION, mtime=0)
        self._file.write(self._document.head())

    def add(self, entries: list[LogEntry]) -> list[Download]:
        """Returns the parts that these entries have filled."""
        filled = []
        for entry in entries:
            if self._packed.tell() > _FULL * MAX_DOWNLOAD or self._file.tell() > _FULL * MAX_UNPACKED:
                filled.append(self.end_part(last=False))
                self._begin_part()
            self._file.write(self._document.body(entry))
        return filled

    def end_part(self, last: bool = True) -> Download:
        self._file.write(self._document.tail(last))
        size = self._file.tell()
        self._file.close()
        packed = self._packed.getvalue()
        if self._number > 1 or not last:
            stem, _, ending = self._name.rpartition(".")
            file = Attachment(f"{stem}.part{self._number:02}.{ending}.gz", packed)
        elif size > MAX_DOWNLOAD:
            file = Attachment(f"{self._name}.gz", packed)
        else:
            file = Attachment(self._name, gzip.decompress(packed))
        return Download(file, size, self._number, last)


@asynccontextmanager
async def queued_if_long(request: Request, step: Step) -> AsyncIterator[None]:
    async with queued(await history.log_size(request.bot.database, step.battle_id) > LONG_LOG):
        yield


@asynccontextmanager
async def queued(is_long: bool) -> AsyncIterator[None]:
    """Each long file holds megabytes until it is sent, and a whole table may ask at once."""
    if not is_long:
        yield
        return
    async with _queues.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        free_sent_files()
        yield


def free_sent_files() -> None:
    """A sent message's components refer to each other, so its file stays in memory until a full collection."""
    gc.collect()


async def send(
    request: Request, step: Step, document: Document, name: str, caption: Callable[[Download], list[Block]]
) -> None:
    """Each part is sent as soon as it is full, and then let go. `caption` gives the first one's other blocks."""

    async def show(download: Download) -> None:
        if download.number == 1:
            told, *others = caption(download)
            await request.show(Screen([told, download.file, *others, _note(download)]))
        elif not await request.follow_up(Screen([download.file, _note(download)])):
            raise Refusal(f"Discord would not take part {download.number} of that file. Ask for it again.")

    ticker = request.start_ticker("Writing the file")
    async with queued_if_long(request, step):
        packer = await request.run_in_worker(lambda: _Packer(document, name))
        async for page in history.pages(request.bot.database, step):
            filled = await request.run_in_worker(partial(packer.add, page))
            ticker.share = page[-1].number / step.number
            while filled:
                await show(filled.pop(0))
                free_sent_files()
        await show(await request.run_in_worker(packer.end_part))


def _note(download: Download) -> str:
    if download.is_part:
        return small(f"Part {download.number}, {'the last' if download.last else 'with more to come'}.")
    return small("It is compressed with gzip, to fit in one upload.") if download.is_compressed else ""
