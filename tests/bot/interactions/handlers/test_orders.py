"""Giving orders: the replies, the refusals, and what the channel sees."""


async def test_an_order_that_runs_is_one_silent_post_and_its_reply_is_the_panel(server):
    await server.skirmish()
    before = len(server.posts())
    panel = await server.ann.slash("bridge evade")
    assert panel.private
    assert "the move left" in panel
    assert len(server.posts()) == before + 1
    assert server.posts()[-1].message.flags.suppress_notifications
    dice = await server.dice()
    assert "2d6 (" in dice and "+4 Speed" in dice


async def test_a_refusal_is_private_says_why_and_changes_nothing(server):
    attempts = [
        ("ann", "gunnery fire-all", {"target": "Magpie"}, "Bob holds Kestrel's gunnery seat"),
        ("ann", "move", {"to": "A1"}, "The nearest it can reach"),
        ("ann", "move", {"to": "I8"}, "crash stop"),
        ("ann", "move", {"to": "the moon"}, "such as C7"),
        ("bob", "gunnery fire-all", {"target": "Nobody"}, "Try Kestrel or Magpie"),
        ("bob", "gunnery fire-all", {"target": "Magpie", "ship": "Magpie"}, "You are not aboard Magpie"),
        ("bob", "gunnery fire-all", {"target": "magpye"}, "Did you mean Magpie?"),
        ("gm", "gm marker", {"name": "Beacon"}, "Say where it goes"),
        ("bob", "gm hp", {"ship": "Magpie", "value": 0}, "Only the GM"),
        ("bob", "attack", {"target": "Magpie"}, "use /gunnery fire-all"),
        ("gm", "gm npc", {}, "It is the players' turn"),
        ("gm", "battle start", {}, "already under way"),
    ]
    await server.skirmish()
    step, posts = (await server.step()).number, len(server.posts())
    for who, command, options, reason in attempts:
        reply = await getattr(server, who).slash(command, **options)
        assert reply.private and reason in reply, command
        assert ((await server.step()).number, len(server.posts())) == (step, posts), command


async def test_an_order_out_of_turn_is_kept_unseen_and_runs_when_the_turn_opens(server):
    await server.skirmish(first="Red")
    before = len(server.posts())
    assert "kept" in await server.ann.slash("bridge evade", say="Hold tight")
    assert len(server.posts()) == before
    assert "Evasive Maneuvers (next turn)" in await server.bob.slash("turn")
    await server.gm.slash("gm npc")
    assert "Hold tight" in server.board


async def test_a_finished_seat_can_keep_its_refused_order_for_the_next_turn(server):
    await server.skirmish()
    await server.cat.slash("engineering boost")
    refusal = await server.cat.slash("crew duty", say="Again, with feeling")
    await server.restart()
    await server.cat.press(refusal, "Keep for next turn")
    [order] = (await server.unit("Kestrel")).kept
    assert (order.action, order.say, order.later) == ("crew duty", "Again, with feeling", True)


async def test_a_button_outlives_a_crewmates_order_but_not_its_turn(server):
    await server.skirmish()
    ann, cat = await server.ann.slash("turn"), await server.cat.slash("turn")
    await server.bob.slash("crew duty")
    assert "**Ann** " in await server.ann.press(ann, "Evasive Maneuvers")
    await server.gm.slash("gm skip")
    step = (await server.step()).number
    assert "out of date" in await server.cat.press(cat, "Boost Engines")
    assert (await server.step()).number == step


async def test_the_same_button_on_a_second_panel_is_told_what_came_first(server):
    await server.skirmish()
    first, second = await server.cat.slash("turn"), await server.cat.slash("turn")
    await server.cat.press(first, "Boost Engines")
    assert "came first" in await server.cat.press(second, "Boost Engines")
    assert sum("Kestrel's engines" in post for post in server.posts()) == 1


async def test_a_button_from_an_earlier_battle_is_out_of_date(server):
    await server.skirmish()
    board = server.board
    await server.gm.slash("battle end")
    await server.skirmish()
    assert "out of date" in await server.ann.press(board, "My turn")


