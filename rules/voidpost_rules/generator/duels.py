"""Players against players. Each side's ships and terrain are the other's, turned half a turn about the centre."""

from math import sqrt

from msgspec.structs import replace

from voidpost_rules.core.basics.grid import Square, Terrain
from voidpost_rules.core.plugin.roster import Role
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.missions import Goal
from voidpost_rules.core.state.units import Crew
from voidpost_rules.generator.board import CENTRE, opposite, wedge
from voidpost_rules.generator.draft import Draft
from voidpost_rules.generator.kinds import Kind
from voidpost_rules.generator.verge import verge
from voidpost_rules.scenarios.entries import EffectEntry, ShipEntry

SIDES = ("Wardens", "Free Traders")
_LEAD = Square(7, CENTRE.y)
_DEPOT = Square(5, 5)
"""Within reach in the first round. Further back, whoever goes first is a whole salvo ahead in the race to sink it."""


def _add_pair(draft: Draft, pair: list[ShipEntry], square: Square) -> None:
    ahead = Square(square.x + 1, square.y)
    on_guard = EffectEntry("On guard", Stat.DEFENSE.value, draft.roster.guard, turns=1)
    one, other = (replace(ship, effects=[on_guard]) for ship in pair)
    draft.ships += [draft.placed(one, square, ahead), draft.placed(other, opposite(square), opposite(ahead))]


def deploy_sides(draft: Draft, players: int) -> None:
    """With an odd number, both sides have ships for the larger half."""
    for design, square in zip(draft.party_designs((players + 1) // 2), wedge(_LEAD), strict=False):
        duelist = design._replace(edit={**design.edit, **draft.roster.in_a_duel})
        _add_pair(draft, [draft.players_ship(duelist, side) for side in SIDES], square)


def _scatter_pairs(draft: Draft, *terrains: Terrain) -> None:
    for terrain in terrains:
        if free := [square for square in draft.board.free_squares(1) if square.distance(opposite(square)) > 4]:
            square = draft.pick.one(free)
            draft.terrain(terrain, square)
            draft.terrain(terrain, opposite(square))


def _beat_each_other(draft: Draft) -> None:
    for side, other in (SIDES, SIDES[::-1]):
        draft.objective(Goal.DESTROY, f"Beat the {other}", side=side, of=other)


def _showdown(draft: Draft) -> None:
    _beat_each_other(draft)
    _scatter_pairs(draft, Terrain.ASTEROIDS, draft.pick.one((Terrain.NEBULA, Terrain.ASTEROIDS)))


def _claim_jump(draft: Draft) -> None:
    """Holding the claim is only a bonus, since even sides could both do it in the same round."""
    _beat_each_other(draft)
    if claim := draft.board.mark("The Claim", Terrain.OBJECTIVE, CENTRE, 1):
        for side, name in zip(SIDES, ("Stake the claim", "Jump the claim"), strict=True):
            draft.objective(Goal.HOLD, name, side=side, at=claim, optional=True)
    _scatter_pairs(draft, Terrain.MINES, Terrain.MINES, Terrain.NEBULA)


def _supply_war(draft: Draft) -> None:
    design = draft.pick.one(draft.roster.npcs[Role.DERELICT])
    edit = {**design.edit, **draft.roster.depot}
    if "max-hp" in edit:
        edit["max-hp"] = round(int(edit["max-hp"]) * sqrt(len(_crewed(draft, SIDES[0]))))
    names = [draft.name(verge().civilians) for _ in SIDES]
    depots = [
        ShipEntry(design.hull, side, name, crew=Crew.CIVILIAN.value, edit=edit)
        for side, name in zip(SIDES, names, strict=True)
    ]
    _add_pair(draft, depots, _DEPOT)
    for side, target in zip(SIDES, reversed(names), strict=True):
        draft.objective(Goal.DESTROY, f"Sink {target}", side=side, ships=[target])
        draft.objective(Goal.SURVIVE, f"Keep the {side} flying", side=side, ships=_crewed(draft, side), count=1)
    _scatter_pairs(draft, Terrain.NEBULA, Terrain.ASTEROIDS)


def _crewed(draft: Draft, side: str) -> list[str]:
    return [ship.name for ship in draft.ships if ship.side == side and ship.crew == Crew.PLAYERS]


DUELS: tuple[Kind[Draft], ...] = (
    Kind("showdown", "Even sides, and the last one flying wins", _showdown),
    Kind("claim-jump", "Even sides, and one prize between them", _claim_jump),
    Kind("supply-war", "Even sides: guard your depot ship, and sink theirs", _supply_war),
)
