"""Tables that many tests of the turn flow begin from. Blue's Kestrel has the first turn, against Red's Warden."""

from tests.support.table import Table
from voidpost_rules.core.commands.settings import Configure


def set_up(rules="swn", seed=None, **seats):
    """`Ann="gunnery"` seats Ann aboard Kestrel. On a grid the two face each other, six squares apart."""
    table = Table(rules, seed=seed)
    blue, red = ({"at": "E9", "facing": "E"}, {"at": "K9", "facing": "W"}) if table.game.grid else ({}, {})
    table.add("Free Merchant", "Blue", "Kestrel", **blue)
    table.add("Patrol Boat", "Red", "Warden", **red)
    for who, seat in seats.items():
        table.join(who, "Kestrel", seat)
    return table


def duel(rules="swn", first="Blue", seed=None, settings=None, **seats):
    table = set_up(rules, seed, **seats)
    table.gm(Configure(**settings or {}))
    table.start(first)
    return table
