"""Joins boarding to the core: the rules of squads, and what every rule set adds to its ships."""

from typing import Any

from voidpost_rules.core.basics.names import Choice, counted, find, whole_number
from voidpost_rules.core.boarding import capture, deck_orders, melee
from voidpost_rules.core.boarding.assault import Attempt, LaunchShuttles
from voidpost_rules.core.boarding.homeward import Return, recall_shuttles
from voidpost_rules.core.boarding.squads import PACE, Squad, deck_of
from voidpost_rules.core.boarding.story import STORY
from voidpost_rules.core.boarding.volunteers import Defend, Follow
from voidpost_rules.core.boarding.wording import WORDING
from voidpost_rules.core.deployment.fields import number_field
from voidpost_rules.core.game import Field, UnitRules
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.roleplay.hails import HAIL
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Unit

_CORRIDORS = (Choice(False, "narrow", "narrow"), Choice(True, "wide", "wide"))


def _get_corridors(ship: Unit) -> str:
    return "wide" if ship.hold.wide_corridors else "narrow"


def _set_corridors(ship: Unit, text: str) -> None:
    ship.hold.wide_corridors = find(_CORRIDORS, text, "kind of corridor").value


def _set_range_inside(ship: Unit, text: str) -> None:
    ship.hold.range_inside = whole_number(text, "The range inside", 0, 8)


SHIP_ACTIONS = (LaunchShuttles(), Attempt(), Return(), Follow(), Defend())
SHIP_FIELDS: tuple[Field[Any], ...] = (
    Field("corridors", "narrow or wide", _get_corridors, _set_corridors),
    Field("range-inside", "Attack range on its deck, 0 to 8", lambda s: str(s.hold.range_inside), _set_range_inside),
)


def ship_conditions(ship: Unit) -> list[str]:
    found = ["boarded"] if ship.hold.boarded else []
    if ship.troops:
        found.append(f"{counted(ship.troops, 'platoon')} aboard")
    return found if ship.afloat else []


def ship_prompts(ship: Unit) -> list[str]:
    return ["Boarders are on your deck. You can leave your seat to fight them."] if ship.hold.boarded else []


def prizes(battle: Battle) -> list[str]:
    """A line of the final report for each captured ship."""
    taken = (ship for ship in battle.units if ship.is_prize and not ship.hidden)
    return [f"{ship.name} was captured from {ship.hold.taken_from} for {ship.side}." for ship in taken]


class SquadRules(UnitRules[Squad]):
    kind = Squad
    wording = WORDING
    story = STORY
    actions = (*deck_orders.ACTIONS, HAIL, PASS)
    cards = (capture.VERDICT, capture.PLAYERS_VERDICT, capture.SCENE)
    fields = (number_field("drill", "Its bonus to attack and defense, when no player leads it", "drill", -5, 10),)
    difficulties = (5, deck_orders.STANDARD, 15)

    def refresh(self, battle: Battle, unit: Squad) -> None:
        unit.advanced = unit.acted = False
        unit.attackers = []

    def left(self, unit: Squad, seat: Seat) -> str:
        return "" if unit.acted else "an attack" if unit.advanced else "a move and an attack"

    def wreck(self, ctx: CommandContext, unit: Squad) -> None:
        melee.fall(ctx, unit)

    def figures(self, battle: Battle, unit: Squad) -> list[str]:
        skill = unit.skill.amount
        return [f"Attack {skill:+}, hit on {melee.DC + skill}+, walks 0–{PACE}"]

    def conceal(self, unit: Squad) -> None:
        unit.prowess = None
        unit.drill = 0

    def conditions(self, battle: Battle, unit: Squad) -> list[str]:
        deck = deck_of(battle, battle.unit(unit.host))
        if not (deck and unit.active):
            return []
        place = {deck.airlock: "at the airlock of", deck.bridge: "on the bridge of"}.get(unit.square, "on the deck of")
        return [f"{place} {deck.ship.name}"]

    def briefing(self, battle: Battle, unit: Squad, seat: Seat) -> str:
        if unit.is_at_home:
            return f"Beat the boarders, and keep them off the bridge ({unit.plan.bridge})."
        return f"To take the ship, hold its bridge ({unit.plan.bridge}) for a round, or beat every defender."

    def begin(self, ctx: CommandContext, unit: Squad) -> None:
        for player in unit.players:
            person = ctx.battle.people[player]
            unit.prowess = None if person.sheet is None else ctx.game.space.boarding_rules.prowess(person)

    def settle_effects(self, ctx: CommandContext) -> None:
        capture.settle_effects(ctx)
        recall_shuttles(ctx)


SQUADS = SquadRules()
