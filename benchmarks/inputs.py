"""What people attach and paste, and what a server keeps, in a small, a usual and a large size."""

from functools import cache
from typing import NamedTuple

import tomlkit

from benchmarks.battles import LARGE, SMALL, USUAL
from benchmarks.map_scenes import background
from tests.support.exports import write_export
from tests.support.images import opened, saved
from tests.support.loopback import File
from voidpost.storage.characters import MAX_CHARACTERS
from voidpost.storage.saved import MAX_SAVED
from voidpost_rules.core.commands.quick_play import MAX_JOINED
from voidpost_rules.core.views import Audience
from voidpost_rules.exports.document import BattleOrigin
from voidpost_rules.packs import MAX_ENTRIES, MAX_PACKS

STAT_BLOCK = "Gannet\nHP: 44 AC: 15 Armor: 8 Speed: 3 Hull Class: Frigate\nWeapons: Plasma Beam (+5/3d6, AP 10)"
SHEET = "Pilot-2, Shoot-1, Fix-0\nDex 14, Int 12"
SPARE = 10
"""Room that is left under a limit, for what the cases add."""


class Scale(NamedTuple):
    packs: int
    entries: int
    characters: int
    saved_ships: int
    campaign_ships: int
    players: int
    pixels: tuple[int, int]


SCALES = {
    SMALL: Scale(1, 4, 1, 1, 1, 1, (256, 256)),
    USUAL: Scale(2, 30, 3, 20, 5, 4, (4000, 3000)),
    LARGE: Scale(MAX_PACKS, MAX_ENTRIES, MAX_CHARACTERS - 4, MAX_SAVED - 2 * SPARE, 200, MAX_JOINED, (8160, 6120)),
}
"""By the number of ships in the battle."""


def pack(number, entries):
    names = [f"{number}x{entry}" for entry in range(entries // 2)]
    weapons = [{"name": f"Gun {name}", "damage": "2d10", "qualities": "AP 15"} for name in names]
    hulls = [{"name": f"Skiff {name}", "based-on": "Shuttle", "edit": {"weapons": f"Gun {name}"}} for name in names]
    return File("pack.toml", tomlkit.dumps({"name": f"Pack {number}", "weapons": weapons, "hulls": hulls}).encode())


@cache
def photograph(pixels, seed):
    return File("photograph.jpg", saved(opened(background("dark", seed).data).resize(pixels), "JPEG"))


def export(battle):
    return File("battle.json", write_export(battle, [], Audience(gm=True), BattleOrigin("1", 1)).full)
