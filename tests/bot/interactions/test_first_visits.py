"""What someone new must be able to tell from the screen, and what the channel is spared."""


async def test_a_finished_player_gets_a_short_receipt_with_a_way_to_plan_ahead(server):
    await server.skirmish("swn")
    receipt = await server.cat.slash("engineering boost")
    assert "You are done for this turn" in receipt
    assert not receipt.alt
    panel = await server.cat.press(receipt, "Plan my next turn")
    assert "Engineering (you): done" in panel
    assert "Bridge (Ann), gunnery (Bob): 1 action left" in panel


async def test_a_pass_with_no_words_is_only_in_the_log(server):
    await server.skirmish("swn")
    posts = len(server.posts())
    await server.cat.slash("pass")
    assert len(server.posts()) == posts
    assert "Cat: Pass" in await server.ann.slash("log")
    await server.bob.slash("pass", say="Holding fire.")
    assert "Holding fire." in server.posts()[-1]


async def test_a_shot_that_is_out_of_range_says_so_to_gunner_pilot_and_table(server):
    await server.skirmish()
    await server.gm.slash("gm place", ship="Magpie", at="N8")
    assert any(label.endswith("if in range") for label in (await server.bob.slash("turn")).buttons)
    await server.bob.slash("gunnery fire-all", target="Magpie", say="Eat plasma.")
    picker = await server.ann.press(await server.ann.slash("turn"), "Move")
    assert "Bob's shot at Magpie would be out of reach" in await server.ann.pick(picker, "I6")
    await server.ann.slash("move", to="I6")
    await server.gm.slash("gm skip")
    assert "Fire All Guns: Magpie, which cannot be done" in server.board
    assert "Eat plasma." in server.board


async def test_a_player_who_missed_a_deadline_is_told_that_they_are_away(server):
    await server.skirmish("swn")
    await server.wait(37)
    assert "no pings" in server.board
    assert "marked as away" in await server.ann.slash("turn")


async def test_a_player_whose_ship_is_lost_is_told_so_first(server):
    await server.skirmish("swn")
    await server.gm.slash("ship add", hull="Corvette", side="Blue", name="Osprey", crew="players")
    await server.gm.slash("gm status", ship="Kestrel", status="destroyed")
    assert "**Kestrel is destroyed.** You have no ship in this battle. Press Join" in await server.ann.slash("turn")


async def test_a_recap_keeps_what_befell_my_ship_when_others_crowd_it_out(server):
    await server.skirmish("swn")
    await server.gm.slash("gm effect", ship="Kestrel", name="Ion storm")
    for hp in range(1, 20):
        await server.gm.slash("gm hp", ship="Magpie", value=hp)
    panel = await server.ann.slash("turn")
    assert "has Ion storm" in panel
    assert "has its HP set" not in panel


async def test_a_hail_is_quoted_once_and_the_gm_can_answer_it(server):
    await server.skirmish("swn")
    await server.ann.slash("hail", target="Magpie", message="Heave to.")
    assert sum("Heave to." in post for post in server.posts()) == 1
    await server.gm.press(server.post("hails Magpie"), "Reply", words="Never.")
    assert "**Magpie** answers: “Never.”" in server.posts()[-1]


async def test_the_gm_runs_an_npc_turn_from_the_board_and_nobody_else_can(server):
    await server.skirmish("swn", first="Red")
    assert "Only the GM" in await server.ann.press(server.board, "Run the turn")
    await server.gm.press(server.board, "Run the turn")
    assert "Blue to act" in server.board


async def test_the_desk_shows_an_order_of_the_gms_that_will_fail_and_the_table_is_not_told_whose_it_was(server):
    await server.skirmish(first="Red")
    await server.gm.slash("gm place", ship="Magpie", at="X18")
    await server.gm.slash("gunnery fire-all", ship="Magpie", target="Kestrel")
    desk = await server.gm.slash("turn")
    assert "which cannot be done" in desk
    await server.gm.press(desk, "Run the turn")
    assert "Gwen" not in server.board


async def test_a_ruling_that_holds_up_play_is_answered_on_the_desk(server):
    await server.skirmish("swn")
    await server.ann.slash("special", what="A barrel roll")
    await server.gm.press(await server.gm.slash("turn"), "Not possible")
    assert not (await server.battle()).cards


async def test_an_npc_ships_crisis_has_its_card_on_the_desk_and_none_in_the_channel(server):
    await server.skirmish("swn")
    assert (await server.gm.slash("gm crisis", ship="Magpie", kind="Engine Lock")).text == "Done."
    assert not any("Resolve" in post.buttons for post in server.posts())
    await server.gm.press(await server.gm.pick(await server.gm.slash("turn"), "Engine Lock"), "Resolve")
    assert not (await server.unit("Magpie")).crises


