"""The shape of a campaign's export, and writing one from a person's view.

It is one JSON document. Its first line has the campaign, and each pack and each entry has a line to itself, so that a
long one can be written and read a line at a time.
"""

import hashlib
import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from voidpost_rules.campaigns.commands import is_gm
from voidpost_rules.campaigns.ledger import Entry
from voidpost_rules.campaigns.references import with_characters
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.campaigns.views import visible_campaign, visible_entries
from voidpost_rules.packs import Pack
from voidpost_rules.registry import rule_set_of
from voidpost_rules.upgrades import FORMAT

PACKS_OPEN, LEDGER_OPENS, CLOSE = b',"packs":[', b'],"ledger":[', b"]}"
MAX_LEDGER = 100_000
MAX_FILE = 64 * 2**20
"""In bytes, unpacked."""
_BARE_ID = re.compile(rb"[0-9]{17,20}")

Clean = Callable[[bytes], bytes]
"""Replaces Discord's mentions and links in JSON with words."""


class CampaignOrigin(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the campaign was played. The file names no Discord user: the bot looks its people up there."""

    channel: Annotated[str, Meta(pattern=r"^[0-9]{1,19}\Z")]
    """Digits by which the bot knows the channel again. They are not its id."""
    campaign: Annotated[int, Meta(ge=0, le=2**53)]
    """Its `alias`."""


class CampaignExport(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """Its parts are plain data here, since they may need upgrading."""

    voidpost_campaign: int
    """The format of its ledger."""
    whole: bool
    """The export is a GM's. Anyone else's lacks what they could not see."""
    origin: CampaignOrigin
    campaign: dict[str, Any]
    packs: list[Any]
    ledger: list[Any]


class DatedEntry(Struct, frozen=True, forbid_unknown_fields=True):
    at: Annotated[int, Meta(ge=0, le=2**33)]
    entry: Any


def character_alias(character: int) -> int:
    """A number that stands for a character in a file, since their own id is one of Discord's."""
    return character and 1 + int.from_bytes(hashlib.sha256(str(character).encode()).digest()[:4]) % 10**9


def portable(campaign: Campaign) -> Campaign:
    """A copy without all that means something only to this bot on this server.

    A tour becomes an ordinary campaign, or its crew could read its missions and fly one again.
    """
    campaign = campaign.copy()
    for member in campaign.members:
        member.user = 0
    for chapter in campaign.chapters.values():
        chapter.battle = 0
    for vessel in campaign.ships.values():
        vessel.ship = replace(vessel.ship, art="")
        if campaign.tour:
            # A tour pays no wages, so none are owed for its days.
            vessel.paid_until = campaign.today
    return replace(campaign, key="", revision=0, tour=None)


class CampaignWriter:
    """A file is the `head`, the `entries` of the whole ledger in order, and the `tail`."""

    def __init__(self, campaign: Campaign, user: int, clean: Clean) -> None:
        self._campaign, self._user, self._clean = campaign, user, clean
        self._numbers: dict[int, int] = {}
        """Entries are numbered afresh, since a gap would show where a secret one is."""

    def head(self, origin: CampaignOrigin, packs: Iterable[Pack]) -> bytes:
        """Of the server's packs, it takes those that are for the campaign's rules."""
        seen = with_characters(portable(visible_campaign(self._campaign, self._user)), character_alias)
        export = CampaignExport(FORMAT, is_gm(self._campaign, self._user), origin, msgspec.to_builtins(seen), [], [])
        own = (b"\n" + self._encoded(pack) for pack in packs if rule_set_of(seen.rules).id in pack.overlays)
        return self._encoded(export).rpartition(PACKS_OPEN)[0] + PACKS_OPEN + b",".join(own) + b"\n" + LEDGER_OPENS

    def entries(self, dated: list[tuple[float, Entry]]) -> bytes:
        times = {entry.number: int(at) for at, entry in dated}
        lines = []
        for entry in visible_entries(self._campaign, [entry for _, entry in dated], self._user):
            number = self._numbers[entry.number] = len(self._numbers) + 1
            undoes = [self._numbers[earlier] for earlier in entry.undoes if earlier in self._numbers]
            line = DatedEntry(times[entry.number], replace(entry, number=number, undoes=undoes, battle=0))
            lines.append((b",\n" if number > 1 else b"\n") + self._encoded(line))
        return b"".join(lines)

    def tail(self) -> bytes:
        return b"\n" + CLOSE + b"\n"

    def _encoded(self, value: object) -> bytes:
        return _BARE_ID.sub(b"0", self._clean(msgspec.json.encode(value)))
