"""Scenarios: short TOML files from which a battle is set up."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from voidpost_rules.core.battle import Battle, Cue
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.conduct import Configure, SetStakes
from voidpost_rules.core.commands.overruling import AddShips, SetMarker
from voidpost_rules.core.dice import KeyedDice
from voidpost_rules.core.engine import execute
from voidpost_rules.core.muster import Muster
from voidpost_rules.core.names import Choice
from voidpost_rules.core.play import Play
from voidpost_rules.games import GAMES, new_battle


class Scenario(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    name: str
    ships: list[Muster]
    summary: str = ""
    rules: str = ""
    size: str = ""
    stakes: str = ""
    round_limit: int | None = None
    markers: list[SetMarker] = []
    cues: list[Cue] = []

    def stage(self, gm: Actor, secret: str, rules: str = "", name: str = "", size: str = "") -> Battle:
        """The battle, ready for players to join."""
        battle = new_battle(gm, secret, rules or self.rules, name or self.name, size or self.size)
        battle.cues = list(self.cues)
        commands: list[Command] = [Configure(round_limit=self.round_limit), *self.markers, *map(AddShips, self.ships)]
        for command in commands + [SetStakes(self.stakes)] * bool(self.stakes):
            execute(Play(GAMES[battle.game], battle, KeyedDice(secret), now=0), command, gm)
        return battle


@cache
def shipped() -> list[Choice[Scenario]]:
    paths = sorted((path for path in files(__name__).iterdir() if path.name.endswith(".toml")), key=str)
    read = ((path.name.removesuffix(".toml"), msgspec.toml.decode(path.read_bytes(), type=Scenario)) for path in paths)
    return [Choice(scenario, key, scenario.name, scenario.summary) for key, scenario in read]