async def test_each_bare_rewind_undoes_one_more_thing_and_says_what(server):
    await server.gm.slash("battle new")
    await server.gm.slash("ship add", hull="Corvette", side="Red", name="Anvil")
    await server.gm.slash("battle stakes", text="Typo")
    assert "The stakes are now: Typo" in await server.gm.slash("gm rewind")
    assert ((await server.battle()).stakes, len((await server.battle()).units)) == ("", 1)
    assert "**Anvil** joins Red" in await server.gm.slash("gm rewind")
    assert not (await server.battle()).units


async def test_a_rewind_within_a_turn_pings_nobody_who_owed_already(server):
    await server.skirmish("swn")
    await server.gm.slash("gm narrate", text="Oops.")
    await server.gm.slash("gm rewind")
    assert server.pings[-1] == []


async def test_a_set_up_can_be_started_from_its_last_reply_or_called_off_in_one_line(server):
    await server.skirmish(start=False)
    assert "Start" in (await server.gm.slash("gm marker", kind="planet", at="B2")).buttons
    await server.gm.slash("battle end")
    assert server.posts()[-1].text == "**The battle** is called off before its start."


async def test_the_gm_may_name_the_winner(server):
    await server.skirmish()
    await server.gm.slash("battle end", winner="red")
    assert "Victory for Red" in server.posts()[-1]


async def test_nothing_saved_is_written_over_by_something_else_unasked(server):
    await server.skirmish(start=False)
    await server.gm.slash("battle save", name="Ore run")
    assert (await server.gm.slash("battle save", name="ore run")).buttons == ["Replace it"]
    assert "in place of" in await server.gm.slash("battle save", name="Ore run", replace=True)
    await server.gm.slash("ship save", ship="Kestrel")
    assert "another ship saved as Kestrel" in await server.gm.slash("ship save", ship="Magpie", name="Kestrel")


async def test_a_crowd_with_no_grid_is_cut_to_the_ships_that_concern_me_until_i_ask_for_all(server):
    await server.skirmish("swn", start=False)
    await server.gm.slash("ship add", hull="Shuttle", side="Red", count=60)
    await server.gm.slash("battle start", first="Blue")
    mine = (await server.ann.slash("turn")).alt
    assert "16 of 62 ships" in mine and "Kestrel" in mine
    assert "16 of" not in (await server.ann.slash("map", whole=True)).alt


async def test_a_whole_plan_for_the_next_turn_gets_a_receipt_that_shows_it(server):
    await server.skirmish("swn", first="Red")
    receipt = await server.cat.slash("engineering boost")
    assert "Your next turn is planned" in receipt and "Boost Engines (next turn)" in receipt
    assert not receipt.alt
    assert "You can leave orders" not in await server.cat.press(receipt, "Change my orders")


async def test_a_gunner_is_told_that_no_gun_fires_into_its_own_square(server):
    await server.skirmish()
    await server.gm.slash("gm place", ship="Magpie", at="H8")
    assert "in Kestrel's own square" in await server.bob.slash("gunnery fire-all", target="Magpie", now=True)


async def test_a_recap_keeps_my_own_shots_and_any_lost_ship_when_the_enemys_crowd_it(server):
    await server.skirmish("swn", detail="full")
    await server.gm.slash("ship edit", ship="Kestrel", field="ac", value="40")
    await server.gm.slash("ship add", hull="Free Merchant", side="Red", name="Crow", count=15)
    await server.bob.slash("gunnery fire-all", target="Magpie")
    await server.gm.slash("gm skip")
    await server.gm.slash("gm status", ship="Crow 1", status="destroyed")
    await server.gm.slash("gm npc")
    panel = await server.bob.slash("turn")
    assert "Bob: Plasma Beam" in panel and "**Crow 1** is destroyed" in panel
    assert "misses Kestrel" not in panel


async def test_a_gunner_whose_shot_waits_for_the_crew_gets_a_receipt_that_can_fire_it(server):
    await server.skirmish()
    receipt = await server.bob.slash("gunnery fire-all", target="Magpie")
    assert "### You are done for this turn" in receipt and "(waiting)" in receipt
    assert receipt.buttons[:2] == ["Change my orders…", "Fire now"]


async def test_odds_say_when_the_armor_will_stop_nearly_all(server):
    await server.skirmish("swn")
    assert not any("little harm" in label for label in (await server.bob.slash("turn")).buttons)
    await server.gm.slash("ship edit", ship="Magpie", field="armor", value="40")
    assert any(label.endswith("for little harm") for label in (await server.bob.slash("turn")).buttons)


