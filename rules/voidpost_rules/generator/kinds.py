"""The kinds of mission for a crew. Each lays out its ships, objectives and terrain, with or without a grid.

Each holds part of the enemy back from the first round, so that no lucky salvo ends a mission as it begins.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from voidpost_rules.core.basics.grid import Square, Terrain
from voidpost_rules.core.morale import UNBREAKABLE
from voidpost_rules.core.plugin.roster import Role
from voidpost_rules.core.state.missions import Cause, Goal
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.generator.draft import CrewDraft, Draft

D = TypeVar("D", bound=Draft)

ATTACK = Aim.ATTACK.value
"""The stance of an enemy that goes for whoever is nearest, and not for the objectives."""
STEADFAST = {"morale": UNBREAKABLE}
"""For a ship that the mission is about, which would otherwise end it by giving up at the first salvo."""


class Kind(NamedTuple, Generic[D]):
    id: str
    summary: str
    lay_out: Callable[[D], None]

    @property
    def name(self) -> str:
        return self.id.replace("-", " ").capitalize()


def stay_alive(draft: CrewDraft) -> None:
    draft.objective(Goal.SURVIVE, "Keep {ship} flying" if len(draft.party) == 1 else "Keep a ship flying")


def _ambush(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(7, 7))
    draft.enemies(Role.WARSHIP, 0.25, draft.near(14, 7), draft.name(draft.faction.ships), bulk=0.75)
    lurkers = [
        draft.leader(0.45, Square(draft.pick.between(11, 14), 2), bulk=0.75, hidden=True),
        draft.enemies(Role.FIGHTER, 0.3, Square(draft.pick.between(5, 12), 13), bulk=0.75, hidden=True),
    ]
    draft.trigger("The trap closes: drives light up on both sides of {ship}.", round=2, reveal=lurkers)
    draft.objective(Goal.DESTROY, "Break the ambush", of=draft.foe)
    draft.scatter(Terrain.ASTEROIDS, Terrain.ASTEROIDS, Terrain.NEBULA, Terrain.ASTEROIDS)


def _convoy(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(6, 7))
    convoy = draft.add_side("Convoy")
    for square in (Square(3, 7), Square(2, 5), Square(2, 9)):
        draft.civilian(Role.TRANSPORT, convoy, square, hp=0.35)
    way_out = draft.board.mark("Drill Point", Terrain.OBJECTIVE, draft.near(18, 7), 2)
    draft.leader(0.5, draft.near(13, 2), stance=ATTACK, target=draft.party[0].name)
    draft.escorts(0.5, draft.near(14, 12), arrives=2)
    draft.objective(Goal.ESCORT, "Get two freighters away", of=convoy, count=2, at=way_out)
    stay_alive(draft)
    draft.objective(Goal.ESCORT, "Get all three away", of=convoy, at=way_out, optional=True)
    draft.cue(2, "More of them drop in on the far flank, and make for the freighters.")
    draft.scatter(Terrain.NEBULA, Terrain.ASTEROIDS)


def _blockade_run(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(2, 7))
    way_out = draft.board.mark("Drill Point", Terrain.OBJECTIVE, draft.near(19, 7), 1)
    draft.leader(0.45, draft.near(14, 7), bulk=0.8)
    draft.escorts(0.3, draft.near(12, 3), bulk=0.8)
    draft.enemies(Role.FIGHTER, 0.25, draft.near(17, 12), bulk=0.8, arrives=3)
    if not way_out:
        draft.objective(Goal.SCAN, "Chart a way through", rounds=2 * len(draft.party))
    draft.objective(Goal.ESCAPE, "Run the blockade", at=way_out, count=(len(draft.party) + 1) // 2, last_round=10)
    draft.cue(3, "The blockade's ready flight has launched.")
    draft.terrain(Terrain.MINES, draft.near(9, 5))
    draft.terrain(Terrain.MINES, draft.near(10, 11))
    draft.scatter(Terrain.NEBULA, Terrain.PLANET)


def _rescue(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(4, 7))
    wreck = draft.civilian(Role.DERELICT, draft.add_side("Castaways"), draft.near(8, 7), hp=0.7)
    draft.leader(0.55, draft.near(18, 3), stance=ATTACK, target=draft.party[0].name)
    draft.escorts(0.45, draft.near(14, 10), arrives=2)
    draft.objective(Goal.SCAN, "Find everyone aboard {ward}", ships=[wreck], rounds=_scans(draft), last_round=9)
    draft.objective(Goal.PROTECT, "Keep {ward} in one piece", ships=[wreck])
    draft.trigger("{ward}'s frames are giving way. She cannot take much more.", when=Cause.HALF_HP.value, ships=[wreck])
    draft.cue(2, "The rest of them arrive, and their guns turn towards {ward}.")
    draft.scatter(Terrain.PLANET, Terrain.NEBULA, Terrain.ASTEROIDS)


def _scans(draft: CrewDraft) -> int:
    """Enough to take the players' ships until about round 5."""
    return 1 + 4 * len(draft.party)


