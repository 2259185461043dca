"""Hidden and vague ships, and people's own text."""

from tests.support.server import open_server


async def _all_that_a_player_sees(folder, lurker, hp):
    folder.mkdir()
    async with open_server(folder) as server:
        await server.skirmish(start=False)
        await server.gm.slash("gm hide", ship="Magpie", vague=True)
        await server.gm.slash("gm hp", ship="Magpie", value=hp)
        if lurker:
            await server.gm.slash("ship add", hull="Corvette", side=lurker, name="Ghost", at="W17", hidden=True)
        await server.gm.slash("ship add", hull="Shuttle", side="Green", name="Ghoul", at="K12")
        await server.gm.slash("battle start", first="Blue")
        posts, bob = server.posts()[1:], server.bob
        replies = [await bob.slash(command) for command in ("turn", "status", "map", "log")]
        replies += [await bob.slash(command, ship="Ghost") for command in ("status", "map", "join")]
        replies.append(await bob.slash("gunnery fire-all", target="Ghost"))
        replies.append(await server.ann.press(await server.ann.slash("turn"), "Move"))
        choices = [await bob.complete("gunnery fire-all", "target"), await bob.complete("status", "ship")]
        choices.append(await bob.complete("ship add", "side"))
        # Members' ids come from a counter that the GM's extra commands do not touch.
        return choices, [(shown.text, shown.buttons, shown.items, shown.alt, shown.files) for shown in posts + replies]


async def test_hidden_facts_change_no_text_choice_or_pixel_that_a_player_gets(tmp_path):
    plain = await _all_that_a_player_sees(tmp_path / "plain", "", 14)
    assert await _all_that_a_player_sees(tmp_path / "enemy", "Red", 13) == plain
    assert await _all_that_a_player_sees(tmp_path / "third", "Black", 12) == plain


async def test_the_gms_own_map_shows_what_is_hidden(server):
    await server.skirmish()
    before = len(server.posts())
    await server.gm.slash("ship add", hull="Corvette", side="Red", name="Ghost", at="P12", hidden=True)
    assert len(server.posts()) == before
    assert "Ghost" in (await server.gm.slash("map")).alt
    await server.gm.slash("gm reveal", ship="Ghost")
    assert "Ghost is revealed at P12" in server.posts()[-1]


async def test_a_vague_ship_shows_its_condition_and_no_figures_or_odds(server):
    await server.skirmish()
    await server.gm.slash("gm hide", ship="Magpie", vague=True)
    await server.gm.slash("gm hp", ship="Magpie", value=9)
    status = await server.bob.slash("status", ship="Magpie")
    assert "badly damaged" in status
    assert "AC" not in status
    assert "Fire All Guns" in (await server.bob.slash("turn")).buttons
    await server.bob.slash("gunnery fire-all", target="Magpie", now=True)
    shot = await server.dice()
    assert "Bob: Plasma Beam" in shot and "vs" not in shot


async def test_names_and_lines_are_shown_as_typed_and_ping_nobody(server):
    await server.skirmish()
    await server.gm.slash("ship edit", ship="Kestrel", field="name", value="`Kes` *trel* @everyone")
    await server.cat.slash("engineering boost", say="<@&123456789012345678> [here](https://example.com) ||boo||")
    post = server.posts()[-1]
    assert "\\`Kes\\` \\*trel\\* @\u200beveryone" in post
    assert r"@a role \[here\](https\://example.com) \|\|boo\|\|" in post
    sent = [request.json for request in server.env.http_requests if request.path.endswith("/messages")]
    assert all(body["allowed_mentions"]["parse"] == [] for body in sent)
    assert server.pings[-1] == []
