"""Someone at a battle's table: who they are, whom they play, and how they stand with the rest."""

import zlib

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.state.record import Record

MAX_VETOES = 50


class Person(Record):
    """Someone at the table. All else refers to them by `id`, so this is the one place that holds who they are."""

    id: int
    user: int
    name: str
    """What posts call them: their character's name, or else their own."""
    gm: bool = False
    only_named: bool = False
    """Someone else has made them a GM, and they have yet to give a GM's command."""
    sheet: dict[str, int] | None = None
    """Their traits, as the game declares them; None until they fill in a sheet."""
    has_rolled: bool = False
    spent: list[str] = []
    """Their once-a-battle abilities that are used up."""
    accepted: bool = True
    """They have agreed to the stakes as these now stand."""
    away: bool = False
    deputy: int | None = None
    excused: bool = False
    """They are away by their own word, and not for a missed deadline."""
    orders: int = 0
    """How many orders they have given."""
    side: str = ""
    """The last side whose secrets they shared."""
    barred: list[tuple[int, str]] = []
    """The unit and role of each seat that the GM has taken from them."""
    say: str = ""
    """Prose that they have attached, which goes with their next order."""
    stranded: bool = False
    """They lost their last seat by no choice of their own, so the battle's end still concerns them."""
    sidelined: bool = False
    """Their last turn opened with no action for them, and they have not kept a lookout since."""
    looked_out: int = 0
    """The last round in which they kept a lookout."""
    account_name: str = ""
    """Their own name, while they go by a character's."""
    character: int = 0
    """Which of their characters they play; 0 is themself."""
    portrait: str = ""
    """An image's key."""
    vetoes: list[str] = []
    """Checksums of their names and images that the GM has removed."""

    @property
    def own_name(self) -> str:
        return self.account_name or self.name

    def go_by(self, name: str) -> None:
        """With no name, they go by their own."""
        own = self.own_name
        self.name = name or own
        self.account_name = own if name else ""

    def come_back(self) -> None:
        self.away = False
        self.deputy = None

    def veto(self, text: str) -> None:
        self.vetoes = [*self.vetoes, _checksum(text)][-MAX_VETOES:]

    def is_vetoed(self, text: str) -> bool:
        return _checksum(text) in self.vetoes

    def take_identity(self, other: "Person") -> None:
        """Copies from `other` everything that says who a person is."""
        self.user, self.name, self.account_name = other.user, other.name, other.account_name
        self.character, self.portrait, self.vetoes = other.character, other.portrait, other.vetoes


def _checksum(text: str) -> str:
    return f"{zlib.crc32(fold(text).encode()):08x}"
