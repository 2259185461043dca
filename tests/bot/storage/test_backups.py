import os
import sqlite3
import time
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import text

from voidpost.cli import main
from voidpost.storage import backups, checks, metadata
from voidpost.storage.database import Database
from voidpost.storage.upgrades import migrate

DAY = 86400


def voidpost(path, *arguments):
    result = CliRunner().invoke(main, [*map(str, arguments), "--database", str(path)])
    assert isinstance(result.exception, SystemExit | None), result.exception
    return result


def test_seven_daily_backups_are_kept_and_the_others_for_a_fortnight(path):
    now = time.time()
    upgrade, foreign = backups.named(path, "before-upgrade-0001-1"), backups.named(path, "mine")
    for other in (upgrade, foreign):
        backups.copy(path, other)
    for day in range(14):
        backups.rotate(path, now + day * DAY)
        backups.rotate(path, now + day * DAY)
    daily = sorted(upgrade.parent.glob("*.daily-*"))
    assert [copy.name[-10:] for copy in daily] == [
        time.strftime("%Y-%m-%d", time.gmtime(now + day * DAY)) for day in range(7, 14)
    ]
    assert upgrade.exists()
    backups.rotate(path, now + 15 * DAY)
    assert (upgrade.exists(), foreign.exists()) == (False, True)


def test_no_backup_is_dropped_while_new_ones_fail(path):
    for day in range(7):
        backups.rotate(path, day * DAY)
    kept = sorted((path.parent / "backups").iterdir())
    path.write_text("the disk has failed" * 100)
    with pytest.raises(Exception, match="not a database"):
        backups.rotate(path, 100 * DAY)
    assert sorted((path.parent / "backups").iterdir()) == kept


async def test_a_restore_keeps_what_it_replaces_with_its_last_writes(path, database, tmp_path):
    await metadata.put(database, "day", "Monday")
    assert voidpost(path, "backup", tmp_path / "copy").exit_code == 0
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0
    await metadata.put(database, "day", "Tuesday")
    crashed = tmp_path / "crashed.db"
    for suffix in ("", "-wal"):
        (tmp_path / f"crashed.db{suffix}").write_bytes((tmp_path / f"voidpost.db{suffix}").read_bytes())

    assert voidpost(crashed, "restore", tmp_path / "copy").exit_code == 0
    for file, day in ((crashed, "Monday"), (next(tmp_path.glob("backups/*before-restore*[0-9]")), "Tuesday")):
        opened = Database(file)
        assert await metadata.get(opened, "day") == day
        await opened.close()


def test_mistakes_are_refused_in_one_line_and_harm_nothing(path, tmp_path):
    before = path.read_bytes()
    (tmp_path / "notes").write_text("Dear diary. " * 100)
    (tmp_path / "empty").touch()
    (tmp_path / "torn").write_bytes(before[:-4096] + os.urandom(4096))
    mistakes = [("backup", path), ("backup", tmp_path / "notes" / "copy"), ("restore", path)]
    for mistake in mistakes + [("restore", tmp_path / name) for name in ("notes", "empty", "torn")]:
        result = voidpost(path, *mistake)
        assert (result.exit_code, result.output.count("\n")) == (1, 1), result.output
    assert path.read_bytes() == before
    assert "no database" in voidpost(tmp_path / "absent.db", "backup", tmp_path / "copy").output


@pytest.mark.parametrize("token", ["", " ", "two\nlines"])
def test_with_no_usable_token_the_bot_says_how_to_get_one_and_makes_nothing(tmp_path, monkeypatch, token):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    monkeypatch.setattr("voidpost.runtime.serving.serve", lambda *_: pytest.fail("It tried to log in"))
    result = voidpost(tmp_path / "voidpost.db", "run")
    assert result.exit_code == 1
    assert "DISCORD_TOKEN" in result.output and "Reset Token" in result.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("days", "kept"), [(range(0, 50, 7), [42, 49]), ([0, 400, 1], [1])])
def test_daily_backups_age_out_by_date_however_seldom_the_bot_runs_or_wrong_its_clock(path, days, kept):
    for day in days:
        backups.rotate(path, day * DAY)
    dates = [time.strftime("daily-%Y-%m-%d", time.gmtime(day * DAY)) for day in kept]
    assert list(backups.automatic(path).values()) == dates


def test_backup_and_restore_replace_no_file_that_is_not_ours(path, tmp_path):
    notes, foreign, other_bot = tmp_path / "notes.txt", tmp_path / "recipes.db", tmp_path / "other.db"
    notes.write_text("Dear diary")
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    migrate(other_bot)
    for _ in range(2):
        assert voidpost(path, "backup", tmp_path / "copy").exit_code == 0
    before = {file: file.read_bytes() for file in (notes, foreign, other_bot)}
    for file in (*before, tmp_path / "voidpost.db-journal", tmp_path / "backups" / "voidpost.db.erasures"):
        assert "not overwritten" in voidpost(path, "backup", file).output
    for file in (notes, foreign):
        assert "not replaced" in voidpost(file, "restore", tmp_path / "copy").output
    assert {file: file.read_bytes() for file in before} == before


def test_two_restores_in_one_second_keep_both_of_the_databases_that_they_replace(path, tmp_path):
    backups.copy(path, tmp_path / "copy")
    first, second = (backups.restore(tmp_path / "copy", path, DAY) for _ in range(2))
    assert first != second and first.exists() and second.exists()


def test_an_old_sqlite_and_a_disk_with_no_room_for_a_backup_are_named(path, monkeypatch):
    assert checks.check_sqlite(path) and checks.check_free_space(path)
    monkeypatch.setattr(checks, "SPARE_SPACE", 10**18)
    with pytest.raises(checks.Unusable, match="Free at least"):
        checks.check_free_space(path)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    with pytest.raises(checks.Unusable, match=r"needs 3\.27 or later"):
        migrate(path)


async def test_writes_are_flushed_through_the_drives_cache_on_macos(database):
    assert await database.rows(text("PRAGMA fullfsync")) == [(1,)]
