from datetime import UTC, datetime
from unittest.mock import patch

from tests.bot.interactions.handlers.test_privacy import erase
from voidpost.interactions.handlers import inbox as inbox_handlers
from voidpost.presentation.screens import inbox as inbox_screens
from voidpost.storage import reminders
from voidpost.storage.checks import read_only


def rows(server, table):
    with read_only(server.path) as connection:
        return connection.execute(f"SELECT * FROM {table}").fetchall()


def pings_of(server, member):
    """How often they have been notified in the battle's channel."""
    path = f"/channels/{server.channel.id}/messages"
    sent = (request.json for request in server.env.http_requests if (request.method, request.path) == ("POST", path))
    return sum(member.id in map(int, body["allowed_mentions"].get("users", [])) for body in sent)


async def ask_for_dms(member):
    return await member.press(await member.slash("inbox"), "Remind me by DM")


async def set_quiet_hours(member, start, end):
    """In hours from now."""
    with member.server.env.time_context():
        now = member.server.bot.now()
    start, end = (f"{datetime.fromtimestamp(now + 3600 * (hours + 2), UTC):%H:%M}" for hours in (start, end))
    return await member.press(await member.slash("inbox"), "Quiet hours", start=start, end=end, zone="UTC+2")


async def test_it_lists_what_is_owed_soonest_first_with_links_and_only_privately(server):
    await server.skirmish()
    thread = await server.thread("Second")
    gm, ann = server.gm.at(thread), server.ann.at(thread)
    await gm.slash("battle new", scenario="first-contact")
    await gm.slash("battle settings", deadline="2h")
    await ann.slash("join", ship="Kestrel", seat="all")
    assert "No battle is waiting" in await server.gm.slash("inbox")
    await gm.slash("battle start", first="Wardens")

    here = f"https://discord.com/channels/{server.guild.id}/{server.channel.id}/{server.board.id}"
    for inbox in (await ann.slash("inbox"), await ann.slash_in_dm("inbox")):
        assert inbox.private and "Your move in 2 battles" in inbox and "Your turn on Kestrel, round 1" in inbox
        assert inbox.text.index(f"/{thread.id}/") < inbox.text.index(here)

    await gm.slash("gm skip")
    assert "Your move in 1 battle" in await ann.slash("inbox")
    assert "Run the NPC turn, round 1" in await gm.slash("inbox")
    await gm.slash("battle end")
    assert "No battle is waiting" in await gm.slash("inbox")


async def test_it_follows_deputies_pauses_rulings_and_rewinds(server):
    await server.skirmish()
    start = (await server.step()).number
    await server.ann.slash("special", what="We cut the lights")
    card = server.post("rules on this")
    inbox = await server.gm.slash("inbox")
    assert "For you to answer" in inbox and f"/{card.id}" in inbox
    await server.gm.slash("gm rewind", to=str(start))
    assert "No battle is waiting" in await server.gm.slash("inbox")

    await server.bob.slash("away", deputy=server.cat)
    await server.cat.slash("leave")
    assert "No battle is waiting" in await server.bob.slash("inbox")
    assert "Your turn on Kestrel" in await server.cat.slash("inbox")
    await server.gm.slash("battle pause")
    assert "No battle is waiting" in await server.cat.slash("inbox")


async def test_a_dm_takes_the_place_of_each_ping_until_it_is_stopped(server):
    inbox = await ask_for_dms(server.ann)
    await server.skirmish()
    await server.restart()
    await server.wait(25)
    _, opening, reminder = (dm.stored for dm in server.ann.dms)
    assert "Your turn on Kestrel, round 1. Due in 36 hours" in opening.content and "Due in 11" in reminder.content
    assert opening.components[0]["components"][0]["url"].endswith(f"/{server.channel.id}/{server.board.id}")
    assert (pings_of(server, server.ann), pings_of(server, server.bob)) == (0, 2)

    await server.ann.press(inbox, "Stop the DMs")
    assert rows(server, "preferences") == []


async def test_closed_dms_are_found_at_once_or_else_fall_back_to_the_channel(server):
    def close(member):
        path = f"/channels/{member.actor.user.dm_channel.id}/messages"
        server.env.inject_error("POST", path, status=403, code=50007, times=None)

    close(server.bob)
    assert "will not let me DM you" in await ask_for_dms(server.bob)
    await ask_for_dms(server.ann)
    close(server.ann)
    await server.skirmish()
    assert (pings_of(server, server.ann), pings_of(server, server.bob)) == (1, 1)
    assert "Discord refused my last DM" in await server.ann.slash("inbox")


async def test_a_dm_that_keeps_failing_goes_to_the_channel_and_leaves_dms_on(server):
    await ask_for_dms(server.ann)
    server.env.inject_error(
        "POST", f"/channels/{server.ann.actor.user.dm_channel.id}/*", status=403, code=40003, times=2
    )
    await server.skirmish()
    assert pings_of(server, server.ann) == 0
    await server.wait(0.1)
    assert pings_of(server, server.ann) == 1
    assert "Reminders come by DM" in await server.ann.slash("inbox")


