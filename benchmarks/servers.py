"""A server that has been in use for a while, with its packs, characters and saved ships."""

from benchmarks import inputs
from benchmarks.battles import OURS, SMALL, moments
from tests.support.table import GM
from voidpost.storage.saved import MAX_SAVED_EACH
from voidpost_rules.registry import DEFAULT_GAME


async def stock(rig, ships):
    """Moves the rig to a new server, which keeps as much as suits battles of that many ships."""
    scale = inputs.SCALES[ships]
    rig.guild = rig.loopback.add_guild()
    gm = await rig.seat(GM, None)
    for number in range(scale.packs):
        await rig.ask(gm, "pack", file=inputs.pack(number, scale.entries))
    for number in range(scale.characters):
        await rig.ask(rig.member("Ann", gm.channel), "character", name=f"Pilot {number}")
    gm = await rig.seat(GM, moments(DEFAULT_GAME, SMALL, 0)["set-up"])
    for number in range(scale.saved_ships):
        await rig.ask(gm, "ship save", ship=OURS, name=f"Ship {number}")
        # One person may keep only so many.
        rig.store.give_away_saved(gm.id, number // MAX_SAVED_EACH + 1)
