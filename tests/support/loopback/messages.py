"""A stored message: what a person reads in it, and how it travels."""

import copy
import json
import mimetypes
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from . import limits
from .components import BUTTON, SELECTS, TEXT, media, walk
from .wire import BOT, snowflake, timestamp

EPHEMERAL, LOADING, SILENT, V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15


class Button(NamedTuple):
    label: str | None
    custom_id: str | None
    disabled: bool


@dataclass(frozen=True)
class File:
    """A file that the bot sent, or that a member uploads."""

    name: str
    data: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)


class Attachments:
    """The file host: serves each file whose address has been given out."""

    def __init__(self, url):
        self.url = url
        self.files = {}

    def publish(self, file):
        self.files[file.id] = file
        url = f"{self.url}/attachments/{file.id}"
        return {
            "id": str(file.id),
            "filename": file.name,
            "size": len(file.data),
            "content_type": mimetypes.guess_type(file.name)[0],
            "url": url,
            "proxy_url": url,
        }


class Message:
    """One of the bot's messages. Edits show in place; `snapshot()` keeps it as it is now."""

    def __init__(self, channel, flags=0):
        self.id = snowflake()
        self.channel = channel
        self.flags = flags
        self.content = ""
        self.embeds, self.components, self.files = [], [], []
        self.allowed_mentions = self.nonce = self.edited = None
        self.posted_at = time.perf_counter()

    def __repr__(self):
        return f"<Message {self.text!r} {[button.label for button in self.buttons]}>"

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def v2(self):
        return bool(self.flags & V2)

    @property
    def text(self):
        texts = [part["content"] for part in walk(self.components) if part["type"] == TEXT]
        return "\n".join(filter(None, [self.content, *texts]))

    @property
    def buttons(self):
        return [
            Button(part.get("label"), part.get("custom_id"), part.get("disabled", False))
            for part in walk(self.components)
            if part["type"] == BUTTON
        ]

    @property
    def mentioned(self):
        """The ids of those whom it both mentions and is allowed to."""
        allowed = map(int, (self.allowed_mentions or {}).get("users", ()))
        return [user for user in allowed if f"<@{user}>" in self.text]

    @property
    def selects(self):
        return [part for part in walk(self.components) if part["type"] in SELECTS]

    def snapshot(self):
        """The message on a screen that misses later edits, for clicking a stale button."""
        return copy.copy(self)

    def write(self, body, uploads):
        """Take the fields that the body names, or change nothing if the result would break a limit."""
        self.channel.admit_uploads(uploads)
        draft = self.snapshot()
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                setattr(draft, key, body[key] or empty)
        kept = {int(entry["id"]) for entry in body.get("attachments") or ()}
        draft.files = [file for file in self.files if "attachments" not in body or file.id in kept] + uploads
        draft.flags = self.flags & ~LOADING | body.get("flags", 0) & ~EPHEMERAL
        draft.allowed_mentions = body.get("allowed_mentions")
        limits.check_message(draft)
        vars(self).update(vars(draft))

    def edit(self, body, uploads):
        is_ping = bool(self.content)
        self.write(body, uploads)
        if is_ping and self.v2:
            # A post that pings is not there to be read until its plain line has been edited into it.
            self.posted_at = time.perf_counter()
        self.edited = timestamp(snowflake())
        self.channel.changed()

    def payload(self):
        attachments = [self.channel.guild.attachments.publish(file) for file in self.files]
        hosted = {f"attachment://{entry['filename']}": entry for entry in attachments}
        components = json.loads(json.dumps(self.components))
        for number, part in enumerate(walk(components), 1):
            part.setdefault("id", number)
            for item in media(part):
                if entry := hosted.get(item["url"]):
                    item.update(url=entry["url"], proxy_url=entry["url"], attachment_id=entry["id"])
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.payload(),
            "timestamp": timestamp(self.id),
            "edited_timestamp": self.edited,
            "flags": self.flags,
            "pinned": False,
            "content": self.content,
            "embeds": self.embeds,
            "components": components,
            "attachments": attachments,
        }
