"""The examples of the architecture page run as they are written."""

import dataclasses
import re
from pathlib import Path

import pytest

from tests.support import toy
from tests.support.table import Table
from voidpost.interactions.slash import build_commands
from voidpost_rules import registry
from voidpost_rules.core.sentences import sentence
from voidpost_rules.core.state.units import Status
from voidpost_rules.snapshots import dump, load_events
from voidpost_rules.swn.actions import bridge, sets
from voidpost_rules.swn.mechanics import notes
from voidpost_rules.swn.ruleset import SWN

PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
ACTION, NOTE, WORDING_ENTRY, RECORDING, RULE_SET = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def defined_in(module, source, **more):
    names = {**vars(module), **more}
    exec(source, names)
    return names


@pytest.fixture
def attack_run(monkeypatch):
    """Adds the action to a game of its own, and plays it with a successful roll."""

    def play(action):
        monkeypatch.setattr(SWN, "actions", (*SWN.actions, action))
        monkeypatch.setitem(sets._DEPARTMENTS, action.id, action)
        monkeypatch.setitem(registry.GAMES, "example", dataclasses.replace(registry.GAMES["swn"], id="example"))
        table = Table("example")
        table.add("Patrol Boat", "Blue", "Kestrel")
        table.add("Patrol Boat", "Red")
        table.join("Ann", "Kestrel", "all")
        table.start(first="Blue")
        table.dice(4, 4).order("Ann", "bridge attack-run")
        return table

    return play


def test_the_new_action_plays(attack_run):
    table = attack_run(defined_in(bridge, ACTION)["AttackRun"]())
    assert [effect.amount for effect in table["Kestrel"].effects] == [2]


def test_the_new_event_is_recorded_stored_and_worded(attack_run, monkeypatch):
    dived_in = defined_in(notes, NOTE)["DivedIn"]
    monkeypatch.setattr(notes, "DivedIn", dived_in, raising=False)
    monkeypatch.setattr(SWN, "wording", SWN.wording | eval(f"{{{WORDING_ENTRY}}}"))
    source = ACTION.replace("        act.unit.affect", f"        {RECORDING}        act.unit.affect")
    table = attack_run(defined_in(bridge, source, DivedIn=dived_in)["AttackRun"]())
    [note] = [event for event in load_events(dump(table.events)) if isinstance(event, dived_in)]
    assert sentence(table.game.wording, note).with_figures == "dives in (+2 to hit)."


@pytest.fixture
def rams(monkeypatch):
    rule_set = defined_in(toy, RULE_SET)["RULE_SET"]
    registry.register(rule_set)
    monkeypatch.setattr("voidpost.runtime.client.COMMANDS", build_commands())
    yield
    registry.RULE_SETS.remove(rule_set)
    del registry.GAMES["rams"]


async def test_the_new_rule_set_is_played_through_the_bot(rams, server):
    await server.gm.slash("battle new", rules="rams")
    for side in ("Blue", "Red"):
        await server.gm.slash("ship add", hull="Trireme", side=side, name=side)
    await server.ann.slash("join", ship="Blue")
    await server.gm.slash("battle start", first="Blue")
    await server.ann.slash("ram", target="Red")
    for _ in range(4):
        await server.gm.slash("gm skip")
    assert (await server.unit("Red")).status is Status.DESTROYED
    assert (await server.unit("Blue")).hp == 1
