"""One line of the doctor's report."""

from typing import NamedTuple

import discord


class Finding(NamedTuple):
    passed: bool
    subject: str
    text: str
    """What passed, or what to do."""

    def __str__(self) -> str:
        return f"{'ok' if self.passed else 'FAIL':<5} {self.subject}: {self.text}"


def describe(error: Exception) -> str:
    """A failed request, and what to do where nothing more is known."""
    if isinstance(error, discord.HTTPException):
        reason = error.text if error.code else error.response.reason
        return f"Discord answered {error.status} ({error.code}: {reason}). Try again in a few minutes."
    if isinstance(error, discord.RateLimited):
        return f"Discord is limiting the bot's requests. Try again in {error.retry_after:.0f} seconds."
    return f"Could not reach Discord ({type(error).__name__}). Check this machine's network, and try again."
