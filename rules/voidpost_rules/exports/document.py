"""The export's shape, and writing one from a person's view."""

import hashlib
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from voidpost_rules.core.basics.documents import parse_json, shaped
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.state.battle import Battle, Side
from voidpost_rules.core.state.events import Event, SetUpChanged
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.stances import Stance
from voidpost_rules.core.state.units import Unit
from voidpost_rules.core.views import Audience, visible_battle, visible_events
from voidpost_rules.registry import GAMES
from voidpost_rules.upgrades import FORMAT

CAMPAIGN_KEY = "voidpost-campaign"
"""The first key of a campaign's export."""
A_CAMPAIGN = "That is a campaign's export, and not a battle's. Give it to /campaign load."


class BattleOrigin(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the battle was fought. The file names no Discord user: the bot looks the players up there."""

    channel: Annotated[str, Meta(pattern=r"^[0-9]{1,19}\Z")]
    """Digits by which the bot knows the channel again. They are not its id."""
    battle: Annotated[int, Meta(ge=0, le=2**53)]


class ExportedEntry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The events of one command."""

    at: int
    events: list[Any]
    """Events when it is written. When it is read they are plain data, which may need upgrading."""
    undone: bool = False


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a file stands in an export that needs several. Each has the whole battle, and a stretch of the log."""

    number: Annotated[int, Meta(ge=1, le=9999)]
    last: bool
    previous: str
    """The `log-digest` of the part before."""


class Export(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    """The battle and the log stay plain data here: loading needs only the one, and verifying only the other."""

    voidpost_export: int
    """The format of the events in its log."""
    whole: bool
    """The export is a GM's. A player's lacks whatever they could not see."""
    origin: BattleOrigin
    battle: dict[str, Any]
    log: list[Any]
    log_digest: str
    part: Part | None = None


class LogDigest:
    """The SHA-256 of a log as compact JSON with sorted keys, taken an entry at a time."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256(b"[")
        self.count = 0

    def add(self, entry: object) -> None:
        if self.count:
            self._hash.update(b",")
        self._hash.update(msgspec.json.encode(entry, order="sorted"))
        self.count += 1

    def hexdigest(self) -> str:
        closed = self._hash.copy()
        closed.update(b"]")
        return closed.hexdigest()


def export_without_log(battle: Battle, audience: Audience, origin: BattleOrigin) -> Export:
    known = msgspec.to_builtins(_exported_battle(battle, audience))
    return Export(voidpost_export=FORMAT, whole=audience.gm, origin=origin, battle=known, log=[], log_digest="")


def visible_entry(entry: ExportedEntry, audience: Audience) -> ExportedEntry:
    return replace(entry, events=_exported_events(entry.events, audience))


def _exported_events(events: list[Event], audience: Audience) -> list[Event]:
    """Leaves out `SetUpChanged`, which would give away that something hidden was added."""
    return [event for event in visible_events(events, audience) if not isinstance(event, SetUpChanged)]


def _exported_battle(battle: Battle, audience: Audience) -> Battle:
    """The audience's view, without the traces of hidden things that no screen shows but a file would."""
    seen = visible_battle(GAMES[battle.game], battle, audience)
    seen.units = [replace(unit, former_callsigns=[]) for unit in seen.units]
    people = [replace(person, user=0, character=0, vetoes=[]) for person in seen.people]
    if audience.gm:
        return replace(seen, people=people)
    ids = {None, *(unit.id for unit in seen.units)}

    def stance(whole: Stance | None) -> Stance | None:
        return whole if whole and whole.other in ids else None

    def team(side: Side) -> str:
        return next(other.name for other in seen.sides if other.team == side.team)

    def seats(unit: Unit) -> list[Seat]:
        """Blanks the order counts and progress of another side's seats, which would give away its kept orders."""
        if unit.side in audience.sides:
            return unit.seats
        blank = [replace(seat, orders=0) for seat in unit.seats]
        return [replace(seat, progress=Progress.OPEN) if seat.player is None else seat for seat in blank]

    def without_private_fields(person: Person) -> Person:
        return replace(person, sheet=None, orders=0, side="", barred=[], say="")

    return replace(
        seen,
        heard_round=0,
        units_added=0,
        serial=max([seen.turn_id, *(card.id for card in seen.cards)]),
        people=[person if person.id == audience.person else without_private_fields(person) for person in people],
        sides=[replace(side, team=team(side), stance=stance(side.stance)) for side in seen.sides],
        units=[replace(unit, stance=stance(unit.stance), seats=seats(unit)) for unit in seen.units],
        cards=[card for card in seen.cards if card.other in ids],
        undoable_by=None,
    )


def read_export(text: str) -> Export:
    data = parse_json(text)
    if isinstance(data, dict) and CAMPAIGN_KEY in data:
        raise Malformed(A_CAMPAIGN)
    if not isinstance(data, dict) or "voidpost-export" not in data:
        raise Malformed("That JSON file does not come from /battle export. For a ship from Foundry, use /ship import.")
    if data["voidpost-export"] not in range(1, FORMAT + 1):
        raise Malformed(f"In voidpost-export: this release reads versions 1 to {FORMAT}, and the file has another.")
    return shaped(data, Export)
