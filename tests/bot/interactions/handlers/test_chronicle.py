import re
from html.parser import HTMLParser
from unittest.mock import patch

from markdown_it import MarkdownIt

from tests.bot.interactions.handlers.test_long_battles import MB, fight, memory_under
from tests.bot.interactions.handlers.test_privacy import erase
from tests.support.images import attached
from voidpost.interactions import progress
from voidpost.presentation.chronicle import chronicler
from voidpost.storage import thinning


class Page(HTMLParser):
    """What a browser would make of it."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self._texts = [], [], []
        self.feed(re.sub(r"<style>.*?</style>", "", html, flags=re.DOTALL))
        self.text = " ".join("".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self._texts.append(data)


def both(reply):
    """The web page, and the Markdown as a reader that allows HTML and bare links would show it."""
    html, markdown = (data.decode() for data in reply.files.values())
    return Page(html), Page(MarkdownIt("gfm-like").render(markdown))


async def test_the_report_gives_the_cast_each_round_the_ending_and_finest_moments(server):
    await server.skirmish()
    await server.bob.slash("gunnery fire-all", target="Magpie", say="Eat plasma", now=True)
    await server.gm.slash("gm skip")
    await server.gm.slash("gm npc", narration="The pirates press on.")
    assert "comes when the battle is over" in await server.ann.slash("battle chronicle")
    await server.gm.slash("battle end", winner="Blue", epilogue="The lanes are safe.")
    await server.gm.slash("battle new")

    reply = await server.ann.press(server.post("Victory for Blue"), "Chronicle")
    assert reply.private and list(reply.files) == ["the-battle.chronicle.html", "the-battle.chronicle.md"]
    in_order = [
        *("The battle", "The cast", "Bob", "Gunnery, Kestrel", "Magpie (Free Merchant)"),
        *("Round 1", "Eat plasma", "The pirates press on.", "Victory for Blue.", "The lanes are safe."),
        *("Finest moments", "Ann", "Stood by", "Bob", "Round 1", "Eat plasma"),
    ]
    for page in both(reply):
        assert re.search(".*".join(map(re.escape, in_order)), page.text)
        assert page.tags.count("img") == 3
        assert all(address.startswith(("#", "data:image/webp;")) for address in page.addresses)


async def test_words_keep_their_emphasis_and_are_otherwise_text(server):
    typed = "<b onclick=x>&lt; [a](https://example.com) ![b](c) `d` ~~e~~ www.example.com {{ 7*7 }}"
    await server.skirmish()
    await server.bob.slash("gunnery fire-all", target="Magpie", say=f"*Now*, **fire**! {typed}", now=True)
    await server.gm.slash("battle stakes", text=f"1. {typed}")
    await server.gm.slash("battle end", epilogue=f"# {typed}")
    for page in both(await server.ann.slash("battle chronicle")):
        assert all(f"{start} {typed}" in page.text for start in ("Now, fire!", "1.", "#"))
        assert {"em", "strong"} <= set(page.tags) and not {"code", "s", "ol"} & set(page.tags)
        assert all(address.startswith(("#", "data:image/webp;")) for address in page.addresses)


async def test_a_name_is_text_in_the_account_of_each_ships_fate(server):
    name = "www.example.com a@example.com $x$ &lt;"
    await server.skirmish()
    await server.gm.slash("ship add", hull="Shuttle", side="Red", name=name, at="N2")
    await server.gm.slash("battle end")
    reply = await server.ann.slash("battle chronicle")
    assert b"$x$" not in reply.files["the-battle.chronicle.md"]
    for page in both(reply):
        assert f"{name}: 15/15 HP" in page.text
        assert all(address.startswith(("#", "data:image/webp;")) for address in page.addresses)


async def test_only_the_gms_copy_tells_of_a_hidden_ship(server):
    await server.skirmish(start=False)
    await server.gm.slash("ship add", hull="Corvette", side="Red", name="Ghost", at="N8", facing="W")
    await server.gm.slash("gm hide", ship="Ghost")
    await server.gm.slash("battle start", first="Red")
    await server.gm.slash("gm npc")
    await server.gm.slash("battle end")
    own = await server.gm.slash("battle chronicle")
    assert "GM's copy" in own and all("Ghost" in page.text and "GM's copy" in page.text for page in both(own))
    seen = (await server.ann.slash("battle chronicle")).files
    assert not any(b"Ghost" in data for data in seen.values())
    assert (await server.gm.press(own, "The table's copy")).files == seen


async def test_what_was_undone_or_erased_is_not_told(server):
    await server.skirmish()
    await server.cat.slash("engineering boost", say="More power")
    before = (await server.step()).number
    await server.bob.slash("gunnery fire-all", target="Magpie", say="Too soon", now=True)
    await server.gm.slash("battle end", epilogue="A false dawn")
    await server.gm.slash("gm rewind", to=str(before))
    await server.ann.slash("bridge evade", say="Hold on")
    await server.gm.slash("battle end")
    await erase(server.cat)
    for page in both(await server.bob.slash("battle chronicle")):
        assert "Hold on" in page.text
        assert not re.search("Too soon|false dawn|More power|Cat|rew[io]u?nd", page.text)


async def test_a_battle_whose_snapshots_are_gone_keeps_its_story_and_last_map(server):
    await server.skirmish()
    await server.ann.slash("bridge evade", say="Hold on")
    await server.gm.slash("battle end")
    await thinning.drop_old_snapshots(server.bot.database, 2**40)
    reply = await server.ann.slash("battle chronicle")
    assert "Only the last map" in reply
    assert all("Hold on" in page.text and page.tags.count("img") == 1 for page in both(reply))


async def test_a_huge_battle_is_cut_to_size_and_shows_its_progress(server):
    await fight(server, copies=60)
    with patch.object(chronicler, "TEXT_BYTES", 4000), patch.object(progress, "EVERY", 0):
        await server.gm.slash("battle chronicle")
        with memory_under(12 * MB):
            reply = await server.gm.slash("battle chronicle")
    assert any("Writing the chronicle" in str(request.json) for request in server.env.http_requests)
    assert all("Left out for length" in page.text and len(page.text) < 8000 for page in both(reply))


async def test_a_rounds_cue_stands_in_that_round_and_advice_is_left_out(server):
    ships = "".join(f'[[ships]]\nhull = "Battleship"\nside = "{side}"\n' for side in ("Blue", "Red"))
    cues = '[[cues]]\nround = 2\ntext = "The sun flares"\n[[cues]]\nround = 2\ntext = "Press on"\nadvice = true\n'
    await server.gm.slash("battle load", file=("cues.toml", f'name = "Cues"\nrules = "swn"\n{ships}{cues}'.encode()))
    await server.gm.slash("battle start")
    while (await server.battle()).round < 2:
        await server.gm.slash("gm skip")
    await server.gm.slash("battle end")
    _, markdown = both(await server.gm.slash("battle chronicle"))
    assert markdown.text.index("Round 2") < markdown.text.index("The sun flares")
    assert server.post("Press on") and "Press on" not in markdown.text


async def test_a_character_has_their_name_and_one_copy_of_their_portrait_until_it_is_erased(server):
    await server.ann.slash("character", name="Vex", portrait=attached())
    await server.skirmish()
    await server.ann.slash("bridge evade", say="Hold on")
    await server.gm.slash("battle end")
    reply = await server.gm.slash("battle chronicle")
    page = reply.files["the-battle.chronicle.html"].decode()
    assert "GM's copy" not in reply and "played by Ann" in page and "<cite>Vex</cite>" in page
    assert (page.count("background-image: url(data:"), page.count('class="face face-0"')) == (1, 4)
    await erase(server.ann)
    page = (await server.gm.slash("battle chronicle")).files["the-battle.chronicle.html"].decode()
    assert not re.search(r"face-0|>Vex|played by Ann", page)
