"""What a phone shows of a ping, and that it shows it once."""

import re

from tests.process.rig import is_refusal
from voidpost.presentation.screens.parts import Ping
from voidpost.presentation.screens.pings import ping_text, within_limit
from voidpost_rules.core.state.battle import Phase

EDITS = ("PATCH", "/channels/*/messages/*")
BY_WHEN = r"\(\w{3} \d+ \w{3} \d\d:\d\d UTC\)\."


def notifications(table, member):
    return table.channel.notifications[member.id]


async def test_a_notification_names_the_battle_what_is_owed_and_by_when_and_adds_no_message(rig):
    await rig.start({"runtime.scheduler:PERIOD": 0.05, "runtime.scheduler:OUTAGE": 10**9})
    table = await rig.table()
    name, crew = table.battle.name, f"<@{table.ann.id}> <@{table.bob.id}>"
    (turn,) = notifications(table, table.ann)
    assert re.fullmatch(rf"{name}: Your turn, round 1\. Due in 36 hours {BY_WHEN} {crew}", turn)
    assert table.board.mentioned == [table.ann.id, table.bob.id]

    rig.move_clock(25)
    await table.channel.wait_for(lambda post: "still your turn" in post.text)
    reminder = notifications(table, table.ann)[-1]
    assert re.match(rf"{name}: It is still your turn\. Due in 1[01] hours {BY_WHEN}", reminder)

    await table.gm.slash("gm skip")
    await table.audit()
    assert notifications(table, table.gm)[-1].startswith(f"{name}: The NPC turn is yours to run. Due in 36 hours")


async def test_a_crash_at_any_point_of_a_ping_leaves_one_message_and_one_notification(rig):
    bot = await rig.start()
    for method, after, forgets in [
        ("POST", False, True),
        ("POST", True, True),
        ("POST", True, False),
        ("PATCH", True, True),
    ]:
        table = await rig.table()
        table.channel.permissions.read_message_history = forgets
        held = rig.faults.hold(method, f"/channels/{table.channel.id}/messages*", after=after)
        table.gm.slash("gm skip")
        await held.reached()
        await bot.kill()
        held.drop()
        if forgets:
            rig.loopback.forget_nonces()
        await bot.start()
        await table.audit()
        assert len(notifications(table, table.gm)) == 1


async def test_a_ping_is_a_way_in_and_is_not_repeated_whatever_befalls_its_post(rig):
    await rig.start()
    failing, deleted, archived = [await rig.table(rig.guild.add_channel().add_thread()) for _ in range(3)]
    trouble = rig.faults.fail(*EDITS, 503, times=None)
    await failing.gm.slash("gm skip")
    await trouble.reached(times=2)
    assert not is_refusal(await failing.gm.click(failing.channel.messages[-1], "My turn"))
    rig.loopback.forget_nonces()
    trouble.clear()
    await failing.audit()

    for table in (deleted, archived):
        held = rig.faults.hold(*EDITS)
        await table.gm.slash("gm skip")
        await held.reached()
        if table is deleted:
            table.channel.delete_message(table.channel.messages[-1])
        else:
            table.channel.archive()
        held.release()
        await table.delivered()
        assert "yours to run" in table.board.text
    assert [len(notifications(table, table.gm)) for table in (failing, deleted, archived)] == [1, 1, 1]


async def test_a_battle_whose_name_is_filtered_still_pings(rig):
    await rig.start()
    table = await rig.table()
    name = table.battle.name
    rig.faults.fail(*table.posts, 400, code=200000, times=None, where=lambda request: name in str(request.body))
    await table.gm.slash("gm skip")
    await table.audit()
    (line,) = notifications(table, table.gm)
    assert line.startswith("Your battle: There is news for you. Due in 36 hours")


async def test_a_turn_whose_ping_is_blocked_in_every_form_waits_and_the_table_is_told_why(rig):
    await rig.start()
    table = await rig.table()
    rule = rig.faults.fail(*table.posts, 400, code=200000, times=None, where=lambda request: "<@" in str(request.body))
    skip = await table.gm.slash("gm skip")
    await skip.until(lambda: "exempt me from the AutoMod rule" in skip.text)
    assert table.battle.phase is Phase.PAUSED
    rule.clear()
    await table.gm.slash("battle resume")
    await table.audit()


def test_the_largest_ping_fits_in_a_message_and_says_what_is_owed():
    crowds = [Ping([10**18 + 100 * crowd + user for user in range(40)], "Your turn", 5400) for crowd in range(3)]
    text = ping_text("*" * 40, within_limit(crowds), 0)
    assert len(text) <= 2000
    assert text.count("Your turn. Due in 1 hour 30 minutes (Thu 1 Jan 01:30 UTC).") == 2
