"""Prose, commanders and crises, as the channel sees them."""

import pytest

from tests.bot.interactions.handlers.test_privacy import erase, stored
from tests.support.images import attached
from voidpost.presentation.text.markup import MESSAGE_LIMIT, length
from voidpost_rules.swn.mechanics.crisis_rules import SHIPPED_RULES

PROSE = "*She wipes her hands.*\n\n**Nobody** breathes, @everyone least of all."


def essay(name):
    return f"{name} begins.\n\n" + "word " * 390 + f"\n\n*{name} ends.*"


async def new_posts(server, doing):
    before = len(server.posts())
    await doing
    return server.posts()[before:]


async def test_five_people_write_at_length_in_one_turn_and_nothing_is_cut(server):
    await server.skirmish("swn", first="Red")
    dee, eve = server.member("Dee"), server.member("Eve")
    await dee.slash("join", ship="Kestrel", seat="comms")
    await eve.slash("join", ship="Kestrel", seat="captain")
    writers = {"Ann": server.ann, "Bob": server.bob, "Cat": server.cat, "Dee": dee, "Eve": eve}
    for name, member in writers.items():
        assert not (await member.slash("pass", say=essay(name))).refused
    before = (await server.step()).number
    posts = await new_posts(server, server.gm.slash("gm npc"))
    assert all(length(post.text) <= MESSAGE_LIMIT and "message.md" not in post.files for post in posts)
    for name in writers:
        [post] = [post for post in posts if f"**{name}**: {name} begins." in post]
        assert f"> *{name} ends.*" in post and post.text.count("word ") + post.text.count("word\n") >= 390
    await server.gm.slash("gm rewind", to=str(before))
    assert all("Undone" in post for post in posts)


async def test_a_post_of_ones_own_or_a_proxys_is_attached_and_can_be_erased(server):
    await server.skirmish("swn")
    ann, bob = server.ann, server.bob
    own = await ann.actor.send(server.channel, f"{PROSE} <@{bob.id}>")
    proxied = await server.guild.create_webhook(server.channel).send("The gunner grins at the scope.", username="Zed")
    assert (await bob.attach(own)).refused
    assert (await bob.attach(server.board.message)).refused
    assert "With your next order" in await ann.attach(own)
    assert not (await bob.attach(proxied)).refused
    await server.restart()
    [post] = await new_posts(server, ann.slash("bridge evade"))
    assert "> **Ann**: *She wipes her hands.*\n> \u200b\n> **Nobody** breathes, @\u200beveryone" in post
    assert "@Bob" in post and server.pings[-1] == []
    await erase(ann)
    await erase(bob)
    assert "wipes her hands" not in stored(server) and "gunner grins" not in stored(server)


async def test_a_form_that_is_refused_gives_its_prose_back(server):
    await server.skirmish("swn")
    panel = await server.ann.slash("turn")
    await server.gm.slash("gm skip")
    reply = await server.ann.press(panel, "…with words", say=essay("Ann"))
    assert reply.private and "Ann ends." in reply


async def test_a_commander_speaks_beside_their_portrait_until_their_author_is_erased(server):
    await server.skirmish("swn", start=False)
    gm = server.gm
    assert (await server.ann.slash("gm commander", ship="Magpie", name="Me")).refused
    card = await gm.slash("gm commander", ship="Magpie", name="Vex", portrait=attached(), arriving="Heave to.|Again.")
    assert "Heave to. \\| Again." in card
    await gm.slash("battle start", first="Blue")
    assert "> **Vex, Magpie**: “Heave to.”" in server.board
    assert any(name.startswith("portrait-") for name in server.board.files)
    assert "Commanded by Vex" in await server.ann.slash("status", ship="Magpie")
    await gm.press(await gm.slash("turn"), "Speak…", speaker="Vex · Magpie", text="Last warning.")
    await gm.slash("gm say", speaker="vex", text="I mean it.")
    assert ["Last warning." in server.posts()[-2], "I mean it." in server.posts()[-1]] == [True, True]
    await erase(gm)
    assert not any(words in stored(server) for words in ("Heave to", "Again.", "Last warning", "I mean it"))


async def test_a_hail_is_one_post_that_keeps_its_words_and_a_commander_answers_it(server):
    await server.skirmish("swn")
    await server.gm.slash("gm commander", ship="Magpie", name="Vex")
    [post] = await new_posts(server, server.ann.slash("hail", target="Magpie", message="Stand down."))
    assert post.text.count("Stand down.") == 1 and server.pings[-1] == [server.gm.id]
    [reply] = await new_posts(server, server.gm.press(post, "Reply", words="Never."))
    assert "**Vex, Magpie**: “Never.”" in reply
    await server.gm.press(post, "Fight on")
    assert "Stand down." in post and not post.buttons


