"""What is frozen for each format: the shape of what is stored, and the questions at which a battle can wait."""

import json
from pathlib import Path

import msgspec

from voidpost_rules.campaigns.ledger import Entry
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.snapshots import battle_type, event_type

FROZEN = Path(__file__).parent / "frozen"
NEWEST_FROZEN = max(int(path.stem.removeprefix("format-")) for path in FROZEN.glob("format-*.sqlite"))
"""`FORMAT`, or the one before it while that is being worked on."""


def _undescribed(schema, is_names=False):
    if isinstance(schema, dict):
        kept = {key: part for key, part in schema.items() if is_names or key != "description"}
        return {key: _undescribed(part, key == "properties" and not is_names) for key, part in kept.items()}
    return [_undescribed(part) for part in schema] if isinstance(schema, list) else schema


def shape():
    """Defaults are part of it, since a value that equals its default is not written."""
    roots, parts = msgspec.json.schema_components([battle_type(), list[event_type()], GiveOrder, Campaign, Entry])
    return json.dumps(_undescribed({"stored": list(roots), "$defs": parts}), indent=1, sort_keys=True) + "\n"


def questions(battle):
    found = {f"card: {card.kind}" for card in battle.cards} | {f"phase: {battle.phase}"}
    found |= {"kept order" for unit in battle.units if any(order.later for order in unit.kept)}
    return found | {"trade offer" for unit in battle.units if unit.players and getattr(unit, "hits", None)}


def wanted(game):
    cards = {f"card: {kind}" for kind in game.cards}
    phases = {f"phase: {phase}" for phase in ("set-up", "running", "paused", "ended")}
    return cards | phases | {"kept order"} | ({"trade offer"} if "crisis trade" in game.actions else set())


def incompatibilities(old, new):
    """The fields, by their old names, whose data would no longer be read as it was.

    Optional fields and new kinds may be added. References are followed, so a class's name does not count.
    """
    compared = set()

    def resolve(schema, shape):
        return shape["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def options(schema, shape):
        """Those of a union, each by its tag, or else by its JSON type."""
        schema = resolve(schema, shape)
        if "anyOf" in schema:
            return {key: part for option in schema["anyOf"] for key, part in options(option, shape).items()}
        fields = schema.get("properties", {})
        tags = (fields[name]["enum"][0] for name in ("type", "kind") if "enum" in fields.get(name, {}))
        enum_type = "string" if isinstance(schema.get("enum", [0])[0], str) else "integer"
        return {next(tags, schema.get("type", enum_type)): schema}

    def compare(before, after, place):
        if "default" in before and before["default"] != after.get("default", ...):
            yield place
        later = options(after, new)
        for key, option in options(before, old).items():
            if key not in later:
                yield option.get("title", place) if "properties" in option else place
            elif (pair := (id(option), id(later[key]))) not in compared:
                compared.add(pair)
                yield from compare_parts(option, later[key], option.get("title", place))

    def compare_parts(before, after, place):
        if "enum" in after and ("enum" not in before or set(before["enum"]) - set(after["enum"])):
            yield place
        yield from (f"{place}.{name}" for name in after.get("required", []) if name not in before.get("required", []))
        for name, field in before.get("properties", {}).items():
            kept = after.get("properties", {}).get(name)
            yield from compare(field, kept, f"{place}.{name}") if kept is not None else [f"{place}.{name}"]
        for key in ("items", "additionalProperties"):
            if isinstance(before.get(key), dict):
                yield from compare(before[key], after[key], place) if after.get(key) else [place]
        tuples = before.get("prefixItems", []), after.get("prefixItems", [])
        if len(tuples[0]) > len(tuples[1]) or after.get("minItems", 0) > before.get("minItems", 0):
            yield place
        for items in zip(*tuples, strict=False):
            yield from compare(*items, place)

    return {place for roots in zip(old["stored"], new["stored"], strict=True) for place in compare(*roots, "")}


def lost(written, read, place=""):
    """Where plain data holds something that is missing or changed once it has been decoded."""
    if isinstance(read, msgspec.Struct):
        config, fields = read.__struct_config__, msgspec.structs.asdict(read)
        read = fields.values() if config.array_like else {**fields, config.tag_field: config.tag}
    if isinstance(written, dict):
        parts = {str(key): part for key, part in read.items()}
        for key, part in written.items():
            yield from lost(part, parts[key], f"{place}.{key}") if key in parts else [f"{place}.{key}"]
    elif isinstance(written, list):
        for pair in zip(written, read, strict=False):
            yield from lost(*pair, place)
    elif written != read:
        yield place
