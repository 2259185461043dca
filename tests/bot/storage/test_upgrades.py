import json
import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from tests.bot.storage.stored_format import FROZEN, NEWEST_FROZEN
from voidpost.storage import upgrades
from voidpost.storage.backups import Unusable
from voidpost.storage.steps import compress
from voidpost.storage.tables import metadata
from voidpost.storage.upgrades import migrate, version
from voidpost_rules.snapshots import FORMAT

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{head}"

def upgrade():
    with op.batch_alter_table("battles", recreate="always") as battles:
        battles.add_column(sa.Column("weather", sa.Text))
    {then}
"""


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Pretends that the next release has a migration, and gives a database from this one."""

    def install(then="pass"):
        path = shutil.copyfile(FROZEN / f"format-{NEWEST_FROZEN}.sqlite", tmp_path / "voidpost.db")
        migrate(path)
        scripts = shutil.copytree(str(files("voidpost_migrations")), tmp_path / "scripts")
        script = scripts / "versions" / "vnext_weather.py"
        script.write_text(NEXT_MIGRATION.format(head=version(path).revision, then=then))
        monkeypatch.setattr(upgrades, "files", lambda package: scripts)
        return path

    return install


def test_the_tables_are_what_the_migrations_make(path):
    engine = create_engine(f"sqlite:///{path}")
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
    engine.dispose()


def test_an_upgrade_takes_a_backup_first_and_keeps_every_row(release):
    path = release()
    before, steps = version(path), run(path, "SELECT * FROM steps")
    migrate(path)
    assert version(path).revision == "next"
    assert run(path, "SELECT * FROM steps") == steps != []
    assert version(path.parent / "backups" / f"voidpost.db.before-upgrade-{before.revision}-{FORMAT}") == before


def test_an_upgrade_that_fails_changes_nothing(release):
    path = release(then="raise OSError('The power failed')")
    before = run(path, "SELECT * FROM sqlite_master"), version(path)
    with pytest.raises(OSError, match="power"):
        migrate(path)
    assert (run(path, "SELECT * FROM sqlite_master"), version(path)) == before


def test_a_new_snapshot_format_is_an_upgrade_and_an_ordinary_start_is_not(path, monkeypatch):
    migrate(path)
    assert not (path.parent / "backups").exists()
    monkeypatch.setattr(upgrades, "FORMAT", FORMAT + 1)
    migrate(path)
    assert version(path).format == FORMAT + 1
    assert [version(backup).format for backup in (path.parent / "backups").iterdir()] == [FORMAT]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Voidpost"),
        (f"PRAGMA user_version = {FORMAT + 1}", "newer Voidpost"),
        ("DROP TABLE alembic_version", "cannot be read as a Voidpost database"),
        (None, "cannot be read as a Voidpost database"),
    ],
)
def test_a_newer_or_foreign_database_is_refused_untouched(path, change, reason):
    run(path, change) if change else path.write_text("Dear diary. " * 100)
    before = path.read_bytes()
    with pytest.raises(Unusable, match=reason):
        migrate(path)
    assert path.read_bytes() == before
    assert not (path.parent / "backups").exists()


def test_each_script_is_named_for_its_revision():
    scripts = ScriptDirectory(str(upgrades.files("voidpost_migrations"))).walk_revisions()
    assert upgrades.revisions() == [script.revision for script in scripts][::-1]


def test_an_upgrade_corrects_the_undone_marks_that_a_redo_left_wrong(tmp_path):
    """Steps 2 to 4 set HP, steps 5 to 7 rewind them one by one, and step 8 goes back to step 4."""
    path = shutil.copyfile(FROZEN / "format-1.sqlite", tmp_path / "voidpost.db")
    went_back_to = {5: 3, 6: 2, 7: 1, 8: 4}
    marks_of_first_release = {2: 7, 3: 6, 5: 6, 6: 7, 7: 8}
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO battles (id, guild, channel, step) VALUES (900, 1, 900, 8)")
        for number in range(1, 9):
            back_to = went_back_to.get(number)
            rewound = {"type": "Rewound", "by": 0, "to_step": back_to, "text": "rewinds."}
            event = rewound if back_to else {"type": "Noted", "text": "has other HP."}
            connection.execute(
                "INSERT INTO steps (battle, number, at, undone_by, events) VALUES (900, ?, 0, ?, ?)",
                (number, marks_of_first_release.get(number), compress(json.dumps([event]).encode())),
            )
    migrate(path)
    standing = run(path, "SELECT number FROM steps WHERE battle = 900 AND undone_by IS NULL ORDER BY number")
    assert standing == [(1,), (2,), (3,), (4,), (8,)]
    assert dict(run(path, "SELECT number, back_to FROM steps WHERE battle = 900 AND back_to")) == went_back_to


def test_each_released_sheet_becomes_that_of_its_owners_first_character(tmp_path):
    path = shutil.copyfile(FROZEN / "format-1.sqlite", tmp_path / "voidpost.db")
    before = run(path, "SELECT guild, user, 0, rules, traits FROM sheets")
    migrate(path)
    assert run(path, "SELECT guild, user, character, rules, traits FROM sheets") == before != []
