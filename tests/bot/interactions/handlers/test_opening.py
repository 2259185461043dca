"""The question before a start with no players, and the report's way back to a set-up."""

from voidpost.storage import saved
from voidpost_rules.core.state.battle import Phase


async def test_start_asks_first_when_nobody_has_joined(server):
    await server.gm.slash("battle new", scenario="first contact")
    card = server.post("First Contact")
    assert "Only the GM" in await server.ann.press(card, "Start")
    question = await server.gm.press(card, "Start")
    assert question.private and "Nobody has joined" in question
    assert (await server.battle()).phase is Phase.SETUP
    await server.gm.press(question, "Start with no players")
    assert (await server.battle()).phase is Phase.RUNNING


async def test_the_report_saves_the_set_up_for_its_gm_and_asks_before_replacing(server):
    gm = server.gm
    await server.skirmish(start=False)
    await gm.slash("ship add", hull="Shuttle", side="Red", name="Ghost", hidden=True)
    await gm.slash("battle start")
    await gm.slash("ship add", hull="Shuttle", side="Red", name="Latecomer")
    await gm.slash("battle end")
    report = server.post("Salvage")
    await gm.slash("battle new")
    assert "Only the GM" in await server.ann.press(report, "Save as scenario")

    reply = await gm.press(report, "Save as scenario", name="Ambush")
    [scenario] = reply.files.values()
    assert reply.private and b"Ghost" in scenario and b"Latecomer" not in scenario
    assert "Ambush" not in await server.ann.slash("battle scenarios")

    await gm.slash("ship add", hull="Shuttle", side="Blue")
    await gm.press(await gm.slash("battle save", name="Ambush"), "Replace it")
    refusal = await gm.press(report, "Save as scenario", name="Ambush")
    assert refusal.refused and await _saved(server) == ["1 ship"]
    await gm.press(refusal, "Replace it")
    assert await _saved(server) == ["3 ships"]


async def _saved(server):
    entries = await saved.entries(server.bot.database, server.guild.id, saved.SavedKind.SCENARIO)
    return [entry.contents.note for entry in entries]
