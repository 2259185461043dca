"""A battle too long to hold in memory, or to send as one plain file."""

import gzip
import json
import sqlite3
import tracemalloc
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from tests.support.server import Shown
from voidpost.cli import main
from voidpost.interactions.handlers import downloads, hangar
from voidpost.storage import history, rewinds
from voidpost_rules.exports import reading, writing

MB = 2**20


async def fight(server, copies=0):
    """An ended battle in which one NPC turn is logged again so many times, before a last ship arrives."""
    gm = server.gm
    await gm.slash("battle new", rules="swn", name="Long")
    for side in ("Blue", "Red"):
        await gm.slash("ship add", hull="Corvette", side=side, name=side, count=12)
    await gm.slash("battle start")
    await gm.slash("gm skip")
    step = await server.step()
    with closing(sqlite3.connect(server.path)) as database, database:
        rows = [(step.battle_id, step.number + n + 1, step.packed_events, step.packed_snapshot) for n in range(copies)]
        database.executemany("INSERT INTO steps (battle, number, at, events, snapshot) VALUES (?, ?, 0, ?, ?)", rows)
        database.execute("UPDATE battles SET step = step + ?", (copies,))
    await gm.slash("ship add", hull="Shuttle", side="Blue", name="Straggler")
    await gm.slash("battle end")


async def files(server, command):
    """Those of the reply and of each message that follows it, but for the short export."""
    result = await server.gm.actor.slash(server.channel, command)
    shown = [Shown(server, reply.channel_id, reply.id) for reply in (result.response, *result.followups)]
    assert all(message.private for message in shown)
    return [file for message in shown for file in message.files.items() if "short" not in file[0]]


@contextmanager
def memory_under(limit):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < limit
    finally:
        tracemalloc.stop()


def verify(server, *parts):
    paths = [server.path.with_name(name) for name, _ in parts]
    for path, (_, data) in zip(paths, parts, strict=True):
        path.write_bytes(data)
    return CliRunner().invoke(main, ["verify", *map(str, paths)])


def in_parts():
    """Each long export has several, and each is read line by line."""
    return patch.object(downloads, "MAX_UNPACKED", 100_000)


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(history, "PAGE_BYTES", 4000)
    monkeypatch.setattr(rewinds, "SUMMARY_BYTES", 4000)
    monkeypatch.setattr(reading, "MAX_UPLOAD", 60_000)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("battle log", {}),
        ("battle export", {}),
        ("battle replay", {}),
        ("ship save", {"ship": "Straggler"}),
        ("gm rewind", {"to": "4"}),
    ],
)
async def test_no_command_holds_a_long_history_in_memory(server, monkeypatch, command, options):
    await fight(server, copies=100)
    monkeypatch.setattr(downloads, "MAX_DOWNLOAD", 200_000)
    monkeypatch.setattr("voidpost.presentation.map.replay._MOST_FRAMES", 2)
    with memory_under(3 * MB):
        assert not (await server.gm.slash(command, **options)).refused


@pytest.mark.parametrize(("command", "name"), [("battle log", "long.md"), ("battle export", "long.json")])
async def test_a_file_over_discords_limit_is_the_same_file_compressed(server, command, name):
    await fight(server, copies=10)
    [(plain_name, plain)] = await files(server, command)
    with patch.object(downloads, "MAX_DOWNLOAD", len(plain) - 1):
        [(packed_name, packed)] = await files(server, command)
    assert (plain_name, packed_name, gzip.decompress(packed)) == (name, f"{name}.gz", plain)


