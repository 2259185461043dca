"""Brings units into a battle: their names, callsigns, sides and starting squares."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec import Struct

from voidpost_rules.core.battle import Battle, Phase, Side
from voidpost_rules.core.game import Field, Game
from voidpost_rules.core.grid import FACINGS, Facing, Pose, Square
from voidpost_rules.core.names import MAX_NAME, Choice, counted, find, fold, members, plain, tidy_name, whole_number
from voidpost_rules.core.outlook import refresh
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.routes import obstacles
from voidpost_rules.core.units import Crew, Sight, Status, Unit

MAX_UNITS = 150
MAX_SIDES = 12
MAX_HP = 9999


class Muster(Struct, frozen=True, forbid_unknown_fields=True):
    """Ships to add, in the words of `/ship add` or of a scenario."""

    hull: str
    side: str
    name: str = ""
    count: int = 1
    at: str = ""
    facing: str = ""
    crew: str = ""
    """Left empty, it has its hull's usual NPC crew unless a player joins it before the start."""
    hidden: bool = False
    vague: bool = False
    arrives: int = 0
    edit: dict[str, str | int] = {}


def _set_hp(unit: Unit, text: str) -> None:
    unit.hp = whole_number(text, "HP", 1, unit.max_hp)


def _set_max_hp(unit: Unit, text: str) -> None:
    damage = unit.max_hp - unit.hp
    unit.max_hp = whole_number(text, "Max HP", 1, MAX_HP)
    unit.hp = max(1, unit.max_hp - damage) if unit.hp else 0


def _set_crew(unit: Unit, text: str) -> None:
    crew = find(members(Crew), text, "crew").value
    if unit.players and crew is not Crew.PLAYERS:
        raise Refusal(f"Players are aboard {unit.name}. Free their seats with /gm assign first.")
    unit.crew, unit.joinable = crew, crew is Crew.PLAYERS


def _set_troops(unit: Unit, text: str) -> None:
    troops = whole_number(text, "Platoons aboard", 0, 99)
    if troops > unit.platoons:
        room = counted(unit.platoons, "platoon")
        raise Refusal(f"A {unit.hull} has room for {room}. Give it fewer, or first raise its “platoons”.")
    unit.troops = troops


def number_field(name: str, help: str, attribute: str, least: int, most: int) -> Field[Any]:
    return Field(
        name,
        f"{help}, {least} to {most}",
        lambda unit: str(getattr(unit, attribute)),
        lambda unit, text: setattr(unit, attribute, whole_number(text, help, least, most)),
    )


_FIELDS: tuple[Field[Any], ...] = (
    Field("name", "Its name", lambda unit: unit.name, lambda unit, text: setattr(unit, "name", tidy_name(text))),
    Field("max-hp", "Its full HP", lambda unit: str(unit.max_hp), _set_max_hp),
    Field("hp", "Its HP now", lambda unit: str(unit.hp), _set_hp),
    Field("crew", "players, civilian, military, veteran or elite", lambda unit: unit.crew.value, _set_crew),
    Field("troops", "Platoons aboard, up to its room for them", lambda unit: str(unit.troops), _set_troops),
)


def fields(game: Game, unit: Unit) -> list[Choice[Field[Any]]]:
    return [Choice(field, field.name, field.name, field.help) for field in (*game.rules(unit).fields, *_FIELDS)]


def stock_unit(game: Game, hull: str) -> Unit:
    unit: Unit = game.space.build(find(plain(game.space.hulls), hull, "hull").value)
    return unit


def read_square(battle: Battle, text: str) -> Square:
    if not battle.size:
        raise Refusal("This game has no grid, so nothing has a square. Leave it out.")
    square = Square.parse(text)
    if not battle.size.holds(square):
        corner = Square(battle.size.width - 1, battle.size.height - 1)
        raise Refusal(f"{text.strip().upper()} is off the board, which runs from A1 to {corner}.")
    return square


def enlist(battle: Battle, name: str) -> Side:
    """The side of that name, new if need be."""
    name = tidy_name(name)
    side = next((side for side in battle.sides if fold(side.name) == fold(name)), None)
    if side is None:
        if len(battle.sides) == MAX_SIDES:
            raise Refusal(f"A battle has at most {MAX_SIDES} sides. Use one that it has.")
        battle.sides.append(side := Side(name, name))
    return side


def muster(play: Play, order: Muster, template: Unit | None = None) -> list[Unit]:
    """Adds copies of `template`, or of the stock hull that the order names."""
    game, battle = play.game, play.battle
    if not 1 <= order.count <= MAX_UNITS - len(battle.units):
        room = MAX_UNITS - len(battle.units)
        raise Refusal(f"A battle holds at most {MAX_UNITS} units, and this one has room for {room} more.")
    model = template.copy() if template else stock_unit(game, order.hull)
    model.side, model.joinable = enlist(battle, order.side).name, battle.phase is Phase.SETUP
    known = fields(game, model)
    edits = {find(known, name, "field").key: str(value) for name, value in order.edit.items()}
    for field in known:
        if field.key in edits:
            field.value.set(model, edits[field.key])
    if order.crew:
        _set_crew(model, order.crew)
    model.sight = Sight.VAGUE if order.vague else Sight.OPEN
    if order.arrives > max(battle.round, 1):
        model.status, model.arrives = Status.RESERVE, order.arrives
    if order.hidden or not model.active:
        model.sight, model.stays_vague = Sight.HIDDEN, order.vague
    else:
        _show_side(battle, model.side)
    name = tidy_name(order.name or model.name or model.hull)
    names = _names(battle, name, order.count, numbered=order.count > 1 or not (order.name or model.name))
    poses = _formation(battle, model.side, order)
    return [launch(play, model.copy(), name, next(poses)) for name in names]


