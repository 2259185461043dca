"""Past each limit there is a refusal that names it, from a process whose memory and CPU time are capped."""

import io
import json
import resource
import sqlite3
import sys
import zipfile
from contextlib import closing

import pytest

from tests.process.rig import is_refusal
from tests.support.loopback import File

MEMORY, CPU_SECONDS = 600 * 2**20, 20
"""For the process's whole life, its start included."""
MB = 2**20

pytestmark = [pytest.mark.pictures, pytest.mark.skipif(sys.platform != "linux", reason="It caps another process")]


@pytest.fixture
async def table(rig):
    bot = await rig.start()
    resource.prlimit(bot.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.prlimit(bot.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    yield await rig.table()
    assert bot.exit_code is None and "ERROR" not in bot.log


async def refusal(table, attempt):
    await attempt
    assert is_refusal(attempt), attempt
    assert not table.rig.query("SELECT 1 FROM steps WHERE interaction = ?", attempt.id)
    return attempt.text


async def test_each_limit_is_named_in_its_refusal(table):
    gm, ann = table.gm, table.ann
    fresh = gm.at(table.rig.guild.add_channel())
    row = {"rules": "swn", "note": "", "document": {}}
    with closing(sqlite3.connect(table.rig.database, timeout=60)) as connection, connection:
        rows = [(table.rig.guild.id, str(n), str(n), json.dumps(row).encode()) for n in range(200)]
        connection.executemany("INSERT INTO saved VALUES (?, 'ship', ?, ?, NULL, ?)", rows)
    attempts = [
        ("52", fresh, "battle new", {"size": "53x10"}),
        ("52", fresh, "battle new", {"size": "9999x9999"}),
        ("40", fresh, "battle new", {"name": "n" * 41}),
        ("40", gm, "ship add", {"hull": "Shuttle", "side": "s" * 41}),
        ("150", gm, "ship add", {"hull": "Shuttle", "side": "Red", "count": 148}),
        ("150", gm, "ship add", {"hull": "Shuttle", "side": "Red", "count": 2**53 - 1}),
        ("100 dice", ann, "roll", {"dice": "101d6"}),
        ("1,000 sides", ann, "roll", {"dice": "d1001"}),
        ("1,000 sides", ann, "roll", {"dice": "1d0"}),
        ("100 dice", ann, "roll", {"dice": "9999999d999999999"}),
        ("at most 7", ann, "move", {"to": "E7 " * 5000}),
        ("limit is 2000", ann, "pass", {"say": "w" * 6000}),
        ("limit is 500", ann, "special", {"what": "w" * 6000}),
        ("limit is 1000", gm, "gm narrate", {"text": "w" * 6000}),
        ("200", gm, "ship save", {"ship": "Kestrel"}),
        ("200", gm, "battle save", {}),
        ("2 MB", gm, "ship import", {"file": File("ship.json", b" " * (2 * MB + 1))}),
        ("2 MB", fresh, "battle load", {"file": File("battle.json", b" " * (10 * MB))}),
    ]
    for limit, member, command, options in attempts:
        assert limit in await refusal(table, member.slash(command, **options)), command
    assert not is_refusal(await ann.slash("roll", dice="100d1000"))
    assert not is_refusal(await fresh.slash("battle new", size="52x52", name="n" * 40))


def _bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ship.json", b"0" * 20 * MB)
    return packed.getvalue()


async def test_deep_wide_and_endless_uploads_are_refused(table):
    uploads = [
        b'{"a":' * 300_000 + b"1" + b"}" * 300_000,
        b'{"voidpost-export":1,"battle":' + b"[" * MB,
        b'{"type":"ship","items":[' + b"{}," * 600_000 + b"{}]}",
        b'{"type":"ship","name":' + b"9" * MB + b"}",
        b"name = " + b"[" * MB,
        b"name = " + b"{a=" * 500_000,
        b"a." * 900_000 + b"a = 1",
        b"[" + b"a." * 900_000 + b"a]",
        b"name = " + b"9" * MB,
        b'name = "Swarm"\n' + b'[[ships]]\nhull = "Shuttle"\nside = "Red"\ncount = 150\n' * 2_000,
        b"HP: 1 " * 300_000,
        b"(" * 2 * MB,
        b"\xff\xfe" * MB,
        b"",
        _bomb(),
    ]
    fresh = table.gm.at(table.rig.guild.add_channel())
    for upload in uploads:
        for member, command in ((table.gm, "ship import"), (fresh, "battle load")):
            reason = await refusal(table, member.slash(command, file=File("upload", upload)))
            assert len(reason) < 600, (command, upload[:30])
