"""What a battle puts at risk, and what becomes of its ships afterwards."""

from typing import Generic

from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import U


class StakesRules(Generic[U]):
    def stakes(self, battle: Battle) -> list[str]:
        """What the rules put at risk, for the stakes card. It gets the whole battle, and must name no hidden unit."""
        return []

    def salvage(self, unit: U) -> str | None:
        """What a drifting ship holds for whoever wins the field. None if `aftermath` says who claims it."""
        return ""

    def aftermath(self, battle: Battle) -> list[str]:
        """More lines for the final report. It gets the whole battle, and must name no hidden unit."""
        return []

    def repair(self, unit: U, at_first: U) -> None:
        """Mends and rearms a copy for the hangar, which restores HP itself. `at_first` is the ship as it began."""
