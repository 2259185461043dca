"""A bot with many battles: its start-up, its memory, and 200 orders at once."""

import asyncio
import time
from itertools import cycle, islice
from statistics import median

from benchmarks.battles import USUAL, moments, usual_orders
from benchmarks.figures import SAME, Figure, ms, ratio, share
from benchmarks.rig import give, rigged, timing
from tests.support.loopback.wire import snowflake
from tests.support.table import actor
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.storage import battles
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import load

FEW, MANY, AT_ONCE = 100, 10_000, 200
STARTS, FIRST_ORDERS = 3, 20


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
    rig.store.copy(await rig.saved(table), idle, first_step=len(table.steps))
    return players


async def _start(rig):
    await rig.bot.terminate()
    began = time.perf_counter()
    await rig.bot.start()
    return time.perf_counter() - began


async def _memory(rig, players):
    for member, order in players:
        await rig.time(give(member, order))
    return rig.peak_memory


async def _is_lost(rig, interaction):
    """It was refused, or not stored, or its channel has not exactly the posts that it calls for."""
    step = await battles.latest(rig.store.database, interaction.channel.id)
    stored = rig.store.value("SELECT number FROM steps WHERE interaction = ?", interaction.id) == step.number
    due = [
        post
        for post in posts_for(step.battle, step.events)
        if not post.kind.is_edited or step.battle.card(post.subject)
    ]
    return timing(interaction).refused or not stored or len(interaction.channel.messages) != len(due)


async def _burst(rig, players):
    sent = [give(member, order) for member, order in players]
    await asyncio.gather(*(interaction.replied() for interaction in sent), return_exceptions=True)
    await rig.delivered()
    answered = [interaction for interaction in sent if interaction.replied_at]
    timings = list(map(timing, answered))
    lost = len(sent) - sum([not await _is_lost(rig, interaction) for interaction in answered])
    what = f"{AT_ONCE} orders at once in {AT_ONCE} channels, {MANY:,} battles stored: the last acknowledgement"
    posted, replied = max(each.posted or 0 for each in timings), max(each.replied for each in timings)
    note = f"; the last post {ms(posted)}, the last reply {ms(replied)}"
    return [
        share(what, max(each.acknowledged for each in timings), 1 / 3, note),
        Figure("Of those, lost", str(lost), "none", not lost),
        Figure(
            "Memory at its peak, after those",
            f"{rig.peak_memory / 1e6:.0f} MB",
            "under 200 MB",
            rig.peak_memory < 200e6,
        ),
    ]


async def measure(options):
    async with rigged("voidpost.cli:main") as few, rigged("voidpost.cli:main") as many:
        rigs = few, many
        players = await _stock(few, FEW, FIRST_ORDERS, options.seed)
        crowd = await _stock(many, MANY, FIRST_ORDERS + AT_ONCE, options.seed)
        starts = [[await _start(rig) for rig in rigs] for _ in range(STARTS)]
        small, large = await _memory(few, players), await _memory(many, crowd[:FIRST_ORDERS])
        burst = await _burst(many, crowd[FIRST_ORDERS:])
    quick, slow = map(median, zip(*starts, strict=True))
    memory = f"{large / small:.2f}× ({large / 1e6:.0f} MB against {small / 1e6:.0f} MB)"
    return [
        *burst,
        Figure(
            f"Memory after {FIRST_ORDERS} orders, {MANY:,} battles stored against {FEW}",
            memory,
            f"under 200 MB, and at most {SAME}×",
            large < 200e6 and large <= SAME * small,
        ),
        ratio(f"Start-up, {MANY:,} battles stored against {FEW}", slow, quick, SAME),
    ]
