"""Objectives through Discord's interface: set, shown, played for and reported."""

from tests.bot.interactions.handlers.test_privacy import erase, stored
from tests.rules.core.missions.staging import duel, ship, text_of, trigger


async def test_an_objective_is_shown_from_the_set_up_to_the_report(server):
    await server.skirmish(start=False)
    await server.gm.slash("gm objective", kind="reach", name="The *Gate*", at="M3", last_round=6)
    await server.gm.slash("gm objective", kind="escape", name="Bolt hole", at="B2", hidden=True)
    assert "Reach M3" in server.post("Objectives")
    await server.gm.slash("battle start", first="Blue")
    assert r"🚩 The \*Gate\* (by round 6)" in server.board
    assert "M3" in server.board.alt and "B2" not in server.board.alt
    assert "Bolt hole (hidden)" in await server.gm.slash("status")
    assert "Bolt hole" not in await server.ann.slash("status")
    assert not await server.ann.complete("gm objective", "name", "Bolt")
    assert "Only the GM" in await server.ann.slash("gm objective", ruling="complete", name="Gate")
    assert "Give a kind" in await server.gm.slash("gm objective", name="Gate")
    await server.gm.slash("gm objective", ruling="complete", name="Gate")
    await server.gm.press(server.post("The objectives decide it"), "End")
    assert r"✅ The \*Gate\* (met)" in server.post("Victory for Blue")
    assert not any("Bolt hole" in post for post in server.posts())


async def test_scan_is_on_the_panel_only_while_there_is_something_to_scan(server):
    await server.skirmish("swn")
    dee = server.member("Dee")
    await dee.slash("join", ship="Kestrel", seat="comms")
    assert "Scan" not in str((panel := await dee.slash("turn")).buttons) + str(panel.items)
    await server.gm.slash("gm objective", kind="scan", ships="Magpie", optional=True)
    await dee.press(await dee.slash("turn"), "Scan")
    await server.gm.slash("gm skip")
    assert server.post("Optional objective met for Blue: Scan Magpie.")


async def test_erasing_the_gm_takes_a_triggers_words_and_leaves_its_effects(server):
    ambush = trigger(round=2, text="Xyzzy!", bring="Crow")
    scenario = text_of(*duel(), ship("Crow", "Red", reserve=True), ambush)
    await server.gm.slash("battle load", file=("ambush.toml", scenario.encode()))
    await server.gm.slash("gm co-gm", member=server.cat)
    assert "only you are offered it" in await server.gm.slash("battle save", name="Ambush")
    await erase(server.gm)
    assert "Xyzzy" not in stored(server)
    assert (await server.battle()).triggers[0].bring


async def test_an_enemys_optional_objective_is_in_the_status_and_not_on_the_board(server):
    await server.skirmish(start=False)
    await server.gm.slash("gm objective", kind="destroy", name="Drive them off")
    await server.gm.slash("gm objective", kind="destroy", name="Hunt the Kestrel", side="Red", optional=True)
    await server.gm.slash("battle start", first="Blue")
    assert "🚩 Drive them off" in server.board and "Hunt the Kestrel" not in server.board
    assert "Red: Hunt the Kestrel" in await server.ann.slash("status")


async def test_an_objective_to_survive_says_that_it_counts_ships(server):
    await server.skirmish(start=False)
    await server.gm.slash("ship add", hull="Shuttle", side="Blue")
    await server.gm.slash("gm objective", kind="survive", name="Hold on", last_round=6)
    assert "Hold on (2 ships surviving, through round 6)" in await server.ann.slash("status")
