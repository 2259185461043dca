"""Whoever must act, or has just lost something, is pinged once and told what they can do now."""

from contextlib import contextmanager

import pytest


@contextmanager
def pinging(server, *members):
    """What is done inside pings each of these members once, and nobody else."""
    before = len(server.pings)
    yield
    assert sorted(user for post in server.pings[before:] for user in post) == sorted(member.id for member in members)


def crew(server):
    return server.ann, server.bob, server.cat


async def test_the_post_that_tells_of_a_lost_ship_pings_its_crew_and_the_next_board_does_not(server):
    await server.skirmish("swn", first="Red")
    await server.gm.slash("ship add", hull="Battleship", side="Blue", name="Osprey", crew="players")
    await server.cat.slash("leave")
    await server.cat.slash("join", ship="Osprey", seat="engineering")
    with pinging(server, server.ann, server.bob):
        await server.gm.slash("gm status", ship="Kestrel", status="destroyed")
    post = server.posts()[-1]
    assert "Kestrel is destroyed. Press Join for a seat on Osprey." in post
    with pinging(server, server.cat):
        await server.gm.slash("gm skip")
    assert "Which ship?" in await server.ann.press(post, "Join")


async def test_the_loss_of_the_last_ship_pings_its_crew_and_the_gm_once_each(server):
    await server.skirmish("swn")
    with pinging(server, server.gm, *crew(server)):
        await server.gm.slash("gm hp", ship="Kestrel", value=0)
    assert "The GM now says whether the battle is over." in server.board


async def test_the_end_pings_those_who_play_but_not_those_who_left_or_are_away(server):
    await server.skirmish("swn")
    await server.bob.slash("leave")
    await server.cat.slash("away")
    with pinging(server, server.ann):
        await server.gm.slash("battle end", winner="Red")
    report = server.post("Salvage and aftermath")
    assert f"<@{server.ann.id}>: The battle is over." in report and "over. Victory" not in report


async def test_a_ship_that_escapes_is_not_told_that_it_is_out(server):
    await server.skirmish("swn")
    await server.gm.slash("gm status", ship="Kestrel", status="left")
    assert "Kestrel has got away." in server.board and "is out of the battle" not in server.board


async def test_an_undecided_end_is_told_once(server):
    await server.skirmish("swn")
    await server.gm.slash("battle end")
    report = server.post("Salvage and aftermath")
    assert ">: The battle is over." in report and report.text.count("undecided") == 1


async def test_a_freed_seat_pings_its_player_now_and_at_the_end(server):
    await server.skirmish("swn")
    with pinging(server, server.bob):
        await server.gm.slash("gm assign", ship="Kestrel", seat="gunnery")
    assert "You have lost your place in Kestrel: gunnery." in server.posts()[-1]
    with pinging(server, *crew(server)):
        await server.gm.slash("battle end")


async def test_a_seat_freed_during_set_up_pings_its_player(server):
    await server.skirmish("swn", start=False)
    with pinging(server, server.bob):
        await server.gm.slash("gm assign", ship="Kestrel", seat="gunnery")


async def test_leaving_pings_nobody(server):
    await server.skirmish("swn")
    with pinging(server):
        await server.bob.slash("leave")


async def test_a_deputy_is_pinged_for_a_player_who_is_away(server):
    await server.skirmish("swn", first="Red")
    await server.bob.slash("away", deputy=server.cat)
    with pinging(server, server.cat):
        await server.gm.slash("gm assign", ship="Kestrel", seat="gunnery")


@pytest.mark.parametrize(
    ("answer", "form", "told"),
    [
        ("Reply", {"words": "Never."}, "Magpie has answered you."),
        ("Ceasefire", {}, "There is a ceasefire."),
        ("Fight on", {}, "The talks have come to nothing"),
        ("Magpie surrenders", {}, "Magpie answers you by surrendering."),
    ],
)
async def test_every_answer_to_a_hail_pings_the_one_who_hailed(server, answer, form, told):
    await server.skirmish("swn")
    await server.gm.slash("ship add", hull="Patrol Boat", side="Red", name="Crow")
    await server.bob.slash("hail", target="Magpie", message="Heave to.")
    await server.restart()
    with pinging(server, server.bob):
        await server.gm.press(server.post("hails Magpie"), answer, **form)
    assert server.post(f"<@{server.bob.id}>: {told}")


async def test_a_crew_that_is_hailed_is_pinged_and_the_gm_replies_for_the_npc(server):
    await server.skirmish("swn")
    with pinging(server, server.gm, *crew(server)):
        await server.gm.slash("hail", ship="Magpie", target="Kestrel", message="Stand down.")
    await server.gm.press(server.post("Magpie hails Kestrel"), "Reply", words="Last warning.")
    assert "**Magpie** answers: “Last warning.”" in server.posts()[-1]


async def test_a_ship_that_is_taken_out_of_the_battle_cannot_answer_a_hail(server):
    await server.skirmish("swn")
    await server.gm.slash("ship add", hull="Patrol Boat", side="Red", name="Crow")
    await server.bob.slash("hail", target="Magpie", message="Heave to.")
    await server.gm.slash("ship remove", ship="Magpie")
    assert "No longer matters" in server.post("hails Magpie")


async def test_the_card_of_a_ceasefire_does_not_say_that_play_goes_on(server):
    await server.skirmish("swn")
    await server.bob.slash("hail", target="Magpie", message="Heave to.")
    assert "Play goes on" in server.post("hails Magpie")
    await server.gm.press(server.post("hails Magpie"), "Ceasefire")
    assert "Play goes on" not in server.post("hails Magpie")


async def test_a_neutral_wreck_is_no_sides_loss(server):
    await server.skirmish(start=False)
    await server.gm.slash("ship add", hull="Shuttle", side="Salvage", name="Daily Bread")
    await server.gm.slash("gm side", side="Salvage", neutral=True)
    await server.gm.slash("gm status", ship="Daily Bread", status="hulk")
    await server.gm.slash("battle start")
    await server.gm.slash("battle end")
    assert "### Salvage\n- Daily Bread: a hulk" in server.post("Salvage and aftermath")
