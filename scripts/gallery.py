"""Draws a gallery of example maps, at full size and as a phone shows them."""

import argparse
import random
from dataclasses import replace
from pathlib import Path

from PIL import Image

from voidpost.presentation.map import animate, draw
from voidpost.presentation.map.plan import Damage, Plan, Station, draw_plan
from voidpost.presentation.map.scene import Deck, Feature, Picker, Place, Scene, Threat, Token, Tracer, Trail, Trooper
from voidpost_rules.core.basics.grid import FACINGS, Arc, Facing, Pose, Reach, Silhouette, Size, Square, Terrain
from voidpost_rules.intrepid.display import SHIELDS, WINGMEN
from voidpost_rules.swn.display import CRISES, ESCAPE

PHONE = 400
BOARD = Size(24, 18)
SIDES = ("Free Traders", "Raiders", "Customs Patrol", "Pilgrims")
at = Square.parse


def unit(callsign: str, name: str, side: int, silhouette: str, pose: str, hp: int = 20, most: int = 20) -> Token:
    square, facing = pose.split()
    return Token(callsign, name, side, Silhouette(silhouette), at(square), Facing[facing], hp, most)


def shot(shooter: Token, target: Token, damage: int) -> Tracer:
    return Tracer(shooter.callsign, target.callsign, shooter.side, shooter.square, target.square, damage > 0, damage)


def flown(side: int, squares: str) -> Trail:
    return Trail(side, tuple(map(at, squares.split())))


def duel() -> Scene:
    kestrel = replace(unit("KES", "Kestrel", 0, "corvette", "J10 NE", 31, 40), badges=((SHIELDS, 1),), owes_order=True)
    fang = replace(unit("GRO", "Гроза", 1, "frigate", "N7 W", 17, 50), badges=((CRISES, 1),))
    trails = (flown(0, "H12 I11 J10"), flown(1, "O10 O9 O8 N7"))
    tracers = (shot(kestrel, fang, 9), shot(fang, kestrel, 0))
    return Scene(
        "Duel at Tannhäuser", "Round 2 · Free Traders to act", BOARD, SIDES[:2], (kestrel, fang), trails, tracers
    )


def skirmish() -> Scene:
    ships = (
        replace(unit("KES", "Kestrel", 0, "corvette", "H9 E", 31, 40), badges=((SHIELDS, 1),), owes_order=True),
        replace(unit("MUL", "Patient Mule", 0, "freighter", "F12 NE", 14, 30), badges=((CRISES, 2),)),
        replace(unit("ART", "Άρτεμις", 0, "cruiser", "I13 NE", 60, 60), temporary_hp=10, owes_order=True),
        replace(unit("WAS", "Wasp", 0, "fighter", "K6 SE", 8, 8), badges=((WINGMEN, 2),)),
        unit("POD1", "Lifeboat", 0, "pod", "E8 W", 1, 1),
        replace(unit("TYR", "Tyrant", 1, "capital", "P10 W", 71, 100), badges=((SHIELDS, 1),)),
        unit("VIP1", "Viper 1", 1, "fighter", "M8 W", 3, 8),
        replace(unit("VIP2", "Viper 2", 1, "fighter", "L11 SW", 0, 8), wreck=True, just_lost=True),
        replace(unit("GRO", "Гроза", 1, "gunship", "N14 NW", 5, 25), crash_stopped=True),
        replace(unit("HIV", "Hive", 1, "carrier", "Q6 SW", 75, 75), vague=True),
        unit("LAW", "Long Arm of the Law", 2, "frigate", "H4 SE", 44, 50),
        unit("TOL", "天宮", 2, "station", "N3 S", 90, 120),
    )
    trails = (flown(0, "E10 F10 G9 H9"), flown(0, "G15 H14 I13"), flown(1, "P8 O8 N8 M8"), flown(0, "J3 J4 J5 K6"))
    tracers = (shot(ships[2], ships[7], 11), shot(ships[6], ships[0], 4), shot(ships[5], ships[3], 0))
    rocks = Feature(Terrain.ASTEROIDS, "The Teeth", at("Q14"), 1, True)
    caption = "Round 3 · Free Traders to act"
    return Scene("Ambush at Kepler Gate", caption, BOARD, SIDES[:3], ships, trails, tracers, (rocks,))


