import base64
import re

import pytest
from PIL import ImageSequence

from tests.support.images import attached, is_near, opened
from voidpost.storage import images

MAGENTA, LIME = (255, 0, 255), (90, 255, 0)


def shows(picture, colour):
    colours = picture.convert("RGB").getcolors(2**24)
    return sum(count for count, found in colours if is_near(found, colour, 45)) > 150


def picture_of(shown):
    return opened(next(iter(shown.files.values())))


@pytest.mark.pictures
async def test_art_is_on_the_map_and_in_the_replay_but_a_hidden_ships_is_not(server):
    await server.skirmish()
    await server.gm.slash("ship add", hull="Corvette", side="Red", name="Wraith", at="J6", hidden=True)
    assert shows(picture_of(await server.ann.slash("ship art", ship="Kestrel", image=attached(MAGENTA))), MAGENTA)
    assert "once it is in sight" in await server.gm.slash("ship art", ship="Wraith", image=attached(LIME))
    assert "no ship called" in await server.ann.slash("ship art", ship="Wraith")
    await server.gm.slash("gm skip")
    for picture in (picture_of(server.board), picture_of(await server.bob.slash("map"))):
        assert (shows(picture, MAGENTA), shows(picture, LIME)) == (True, False)
    for frame in ImageSequence.Iterator(picture_of(await server.gm.slash("battle replay"))):
        assert (shows(frame, MAGENTA), shows(frame, LIME)) == (True, False)
    (export,) = (await server.ann.slash("battle export")).files.values()
    assert images.keys_in(export) == {(await server.unit("Kestrel")).art}

    await server.gm.slash("gm reveal", ship="Wraith")
    assert shows(picture_of(await server.bob.slash("map")), LIME)
    await server.gm.slash("ship art", ship="Kestrel")
    assert not shows(picture_of(await server.ann.slash("battle replay")), MAGENTA)


async def test_every_map_of_the_chronicle_has_the_art_that_came_later(server):
    await server.skirmish()
    for _ in range(2):
        await server.gm.slash("gm skip")
    await server.ann.slash("ship art", ship="Kestrel", image=attached(MAGENTA))
    await server.gm.slash("battle end")
    files = (await server.ann.slash("battle chronicle")).files
    page = next(data for name, data in files.items() if name.endswith(".html"))
    maps = [opened(base64.b64decode(data)) for data in re.findall(rb"image/webp;base64,([\w+/=]+)", page)]
    assert len(maps) > 1
    assert all(shows(picture, MAGENTA) for picture in maps)


async def test_whoever_may_not_set_an_image_is_refused_before_it_is_read(server):
    await server.skirmish()
    nonsense = ("picture.png", b"words")
    assert "Only the GM, or someone aboard" in await server.ann.slash("ship art", ship="Magpie", image=nonsense)
    assert "Only the GM" in await server.ann.slash("battle background", image=nonsense)
    assert "no background" in await server.gm.slash("battle background")


@pytest.mark.pictures
async def test_images_follow_a_saved_ship_and_a_saved_scenario_into_later_battles(server):
    await server.skirmish(start=False)
    await server.ann.slash("ship art", ship="Kestrel", image=attached(MAGENTA))
    await server.ann.slash("ship save", ship="Kestrel")
    await server.ann.slash("ship art", ship="Kestrel")
    await server.gm.slash("battle background", image=attached((0, 140, 0), (300, 200)))
    await server.gm.slash("battle save", name="Green sky")
    await server.gm.slash("battle background")
    await images.delete_unused(server.bot.database, server.bot.now() + 86400)

    other = await server.thread("another")
    await server.gm.at(other).slash("battle new", scenario="Green sky")
    await server.ann.at(other).slash("ship bring", ship="Kestrel")
    card = picture_of(server.posts(other)[0])
    assert shows(card, MAGENTA)
    red, green, blue = card.resize((1, 1)).getpixel((0, 0))
    assert green > 2 * max(red, blue)


async def test_an_upload_says_at_once_that_it_is_being_worked_on(server):
    await server.skirmish()
    assert "has its own art now" in await server.ann.slash("ship art", ship="Kestrel", image=attached(MAGENTA))
    assert any("Preparing your image…" in str(request.json) for request in server.env.http_requests)
