import pytest


@pytest.mark.parametrize("button", [0, 1, 2])
async def test_a_panel_that_was_drawn_before_the_callsigns_changed_still_works(server, button):
    await server.skirmish()
    panel = await server.bob.slash("turn")
    await server.gm.slash("ship edit", ship="Kestrel", field="callsign", value="ACE")
    await server.gm.slash("ship edit", ship="Magpie", field="callsign", value="OWL")
    assert "OWL" in await server.bob.slash("status")
    assert not (await server.bob.press(panel, panel.buttons[button])).refused