def melee(count: int, size: Size, seed: int = 1) -> Scene:
    """Ships scattered at random over a whole board, half of them with a path and a quarter with a shot."""
    dice, tokens = random.Random(seed), []
    for number in range(count):
        side, silhouette = number % 3, dice.choice(list(Silhouette))
        square = Square(dice.randrange(size.width), dice.randrange(size.height))
        word, index = ("Kestrel", "Viper", "Lawman")[side], number // 3 + 1
        token = Token(
            f"{word[:3].upper()}{index}", f"{word} {index}", side, silhouette, square, dice.choice(FACINGS), 20, 20
        )
        tokens.append(
            replace(
                token,
                hp=dice.randint(1, 20),
                badges=((CRISES, 1),) if dice.random() < 0.1 else (),
                owes_order=number % 9 == 0,
            )
        )
    paths = ((t.side, (t.square.step(t.facing, back) for back in range(-3, 1))) for t in tokens[::2])
    trails = tuple(Trail(side, tuple(filter(size.holds, squares))) for side, squares in paths)
    tracers = tuple(
        shot(
            t,
            min((o for o in tokens if o.side != t.side), key=lambda o: t.square.distance(o.square)),
            dice.randrange(6),
        )
        for t in tokens[::4]
    )
    return Scene(
        "The Battle of Orion's Belt", "Round 5 · Raiders to act", size, SIDES[:3], tuple(tokens), trails, tracers
    )


def boarding() -> Scene:
    scene = duel()
    floor = frozenset(Square(x, y) for x in range(7) for y in range(3) if y == 1 or x in (1, 2, 4, 5))
    troopers = (
        Trooper("MAR1", 0, at("D2"), 3, 4, has_player=True, owes_order=True),
        Trooper("MAR2", 0, at("B1"), 4, 4),
        Trooper("CRW1", 1, at("D2"), 1, 4),
        Trooper("CRW2", 1, at("G2"), 4, 4),
    )
    tokens = (replace(scene.tokens[0], square=at("M8")), replace(scene.tokens[1], boarded=True))
    deck = Deck("Гроза", "GRO", floor, at("A2"), at("G2"), troopers)
    return replace(
        scene, title="Boarders away", tokens=tokens, trails=(flown(0, "J10 K10 L9 M8"),), tracers=(), decks=(deck,)
    )


def tactical(scene: Scene) -> Scene:
    tokens = tuple(
        replace(token, badges=((ESCAPE, 2),) if n % 7 == 1 else token.badges, crash_stopped=False)
        for n, token in enumerate(scene.tokens)
    )
    return replace(scene, size=None, tokens=tokens, trails=(), features=())


def choosing() -> Scene:
    scene, guns = skirmish(), Reach(4, Arc.FORWARD)
    mine, enemies = scene.tokens[0], [token for token in scene.tokens if token.side == 1 and not token.wreck]
    board = [Square(x, y) for x in range(BOARD.width) for y in range(BOARD.height)]
    reachable = frozenset(
        square
        for square in board
        if Reach(4, Arc.NOT_ASTERN).covers(Pose(mine.square, mine.facing), square) and square.x >= mine.square.x
    )
    path = (Pose(at("I9"), Facing.E), Pose(at("J9"), Facing.E), Pose(at("K8"), Facing.NE))
    picker = Picker(
        reachable,
        with_shot=frozenset(s for s in reachable if any(s.distance(enemy.square) <= guns.range for enemy in enemies)),
        threatened=frozenset(s for s in reachable if any(guns.covers(Pose(e.square, e.facing), s) for e in enemies)),
        arcs=frozenset(square for square in board if guns.covers(path[-1], square)),
        path=path,
    )
    dangers = frozenset(e.callsign for e in enemies if guns.covers(Pose(e.square, e.facing), path[-1].square))
    return replace(scene, trails=(), tracers=(), focus=mine.callsign, picker=picker, dangers=dangers)


