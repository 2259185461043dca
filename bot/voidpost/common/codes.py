"""The codes in which Discord sends a typed mention, channel, emoji or link, and the words that take their place."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

CODE = re.compile(
    r"""
    <@!?(?P<user>[0-9]{1,20})>
    | <@&(?P<role>[0-9]{1,20})>
    | <\#(?P<channel>[0-9]{1,20})>
    | <a?(?P<emoji>:\w{1,32}:)[0-9]{1,20}>
    | <(?P<command>/[-\w' ]{1,100}):[0-9]{1,20}>
    | <t:(?P<time>[0-9]{1,11})(?::[a-zA-Z])?>
    | https?://(?:\w+\.)?discord(?:app)?\.com/channels/(?:[0-9]+|@me)/(?P<link>[0-9]{1,20})(?:/[0-9]+)?
    | (?P<url>https?://(?:\w+\.)?discord(?:app)?\.(?:com|net)/[\w/-]*[0-9]{15,}(?:[\w/.?&=%-]*\w)?)
    """,
    re.VERBOSE,
)
_UNNAMED = {"user": "@someone", "role": "@a role", "channel": "#a channel", "link": "#a channel"}


def replace_codes(text: str, names: Mapping[int, str] | None = None) -> str:
    """`names` has the people, roles and channels that are known, by id."""
    return CODE.sub(lambda code: _as_words(code, names or {}), text)


def replace_codes_in_json(data: bytes) -> bytes:
    """No code or replacement has a character that JSON escapes."""
    if b"<" not in data and b"discord" not in data:
        return data
    return replace_codes(data.decode()).encode()


def _as_words(code: re.Match[str], names: Mapping[int, str]) -> str:
    kind = code.lastgroup or ""
    if kind in _UNNAMED:
        name, unnamed = names.get(int(code[kind])), _UNNAMED[kind]
        return unnamed[0] + name.removeprefix("@") if name else unnamed
    if kind == "time":
        return f"{datetime.fromtimestamp(int(code[kind]), UTC):%Y-%m-%d %H:%M} UTC"
    return "(a Discord link)" if kind == "url" else code[kind]
