"""Putting people's own pictures on the map. Whoever may not do so is refused before their image is read."""

import discord

from voidpost.common.shrinking import BACKGROUND, SHIP_ART
from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.handlers.uploads import uploaded_image
from voidpost.interactions.request import Request
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.text.markup import bold, lines, small
from voidpost_rules.api.commands import SetArt, SetBackground, decorated_ship
from voidpost_rules.api.games import GAMES


async def set_ship_art(request: Request, ship: str, file: discord.Attachment | None) -> None:
    battle = (await request.step()).battle
    unit = decorated_ship(GAMES[battle.game], battle, request.user, ship)
    image = await uploaded_image(request, file, SHIP_ART) if file else ""
    step = await request.submit(SetArt(unit.callsign, image))
    told = f"{bold(unit.name)}'s art is taken off."
    if image:
        told = lines(
            f"{bold(unit.name)} has its own art now{', which shows once it is in sight' if unit.hidden else ''}.",
            small("The top of the image is its bow. /ship save keeps the art with the ship."),
        )
    await show_view(request, lambda view: Screen([told, picture(view, view.battle.unit(unit.id))]), step)


async def set_background(request: Request, file: discord.Attachment | None) -> None:
    await request.as_gm()
    image = await uploaded_image(request, file, BACKGROUND) if file else ""
    step = await request.submit(SetBackground(image))
    told = "That is the background now, toned so that the ships stand out." if image else "The background is taken off."
    await show_view(request, lambda view: Screen([told, picture(view) if view.ships else None]), step)
