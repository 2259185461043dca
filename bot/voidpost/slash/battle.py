"""`/battle`: opening, starting, pausing and ending a channel's battle."""

from discord import app_commands
from discord.app_commands import autocomplete, describe, rename

from voidpost.opening import open_battle
from voidpost.screens.parts import Screen
from voidpost.slash import completion
from voidpost.slash.completion import among, fixed
from voidpost.visit import Interaction, attend, command
from voidpost.words.markup import lines
from voidpost.words.status import settings as settings_in_words
from voidpost.words.status import stakes as stakes_in_words
from voidpost_rules.core.battle import NpcTurns, Rulings, TurnOrder
from voidpost_rules.core.commands.conduct import Configure, End, Pause, Resume, SetStakes, Start
from voidpost_rules.core.names import Choice
from voidpost_rules.games import GAMES
from voidpost_rules.scenarios import shipped

group = app_commands.Group(name="battle", description="Open and run this channel's battle")


@group.command(description="Open a battle in this channel, with you as its GM.")
@describe(
    rules="combined (the default), swn or intrepid",
    scenario="A ready set-up",
    name="What to call it",
    size="Columns and rows, such as 24x18",
)
@autocomplete(
    rules=fixed(lambda: [Choice(game, game.id, game.id, game.summary) for game in GAMES.values()]),
    scenario=fixed(shipped),
)
async def new(interaction: Interaction, rules: str = "", scenario: str = "", name: str = "", size: str = "") -> None:
    async with attend(interaction) as visit:
        await open_battle(visit, rules, scenario, name, size)


@group.command(description="Roll initiative and open round one.")
@describe(first="The side that goes first, whatever the dice say")
@autocomplete(first=completion.side)
async def start(interaction: Interaction, first: str = "") -> None:
    async with attend(interaction) as visit:
        await visit.panel(step=await visit.submit(Start(first)))


@group.command(description="Stop the clock. Orders are kept until you resume.")
async def pause(interaction: Interaction) -> None:
    await command(interaction, Pause())


@group.command(description="Go on after a pause.")
async def resume(interaction: Interaction) -> None:
    await command(interaction, Resume())


@group.command(description="End the battle now, and post its report. /gm rewind can reopen it.")
@describe(epilogue="A few lines to close on")
async def end(interaction: Interaction, epilogue: str = "") -> None:
    await command(interaction, End(epilogue), "The battle is over.")


@group.command(description="Say what can be won or lost. If it changes, each player accepts again.")
@describe(text="The stakes; leave it out to read them")
async def stakes(interaction: Interaction, text: str = "") -> None:
    async with attend(interaction) as visit:
        step = await (visit.submit(SetStakes(text)) if text else visit.step())
        await visit.draw(lambda look: Screen([stakes_in_words(look) or "No stakes are declared."]), step)


@group.command(description="See or change how the battle is run.")
@describe(
    npc_turns="approve: you run each NPC turn; auto: it runs by itself",
    deadline="How long a turn waits, such as 36h or 2 days; or off",
    turn_order="sides take turns, or ships do",
    rulings="ask: you rule by buttons; standard: the default is taken at once",
    skip_weekends="The clock stops on Saturday and Sunday (UTC)",
    round_limit="The round after which you are asked whether to end",
)
@rename(npc_turns="npc-turns", turn_order="turn-order", skip_weekends="skip-weekends", round_limit="round-limit")
@autocomplete(
    npc_turns=among(NpcTurns),
    deadline=among(("12h", "24h", "36h", "2 days", "3 days", "1 week", "off")),
    turn_order=among(TurnOrder),
    rulings=among(Rulings),
)
async def settings(
    interaction: Interaction,
    npc_turns: str = "",
    deadline: str = "",
    turn_order: str = "",
    rulings: str = "",
    skip_weekends: bool | None = None,
    round_limit: int | None = None,
) -> None:
    change = Configure(npc_turns, deadline, turn_order, rulings, skip_weekends, round_limit)
    async with attend(interaction) as visit:
        step = await (visit.step() if change == Configure() else visit.submit(change))
        await visit.show(Screen([lines("**Settings**", *settings_in_words(step.battle).split(" · "))]))
