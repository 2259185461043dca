"""A bot with many battles: 200 orders at once, while it plans a large battle's NPC turns and simulates another."""

import asyncio
import time
from itertools import cycle, islice

from benchmarks.battles import USUAL, moments, usual_orders
from benchmarks.figures import ACKNOWLEDGEMENT, duration, memory
from benchmarks.rig import give, heavy_work, is_refusal, rigged, simulations
from tests.support.loopback.wire import snowflake
from tests.support.table import actor
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.storage import battles
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import load

MANY, AT_ONCE = 10_000, 200


def _orders(seed):
    """Every kind of order in every game, over and over."""
    games = ((moments(game, USUAL, seed)["turn"], usual_orders(game, seed)) for game in GAMES.values())
    return cycle([(table, who, order) for table, orders in games for who, order in orders])


async def _player(rig, table, who):
    """Someone new, who has taken that person's place in a copy of the battle."""
    member = await rig.seat(f"{who} {snowflake()}", table)
    battle, channel = load(table.snapshot), member.channel.id
    battle.person(actor(who).user).user = member.id
    step = battles.Step.of(rig.store.battle_in(channel), len(table.steps) + 1, battle, [])
    async with rig.store.database.transaction() as connection:
        await battles.append(connection, step, time.time())
    return member


async def _stock(rig, stored, played, seed):
    """Returns the players and their orders. Battles that nobody plays have only their latest step."""
    players = [(await _player(rig, table, who), order) for table, who, order in islice(_orders(seed), played)]
    table = next(_orders(seed))[0]
    idle = [snowflake() for _ in range(stored - rig.store.value("SELECT count(*) FROM battles"))]
    rig.store.copy(await rig.saved(table), rig.guild.id, idle, first_step=len(table.steps))
    return players


async def _is_lost(rig, interaction):
    """It was refused, or not stored, or its channel has not exactly the posts that it calls for."""
    step = await battles.latest(rig.store.database, interaction.channel.id)
    stored = rig.store.value("SELECT number FROM steps WHERE interaction = ?", interaction.id) == step.number
    due = [
        post
        for post in posts_for(step.battle, step.events)
        if not post.kind.is_edited or step.battle.card(post.subject)
    ]
    return is_refusal(interaction) or not stored or len(interaction.channel.messages) != len(due)


async def measure(options):
    async with rigged() as rig:
        players = await _stock(rig, MANY, AT_ONCE, options.seed)
        async with simulations(rig, options.seed), heavy_work(rig, options.seed):
            sent = [give(member, order) for member, order in players]
            await asyncio.gather(*(interaction.replied() for interaction in sent), return_exceptions=True)
        await rig.delivered()
        answered = [interaction for interaction in sent if interaction.replied_at]
        kept = [interaction for interaction in answered if not await _is_lost(rig, interaction)]
        peak = rig.peak_memory
    lost = len(sent) - len(kept)
    replies = [interaction.replied_at - interaction.sent_at for interaction in answered]
    slowest = max(interaction.acknowledged_at - interaction.sent_at for interaction in answered)
    note = f"; {lost} lost; the last reply {max(replies):.1f} s"
    figure = duration(f"Acknowledgement, {AT_ONCE} orders at once", slowest, ACKNOWLEDGEMENT, note)
    return [figure._replace(met=figure.met and not lost), memory(f"Memory, under {AT_ONCE} orders at once", peak)]
