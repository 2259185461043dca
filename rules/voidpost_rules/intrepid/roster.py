"""The ships of generated missions. Each player has a helm, and the first ship can pick up the others' pods."""

from importlib.resources import files

from voidpost_rules.core.morale import MORALE
from voidpost_rules.core.plugin.roster import Design, Role, Roster, TourStrength, Upgrade
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.intrepid.mechanics.outfitting import read_weapons

_CREW: dict[str, str | int] = {"masteries": "Piloting 2", "owner": "faction"}

_SMALL = ["Fighter Gun", "Fighter Gun, Laser Turret", *(f"Fighter Gun, {count} Laser Turret" for count in (2, 3, 4))]
_MEDIUM = [f"{count} Small Battery" for count in (2, 1, 3, 4, 5, 6)]
_LARGE = [f"Turbolaser, {count} Laser Turret" for count in (2, 1, 3, 4, 6, 8)]


def _add_turret(craft: Craft) -> None:
    craft.weapons += read_weapons("Laser Turret")


def _brace_hull(craft: Craft) -> None:
    gain = 1 if craft.is_subcapital else 2
    craft.max_hp += gain
    craft.hp += gain


def _add_jammers(craft: Craft) -> None:
    craft.dc += 1


def _tune_engines(craft: Craft) -> None:
    craft.most_move += 1


_UPGRADES = (
    Upgrade("Extra turret", "One more Laser Turret", _add_turret),
    Upgrade("Braced hull", "+2 HP, or +1 on a subcapital", _brace_hull),
    Upgrade("Jammers", "+1 to the DC to hit it", _add_jammers),
    Upgrade("Tuned engines", "+1 to its longest move", _tune_engines, is_suggested=False),
)

ROSTER = Roster(
    leaders=(
        Design("corvette", _CREW | {"max-hp": 12, "weapons": "3 Small Battery"}),
        Design("corvette", _CREW | {"max-hp": 12, "weapons": "2 Small Battery, Forward Turbolaser"}),
        Design("frigate", _CREW | {"max-hp": 14, "weapons": "Turbolaser, 2 Laser Turret"}),
    ),
    consorts=(
        Design("gunship", _CREW | {"max-hp": 5, "weapons": "Fighter Gun, Laser Turret"}),
        Design("fighter", _CREW | {"max-hp": 4}),
        Design("light freighter", _CREW | {"max-hp": 6, "weapons": "Laser Turret"}),
    ),
    seats=1,
    # With more HP it would repair itself as fast as one ship can hurt it.
    depot={"max-hp": 8, "dc": 5},
    npcs={
        Role.WARSHIP: (
            Design("gunship", {"max-hp": 3}, _SMALL),
            Design("corvette", {}, _MEDIUM),
            Design("frigate", {}, _LARGE),
            Design("cruiser", {}, _LARGE),
        ),
        Role.FIGHTER: (Design("fighter", {}, _SMALL),),
        Role.STATION: (Design("freighter", {"move": 0}, [*_MEDIUM, "8 Small Battery", "12 Small Battery"]),),
        Role.TRANSPORT: (Design("freighter", {"move": "2-3", "turn": 90}),),
        Role.DERELICT: (Design("freighter", {"move": 0}),),
    },
    aims=[{"masteries": f"Piloting {rank}"} for rank in (0, 2, 4, 1, 3)],
    defenses=[{"dc": dc} for dc in (8, 7, 9, 6, 10, 5)],
    options={MORALE.id: "on"},
    upgrades=_UPGRADES,
    tour_strength={"intrepid": TourStrength(missions=0.05, finale=0.35)},
    calibration=files("voidpost_rules.intrepid") / "data" / "calibration.json",
)
