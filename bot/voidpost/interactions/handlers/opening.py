"""Opening a battle in a channel, and starting it."""

import secrets
from contextlib import suppress

import discord

from voidpost.delivery.permissions import missing_permissions
from voidpost.interactions.handlers import hangar, packs
from voidpost.interactions.handlers.responses import show_panel
from voidpost.interactions.handlers.scenarios import named_scenario, uploaded_scenario
from voidpost.interactions.handlers.uploads import MAX_EXPORT, uploaded_bytes
from voidpost.interactions.request import Request
from voidpost.presentation.campaign_button_ids import BuildingNext
from voidpost.presentation.screens.parts import Button, ButtonStyle, Screen
from voidpost.presentation.screens.setup import start_question
from voidpost.presentation.text.markup import bold, escape, lines
from voidpost.storage import battles, campaigns, places
from voidpost_rules.api.basics import MAX_UPLOAD, Refusal, is_json, listed, text_of, whole_number
from voidpost_rules.api.campaigns import is_gm
from voidpost_rules.api.commands import MAX_UNITS, Configure, Deployment, Start
from voidpost_rules.api.engine import Unreadable, apply, dump, new_battle
from voidpost_rules.api.events import Event
from voidpost_rules.api.exports import BattleOrigin, Export, is_compressed, read_battle, read_export, resume
from voidpost_rules.api.games import DEFAULT_GAME
from voidpost_rules.api.queries import teams
from voidpost_rules.api.scenarios import stage_over
from voidpost_rules.api.state import Battle, Crew, Person, Phase, Sight


def new_secret() -> str:
    return secrets.token_hex(16)


def check_permissions(request: Request) -> None:
    """Replies need no permission, but the boards do."""
    interaction = request.interaction
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        raise Refusal("I have not been added to this server, so I cannot post here. Ask a moderator to invite me.")
    missing = missing_permissions(interaction.app_permissions, interaction.channel)
    if not interaction.app_permissions.read_message_history:
        # After a crash, the bot looks there for a post that it may have sent.
        missing.append("Read Message History")
    if missing:
        raise Refusal(f"I need {listed(missing, 'and')} in this channel. Ask a moderator for that, and try again.")


async def open_battle(
    request: Request, options: dict[str, str], rules: str = "", scenario: str = "", name: str = "", size: str = ""
) -> None:
    """`options` holds values for the rule set's own settings, which come before the scenario's."""
    check_permissions(request)
    set_up = (await named_scenario(request, scenario)).stage if scenario else new_battle
    if not (rules or scenario) and (usual := await request.game_to_open()) is not DEFAULT_GAME:
        rules = usual.id

    def configured() -> Battle:
        battle = set_up(request.actor, new_secret(), rules, name, size)
        return apply(dump(battle), Configure(options=options), request.actor, 0).battle if options else battle

    await _open(request, await request.run_in_worker(configured))


async def load_battle(request: Request, file: discord.Attachment) -> None:
    check_permissions(request)
    may_be_export = file.filename.lower().endswith((".json", ".gz"))
    data = await uploaded_bytes(file, MAX_EXPORT if may_be_export else MAX_UPLOAD)
    if is_compressed(data) or len(data) > MAX_UPLOAD:
        await _continue(request, await request.run_in_worker(lambda: read_battle(data)))
        return
    text = await request.run_in_worker(lambda: text_of(data))
    if is_json(text):
        await _continue(request, await request.run_in_worker(lambda: read_export(text)))
    else:
        scenario = await uploaded_scenario(request, text)
        await _open(request, await request.run_in_worker(lambda: scenario.stage(request.actor, new_secret())))


async def _continue(request: Request, export: Export) -> None:
    people = await _former_people(request, export.origin)
    battle, events = await request.run_in_worker(
        lambda: resume(export, request.actor, new_secret(), request.bot.now(), people)
    )
    has_ended = export.battle.get("phase") == Phase.ENDED
    remarks = (
        None if people else "Its seats are free: players keep theirs only when its own GM loads it on its own server.",
        None
        if export.whole
        else "⚠️ This is a player's export. It has no hidden ships, and vague ones have stand-in figures.",
        None if has_ended else "The battle that it came from goes on by itself until its GM ends it.",
    )
    await _open(request, battle, events, lines(*remarks))


