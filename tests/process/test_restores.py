"""A restore, and a database from an earlier release, as the real process meets them."""

import re
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress

import pytest
from click.testing import CliRunner

from tests.bot.storage.stored_format import FROZEN
from tests.process.rig import Table, eventually, is_refusal, pinged
from tests.process.test_operator import voidpost
from voidpost.cli import main
from voidpost.storage import tables
from voidpost.storage.campaign_checks import check_campaigns
from voidpost.storage.steps import Step
from voidpost_rules.core.basics.dice import seal
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Ended, Sealed, rolls


def traces_of_ann(rig, table):
    return re.findall(rf"\b(?:Ann|xyzzy|{table.ann.id})\b", everything_stored(rig))


def everything_stored(rig):
    values = []
    for table in tables.metadata.tables:
        for value in (value for row in rig.query(f"SELECT * FROM {table}") for value in row):
            with suppress(TypeError, zlib.error):
                value = zlib.decompress(value)
            values.append(str(value))
    return "\n".join(values)


async def erase(member):
    warning = await member.slash("privacy", erase=True)
    assert "is erased" in (await member.click(warning.message, "Erase it for good")).text


async def back_up(rig, name="copy.db"):
    assert (await voidpost(rig, "backup", rig.folder / name))[0] == 0
    return rig.folder / name


async def restore(rig, backup):
    await rig.bot.kill()
    status, output = await voidpost(rig, "restore", backup)
    assert status == 0, output
    await rig.bot.start()


async def exported(member):
    reply = await member.slash("battle export")
    return reply.message.files[0].data


async def test_a_restored_battle_has_new_dice_and_all_its_rolls_can_still_be_verified(rig):
    await rig.start()
    table, unstarted = await rig.table(), await rig.table(start=False)
    await table.gm.slash("gm skip")
    before_restores = table.steps[-1].number
    published = []
    for _ in range(2):
        backup = await back_up(rig)
        published += [table.battle.secret, unstarted.battle.secret]
        await table.gm.slash("battle end")
        await table.delivered()
        assert table.saying(published[-2])
        await restore(rig, backup)
        await table.delivered()
        assert table.battle.phase is Phase.RUNNING
        assert table.battle.secret not in published and unstarted.battle.secret not in published
        assert "restored from a backup" in table.saying(seal(table.battle.secret))[0].text
        await table.gm.slash("gm skip")

    assert not is_refusal(await table.gm.slash("gm rewind", to=str(before_restores - 1)))
    assert table.battle.secret not in published
    await table.gm.slash("gm skip")
    mid_battle = await exported(table.ann)
    assert not [secret for secret in published if secret.encode() in mid_battle]
    await table.gm.slash("battle end")
    await table.gm.slash("gm rewind")
    await table.gm.slash("gm skip")
    await table.gm.slash("battle end")

    (rig.folder / "export.json").write_bytes(await exported(table.gm))
    events = [event for step in table.steps for event in step.events]
    seals = [f"--seal={event.seal}" for event in events if isinstance(event, Sealed)]
    result = CliRunner().invoke(main, ["verify", str(rig.folder / "export.json"), *seals])
    assert len(seals) == 4
    assert f"Verified: {sum(len(rolls(event)) for event in events)} rolls" in result.output


async def test_a_restore_in_a_hidden_sides_turn_does_not_name_it(rig):
    await rig.start()
    table = await rig.table()
    await table.gm.slash("ship add", hull="Corvette", side="Lurkers", name="Wraith", hidden=True)
    # With every enemy in sight beaten, the hidden one would rightly be revealed.
    await table.gm.slash("ship edit", ship="Magpie", field="max-hp", value="900")
    await table.gm.slash("special", ship="Wraith", what="Creep closer")
    for _ in range(8):
        if table.battle.turn.name != "Lurkers":
            await table.gm.slash("gm skip")
    assert table.battle.turn.name == "Lurkers"
    await restore(rig, await back_up(rig))
    await table.delivered()
    assert table.saying("restored from a backup") and table.saying(seal(table.battle.secret))
    assert not table.saying("Lurkers") and b"Lurkers" not in await exported(table.ann)


async def test_a_card_that_is_only_on_the_gms_desk_stays_there_through_a_restore_or_a_change(rig):
    await rig.start()
    table = await rig.table()
    await table.gm.slash("gm crisis", ship="Magpie", kind="Hull Breach")
    await restore(rig, await back_up(rig))
    assert not is_refusal(await table.gm.slash("gm rule", answer="One more round"))
    await table.delivered()
    assert table.battle.cards and not table.saying("Hull Breach aboard")


async def test_a_backup_that_is_put_back_by_hand_has_new_dice_too_but_only_once(rig):
    bot, table = await rig.start(), await rig.table()
    backup, old = await back_up(rig), table.battle.secret
    await bot.terminate()
    shutil.copyfile(backup, rig.database)
    await bot.start()
    new = table.battle.secret
    await bot.kill()
    await bot.start()
    assert old != new == table.battle.secret


async def test_buttons_from_after_the_backup_do_nothing_to_what_takes_their_place(rig):
    await rig.start()
    table = await rig.table()
    backup = await back_up(rig)
    await table.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
    card = await table.channel.wait_for(lambda post: "Hull Breach aboard" in post.text)
    card = (await table.gm.click(card, "Deal with it")).message
    lost = await rig.table(start=False)
    set_up = lost.channel.messages[0]
    await restore(rig, backup)
    await table.gm.slash("gm crisis", ship="Kestrel", kind="Engine Lock")
    await lost.open(start=False)
    await table.gm.click(card, "Resolve")
    await lost.gm.click(set_up, "Start")
    assert len(table.battle.cards) == 1
    assert lost.battle.phase is Phase.SETUP


