async def test_the_gm_alone_gets_the_odds_of_a_battle_in_progress_and_it_is_not_touched(checked_server):
    server = checked_server
    await server.skirmish()
    await server.gm.slash("ship add", hull="Battleship", side="Red", name="Ghost", at="J9", hidden=True)
    step, posts = await server.step(), len(server.posts())
    assert "Only the GM" in await server.ann.slash("battle odds")
    odds = await server.gm.slash("battle odds")
    assert odds.private and odds.buttons == ["Odds again"]
    for words in ("The odds, in round 1", "victory for **Red**", "**Red**, of 2 ships", "Kestrel is lost or captured"):
        assert words in odds
    assert ((await server.step()).number, len(server.posts())) == (step.number, posts)


async def test_one_press_changes_the_set_up_once_and_gives_new_odds(server):
    await server.skirmish("swn", start=False)
    first = await server.gm.press(server.post("Kestrel"), "Odds")
    second = await server.gm.slash("battle odds")
    changed = await server.gm.press(first, "Enemy HP +25%")
    assert "Enemy HP +25%: done" in changed and "From 10 fights" in changed
    stale = await server.gm.press(second, "Enemy HP +25%")
    assert stale.refused and stale.buttons == ["Odds again"]
    assert (await server.unit("Magpie")).max_hp == 25


async def test_each_objective_has_its_own_odds(server):
    await server.skirmish("swn", start=False)
    await server.gm.slash("gm objective", kind="destroy")
    odds = await server.gm.slash("battle odds")
    assert "%** Blue: Destroy every enemy" in odds and "Likely to end in" in odds


async def test_there_are_no_odds_without_enemies_or_after_the_end(server):
    await server.gm.slash("battle new")
    assert "two hostile sides" in await server.gm.slash("battle odds")
    await server.gm.slash("battle end")
    assert "/battle report" in await server.gm.slash("battle odds")
