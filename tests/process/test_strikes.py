"""Striking out undone posts, while Discord rations edits, the bot restarts and moderators tidy up."""

import pytest

from tests.process.rig import eventually

OLD_MESSAGE_EDITS = 30046
STRUCK = "Undone by a rewind"


async def table_with_typos(rig):
    """Returns the table, the posts of three typos, and the step before those."""
    table = await rig.table()
    step = table.steps[-1].number
    for value in (3, 2, 1):
        await table.gm.slash("gm hp", ship="Kestrel", value=value)
    await table.delivered()
    return table, table.channel.messages[-3:], str(step)


def refuse_edits(rig, posts, status, **choice):
    ids = {str(post.id) for post in posts}
    path = "/channels/*/messages/*"
    return rig.faults.fail("PATCH", path, status, times=None, where=lambda r: r.path.split("/")[-1] in ids, **choice)


async def no_edit_is_due(rig):
    await eventually(lambda: not rig.query("SELECT 1 FROM posts WHERE edit_due"))


@pytest.mark.parametrize("retry_after", [25, 600])
async def test_a_rate_limited_strike_out_holds_up_no_post_and_is_finished_after_a_restart(rig, retry_after):
    bot = await rig.start({"runtime.client:DRAIN_SECONDS": 0.1})
    table, typos, before = await table_with_typos(rig)
    ration = refuse_edits(rig, typos, 429, code=OLD_MESSAGE_EDITS, retry_after=retry_after)
    await table.gm.slash("gm rewind", to=before)
    await ration.reached()
    await table.gm.slash("gm narrate", text="The hull holds.")
    await table.delivered()
    assert table.saying("The hull holds.")

    # A bot that has just started knows no limits, and so makes one edit at a time in a channel. A ping needs an edit.
    await bot.kill()
    tries = len(ration.requests)
    await bot.start()
    await ration.reached(times=tries + 1)
    await table.gm.slash("gm skip")
    await table.delivered()
    assert "yours to run" in table.board.text and not table.saying(STRUCK)

    await bot.terminate()
    ration.clear()
    await bot.start()
    await no_edit_is_due(rig)
    assert table.saying(STRUCK) == typos
    assert len(table.saying("rewinds the battle")) == len(table.channel.notifications[table.gm.id]) == 1


async def test_a_strike_out_passes_over_a_post_that_was_deleted_while_the_bot_was_down(rig):
    bot = await rig.start()
    table, typos, before = await table_with_typos(rig)
    held = rig.faults.hold("PATCH", f"/channels/*/messages/{typos[-1].id}")
    await table.gm.slash("gm rewind", to=before)
    await held.reached()
    await bot.kill()
    held.drop()
    table.channel.delete_message(typos[-1])
    await bot.start()
    await no_edit_is_due(rig)
    assert table.saying(STRUCK) == typos[:-1]


@pytest.mark.parametrize("status, code", [(400, 50083), (403, 50001)])
async def test_strike_outs_that_meet_a_closed_channel_are_made_after_its_next_post(rig, status, code):
    await rig.start()
    table, typos, before = await table_with_typos(rig)
    closure = refuse_edits(rig, typos, status, code=code)
    await table.gm.slash("gm rewind", to=before)
    await closure.reached()
    await table.gm.slash("turn")
    closure.clear()
    await table.gm.slash("gm narrate", text="The hull holds.")
    await no_edit_is_due(rig)
    assert table.saying(STRUCK) == typos
