"""What Discord does on a bad day. A process is slow to start, so each test takes one through several troubles."""

from tests.process.rig import eventually, is_refusal, pinged
from voidpost_rules.core.state.battle import Phase

BLOCKED = "I cannot post in this channel"
WATCHFUL = {"runtime.scheduler:PERIOD": 0.05, "runtime.scheduler:OUTAGE": 10**9}


async def test_passing_failures_lose_and_double_no_post(rig):
    await rig.start()
    table = await rig.table()
    troubles = [
        lambda: rig.faults.fail(*table.posts, 429, times=2),
        lambda: rig.faults.fail(*table.posts, 429, cloudflare=True),
        lambda: rig.faults.fail(*table.posts, 500, after=True),
        lambda: rig.faults.fail(*table.posts, 503, times=2),
        lambda: rig.faults.fail(*table.posts, 503, after=True),
        lambda: rig.faults.drop(*table.posts, times=2),
        lambda: rig.faults.drop(*table.posts, after=True),
    ]
    for number, trouble in enumerate(troubles):
        fault = trouble()
        await table.gm.slash("gm narrate", text=f"Line {number}")
        await table.delivered()
        assert not fault.left
    await table.audit()


async def test_a_send_that_is_lost_or_hangs_for_longer_than_a_nonce_lasts_is_not_repeated(rig):
    await rig.start({"delivery.sender:SEND_TIMEOUT": 1})
    table = await rig.table()
    for cut in (True, False):
        hanging = rig.faults.hold(*table.posts, after=True)
        table.gm.slash("gm narrate", text=f"Cut: {cut}")
        await hanging.reached()
        rig.loopback.forget_nonces()
        if cut:
            hanging.drop()
        await table.audit()


async def test_bad_channels_delay_no_other(rig):
    await rig.start()
    hung, failing, limited, deleted, good = [await rig.table() for _ in range(5)]
    faults = [
        rig.faults.hold(*hung.posts),
        rig.faults.fail(*failing.posts, 503, times=None),
        rig.faults.fail(*limited.posts, 429, retry_after=3600),
        rig.faults.hold(*deleted.posts),
    ]
    for table, fault in zip((hung, failing, limited, deleted), faults, strict=True):
        await table.gm.slash("gm narrate", text="Is anyone there?")
        await fault.reached()
    deleted.channel.delete()
    faults[-1].release()

    await good.ann.slash("bridge evade")
    await good.audit()
    await eventually(lambda: deleted.battle.phase is Phase.PAUSED)
    assert not any(table.saying("anyone") for table in (hung, failing, limited))
    rig.faults.clear()
    await hung.audit()
    await failing.audit()


async def test_trouble_with_the_gateway_or_a_reply_loses_no_order(rig):
    bot, table = await rig.start(), await rig.table()
    async with rig.loopback.gateway.interrupted():
        missed = table.gm.slash("gm narrate", text="During the gap")
    await missed
    assert (rig.loopback.gateway.logins, rig.loopback.gateway.resumes) == (1, 1)

    table.gm.slash("gm narrate", text="Too late to answer").expire()
    table.ann.slash("roll", dice="d20").expire()
    await table.channel.wait_for(lambda post: "Too late" in post.text)

    for after in (False, True):
        rig.faults.drop("POST", "/interactions/*", after=after)
        rig.faults.drop("PATCH", "/webhooks/*")
        assert not is_refusal(await table.gm.slash("gm narrate", text=f"Dropped: {after}"))

    twice = await table.gm.slash("gm narrate", text="Delivered twice")
    assert "done already" in (await twice.resend()).text
    await table.audit()
    assert [len(table.saying(text)) for text in ("gap", "Too late", "Dropped", "twice")] == [1, 1, 2, 1]
    assert "ERROR" not in bot.log


