"""`/battle generate`: a mission for the GM's set-up, or for a new one."""

import secrets
from collections.abc import Mapping, Sequence

from voidpost.common.jobs import Job
from voidpost.interactions.handlers.opening import check_permissions, new_secret
from voidpost.interactions.handlers.packs import house_rules
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Generating
from voidpost.presentation.screens.generated import ask_to_replace, mission_screen
from voidpost_rules.api.basics import find, members, whole_number
from voidpost_rules.api.games import GAMES, Game
from voidpost_rules.api.scenarios import Scenario, ShipEntry
from voidpost_rules.api.simulation import (
    MAX_PARTY,
    StageMission,
    check_can_take_mission,
    find_mission,
    generate,
    has_more_than_a_party,
    party_of,
)
from voidpost_rules.api.state import Battle, Difficulty

_SEED_BITS = 62


def new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


async def generate_mission(
    request: Request, game: Game, wanted: Generating, ships: Sequence[ShipEntry] = (), options: Mapping[str, str] = {}
) -> Scenario:
    """With its progress in the reply. `ships` are the crew's own, and `options` the rule set's settings."""
    house = await house_rules(request, game)

    def work(job: Job) -> Scenario:
        return generate(
            game.id,
            wanted.difficulty,
            wanted.mission,
            wanted.seed,
            wanted.players,
            ships=ships,
            options=options,
            house=house,
            mapper=job.map,
            report=job.report,
        )

    return await request.run_job("Building the mission", work)


async def _set_up(request: Request) -> Battle:
    battle = (await request.as_gm()).battle
    check_can_take_mission(battle)
    return battle


async def ask_for_mission(request: Request, difficulty: str, mission: str, players: int) -> None:
    wanted = Generating(
        find(members(Difficulty), difficulty, "difficulty").value if difficulty else Difficulty.FAIR,
        find_mission(mission).id if mission else "",
        whole_number(str(players), "The number of players", 1, MAX_PARTY),
        new_seed(),
    )
    if await request.current_battle() is None:
        await _open_with_mission(request, wanted)
    elif has_more_than_a_party(await _set_up(request)):
        await request.show(ask_to_replace(wanted))
    else:
        await stage_mission(request, wanted)


async def _open_with_mission(request: Request, wanted: Generating) -> None:
    check_permissions(request)
    mission = await generate_mission(request, await request.game_to_open(), wanted)
    battle = await request.run_in_worker(lambda: mission.stage(request.actor, new_secret()))
    await request.open(battle)
    await request.show(mission_screen(mission, wanted))


async def stage_mission(request: Request, wanted: Generating) -> None:
    battle = await _set_up(request)
    mission = await generate_mission(request, GAMES[battle.game], wanted, party_of(battle), battle.settings.options)
    command = await request.run_in_worker(lambda: StageMission(mission.stage(request.actor, ""), party_of(battle)))
    await request.submit(command)
    await request.show(mission_screen(mission, wanted))