def _salvage_race(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(4, 7))
    site = draft.near(10, 7)
    wreck = draft.civilian(Role.DERELICT, draft.add_side("Salvage", neutral=True), site, hp=1, status="hulk")
    draft.board.mark("Debris Field", Terrain.ZONE, site, 2)
    tug = draft.name(["Crowbar", "Grabhook", "Long Arm"])
    draft.enemies(
        Role.TRANSPORT, 0.35, draft.near(15, 7), tug, arrives=2, stance=Aim.HOLD.value, target=wreck, edit=STEADFAST
    )
    draft.leader(0.55, draft.near(16, 4), stance=ATTACK)
    draft.enemies(Role.FIGHTER, 0.3, draft.near(17, 11), stance=ATTACK)
    draft.objective(Goal.DESTROY, "Stop the tug", ships=[tug], last_round=8)
    draft.objective(Goal.SCAN, "Survey {ward}", ships=[wreck], rounds=_scans(draft) - 1, last_round=10)
    draft.cue(2, "The tug drills in, and makes straight for {ward}. It needs until round 8 to rig a tow.")
    draft.scatter(Terrain.ASTEROIDS, Terrain.MINES, Terrain.ASTEROIDS)


def _hunt(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(5, 7))
    lair = draft.near(13, 7)
    quarry = draft.leader(0.65, lair, bulk=0.7, vague=True, arrives=2, edit=STEADFAST)
    draft.escorts(0.35, draft.near(12, draft.pick.one((3, 11))), stance=ATTACK)
    draft.objective(Goal.DESTROY, "Bring down the {flagship}", ships=[quarry], last_round=10)
    # That objective names a ship that has yet to arrive, so this one must say what the players are there for.
    draft.objective(Goal.SURVIVE, "Stay flying, and hunt down the {flagship}")
    draft.cue(1, "The {flagship} is lying low. Fight off her guard, and be ready for her in round 2.")
    draft.cue(2, "There she is: the {flagship}, out of hiding and turning to fight.")
    draft.cue(8, "The {flagship} is nearly ready. Three rounds remain.")
    draft.terrain(Terrain.NEBULA, Square(lair.x + 3, lair.y))
    draft.scatter(Terrain.NEBULA, Terrain.ASTEROIDS)


def _last_stand(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(8, 7))
    ward = draft.civilian(Role.DERELICT, draft.add_side("Civilians"), Square(5, 7), hp=0.9)
    draft.escorts(0.35, draft.near(15, 7))
    draft.enemies(Role.FIGHTER, 0.3, draft.near(11, 1), arrives=2)
    draft.leader(0.55, draft.near(12, 12), arrives=3, stance=ATTACK, target=draft.party[0].name)
    draft.objective(Goal.PROTECT, "Keep {ward} alive", ships=[ward], last_round=6)
    stay_alive(draft)
    draft.cue(2, "A second wave comes in on the flank.")
    draft.cue(6, "One more round. Everyone aboard {ward} is watching the clock.")
    draft.scatter(Terrain.PLANET, Terrain.MINES, Terrain.MINES)


def _raid(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(5, 7))
    station = draft.leader(0.65, draft.near(14, 7), Role.STATION, bulk=2, edit=STEADFAST)
    draft.escorts(0.35, draft.near(13, draft.pick.one((3, 11))), stance=ATTACK, arrives=2)
    draft.objective(Goal.DISABLE, "Silence the {flagship}", ships=[station], last_round=9)
    draft.cue(2, "The alarm has gone up, and the {flagship}'s guard comes racing back.")
    draft.cue(7, "Drives flare at the edge of the system: the {flagship}'s relief. Three rounds remain.")
    draft.terrain(Terrain.MINES, draft.near(9, draft.pick.one((4, 10))))
    draft.scatter(Terrain.PLANET, Terrain.ASTEROIDS)


KINDS: tuple[Kind[CrewDraft], ...] = (
    Kind("ambush", "Fight your way out of a trap", _ambush),
    Kind("convoy", "See the freighters through", _convoy),
    Kind("hunt", "Bring down one ship before it gets away", _hunt),
    Kind("rescue", "Find a wreck's survivors under fire", _rescue),
    Kind("blockade-run", "Get past them, and get away", _blockade_run),
    Kind("last-stand", "Hold off wave after wave", _last_stand),
    Kind("salvage-race", "Claim a wreck before a rival tows it off", _salvage_race),
    Kind("raid", "Silence a station, and leave it standing", _raid),
)
