"""Says what would work in the place of a key or a value that a typed table has refused."""

import re
from typing import Any

from msgspec import inspect

from voidpost_rules.core.basics.names import listed, nearest

_MOST_LISTED = 25


def advice(fault: str, kind: type) -> str:
    """`fault` is msgspec's message. The advice is empty where that already says what is expected."""
    what, _, path = fault.partition(" - at `")
    found = _type_at(inspect.type_info(kind), path)
    if isinstance(found, inspect.EnumType):
        return f"Use {listed((str(member.value) for member in found.cls), most=_MOST_LISTED)}."
    if isinstance(found, inspect.LiteralType):
        return f"Use {listed(map(str, found.values))}."
    if not isinstance(found, inspect.StructType):
        return ""
    if what.startswith("Object missing"):
        return f"It needs {listed((field.encode_name for field in found.fields if field.required), 'and')}."
    keys = [field.encode_name for field in found.fields]
    unknown = re.match(r"Object contains unknown field `(.*)`", what)
    if unknown and (near := nearest(keys, unknown[1])):
        return f"Did you mean {near}?"
    return f"Its keys are {listed(keys, 'and', _MOST_LISTED)}."


def _type_at(found: Any, path: str) -> inspect.Type:
    """Follows a path such as `$.hull.class`, `$.effects[0]` or ``key` in `$.modifiers``."""
    for key, index in re.findall(r"\.([\w-]+)|\[([^\]]*)\]", path):
        if key:
            found = next(field.type for field in found.fields if field.encode_name == key)
        elif isinstance(found, inspect.TupleType):
            found = found.item_types[int(index)]
        else:
            found = found.value_type if isinstance(found, inspect.DictType) else found.item_type
        if isinstance(found, inspect.UnionType):
            found = found.types[0]
    return found.key_type if path.startswith("key") else found  # type: ignore[no-any-return]
