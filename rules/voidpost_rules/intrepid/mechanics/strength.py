"""How strong a force is: the geometric mean of its firepower and its toughness, after Lanchester's square law."""

from collections.abc import Sequence
from math import sqrt

from voidpost_rules.core.basics.dice import D20, chance
from voidpost_rules.core.basics.grid import Arc
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Sight
from voidpost_rules.intrepid.mechanics.catalogue import CATALOGUE
from voidpost_rules.intrepid.mechanics.crafts import BASE_DC, Craft, Weapon
from voidpost_rules.intrepid.mechanics.gunnery import HEAVY, batteries, dc_of
from voidpost_rules.intrepid.mechanics.masteries import Operator

# These four are fitted to simulated battles. After changing them or the rules, run `python -m scripts.check_strength`.
PER_SQUARE = 0.3
"""What each square of range past 2 adds to a weapon."""
FIXED_GUN = 0.8
"""What a weapon is worth that does not fire all round."""
HANDLING = 0.4
"""What each point of a pilot's bonus adds to a ship's firepower, by the speed and the turns that bring it to bear."""
RESCUE = 1.0
"""What a player's subcapital gains in HP while its side has a capital ship to give them another."""

_SCALE = 10
_PLAIN_ODDS = chance(D20, BASE_DC)


def _hp(craft: Craft) -> float:
    """A view gives a vague ship's HP in percent, so it is taken to be of its stock hull's."""
    if craft.sight is not Sight.VAGUE:
        return craft.hp + craft.temporary_hp
    return craft.hp / craft.max_hp * CATALOGUE.hulls.get(craft.hull, CATALOGUE.hulls["fighter"]).hp


def _harm(weapon: Weapon, attack: int, small: float) -> float:
    """Its damage in a turn. `small` is the share of the enemy's HP that is in subcapitals."""
    odds = chance(D20, BASE_DC - attack)
    on_small = chance(D20, BASE_DC - attack - HEAVY) if weapon.heavy else odds
    bearing = (1 + PER_SQUARE * (min(weapon.range, 6) - 2)) * (1 if weapon.arc is Arc.ALL else FIXED_GUN)
    return weapon.damage * bearing * (small * on_small + (1 - small) * odds)


def _firepower(seen: Battle, craft: Craft, small: float) -> float:
    total = 0.0
    for seat in craft.seats:
        attack = Operator.at(seen, craft, seat).flying_bonus
        choices = (sum(_harm(weapon, attack, small) for weapon in each.weapons) for each in batteries(craft, seat))
        total += max(choices, default=0)
    return total * (1 + HANDLING * Operator.at(seen, craft, craft.pilot).flying_bonus)


def _toughness(seen: Battle, craft: Craft, has_rescuer: bool) -> float:
    spare = RESCUE if has_rescuer and craft.is_subcapital and craft.players else 0
    return (_hp(craft) + spare) * _PLAIN_ODDS / max(chance(D20, dc_of(seen, craft)), 0.05)


def strength(seen: Battle, ships: Sequence[Craft], foes: Sequence[Craft]) -> float:
    """A stock fighter has about 10. Unarmed ships count for nothing."""
    armed = [craft for craft in ships if craft.weapons]
    small = sum(_hp(foe) for foe in foes if not foe.is_capital) / (sum(map(_hp, foes)) or 1)
    has_rescuer = any(craft.is_capital for craft in ships)
    firepower = sum(_firepower(seen, craft, small) for craft in armed)
    toughness = sum(_toughness(seen, craft, has_rescuer) for craft in armed)
    return _SCALE * sqrt(firepower * toughness)
