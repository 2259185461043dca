"""Discord refuses a post or a reply. Play goes on, or whoever asked is told what to change."""

from tests.process.rig import Table, is_refusal
from voidpost_rules.core.state.battle import Phase

BLOCKED = "I cannot post in this channel"
REPLIES = ("PATCH", "/webhooks/*")


def has_files(request):
    return request.files


async def test_without_uploads_play_goes_on_in_words_and_pictures_return_when_they_can(rig):
    await rig.start()
    limited = rig.loopback.add_guild().add_channel()
    unpermitted, linked, large = (rig.guild.add_channel() for _ in range(3))
    limited.guild.uploads_limited = True
    unpermitted.permissions.attach_files = False
    for channel, status, code in ((linked, 403, 240000), (large, 413, 40005)):
        rig.faults.fail("*", f"/channels/{channel.id}/*", status, code=code, times=None, where=has_files)
    tables = [await rig.table(channel) for channel in (limited, unpermitted, linked, large)]
    for table in tables:
        _, board = table.channel.messages
        assert "would not take the picture" in board.text and "Kestrel" in board.text and not board.files
        assert len(table.channel.notifications[table.ann.id]) == 1
        panel = await table.ann.click(board, "My turn")
        assert not is_refusal(panel) and panel.buttons
        assert table.battle.phase is Phase.RUNNING

    limited.guild.uploads_limited = False
    unpermitted.permissions.attach_files = True
    rig.faults.clear()
    for table in tables:
        await table.gm.slash("gm skip")
        await table.delivered()
        assert table.channel.messages[-1].files


async def test_a_block_by_cloudflare_is_waited_out(rig):
    await rig.start()
    table = await rig.table()
    for code in (40333, 0):
        rig.faults.fail(*table.posts, 403, code=code, times=2)
        rig.faults.fail("POST", "/interactions/*", 403, code=code)
        rig.faults.fail(*REPLIES, 403, code=code)
        assert not is_refusal(await table.gm.slash("gm narrate", text=f"Code {code}"))
        await table.audit()
    assert table.battle.phase is Phase.RUNNING


async def test_a_send_that_times_out_under_the_global_rate_limit_blocks_no_channel(rig):
    await rig.start({"delivery.sender:SEND_TIMEOUT": 1})
    first, second = await rig.table(), await rig.table()
    limit = rig.faults.fail(*first.posts, 429, retry_after=25, is_global=True)
    await first.gm.slash("gm narrate", text="First")
    await limit.reached()
    await second.gm.slash("gm narrate", text="Second")
    await first.audit()
    await second.audit()


async def test_a_refused_reply_comes_without_its_file_which_follows_alone(rig):
    await rig.start()
    table = await rig.table()
    for status, code in ((400, 50035), (403, 50013), (413, 40005)):
        rig.faults.fail(*REPLIES, status, code=code, where=has_files)
        panel = await table.ann.slash("turn")
        (picture,) = await panel.until(lambda panel=panel: panel.followups)
        assert panel.original.buttons and not panel.original.files
        assert picture.ephemeral and [file.name for file in picture.files] == ["map.jpg"]

    rig.guild.uploads_limited = True
    export = await table.gm.slash("battle export")
    await export.until(lambda: "ask for it again later" in export.text)
    assert "would not let me attach" in export.original.text


async def test_a_reply_that_is_refused_in_every_form_still_ends_the_wait(rig):
    await rig.start()
    table = await rig.table()
    for times in (2, None):
        rig.faults.fail(*REPLIES, 400, code=200000, times=times)
        reply = await table.ann.slash("turn")
        assert "Discord refused my reply" in reply.text and reply.message.ephemeral


async def test_a_private_thread_is_told_at_once_to_mention_the_bot_and_gets_its_posts_when_it_does(rig):
    await rig.start()
    table = Table(rig, rig.guild.add_channel().add_private_thread())
    opened = await table.gm.slash("battle new", scenario="first-contact")
    assert "Mention me" in opened.text and "Press Start" not in opened.text
    assert "Mention me" in (await table.ann.slash("join", ship="Kestrel", seat="bridge")).text
    table.channel.mention_bot()
    await table.audit()
    assert BLOCKED not in (await table.gm.slash("status")).text


async def test_whoever_gives_the_order_whose_post_is_refused_is_told_without_asking_again(rig):
    await rig.start()
    table = await rig.table()
    slow = rig.faults.hold(*table.posts)
    table.channel.permissions.send_messages = False
    order = await table.ann.slash("bridge evade")
    slow.release()
    await order.until(lambda: "give me Send Messages here" in order.text)
    assert order.message.ephemeral


async def test_no_battle_opens_where_the_bot_could_never_post(rig):
    await rig.start()
    assert all(registered["integration_types"] == [0] for registered in rig.loopback.commands[None])
    elsewhere = Table(rig, rig.guild.add_channel())
    elsewhere.gm.uses_own_install = True
    assert "added to this server" in (await elsewhere.gm.slash("battle new")).text

    voice = Table(rig, rig.guild.add_voice_channel())
    voice.channel.permissions.connect = False
    assert "I need Connect" in (await voice.gm.slash("battle new")).text
    assert elsewhere.battle is voice.battle is None
    voice.channel.permissions.connect = True
    await voice.open()
    await voice.audit()