async def test_the_move_picker_shows_the_path_before_it_is_flown(server):
    await server.skirmish()
    picker = await server.ann.press(await server.ann.slash("turn"), "Move")
    await server.ann.pick(picker, "K7")
    await server.ann.pick(picker, "Facing N")
    assert "Fly to K7 facing N" in picker
    assert "You could fire on Magpie" in picker
    assert "Under the guns of Magpie" in picker
    assert str((await server.unit("Kestrel")).pose) == "H8 facing E"
    await server.ann.press(picker, "Fly there")
    assert str((await server.unit("Kestrel")).pose) == "K7 facing N"


async def test_a_lettered_move_on_the_pilots_panel_is_flown_with_one_tap(server):
    await server.skirmish()
    assert "B · " not in " ".join((await server.bob.slash("turn")).buttons)
    panel = await server.ann.slash("turn")
    shown = panel.alt
    await server.ann.press(panel, "B · ")
    square, facing = (await server.unit("Kestrel")).pose
    assert f"Move B ends at {square} facing {facing.name}." in shown


async def test_any_other_square_and_facing_takes_three_taps(server):
    await server.skirmish()
    picker = await server.ann.pick(await server.ann.press(await server.ann.slash("turn"), "Move"), "K7")
    label = next(label for label in picker.buttons if label.startswith("Fly facing"))
    await server.ann.press(picker, label)
    assert str((await server.unit("Kestrel")).pose) == f"K7 facing {label.split()[2]}"


async def test_a_crash_stop_is_picked_with_a_warning(server):
    await server.skirmish()
    picker = await server.ann.press(await server.ann.slash("turn"), "Move")
    await server.ann.pick(picker, "I8")
    assert "-4 defense" in picker
    await server.ann.press(picker, "Stop there")
    assert (await server.unit("Kestrel")).crash_stopped


async def test_an_order_is_put_together_by_tapping_with_odds_on_each_choice(server):
    await server.skirmish()
    await server.gm.slash("ship add", hull="Strike Fighter", side="Red", name="Wasp", at="J9")
    order = await server.bob.press(await server.bob.slash("turn"), "Target Systems")
    await server.bob.pick(await server.bob.pick(order, "Target: Wasp"), "System: drive")
    assert "Plasma Beam at Wasp's drive · 25%" in order
    await server.bob.press(order, "Fire now")
    assert "-4 aimed" in await server.dice()


async def test_a_waiting_shot_says_what_it_waits_for_and_can_be_fired_now(server):
    await server.skirmish()
    panel = await server.bob.slash("gunnery fire-all", target="Magpie")
    assert "after the move and your crewmates" in panel
    await server.bob.press(panel, "Fire now")
    assert "Bob: Plasma Beam" in await server.dice()
    assert not (await server.unit("Kestrel")).kept


async def test_a_line_in_character_can_be_given_from_the_panel(server):
    await server.skirmish()
    await server.cat.press(await server.cat.slash("turn"), "…with words", say="She cannae take more")
    assert "She cannae take more" in server.posts()[-1]


async def test_a_player_takes_back_a_move_and_the_log_keeps_it(server):
    await server.skirmish()
    await server.ann.press(await server.ann.slash("move", to="j8"), "Take back")
    assert str((await server.unit("Kestrel")).square) == "H8"
    assert "takes back" in server.posts()[-1]
    assert "**undone**\n**Kestrel**\n➤ To J8" in await server.bob.slash("log")


async def test_autocomplete_offers_names_squares_and_odds(server):
    await server.skirmish()
    assert await server.bob.complete("gunnery fire-all", "target", "mag") == {"Magpie · MAG · 55%": "MAG"}
    assert set((await server.ann.complete("move", "to", "k")).values()) == {"K6", "K7", "K8", "K9", "K10"}
    assert "captain" in (await server.gm.complete("join", "seat", ship="Kestrel")).values()
    assert "Patrol Boat" in await server.gm.complete("ship add", "hull", "pat")


async def test_a_label_sent_back_in_place_of_its_key_still_works(server):
    await server.skirmish()
    await server.bob.slash("gunnery fire-all", target="Magpie · MAG · 55%", now=True)
    assert "Bob: Plasma Beam" in await server.dice()


async def test_words_given_with_turn_alone_are_not_dropped(server):
    await server.skirmish("swn")
    assert "With your next order: Eat plasma." in await server.bob.slash("turn", say="Eat plasma.")
    await server.bob.slash("turn", follow=True)
    assert [order.say for order in (await server.unit("Kestrel")).kept] == ["Eat plasma."]
