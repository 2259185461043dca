"""Mentions, channels and emoji in typed text."""

import json
import re

import pytest

from tests.process.rig import Table
from tests.support.loopback import File
from voidpost.common.codes import replace_codes
from voidpost.storage.steps import Step
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.state.events import Narrated
from voidpost_rules.engine import new_battle

ID = 123456789012345678


async def test_typed_mentions_read_as_names_and_no_discord_id_reaches_an_export(rig):
    await rig.start()
    table = await rig.table()
    channel, guild = table.channel.id, rig.guild.id
    link = f"https://discord.com/channels/{guild}/{channel}/{ID}"
    typed = f"<@{table.bob.id}> to <#{channel}> <:salute:{ID}> <@&{guild}> <@{ID}> {link}"
    await table.ann.slash("bridge evade", say=typed)
    form = await table.gm.click((await table.gm.slash("turn")).message, "Settings")
    await table.gm.submit(form, {"stakes": f"The ship of <@!{table.ann.id}>"})
    await table.audit()

    assert table.saying("@Bob to \\#general \\:salute: @\u200beveryone @someone \\#general")
    assert table.battle.stakes == "The ship of @Ann"
    for member in (table.gm, table.ann):
        (file,) = (await member.slash("battle export")).message.files
        assert "@Bob to #general" in file.data.decode()
        assert not re.search(r'["<@#&!:/]\d{17,20}[">/]', file.data.decode())


async def test_an_export_keeps_its_seats_whether_it_has_the_channels_alias_or_as_before_its_id(rig):
    await rig.start()
    table = await rig.table()
    (file,) = (await table.gm.slash("battle export")).message.files
    export = json.loads(file.data)
    for channel in (export["origin"]["channel"], str(table.channel.id)):
        export["origin"]["channel"] = channel
        copy = Table(rig, rig.guild.add_channel())
        await table.gm.at(copy.channel).slash("battle load", file=File(file.name, json.dumps(export).encode()))
        assert table.ann.id in [person.user for person in copy.battle.people]


def test_a_code_that_is_already_stored_is_read_without_its_id():
    stored = Step.of(1, 1, new_battle(Actor(1, "Gwen"), "secret", name=f"<@{ID}>'s war"), [Narrated(text=f"<#{ID}>")])
    step = Step(1, 1, stored.packed_snapshot, stored.packed_events)
    assert (step.battle.name, step.events[0].text) == ("@someone's war", "#a channel")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (f"<a:wave:{ID}>", ":wave:"),
        (f"</battle new:{ID}>", "/battle new"),
        (f"<@&{ID}> <#{ID}>", "@a role #a channel"),
        ("<t:86400:R>", "1970-01-02 00:00 UTC"),
        (f"See https://cdn.discordapp.com/attachments/{ID}/{ID}/map.png?ex=1.", "See (a Discord link)."),
        ("<3 a < b, c > d <@me> <#> https://discord.com/terms", "<3 a < b, c > d <@me> <#> https://discord.com/terms"),
    ],
)
def test_a_code_becomes_words_and_other_text_stays_as_typed(typed, words):
    assert replace_codes(typed) == words
