"""A rewind as the GM, the players and the channel meet it."""

import pytest

from voidpost.storage import battles


async def hp(server, ship="Kestrel"):
    return (await server.unit(ship)).hp


async def set_hp(server, value, ship="Kestrel"):
    await server.gm.slash("gm hp", ship=ship, value=value)
    return (await server.step()).number


async def kept(server):
    return [order.action for order in (await server.unit("Kestrel")).kept]


def struck(server):
    return [post.text for post in server.posts() if "Undone by a rewind" in post]


async def test_the_channel_is_told_what_was_undone_and_what_stands(server):
    await server.skirmish()
    await set_hp(server, 19)
    stands = server.posts()[-1]
    await set_hp(server, 1)
    typo = server.posts()[-1]
    await server.gm.slash("gm rewind")

    notice = server.post("rewinds the battle")
    assert "Undone:" in notice and "1/25 HP" in notice and "19/25" not in notice
    assert f"https://discord.com/channels/{server.guild.id}/{server.channel.id}/{stands.id}" in notice
    assert "Round 1 · Blue to act" in notice and "step" not in notice.text.lower()
    assert "~~" in typo and "~~" not in stands


async def test_taking_a_rewind_back_puts_its_posts_back(server):
    await server.skirmish()
    await server.gm.slash("gm skip")
    board, step = server.board, (await server.step()).number
    text = board.text
    await server.gm.slash("gm rewind")
    assert "Undone by a rewind" in board and not board.alt and not board.buttons
    assert server.board.id > board.id

    await server.gm.slash("gm rewind", to=str(step))
    assert (board.text, bool(board.alt)) == (text, True)
    assert "Stands again:" in server.post("rewinds the battle")


async def test_a_long_rewind_strikes_out_only_the_latest_posts(server):
    await server.skirmish()
    step = (await server.step()).number
    for value in range(24, 10, -1):
        await set_hp(server, value)
    await server.gm.slash("gm rewind", to=str(step))
    assert len(struck(server)) == 10 and "11/25" in struck(server)[-1]


async def test_any_sequence_of_rewinds_leaves_the_log_true(server):
    await server.skirmish()
    steps = [await set_hp(server, value) for value in (19, 18, 17)]
    for _ in steps:
        await server.gm.slash("gm rewind")
    assert (await hp(server), len(struck(server))) == (25, 3)

    await server.gm.slash("gm rewind", to=str(steps[-1]))
    assert (await hp(server), struck(server)) == (17, [])
    assert "undone" not in await server.ann.slash("log")
    for left in (18, 19, 25):
        await server.gm.slash("gm rewind")
        assert await hp(server) == left
    entries = await battles.log(server.bot.database, (await server.step()).battle_id, steps[0] - 1, steps[-1])
    assert [entry.undone for entry in entries] == [False, True, True, True]


async def test_orders_kept_since_a_typo_outlive_its_rewind(server):
    await server.skirmish(first="Red")
    await server.cat.slash("engineering boost")
    await set_hp(server, 1)
    await server.bob.slash("gunnery fire-all", target="Magpie", say="Eat this")
    await server.cat.slash("undo")
    await server.gm.slash("gm rewind")
    assert await hp(server) == 25
    assert [(order.action, order.say) for order in (await server.unit("Kestrel")).kept] == [
        ("gunnery fire-all", "Eat this")
    ]


async def test_an_order_that_was_kept_and_has_run_since_is_kept_again(server):
    await server.skirmish(first="Red")
    step = (await server.step()).number
    await server.cat.slash("engineering boost")
    await server.gm.slash("gm npc")
    assert await kept(server) == []
    await server.gm.slash("gm rewind", to=str(step))
    assert await kept(server) == ["engineering boost"]


async def test_the_giver_of_an_order_that_no_longer_makes_sense_is_told(server):
    await server.skirmish(first="Red")
    await server.gm.slash("ship add", hull="Shuttle", side="Red", name="Mule")
    await server.bob.slash("gunnery fire-all", target="Mule")
    await server.gm.slash("gm rewind")
    assert await kept(server) == []
    assert server.pings[-1] == [server.bob.id]
    assert "“Fire All Guns: Mule” is no longer kept" in await server.bob.slash("turn")


async def test_seats_stay_as_people_have_since_chosen_them(server):
    await server.skirmish()
    dan, step = server.member("Dan"), (await server.step()).number
    await set_hp(server, 1)
    await server.bob.slash("leave")
    await dan.slash("join", ship="Kestrel", seat="gunnery")
    await server.gm.slash("gm rewind", to=str(step))
    battle = await server.battle()
    assert {person.name for person in battle.seated} == {"Ann", "Cat", "Dan"}
    assert "Still in force" in server.post("rewinds the battle")
    assert len(struck(server)) == 1


async def test_someone_whose_ship_a_rewind_removes_is_told(server):
    await server.skirmish()
    dan = server.member("Dan")
    await server.gm.slash("ship add", hull="Shuttle", side="Blue", name="Mule", crew="players")
    await dan.slash("join", ship="Mule")
    await server.gm.slash("gm rewind")
    assert server.pings[-1] == [dan.id]
    assert "took away your seat" in server.posts()[-1]


async def test_a_setting_or_a_co_gm_is_never_reported_as_undone(server):
    await server.skirmish()
    await set_hp(server, 1)
    await server.gm.slash("battle settings", deadline="2h")
    await server.gm.slash("gm co-gm", member=server.ann)
    undone, _, in_force = (await server.gm.slash("gm rewind")).text.partition("Still in force")
    assert "1/25 HP" in undone and "Settings" not in undone and "GM of this battle" not in undone
    assert "deadline 2 hours" in in_force and "GM of this battle" in in_force
    assert (await server.ann.slash("log")).text.count("undone") == 1


@pytest.mark.parametrize("options", [{}, {"to": "1"}])
async def test_with_nothing_to_undo_nothing_is_posted(server, options):
    await server.gm.slash("battle new")
    await server.gm.slash("battle settings", deadline="2h")
    posts = len(server.posts())
    assert "nothing to undo" in await server.gm.slash("gm rewind", **options)
    assert len(server.posts()) == posts


async def test_a_rewind_of_a_hidden_ship_leaves_no_trace(server):
    await server.skirmish()
    await server.gm.slash("ship add", hull="Corvette", side="Lurkers", name="Ghost", hidden=True)
    await set_hp(server, 3, "Ghost")
    await server.wait(1)
    before, posts = await server.battle(), [post.text for post in server.posts()]
    assert "3/40 HP" in await server.gm.slash("gm rewind")
    assert await hp(server, "Ghost") == 40
    assert ([post.text for post in server.posts()], (await server.battle()).turn) == (posts, before.turn)
    assert "rewinds" not in await server.ann.slash("log")


async def test_a_players_undo_names_the_order_and_strikes_out_its_post(server):
    await server.skirmish()
    await server.ann.slash("move", to="J8")
    move = server.posts()[-1]
    await server.ann.slash("undo")
    assert "takes back “Move to J8" in server.posts()[-1]
    assert "~~" in move
