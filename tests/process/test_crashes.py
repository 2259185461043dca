"""Kill -9 at each point of an order."""

import signal

from tests.process.rig import Table, is_refusal


async def test_an_order_killed_at_any_point_is_applied_and_posted_once(rig):
    bot = await rig.start()
    points = {"before the commit": 0, "after the commit": 1, "before the record": 1}
    for point, applied in points.items():
        table = await rig.table()
        before = len(table.steps)
        rig.arm(point)
        order = table.ann.slash("bridge evade", say="Hold on")
        assert await bot.exited() == -signal.SIGKILL
        assert len(table.steps) == before + applied, point
        assert len(table.saying("Hold on")) == (point == "before the record")

        rig.loopback.forget_nonces()
        await bot.start()
        assert is_refusal(await order.resend()) == bool(applied), point
        await table.audit()
        assert len(table.steps) == before + 1
        assert len(table.saying("Hold on")) == 1


async def test_a_post_that_lands_after_the_crash_and_the_search_is_known_by_its_nonce(rig):
    bot, table = await rig.start(), await rig.table()
    slow = rig.faults.hold(*table.posts)
    await table.gm.slash("gm narrate", text="A flare goes up")
    await slow.reached()
    await bot.kill()
    again = rig.faults.hold(*table.posts)
    await bot.start()
    await again.reached()
    slow.release()
    await table.channel.wait_for(lambda post: "flare" in post.text)
    again.release()
    await table.audit()


async def test_a_post_is_found_behind_a_long_history_and_every_button_and_form_outlives_the_crash(rig):
    bot, table = await rig.start(), await rig.table()
    await table.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
    await table.ann.slash("hail", target="Magpie", message="Stand down")
    card = await table.channel.wait_for(lambda post: "answers this" in post.text)
    panel = await table.ann.click(table.board, "My turn")
    form = await table.gm.click((await table.gm.slash("turn")).message, "Settings")

    unsent = rig.faults.hold(*table.posts)
    await table.gm.slash("gm narrate", text="A flare goes up")
    await unsent.reached()
    await bot.kill()
    chatter = [table.channel.post({"content": "Is it down?"}, []) for _ in range(600)]
    unsent.release()
    await table.channel.wait_for(lambda post: "flare" in post.text)
    rig.loopback.forget_nonces()
    await bot.start()

    how = await table.ann.click(panel.message, panel.buttons[0])
    assert not is_refusal(await table.ann.submit(how))
    assert not is_refusal(await table.gm.click(card, card.buttons[-1]))
    assert not is_refusal(await table.gm.submit(form, {"deadline": "2 days"}))
    assert table.battle.settings.deadline == 48 * 3600
    for message in chatter:
        table.channel.delete_message(message)
    await table.audit()


async def test_a_campaigns_last_summary_is_posted_once_whenever_the_bot_is_killed(rig):
    bot = await rig.start()
    for is_sent in (False, True):
        table = Table(rig, rig.guild.add_channel())
        await table.gm.slash("campaign new", name="Rim Run")
        question = await table.gm.slash("campaign end")
        sending = rig.faults.hold(*table.posts, after=is_sent)
        table.gm.click(question.message, "End the campaign")
        await sending.reached()
        await bot.kill()
        sending.drop()
        assert len(table.channel.messages) == is_sent

        rig.loopback.forget_nonces()
        await bot.start()
        await table.delivered()
        assert len(table.saying("Its record is kept")) == 1
