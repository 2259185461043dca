"""Changes to a set-up's NPC enemies that make the fight easier or harder for the players."""

from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.commands.base import Command
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.staging import AddShips, EditShip, RemoveShip
from voidpost_rules.core.deployment.fields import MAX_HP
from voidpost_rules.core.deployment.launching import MAX_UNITS, Deployment
from voidpost_rules.core.game import Game
from voidpost_rules.core.missions.progress import fleet, is_fighting, players_side
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.units import Crew, Sight, Unit
from voidpost_rules.hangar import edits_of

GRADES = (Crew.CIVILIAN, Crew.MILITARY, Crew.VETERAN, Crew.ELITE)
LESS_HP, MORE_HP = 0.8, 1.25
"""Each undoes the other, rounding aside."""


class Lever(StrEnum):
    SHIPS = "ships"
    CREWS = "crews"
    HP = "hp"


class Adjustment(NamedTuple):
    lever: Lever
    harder: bool
    label: str
    command: Command


def adjustments(game: Game, battle: Battle) -> list[Adjustment]:
    """The adjustments that can be made now. A ship that is for players is never changed."""
    if battle.phase is not Phase.SETUP or not battle.units:
        return []
    hostile = fleet(battle, battle.hostile(players_side(battle)))
    enemies = [unit for unit in hostile if unit.crew is not Crew.PLAYERS and is_fighting(unit)]
    found = [_fewer(battle, enemies), _more(game, battle, enemies)]
    found += [_regraded(game, battle, enemies, harder) for harder in (False, True)]
    found += [_rescaled(enemies, harder) for harder in (False, True)]
    return [adjustment for adjustment in found if adjustment]


def _named(battle: Battle) -> set[int | None]:
    """The ships that an objective, a trigger or a stance depends on."""
    stances = [unit.stance for unit in battle.units] + [side.stance for side in battle.sides]
    named: set[int | None] = {stance.other for stance in stances if stance}
    for objective in battle.objectives:
        named.update(objective.ships)
    for trigger in battle.triggers:
        named.update(trigger.ships, trigger.bring, trigger.reveal)
        named.update(call.ship for call in trigger.calls)
        named.update(ship for change in trigger.stances for ship in (change.ship, change.target))
    return named


def _least(ships: list[Unit]) -> Unit | None:
    """Of the smallest, the last that was added."""
    return min(reversed(ships), key=lambda ship: ship.max_hp, default=None)


def _fewer(battle: Battle, enemies: list[Unit]) -> Adjustment | None:
    """It keeps the ships that the story needs, and enough of them for an objective that counts a side's."""
    named, sides = _named(battle), [ship.side for ship in enemies]

    def is_spare(ship: Unit) -> bool:
        counts = (objective.count for objective in battle.objectives if not objective.ships)
        is_needed = sides.count(ship.side) <= max([1, *counts])
        return not (is_needed or ship.commander or ship.id in named)

    ship = _least(list(filter(is_spare, enemies)))
    return Adjustment(Lever.SHIPS, False, f"Remove {ship.name}", RemoveShip(ship.callsign)) if ship else None


def _more(game: Game, battle: Battle, enemies: list[Unit]) -> Adjustment | None:
    """A copy of one that is in sight if possible, since a copy would give a hidden ship's kind away."""
    armed = [ship for ship in enemies if game.space.is_armed(battle, ship)]
    model = _least([ship for ship in armed if not ship.hidden] or armed)
    if model is None or len(battle.units) >= MAX_UNITS:
        return None
    edit = {name: value for name, value in edits_of(game, model).items() if name != "crew"}
    order = Deployment(
        model.hull,
        model.side,
        crew=model.crew.value,
        hidden=model.hidden and model.active,
        vague=model.sight is Sight.VAGUE or model.stays_vague,
        arrives=0 if model.active else model.arrives,
        edit=edit,
        art=model.art,
        overlay=model.overlay or None,
    )
    return Adjustment(Lever.SHIPS, True, f"Add an enemy {model.hull}", AddShips(order))


def _regraded(game: Game, battle: Battle, enemies: list[Unit], harder: bool) -> Adjustment | None:
    """Each crew goes to the next grade that makes a difference to its ship's figures."""
    edits: list[Command] = []
    for ship in enemies:
        place = GRADES.index(ship.crew)
        figures = game.space.figures(battle, ship)
        grades = GRADES[place + 1 :] if harder else GRADES[:place][::-1]
        telling = (grade for grade in grades if game.space.figures(battle, replace(ship, crew=grade)) != figures)
        if grade := next(telling, None):
            edits.append(EditShip(ship.callsign, "crew", grade.value))
    label = "Better enemy crews" if harder else "Worse enemy crews"
    return Adjustment(Lever.CREWS, harder, label, Batch(edits)) if edits else None


def _rescaled(enemies: list[Unit], harder: bool) -> Adjustment | None:
    scale = MORE_HP if harder else LESS_HP
    edits: list[Command] = []
    for ship in enemies:
        max_hp = min(MAX_HP, max(1, round(ship.max_hp * scale)))
        if max_hp != ship.max_hp:
            edits.append(EditShip(ship.callsign, "max-hp", str(max_hp)))
    return Adjustment(Lever.HP, harder, f"Enemy HP {scale - 1:+.0%}", Batch(edits)) if edits else None
