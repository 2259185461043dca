"""What a rule set declares if its campaigns are runs of hosted events, for which players sign up in their own ships."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import U


class SignUpRules(ABC, Generic[U]):
    hulls: Sequence[str]
    """The stock ships that a player may take as their own."""
    fillers: Sequence[str]
    """The hulls of the NPC ships that balance the sides, the largest first."""
    restricted: str
    """What a ban keeps out, as a plural noun."""

    @abstractmethod
    def may_own(self, ship: U) -> bool:
        """Whether it could be a player's own."""

    def owner(self, ship: U) -> int | None:
        """The person whose own ship it is."""
        return ship.owned_by if self.may_own(ship) else None

    @abstractmethod
    def is_restricted(self, ship: U) -> bool:
        """An owner who is banned cannot bring it, and any owner can lose it as a prize."""

    @abstractmethod
    def incurs_ban(self, ship: U) -> bool:
        """What has become of it bans its owner."""

    @abstractmethod
    def is_asset(self, ship: U) -> bool:
        """A ship that is nobody's own, and new to the campaign, joins its side's standing fleet."""

    @abstractmethod
    def mended_hp(self, ship: U) -> int:
        """What a standing ship that has just fought has at the next event."""

    @abstractmethod
    def strength(self, seen: Battle, ships: Sequence[U], foes: Sequence[U]) -> float:
        """Of the ships together, against such foes. All of them are from the view `seen`."""
