"""Bringing a character, and rolling from its sheet."""

SHEET = "Mara Voss, level 2 Expert. Dex 14 Skills: Pilot-2 Foci: Specialist (Pilot), Star Captain 2, Alert"


async def test_an_imported_character_is_shown_can_be_corrected_and_plays(server):
    await server.skirmish("swn")
    assert "/character" in await server.ann.slash("roll", dice="pilot")
    reply = await server.ann.slash("character", text=SHEET)
    for words in ("Mara Voss", "Pilot level 2", "Dex +1", "Star Captain level 2", "Filled in", "Alert"):
        assert words in reply
    assert "**Class** Expert, Level 2" in reply and "14–17" not in reply
    assert "Dex: +1 (14–17)" in (await server.ann.press(await server.ann.slash("character", text=SHEET), "Attr")).items
    assert "Attributes" in await server.ann.press(reply, "Attributes")
    roll = await server.ann.slash("roll", dice="2x pilot # **landing**")
    assert not roll.private
    assert roll.text.count("3d6kh2") == roll.text.count("+2 Pilot +1 Dex") == 2
    assert "**landing**" not in roll.text


async def test_a_faulty_file_leaves_the_sheet_alone(server):
    await server.ann.slash("character", file=("mara.md", SHEET.encode()))
    assert "Line 1: Pilot" in await server.ann.slash("character", text="Pilot-9")
    assert "can be imported" in await server.ann.slash("character", text=SHEET, rules="intrepid")
    assert "+2 Pilot" in await server.ann.slash("roll", dice="pilot")


async def test_a_mastery_is_rolled_on_a_d20(server):
    await server.gm.slash("battle new", rules="intrepid")
    await server.ann.slash("character", trait="First Aid", value="3")
    roll = await server.ann.slash("roll", dice="first aid on the pilot")
    assert "“on the pilot”: d20 (" in roll
    assert "+3 First Aid" in roll


async def test_a_long_account_of_a_ship_says_how_much_more_there_is(server):
    await server.gm.slash("battle new", rules="swn")
    notes = "HP 30 AC 14\n" + "".join(f"Rumour number {n} about the ship and her late master\n" for n in range(150))
    reply = await server.gm.slash("ship import", file=("notes.md", notes.encode()))
    assert "…and " in reply
    assert "/ship edit" in reply


async def test_an_import_goes_to_the_character_that_it_names_and_says_what_it_replaces(server):
    await server.ann.slash("character", name="Vex", trait="Fix", value="3")
    reply = await server.ann.slash("character", text=SHEET)
    assert "### Mara Voss's sheet" in reply and "replaces" not in reply
    again = await server.ann.slash("character", text="Mara Voss, level 3 Expert. Skills: Pilot-3")
    assert "replaces their earlier sheet" in again and "Pilot level 2" in again
    await server.ann.slash("character", name="Vex")
    assert "+3 Fix" in await server.ann.slash("roll", dice="fix")
    named = await server.ann.slash("character", name="Vex", text=SHEET)
    assert "Mara Voss is now Vex's sheet" in named and "Fix level 3" in named


async def test_a_faulty_file_makes_no_character(server):
    assert (await server.ann.slash("character", name="Vex", text="Pilot-9")).refused
    assert not await server.ann.complete("character", "name")


async def test_a_name_and_a_trait_in_one_command_both_reach_the_battle(server):
    await server.skirmish("swn")
    assert "done already" not in await server.ann.slash("character", name="Vex", trait="Fix", value="3")
    person = (await server.battle()).person(server.ann.id)
    assert (person.name, list(person.sheet.values())) == ("Vex", [3])
