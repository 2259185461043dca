"""What is frozen for each format: the shape of what is stored, and the questions at which a battle can wait."""

import json
from pathlib import Path

import msgspec

from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.events import Event
from voidpost_rules.snapshots import StoredBattle

FROZEN = Path(__file__).parent / "frozen"


def _undescribed(schema, is_names=False):
    if isinstance(schema, dict):
        kept = {key: part for key, part in schema.items() if is_names or key != "description"}
        return {key: _undescribed(part, key == "properties" and not is_names) for key, part in kept.items()}
    return [_undescribed(part) for part in schema] if isinstance(schema, list) else schema


def shape():
    """Defaults are part of it, since a value that equals its default is not written."""
    roots, parts = msgspec.json.schema_components([StoredBattle, list[Event], GiveOrder])
    return json.dumps(_undescribed({"stored": list(roots), "$defs": parts}), indent=1, sort_keys=True) + "\n"


def questions(battle):
    found = {f"card: {card.kind}" for card in battle.cards} | {f"phase: {battle.phase}"}
    found |= {"kept order" for unit in battle.units if any(order.later for order in unit.kept)}
    return found | {"trade offer" for unit in battle.units if unit.players and getattr(unit, "hits", None)}


def wanted(game):
    cards = {f"card: {kind}" for kind in game.cards}
    phases = {f"phase: {phase}" for phase in ("set-up", "running", "paused", "ended")}
    return cards | phases | {"kept order"} | ({"trade offer"} if "crisis trade" in game.actions else set())
