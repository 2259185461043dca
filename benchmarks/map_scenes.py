"""Real battles and stand-in art, by which the map is judged: in its benchmark, its gallery and its tests."""

import io
import random
from dataclasses import replace

from PIL import Image, ImageDraw, ImageOps

from benchmarks.battles import OURS, set_up
from tests.support.table import actor
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.map.scene import Art
from voidpost.presentation.map.sky import clouds
from voidpost.presentation.screens.pictures import scene
from voidpost_rules.core.commands.lifecycle import Resume
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.registry import GAMES

GRID_GAMES = [game for game in GAMES.values() if game.grid]
BACKGROUNDS = ("dark", "bright", "busy")


def turns(ships, seed, count=6):
    """Ann's view of a battle that the autopilot plays, after each of its first turns in which shots are fired."""
    table = set_up(GRID_GAMES[seed % len(GRID_GAMES)], ships, seed)
    table.start(first="Red")
    while count and table.battle.phase is not Phase.ENDED:
        if table.battle.phase is Phase.PAUSED:
            table.gm(Resume())
        table.play_turn()
        if table.battle.told.flashes:
            count -= 1
            yield BattleView.at(table.steps[-1], actor("Ann").user)


def own_ship(view):
    return next(unit for unit in view.ships if unit.name == OURS)


def scenes(ships, seed, count=6):
    return [scene(view) for view in turns(ships, seed, count)]


def _art(key, image, kind):
    file = io.BytesIO()
    image.save(file, kind)
    return Art(key, file.getvalue())


def background(kind, seed=0):
    """Like a photograph: clouds with a camera's grain, dark or bright; or a heap of loud shapes."""
    dice, size = random.Random(seed), (1280, 960)
    shades = ((0, 0, 6), (150, 90, 60), (10, 24, 50)) if kind == "dark" else ((70, 140, 230), "white", (240, 226, 200))
    image = ImageOps.colorize(clouds(dice, 512).resize(size), *shades)
    pen = ImageDraw.Draw(image)
    for _ in range(2500 if kind == "busy" else 0):
        centre = dice.randrange(size[0]), dice.randrange(size[1])
        pen.circle(centre, dice.randint(3, 36), tuple(dice.randbytes(3)), dice.choice(("white", "black")), 2)
    grain = Image.frombytes("RGB", size, dice.randbytes(3 * size[0] * size[1]))
    return _art(f"{kind} {seed}", Image.blend(image, grain, 0.07), "JPEG")


def ship_art(key):
    """A cut-out of a ship, different for each key, with its bow at the top."""
    dice, image = random.Random(key), Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(image)
    for width in (110, 60, 26):
        half = [(dice.randint(width // 3, width) * y // 250, y) for y in range(250, width, -40)]
        outline = [(128, width), *((128 + x, y) for x, y in half[::-1]), *((128 - x, y) for x, y in half)]
        pen.polygon(outline, tuple(dice.randint(90, 240) for _ in range(3)), "black", 3)
    return _art(key, image, "PNG")


def with_art(shown, behind, battle=""):
    """The scene with that background, and art of its own on every ship."""
    tokens = tuple(replace(token, art=ship_art(f"{battle} {token.callsign}")) for token in shown.tokens)
    return replace(shown, background=behind, tokens=tokens)
