"""DM reminders, through a crash and closed DMs."""

import signal

from tests.process.rig import eventually


async def test_a_dm_goes_once_through_a_crash_and_to_the_channel_once_dms_are_closed(rig):
    bot, table = await rig.start({"runtime.scheduler:PERIOD": 0.05}), await rig.table(start=False)
    for member in (table.ann, table.bob):
        await member.click((await member.slash("inbox")).message, "Remind me by DM")
    table.bob.dms.closed = True
    rig.arm("before the reminder's record")
    table.gm.slash("battle start", first="Wardens")
    assert await bot.exited() == -signal.SIGKILL

    rig.loopback.forget_nonces()
    await bot.start()
    await eventually(lambda: not rig.query("SELECT 1 FROM reminders"))
    assert [dm.text.split(".")[0] for dm in table.ann.dms.messages[1:]] == [
        "First Contact: Your turn on Kestrel, round 1"
    ]
    assert {user: len(shown) for user, shown in table.channel.notifications.items()} == {table.bob.id: 1}
