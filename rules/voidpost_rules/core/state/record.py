"""The base of every stored type."""

from typing import Self

import msgspec
from msgspec import Struct


class Record(Struct, omit_defaults=True, gc=False):
    """Part of a stored battle. Defaults are left out when it is written, so they belong to the format.

    What can be stored has no cycles, so the garbage collector need not watch it.
    """

    def copy(self) -> Self:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(self), type=type(self))
