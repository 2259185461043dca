"""The practice table."""

import asyncio
import shutil
from contextlib import asynccontextmanager

import pytest
from click.testing import CliRunner

from tests.bot.storage.stored_format import FROZEN
from voidpost.cli.play import play
from voidpost.refereeing.erasure import erase_user
from voidpost.runtime.practice import history
from voidpost.runtime.practice.table import forget_games, greet, open_table
from voidpost.runtime.practice.welcome import SCENARIO
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.scenarios import shipped


@pytest.fixture
def database(tmp_path):
    return tmp_path / "table" / "practice.db"


@asynccontextmanager
async def visit(database, scenario=""):
    database.parent.mkdir(exist_ok=True)
    async with open_table(database) as table:
        await greet(table, scenario)
        yield table


def last_with(table, label):
    """The newest public message that has this button."""
    return next(message for message in reversed(table.channel.history()) if f"label='{label}'" in parts(message))


def parts(message):
    return repr([(part, getattr(part, "children", ())) for part in message.components])


async def press(table, person, label):
    return await table.members[person].click(last_with(table, label), label=label)


async def battle_at(table):
    return (await table.bot.referee.latest(table.channel.id)).battle


def names(battle):
    return [person.name for person in battle.players]


async def test_each_choice_of_the_welcome_replaces_the_last_until_that_is_touched(database):
    async with visit(database) as table:
        ada = table.members[0]
        for scenario in shipped():
            await ada.select(last_with(table, "Play alone"), [scenario.key], custom_id=SCENARIO)
            battle = await battle_at(table)
            assert (battle.name, names(battle)) == (scenario.value.name, ["Ben", "Cleo", "Dev"])
        await press(table, 0, "Fight a duel")
        battle = await battle_at(table)
        assert battle.is_duel and names(battle) == ["Ada", "Ben"]
        await press(table, 0, "Play alone")
        battle = await battle_at(table)
        assert not (battle.has_gm or battle.is_duel) and names(battle) == ["Ada"]
        await press(table, 1, "Run a battle")
        await table.members[1].slash(table.channel, "battle stakes", text="My own")
        await press(table, 0, "Play alone")
        battle = await battle_at(table)
        assert (battle.stakes, names(battle)) == ("My own", ["Ada", "Cleo", "Dev"])


async def test_a_battle_goes_on_after_a_restart_with_its_people_its_board_and_its_clock(database):
    async with visit(database, "first-contact") as table:
        await press(table, 0, "Start")
        board, stopped_at = last_with(table, "My turn"), table.bot.now()
        before = (await table.bot.referee.latest(table.channel.id)).number
    async with visit(database) as table:
        assert last_with(table, "My turn").id == board.id
        assert 0 < table.bot.now() - stopped_at < 120
        assets = (await table.preview.snapshot())["assets"].values()
        assert [asset["available"] for asset in assets if asset["filename"] == "map.jpg"][-1]
        assert "Kestrel" in parts((await press(table, 1, "My turn")).response.message)
        await table.members[0].slash(table.channel, "battle pause")
        assert (await table.bot.referee.latest(table.channel.id)).number > before
    with pytest.raises(Refusal, match="--fresh"):
        async with visit(database, "bailiff"):
            pass


async def test_a_table_that_is_killed_has_saved_its_channel(database, tmp_path, monkeypatch):
    monkeypatch.setattr(history, "SAVE_SECONDS", 0.01)
    async with visit(database) as table:
        await press(table, 0, "Run a battle")
        await asyncio.sleep(0.05)
        left_behind = shutil.copytree(database.parent, tmp_path / "killed")
    async with visit(left_behind / database.name) as table:
        await press(table, 0, "Start")
        assert (await battle_at(table)).round == 1


async def test_beginning_afresh_forgets_the_games_and_nothing_else_and_the_welcome_is_not_repeated(database):
    async with visit(database, "first-contact"):
        (database.parent / "notes.txt").write_text("Mine")
    forget_games(database)
    assert [path.name for path in database.parent.iterdir()] == ["notes.txt"]
    for _ in range(2):
        async with visit(database) as table:
            assert table.channel.history() == [last_with(table, "Play alone")]


async def test_a_map_reaches_the_browser_as_it_was_drawn_with_no_process_to_recode_it(database):
    async with visit(database, "first-contact") as table:
        assets = (await table.preview.snapshot())["assets"].values()
        picture = next(asset for asset in assets if asset["filename"] == "map.jpg")
        kind, data, _ = await table.preview._prepare_asset("python", picture["id"])
        assert (kind, len(data)) == ("image/jpeg", picture["bytes"])


def test_an_unknown_scenario_is_refused_before_anything_is_deleted(database):
    database.parent.mkdir()
    database.write_text("Kept")
    result = CliRunner().invoke(play, ["--data", str(database.parent), "--fresh", "--scenario", "zzz"])
    assert result.exit_code == 1 and "scenario" in result.output
    assert database.read_text() == "Kept"


async def test_a_table_that_an_upgrade_has_backed_up_can_begin_afresh(database):
    database.parent.mkdir()
    shutil.copyfile(FROZEN / "format-1.sqlite", database)
    async with open_table(database) as table:
        await erase_user(table.bot.referee, table.members[1].id)
    forget_games(database)
    assert not [path for path in database.parent.rglob("*") if path.is_file()]
    async with visit(database) as table:
        assert last_with(table, "Play alone")
