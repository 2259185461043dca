"""`/battle`: opening, starting, pausing and ending a channel's battle, and keeping its record."""

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers import battle_files, generating, opening, saved_items, scenarios, table
from voidpost.interactions.handlers.art import set_background
from voidpost.interactions.handlers.chronicle import send_chronicle
from voidpost.interactions.handlers.odds import show_odds
from voidpost.interactions.handlers.opening import load_battle, open_battle
from voidpost.interactions.handlers.replay import send_replay
from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.request import handle_request
from voidpost.interactions.slash import completion
from voidpost.interactions.slash.builder import Given, Option, extended, slash_command
from voidpost.interactions.slash.completion import Completer, among, completer, completing
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.screens.report import report as report_screen
from voidpost.presentation.text.markup import lines
from voidpost.presentation.text.status import settings as settings_in_words
from voidpost.presentation.text.status import stakes as stakes_in_words
from voidpost.storage.saved import SavedKind
from voidpost_rules.api.basics import Refusal, plain
from voidpost_rules.api.commands import Configure, SetStakes
from voidpost_rules.api.games import all_settings
from voidpost_rules.api.simulation import missions
from voidpost_rules.api.state import Detail, Difficulty, NpcTurns, Phase, Rulings, TurnOrder

group = app_commands.Group(name="battle", description="Open and run this channel's battle")


_NEW = (
    Option("rules", completion.GAMES_HELP, str, complete=completion.game),
    Option(
        "scenario",
        "A ready set-up: one that comes with the bot, or one saved on this server",
        str,
        complete=completing(scenarios.scenarios),
    ),
    Option("name", "What to call it", str),
    Option("size", "Columns and rows, such as 24x18", str),
)


async def _new(interaction: Interaction, given: Given) -> None:
    shared = {option.name: given.pop(option.name) for option in _NEW if option.name in given}
    async with handle_request(interaction) as request:
        await open_battle(request, given, **shared)


@group.command(description="Make up a mission around the players' ships, tuned to a difficulty.")
@describe(
    difficulty="easy, fair (the default), hard or deadly",
    mission="Its kind; left out, any",
    players="How many to supply ships for, if the set-up has none for players; 4 by default",
)
@autocomplete(difficulty=among(Difficulty), mission=among(kind.key for kind in missions()))
async def generate(interaction: Interaction, difficulty: str = "", mission: str = "", players: int = 4) -> None:
    async with handle_request(interaction) as request:
        await generating.ask_for_mission(request, difficulty, mission, players)


@group.command(description="GM: roll initiative and open round one.")
@describe(first="The side that goes first, whatever the dice say")
@autocomplete(first=completion.side)
async def start(interaction: Interaction, first: str = "") -> None:
    async with handle_request(interaction) as request:
        await opening.start(request, first)


