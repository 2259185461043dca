"""Whatever autocomplete shows is accepted back, whether Discord sends the choice's value or its label.

`make test` tries a choice with one of the commands that offer it, and each option with one choice at least.
`make fuzz` tries every choice with every command.
"""

import hashlib
from unittest.mock import patch

import pytest
from discord import app_commands

from tests.fuzz.fuzzing import EXAMPLES
from voidpost.presentation.text.markup import escape
from voidpost.refereeing.referee import Referee
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump

OTHER_OPTIONS = {"ship": "Kestrel", "side": "Blue", "field": "hp", "value": "1", "stance": "attack"}
"""For options that a command needs beside the one under test. Any other gets its first choice, or a word."""
COMPANIONS = {
    ("gm marker", "name"): {"remove": True},
    ("gm effect", "name"): {"end": True},
    ("gm stance", "target"): {"ship": "Kestrel"},
    ("gm rule", "card"): {"answer": "resolve"},
    ("character", "trait"): {"value": "1"},
    ("ship import", "side"): {"text": "Heron HP 20 AC 14"},
    ("ship import", "crew"): {"text": "Heron HP 20 AC 14"},
}
"""Optional ones, without which the option under test would not be read."""
CRISIS = "The reactor · or what is left of it · boils its coolant away through a cracked manifold"


async def crowded_battle(server, rules):
    """It has twins of every kind: wings, markers, cards, and a saved ship and scenario with stock names."""
    gm, hulls = server.gm, GAMES[rules].space.hulls
    hull = "assault frigate" if rules == "intrepid" else "Corvette"
    near, far = ({"at": "H8", "facing": "E"}, {"at": "J8"}) if GAMES[rules].grid else ({}, {})
    await gm.slash("battle new", rules=rules)
    await gm.slash("ship add", hull=hull, side="Blue", name="Kestrel", **near)
    await gm.slash("ship add", hull=hulls[0], side="Red", name="Viper", hidden=True)
    await gm.slash("ship add", hull=hull, side="Red", name="Viper", **far)
    await gm.slash("ship add", hull=hulls[0], side="Red", name="Ace · of Spades")
    await gm.slash("ship edit", ship="Kestrel", field="troops", value="1")
    await gm.slash("gm assign", ship="Kestrel", seat="all", player=gm)
    await gm.slash("ship save", ship="Kestrel", name=hull)
    await gm.slash("battle save", name="First Contact")
    for square in ("A1", "A3"):
        await gm.slash("gm marker", kind="zone", at=square)
    await gm.slash("battle start", first="Blue")
    await gm.slash("gm effect", ship="Kestrel", name="Ion storm", stat="attack", amount=-2)
    for kind in (CRISIS, CRISIS, "System Damage"):
        await gm.slash("gm crisis", ship="Kestrel", kind=kind)
    await gm.slash("hail", target="Ace", message="Stand down")


async def rehearse(self, channel, step, *rest, **options):
    """In place of a commit: replies with a digest of the outcome, so that each command meets the same battle."""
    step.battle.secret = ""
    raise Refusal(hashlib.sha256(dump(step.battle) + dump(step.events)).hexdigest())


async def rehearse_campaign(self, guild, channel, revisions, *rest, **options):
    raise Refusal(revisions[-1].campaign.rules.id)


async def other_options(member, command, tested):
    options = {}
    for parameter in command.parameters:
        name = parameter.display_name
        is_context = (name, tested) in (("trait", "value"), ("card", "answer"))
        if name != tested and (parameter.required or is_context):
            offered = parameter.autocomplete and await member.complete(command.qualified_name, name, **options)
            text = OTHER_OPTIONS.get(name) or next(iter((offered or {}).values()), "boldly")
            options[name] = text if parameter.type.name == "string" else 1
    return options | COMPANIONS.get((command.qualified_name, tested), {})


async def is_accepted(member, name, options, option, choice):
    """Its label and its value have one outcome, and that is no refusal which quotes them as unknown."""
    outcomes = set()
    for text in {choice["value"], choice["name"]}:
        reply = await member.slash(name, **options, **{option: text})
        if reply.refused and escape(f"“{text[:20]}") in reply:
            return False
        outcomes.add(reply.text)
    return len(outcomes) == 1


@pytest.mark.parametrize("rules", GAMES)
async def test_each_label_is_distinct_and_does_what_its_value_does(server, rules):
    await crowded_battle(server, rules)
    gm, spare = server.gm, server.guild.create_text_channel("spare")
    sent, tried, faults = set(), set(), []
    commands = [command for command in server.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    with (
        patch.object(Referee, "_commit", rehearse),
        patch.object(Referee, "open_campaign", rehearse_campaign),
        patch("voidpost.storage.saved.remove"),
        patch("voidpost.storage.saved.put"),
    ):
        for command in commands:
            name = command.qualified_name
            member = gm.at(spare) if name == "battle new" else gm
            for option in (parameter.display_name for parameter in command.parameters if parameter.autocomplete):
                others = await other_options(member, command, option)
                shown = await member.actor.autocomplete(member.channel, name, option, "", **others)
                assert len({choice["name"] for choice in shown}) == len(shown), (name, option, shown)
                untried = [choice for choice in shown if EXAMPLES or (option, choice["name"]) not in tried]
                tried.update((option, choice["name"]) for choice in shown)
                for choice in untried or shown[-1:]:
                    if not await is_accepted(member, name, others, option, choice):
                        faults.append(f"/{name} {option}: {choice['name']}")
                    sent.add((name, option))
    assert not faults, "\n".join(faults)
    assert {("gm rule", "answer"), ("ship add", "hull"), ("special", "target"), ("gm rewind", "to")} <= sent