async def test_a_ping_waits_for_the_end_of_quiet_hours_and_is_dropped_if_the_turn_is_played(server):
    for member in (server.ann, server.cat):
        await set_quiet_hours(member, -1, 6)
    await server.skirmish()
    await server.cat.slash("pass")
    await server.wait(5)
    assert pings_of(server, server.ann) == 0
    await server.restart()
    await server.wait(1.1)
    await server.wait(1)
    assert (pings_of(server, server.ann), pings_of(server, server.cat)) == (1, 0)


async def test_a_deadline_in_quiet_hours_is_warned_of_once_before_they_begin(server):
    await set_quiet_hours(server.ann, 6, 15)
    await server.skirmish(start=False)
    await server.gm.slash("battle settings", deadline="12h")
    await server.gm.slash("battle start", first="Blue")
    counts = []
    for hours in (3.5, 1, 1, 3):
        await server.wait(hours)
        counts.append(pings_of(server, server.ann))
    assert counts == [1, 2, 2, 2]
    assert pings_of(server, server.bob) == 2


async def test_a_turn_that_would_pass_within_quiet_hours_pings_at_once(server):
    await set_quiet_hours(server.ann, -1, 6)
    await server.skirmish(start=False)
    await server.gm.slash("battle settings", deadline="3h")
    await server.gm.slash("battle start", first="Blue")
    await server.wait(0.1)
    assert pings_of(server, server.ann) == 1


async def test_a_held_ping_goes_when_the_gm_brings_its_deadline_into_the_night(server):
    await set_quiet_hours(server.ann, -1, 6)
    await server.skirmish()
    await server.gm.slash("battle settings", deadline="3h")
    await server.wait(0.1)
    assert pings_of(server, server.ann) == 1


async def test_news_in_quiet_hours_comes_afterwards(server):
    await ask_for_dms(server.ann)
    await set_quiet_hours(server.ann, -1, 6)
    await server.skirmish()
    await server.gm.slash("battle end", winner="Blue")
    assert len(server.ann.dms) == 1
    await server.wait(6.1)
    assert "There is news for you" in server.ann.dms[1].stored.content
    assert (len(server.ann.dms), pings_of(server, server.ann)) == (2, 0)


async def test_the_form_keeps_what_is_not_changed_and_a_bad_zone_changes_nothing(server):
    inbox = await server.ann.press(await server.ann.slash("inbox"), "Quiet hours", zone="tokyo")
    assert "I do not know the time zone" in await server.ann.press(inbox, "Quiet hours", start="9pm", zone="Mars")
    assert "22:00 to 06:30, Asia/Tokyo" in await server.ann.press(inbox, "Quiet hours", end="6:30am")
    await server.ann.press(inbox, "No quiet hours")
    assert await reminders.preferences_among(server.bot.database, [server.ann.id]) == {}


async def test_erasure_takes_the_settings_the_index_and_what_was_held(server):
    await set_quiet_hours(server.ann, -1, 6)
    await server.skirmish()
    tables = ("preferences", "awaited", "reminders")
    assert all(any(server.ann.id in row for row in rows(server, table)) for table in tables)
    await erase(server.ann)
    assert not any(server.ann.id in row for table in tables for row in rows(server, table))


async def test_a_long_inbox_goes_in_pages(server):
    with patch.object(inbox_handlers, "BATTLES_A_PAGE", 1), patch.object(inbox_screens, "BATTLES_A_PAGE", 1):
        await server.skirmish()
        thread = await server.thread("Second")
        await server.gm.at(thread).slash("battle new", scenario="first-contact")
        await server.ann.at(thread).slash("join", ship="Kestrel", seat="all")
        await server.gm.at(thread).slash("battle stakes", text="Everything")
        inbox = await server.ann.slash("inbox")
        assert "Your turn on Kestrel" in inbox and "First Contact" not in inbox
        second = await server.ann.press(inbox, "More (2 of 2)")
        assert "Accept the new stakes" in second and "No deadline" in second and "Your turn" not in second


async def test_news_while_a_turn_is_owed_pings_in_the_channel_with_its_text_and_sends_no_second_dm(server):
    await ask_for_dms(server.ann)
    await server.skirmish()
    await server.ann.slash("hail", target="Magpie", message="Heave to.")
    dms, pings = len(server.ann.dms), pings_of(server, server.ann)
    await server.gm.press(server.post("hails Magpie"), "Reply", words="Never.")
    assert server.ann in await server.owing()
    assert (len(server.ann.dms), pings_of(server, server.ann)) == (dms, pings + 1)
    assert f"<@{server.ann.id}>" in server.post("Never.")


async def test_no_dm_comes_for_a_server_that_has_removed_the_bot(server):
    await ask_for_dms(server.ann)
    await set_quiet_hours(server.ann, -1, 6)
    await server.skirmish()
    await server.remove_bot()
    await server.wait(6.1)
    assert len(server.ann.dms) == 1
    assert "No battle is waiting" in await server.ann.slash_in_dm("inbox")
