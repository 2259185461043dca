"""The scenarios that a server can open: those that ship with the bot, and its own."""

import msgspec
from msgspec import Raw

from voidpost.interactions.handlers import hangar, lookback, packs, saved_items
from voidpost.interactions.handlers.downloads import file_name
from voidpost.interactions.request import Request
from voidpost.presentation.screens.parts import Attachment, Screen
from voidpost.presentation.text.markup import bold, lines, small
from voidpost.storage import history
from voidpost.storage.saved import Contents, Saved, SavedKind
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Choice, Correction, Refusal, counted, find, tidy_name
from voidpost_rules.api.commands import Actor, require_gm
from voidpost_rules.api.games import blaming, find_game
from voidpost_rules.api.queries import carry_art
from voidpost_rules.api.scenarios import Scenario, as_toml, furnished, read_scenario, scenario_of, shipped
from voidpost_rules.api.state import Battle, Phase


async def scenarios(request: Request) -> list[Choice[Scenario | Saved]]:
    return [*shipped(), *await saved_items.usable(request, SavedKind.SCENARIO)]


async def named_scenario(request: Request, text: str) -> Scenario:
    """A saved one holds all that its ships were made from, so no later pack alters it."""
    found = find(await scenarios(request), text, "scenario").value
    if isinstance(found, Saved):
        document = found.contents.document
        return await request.run_in_worker(lambda: msgspec.json.decode(document, type=Scenario))
    return await _furnished(request, found)


async def uploaded_scenario(request: Request, text: str) -> Scenario:
    return await _furnished(request, await request.run_in_worker(lambda: read_scenario(text)))


async def _furnished(request: Request, scenario: Scenario) -> Scenario:
    with blaming("rules"):
        game = find_game(scenario.rules)
    house, ships = await packs.house_rules(request, game), await hangar.blueprints(request, game)
    return await request.run_in_worker(lambda: furnished(scenario, house, ships))


async def _set_up(request: Request, step: Step) -> Step:
    """The battle as it stood before the start, or else the earliest step that is kept."""
    if step.battle.phase is Phase.SETUP:
        return step
    begun = await lookback.earliest(request, step, lambda battle: battle.phase is not Phase.SETUP)
    return await history.last_before(request.bot.database, step.battle_id, begun.number) or begun


def _checked(set_up: Battle, name: str, gm: Actor) -> Scenario:
    """Tries the scenario before it is saved, so that a fault shows now and not when it is played."""
    scenario = scenario_of(set_up, name)
    scenario.stage(gm, secret="")
    return scenario


async def save_set_up(request: Request, name: str, replace: bool, step: Step | None = None) -> None:
    """`step` is of the battle to save, if that may not be the channel's latest."""
    step = step or await request.step()
    require_gm(step.battle, request.user)
    name = tidy_name(name or step.battle.name)
    old = await saved_items.named(request, SavedKind.SCENARIO, name)
    if old and old.owner == request.user and not replace:
        raise Refusal(
            f"You have saved a scenario as {old.name} already ({old.contents.rules}, {old.contents.note}). "
            "Give this one another name, or replace that one."
        ).offering([Correction("Replace it", True, option="replace")])
    set_up = await _set_up(request, step)
    carry_art(step.battle, set_up.battle)
    scenario = await request.run_in_worker(lambda: _checked(set_up.battle, name, request.actor))
    private = scenario.has_secrets
    note = counted(len(scenario.ships), "ship")
    entry = Saved(name, request.user, Contents(scenario.rules, note, Raw(msgspec.json.encode(scenario)), private))
    replaced = await saved_items.put(request, SavedKind.SCENARIO, entry)
    instead = ", in place of your earlier one" if replaced else ""
    told = lines(
        f"{bold(name)} is saved{instead}. /battle new offers it as a scenario.",
        "It is the set-up from before the start." if step.battle.phase is not Phase.SETUP else "",
        "It has secrets from the players, so only you are offered it." if private else "",
        small("The file is the same scenario, to edit, to share, or to try with voidpost simulate."),
    )
    await request.show(Screen([told, Attachment(file_name(name, "toml"), as_toml(scenario).encode())]))