@group.command(description="GM: see how the fight is likely to go. In set-up, make it easier or harder.")
async def odds(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await show_odds(request)


@group.command(description="Stop the clock. Orders are kept until you resume.")
async def pause(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await table.pause_or_resume(request, resume=False)


@group.command(description="Go on after a pause.")
async def resume(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await table.pause_or_resume(request, resume=True)


@group.command(description="End the battle now, and post its report. /gm rewind can reopen it.")
@describe(epilogue="A few lines to close on", winner="The side that has won, if the guns have not settled it")
@autocomplete(winner=completion.side)
async def end(interaction: Interaction, epilogue: str = "", winner: str = "") -> None:
    async with handle_request(interaction) as request:
        await table.end(request, epilogue, winner)


@group.command(description="Say what can be won or lost. If it changes, each player accepts again.")
@describe(text="The stakes; leave it out to read them")
async def stakes(interaction: Interaction, text: str = "") -> None:
    async with handle_request(interaction) as request:
        step = await (request.submit(SetStakes(text)) if text else request.step())
        await show_view(request, lambda view: Screen([stakes_in_words(view) or "No stakes are declared."]), step)


@group.command(description="GM: put your own picture behind the map.")
@describe(image="PNG, JPEG, WebP or GIF. Leave it out to take the background off")
async def background(interaction: Interaction, image: discord.Attachment | None = None) -> None:
    async with handle_request(interaction) as request:
        await set_background(request, image)


@group.command(description="GM: keep this battle's set-up on the server, as a scenario for /battle new.")
@describe(name="What to save it as; left out, the battle's name", replace="Save over your own of that name")
async def save(interaction: Interaction, name: str = "", replace: bool = False) -> None:
    async with handle_request(interaction) as request:
        await scenarios.save_set_up(request, name, replace)


@group.command(name="scenarios", description="List the scenarios saved on this server, or delete one.")
@describe(delete="One of yours, to delete for good")
@autocomplete(delete=completing(lambda request: saved_items.deletable(request, SavedKind.SCENARIO)))
async def list_scenarios(interaction: Interaction, delete: str = "") -> None:
    async with handle_request(interaction) as request:
        await saved_items.show_or_delete(request, SavedKind.SCENARIO, delete)


@group.command(description="Open a battle from a file, with you as its GM.")
@describe(file="A scenario (TOML), or a battle from /battle export (JSON)")
async def load(interaction: Interaction, file: discord.Attachment) -> None:
    async with handle_request(interaction) as request:
        await load_battle(request, file)


@group.command(description="Get the battle as a JSON file, to continue elsewhere or to check its dice.")
async def export(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await battle_files.send_export(request, await request.step())


@group.command(description="Get the whole log as a Markdown file.")
async def log(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await battle_files.send_log(request, await request.step())


@group.command(description="Watch the battle so far, turn by turn.")
async def replay(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await send_replay(request, await request.step())


@group.command(description="Get an ended battle as a story: a web page, and Markdown.")
async def chronicle(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await send_chronicle(request, await request.step())


@group.command(description="See an ended battle's outcome, losses and salvage again.")
async def report(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        step = await request.step()
        if step.battle.phase is not Phase.ENDED:
            raise Refusal("The report comes when the battle is over. /status shows how it stands.")
        await show_view(request, lambda view: report_screen(view, []), step)


_DEADLINES = ("12h", "24h", "36h", "2 days", "3 days", "1 week", "off")
_SETTINGS = (
    Option("npc-turns", "approve: you run each NPC turn; auto: it runs by itself", str, complete=among(NpcTurns)),
    Option("deadline", "How long a turn waits, such as 36h or 2 days; or off", str, complete=among(_DEADLINES)),
    Option("turn-order", "sides take turns, or ships do", str, complete=among(TurnOrder)),
    Option("rulings", "ask: you rule by buttons; standard: the default is taken at once", str, complete=among(Rulings)),
    Option("detail", "story: a line a turn, with the dice a tap away; full: every roll", str, complete=among(Detail)),
    Option("skip-weekends", "The clock stops on Saturday and Sunday (UTC)", bool),
    Option("round-limit", "The round after which you are asked whether to end", int),
)


async def _configure(interaction: Interaction, given: Given) -> None:
    shared = {option.identifier: given.pop(option.name) for option in _SETTINGS if option.name in given}
    change = Configure(**shared, options=given)
    async with handle_request(interaction) as request:
        step = await (request.step() if change == Configure() else request.submit(change))
        await request.show(Screen([lines("**Settings**", *settings_in_words(step.battle))]))


def _values(setting_id: str) -> Completer:
    return completer(lambda view, _: plain(v for own in view.game.settings if own.id == setting_id for v in own.values))


def command_group() -> app_commands.Group:
    """`/battle settings` has an option for each of the rule sets' settings, and `/battle new` for each fixed one."""
    fixed = [
        Option(own.id, own.help, str, complete=among(own.values)) for own in all_settings().values() if own.setup_only
    ]
    new = slash_command("new", "Open a battle in this channel, with you as its GM.", [*_NEW, *fixed], _new)
    declared = [Option(own.id, own.help, str, complete=_values(own.id)) for own in all_settings().values()]
    options = [*_SETTINGS, *declared]
    settings = slash_command("settings", "See or change how the battle is run.", options, _configure)
    return extended(group, [settings], first=[new])
