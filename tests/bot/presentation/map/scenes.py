"""Scenes for the map's tests."""

import io
import random

from PIL import Image

from voidpost.presentation.map import draw
from voidpost.presentation.map.scene import Deck, Feature, Picker, Place, Scene, Threat, Token, Tracer, Trail, Trooper
from voidpost.presentation.map.terrain import COLOURS
from voidpost_rules.core.basics.grid import FACINGS, Facing, Pose, Silhouette, Size, Square
from voidpost_rules.intrepid.display import SHIELDS, WINGMEN
from voidpost_rules.swn.display import CRISES, ESCAPE

BOARD = Size(24, 18)


_BADGES = {"shields": SHIELDS, "crises": CRISES, "wingmen": WINGMEN, "escape": ESCAPE}


def _with_badges(state):
    """A state may give a badge's count by its name in `_BADGES`."""
    badges = tuple((badge, int(state[name])) for name, badge in _BADGES.items() if state.get(name))
    return {name: value for name, value in state.items() if name not in _BADGES} | {"badges": badges}


def token(callsign="KES", at="H9", **state):
    plain = {"name": "Kestrel", "side": 0, "silhouette": Silhouette.CORVETTE, "facing": Facing.N, "hp": 20}
    return Token(callsign, square=Square.parse(at), max_hp=20, **plain | _with_badges(state))


def battle(*tokens, **details):
    plain = {"title": "Ambush", "caption": "Round 1", "size": BOARD, "sides": ("Traders", "Raiders")}
    return Scene(tokens=tokens, **plain | details)


def picture(scene):
    return Image.open(io.BytesIO(draw(scene))).convert("RGB")


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def random_battle(seed):
    """Anything from a duel on an open board to 150 units in a corner, in every state."""
    dice = random.Random(seed)
    size = Size(dice.randint(6, 52), dice.randint(6, 52))
    spread, sides = dice.choice((3, 8, 14, 52)), dice.choice((2, 3, 11))

    def square():
        return Square(dice.randrange(min(spread, size.width)), dice.randrange(min(spread, size.height)))

    def unit(number):
        flags = (
            "vague",
            "shields",
            "has_player",
            "crash_stopped",
            "boarded",
            "owes_order",
            "wreck",
            "just_lost",
            "surrendered",
        )
        state = {flag: dice.random() < 0.15 for flag in (*flags, "hidden")}
        state |= {count: dice.choice((0, 0, 0, 1, 3)) for count in ("temporary_hp", "crises", "wingmen", "escape")}
        kind, facing, most = dice.choice(list(Silhouette)), dice.choice(FACINGS), dice.choice((1, 8, 120))
        name, hp = "W" * dice.randint(1, 40), dice.randint(0, most)
        return Token(
            f"WAM{number}", name, dice.randrange(sides), kind, square(), facing, hp, most, **_with_badges(state)
        )

    tokens = tuple(map(unit, range(dice.choice((2, 4, 12, 12, 20, 40, 150)))))
    pairs = [dice.sample(tokens, 2) for _ in range(5)]
    reach = frozenset(square() for _ in range(30))
    picker = Picker(reach, reach, reach, reach, (Pose(square(), Facing.E),))
    floor = frozenset(Square(x, y) for x in range(dice.randint(2, 9)) for y in range(3))
    troopers = tuple(Trooper(f"MAR{n}", n % 2, Square(1, 1), n, 4 + n * 9, n > 1, n > 0) for n in range(4))
    focus = dice.choice((None, "WAM0"))
    return Scene(
        "Ambush",
        "Round 1",
        size,
        tuple(f"Side {number}" for number in range(sides)),
        tokens,
        trails=tuple(Trail(a.side, (a.square, b.square)) for a, b in pairs[:2]),
        tracers=tuple(
            Tracer(a.callsign, b.callsign, a.side, a.square, b.square, dice.random() < 0.6, dice.choice((None, 0, 12)))
            for a, b in pairs
        ),
        features=tuple(
            Feature(kind, "Mark", square(), dice.choice((0, 1, 9)), dice.random() < 0.5) for kind in COLOURS
        ),
        decks=(Deck("Kestrel", "WAM0", floor, Square(0, 1), max(floor), troopers),) * (dice.random() < 0.3),
        focus=focus,
        dangers=frozenset({"WAM1"} if focus else ()),
        threats=(Threat("WAM1", "WAM0", "Torpedo run"),),
        places=(Place("Hold this", square(), dice.choice((0, 2))),),
        whole_board=dice.random() < 0.2,
        picker=picker if focus and dice.random() < 0.5 else None,
    )
