"""`/play`: a battle with no GM."""

from discord import app_commands
from discord.app_commands import autocomplete, describe

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers.quick_play import open_lobby
from voidpost.interactions.request import Request, handle_request
from voidpost.interactions.slash import completion
from voidpost.interactions.slash.completion import among, completing
from voidpost_rules.api.basics import Choice, find, members
from voidpost_rules.api.games import find_game
from voidpost_rules.api.simulation import find_mission, missions
from voidpost_rules.api.state import Difficulty, Mode, QuickPlay


def _mode(text: str) -> Mode:
    return find(members(Mode), text or Mode.CREW, "mode").value


async def _missions(request: Request) -> list[Choice[object]]:
    return list(missions(_mode(request.interaction.namespace.mode or "")))


@app_commands.command(description="Play now, with no GM: alone, with friends, or against them.")
@describe(
    mode="crew (the default): one player or several against the autopilot; duel: players against players",
    difficulty="For a crew: easy, fair (the default), hard or deadly",
    rules=completion.GAMES_HELP,
    mission="The kind of mission; left out, it is a surprise",
)
@autocomplete(mode=among(Mode), difficulty=among(Difficulty), rules=completion.game, mission=completing(_missions))
async def play(
    interaction: Interaction, mode: str = "", difficulty: str = "", rules: str = "", mission: str = ""
) -> None:
    async with handle_request(interaction) as request:
        asked = QuickPlay(_mode(mode))
        if difficulty:
            asked.difficulty = find(members(Difficulty), difficulty, "difficulty").value
        if mission:
            asked.mission = find_mission(mission, asked.mode).id
        await open_lobby(request, find_game(rules) if rules else await request.game_to_open(), asked)
