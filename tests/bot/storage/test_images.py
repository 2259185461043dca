import pytest
from sqlalchemy import update

from tests.support.database import new_database
from voidpost.storage import battles, departures, erasure, images, saved
from voidpost.storage.database import Database
from voidpost.storage.images import LONG_OVER, UNUSED_FOR
from voidpost.storage.saved import Contents, Saved, SavedKind
from voidpost.storage.tables import battles as battles_table
from voidpost_rules.core.basics.refusals import Refusal

GUILD, ANN, BOB = 1, 10, 11


@pytest.fixture
async def database(tmp_path):
    database = Database(new_database(tmp_path))
    yield database
    await database.close()


async def battle_using(database, *keys, guild=GUILD, ended_at=None):
    async with database.transaction() as connection:
        battle_id = await battles.create(connection, guild, 5)
        await images.record_use(connection, battle_id, keys)
        await connection.execute(update(battles_table).filter_by(id=battle_id).values(ended_at=ended_at))
    return battle_id


async def kept(database, *keys):
    return [await images.read(database, GUILD, key) for key in keys]


async def test_the_same_upload_is_stored_once_for_each_owner(database):
    first, again, bobs = [await images.put(database, GUILD, owner, b"sky", 0) for owner in (ANN, ANN, BOB)]
    assert first == again != bobs
    await erasure.erase_belongings(database, ANN)
    assert await kept(database, first, bobs) == [None, b"sky"]


async def test_a_battle_shows_only_images_of_its_server_that_it_uses(database):
    used, other = [await images.put(database, GUILD, ANN, data, 0) for data in (b"used", b"other")]
    here, elsewhere = await battle_using(database, used), await battle_using(database, used, guild=2)
    assert images.of_battle(database, here, [used, other]) == {used: b"used"}
    assert images.of_battle(database, elsewhere, [used]) == {}


async def test_only_images_that_nothing_uses_are_tidied_away(database):
    flown, hangared, dropped = [await images.put(database, GUILD, ANN, data, 0) for data in (b"a", b"b", b"c")]
    fresh = await images.put(database, GUILD, ANN, b"d", 1)
    await battle_using(database, flown)
    contents = Contents("swn", "", saved.Raw(f'{{"art": "{hangared}"}}'))
    await saved.put(database, GUILD, SavedKind.SHIP, Saved("Kestrel", ANN, contents))
    await images.delete_unused(database, UNUSED_FOR)
    assert await kept(database, flown, hangared, dropped, fresh) == [b"a", b"b", None, b"d"]


async def test_a_full_server_gives_up_only_what_battles_long_over_hold(database, monkeypatch):
    monkeypatch.setattr(images, "SERVER_LIMIT", 6)
    oldest, old, live = [await images.put(database, GUILD, ANN, data, 0) for data in (b"aa", b"bb", b"cc")]
    for key, ended_at in ((old, 2), (oldest, 1), (live, None)):
        await battle_using(database, key, ended_at=ended_at)
    with pytest.raises(Refusal, match="To make room"):
        await images.put(database, GUILD, ANN, b"dd", LONG_OVER)
    with pytest.raises(Refusal, match="To make room"):
        await images.put(database, GUILD, ANN, b"large", 2 * LONG_OVER)
    assert await images.put(database, 2, ANN, b"theirs", 0)
    await images.put(database, GUILD, ANN, b"dd", 2 * LONG_OVER)
    assert await kept(database, oldest, old, live) == [None, b"bb", b"cc"]


async def test_a_departed_server_takes_its_images_with_it(database):
    key = await images.put(database, GUILD, ANN, b"sky", 0)
    for now in (0, departures.GRACE):
        await departures.purge_departed(database, set(), now)
    assert await kept(database, key) == [None]
