"""Bringing a character, and rolling from its sheet."""

SHEET = "Mara Voss, level 2 Expert. Dex 14 Skills: Pilot-2 Foci: Specialist (Pilot), Star Captain 2, Alert"


async def test_an_imported_character_is_shown_can_be_corrected_and_plays(server):
    await server.skirmish("swn")
    assert "/character" in await server.ann.slash("roll", dice="pilot")
    reply = await server.ann.slash("character", text=SHEET)
    for words in ("Mara Voss", "Pilot level 2", "Dex +1", "Star Captain level 2", "Filled in", "Alert"):
        assert words in reply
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
