"""What the GM has ruled holds for the autopilot, the empty seats and the report."""

import pytest

from voidpost.storage import battles
from voidpost_rules.core.state.events import Checked


async def attempt(server):
    await server.skirmish("swn")
    await server.gm.slash("ship edit", ship="Magpie", field="max-hp", value="500")
    await server.gm.slash("gm crisis", ship="Kestrel", kind="Target Decalibration")
    await server.cat.slash("crisis deal", how="I hit it with a spanner")
    return server.post("Ruling: Deal With a Crisis")


async def difficulties(server):
    """Of each attempt to reprogram the guns."""
    step = await server.step()
    entries = await battles.log(server.bot.database, step.battle_id, 1, step.number)
    checks = (event for entry in entries for event in entry.events if isinstance(event, Checked))
    return [check.difficulty for check in checks if "crisis deal" in check.roll.key]


async def test_nobody_tries_what_the_gm_has_ruled_out_and_the_player_keeps_seat_and_words(server):
    card = await attempt(server)
    await server.gm.press(card, "Not possible")
    assert server.pings[-1] == [server.cat.id]
    assert "spanner" in card and "spanner" in await server.ann.slash("log")
    assert "autopilot" not in server.post("not possible")
    for _ in range(3):
        await server.gm.slash("gm skip")
    assert await difficulties(server) == []


async def test_empty_seats_roll_against_the_difficulty_that_the_gm_set(server, no_luck):
    await server.gm.press(await attempt(server), "Hard")
    await server.gm.slash("gm skip")
    rolled = await difficulties(server)
    assert len(rolled) > 1 and set(rolled) == {12}


async def test_the_default_for_a_second_attempt_is_the_gms_first_ruling(server, no_luck):
    await server.gm.press(await attempt(server), "Hard")
    await server.ann.slash("crisis deal", how="Again")
    assert "the default is **Hard (12)**" in server.post("Again")


@pytest.mark.parametrize(("answer", "has_dead"), [("They survive", False), ("Confirm the death", True)])
async def test_the_report_counts_a_crew_as_dead_only_if_the_gm_said_so(server, no_luck, answer, has_dead):
    await server.skirmish("swn")
    await server.gm.slash("gm hp", ship="Kestrel", value=0)
    await server.gm.press(server.post("The crew of Kestrel"), answer)
    await server.gm.slash("battle end")
    assert ("dead or crippled" in server.post("Salvage and aftermath")) is has_dead


async def test_the_salvage_goes_to_the_winner_whom_the_gm_names(server):
    await server.skirmish("swn")
    await server.ann.slash("hail", target="Magpie")
    await server.gm.press(server.post("hails"), "Magpie surrenders")
    await server.gm.slash("battle end", winner="Red")
    assert "falls to Red" in server.post("Victory for Red")


async def test_npcs_fight_on_when_the_players_have_no_ship_to_order(server, no_luck):
    await server.skirmish("swn", "Red", detail="full")
    await server.gm.slash("ship add", hull="Patrol Boat", side="Blue", name="Escort")
    await server.gm.slash("gm hp", ship="Kestrel", value=0)
    await server.gm.slash("battle settings", npc_turns="auto")
    assert (await server.battle()).round > 3
    assert "No player has given an order" not in server.board
    assert "fought on with no player for 10 rounds" in server.board.files["every-roll.txt"].decode()


async def crisis_and_hail(server):
    await server.skirmish("swn")
    await server.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
    await server.ann.slash("hail", target="Magpie")


async def test_an_answer_with_no_card_named_goes_to_the_only_card_that_takes_it(server):
    await crisis_and_hail(server)
    assert {"Resolve", "Ceasefire"} <= set(await server.gm.complete("gm rule", "answer"))
    await server.gm.slash("gm rule", answer="Reply", words="Never")
    assert server.post("answers: “Never”")


async def test_an_answer_that_several_cards_take_asks_which(server):
    await crisis_and_hail(server)
    await server.gm.slash("gm crisis", ship="Kestrel", kind="Cargo Loss")
    refusal = await server.gm.slash("gm rule", answer="Resolve")
    assert "card option: Hull Breach aboard Kestrel or Cargo Loss aboard Kestrel." in refusal
    assert len((await server.unit("Kestrel")).crises) == 2


@pytest.mark.parametrize(
    ("command", "options"), [("battle end", {}), ("gm status", {"ship": "Kestrel", "status": "surrendered"})]
)
async def test_the_words_of_an_order_stay_in_the_channel_though_its_ruling_never_comes(server, command, options):
    await server.skirmish("swn")
    await server.cat.slash("special", what="I vent the cargo", say="Forgive me, old girl")
    card = server.post("Ruling: ")
    assert not (await server.gm.slash(command, **options)).refused
    assert "Forgive me, old girl" in card and "I vent the cargo" in card and "the moment has passed" in card
    assert sum("Forgive me" in post for post in server.posts()) == 1
    assert not (await server.unit("Kestrel")).kept
    await server.gm.slash("gm rewind")
    assert "Hard (12)" in card.buttons and len((await server.unit("Kestrel")).kept) == 1


async def test_a_card_that_a_redo_opens_again_pings_the_gm_once(server):
    card = await attempt(server)
    asked = (await server.step()).number
    await server.gm.slash("gm rewind")
    assert "Hard (12)" not in card.buttons
    sent = len(server.pings)
    await server.gm.slash("gm rewind", to=str(asked))
    assert "Hard (12)" in card.buttons
    assert [user for users in server.pings[sent:] for user in users] == [server.gm.id]
