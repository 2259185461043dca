"""The ships of generated missions. Enemies carry several small guns, so that threats are the main danger."""

from importlib.resources import files

from voidpost_rules.core.morale import MORALE
from voidpost_rules.core.plugin.roster import Design, Role, Roster, TourStrength, Upgrade
from voidpost_rules.swn.mechanics.ships import Ship
from voidpost_rules.swn.mechanics.threats import TACTICS

_CREW: dict[str, str | int] = {"skill": 2, "hit": 6, "speed": 3, "fittings": "Lifeboats"}
_PLAYERS = (
    Design("Corvette", _CREW | {"weapons": "2 Plasma Beam", "max-hp": 48}),
    Design("Heavy Frigate", _CREW | {"weapons": "2 Plasma Beam", "max-hp": 54, "hit": 5}),
    Design("Patrol Boat", _CREW | {"weapons": "Plasma Beam, Flak Emitter Battery", "max-hp": 46, "speed": 4}),
    Design("Free Merchant", _CREW | {"weapons": "Plasma Beam, Polyspectral MES Beam", "max-hp": 50, "armor": 6}),
)


def _guns(name: str, *counts: int) -> list[str]:
    return [f"{count} {name}" for count in counts]


_LIGHT = [*_guns("Multifocal Laser", 1, 2), *_guns("Polyspectral MES Beam", 1, 2, 3)]
_MEDIUM = [*_guns("Multifocal Laser", 2, 3, 1, 4), *_guns("Polyspectral MES Beam", 2, 3, 4, 6)]
_HEAVY = [*_guns("Multifocal Laser", 4, 3, 2), *_guns("Polyspectral MES Beam", 3, 4, 6), *_guns("Gravcannon", 2, 3, 5)]
_CAPITAL = [*_guns("Gravcannon", 2, 1, 3, 4, 6), *_guns("Singularity Gun", 2, 3)]
_MISHAPS = {
    "Hull Breach": "A charge that someone left aboard {ship} at the last port goes off.",
    "Haywire Systems": "The cheap coolant was a mistake: {ship}'s boards light up.",
    "Target Decalibration": "Something in the last chart update wakes up in {ship}'s gunsights.",
}


def _tune_guns(ship: Ship) -> None:
    for weapon in ship.weapons:
        if weapon.damage:
            weapon.damage = weapon.damage._replace(bonus=weapon.damage.bonus + 2)


def _brace_hull(ship: Ship) -> None:
    ship.max_hp += 8
    ship.hp += 8


def _add_jammers(ship: Ship) -> None:
    ship.ac += 2


def _tune_engines(ship: Ship) -> None:
    if ship.speed is not None:
        ship.speed += 1


_UPGRADES = (
    Upgrade("Tuned guns", "+2 damage with each gun", _tune_guns),
    Upgrade("Braced hull", "+8 HP", _brace_hull),
    Upgrade("Jammers", "+2 AC", _add_jammers),
    Upgrade("Tuned engines", "+1 Speed", _tune_engines, is_suggested=False),
)

ROSTER = Roster(
    leaders=_PLAYERS,
    consorts=_PLAYERS,
    seats=5,
    # Several small guns, so that no one salvo decides it.
    in_a_duel={"max-hp": 60, "ac": 12, "hit": 8, "weapons": "4 Polyspectral MES Beam"},
    guard=12,
    depot={"max-hp": 90},
    npcs={
        Role.WARSHIP: (
            Design("Free Merchant", {"skill": 2}, _MEDIUM),
            Design("Patrol Boat", {"speed": 3}, _MEDIUM),
            Design("Corvette", {"defenses": "none", "speed": 3, "skill": 3}, _MEDIUM),
            Design("Heavy Frigate", {"defenses": "none", "speed": 2, "skill": 3}, _HEAVY),
            Design("Fleet Cruiser", {}, _CAPITAL),
        ),
        Role.FIGHTER: (Design("Strike Fighter", {"ac": 13, "max-hp": 10}, _LIGHT),),
        Role.STATION: (Design("Small Station", {"skill": 2}, _HEAVY),),
        Role.TRANSPORT: (Design("Free Merchant", {"weapons": "none", "skill": 2, "speed": 2}),),
        Role.DERELICT: (Design("Bulk Freighter", {"weapons": "none", "speed": "none"}),),
    },
    aims=[{"hit": hit} for hit in (5, 4, 6, 3, 7, 2, 8)],
    options={TACTICS.id: "on", MORALE.id: "on"},
    mishaps={text: {"command": "crisis", "kind": crisis} for crisis, text in _MISHAPS.items()},
    upgrades=_UPGRADES,
    favor=40_000,
    tour_strength={"swn": TourStrength(missions=-0.15, finale=-0.15)},
    calibration=files("voidpost_rules.swn") / "data" / "calibration.json",
)