async def _former_people(request: Request, origin: BattleOrigin) -> list[Person]:
    """A file can claim anything, so who played is taken from the bot's own record of that battle."""
    channel = await places.find_channel(request.bot.database, request.guild, origin.channel)
    step = await battles.last_step(request.bot.database, request.guild, channel or 0, origin.battle)
    with suppress(Unreadable):
        if step and any(gm.user == request.user for gm in step.battle.gms):
            return step.battle.people
    return []


async def _open(request: Request, battle: Battle, events: list[Event] | None = None, remarks: str = "") -> None:
    await request.open(battle, events)
    advice = {
        Phase.SETUP: "Press Start when the players have joined.",
        Phase.PAUSED: "Use /battle resume when the players are seated.",
    }.get(battle.phase, "")
    if not battle.units:
        steps = (
            "/ship add for each side",
            "/gm marker for terrain" if battle.size else "",
            "/battle stakes for what can be lost",
        )
        advice = f"Pick a scenario on its card, or build your own: {listed(filter(None, steps), 'and')}."
    if await request.bot.delivery.wait(request.channel):
        advice = "It appears here as soon as I can post."
    if not request.interaction.app_permissions.attach_files:
        remarks = lines(remarks, "Maps will be told in words until a moderator gives me Attach Files here.")
    bringing = None if battle.units else await _bringing_campaign(request, battle)
    await request.show(Screen([f"You are the GM of {bold(battle.name)}. {advice}", remarks, bringing]))


async def _bringing_campaign(request: Request, battle: Battle) -> list[Button] | None:
    if stored := await campaigns.running(request.bot.database, request.channel):
        campaign = stored.campaign
        if campaign.game == battle.game and campaign.sailing and is_gm(campaign, request.user):
            return [Button("Bring the campaign's ships", BuildingNext(stored.id), ButtonStyle.SUCCESS)]
    return None


async def start(request: Request, first: str = "") -> None:
    step = await request.submit(await packs.with_standing_entries(request, (await request.step()).battle, Start(first)))
    empty = listed((unit.name for unit in step.battle.units if unit.crew is Crew.PLAYERS and not unit.players), "and")
    notice = f"Nobody has joined {escape(empty)} yet: NPCs fly until someone does." if empty else ""
    await show_panel(request, step=step, notice=notice)


async def ask_or_start(request: Request) -> None:
    """Start lies among the card's other buttons, so a press before anyone has joined may be a slip."""
    battle = (await request.as_gm()).battle
    if battle.phase is Phase.SETUP and not battle.seated and len(teams(battle, battle.units)) > 1:
        await request.show(start_question())
    else:
        await start(request)


async def stage(request: Request, key: str) -> None:
    """Opens the scenario in place of the GM's empty set-up, keeping all that they have chosen there."""
    empty = (await request.as_gm()).battle
    check_permissions(request)
    scenario = await named_scenario(request, key)
    await _open(request, await request.run_in_worker(lambda: stage_over(empty, scenario, request.actor, new_secret())))


async def add_ships(request: Request) -> None:
    """Adds the ships that the set-up card's form describes."""
    hull, side, name, count = (request.form_values.get(key, "") for key in ("hull", "side", "name", "count"))
    picks = request.form_values.get("crew", "").splitlines()
    crews = [pick for pick in picks if pick != Sight.HIDDEN]
    if len(crews) > 1:
        raise Refusal(f"A ship has one crew. Pick {listed(crews)}.")
    number = whole_number(count or "1", "How many", 1, MAX_UNITS)
    await hangar.add(request, Deployment(hull, side, name, number, crew="".join(crews), hidden=Sight.HIDDEN in picks))