async def breach(server):
    await server.skirmish("swn")
    [scene] = await new_posts(server, server.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach"))
    return scene


async def deal(server, scene):
    composer = await server.cat.press(scene, "Deal with it")
    return await new_posts(server, server.cat.press(composer, "Put it in words", how="I weld it shut.", say=PROSE))


async def test_a_crisis_is_played_out_as_a_scene(server):
    scene = await breach(server)
    [opening] = [line for line in SHIPPED_RULES["Hull Breach"].openings if line in scene]
    assert scene.text.count(opening) == 1 and "ship.jpg" in scene.files
    assert "Resolve" not in scene.buttons
    assert "Resolve" in (await server.gm.press(scene, "Deal with it")).buttons
    [ruling] = await deal(server, scene)
    assert all(part in ruling for part in ("I weld it shut.", "*She wipes her hands.*", "Fix, 2d6", "standard "))
    for label in ("It works", "…with narration"):
        shown = await server.bob.press(ruling, label)
        assert not shown.refused and shown.buttons == ["My turn"]
    pressing = server.gm.press(ruling, "…with narration", answer="At a cost (-2 defense)", words="The weld holds.")
    assert await new_posts(server, pressing) == []
    assert all(part in ruling for part in ("*She wipes her hands.*", "pays for it", "The weld holds."))
    assert opening in scene and "Resolved" in scene and not scene.buttons
    kestrel = await server.unit("Kestrel")
    assert not kestrel.crises and [effect.amount for effect in kestrel.effects] == [-2]


async def test_a_rewind_reopens_a_ruling_and_an_earlier_one_strikes_its_outcome_out(server):
    scene = await breach(server)
    before = (await server.step()).number
    [ruling] = await deal(server, scene)
    await server.gm.press(ruling, "It works")
    await server.gm.slash("gm rewind")
    assert "It works" in ruling.buttons and "Deal with it" in scene.buttons
    await server.gm.press(ruling, "It works")
    await server.gm.slash("gm rewind", to=str(before))
    assert "Undone" in ruling and "Deal with it" in scene.buttons


async def test_with_the_gm_away_the_outcome_is_posted_at_once(server):
    scene = await breach(server)
    await server.gm.slash("away")
    [post] = await deal(server, scene)
    assert "*She wipes her hands.*" in post and "Standard (10)" not in post.buttons


@pytest.mark.parametrize("name", sorted(SHIPPED_RULES.keys() - {"Crisis"}))
def test_each_kind_of_crisis_has_several_openings(name):
    assert len(set(SHIPPED_RULES[name].openings)) >= 3


@pytest.mark.parametrize("kept", [True, False])
async def test_an_order_that_is_taken_back_gives_its_prose_back(server, kept):
    await server.skirmish("swn", first="Red" if kept else "Blue")
    await server.ann.slash("pass", say=PROSE)
    reply = await server.ann.slash("undo")
    assert reply.private and "to copy" in reply and r"\*She wipes her hands.\*" in reply


async def test_a_kept_order_that_is_replaced_gives_its_prose_back_unless_it_is_used_again(server):
    await server.skirmish("swn", first="Red")
    await server.ann.slash("pass", say=PROSE)
    assert "to copy" not in await server.ann.slash("bridge evade", say=PROSE)
    reply = await server.ann.slash("bridge escape")
    assert "to copy" in reply and "least of all" in reply


async def test_a_hails_buttons_show_a_player_how_it_stands_and_settle_nothing(server):
    await server.skirmish("swn")
    await server.ann.slash("hail", target="Magpie", message="Heave to.")
    card, before = server.post("hails Magpie"), (await server.step()).number
    for label in card.buttons:
        reply = await server.bob.press(card, label)
        assert reply.private and not reply.refused and reply.buttons == ["My turn"] and "answers this" in reply
    assert (await server.step()).number == before


async def test_a_commander_with_no_portrait_has_an_emblem_of_their_own(server):
    await server.skirmish("swn")
    emblems = []
    for name in ("Pye", "Harrow", "Pye"):
        await server.gm.slash("gm commander", ship="Magpie", name=name)
        [post] = await new_posts(server, server.gm.slash("gm say", speaker=name, text="Ahoy."))
        emblems += post.files.values()
    assert len(emblems) == 3 and emblems[0] == emblems[2] != emblems[1]


async def test_a_saved_scenario_loses_its_commanders_lines_with_their_writer(server):
    await server.skirmish("swn", start=False)
    await server.gm.slash("gm commander", ship="Magpie", name="Pye", dying="Xyzzy!")
    await server.gm.slash("battle save", name="Ambush")
    await erase(server.gm)
    assert "Xyzzy" not in stored(server)
    thread = await server.thread("Again")
    await server.ann.at(thread).slash("battle new", scenario="Ambush")
    assert [unit.commander.name for unit in (await server.battle(thread)).units if unit.commander] == ["Pye"]
