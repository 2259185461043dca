"""What lasts from one Intrepid event to the next: players' own ships, factions' assets, and claimed hulks."""

from collections.abc import Sequence

from voidpost_rules.core.flow.results import BattleResult
from voidpost_rules.core.plugin.sign_ups import SignUpRules
from voidpost_rules.core.plugin.upkeep import Marks, Upkeep
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Status
from voidpost_rules.intrepid.mechanics.crafts import Craft, HullClass, Owner
from voidpost_rules.intrepid.mechanics.strength import strength


class IntrepidSignUps(SignUpRules[Craft]):
    hulls = ("fighter", "gunship", "light freighter", "corvette")
    fillers = ("cruiser", "frigate", "corvette", "fighter")
    restricted = "corvettes"

    def may_own(self, ship: Craft) -> bool:
        return ship.is_subcapital or self.is_restricted(ship)

    def owner(self, ship: Craft) -> int | None:
        """The GM can also declare a corvette a player's own, which makes it its first pilot's."""
        if ship.owned_by is None and self.is_restricted(ship) and ship.ownership is Owner.PLAYER:
            return ship.pilot.player if ship.proprietor is None else ship.proprietor
        return super().owner(ship)

    def is_restricted(self, ship: Craft) -> bool:
        return ship.hull_class is HullClass.CORVETTE

    def incurs_ban(self, ship: Craft) -> bool:
        return ship.is_forfeit

    def is_asset(self, ship: Craft) -> bool:
        """Any ship that the GM declares a faction's, and any capital ship that players run (R15, R23)."""
        return ship.tracked and (ship.owner is Owner.FACTION or (ship.is_capital and ship.ownership is Owner.FACTION))

    def mended_hp(self, ship: Craft) -> int:
        """A capital ship's crew repairs as much as it could in battle (R38)."""
        return max(ship.hp, ship.repair_limit) if ship.is_capital else ship.max_hp

    def strength(self, seen: Battle, ships: Sequence[Craft], foes: Sequence[Craft]) -> float:
        return strength(seen, ships, foes)


class IntrepidUpkeep(Upkeep[Craft]):
    sign_ups = IntrepidSignUps()

    def holder(self, battle: Battle, result: BattleResult, ship: Craft) -> str | None:
        """A hulk stays its side's unless an enemy holds the field (R24), which the GM may rule on."""
        if ship.status is not Status.HULK:
            return super().holder(battle, result, ship)
        is_claimed = ship.salvor and ship.salvor not in battle.allied(ship.side) and not ship.hidden
        return ship.salvor if is_claimed else ship.side

    def come_home(self, ship: Craft, marks: Marks, today: int) -> None:
        """Its flight has disbanded."""
        ship.temporary_hp = 0
