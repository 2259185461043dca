"""Files of our own making, in the shapes that Foundry and GMs give them."""

import json

from tests.support.table import Table
from voidpost_rules.core.basics.documents import text_of
from voidpost_rules.swn.importing import read_ship

BLOCK = """\
Grey Heron (Corvette)
HP: 44    Power: 15/2 free
AC: 15    Mass: 15/0 free
Armor: 8    Crew: 10/36
Speed: 3    Hull Class: Frigate
Crew Skill: +3    NPC CP: 6
Weapons: 2 Plasma Beams (+5/3d6, AP 10), Needle Gun (+7/2d6+1, AP 5, Flak, Ammo 6)
Defenses: Hardened Polyceramic Overlay
Fittings: Spike Drive-3, Boarding Tubes, Captain's Garden, 1,200 tons of cargo space
"""


def item(name, kind, **system):
    return {"name": name, "type": f"ship{kind}", "system": {"broken": False, **system}}


def actor(*items, **figures):
    system = {
        "health": {"value": 31, "max": 44},
        "ac": 15,
        "armor": {"value": 8, "max": 8},
        "speed": 3,
        "crew": {"min": 10, "max": 36, "current": 22},
        "spikeDrive": {"value": 1, "max": 3},
        "cargo": {"value": 40, "max": 60},
        "npcCommandPoints": 6,
        "crewSkillBonus": 3,
        "shipClass": "frigate",
        "shipHullType": "corvette",
    }
    return {"name": "Grey Heron", "type": "ship", "system": system | figures, "items": list(items)}


def imported(source):
    """The ship as it stands in a battle, and the account of its import."""
    data = source if isinstance(source, bytes) else (source if isinstance(source, str) else json.dumps(source)).encode()
    read, table = read_ship(text_of(data)), Table("swn")
    table.add(read.hull, "Red", read.name, edit=read.edit)
    return table.battle.units[0], read
