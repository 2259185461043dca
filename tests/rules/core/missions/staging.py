"""A table set up from a few lines of a scenario."""

from tests.support.table import GM, Table, actor
from voidpost_rules.core.flow.results import battle_result
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.snapshots import dump, load

HULLS = {"intrepid": ("corvette", "corvette"), "": ("Corvette", "Patrol Boat")}


def ship(name, side, hull="Patrol Boat", **keys):
    return entry("ships", hull=hull, name=name, side=side, **keys)


def entry(table, **keys):
    """Text that begins with a bracket or a brace is TOML already."""

    def written(value):
        if isinstance(value, bool):
            return str(value).lower()
        return f'"{value}"' if isinstance(value, str) and value[:1] not in ("[", "{") else str(value)

    return "\n".join([f"[[{table}]]", *(f"{key} = {written(value)}" for key, value in keys.items())])


def objective(kind, **keys):
    return entry("objectives", kind=kind, **keys)


def trigger(**keys):
    return entry("triggers", **keys)


def text_of(*entries, rules="combined"):
    return "\n".join(['name = "Trial"', f'rules = "{rules}"', *entries])


def duel(rules="combined"):
    """Kestrel, which the players crew, and Warden, too far apart to shoot."""
    ours, theirs = HULLS.get(rules, HULLS[""])
    west, east = ({}, {}) if rules == "swn" else ({"at": "C9", "facing": "E"}, {"at": "V9", "facing": "W"})
    return [ship("Kestrel", "Blue", ours, crew="players", **west), ship("Warden", "Red", theirs, **east)]


def staged(*entries, rules="combined", played_by="", seed=None):
    table = Table(played_by or rules, seed=seed)
    battle = read_scenario(text_of(*entries, rules=rules)).stage(actor(GM), table.battle.secret, played_by)
    table.snapshot = dump(battle)
    table.battle, table.history = load(table.snapshot), [table.snapshot]
    return table


def started(*entries, rules="combined", **options):
    table = staged(*duel(rules), *entries, rules=rules, **options)
    table.start(first="Blue")
    return table


def states(table):
    return [objective.state for objective in table.battle.objectives]


def winners(table):
    return battle_result(table.game, table.battle).conclusion.winners