async def test_a_stunt_with_no_sheet_uses_the_seats_own_skill(server):
    await server.skirmish("swn")
    await server.ann.slash("special", what="A barrel roll")
    assert "Stunt (Pilot)" in server.posts()[-1]


async def test_the_gm_can_take_a_surrender_after_replying_and_a_new_hail_calls_them_again(server):
    await server.skirmish("swn")
    await server.ann.slash("hail", target="Magpie", message="Heave to.")
    await server.gm.press(first := server.post("hails Magpie"), "Reply", words="And if we do?")
    assert "Magpie surrenders" in first.buttons
    await server.ann.slash("hail", target="Magpie", message="You live.")
    assert not first.buttons and server.pings[-1] == [server.gm.id]


async def test_the_gm_stays_on_the_desk_from_one_ruling_to_the_next(server):
    await server.skirmish("swn")
    await server.ann.slash("special", what="A barrel roll")
    await server.cat.slash("special", what="Vent the coolant")
    assert "Vent the coolant" in await server.gm.press(await server.gm.slash("turn"), "Not possible")


async def test_a_rewind_tells_the_gm_the_hits_that_it_undid_and_the_table_when_it_is_taken_back(server):
    await server.skirmish("swn", first="Red")
    await server.gm.slash("gm effect", ship="Magpie", name="Luck", stat="attack", amount=20)
    await server.gm.slash("gm npc")
    step = (await server.step()).number
    assert "Kestrel three times for" in await server.gm.slash("gm rewind")
    assert "Stands again:" in await server.gm.slash("gm rewind", to=str(step))
    assert "Stands again:" in server.post("rewinds the battle")


async def test_the_set_up_offers_only_what_can_be_done(server):
    assert "marker" not in await server.gm.slash("battle new", rules="swn")
    added = await server.gm.slash("ship add", hull="Strike Fighter", side="Blue", name="Dart", crew="players")
    assert added.buttons == ["Map"]
    assert "Join Dart" in server.posts()[0].buttons
    await server.ann.slash("join", ship="Dart")
    assert "Join Dart" not in server.posts()[0].buttons


async def test_a_pilot_who_ejects_is_pinged_though_the_rescue_needs_no_order(server):
    await server.gm.slash("battle new", rules="intrepid")
    await server.gm.slash("ship add", hull="fighter", side="Blue", name="Dart")
    await server.gm.slash("ship add", hull="frigate", side="Blue", name="Dawn")
    await server.gm.slash("ship add", hull="frigate", side="Red")
    await server.ann.slash("join", ship="Dart")
    await server.bob.slash("join", ship="Dawn")
    await server.gm.slash("battle start", first="Red")
    await server.gm.slash("gm hp", ship="Dart", value=0)
    await server.gm.slash("gm npc")
    assert server.pings[-1] == [server.bob.id, server.ann.id]


async def test_the_report_counts_a_prize_and_a_confirmed_death_as_their_own_sides_losses(server):
    await server.skirmish("swn")
    await server.gm.slash("ship add", hull="Strike Fighter", side="Blue", name="Dart", crew="players")
    await server.member("Dee").slash("join", ship="Dart")
    await server.gm.slash("gm hp", ship="Dart", value=0)
    await server.gm.press(server.post("The crew of Dart"), "Confirm the death")
    await server.gm.slash("ship add", hull="Corvette", side="Red")
    await server.gm.slash("gm status", ship="Magpie", status="surrendered")
    await server.ann.slash("board attempt", target="Magpie")
    await server.gm.press(server.post("Is Magpie taken?"), "Capture")
    await server.gm.slash("battle end")
    report = server.post("Salvage and aftermath")
    assert "Blue: 1 of 2 ships lost" in report and "Red: 1 of 2 ships lost" in report
    assert "Dart: destroyed; lost 1 crew" in report and "Magpie: captured for Blue" in report


async def test_a_recap_names_a_ship_once_above_the_orders_of_all_its_crew(server):
    await server.skirmish("swn", detail="full")
    await server.cat.slash("crew duty", how="I tune the coils, one after another, until the whole deck hums with it.")
    await server.ann.slash("bridge evade", say="Hold on to something, all of you, and do not look out of the window.")
    desk = await server.gm.slash("turn")
    assert "In short" in desk and "Cat: Do Your Duty" in desk and "Ann: Evasive Maneuvers" in desk
    assert desk.text.splitlines().count("**Kestrel**") == 1
