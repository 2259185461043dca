"""What the simulated Discord must remember over a restart: its clock, and the channel's last messages."""

import asyncio
import time
from pathlib import Path
from typing import NamedTuple

import click
import msgspec
from simcord.backend import Backend
from simcord.backend.models import Message

KEPT_MESSAGES = 300
SAVE_SECONDS = 0.5
_RESTART_GAP = 60
"""Ids are made from the clock, so it starts later than it stopped, and none is given out twice."""


class _Upload(NamedTuple):
    id: int
    name: str
    data: bytes


class _Saved(msgspec.Struct):
    now: float
    messages: list[Message] = []
    uploads: list[_Upload] = []


class History:
    def __init__(self, path: Path, backend: Backend, channel: int) -> None:
        self._path, self._backend, self._channel = path, backend, channel
        self._messages = backend.messages[channel]

    def restore(self) -> None:
        """Comes before the bot starts. No time passes at a table that is closed, so no deadline is missed."""
        saved = self._read()
        self._backend.advance_clock(max(saved.now - self._backend.clock.now().timestamp(), 0) + _RESTART_GAP)
        self._messages.update((message.id, message) for message in saved.messages)
        for upload in saved.uploads:
            self._backend.cdn.store_attachment(upload.id, self._channel, upload.name, upload.data, None)
        self.save()

    def _read(self) -> _Saved:
        try:
            return msgspec.msgpack.decode(self._path.read_bytes(), type=_Saved)
        except FileNotFoundError:
            return _Saved(time.time())
        except msgspec.DecodeError:
            raise click.ClickException(
                f"{self._path} cannot be read. Delete it to go on with an empty channel, or add --fresh."
            ) from None

    def save(self) -> None:
        messages = [self._messages[number] for number in sorted(self._messages)[-KEPT_MESSAGES:]]
        uploads = [
            _Upload(int(attachment["id"]), attachment["filename"], data)
            for message in messages
            for attachment in message.attachments
            if (data := self._backend.cdn.get(attachment["url"])) is not None
        ]
        partial = self._path.with_suffix(".partial")
        partial.write_bytes(msgspec.msgpack.encode(_Saved(self._backend.clock.now().timestamp(), messages, uploads)))
        partial.replace(self._path)

    async def save_changes(self) -> None:
        """Runs until it is cancelled. The simulator's logs tell of a change, and would otherwise grow without end."""
        while True:
            await asyncio.sleep(SAVE_SECONDS)
            if self._backend.transcript:
                self._backend.transcript.clear()
                self._backend.http_requests.clear()
                self.save()
