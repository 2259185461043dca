"""Lays a scenario over an empty set-up. Whatever the GM has chosen there wins over what the scenario says."""

from msgspec.structs import replace

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.settings import Settings
from voidpost_rules.engine import DEFAULT_NAME, DEFAULT_SIZE
from voidpost_rules.registry import DEFAULT_GAME, GAMES, find_game
from voidpost_rules.scenarios.scenario import Scenario
from voidpost_rules.scenarios.writing import marker_entry


def _chosen(battle: Battle) -> set[str]:
    """The names of what the GM has set, whether to its default or not."""
    usual = Settings()
    differs = {name: getattr(battle.settings, name) != getattr(usual, name) for name in Settings.__struct_fields__}
    del differs["options"]
    differs |= {own.id: own.of(battle) != default for own, default in GAMES[battle.game].settings.items()}
    differs["name"] = battle.name != DEFAULT_NAME
    differs["size"] = battle.size not in (None, DEFAULT_SIZE)
    differs["rules"] = battle.game != DEFAULT_GAME.id
    return {*battle.chosen, *(name for name, is_different in differs.items() if is_different)}


def suits(scenario: Scenario, battle: Battle) -> bool:
    """Its ships belong to the rules that the GM has chosen, if any."""
    return "rules" not in _chosen(battle) or find_game(scenario.rules).space is GAMES[battle.game].space


def stage_over(empty: Battle, scenario: Scenario, gm: Actor, secret: str) -> Battle:
    if not suits(scenario, empty):
        raise Refusal(f"{scenario.name} is written for {scenario.rules}, and you chose {empty.game}. Pick another.")
    chosen = _chosen(empty)
    needs_grid = ("size" in chosen or bool(empty.markers)) and not find_game(scenario.rules).grid
    rules = empty.game if "rules" in chosen or needs_grid else ""
    name = empty.name if "name" in chosen else ""
    size = "{}x{}".format(*empty.size) if empty.size and "size" in chosen else ""
    markers = [*scenario.markers, *map(marker_entry, empty.markers)]
    battle = replace(scenario, markers=markers).stage(gm, secret, rules, name, size)
    shared = (own for own in GAMES[battle.game].settings if own in GAMES[empty.game].settings)
    battle.settings.options |= {own.id: own.of(empty) for own in shared if own.id in chosen}
    for setting in chosen.intersection(Settings.__struct_fields__):
        setattr(battle.settings, setting, getattr(empty.settings, setting))
    battle.stakes = empty.stakes or battle.stakes
    battle.background = empty.background or battle.background
    same_sheets = GAMES[battle.game].space is GAMES[empty.game].space
    battle.people = [replace(person, sheet=person.sheet if same_sheets else None) for person in empty.people]
    return battle
