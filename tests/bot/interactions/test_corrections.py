"""A refusal that suggests a name has a button that runs the command again with it."""

import pytest

from voidpost.interactions.corrections import MOST_HELD, Asker, HeldCorrections, Invocation
from voidpost_rules.core.basics.refusals import Correction, Stale


async def test_one_press_gives_the_order_with_the_name_that_was_meant_and_its_words(server):
    await server.skirmish()
    refusal = await server.bob.slash("gunnery fire-all", say="magpye", target="magpye", keep=True)
    assert refusal.buttons == ["Magpie"]
    await server.bob.press(refusal, "Magpie")
    [order] = (await server.unit("Kestrel")).kept
    assert (order.args["target"], order.say, order.later) == ((await server.unit("Magpie")).callsign, "magpye", True)

    refusal = await server.gm.slash("gm hp", ship="magpye", value=1)
    await server.restart()
    assert "out of date" in await server.gm.press(refusal, "Magpie")
    assert (await server.unit("Magpie")).hp > 1


async def test_two_slips_are_mended_in_turn_and_a_roll_stays_public(server):
    refusal = await server.ann.slash("character", trait="Pilott", value="untraned")
    assert not (await server.ann.press(await server.ann.press(refusal, "Pilot"), "untrained")).refused
    await server.ann.slash("character", trait="Pilot", value="2")
    roll = await server.ann.press(await server.ann.slash("roll", dice="2d6+pilto to dodge"), "Pilot")
    assert not roll.private and "Pilot" in roll and "to dodge" in roll


async def test_a_correction_is_not_for_the_channels_next_battle(server):
    await server.gm.slash("battle new")
    refusal = await server.gm.slash("ship add", hull="Shutle", side="Blue")
    await server.gm.slash("battle new")
    assert "out of date" in await server.gm.press(refusal, "Shuttle")
    assert not (await server.battle()).units


def test_a_held_command_runs_once_and_only_for_its_asker_and_not_for_ever():
    now = [0]
    held, ann, command = HeldCorrections(lambda: now[0]), Asker(1, 10, 100), Invocation(None, {})
    token = held.hold(ann, [command])
    for asker, choice in ((ann._replace(user=2), 0), (ann._replace(channel=11), 0), (ann, 1), (ann, -1)):
        with pytest.raises(Stale):
            held.take(asker, token, choice)
    assert held.take(ann, token, 0) is command
    oldest, newest = (held.hold(ann, [command]) for _ in range(2))
    for _ in range(MOST_HELD - 1):
        held.hold(ann, [command])
    for gone, time in ((token, 0), (oldest, 0), (newest, 3600)):
        now[0] = time
        with pytest.raises(Stale):
            held.take(ann, gone, 0)


def test_a_slip_that_was_not_typed_here_has_no_correction():
    assert Invocation(None, {"name": "Shutles"}).corrected(Correction("Shuttle", "shuttle", "Shutle")) is None
