"""A Stars Without Number ship and its crew between the battles of a campaign."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

from voidpost_rules.core.basics.names import counted
from voidpost_rules.core.flow.results import BattleResult
from voidpost_rules.core.plugin.upkeep import Docked, Job, Line, Marks, Refit, Upkeep
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.mechanics.outfitting import catalogue_of
from voidpost_rules.swn.mechanics.refitting import recharge
from voidpost_rules.swn.mechanics.ships import Condition, Ship
from voidpost_rules.swn.upkeep import calendar, jobs, prices, refits, rewards
from voidpost_rules.swn.upkeep.ports import PORTS

_LEVELS = (0, 3, 6, 12, 18, 27, 39, 54, 72, 93)
"""The XP at which each level is reached."""
_EACH_FURTHER_LEVEL = 24
_MISSED_BEFORE_BREAKDOWNS = 4
"""From so many missed maintenances, the book has the GM roll for breakdowns."""


class SwnUpkeep(Upkeep[Ship]):
    currency = "credits"
    experience = 3
    opening_purse = prices.OPENING_PURSE
    ports = PORTS

    def experience_of(self, sheet: dict[str, int] | None) -> int:
        level = (sheet or {}).get("level", 1)
        further = max(0, level - len(_LEVELS))
        return _LEVELS[level - further - 1] + further * _EACH_FURTHER_LEVEL

    def rank(self, experience: int) -> str:
        further = max(0, experience - _LEVELS[-1]) // _EACH_FURTHER_LEVEL
        return f"level {bisect_right(_LEVELS, experience) + further}"

    def holder(self, battle: Battle, result: BattleResult, ship: Ship) -> str | None:
        """A hulk is towed home by its own side, and is only salvage to any other."""
        side = super().holder(battle, result, ship)
        return None if ship.status is Status.HULK and side != ship.first_side else side

    def come_home(self, ship: Ship, marks: Marks, today: int) -> None:
        """Between battles the injured count as aboard, and `set_out` leaves them in the sickbay."""
        recharge(ship)
        marks.setdefault(calendar.SERVICED, today)
        calendar.record_injured(marks, ship.injured, today)
        ship.aboard += ship.injured + ship.in_sickbay
        ship.injured = ship.in_sickbay = 0
        if ship.fuel_lost:
            marks[calendar.NO_FUEL] = 1

    def restock(self, whole: Ship, ship: Ship, before: Ship | None) -> None:
        if before is None:
            stock = catalogue_of(ship).hulls[ship.hull].stock
            whole.aboard = ship.aboard + ship.dead or min(stock.aboard, ship.complement)
            whole.cargo = ship.cargo * 100 // (100 - ship.cargo_lost) if ship.cargo_lost < 100 else stock.cargo
            return
        whole.aboard = max(ship.aboard, min(before.aboard, ship.complement))
        whole.cargo = max(ship.cargo, before.cargo)
        earlier = before.equipment
        for full, system in zip(whole.equipment, ship.equipment, strict=True):
            if twin := next((other for other in earlier if other.name == system.name), None):
                earlier.remove(twin)
                full.charges = None if system.charges is None else max(system.charges, twin.charges or 0)

    def set_out(self, ship: Ship, marks: Marks, today: int) -> None:
        ship.in_sickbay = min(ship.aboard, calendar.injured(marks, today))
        ship.aboard -= ship.in_sickbay
        if missed := _missed(ship, marks, today):
            for stat in (Stat.CHECKS, Stat.ATTACK):
                ship.affect(Effect("Missed maintenance", stat, -missed, Until.ENDED))

    def ageing(self, marks: Marks, today: int) -> list[int]:
        return [calendar.injured(marks, today), calendar.missed_maintenance(marks, today)]

    def defects(self, ship: Ship, as_new: Ship, marks: Marks, today: int) -> list[str]:
        return [*_harm(ship), *_shortages(ship, as_new), *_neglect(ship, marks, today)]

    def remarks(self, docked: Docked[Ship]) -> list[str]:
        ship, marks = docked.ship, docked.marks
        has_no_date = ship.is_npc or _missed(ship, marks, docked.today)
        return [
            f"{ship.aboard:,} crew",
            *([counted(ship.troops, "platoon")] if ship.troops else []),
            *([] if has_no_date else [f"maintenance due on day {calendar.maintenance_due_on(marks):,}"]),
            *([PORTS[docked.port]] if PORTS.get(docked.port) and not ship.is_npc else []),
        ]

    def jobs(self, docked: Docked[Ship]) -> list[Job]:
        return jobs.jobs(docked)

    def daily_wages(self, ship: Ship, players: int) -> int:
        """The players' characters draw stores, and no pay."""
        hands = max(0, ship.aboard - players) + ship.troops * prices.PLATOON_STRENGTH
        return hands * prices.DAILY_PAY + (hands + players) * prices.DAILY_STORES

    def refit(self, docked: Docked[Ship], design: Ship) -> Refit[Ship]:
        return refits.refit(docked, design)

    def sale_price(self, docked: Docked[Ship], is_prize: bool) -> int:
        return refits.sale_price(docked, is_prize)

    def earnings(self, seen: Battle, result: BattleResult, ours: set[str]) -> list[Line]:
        return list(rewards.earnings(seen, result, ours, partial(self.holder, seen, result)))


def _missed(ship: Ship, marks: Marks, today: int) -> int:
    """Other sides are taken to look after their own ships."""
    return 0 if ship.is_npc else calendar.missed_maintenance(marks, today)


def _harm(ship: Ship) -> Iterator[str]:
    for choice in jobs.named_systems(ship):
        if choice.value.condition is not Condition.WORKING:
            yield f"{choice.name} {choice.value.condition}"
        elif choice.value.jury_rigged:
            yield f"{choice.name} jury-rigged"
    if ship.drive < ship.max_drive:
        yield "drive destroyed" if ship.drive < 0 else f"drive {ship.drive}/{ship.max_drive}"


def _shortages(ship: Ship, as_new: Ship) -> Iterator[str]:
    for choice, missing in jobs.missing_rounds(ship, as_new):
        left = choice.value.charges or 0
        yield f"{choice.name} ammo {left}/{left + missing}"
    if ship.aboard < as_new.aboard:
        yield f"{as_new.aboard - ship.aboard:,} crew short"
    if ship.troops < as_new.troops:
        yield f"{counted(as_new.troops - ship.troops, 'platoon')} short"
    if ship.cargo < as_new.cargo:
        yield f"{counted(as_new.cargo - ship.cargo, 'ton')} of cargo lost"


def _neglect(ship: Ship, marks: Marks, today: int) -> Iterator[str]:
    if injured := calendar.injured(marks, today):
        yield f"{injured:,} injured until day {calendar.all_well_on(marks):,}"
    if jobs.needs_fuel(ship, marks):
        yield "no fuel to leave the system"
    if missed := _missed(ship, marks, today):
        risk = "; the GM rolls each month for a breakdown, at 10%" if missed >= _MISSED_BEFORE_BREAKDOWNS else ""
        yield f"maintenance overdue (−{missed} to checks and attacks{risk})"
