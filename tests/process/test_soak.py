"""Several tables play by buttons while the bot is killed at seeded random moments. `make soak` runs it at length."""

import asyncio
import os
import random
from collections import Counter
from itertools import count

import pytest

from tests.process.rig import POSTS, Table, is_refusal
from voidpost.presentation.custom_id import FORM_PREFIX
from voidpost.storage.campaign_checks import check_campaigns
from voidpost_rules.campaigns.documents import load_campaign, load_entry
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Ended, Narrated

KILLS = int(os.environ.get("SOAK_KILLS", "2"))
SEED = os.environ.get("SOAK_SEED", "0")
TABLES = 3
DAMAGED_HP = 42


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


class Campaigners(Players):
    """Their battles are short: each is damaged, ended, perhaps rewound and ended again, and then repaired."""

    @property
    def campaign(self):
        stored = self.table.rig.query("SELECT data FROM campaigns WHERE channel = ?", self.table.channel.id)
        return load_campaign(stored[0][0]) if stored else None

    @property
    def ledger(self):
        own = "SELECT ledger.data, format FROM ledger JOIN campaigns ON id = campaign WHERE channel = ? ORDER BY number"
        return [load_entry(*row) for row in self.table.rig.query(own, self.table.channel.id)]

    async def move(self):
        gm, battle, campaign = self.table.gm, self.table.battle, self.campaign
        if self.unanswered:
            await self.give(self.unanswered.resend())
        elif not campaign:
            await self.give(gm.slash("campaign new", name="Rim Run"))
        elif not battle:
            await self.give(gm.slash("campaign next", scenario="first-contact"))
        elif not battle.seated:
            await self.give(self.table.ann.slash("join", ship="Kestrel", seat="all"))
        elif battle.phase is Phase.SETUP:
            await self.give(gm.slash("battle start", first="Wardens"))
        elif battle.phase is Phase.ENDED:
            await self.between_battles()
        elif next(unit for unit in battle.units if unit.name == "Kestrel").hp != DAMAGED_HP:
            await self.give(gm.slash("gm hp", ship="Kestrel", value=DAMAGED_HP))
        else:
            await self.give(gm.slash("battle end", winner="Wardens"))

    async def between_battles(self):
        gm, ann = self.table.gm, self.table.ann
        card = await ann.slash("campaign show")
        repair = next((button for button in card.buttons if button.label.startswith("Repair")), None)
        if repair and self.rng.random() < 0.4:
            reply = await self.give(gm.slash("gm rewind"))
        elif repair:
            reply = await self.give(ann.click(card.message, repair))
        else:
            reply = await self.give(gm.slash("campaign next", scenario="first-contact"))
        assert not is_refusal(reply), reply

    def audit(self):
        """Each ending has one entry. Of each battle, one result and one repair stand."""
        steps, campaign, ledger = self.table.steps, self.campaign, self.ledger
        last_steps = {step.battle_id: step for step in steps}
        ended = [battle for battle, step in last_steps.items() if step.battle.phase is Phase.ENDED]
        endings = [step.battle_id for step in steps for event in step.events if isinstance(event, Ended)]
        undone = [number for entry in ledger for number in entry.undoes]
        results = [entry for entry in ledger if entry.battle]
        repairs = [entry for entry in ledger if entry.title.startswith("Repaired")]
        assert [entry.battle for entry in results] == endings
        assert [entry.battle for entry in results if entry.number not in undone] == ended
        assert [chapter.battle for chapter in campaign.story] == ended
        assert all(career.battles == len(ended) for career in campaign.careers.values())
        is_damaged = any(vessel.ship.edit != vessel.as_new for vessel in campaign.ships.values())
        assert len(repairs) == (len(ended) - 1 if is_damaged else len(ended))
        spent = sum(entry.credits for entry in repairs)
        assert campaign.purse == ledger[0].credits + sum(chapter.credits for chapter in campaign.story) + spent
        return {"endings": len(endings), "endings rewound": len(undone), "purchases": len(repairs)}


async def play_through_kills(rig, tables, rng):
    """Returns how often each kind of kill was seen."""
    bot = rig.bot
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
    return seen


async def test_each_result_and_each_purchase_is_in_the_ledger_once(rig):
    rng = random.Random(SEED)
    bot = await rig.start()
    tables = [Campaigners(Table(rig, rig.guild.add_channel()), random.Random(rng.random())) for _ in range(TABLES)]
    for players in tables:
        # So that even a short run's kills fall among endings.
        while not (players.table.battle and players.table.battle.round):
            await players.move()
    seen = await play_through_kills(rig, tables, rng)
    for players in tables:
        while players.unanswered or not any(entry.title.startswith("Repaired") for entry in players.ledger):
            await players.move()
        seen.update(players.audit())
    assert f"adds up in {TABLES} campaigns" in check_campaigns(rig.database)
    assert "ERROR" not in bot.log
    print(f"{KILLS} kills, seed {SEED}:", dict(seen))


@pytest.mark.pictures
async def test_no_order_is_lost_or_doubled_and_every_post_appears_once(rig):
    rng = random.Random(SEED)
    bot = await rig.start()
    tables = [Players(Table(rig, rig.guild.add_channel()), random.Random(rng.random())) for _ in range(TABLES)]
    seen = await play_through_kills(rig, tables, rng)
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
