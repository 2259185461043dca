"""How an Intrepid ship is shown: its figures, faults, prompts and badges."""

from voidpost_rules.core.boarding.ruleset import ship_conditions, ship_prompts
from voidpost_rules.core.game import Badge, BadgeShape, Fault, UnitRules
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.intrepid.actions import rescue
from voidpost_rules.intrepid.fields import list_masteries
from voidpost_rules.intrepid.mechanics import masteries
from voidpost_rules.intrepid.mechanics.catalogue import CATALOGUE
from voidpost_rules.intrepid.mechanics.crafts import BASE_DC, FLIGHT, Craft
from voidpost_rules.intrepid.mechanics.gunnery import dc_of
from voidpost_rules.intrepid.mechanics.masteries import Operator, crew_masteries
from voidpost_rules.intrepid.mechanics.outfitting import build, list_weapons
from voidpost_rules.intrepid.story import STORY
from voidpost_rules.intrepid.wording import WORDING

SHIELDS = Badge(BadgeShape.SHIELDS, lambda _, craft: craft.shields is None and not craft.is_pod)
WINGMEN = Badge(BadgeShape.ESCORTS, lambda _, craft: craft.temporary_hp, "wingmen", "1 wingman", "{} wingmen")


class IntrepidDisplay(UnitRules[Craft]):
    wording = WORDING
    story = STORY
    badge_kinds = (SHIELDS, WINGMEN)

    def figures(self, battle: Battle, unit: Craft) -> list[str]:
        attack = Operator.at(battle, unit, unit.pilot).flying_bonus
        lines = [f"{unit.hull_class.capitalize()}: attack {attack:+}, hit on {dc_of(battle, unit)}+"]
        lines[0] += f"; {self.handling(battle, unit)}"
        lines += list_weapons(unit.weapons, unit.overlay)
        uses_crew = any(not Operator.at(battle, unit, seat).has_sheet for seat in unit.seats)
        if uses_crew and (ranks := {name: n for name, n in crew_masteries(unit).items() if n}):
            lines.append(f"NPC crew: {list_masteries(ranks)}")
        specials = {
            "Stops enemies jumping away until it is below half HP": unit.interdicts,
            "Can destroy a player's ship from full HP": unit.one_shot,
            "Can fire on pods": unit.hunts_pods,
            f"Boarding pods, range {unit.boarding_pods}": unit.boarding_pods,
        }
        return lines + [words for words, has in specials.items() if has]

    def conceal(self, unit: Craft) -> None:
        stock = build(unit.hull if unit.hull in CATALOGUE.with_overlay(unit.overlay).hulls else "fighter", unit.overlay)
        unit.weapons, unit.least_move, unit.most_move = stock.weapons, stock.least_move, stock.most_move
        unit.turn, unit.gunners = stock.turn, stock.gunners
        unit.dc = BASE_DC
        unit.masteries = {masteries.Mastery.PILOTING.id: 0}
        unit.strikes, unit.wing = [], []
        unit.shields = unit.owner = unit.proprietor = unit.total_loss = None
        unit.one_shot = False
        unit.boarding_pods = 0
        unit.flight_size = FLIGHT
        unit.trances = []
        unit.hunts_pods = unit.full_repairs = False
        unit.rerolls = True
        # Any pilot can tell whether a jump is blocked, and the HP that decide it are about to be rounded.
        unit.interdicts = unit.is_interdicting

    def faults(self, battle: Battle, unit: Craft) -> list[Fault]:
        return [Fault("shields", "down")] if unit.shields_down and unit.shields != 0 else []

    def conditions(self, battle: Battle, unit: Craft) -> list[str]:
        if leader := battle.unit(unit.merged_into):
            return [f"merged into {leader.name}'s flight"]
        found = {"leads a flight": unit.temporary_hp, "awaits rescue": unit.is_pod and unit.players}
        states = [*map(str, self.faults(battle, unit)), *(words for words, holds in found.items() if holds)]
        return (states if unit.afloat else []) + ship_conditions(unit)

    def prompts(self, battle: Battle, unit: Craft) -> list[str]:
        return [rescue.prompt(battle, unit)] if unit.is_pod else ship_prompts(unit)

    def losses(self, unit: Craft) -> list[str]:
        return [f"its wingman {name}" for name in unit.wingmen_lost]
