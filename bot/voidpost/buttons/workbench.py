"""The buttons of a battle's report, and of the server's shelves."""

from voidpost.buttons.handlers import handle
from voidpost.storage import records
from voidpost.storage.battles import Step
from voidpost.visit import Visit
from voidpost.workbench import hangar, keepsakes, presses, shelves
from voidpost_rules.core.refusals import Stale


async def _reported(visit: Visit) -> Step:
    """A report's buttons go on working after its channel has opened another battle."""
    step = await records.last_step(visit.bot.database, visit.guild, visit.channel, visit.battle_id or 0)
    if step is None:
        raise Stale("That button is out of date: its battle is no longer kept.")
    return step


@handle.register
async def _(press: presses.FullLog, visit: Visit) -> None:
    await keepsakes.send_log(visit, await _reported(visit))


@handle.register
async def _(press: presses.Replay, visit: Visit) -> None:
    await keepsakes.send_replay(visit, await _reported(visit))


@handle.register
async def _(press: presses.Exporting, visit: Visit) -> None:
    await keepsakes.send_export(visit, await _reported(visit))


@handle.register
async def _(press: presses.SavingShips, visit: Visit) -> None:
    await hangar.save_players_ships(visit, await _reported(visit))


@handle.register
async def _(press: presses.ShowShelf, visit: Visit) -> None:
    await shelves.show(visit, press)