async def test_lost_permissions_pause_the_battle_and_each_reply_says_why(rig):
    bot, table = await rig.start(), await rig.table()
    table.channel.permissions.send_messages = False
    await table.ann.slash("pass")
    await table.bob.slash("pass")
    await eventually(lambda: table.battle.phase is Phase.PAUSED)

    for member in (table.ann, table.gm):
        assert "give me Send Messages here" in (await member.slash("status")).text
    await bot.terminate()
    refusals = bot.log.count("Shut out")
    await bot.start()
    await bot.until(lambda: bot.log.count("Shut out") > refusals)
    assert BLOCKED in (await table.gm.slash("battle resume")).text, "resuming too early must not fail in silence"
    assert table.battle.phase is Phase.PAUSED

    table.channel.permissions.send_messages = True
    assert BLOCKED not in (await table.gm.slash("battle resume")).text
    await table.audit()
    assert table.battle.phase is Phase.RUNNING


async def test_threads_are_battles_of_their_own_and_archive_or_lock_without_costing_a_turn(rig):
    await rig.start(WATCHFUL)
    parent = await rig.table()
    archived, locked, deleted = [await rig.table(parent.channel.add_thread()) for _ in range(3)]
    assert len({table.steps[0].battle_id for table in (parent, archived, locked, deleted)}) == 4
    await archived.ann.slash("hail", target="Magpie", message="Stand down")
    card = await archived.channel.wait_for(lambda post: "answers this" in post.text)
    await archived.delivered()
    archived.channel.archive()
    locked.channel.archive(locked=True)
    deleted.channel.delete()

    rig.move_clock(25)
    reminder = await archived.channel.wait_for(lambda post: post.v2 and "still your turn" in post.text)
    assert set(pinged(reminder)) == {archived.ann.id, archived.bob.id}
    assert not is_refusal(await archived.gm.click(card, card.buttons[-1]))
    await archived.audit()
    await eventually(lambda: locked.battle.phase is deleted.battle.phase is Phase.PAUSED)

    rig.move_clock(100)
    await parent.channel.wait_for(lambda post: "ran out of time" in post.text)
    locked.channel.lock()
    assert "unlock this thread" in (await locked.gm.slash("turn")).text
    locked.channel.reopen()
    await locked.gm.slash("battle resume")
    await locked.audit()
    assert locked.owing == [locked.ann, locked.bob]
    assert locked.battle.turn.wait.due - locked.battle.turn.wait.since > (36 + 74) * 3600


async def test_a_post_that_is_deleted_or_refused_for_good_holds_nothing_up(rig):
    await rig.start()
    table = await rig.table(rig.guild.add_channel().add_thread(), start=False)
    table.channel.delete_message(table.channel.messages[0])
    await table.gm.slash("battle settings", deadline="12h")
    card = await table.channel.wait_for(lambda post: "12 hours" in post.text)

    held = rig.faults.hold("PATCH", "/channels/*")
    await table.gm.slash("battle settings", deadline="13h")
    await held.reached()
    table.channel.archive()
    held.release()
    card = await table.channel.wait_for(lambda post: "13 hours" in post.text)

    await table.gm.click(card, "Start")
    await table.delivered()
    table.channel.delete_message(table.board)
    rig.faults.fail(*table.posts, 400, code=200000, times=None, where=lambda request: "Rude" in str(request.body))
    await table.gm.slash("gm narrate", text="Rude words")
    rig.faults.fail(
        "*", "/channels/*", 400, code=200000, times=None, where=lambda request: " to act" in str(request.body)
    )
    await table.gm.slash("gm skip")
    await table.delivered()
    account, board = table.saying("I could not show")
    assert not pinged(account)
    assert pinged(board) == [member.id for member in table.owing] != []
    assert not is_refusal(await table.owing[0].click(board, "My turn"))

    rig.faults.fail(*table.posts, 400, code=200000, times=2)
    await table.gm.slash("gm narrate", text="Refused in both forms")
    await table.gm.slash("gm narrate", text="The next one")
    await table.channel.wait_for(lambda post: "The next one" in post.text)
    assert table.battle.phase is Phase.RUNNING


async def test_downtime_is_added_back_to_the_clock(rig):
    bot, table = await rig.start(), await rig.table()
    due = table.battle.turn.wait.due
    await eventually(lambda: rig.query("SELECT 1 FROM facts WHERE name = 'heartbeat'"))
    await bot.kill()
    rig.move_clock(72)
    await bot.start()
    await eventually(lambda: table.battle.turn.wait.due != due)
    assert round((table.battle.turn.wait.due - due) / 3600) == 72
    assert table.owing == [table.ann, table.bob]