def launch(play: Play, unit: Unit, name: str, pose: Pose) -> Unit:
    """Puts one unit, whose side is set, on the board."""
    battle = play.battle
    if unit.hidden:
        battle.mustered_hidden += 1
    else:
        battle.mustered += 1
    unit.id = -battle.mustered_hidden if unit.hidden else battle.mustered
    unit.name, unit.pose = name, pose
    unit.callsign = callsign(battle, unit)
    battle.units.append(unit)
    refresh(play.game, battle, unit)
    if battle.phase is not Phase.SETUP:
        play.game.rules(unit).begin(play, unit)
    return unit


def dismiss(battle: Battle, unit: Unit) -> None:
    """Forgets a unit that has served its purpose, such as an emptied pod."""
    unit.status = Status.LEFT
    battle.units = [other for other in battle.units if other is not unit]


def free_name(battle: Battle, name: str, noun: str = "") -> str:
    """A name that nothing has, for something that comes from the unit called `name`."""
    stem = f"{name[: MAX_NAME - 5 - len(noun)].strip()} {noun}" if noun else re.sub(r" [0-9]+$", "", name)
    return _names(battle, stem, 1, numbered=True)[0]


def _names(battle: Battle, name: str, wanted: int, numbered: bool) -> list[str]:
    taken = {fold(unit.name) for unit in battle.units if not unit.hidden}
    if wanted == 1 and fold(name) not in taken:
        return [name]
    if not numbered:
        raise Refusal(f"There is already a ship called {name}. Give this one another name.")
    free = (f"{name[: MAX_NAME - 4]} {number}" for number in count(1 + (fold(name) in taken)))
    unused = (candidate for candidate in free if fold(candidate) not in taken)
    return [next(unused) for _ in range(wanted)]


def callsign(battle: Battle, unit: Unit) -> str:
    """Three letters, so that it never reads as a square. Hidden units draw theirs from a list of their own."""

    def letters(text: str) -> str:
        words = re.findall(r"[A-Z]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().upper())
        return "".join(words[1:] if len(words) > 1 and words[0] == "THE" else words)

    stem = "?" * unit.hidden + (letters(unit.name) + letters(unit.hull) + "XXX")[:3]
    number = re.search(r"\b[0-9]{1,3}$", unit.name)
    taken = {other.callsign for other in battle.units if other.id != unit.id}
    wanted = [stem + (number[0] if number else ""), *(f"{stem}{n}" for n in range(2, len(taken) + 3))]
    return next(sign for sign in wanted if sign not in taken)


def _formation(battle: Battle, side: str, order: Muster) -> Iterator[Pose]:
    """Free squares in a wedge behind a lead square. By default the sides face each other, seven squares apart."""
    if not battle.size:
        if order.at:
            read_square(battle, order.at)
        while True:
            yield Pose(Square(0, 0), Facing.N)
    width, height = battle.size
    centre = Square((width - 1) // 2, (height - 1) // 2)
    place = [known.name for known in battle.sides].index(side)
    outward = FACINGS[(6, 2, 0, 4, 7, 3, 1, 5)[place % 8]]
    x, y = centre.step(outward, 3 + place % 2)
    lead = read_square(battle, order.at) if order.at else Square(min(max(x, 0), width - 1), min(max(y, 0), height - 1))
    inward = lead.bearing(centre) if order.at else outward.turned(4)
    facing = Facing.parse(order.facing) if order.facing else inward
    blocked = obstacles(battle)
    if order.at:
        if lead in blocked:
            raise Refusal(f"{lead} is blocked by a marker. Pick another square.")
        yield Pose(lead, facing)
    taken = {unit.square for unit in battle.units if not unit.hidden} | blocked | ({lead} if order.at else set())
    spread = 1 if order.count > 1 else 2
    for rank in range(0, 2 * max(battle.size), 2):
        for abeam in sorted(range(-3, 4), key=abs):
            square = lead.step(facing.turned(2), abeam * spread).step(facing, -rank - abs(abeam) * (2 - spread))
            if battle.size.holds(square) and square not in taken:
                taken.add(square)
                yield Pose(square, facing)
    everywhere = sorted((Square(x, y) for x in range(width) for y in range(height)), key=lead.distance)
    yield from (Pose(square, facing) for square in everywhere if square not in taken)
    while True:
        yield Pose(lead, facing)


def _show_side(battle: Battle, name: str) -> None:
    """Sides take their colours in the order in which the table first sees them."""
    side = battle.side(name)
    if not side.shown:
        battle.sides.remove(side)
        battle.sides.insert(sum(other.shown for other in battle.sides), side)
        side.shown = True


def reveal(play: Play, unit: Unit, sight: Sight | None = None) -> None:
    """Brings a hidden unit or a reserve into sight."""
    verb = "arrives" if unit.status is Status.RESERVE else "is revealed"
    if unit.status is Status.RESERVE:
        unit.status = Status.ACTIVE
    unit.sight, unit.stays_vague = sight or (Sight.VAGUE if unit.stays_vague else Sight.OPEN), False
    if unit.callsign.startswith("?"):
        unit.callsign = callsign(play.battle, unit)
    _show_side(play.battle, unit.side)
    play.note(unit, f"{verb} at {unit.square}." if play.battle.size else f"{verb}.")


def change_side(play: Play, unit: Unit, name: str) -> None:
    """It goes over to another side, without its kept orders or its stance."""
    battle = play.battle
    unit.side, unit.stance = enlist(battle, name).name, None
    unit.kept.clear()
    if not unit.hidden:
        _show_side(battle, unit.side)
    if battle.turn and battle.is_acting(unit):
        battle.turn.units.remove(unit.id)
