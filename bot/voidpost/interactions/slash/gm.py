"""`/gm`: running the NPCs, answering cards, and overruling anything."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers import cards, gm, orders, rewinding
from voidpost.interactions.handlers.responses import handle_command, submit_and_confirm
from voidpost.interactions.request import actor_of, handle_request
from voidpost.interactions.slash import completion, gm_subcommands
from voidpost.interactions.slash.builder import extended
from voidpost.interactions.slash.completion import Typed, among, any_ship, completer, completing
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.commanders import BETWEEN_LINES
from voidpost_rules.api.basics import Choice, Refusal, Terrain, fold, plain
from voidpost_rules.api.commands import (
    GM_STATS,
    RULINGS,
    AddObjective,
    Assign,
    NameGm,
    Narrate,
    ObjectiveOrder,
    Place,
    RuleOnObjective,
    RunNpcTurn,
    SetCommander,
    SetEffect,
    SetHp,
    SetMarker,
    SetSide,
    SetSight,
    SetStance,
    SetStatus,
    Skip,
    Speak,
    marker_choices,
    named_unit,
    objective_choices,
    speakers,
)
from voidpost_rules.api.queries import AIMS
from voidpost_rules.api.state import Goal, Occasion, Sight, Status

group = app_commands.Group(name="gm", description="GM: run the NPCs, and overrule anything")

SHIP = "The ship"


@group.command(description="Run the NPC turn. /turn shows its orders first.")
@describe(narration="A few lines that head the next board")
async def npc(interaction: Interaction, narration: str = "") -> None:
    async with handle_request(interaction) as request:
        await orders.order(request, RunNpcTurn(narration))


@group.command(description="Stop waiting: the autopilot plays what is left of this turn.")
async def skip(interaction: Interaction) -> None:
    async with handle_request(interaction) as request:
        await orders.order(request, Skip())


@group.command(description="Tell the autopilot what to do with a ship or a whole side.")
@describe(
    stance="attack, hold, escort, flee, or auto to play for the objectives",
    ship=SHIP,
    side="Or a whole side",
    target="Whom to attack or escort",
)
@autocomplete(stance=completion.fixed(AIMS), ship=any_ship, side=completion.side, target=any_ship)
async def stance(interaction: Interaction, stance: str, ship: str = "", side: str = "", target: str = "") -> None:
    await handle_command(interaction, SetStance(stance, ship, side, target))


def _ships_so_far(view: BattleView, typed: Typed) -> list[Choice[str]]:
    """Completes the last name of a list."""
    before = "".join(f"{name.strip()}, " for name in typed("ships").split(",")[:-1])
    return plain(before + ship.name for ship in view.ships)


@group.command(description="Add an objective; or complete, fail, reopen, show or remove one.")
@describe(
    kind="To add one: destroy, disable, board, protect, escort, reach, hold, scan, survive or escape",
    ruling="For one that stands: complete, fail, reopen, show or remove",
    name="The objective to rule on; or a name for the new one",
    ships="The ships that it is about, with commas between them",
    of="Or every ship of this side",
    at="Its place: a square such as F7, or a marker",
    radius="How many squares the place reaches from its centre",
    count="How many of the ships are enough",
    rounds="For how many rounds to hold, or to scan",
    last_round="The round by whose end it must be done, or through which to last",
    side="Whose objective it is. Left out, the players'",
    optional="It does not decide the battle",
    hidden="Only you know of it, until it is found or you show it",
)
@app_commands.rename(last_round="last-round")
@autocomplete(
    kind=among(Goal),
    ruling=among(RULINGS),
    name=completer(lambda view, _: objective_choices(view.battle)),
    ships=completer(_ships_so_far),
    of=completion.side,
    at=completer(lambda view, _: marker_choices(view.battle)),
    side=completion.side,
)
async def objective(
    interaction: Interaction,
    kind: str = "",
    ruling: str = "",
    name: str = "",
    ships: str = "",
    of: str = "",
    at: str = "",
    radius: int | None = None,
    count: int | None = None,
    rounds: int | None = None,
    last_round: int | None = None,
    side: str = "",
    optional: bool = False,
    hidden: bool = False,
) -> None:
    async with handle_request(interaction) as request:
        await request.as_gm()
        if bool(kind) == bool(ruling):
            raise Refusal("Give a kind to add an objective, or a ruling for one that stands, such as complete.")
        order = ObjectiveOrder(kind, name, side, ships, of, at, radius, count, rounds, last_round, optional, hidden)
        await submit_and_confirm(request, AddObjective(order) if kind else RuleOnObjective(name, ruling))


@group.command(description="Answer a ruling or any other card, as its buttons do.")
@describe(answer="Your answer", card="Which card, if several are open", words="Words to go with it, where it takes any")
@autocomplete(
    answer=completer(lambda view, typed: cards.answers(view, typed("card"))),
    card=completer(lambda view, _: cards.choices(view.battle)),
)
async def rule(interaction: Interaction, answer: str, card: str = "", words: str = "") -> None:
    async with handle_request(interaction) as request:
        await cards.rule(request, card, answer, words)


@group.command(description="Set a ship's HP.")
@describe(ship=SHIP, value="Its new HP; a negative number takes that many away")
@autocomplete(ship=any_ship)
async def hp(interaction: Interaction, ship: str, value: int) -> None:
    await handle_command(interaction, SetHp(ship, str(value)))


@group.command(description="Say that a ship has surrendered, is disabled or destroyed, has left, or fights again.")
@describe(ship=SHIP, status="How it now stands")
@autocomplete(ship=any_ship, status=among(status for status in Status if status is not Status.RESERVE))
async def status(interaction: Interaction, ship: str, status: str) -> None:
    await handle_command(interaction, SetStatus(ship, status))


@group.command(description="Lay an effect on a ship, or end one.")
@describe(
    ship=SHIP,
    name="What to call it",
    stat="The figure that it changes",
    amount="By how much, such as 2 or -2",
    turns="How many of the ship's turns it lasts. Left out, until you end it",
    end="End the effect of that name",
)
@autocomplete(
    ship=any_ship,
    name=completer(lambda view, typed: plain({e.name for e in named_unit(view.battle, typed("ship")).effects})),
    stat=among(GM_STATS),
)
async def effect(
    interaction: Interaction,
    ship: str,
    name: str,
    stat: str = "nothing",
    amount: int = 0,
    turns: int | None = None,
    end: bool = False,
) -> None:
    await handle_command(interaction, SetEffect(ship, name, stat, amount, turns, end))


@group.command(description="Put a ship on a square, or turn it.")
@describe(ship=SHIP, at="The square, such as C7", facing="Which way it faces")
@autocomplete(ship=any_ship, facing=completion.facing)
async def place(interaction: Interaction, ship: str, at: str = "", facing: str = "") -> None:
    await handle_command(interaction, Place(ship, at, facing))


@group.command(description="Hide a ship from the players, or only its figures.")
@describe(ship=SHIP, vague="It stays in sight, with its condition in words and no figures or odds")
@autocomplete(ship=any_ship)
async def hide(interaction: Interaction, ship: str, vague: bool = False) -> None:
    await handle_command(interaction, SetSight(ship, Sight.VAGUE if vague else Sight.HIDDEN))


@group.command(description="Bring a hidden or vague ship, or a reinforcement, into full view.")
@describe(ship=SHIP, vague="Show it, but with no figures or odds")
@autocomplete(ship=any_ship)
async def reveal(interaction: Interaction, ship: str, vague: bool = False) -> None:
    await handle_command(interaction, SetSight(ship, Sight.VAGUE if vague else Sight.OPEN))


@group.command(description="Put terrain, a zone or an objective on the map; or take one off.")
@describe(
    kind="asteroids, planet, nebula, mines, objective, or zone for anything else",
    at="Its centre, such as F7",
    name="Its label",
    radius="How many squares it reaches from its centre",
    blocks="Ships cannot enter it. Asteroids and planets block unless you say no",
    remove="Take the marker of that name off the map",
)
@autocomplete(kind=among(Terrain), name=completer(lambda view, _: marker_choices(view.battle)))
async def marker(
    interaction: Interaction,
    kind: str = "zone",
    at: str = "",
    name: str = "",
    radius: int = 0,
    blocks: bool | None = None,
    remove: bool = False,
) -> None:
    await handle_command(interaction, SetMarker(name, kind, at, radius, blocks, remove))


@group.command(description="Ally a side with another, make it neutral, or with neither make it hostile to all.")
@describe(side="The side", ally="The side that it fights beside", neutral="The autopilot never targets it")
@autocomplete(side=completion.side, ally=completion.side)
async def side(interaction: Interaction, side: str, ally: str = "", neutral: bool = False) -> None:
    await handle_command(interaction, SetSide(side, ally, neutral))


@group.command(description="Put a player in a seat, whoever holds it; or free the seat.")
@describe(ship=SHIP, seat="The seat, or all", player="Leave it out to free the seat")
@autocomplete(ship=any_ship, seat=completion.seat)
async def assign(interaction: Interaction, ship: str, seat: str, player: discord.User | None = None) -> None:
    async with handle_request(interaction) as request:
        actor = await request.with_sheet(actor_of(player)) if player else None
        await submit_and_confirm(request, Assign(ship, seat, actor))


@group.command(name="co-gm", description="Name a co-GM. With Manage Channels, take over from a GM who has vanished.")
@describe(member="Who. Left out, yourself", dismiss="They are a GM no longer")
async def co_gm(interaction: Interaction, member: discord.User | None = None, dismiss: bool = False) -> None:
    async with handle_request(interaction) as request:
        who = await request.with_sheet(actor_of(member or interaction.user))
        await submit_and_confirm(request, NameGm(who, dismiss))


@group.command(name="narrate", description="Post a few lines of story, which the log keeps.")
@describe(text="What happens")
async def narrate_(interaction: Interaction, text: str) -> None:
    await handle_command(interaction, Narrate(text))


def _lines(text: str) -> list[str]:
    return [] if fold(text) == "none" else text.split(BETWEEN_LINES)


@group.command(description="Give a ship a commander, who speaks at its big moments. Put | between lines.")
@describe(
    ship=SHIP,
    name="The commander's name",
    portrait="An image, shown beside their words",
    arriving="Said when the ship is first seen",
    threatening="Said in turn, whenever it makes a threat",
    hurt="Said when it is first hurt",
    breaking="Said when its nerve breaks, or it surrenders",
    dying="Said when it is destroyed",
    winning="Said when its side wins",
    remove="Take off their portrait, or the commander altogether",
)
@autocomplete(ship=any_ship)
async def commander(
    interaction: Interaction,
    ship: str,
    name: str = "",
    portrait: discord.Attachment | None = None,
    arriving: str = "",
    threatening: str = "",
    hurt: str = "",
    breaking: str = "",
    dying: str = "",
    winning: str = "",
    remove: Literal["portrait", "commander"] | None = None,
) -> None:
    typed = zip(Occasion, (arriving, threatening, hurt, breaking, dying, winning), strict=True)
    lines = {occasion: _lines(text) for occasion, text in typed if text}
    command = SetCommander(ship, name, "" if remove == "portrait" else None, lines, remove == "commander")
    async with handle_request(interaction) as request:
        await gm.set_commander(request, command, portrait)


@group.command(description="Speak as a ship's commander.")
@describe(speaker="The commander, or their ship", text="What they say")
@autocomplete(speaker=completer(lambda view, _: speakers(view.battle)))
async def say(interaction: Interaction, speaker: str, text: str) -> None:
    await handle_command(interaction, Speak(speaker, text))


@group.command(description="Go back to an earlier point. The same orders will roll the same dice.")
@describe(to="The last step to keep, by its number in /log. Left out, the last thing that happened is undone")
@autocomplete(to=completing(rewinding.rewind_points))
async def rewind(interaction: Interaction, to: str = "") -> None:
    async with handle_request(interaction) as request:
        await rewinding.rewind(request, to)


def command_group() -> app_commands.Group:
    return extended(group, gm_subcommands.commands())
