"""How a Stars Without Number ship is shown: its figures, faults, prompts and badges."""

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.boarding.ruleset import ship_conditions, ship_prompts
from voidpost_rules.core.game import Badge, BadgeShape, Fault, Threat, UnitRules
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.swn.actions import answers, crisis
from voidpost_rules.swn.mechanics import budget, crisis_text, damage, outfitting
from voidpost_rules.swn.mechanics.catalogue import BOOK
from voidpost_rules.swn.mechanics.ships import CLEAR, Condition, Policy, Ship, Weapon
from voidpost_rules.swn.mechanics.trades import can_trade, is_heavy
from voidpost_rules.swn.story import STORY
from voidpost_rules.swn.wording import WORDING

_BOOK_WEAPONS = {name: model.weapon() for name, model in BOOK.weapons.items()}


def _escape_points(battle: Battle, ship: Ship) -> int:
    """Its lead over the closest pursuer."""
    if not ship.escape:
        return 0
    return min((ship.escape.get(foe.id, 0) for foe in battle.foes(ship)), default=CLEAR)


CRISES = Badge(BadgeShape.WARNING, lambda _, ship: len(ship.crises), "crisis", "1 crisis", "{} crises")
ESCAPE = Badge(BadgeShape.LEAD, _escape_points, "Escape points", "Escape 1", "Escape {}")


class SwnDisplay(UnitRules[Ship]):
    wording = WORDING
    story = STORY
    badge_kinds = (CRISES, ESCAPE)

    def figures(self, battle: Battle, unit: Ship) -> list[str]:
        engines = "no drive" if unit.speed is None else f"Speed {unit.speed_now}, drive {max(0, unit.drive)}"
        lines = [f"AC {unit.ac}, Armor {unit.armor_now}, {engines}"]
        if battle.size:
            lines[0] += f"; {self.handling(battle, unit)}"
        for choice in unit.named_weapons():
            weapon, name = choice.value, choice.name
            reach = f"; {unit.reach(weapon)}" if battle.size and not (weapon.range and weapon.arc) else ""
            lines.append(f"{name}: {', '.join(outfitting.weapon_details(weapon))}{reach}")
        if unit.defenses or unit.fittings:
            lines.append(outfitting.list_fittings(unit.defenses + unit.fittings))
        tier = f"{unit.crew.capitalize()} crew, {budget.npc_allowance(battle, unit)}" if unit.is_npc else "NPC crew"
        return [*lines, f"{tier}: skill {unit.skill:+}, hit {unit.hit:+}"]

    def conceal(self, unit: Ship) -> None:
        unit.ac = 14
        unit.armor = 5
        unit.skill = 1
        unit.hit = 3
        unit.speed = None if unit.speed is None else 2
        unit.drive = min(unit.drive, 1)
        unit.max_drive = unit.aboard = 1
        unit.points = unit.cargo = 0
        unit.policy = None
        unit.defenses, unit.fittings, unit.hits, unit.trades = [], [], [], []
        unit.dead = unit.injured = unit.in_sickbay = unit.cargo_lost = unit.repairs_tried = 0
        unit.complement = 1
        unit.gun_points = 0
        unknown = Weapon(name="", damage=Formula(2 + unit.hull_class.rank, 6), ap=10)
        for weapon in unit.weapons:
            # Its name is in plain sight, so the book's figures for that name are a fair guess.
            usual = _BOOK_WEAPONS.get(weapon.name, unknown)
            weapon.charges = weapon.hit = None
            weapon.ap = usual.ap
            weapon.damage = weapon.damage and usual.damage
            weapon.jury_rigged = False

    def faults(self, battle: Battle, unit: Ship) -> list[Fault]:
        found = [Fault(crisis.name, crisis_text.deadline(battle, unit, crisis), urgent=True) for crisis in unit.crises]
        systems = ((choice.name, choice.value) for choice in unit.systems())
        found += [Fault(name, s.condition) for name, s in systems if s and s.condition is not Condition.WORKING]
        if unit.drive < unit.max_drive:
            found.append(Fault("drive", "destroyed" if unit.drive < 0 else "damaged"))
        return found

    def conditions(self, battle: Battle, unit: Ship) -> list[str]:
        found = list(map(str, self.faults(battle, unit)))
        if unit.setbacks:
            found.append(f"loses {budget.points_text(sum(unit.setbacks.values()), unit.on_points)} next turn")
        for points in range(CLEAR, 0, -1) if unit.escape else ():
            if behind := [other.name for other in battle.fellows(unit) if unit.escape.get(other.id) == points]:
                found.append(f"Escape {points} of {CLEAR} from {listed(behind, 'and', 4)}")
        if unit.steady and not unit.on_points:
            found.append("keeping it together")
        return found + ship_conditions(unit) if unit.afloat else []

    def prompts(self, battle: Battle, unit: Ship) -> list[str]:
        found = [crisis_text.warning(unit, ongoing) for ongoing in unit.crises[:3]]
        heavy = [hit for hit in unit.hits if can_trade(unit, hit) and is_heavy(unit, hit)]
        if heavy and unit.trade_policy is not Policy.NEVER:
            hit = crisis.hit_choices(unit, heavy)[0].name
            found.append(f"A heavy hit ({hit}) can be traded for a random crisis, until anyone aboard gives an order.")
        return found + ship_prompts(unit)

    def threats(self, battle: Battle) -> list[Threat]:
        return answers.announced(battle)

    def losses(self, unit: Ship) -> list[str]:
        found = (
            unit.dead and f"{unit.dead} crew (dead or crippled)",
            unit.injured and f"{unit.injured} crew (for a week)",
            unit.cargo_lost and f"{unit.cargo_lost}% of its cargo",
            unit.fuel_lost and "its fuel",
        )
        wrecked = [choice.name for choice in unit.systems() if unit.afloat and damage.is_destroyed(unit, choice.key)]
        return [loss for loss in found if isinstance(loss, str)] + [f"its {name}" for name in wrecked]
