"""Adds hulls from a server's packs to the roster from which a mission's NPC ships are picked."""

from dataclasses import replace

from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.deployment.building import build_unit
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.game import Game
from voidpost_rules.core.plugin.roster import Design, Role, Roster
from voidpost_rules.core.state.units import Unit
from voidpost_rules.engine import new_battle
from voidpost_rules.generator.picker import Picker
from voidpost_rules.packs import HouseRules

_DRAWS = 4
"""How many of them one mission considers, however many there are."""


def with_house_ships(game: Game, roster: Roster, house: HouseRules, seed: int) -> Roster:
    """Each keeps its own guns. Its HP and its crew's aim are then fitted to the mission, like any other's."""
    hulls = [hull for hull in house.own_hulls if hull not in game.space.hulls]
    if not hulls:
        return roster
    pick = Picker(seed, "house ships")
    npcs = {role: list(designs) for role, designs in roster.npcs.items()}
    for hull in dict.fromkeys(pick.one(hulls) for _ in range(_DRAWS)):
        ship = build_unit(game, hull, house.needed(hull))
        role = _role(game, roster, ship)
        is_armed = role not in (Role.TRANSPORT, Role.DERELICT)
        weapons = [field.value.get(ship) for field in fields(game, ship) if field.key == "weapons" and is_armed]
        npcs[role].append(Design(hull, {}, weapons))
    return replace(roster, npcs=npcs)


def _role(game: Game, roster: Roster, ship: Unit) -> Role:
    battle = new_battle(CLOCK, "", game.id)
    can_move = game.space.handling(battle, ship).most > 0
    if not game.space.is_armed(battle, ship):
        return Role.TRANSPORT if can_move else Role.DERELICT
    if not can_move:
        return Role.STATION
    fighters = {build_unit(game, design.hull, {}).silhouette for design in roster.npcs[Role.FIGHTER]}
    return Role.FIGHTER if ship.silhouette in fighters else Role.WARSHIP
