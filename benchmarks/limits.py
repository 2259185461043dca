"""The bot's memory at its stated limits: a full server, art in many battles, and all the files of a huge battle."""

import asyncio
from dataclasses import replace
from itertools import cycle, islice

import msgspec

from benchmarks import inputs
from benchmarks.battles import LARGE, OURS, USUAL, moments, set_up
from benchmarks.figures import memory, progress
from benchmarks.map_scenes import background, ship_art
from benchmarks.rig import rigged
from benchmarks.servers import stock
from tests.support.table import GM
from voidpost.common import decoding, shrinking
from voidpost.storage import images
from voidpost.storage.steps import pack
from voidpost_rules.core.commands.art import SetArt, SetBackground
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.lifecycle import End, Resume
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import TurnOpened
from voidpost_rules.registry import DEFAULT_GAME

ROUNDS = 300
CLOSING, REPEATED = 3, 3
"""Only so many rounds are played: those in which the sides close, and those that are repeated to make up the rest."""
ILLUSTRATED = 30
"""Battles, which are enough to fill the caches of art."""
FILES = ("battle export", "battle log", "battle replay", "battle chronicle")


def _play_round(table):
    first, number = len(table.steps), table.battle.round
    while table.battle.round == number:
        table.play_turn()
        if table.battle.phase is Phase.PAUSED:
            table.gm(Resume())
    return table.steps[first:]


def _later(step, rounds):
    events = [
        msgspec.structs.replace(event, round=event.round + rounds) if isinstance(event, TurnOpened) else event
        for event in step.events
    ]
    return replace(step, packed_events=pack(events))


def _huge_battle(seed):
    """The steps of an ended battle, whose ships are too sturdy to be shot down and so fire to the end."""
    table = set_up(DEFAULT_GAME, LARGE, seed)
    table.gm(Batch([EditShip(unit.callsign, "max-hp", "9999") for unit in table.battle.units]))
    table.start(first="Blue")
    played = [_play_round(table) for _ in range(CLOSING + REPEATED)]
    steps = [*table.steps]
    for index, repeated in enumerate(islice(cycle(played[CLOSING:]), ROUNDS - len(played))):
        steps += [_later(step, REPEATED * (index // REPEATED + 1)) for step in repeated]
    table.battle.round = ROUNDS
    table.snapshot = msgspec.json.encode(table.battle)
    table.gm(End())
    return [replace(step, number=number) for number, step in enumerate([*steps, table.steps[-1]], 1)]


async def _draw_illustrated(rig, seed):
    """Each battle has a background of its own, and other art on every ship."""
    table, database = moments(DEFAULT_GAME, USUAL, seed)["turn"], rig.store.database
    behind = decoding.shrink(background("busy", seed).data, shrinking.BACKGROUND)
    art = ship_art(seed).data
    for owner in range(ILLUSTRATED):
        # An image's key stands for its owner too, so the same file can be new to the caches each time.
        keys = [
            await images.put(database, rig.guild.id, owner * 1000 + number, data, table.now)
            for number, data in enumerate([behind, *[art] * USUAL], 1)
        ]
        ships = (SetArt(unit.callsign, key) for unit, key in zip(table.battle.units, keys[1:], strict=False))
        channel = rig.guild.add_channel()
        battle = await rig.store.save(rig.guild.id, channel.id, table.after(SetBackground(keys[0]), *ships).steps[-1:])
        async with database.transaction() as connection:
            await images.record_use(connection, battle, keys)
        await rig.ask(rig.member("Ann", channel), "map")


async def measure(options):
    steps, timings = _huge_battle(options.seed), []
    async with rigged(start=False) as rig:
        # Storing it takes the database's write lock for longer than the bot would wait.
        battle = await rig.save(steps)
        await rig.bot.start()
        await stock(rig, LARGE)
        await _draw_illustrated(rig, options.seed)
        gm = rig.member(GM, rig.channel(battle))
        await rig.ask(gm, "ship art", ship=OURS, image=inputs.photograph(inputs.SCALES[LARGE].pixels, options.seed))
        replies = []
        for command in FILES:
            reply, timing = await rig.ask(gm, command)
            replies.append(reply)
            timings.append((f"`/{command}`", timing))
        readers = (rig.member(f"Reader {number}", gm.channel) for number in range(2))
        loading = rig.ask(await rig.seat(GM, None), "battle load", file=replies[0].original.files[0])
        await asyncio.gather(loading, *(rig.ask(reader, "battle replay") for reader in readers))
        await rig.ask(gm, "gm rewind", to="40")
        peak = rig.peak_memory
    return [
        progress(f"The files of a battle of {LARGE} ships and {ROUNDS} rounds", timings),
        memory("Memory, at the stated limits", peak),
    ]
