"""What is frozen for each format: the shape of what is stored, and the questions at which a battle can wait."""

import json
from pathlib import Path

import msgspec

from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.snapshots import StoredBattle, event_type

FROZEN = Path(__file__).parent / "frozen"


def _undescribed(schema, is_names=False):
    if isinstance(schema, dict):
        kept = {key: part for key, part in schema.items() if is_names or key != "description"}
        return {key: _undescribed(part, key == "properties" and not is_names) for key, part in kept.items()}
    return [_undescribed(part) for part in schema] if isinstance(schema, list) else schema


def shape():
    """Defaults are part of it, since a value that equals its default is not written."""
    roots, parts = msgspec.json.schema_components([StoredBattle, list[event_type()], GiveOrder])
    return json.dumps(_undescribed({"stored": list(roots), "$defs": parts}), indent=1, sort_keys=True) + "\n"


def questions(battle):
    found = {f"card: {card.kind}" for card in battle.cards} | {f"phase: {battle.phase}"}
    found |= {"kept order" for unit in battle.units if any(order.later for order in unit.kept)}
    return found | {"trade offer" for unit in battle.units if unit.players and getattr(unit, "hits", None)}


def wanted(game):
    cards = {f"card: {kind}" for kind in game.cards}
    phases = {f"phase: {phase}" for phase in ("set-up", "running", "paused", "ended")}
    return cards | phases | {"kept order"} | ({"trade offer"} if "crisis trade" in game.actions else set())


def incompatibilities(old, new, place=""):
    """Where data of the old shape would no longer be read as it was. Optional fields and new kinds may be added."""
    if isinstance(old, dict) and isinstance(new, dict):
        may_grow = place.endswith(("/properties", "/$defs", "/mapping"))
        for key in old.keys() if may_grow else old.keys() | new.keys():
            yield from incompatibilities(old.get(key), new.get(key), f"{place}/{key}")
    elif place.endswith(("/anyOf", "/enum")) and old and new:
        yield from (f"{place}: {part}" for part in old if part not in new)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from incompatibilities(*pair, f"{place}/{index}")
    elif old != new:
        yield place
