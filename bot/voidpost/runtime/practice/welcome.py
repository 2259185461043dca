"""The card on which the practice table opens, and the games that it sets up."""

from itertools import islice
from pathlib import Path

import discord
from discord import app_commands, ui

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers.opening import open_battle
from voidpost.interactions.handlers.quick_play import open_lobby
from voidpost.interactions.request import Request, handle_request
from voidpost.presentation.button_ids import Launching
from voidpost.presentation.screens.parts import BLUE, Button, ButtonStyle, Screen
from voidpost.runtime.client import Voidpost
from voidpost_rules.api.basics import listed
from voidpost_rules.api.commands import Actor, Join, JoinTable
from voidpost_rules.api.games import DEFAULT_GAME, find_game
from voidpost_rules.api.queries import can_join
from voidpost_rules.api.scenarios import shipped
from voidpost_rules.api.state import Crew, Mode, QuickPlay

SEATED_PLAYERS = 3
_TAKING_TURNS = "To take someone else's turn, pick them under **Viewing as**."
_PREFIX = "practice "
ALONE, DUEL, FIRST_SCENARIO, SCENARIO = (_PREFIX + name for name in ("alone", "duel", "first", "scenario"))


def welcome_card() -> ui.LayoutView:
    scenarios = [
        discord.SelectOption(
            label=f"{choice.value.name} ({find_game(choice.value.rules or DEFAULT_GAME.id).title})",
            value=choice.key,
            description=choice.value.summary[:100],
        )
        for choice in shipped()
    ]
    card = ui.LayoutView(timeout=None)
    card.add_item(
        ui.Container(
            ui.TextDisplay("## The practice table\nThis is the real bot, on a make-believe Discord."),
            ui.TextDisplay("**Just fly.** A new mission with no GM. You need not know the rules."),
            ui.ActionRow(
                ui.Button(label="Play alone", custom_id=ALONE, style=discord.ButtonStyle.success),
                ui.Button(label="Fight a duel", custom_id=DUEL),
            ),
            ui.TextDisplay("**Be the GM.** Three practice players take seats, and you play them too."),
            ui.ActionRow(ui.Button(label="Run a battle", custom_id=FIRST_SCENARIO, style=discord.ButtonStyle.primary)),
            ui.ActionRow(ui.Select(custom_id=SCENARIO, placeholder="Or pick its scenario…", options=scenarios)),
            ui.TextDisplay(
                "-# **Viewing as**, above, changes who you are. `/skip-time` jumps to the next deadline, and "
                "`/practice` brings this card back. Games are kept until you run `voidpost play --fresh`."
            ),
            accent_colour=BLUE,
        )
    )
    card.stop()
    return card


def is_welcome(message: discord.Message | None) -> bool:
    items = ui.LayoutView.from_message(message).walk_children() if message else ()
    return any(isinstance(item, ui.Button) and item.custom_id == ALONE for item in items)


@app_commands.command(description="Practice only: choose a game to try.")
async def practice(interaction: Interaction) -> None:
    await interaction.response.send_message(view=welcome_card())


class PracticeBot(Voidpost):
    def __init__(self, path: Path) -> None:
        super().__init__(path, real_time=False)
        self.people: list[Actor] = []
        """Everyone at the table. The bot has no list of a server's members."""
        self.tree.add_command(practice)

    async def on_interaction(self, interaction: Interaction) -> None:
        data = dict(interaction.data or {})
        pressed = str(data.get("custom_id", ""))
        if not pressed.startswith(_PREFIX):
            await super().on_interaction(interaction)
            return
        async with handle_request(interaction) as request:
            if pressed == ALONE:
                await open_lobby(request, DEFAULT_GAME, QuickPlay())
            elif pressed == DUEL:
                await self._open_duel(request)
            else:
                picked = data.get("values")
                await open_battle(request, {}, scenario=picked[0] if isinstance(picked, list) else shipped()[0].key)
                players = await self.seat_players(request.channel, request.user)
                await request.follow_up(Screen([f"{listed(players, 'and')} are seated. {_TAKING_TURNS}"]))
            await self.offer_as_sample(request.channel)

    def _others(self, user: int) -> list[Actor]:
        return [person for person in self.people if person.user != user]

    async def _open_duel(self, request: Request) -> None:
        rival = self._others(request.user)[0]
        await open_lobby(request, DEFAULT_GAME, QuickPlay(Mode.DUEL))
        await self.referee.submit(request.channel, JoinTable(), rival)
        launch = Button("Launch", Launching(), ButtonStyle.SUCCESS)
        await request.show(Screen([f"{rival.name} has taken the other side. {_TAKING_TURNS}", [launch]]))

    async def seat_players(self, channel: int, gm: int) -> list[str]:
        """Returns their names. The helm of each ship is taken first, and then the other seats from the last."""
        units = (await self.referee.latest(channel)).battle.units
        ships = [unit for unit in units if can_join(unit) and unit.crew is Crew.PLAYERS]
        seats = [(ship, ship.helm) for ship in ships]
        seats += [(ship, seat.name) for ship in ships for seat in reversed(ship.seats) if seat.name != ship.helm]
        seating = list(islice(zip(self._others(gm), seats, strict=False), SEATED_PLAYERS))
        for player, (ship, seat) in seating:
            await self.referee.submit(channel, Join(ship.callsign, seat), player)
        return [player.name for player, _ in seating]

    async def offer_as_sample(self, channel: int) -> None:
        """Until someone touches what was set up here, another choice may take its place."""
        step = await self.referee.latest(channel)
        self.referee.sample = (step.battle_id, step.number)
