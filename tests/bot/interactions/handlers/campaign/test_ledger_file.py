"""The ledger as CSV."""

import csv
import io

from sqlalchemy import delete

from tests.support.campaigns import campaign_of
from tests.support.server import Shown
from voidpost.storage import campaigns, tables
from voidpost.storage.loaded_ledger import LoadedLedger
from voidpost_rules.campaigns.ledger import Entry
from voidpost_rules.campaigns.state import MAX_BATTLES, MAX_SHIPS
from voidpost_rules.core.basics.documents import MAX_DOWNLOAD
from voidpost_rules.core.plugin.upkeep import Line


async def download(server):
    ledger = await server.gm.press(await server.gm.slash("campaign show"), "Ledger")
    result = await server.gm.actor.click(ledger.message, label="Download CSV")
    return [data for reply in result.followups for data in Shown(server, reply.channel_id, reply.id).files.values()]


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def test_text_stays_text_in_a_spreadsheet(server):
    written = {
        "=1+1": "'=1+1",
        "@SUM(A1)": "'@SUM(A1)",
        "a;=cmd()": "a;'=cmd()",
        "007": "'007",
        "3/4": "'3/4",
        "5 May": "'5 May",
        "TRUE": "'TRUE",
        'Crème, "brûlée"': 'Crème, "brûlée"',
        "3 days ashore": "3 days ashore",
    }
    await server.gm.slash("campaign new", name="Rim Run")
    for reason in written:
        await server.gm.slash("campaign adjust", what="credits", value="-5", reason=reason)
    (file,) = await download(server)
    assert [(row["reason"], row["credits"]) for row in rows_of(file)[1:]] == [(text, "-5") for text in written.values()]


async def test_a_ledger_with_a_line_for_every_ship_after_every_battle_comes_in_files_that_discord_takes(server):
    await server.gm.slash("campaign new", name="Rim Run")
    stored = await campaigns.latest(server.bot.database, server.channel.id)
    lines = [Line(f"Ship {number}: Repair 13 HP", -1) for number in range(MAX_SHIPS)]
    title = "Repaired and rearmed Ship 1, Ship 2, Ship 3 and 197 more"
    entries = [(0, Entry(number, title, 0, -MAX_SHIPS * number, lines)) for number in range(1, MAX_BATTLES + 1)]
    stored.campaign.revision, stored.campaign.purse = MAX_BATTLES, -MAX_SHIPS * MAX_BATTLES
    async with server.bot.database.transaction() as connection:
        await connection.execute(delete(tables.ledger))
        await LoadedLedger(entries).store(connection, stored.id)
        await campaigns.save(connection, *stored)
    files = await download(server)
    assert len(files) == 2 and max(map(len, files)) <= MAX_DOWNLOAD
    rows = [row for file in files for row in rows_of(file)]
    assert sum(int(row["credits"]) for row in rows) == int(rows[-1]["balance"]) == (await campaign_of(server)).purse


async def test_secret_entries_leave_no_gap_in_a_players_pages_or_file(server):
    await server.gm.slash("campaign new", name="Rim Run")
    for number in range(7):
        await server.gm.slash("campaign adjust", what="add-secret-ship", value="Shuttle", ship=f"Ghost {number}")
    await server.gm.slash("campaign adjust", what="stores", value="+1 ore")
    page = await server.ann.press(await server.ann.slash("campaign show"), "Ledger")
    assert "The campaign begins" in page and "ore" in page and page.buttons == ["Download CSV", "Campaign"]
    (file,) = (await server.ann.press(page, "Download CSV")).files.values()
    assert [row.split(b",")[0] for row in file.splitlines()[1:]] == [b"1", b"2"]
