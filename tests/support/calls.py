"""Functions for worker processes, which can call only what they can import."""

import os
import time

from voidpost_rules.core.basics.refusals import Refusal


def refuse():
    raise Refusal("There is no such mission.")


def die(path, times):
    """Ends its process the first few times that it is called, and then returns how often it has been."""
    with path.open("a") as file:
        file.write("x")
    calls = len(path.read_text())
    if calls <= times:
        os._exit(1)
    return calls


def hang(path):
    """Leaves its process's id in the file."""
    path.with_suffix(".new").write_text(str(os.getpid()))
    path.with_suffix(".new").rename(path)
    time.sleep(60)
