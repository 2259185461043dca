"""`voidpost`, with its waits shortened, a clock that a test can move, and places where it kills itself.

TUNING holds settings as JSON, such as {"voidpost.delivery.queue:SEND_TIMEOUT": 1}. Beside the database, a file named
`later` holds seconds to add to the clock, and one named for a tripwire arms it once. Maps are blank unless
PICTURES is set.
"""

import json
import os
import signal
from importlib import import_module
from pathlib import Path

from tests.support.shortcuts import BLANK_PICTURES, patched
from voidpost import cli
from voidpost.refereeing.referee import Referee
from voidpost.runtime.client import Voidpost
from voidpost.storage import battles, outbox, reminders

BRISK = {
    "voidpost.delivery.queue:LONGEST_WAIT": 60,
    "voidpost.delivery.queue:FIRST_RETRY": 0.02,
    "voidpost.runtime.restarts:FREE_STARTS": 10_000,
    "voidpost.interactions.rate_limit:COMMANDS": 10_000,
    "voidpost.interactions.rate_limit:QUEUE": 10_000,
    "voidpost.interactions.rate_limit:BURST": 10_000,
}


def _trip(wire):
    if wire.exists():
        wire.unlink()
        os.kill(os.getpid(), signal.SIGKILL)


def _wire(owner, name, before, after):
    real = getattr(owner, name)

    async def wired(*arguments, **options):
        _trip(before)
        result = await real(*arguments, **options)
        _trip(after)
        return result

    setattr(owner, name, wired)


def main():
    folder = Path(os.environ["VOIDPOST_DATABASE"]).parent
    for setting, value in (BRISK | json.loads(os.environ["TUNING"])).items():
        module, name = setting.split(":")
        assert hasattr(import_module(module), name), setting
        setattr(import_module(module), name, value)
    _wire(battles, "append", folder / "before the write", folder / "before the commit")
    _wire(Referee, "_commit", folder / "before the transaction", folder / "after the commit")
    _wire(outbox, "delivered", folder / "before the record", folder / "after the record")
    _wire(reminders, "finish", folder / "before the reminder's record", folder / "after the reminder's record")
    now, later = Voidpost.now, folder / "later"
    Voidpost.now = lambda bot: now(bot) + (float(later.read_text()) if later.exists() else 0)
    with patched({} if os.environ["PICTURES"] else BLANK_PICTURES):
        cli.main()
