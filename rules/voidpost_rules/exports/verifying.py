"""Checks every roll of an ended battle against the hashes that were posted before the dice were rolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from types import GenericAlias
from typing import IO, Any

from voidpost_rules.core.basics.dice import MAX_DICE, MAX_SIDES, KeyedDice, Roll, decrypt, seal
from voidpost_rules.core.basics.documents import fault_in_words, shaped
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Ended, Event, Sealed, rolls
from voidpost_rules.exports.document import Export, ExportedEntry, LogDigest
from voidpost_rules.exports.reading import NamedExport, check_parts, read_log
from voidpost_rules.snapshots import event_type
from voidpost_rules.upgrades import Unreadable, upgrade_events

MOST_FAULTS = 20
MOST_SEALS = 10_000


@dataclass
class Verdict:
    sound: dict[str, int] = field(default_factory=dict)
    """How many rolls were found true under each seal. A reopened battle has a seal for each time."""
    faults: list[str] = field(default_factory=list)
    """The first `MOST_FAULTS`."""
    more_faults: int = 0
    whole: bool = True
    """The export is a GM's, so it holds every roll."""

    def add_fault(self, fault: str) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(fault)
        else:
            self.more_faults += 1


def verify(files: Sequence[tuple[str, IO[bytes]]]) -> Verdict:
    """Takes the export's parts, each with its name. Rolls that were undone are checked like the rest.

    The log is read twice, because a secret comes after the rolls that it made.
    """
    seals: list[Sealed | Ended] = []

    def note_seal(event: Event) -> None:
        if isinstance(event, Sealed | Ended):
            seals.append(event)
        if len(seals) > MOST_SEALS:
            raise Malformed("That log has far more hashes and secrets than any battle.")

    parts = []
    is_intact = True
    for name, file in files:
        digest = LogDigest()
        try:
            parts.append(NamedExport(name, _read_events(file, note_seal, digest)))
        except Malformed as error:
            raise Malformed(f"{name}: {error}" if len(files) > 1 else str(error)) from None
        is_intact &= digest.hexdigest() == parts[-1].export.log_digest
    check_parts(parts)
    if parts[0].export.battle.get("phase") != Phase.ENDED:
        raise Refusal("That battle has not ended, so the secret of its dice is not out. Export it again when it has.")
    first_seal = next((event.seal for event in seals if isinstance(event, Sealed)), None)
    verdict = _check_rolls([file for _, file in files], _secrets(seals), first_seal)
    verdict.whole = parts[0].export.whole
    if not (verdict.faults or is_intact):
        verdict.add_fault("The dice shown are true, but the log was changed after it was exported.")
    return verdict


def _read_events(file: IO[bytes], take: Callable[[Event], None], digest: LogDigest | None = None) -> Export:
    numbers = count(1)

    def take_entry(data: object, version: int) -> None:
        # The digest is of the entry as it was written, and upgrading changes it.
        if digest:
            digest.add(data)
        for event in _events(data, version, f"log #{next(numbers)}"):
            take(event)

    return read_log(file, take_entry)


def _check_rolls(files: list[IO[bytes]], secrets: dict[str, str], first_seal: str | None) -> Verdict:
    """Older battles rolled for wrecks in set-up, which is round 0. Those dice came from the first secret."""
    verdict = Verdict()
    current: str | None = None

    def check(event: Event) -> None:
        nonlocal current
        if isinstance(event, Sealed):
            current = event.seal
            verdict.sound.setdefault(current, 0)
        for roll in rolls(event):
            posted = current or (first_seal if roll.key.startswith("0/") else None)
            if posted is None:
                verdict.add_fault(f"{_roll_name(event, roll)} was rolled before any hash was posted.")
            elif posted in secrets and (fault := _fault(roll, secrets[posted])):
                verdict.add_fault(f"{_roll_name(event, roll)} {fault}.")
            elif posted in secrets:
                verdict.sound[posted] = verdict.sound.get(posted, 0) + 1

    for file in files:
        _read_events(file, check)
    for posted in verdict.sound:
        if posted not in secrets:
            verdict.add_fault(f"No secret in the file has the hash {posted[:64]!r}.")
    if not secrets:
        verdict.add_fault("The log does not reach the end of the battle.")
    return verdict


def _secrets(events: list[Sealed | Ended]) -> dict[str, str]:
    """The dice's secrets by their hashes. An ending publishes the last, which decrypts any that a restore replaced."""
    secrets = {}
    for event in reversed(events):
        if isinstance(event, Ended):
            secrets[seal(event.secret)] = event.secret
        elif event.previous and event.seal in secrets:
            previous = decrypt(event.previous, secrets[event.seal])
            secrets[seal(previous)] = previous
    return secrets


def _roll_name(event: Event, roll: Roll) -> str:
    """With `repr`, so that a name cannot send control codes to a terminal."""
    return f"Roll {roll.key[:80]!r}" + (f" of {event.who.name[:40]!r}" if event.who else "")


def _fault(roll: Roll, secret: str) -> str:
    count, sides = roll.formula[:2]
    if not (0 < count <= MAX_DICE and 0 < sides <= MAX_SIDES):
        return "has dice that do not exist"
    true = KeyedDice(secret).faces(roll.key, count, sides)
    return "" if roll.faces == true else f"shows {roll.faces[:MAX_DICE]}, but its {count}d{sides} rolled {true}"


def _events(entry: object, version: int, place: str) -> list[Event]:
    try:
        events = upgrade_events(shaped(entry, ExportedEntry, place, strict=True).events, version)
    except Unreadable as error:
        raise Malformed(fault_in_words(str(error).rstrip("."), place)) from None
    kind: Any = GenericAlias(list, event_type())
    return list(shaped(events, kind, f"{place}.events", strict=True))
