"""`/play`: gathering a table with no GM, launching its mission, and playing another."""

from msgspec.structs import replace

from voidpost.common.jobs import Job
from voidpost.interactions.handlers import opening, packs, seats
from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.request import Request
from voidpost.presentation.screens.lobby import joined_screen
from voidpost_rules.api.basics import Refusal, seal
from voidpost_rules.api.commands import CLOCK, Launch, Leave, check_launch, quick_play_of
from voidpost_rules.api.engine import new_lobby
from voidpost_rules.api.games import GAMES, Game
from voidpost_rules.api.ships import HouseRules
from voidpost_rules.api.simulation import generate
from voidpost_rules.api.state import Battle, Phase, QuickPlay, Settings


async def open_lobby(request: Request, game: Game, play: QuickPlay, deadline: int | None = Settings().deadline) -> None:
    opening.check_permissions(request)
    character = await request.roster.current()
    starter = request.actor._replace(character=character, sheet=await request.roster.sheet(character, game))
    play = replace(play, opened_at=request.bot.now())
    battle = await request.run_in_worker(lambda: new_lobby(starter, opening.new_secret(), play, game.id))
    battle.settings.deadline = deadline
    await _call_off_own_lobby(request)
    step = await request.open(battle)
    await request.bot.delivery.wait(request.channel)
    await show_view(request, joined_screen, step)


async def _call_off_own_lobby(request: Request) -> None:
    """If it were only replaced, its card would stay in the channel, with a Join that no longer works."""
    # The pressed button may be an earlier battle's.
    request.battle_id = None
    lobby = await _waiting_lobby(request)
    if lobby and _is_alone(request, lobby):
        await request.submit(Leave())


async def _waiting_lobby(request: Request) -> Battle | None:
    battle = await request.current_battle()
    return battle if battle and battle.phase is Phase.SETUP and not battle.has_gm else None


def _staged_mission(lobby: Battle, house: HouseRules, job: Job) -> Battle:
    """Its seed is kept nowhere, since it would give away all that is hidden."""
    play = quick_play_of(lobby)
    seed = int(seal(opening.new_secret())[:15], 16)
    mission = generate(
        lobby.game,
        play.difficulty,
        play.mission,
        seed,
        len(play.joined),
        play.mode,
        house=house,
        mapper=job.map,
        report=job.report,
    )
    set_up = mission.stage(CLOCK, lobby.secret)
    set_up.overlay = house.standing(set_up)
    return set_up


async def launch(request: Request) -> None:
    """Whoever joins while the mission is being made is dealt seats too. Whoever launches second is shown their turn."""
    step = await request.step()
    if step.battle.has_gm or not step.battle.round:
        lobby = step.battle
        check_launch(lobby, request.actor)
        house = await packs.house_rules(request, GAMES[lobby.game])
        set_up = await request.run_job("Finding you a fight", lambda job: _staged_mission(lobby, house, job))
        step = await request.step()
        if not step.battle.round:
            step = await request.submit(Launch(set_up))
    await seats.show_mission(request, step)


async def play_again(request: Request, harder_by: int) -> None:
    """The first of a table to press opens the next mission, and the others join that."""
    last = (await request.last_step()).battle
    play = quick_play_of(last)
    difficulty = play.difficulty.shifted(harder_by)
    if difficulty is None:
        raise Refusal("There is no such difficulty. Press Another, or use /play.")
    request.battle_id = None
    lobby = await _waiting_lobby(request)
    if lobby and not _is_alone(request, lobby):
        await seats.join_table(request)
    else:
        again = QuickPlay(play.mode, difficulty, play.mission)
        await open_lobby(request, GAMES[last.game], again, last.settings.deadline)


def _is_alone(request: Request, lobby: Battle) -> bool:
    return [person.user for person in lobby.players] == [request.user]
