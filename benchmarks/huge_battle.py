"""Memory, and other channels' waits, while the whole record of a battle of 150 units and 300 rounds is read."""

import asyncio
import gzip
import re
import resource
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.battles import LARGE, OURS, USUAL, moments, set_up
from benchmarks.figures import MB, OTHER_CHANNEL, duration, memory, ms
from benchmarks.rig import is_refusal, rigged
from tests.support.table import GM
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.lifecycle import End, Resume
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.units import Status
from voidpost_rules.registry import GAMES

ROUNDS = 300
LATECOMER = "Straggler"
CAP = 300 * MB
"""On the process's data segment, which also counts thread stacks and pages that were never touched."""
PATIENCE = 600
PAUSE = 0.6
"""Between the other channel's commands, which keeps them within one person's allowance."""
READERS = ("Bob", "Cat", "Flo")
_UNFINISHED = re.compile("more to come|^Writing the chronicle|^Drawing map")
_VERIFY = """
import atexit, pathlib, voidpost.cli
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text()))
voidpost.cli.main()
"""


def play(seed):
    """The steps of an ended battle. Its ships are too sturdy to be shot down, and the last arrives near the end."""
    table = set_up(GAMES["combined"], LARGE - 2, seed)
    sturdy = [EditShip(unit.callsign, "max-hp", "9999") for unit in table.battle.units]
    table.gm(Batch([Configure(round_limit=999), *sturdy]))
    table.add("corvette", "Red", "Picket", edit={"max-hp": 9999})
    table.start(first="Blue")
    while (round_ := table.battle.round) < ROUNDS:
        while table.battle.round == round_:
            table.play_turn()
            if table.battle.phase is Phase.PAUSED:
                table.gm(Resume())
        if lost := [unit.callsign for unit in table.battle.units if not unit.active]:
            table.gm(Batch([SetStatus(ship, Status.ACTIVE) for ship in lost]))
        table.log.clear()
        table.history.clear()
        table.steps[:] = [replace(step) for step in table.steps]
    table.add("corvette", "Blue", LATECOMER)
    table.gm(End())
    return table.steps


async def _ask(member, command, **options):
    """Returns the files of the whole answer."""
    asked = member.slash(command, **options)
    await asked.until(lambda: asked.replied_at and not _UNFINISHED.search(asked.text), PATIENCE)
    if is_refusal(asked):
        raise RuntimeError(f"/{command} was refused: {asked.text}")
    return [file for message in (asked.original, *asked.followups) for file in message.files]


async def _play_elsewhere(rig, seed, waits):
    """A battle of the usual size goes on: a player opens her panel, keeps an order, and takes it back."""
    ann = await rig.seat("Ann", moments(GAMES["combined"], USUAL, seed)["turn"])
    while True:
        for command, options in (("turn", {}), ("pass", {"ship": OURS, "keep": True}), ("undo", {})):
            asked = await ann.slash(command, **options)
            if is_refusal(asked):
                raise RuntimeError(f"The other channel was refused: {asked.text}")
            waits.append(asked.replied_at - asked.sent_at)
            await asyncio.sleep(PAUSE)


async def _verify(folder, files):
    paths = [Path(folder, file.name) for file in files]
    for path, file in zip(paths, files, strict=True):
        path.write_bytes(file.data)
    began = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", _VERIFY, "verify", *paths, stdout=asyncio.subprocess.PIPE
    )
    output = (await process.communicate())[0].decode()
    if process.returncode:
        raise RuntimeError("The huge battle's export failed its check.")
    peak, rolls = 1024 * int(re.search(r"VmHWM:\s*(\d+)", output)[1]), re.search(r"Verified: (\S+)", output)[1]
    return memory("`voidpost verify` of that export", peak, f"; {time.perf_counter() - began:.0f} s for {rolls} rolls")


def _sizes(files):
    def size(file):
        unpacked = f", {len(gzip.decompress(file.data)) / MB:.0f} MB unpacked" if file.name.endswith(".gz") else ""
        return f"{len(file.data) / MB:.1f} MB{unpacked}"

    return "".join(f"; {size(file)}" for file in files if len(file.data) > MB)


async def measure(options):
    steps, figures, waits = play(options.seed), [], []
    async with rigged(target=None, start=False) as rig:
        # Storing it takes the database's write lock for longer than the bot would wait.
        gm = rig.member(GM, rig.channel(await rig.save(steps)))
        await rig.bot.start()
        resource.prlimit(rig.bot.pid, resource.RLIMIT_DATA, (CAP, CAP))
        elsewhere = asyncio.create_task(_play_elsewhere(rig, options.seed + 1, waits))

        async def note(what, *requests):
            """The peak is that of the process's whole life so far."""
            began = time.perf_counter()
            files, *others = await asyncio.gather(*requests)
            took = f"; {time.perf_counter() - began:.1f} s{'' if others else _sizes(files)}"
            figures.append(memory(f"Memory after {what}", rig.peak_memory, took))
            return files

        saving = _ask(gm, "ship save", ship=LATECOMER)
        await note(f"`/ship save` of a late arrival, {LARGE} units and {ROUNDS} rounds", saving)
        await note("`/battle save`", _ask(gm, "battle save"))
        export = await note("`/battle export`", _ask(gm, "battle export"))
        parts = [file for file in export if "short" not in file.name]
        await note("`/battle log`", _ask(gm, "battle log"))
        await note("`/battle replay`", _ask(rig.member("Dee", gm.channel), "battle replay"))
        await note("`/battle chronicle`", _ask(rig.member("Gil", gm.channel), "battle chronicle"))
        await note("`/battle load` of the export", _ask(rig.member("Eve", rig.channel()), "battle load", file=parts[0]))
        readers = zip(READERS, ("battle export", "battle log", "battle replay"), strict=True)
        await note("all three files at once", *(_ask(rig.member(name, gm.channel), what) for name, what in readers))
        await _ask(gm, "gm rewind")
        await note("a `/turn` of a player who has missed it all", _ask(rig.member("Bob", gm.channel), "turn"))
        await note("a `/gm rewind` over the whole battle", _ask(gm, "gm rewind", to="40"))
        if elsewhere.done():
            elsewhere.result()
        elsewhere.cancel()
        figures.append(await _verify(rig.store.path.parent, parts))
    usual = f"; median {ms(median(waits))} of {len(waits)}"
    return [*figures, duration("Another channel's slowest reply meanwhile", max(waits), OTHER_CHANNEL, usual)]
