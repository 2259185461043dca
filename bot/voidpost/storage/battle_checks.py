"""Whether every unfinished battle can be read. For `voidpost doctor`."""

from pathlib import Path

from voidpost.storage.checks import Unusable, read_only
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.engine import Unreadable

_MOST_NAMED = 5
_ADVICE = "No other is affected. Put a backup in place with voidpost restore, or have a GM open another there."
_UNFINISHED = """
    SELECT channel, id, number, snapshot, events FROM battles JOIN steps ON battle = id AND number = step
    WHERE ended_at IS NULL AND id IN (SELECT max(id) FROM battles GROUP BY channel)
"""


def check_battles(path: Path) -> str:
    """It may run beside the bot."""
    with read_only(path) as connection:
        readable = {channel: _is_readable(Step(*row)) for channel, *row in connection.execute(_UNFINISHED)}
    if faulty := [str(channel) for channel, is_readable in readable.items() if not is_readable]:
        raise Unusable(f"The battle in channel {listed(faulty, 'and', most=_MOST_NAMED)} cannot be read. {_ADVICE}")
    return f"{counted(len(readable), 'unfinished battle')} can be read." if readable else ""


def _is_readable(step: Step) -> bool:
    try:
        return step.battle is not None
    except Unreadable:
        return False
