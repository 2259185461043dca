"""The work that a port can do on a ship, the most pressing first."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from voidpost_rules.core.basics.names import Choice, counted, told_apart
from voidpost_rules.core.plugin.upkeep import Docked, Job, Marks
from voidpost_rules.swn.mechanics.ships import Condition, Ship, System
from voidpost_rules.swn.upkeep import calendar, ports, prices
from voidpost_rules.swn.yard.pricing import quote


def jobs(docked: Docked[Ship]) -> list[Job]:
    found = [job for kind in (_hull, _ammunition, _drive, _systems, _fuel, _cargo, _hiring) for job in kind(docked)]
    done_on = docked.free_on + sum(job.days for job in found if job.routine)
    return [*found, *_maintenance(docked, max(done_on, docked.today)), *_rest(docked)]


def named_systems(ship: Ship) -> list[Choice[System]]:
    return told_apart([Choice(system, str(number), system.name) for number, system in enumerate(ship.equipment)])


def _by_the_piece(
    key: str,
    title: Callable[[int], str],
    wanted: int,
    each: int,
    add: Callable[[int], None],
    days: Callable[[int], int] = lambda _: 0,
) -> Iterator[Job]:
    """A job of which a short purse can buy some."""

    def job(count: int) -> Job:
        return Job(key, title(count), count * each, days(count), partial(add, count))

    if wanted > 0:
        yield job(wanted)._replace(within=lambda funds: job(funds // each) if funds >= each else None)


def _adding(holder: object, figure: str) -> Callable[[int], None]:
    return lambda count: setattr(holder, figure, getattr(holder, figure) + count)


def _hull(docked: Docked[Ship]) -> Iterator[Job]:
    ship = docked.ship

    def days(hp: int) -> int:
        # The crew's skill stands for the engineer's Fix.
        return ceil(hp / max(1, ship.skill)) * ports.slowness(docked)

    return _by_the_piece("hp", "Repair {} HP".format, ship.max_hp - ship.hp, prices.HP, _adding(ship, "hp"), days)


def missing_rounds(ship: Ship, as_new: Ship) -> Iterator[tuple[Choice[System], int]]:
    for choice, full in zip(named_systems(ship), as_new.equipment, strict=False):
        if choice.value.charges is not None and (full.charges or 0) > choice.value.charges:
            yield choice, (full.charges or 0) - choice.value.charges


def _ammunition(docked: Docked[Ship]) -> Iterator[Job]:
    def title(name: str, count: int) -> str:
        return f"Load {counted(count, 'round')} for the {name}"

    for choice, missing in missing_rounds(docked.ship, docked.as_new):
        each, load = prices.round_price(docked.ship, choice.value), _adding(choice.value, "charges")
        yield from _by_the_piece(f"ammo{choice.key}", partial(title, choice.name), missing, each, load)


def _repair(docked: Docked[Ship], key: str, name: str, condition: Condition, cost: int, do: Callable[[], None]) -> Job:
    verb = "Replace" if condition is Condition.DESTROYED else "Repair"
    return Job(key, f"{verb} the {name}", cost, ports.yard_days(docked, cost), do)


def _drive(docked: Docked[Ship]) -> Iterator[Job]:
    ship = docked.ship
    if (condition := prices.drive_condition(ship)) is not Condition.WORKING:
        cost = prices.repair_price(prices.drive_price(ship), condition)
        yield _repair(docked, "drive", "drive", condition, cost, partial(setattr, ship, "drive", ship.max_drive))


def _put_right(system: System, jury_rigged: bool) -> None:
    system.condition = Condition.WORKING
    system.jury_rigged = jury_rigged


def _systems(docked: Docked[Ship]) -> Iterator[Job]:
    for choice in named_systems(docked.ship):
        if choice.value.condition is not Condition.WORKING or choice.value.jury_rigged:
            yield from _system(docked, choice)


def _system(docked: Docked[Ship], choice: Choice[System]) -> Iterator[Job]:
    """A disabled system can also be jury-rigged, which is what a purse too short for its repair buys."""
    system, name = choice.value, choice.name
    price = prices.system_price(docked.ship, system)
    cost = prices.repair_price(price, system.condition, system.jury_rigged)
    repair = _repair(docked, f"fix{choice.key}", name, system.condition, cost, partial(_put_right, system, False))
    if system.condition is not Condition.DISABLED:
        yield repair
        return
    cost, do = prices.percent(price, prices.JURY_RIG_PERCENT), partial(_put_right, system, True)
    rig = Job(f"rig{choice.key}", f"Jury-rig the {name}", cost, ports.jury_rig_days(cost), do, routine=False)
    yield repair._replace(within=lambda funds: rig if rig.price <= funds else None)
    yield rig


def needs_fuel(ship: Ship, marks: Marks) -> bool:
    return calendar.NO_FUEL in marks and all(fitting.name != "Eternal Reactor" for fitting in ship.fittings)


def _fuel(docked: Docked[Ship]) -> Iterator[Job]:
    ship = docked.ship

    def refuel() -> None:
        docked.marks.pop(calendar.NO_FUEL, None)

    if needs_fuel(ship, docked.marks):
        bunkers = [fitting for fitting in ship.fittings if fitting.name == "Fuel Bunkers"]
        loads = 1 + len(bunkers)
        yield Job("fuel", f"Buy {counted(loads, 'load')} of fuel", loads * prices.FUEL_LOAD, 0, refuel)
        if any(fitting.name == "Fuel Scoops" and fitting.ready for fitting in ship.fittings):
            yield Job("scoop", "Scoop fuel", 0, loads * prices.SCOOPING_DAYS, refuel, routine=False)


def _cargo(docked: Docked[Ship]) -> Iterator[Job]:
    def title(tons: int) -> str:
        return f"Make good {counted(tons, 'ton')} of lost cargo"

    lost = docked.as_new.cargo - docked.ship.cargo
    return _by_the_piece("cargo", title, lost, prices.CARGO_TON, _adding(docked.ship, "cargo"))


def _hiring(docked: Docked[Ship]) -> Iterator[Job]:
    ship, as_new = docked.ship, docked.as_new
    platoon, enlist = prices.RECRUIT * prices.PLATOON_STRENGTH, _adding(ship, "troops")

    def troops(count: int) -> str:
        return f"Hire {counted(count, 'platoon')}"

    vacant = as_new.aboard - ship.aboard
    yield from _by_the_piece("crew", "Hire {} crew".format, vacant, prices.RECRUIT, _adding(ship, "aboard"))
    yield from _by_the_piece("troops", troops, as_new.troops - ship.troops, platoon, enlist)
    if as_new.troops <= ship.troops < ship.platoons:
        yield Job("platoon", "Hire a platoon of troops", platoon, 0, partial(enlist, 1), routine=False)


def _maintenance(docked: Docked[Ship], done_on: int) -> Iterator[Job]:
    """It can be done early. It is routine if it would be overdue by the time the other work is done."""
    marks = docked.marks
    days = prices.MAINTENANCE_DAYS[docked.ship.hull_class.rank] * ports.slowness(docked)
    is_due = done_on >= calendar.maintenance_due_on(marks)

    def service() -> None:
        marks[calendar.SERVICED] = max(docked.today, docked.free_on + days)

    if not docked.ship.is_npc and (is_due or docked.today > marks.get(calendar.SERVICED, 0)):
        yield Job("maintenance", "Maintenance", quote(docked.as_new).maintenance, days, service, routine=is_due)


def _rest(docked: Docked[Ship]) -> Iterator[Job]:
    if calendar.injured(docked.marks, docked.today) and not docked.ship.is_npc:
        days = calendar.all_well_on(docked.marks) - docked.free_on
        yield Job("rest", "Wait for the injured", 0, days, lambda: None, routine=False)
