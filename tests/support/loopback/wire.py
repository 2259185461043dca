"""The small things that every part of Discord's protocol shares: ids, users, requests and refusals."""

import time
from dataclasses import dataclass, field

from discord.utils import DISCORD_EPOCH, snowflake_time

HOST = "127.0.0.1"
TOKEN = "loopback-token-for-tests"
# What the launcher prints for the process that started it.
READY = "loopback: the bot is ready"

_last_id = 0


def snowflake():
    """A new id that carries the present time and is greater than every earlier one."""
    global _last_id
    _last_id = max(_last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH) << 22)
    return _last_id


def timestamp(id):
    return snowflake_time(id).isoformat()


@dataclass(frozen=True)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    bot: bool = False

    def payload(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None, "bot": self.bot}

    def membership(self):
        return {"user": self.payload(), "roles": [], "flags": 0, "joined_at": timestamp(self.id)}


# The application shares its id with its user.
BOT = User("Loopback bot", 1_000_000_000_000_000_000, bot=True)


@dataclass
class Request:
    """One call from the bot. Its status is None until it is answered, and stays so if the connection is dropped."""

    method: str
    path: str
    query: dict
    body: dict | list | None
    files: list
    status: int | None = None
    code: int | None = None


ERRORS = {
    0: (401, "401: Unauthorized"),
    10003: (404, "Unknown Channel"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Refusal(Exception):
    """An error with one of Discord's codes, which even a faultless bot can meet."""

    def __init__(self, code, message=None):
        self.code = code
        self.status, usual = ERRORS[code]
        super().__init__(message or usual)


class Violation(Refusal):
    """A refusal that is the bot's own fault."""