@pytest.mark.parametrize("fate", ["damaged", "gone"])
async def test_a_restore_repeats_the_erasures_since_its_backup_and_no_earlier_one(rig, fate):
    await rig.start()
    table = await rig.table()
    await erase(table.bob)
    await table.bob.slash("join", ship="Kestrel", seat="gunnery")
    await table.ann.slash("hail", target="Magpie", message="xyzzy")
    backup = await back_up(rig)
    await erase(table.ann)
    await table.delivered()
    posted = len(table.channel.messages)
    await rig.bot.kill()
    for part in rig.folder.glob("voidpost.db*"):
        part.unlink()
    if fate == "damaged":
        rig.database.write_bytes(b"the disk has failed")

    await restore(rig, backup)
    await table.delivered()
    assert traces_of_ann(rig, table) == []
    assert {user for post in table.channel.messages[posted:] for user in pinged(post)} == {table.bob.id}
    assert table.owing == [table.bob]
    assert str(table.ann.id) not in (rig.folder / "backups" / "voidpost.db.erasures").read_text()


async def test_erasures_follow_the_backups_to_another_machine(rig):
    await rig.start()
    table = await rig.table()
    await eventually(lambda: list(rig.folder.glob("backups/*daily-????-??-??")))
    await back_up(rig, "backups/copy.db")
    await erase(table.ann)
    await rig.bot.kill()
    copied = shutil.copytree(rig.folder / "backups", rig.folder / "copied")
    rig.database = rig.folder / "new" / "moved.db"
    assert (await voidpost(rig, "restore", copied / "copy.db"))[0] == 0
    await rig.start()
    assert [person.name for person in table.battle.people] == ["Gwen", "Someone", "Bob"]


async def test_an_erasure_that_a_crash_cuts_short_is_finished_at_the_next_start(rig):
    bot, table = await rig.start({"storage.erasure:PAGE": 2}), await rig.table()
    await table.ann.slash("hail", target="Magpie", message="xyzzy")
    warning = await table.ann.slash("privacy", erase=True)
    rig.arm("before the write")
    table.ann.click(warning.message, "Erase it for good")
    await bot.exited()
    assert table.battle.person(table.ann.id)
    await bot.start()
    assert traces_of_ann(rig, table) == []


async def test_a_database_of_the_first_release_opens_posts_what_it_owes_and_plays_to_the_end(rig):
    shutil.copyfile(FROZEN / "format-1.sqlite", rig.database)
    hosted = []
    with closing(sqlite3.connect(rig.database)) as connection, connection:
        query = "SELECT id, number, snapshot, events FROM battles JOIN steps ON battle = id AND number = step"
        for step in [Step(*row) for row in connection.execute(query)]:
            table = Table(rig, rig.guild.add_channel())
            place = (table.channel.id, step.battle_id)
            connection.execute(f"UPDATE battles SET guild = {rig.guild.id}, channel = ? WHERE id = ?", place)
            connection.execute("UPDATE outbox SET channel = ? WHERE battle = ?", place)
            hosted.append(table)
        # The bot stopped just after the last of their steps.
        connection.execute("INSERT INTO facts SELECT 'heartbeat', max(at) FROM steps")

    bot = await rig.start()
    assert list(rig.folder.glob("backups/*before-upgrade-0001-1"))
    running = {table.battle.game: table for table in hosted if table.battle.phase is Phase.RUNNING}
    assert len(running) == 3
    for table in hosted:
        await table.delivered()
    assert any(table.channel.messages for table in hosted)
    for table in running.values():
        await table.moderator.slash("gm co-gm")
        await table.moderator.slash("battle settings", rulings="standard")
        turn = table.battle.turn_id
        await table.moderator.slash("gm skip")
        assert table.battle.turn_id != turn
        await table.moderator.slash("battle end")
        await table.delivered()
        assert any(isinstance(event, Ended) for step in table.steps for event in step.events)
    assert "ERROR" not in bot.log


async def test_across_a_restore_a_result_counts_once_an_erasure_holds_and_old_buttons_find_no_campaign(rig):
    await rig.start()
    table, other = await rig.table(), Table(rig, rig.guild.add_channel())
    await table.gm.slash("campaign new", name="Rim Run")
    await table.gm.slash("campaign adjust", what="deed", value="xyzzy", player=table.ann)
    backup = await back_up(rig)
    await table.gm.slash("battle end")
    await other.gm.slash("campaign new", name="Lost")
    question = await other.gm.slash("campaign end")
    await erase(table.ann)
    await table.delivered()
    await restore(rig, backup)
    assert not traces_of_ann(rig, table)
    await table.gm.slash("battle end")
    assert "1 battle" in (await table.bob.slash("campaign show")).text
    await other.gm.slash("campaign new", name="Found")
    assert "out of date" in (await other.gm.click(question.message, "End the campaign")).text
    assert "adds up in 2 campaigns" in check_campaigns(rig.database)


async def test_a_campaigns_button_from_before_a_restore_does_not_undo_the_entry_that_took_its_number(rig):
    await rig.start()
    gm = Table(rig, rig.guild.add_channel()).gm
    await gm.slash("campaign new", name="Rim Run")
    backup, lost = await back_up(rig), []
    for _ in range(2):
        lost.append(await gm.slash("campaign adjust", what="credits", value="+1"))
        await restore(rig, backup)
    receipt = await gm.slash("campaign adjust", what="credits", value="+500")
    for each in lost:
        assert "out of date" in (await gm.click(each.message, "Undo")).text
    assert "100,500" in (await gm.slash("campaign show")).text
    assert "100,000" in (await gm.click(receipt.message, "Undo")).text
    assert "adds up in 1 campaign" in check_campaigns(rig.database)
