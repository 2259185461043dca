"""Several tables play by buttons while the bot is killed at seeded random moments. `make soak` runs it at length."""

import asyncio
import os
import random
from collections import Counter
from itertools import count

from tests.process.rig import POSTS, Table, is_refusal
from voidpost.presentation.button_ids import FORM_PREFIX
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Narrated

KILLS = int(os.environ.get("SOAK_KILLS", "2"))
SEED = os.environ.get("SOAK_SEED", "0")
TABLES = 3


class Players:
    """They remember every order that they gave, and which of them the bot said that it had taken."""

    def __init__(self, table, rng):
        self.table, self.rng, self.lines = table, rng, count()
        self.accepted, self.unanswered = [], None

    async def give(self, interaction):
        self.unanswered = interaction
        await interaction
        self.unanswered = None
        assert "Quote" not in interaction.text, interaction
        if not is_refusal(interaction):
            self.accepted.append(interaction.id)
        return interaction

    async def move(self):
        table, battle = self.table, self.table.battle
        seated = len(battle.people) if battle else 0
        if self.unanswered:
            await self.give(self.unanswered.resend())
        elif not battle or battle.phase is Phase.ENDED:
            await self.give(table.gm.slash("battle new", scenario="first-contact"))
        elif seated < 3:
            member, seat = (table.ann, "bridge") if seated == 1 else (table.bob, "all")
            await self.give(member.slash("join", ship="Kestrel", seat=seat))
        elif battle.phase is not Phase.RUNNING:
            await self.give(table.gm.slash("battle start" if battle.phase is Phase.SETUP else "battle resume"))
        elif self.rng.random() < 0.2:
            await self.give(table.gm.slash("gm narrate", text=f"Line {next(self.lines)}."))
        else:
            await table.delivered()
            await self.press(battle)

    async def press(self, battle):
        """Only buttons that the channel shows, however many crashes ago they were posted; and each must work."""
        table = self.table
        if blocking := next((card for card in battle.cards if card.blocks), None):
            address = f"{table.steps[-1].battle_id}:card:{blocking.id}:"
            buttons = ((post, button) for post in table.channel.messages for button in post.buttons)
            press = table.gm.click(*next(found for found in buttons if found[1].custom_id.startswith(address)))
        else:
            member = self.rng.choice(table.owing)
            panel = await member.click(table.board, "My turn")
            green = next(button for button in panel.buttons if button.custom_id.split(":")[1] in ("ok", "run"))
            press = member.click(panel.message, green)
            if green.custom_id.startswith(FORM_PREFIX):
                press = member.submit(await press)
        assert not is_refusal(await self.give(press)), press

    async def play(self):
        while True:
            await self.move()


async def test_no_order_is_lost_or_doubled_and_every_post_appears_once(rig):
    rng = random.Random(SEED)
    bot = await rig.start()
    tables = [Players(Table(rig, rig.guild.add_channel()), random.Random(rng.random())) for _ in range(TABLES)]
    seen = Counter()
    for _ in range(KILLS):
        # Slow answers widen the gap between a post and its record.
        held = rig.faults.hold(*POSTS, after=rng.random() < 0.7, times=rng.randrange(2))
        playing = [asyncio.create_task(players.play()) for players in tables]
        # Counted in requests, so that a slow machine gets as far as a fast one.
        enough = len(rig.loopback.requests) + rng.randrange(60)
        busy = asyncio.create_task(rig.loopback.until(lambda enough=enough: len(rig.loopback.requests) >= enough))
        for finished in (await asyncio.wait([busy, *playing], return_when=asyncio.FIRST_COMPLETED))[0]:
            finished.result()
        await asyncio.sleep(rng.uniform(0, 0.03))
        await bot.kill()
        for task in playing:
            task.cancel()
        for outcome in await asyncio.gather(*playing, return_exceptions=True):
            assert isinstance(outcome, asyncio.CancelledError), outcome
        held.drop()
        seen["kills with an order unanswered"] += any(players.unanswered for players in tables)
        owed = {nonce for (nonce,) in rig.query("SELECT nonce FROM outbox")}
        seen["kills with a post owed"] += bool(owed)
        seen["kills with a post sent and not recorded"] += bool(owed & rig.loopback.nonces.keys())
        if rng.random() < 0.5:
            rig.loopback.forget_nonces()
        if rng.random() < 0.1:
            await bot.launch()
            await asyncio.sleep(rng.uniform(0, 0.3))
            await bot.kill()
            seen["further kills during start-up"] += 1
        await bot.start()

    applied = Counter(interaction for (interaction,) in rig.query("SELECT interaction FROM steps"))
    for players in tables:
        assert all(applied[interaction] == 1 for interaction in players.accepted)
        for _ in range(6):
            await players.move()
        steps = players.table.steps
        lines = [e.text for step in steps for e in step.events if isinstance(e, Narrated) and e.by is not None]
        assert lines == [f"Line {number}." for number in range(next(players.lines))]
        await players.table.audit()
        seen.update(
            orders=len(steps), posts=len(players.table.channel.messages), battles=len({s.battle_id for s in steps})
        )
    assert rig.query("PRAGMA integrity_check") == [("ok",)]
    assert "ERROR" not in bot.log
    print(f"{KILLS} kills, seed {SEED}:", dict(seen))
