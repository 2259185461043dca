"""A button's id as the text that Discord keeps."""

import zlib
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec

from voidpost.presentation import button_ids, campaign_button_ids
from voidpost.presentation.button_ids import ButtonId
from voidpost_rules.api.basics import Stale

FORM_PREFIX = "?"
NO_BATTLE = 0
"""No stored battle has this id, so only the buttons that need no battle work under it."""
KINDS: list[type[ButtonId]] = [
    kind
    for kind in (vars(button_ids) | vars(campaign_button_ids)).values()
    if isinstance(kind, type) and issubclass(kind, ButtonId) and kind.__struct_config__.tag
]
_ANY_KIND: Any = reduce(or_, KINDS)


def short_key(name: str) -> str:
    """Stands for a name in a button's id, which has no room for a long one and cannot hold a colon."""
    return f"{zlib.crc32(name.encode()):x}"


class UnknownButton(Stale):
    def __init__(self) -> None:
        super().__init__("That button is out of date. Use /turn.")


class CustomId(NamedTuple):
    """A button's whole id."""

    battle: int
    button_id: ButtonId
    opens_form: bool = False
    """The button first opens a form, whose own id is this one without the flag."""

    def __str__(self) -> str:
        fields = (int(field) if isinstance(field, bool) else field for field in msgspec.to_builtins(self.button_id))
        prefix = FORM_PREFIX if self.opens_form else ""
        return prefix + ":".join(map(str, (self.battle, *fields)))

    @classmethod
    def parse(cls, text: str) -> "CustomId":
        battle, *fields = text.removeprefix(FORM_PREFIX).split(":")
        try:
            return cls(int(battle), msgspec.convert(fields, _ANY_KIND, strict=False), text.startswith(FORM_PREFIX))
        except (ValueError, msgspec.ValidationError):
            raise UnknownButton from None
