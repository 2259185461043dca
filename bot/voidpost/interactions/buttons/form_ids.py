"""The id of an open form, which remembers what the form showed so that only its user's changes are applied.

Each opening gets a new id, because Discord's phone apps show a form's first values again when its id repeats.
"""

import secrets
import zlib
from typing import NamedTuple, Self

from voidpost.presentation.custom_id import CustomId
from voidpost.presentation.screens.parts import Form

MAX_ID = 100
_MARK = "~"


def _checksum(name: str, value: str) -> str:
    """Blind to spacing, which Discord's apps may trim."""
    text = " ".join([name, *value.split()])
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


class FormId(NamedTuple):
    custom_id: str
    """The id of the button that opened the form."""
    nonce: str = ""
    checksums: tuple[str, ...] = ()
    """A checksum of each field as it was shown."""

    @classmethod
    def new(cls, form: Form, custom_id: CustomId) -> Self:
        """An order button's id can fill the whole id. Its form starts empty, so it needs nothing else."""
        plain = str(custom_id._replace(opens_form=False))
        checksums = tuple(_checksum(field.name, field.value) for field in form.fields)
        candidates = (cls(plain, secrets.token_hex(4), checksums), cls(plain, secrets.token_hex(4)))
        return next((form_id for form_id in candidates if len(str(form_id)) <= MAX_ID), cls(plain))

    @classmethod
    def parse(cls, text: str) -> Self:
        """A button's id reads as a form id with no nonce or checksums."""
        if not text.startswith(_MARK):
            return cls(text)
        head, _, custom_id = text.removeprefix(_MARK).partition(_MARK)
        nonce, *checksums = head.split(".")
        return cls(custom_id, nonce, tuple(checksums))

    def __str__(self) -> str:
        if not self.nonce:
            return self.custom_id
        return _MARK + ".".join([self.nonce, *self.checksums]) + _MARK + self.custom_id

    def changed(self, fields: dict[str, str]) -> dict[str, str]:
        """The fields that differ from what the form showed."""
        return {name: value for name, value in fields.items() if _checksum(name, value) not in self.checksums}
