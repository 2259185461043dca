"""Things that happen at the same moment."""

import asyncio

from tests.process.rig import eventually, is_refusal
from voidpost.interactions.rate_limit import COMMANDS
from voidpost_rules.core.state.events import CardClosed, Ordered, TurnOpened


def told(table, kind):
    return [event for step in table.steps for event in step.events if isinstance(event, kind)]


async def test_of_two_presses_at_once_one_is_applied_and_the_other_told(rig):
    await rig.start()
    table = await rig.table()
    await table.moderator.slash("gm co-gm")
    await table.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
    card = await table.channel.wait_for(lambda post: "Hull Breach aboard" in post.text)
    first, second = [(await gm.click(card, "Deal with it")).message for gm in (table.gm, table.moderator)]
    replies = await asyncio.gather(table.gm.click(first, "Resolve"), table.moderator.click(second, "Strike now"))
    assert sorted(map(is_refusal, replies)) == [False, True]
    assert any("came first" in reply.text or "out of date" in reply.text for reply in replies)
    assert len(told(table, CardClosed)) == 1

    await table.gm.slash("gm place", ship="Kestrel", at="D7", facing="E")
    await table.gm.slash("gm place", ship="Magpie", at="F7")
    shots = [table.bob.slash("gunnery fire-all", target="Magpie", now=True, say="Fire!") for _ in range(2)]
    assert sorted(map(is_refusal, await asyncio.gather(*shots))) == [False, True]
    assert [event.say for event in told(table, Ordered)].count("Fire!") == 1

    panels = [(await table.ann.slash("turn")).message for _ in range(2)]
    before = len(table.steps)
    taps = [table.ann.click(panel, panel.buttons[0]) for panel in panels]
    assert sorted(map(is_refusal, await asyncio.gather(*taps))) == [False, True]
    assert len(table.steps) == before + 1
    await table.audit()

    empty = rig.guild.add_channel()
    openings = await asyncio.gather(*(gm.at(empty).slash("battle new") for gm in (table.ann, table.bob)))
    assert sorted(map(is_refusal, openings)) == [False, True]


async def test_an_order_that_meets_the_deadline_runs_once_or_is_told_that_it_is_late(rig):
    # Neither the jump of the clock nor a post that is on its way during it may count as downtime.
    await rig.start({"runtime.scheduler:PERIOD": 0.02, "runtime.scheduler:OUTAGE": 10**9, "delivery.queue:LATE": 10**9})
    tables = [await rig.table() for _ in range(4)]
    panels = [(await table.ann.slash("turn")).message for table in tables]
    presses = []
    for number, (table, panel) in enumerate(zip(tables, panels, strict=True)):
        presses.append(table.ann.click(panel, panel.buttons[0]))
        if number == 1:
            rig.move_clock(37)
        await asyncio.sleep(0.02)
    for table, press in zip(tables, presses, strict=True):
        await press
        await eventually(lambda table=table: table.battle.turn.name == "Pirates")
        applied = rig.query("SELECT 1 FROM steps WHERE interaction = ?", press.id)
        assert bool(applied) != ("its turn is over" in press.text)
        assert [event.name for event in told(table, TurnOpened)] == ["Wardens", "Pirates"]
        await table.audit()


async def test_a_flood_from_one_person_is_turned_away_while_others_play(rig):
    await rig.start({"interactions.rate_limit:COMMANDS": COMMANDS, "interactions.rate_limit:WINDOW": 10**12})
    flooded, other = await rig.table(), await rig.table()
    flood = [flooded.moderator.slash("map", whole=True) for _ in range(100)]
    typing = [flooded.moderator.autocomplete("status", "ship") for _ in range(100)]
    order = await other.ann.slash("bridge evade")
    await asyncio.gather(*flood, *typing)
    assert not is_refusal(order)
    assert sum("Too fast" in reply.text for reply in flood) == 100 - COMMANDS
    assert sum(not reply.choices for reply in typing) == 50
    assert "Too fast" in (await flooded.moderator.click(flooded.board, "Status")).text
    assert not is_refusal(await flooded.ann.slash("bridge evade"))