def markers() -> Scene:
    features = (
        Feature(Terrain.PLANET, "Νέα Γη", at("F5"), 2, True),
        Feature(Terrain.ASTEROIDS, "The Teeth", at("S13"), 3, False),
        Feature(Terrain.ZONE, "Jump point", at("U4"), 2, False),
        Feature(Terrain.OBJECTIVE, "信标", at("L15"), 0, False),
    )
    scene = duel()
    others = (
        replace(unit("?SHA", "Shade", 1, "gunship", "R12 NW"), hidden=True),
        replace(unit("MUL", "Patient Mule", 0, "freighter", "D14 E", 4), surrendered=True),
        replace(unit("OLD", "Old Glory", 0, "cruiser", "M3 SE", 0), wreck=True),
    )
    return replace(scene, title="The road to Nova", tokens=scene.tokens + others, features=features, whole_board=True)


def mission() -> Scene:
    features = (Feature("nebula", "The Veil", at("G7"), 2, False), Feature("mines", "Mines", at("N11"), 1, False))
    places = (Place("Reach the gate", at("Q6"), 1, side=0), Place("Scan", at("K5")))
    threats = (Threat("GRO", "KES", "Torpedo run"),)
    return replace(duel(), features=features, places=places, threats=threats, tracers=(), sets_the_scene=True)


def silhouettes() -> Scene:
    tokens = tuple(
        Token(kind[:3].upper(), kind, n % 4, kind, Square(n % 4 * 2, n // 4 * 2), Facing.NE, 1, 1)
        for n, kind in enumerate(Silhouette)
    )
    return Scene("Ship classes", "The white nose is the bow", Size(7, 6), SIDES, tokens)


def gallery() -> dict[str, Scene]:
    armada = melee(150, Size(52, 52))
    return {
        "duel": duel(),
        "skirmish": skirmish(),
        "twenty": replace(melee(20, BOARD), whole_board=True),
        "boarding": boarding(),
        "tactical-duel": tactical(duel()),
        "tactical": tactical(skirmish()),
        "tactical-armada": tactical(armada),
        "picker": choosing(),
        "markers": markers(),
        "mission": mission(),
        "silhouettes": silhouettes(),
        "empty": Scene("New battle", "Setting up", BOARD, (), ()),
    }


def replay(rounds: int) -> list[Scene]:
    """The skirmish, with every ship flying in a circle."""
    scenes = [skirmish()]
    for number in range(2, rounds + 1):
        before = scenes[-1].tokens
        after = tuple(
            t if t.wreck else replace(t, square=t.square.step(t.facing), facing=t.facing.turned(1)) for t in before
        )
        trails = tuple(Trail(a.side, (a.square, b.square)) for a, b in zip(before, after, strict=True) if not a.wreck)
        scenes.append(replace(scenes[-1], caption=f"Round {number}", tokens=after, trails=trails, tracers=()))
    return scenes


def plan() -> Plan:
    scene = boarding()
    ship = replace(scene, title="Гроза", caption="Frigate · Raiders", tokens=scene.tokens[1:], sky="The Bailiff")
    seats = (("bridge", "Ann", True), ("gunnery", "Bob"), ("captain", ""), ("comms", ""), ("engineering", ""))
    damage = (
        Damage("Hull Breach", "strikes at the end of round 3", True),
        Damage("Engine Lock", "until resolved", True),
        Damage("Plasma Beam", "disabled", False),
    )
    return Plan(ship, tuple(Station(*seat) for seat in seats), damage)


def save(folder: Path, name: str, jpeg: bytes) -> None:
    (folder / f"{name}.jpg").write_bytes(jpeg)
    with Image.open(folder / f"{name}.jpg") as image:
        phone = image.resize((PHONE, image.height * PHONE // image.width), Image.Resampling.LANCZOS)
    phone.save(folder / f"{name}-{PHONE}.png")


def folder_argument(description: str) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="where to put the pictures")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def main() -> None:
    folder = folder_argument(__doc__)
    for name, scene in gallery().items():
        save(folder, name, draw(replace(scene, sky=scene.title)))
    save(folder, "plan", draw_plan(plan()))
    (folder / "replay.gif").write_bytes(animate(replay(12), 2**23))


if __name__ == "__main__":
    main()
