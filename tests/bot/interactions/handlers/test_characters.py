import json

import pytest
from sqlalchemy import select

from tests.support.images import BLUE, RED, attached, is_near, opened
from voidpost.refereeing.erasure import erase_user
from voidpost.storage import characters, erasure, images, tables


async def playing(server, member, channel=None):
    return (await server.battle(channel)).person(member.id)


async def test_a_character_is_named_in_posts_with_their_own_sheet_while_pings_reach_the_person(server):
    ann = server.ann
    await ann.slash("character", trait="Pilot", value="2")
    sheet = await ann.slash("character", name="Vex", portrait=attached(RED))
    assert "Vex" in sheet
    assert [is_near(opened(data).getpixel((5, 5)), RED) for data in sheet.files.values()] == [True]
    await server.skirmish()
    assert ann.id in server.pings[-1]
    await ann.slash("pass", say="Steady.")
    assert "Vex" in server.post("Steady.")
    await ann.slash("roll", dice="d6")
    assert "Vex" in server.posts()[-1]

    other = await server.thread("another")
    await ann.at(other).slash("character", name="Zed", trait="Fix", value="1")
    await server.gm.at(other).slash("battle new")
    await server.gm.at(other).slash("ship add", hull="Patrol Boat", side="Blue", name="Swift")
    await ann.at(other).slash("join", ship="Swift")
    await server.restart()
    await images.delete_unused(server.bot.database, server.bot.now() + 86400)
    await ann.slash("character", trait="Pilot", value="3")
    here, there = await playing(server, ann), await playing(server, ann, other)
    assert (here.name, here.sheet) == ("Vex", {"pilot": 3})
    assert (there.name, there.sheet, there.portrait) == ("Zed", {"fix": 1}, "")
    assert [*(await server.step()).images([here.portrait]).values()] == [*sheet.files.values()]


async def test_characters_are_made_renamed_switched_and_deleted_by_buttons(server, monkeypatch):
    monkeypatch.setattr(characters, "MAX_CHARACTERS", 2)
    ann = server.ann
    await server.skirmish(start=False)
    roster = await ann.press(await ann.slash("character"), "Name and portrait")
    await ann.press(roster, "New character", name="Vex")
    vex_sheet = await ann.slash("character")
    await ann.press(roster, "New character", name="Zde")
    assert "another character" in await ann.press(roster, "Rename", name="vex")
    await ann.press(roster, "Rename", name="Zed")
    assert "Zed (Ann)" in server.post("Kestrel")
    assert "2 characters" in await ann.slash("character", name="Kit")
    assert "GM or the bot" in await server.bob.slash("character", name="The GM")
    assert "Here you go by Bob" in await server.bob.slash("character", name="Zed")

    await ann.pick(vex_sheet, "Pilot: level 2")
    assert (await playing(server, ann)).sheet is None
    await ann.press(vex_sheet, "Play Vex here")
    assert (await playing(server, ann)).sheet == {"pilot": 2}
    await ann.press(vex_sheet, "Sheet")
    await ann.pick(roster, "Vex")
    await ann.press(await ann.press(roster, "Delete"), "Delete for good")
    assert roster.items == ["Myself", "Zed"]
    assert "deleted" in await ann.pick(vex_sheet, "Pilot: level 1")
    await ann.pick(roster, "Myself")
    assert (await playing(server, ann)).name == "Ann"


async def test_the_gm_removes_a_name_and_a_portrait_even_after_the_end(server):
    await server.skirmish()
    await server.ann.slash("character", name="Vex", portrait=attached())
    assert "Vex" in server.post("new name of Ann")
    assert (await server.bob.slash("character", player=server.ann)).refused
    await server.gm.press(await server.gm.slash("character", player=server.ann), "Remove the portrait")
    assert "GM has removed this portrait" in await server.ann.slash("character", portrait=attached())
    await server.gm.slash("battle end")
    await server.gm.press(await server.gm.slash("character", player=server.ann), "Remove the name")
    person = await playing(server, server.ann)
    assert (person.name, person.portrait) == ("Ann", "")


@pytest.mark.parametrize(
    ("file", "reason"), [(b"words", "PNG, JPEG"), (bytes(10 * 2**20 + 1), "10 MB")], ids=["text", "large"]
)
async def test_a_bad_portrait_makes_no_character(server, file, reason):
    assert reason in await server.ann.slash("character", name="Vex", portrait=("face.png", file))
    assert not await server.ann.complete("character", "name")


async def test_an_export_brings_characters_back_and_erasure_takes_them_from_both_battles(server):
    await server.skirmish()
    await server.ann.slash("character", name="Vexilla", portrait=attached(RED))
    await server.ann.slash("character", name="Zedekiah")
    await server.ann.slash("character", name="Vexilla")
    await server.bob.slash("character", portrait=attached(BLUE))
    original = await playing(server, server.ann)
    (file,) = (await server.gm.slash("battle export")).files.items()
    assert str(original.character) not in json.dumps(json.loads(file[1]))
    other = await server.thread("another")
    await server.gm.at(other).slash("battle load", file=file)
    assert await playing(server, server.ann, other) == original
    assert (await server.step(other)).images([original.portrait])

    await erase_user(server.bot.referee, server.ann.id)
    database = server.bot.database
    assert [row.owner for row in await database.rows(select(tables.images))] == [server.bob.id]
    assert [row.user for row in await database.rows(select(tables.characters))] == [server.bob.id]
    for channel in (server.channel, other):
        async for page in erasure.pages(database, (await server.step(channel)).battle_id):
            stored = repr([(step.battle, step.events) for step in page])
            assert not [trace for trace in ("Vexilla", "Zedekiah", "'Ann'", original.portrait) if trace in stored]


async def test_a_restored_backup_forgets_someone_who_had_only_a_character(server):
    await server.ann.slash("character", name="Vex")
    await erasure.record_request(server.bot.database, server.ann.id)
    await server.restart()
    assert not await server.ann.complete("character", "name")