async def test_a_plain_export_over_the_limit_for_other_uploads_loads(server):
    await fight(server)
    [(name, data)] = await files(server, "battle export")
    head, passage, rest = data.split(b"\n", 2)
    longer = b"\n".join([head, *[passage] * (3 * MB // len(passage)), rest])
    channel = server.guild.create_text_channel("elsewhere")
    assert not (await server.gm.at(channel).slash("battle load", file=(name, longer))).refused
    assert (await server.battle(channel)).units == (await server.battle()).units


async def test_a_log_in_parts_loses_no_line(server):
    await fight(server, copies=60)
    [(_, whole)] = await files(server, "battle log")
    with in_parts():
        parts = await files(server, "battle log")
    head = whole[: whole.index(b"\n*Step")]
    assert [name for name, _ in parts[:2]] == ["long.part01.md.gz", "long.part02.md.gz"]
    joined = head + b"".join(gzip.decompress(data).removeprefix(head) for _, data in parts)
    assert joined.split() == whole.split()


async def test_an_export_in_parts_verifies_as_the_whole_does_and_any_part_loads(server):
    await fight(server, copies=20)
    [whole] = await files(server, "battle export")
    with in_parts():
        parts = await files(server, "battle export")
    unpacked = [(name.removesuffix(".gz"), gzip.decompress(data)) for name, data in parts]
    assert len(parts) > 2
    assert [step for _, data in unpacked for step in json.loads(data)["log"]] == json.loads(whole[1])["log"]
    expected = verify(server, whole).stdout
    assert "Verified" in expected
    assert verify(server, *parts).stdout == verify(server, *unpacked).stdout == expected
    for part in (parts[0], parts[-1]):
        channel = server.guild.create_text_channel("elsewhere")
        await server.gm.at(channel).slash("battle load", file=part)
        assert (await server.battle(channel)).units == (await server.battle()).units


async def test_a_part_that_is_missing_repeated_misplaced_or_altered_is_named(server):
    await fight(server, copies=20)
    with in_parts():
        first, second, *rest = await files(server, "battle export")
    with patch.object(downloads, "MAX_UNPACKED", 130_000):
        cut_elsewhere = (await files(server, "battle export"))[0]
    text = gzip.decompress(second[1])
    cases = [
        ("Part 1 is missing", [second, *rest]),
        ("Part 2 is missing", [first, *rest]),
        ("Part 3 is missing", [first, second]),
        ("Part 2 is given twice", [first, second, ("copy.gz", second[1]), *rest]),
        (f"{first[0]} must come before {second[0]}", [second, first, *rest]),
        ("not parts of the same export", [cut_elsewhere, second, *rest]),
        ("not parts of the same export", [first, ("other.json", text.replace(b'"Long"', b'"Other"')), *rest]),
        ("cut.gz: That compressed file is damaged", [first, ("cut.gz", second[1][:-9]), *rest]),
        ("cut.json: That file is cut short", [first, ("cut.json", text.rpartition(b"\n")[0]), *rest]),
        ("Give each part as a file", [("joined.json", text + b"\n" + text)]),
        ("Give each part as a file", [("joined.gz", first[1] + second[1])]),
        ("the log was changed", [first, ("edited.json", text.replace(b'"at":0', b'"at":1', 1)), *rest]),
        ("shows [99", [first, ("edited.json", text.replace(b'"faces":[', b'"faces":[99', 1)), *rest]),
    ]
    for message, parts in cases:
        result = verify(server, *parts)
        assert result.exit_code == 1 and message in result.stderr, message


async def test_a_step_too_long_for_a_line_is_exported_whole(server, monkeypatch):
    await fight(server, copies=10)
    [before] = await files(server, "battle export")
    monkeypatch.setattr(writing, "LONGEST_LINE", 4000)
    [after] = await files(server, "battle export")
    assert max(map(len, after[1].splitlines()[1:])) < 4000
    assert verify(server, after).stdout == verify(server, before).stdout != ""


@pytest.mark.parametrize("start", [b"", b'{"voidpost-export":1,"log":[', b'{"voidpost-export":1,"log":[\n'])
async def test_a_compressed_file_that_unpacks_without_end_is_refused(server, start):
    bomb = ("bomb.json.gz", gzip.compress(start) + gzip.compress(b"[" * MB) * 2000)
    with memory_under(20 * MB):
        reply = await server.gm.slash("battle load", file=bomb)
        result = verify(server, bomb)
    assert reply.refused and "MB" in reply
    assert result.exit_code == 1 and "as it came" in result.stderr


async def test_a_ship_is_repaired_to_what_it_was_when_it_arrived(server):
    await server.skirmish("swn")
    await server.gm.slash("ship add", hull="Corvette", side="Red", name="Undone")
    await server.gm.slash("gm rewind")
    await server.gm.slash("ship add", hull="Fleet Cruiser", side="Red", name="Straggler")
    arrived = await server.unit("Straggler")
    with patch("voidpost.interactions.handlers.hangar.as_new", wraps=hangar.as_new) as as_new:
        for hp in (30, 20, 10):
            await server.gm.slash("gm hp", ship="Straggler", value=hp)
            await server.gm.slash("ship save", ship="Straggler")
    assert [call.args[3] for call in as_new.call_args_list] == [arrived] * 3
