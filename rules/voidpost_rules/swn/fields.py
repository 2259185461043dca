"""The figures of a ship that the GM can change."""

from voidpost_rules.core.basics.names import Choice, find, fold, members, whole_number
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.deployment.fields import number_field
from voidpost_rules.core.game import Field
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.swn.actions.engineering import EmergencyRepairs
from voidpost_rules.swn.mechanics.outfitting import (
    catalogue_of,
    list_fittings,
    listing,
    set_defenses,
    set_fittings,
    set_weapons,
    weapon_details,
)
from voidpost_rules.swn.mechanics.ships import (
    MAX_DRIVE,
    Cockpit,
    Condition,
    Crisis,
    Hit,
    HullClass,
    Policy,
    Ship,
    helm_of,
    seats_for,
)

DEFAULT = "default"


def _set_speed(ship: Ship, text: str) -> None:
    ship.speed = None if fold(text) in ("none", "na") else whole_number(text, "Speed (or none)", -5, 20)


def _get_drive(ship: Ship) -> str:
    level = Condition.DESTROYED if ship.drive < 0 else ship.drive
    return str(level) if ship.drive == ship.max_drive else f"{level}/{ship.max_drive}"


def _set_drive(ship: Ship, text: str) -> None:
    level, _, full = text.partition("/")
    if fold(level) == Condition.DESTROYED:
        ship.drive = -1
        if full:
            ship.max_drive = whole_number(full, "The full drive", 0, MAX_DRIVE)
    else:
        ship.max_drive = whole_number(full or level, "The drive", 0, MAX_DRIVE)
        ship.drive = whole_number(level, "The damaged drive", 0, ship.max_drive)


def _set_cockpit(ship: Ship, text: str) -> None:
    cockpit = find(members(Cockpit), text, "cockpit").value
    if cockpit is ship.cockpit:
        return
    if ship.players:
        raise Refusal(f"This changes {ship.name}'s seats. Free them with /gm assign first.")
    ship.cockpit = cockpit
    ship.seats = seats_for(cockpit)
    ship.helm = helm_of(cockpit)
    ship.kept = []
    if ship.is_fighter:
        ship.aboard = ship.complement = 2 if ship.cockpit is Cockpit.TWO_SEATER else 1


def _set_class(ship: Ship, text: str) -> None:
    ship.hull_class = find(members(HullClass), text, "hull class").value


def _set_policy(ship: Ship, text: str) -> None:
    """The default follows the crew: ask for players, lethal for NPCs."""
    policies: list[Choice[Policy | None]] = [*members(Policy), Choice(None, DEFAULT, DEFAULT)]
    ship.policy = find(policies, text, "policy").value


def follow_systems(battle: Battle, before: Ship, ship: Ship) -> None:
    """Crises, hits and kept orders know a system by its place in the lists, so they follow it to its new one."""
    names = {choice.key: choice.name for choice in before.systems()}
    keys = {choice.name: choice.key for choice in ship.systems()}
    moved = {key: keys.get(name) for key, name in names.items()}
    harms: list[Crisis | Hit] = [*ship.crises, *ship.hits]
    for harm in harms:
        harm.system = moved.get(harm.system or "")
    own = [(order, "system" if order.action == EmergencyRepairs.id else "weapon") for order in ship.kept]
    aimed = [(o, "system") for unit in battle.units for o in unit.kept if o.args.get("target") == ship.callsign]
    for order, param in own + aimed:
        if key := order.args.get(param):
            order.args[param] = moved.get(key) or names.get(key, key)


# A list of edits is applied in this order, so that a figure given outright wins over what equipment adds to it.
FIELDS: tuple[Field[Ship], ...] = (
    Field("class", "fighter, frigate, cruiser or capital", lambda ship: ship.hull_class.value, _set_class),
    Field("cockpit", "none, single, two-seater or robot", lambda ship: ship.cockpit.value, _set_cockpit),
    Field(
        "weapons",
        "All of them: 2 Plasma Beams, Needle Gun (2d6, AP 5, ammo 4, range 5, forward)",
        lambda ship: listing((weapon.name, weapon_details(weapon, catalogue_of(ship))) for weapon in ship.weapons),
        set_weapons,
    ),
    Field("defenses", "All of them, as the book names them", lambda ship: list_fittings(ship.defenses), set_defenses),
    Field(
        "fittings",
        "All of them, and its mods: Lifeboats, Weapon Overcharge (Plasma Beam)",
        lambda ship: list_fittings(ship.fittings),
        set_fittings,
    ),
    number_field("ac", "Armor Class", "ac", 0, 40),
    number_field("armor", "Armor", "armor", 0, 99),
    Field("speed", "Speed, or none for a station", lambda ship: str(ship.speed).lower(), _set_speed),
    Field("drive", "The drive's level, 0 to 7; when damaged, 1/2 or destroyed/2", _get_drive, _set_drive),
    number_field("skill", "The NPC crew's skill bonus", "skill", -2, 10),
    number_field("hit", "The NPC crew's hit bonus", "hit", -10, 30),
    number_field("complement", "The most crew it can hold", "complement", 1, 99999),
    number_field("aboard", "Crew aboard, players included", "aboard", 0, 99999),
    number_field("platoons", "Room for platoons", "platoons", 0, 99),
    number_field("cargo", "Cargo in tons", "cargo", 0, 9999999),
    Field(
        "policy",
        "When it trades a hit: ask, heavy, lethal, never or default",
        lambda ship: str(ship.policy or DEFAULT),
        _set_policy,
    ),
)
