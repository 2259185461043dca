"""Checks every roll of an ended battle against the hashes that were posted before the dice were rolled."""

from dataclasses import dataclass, field

from voidpost_rules.core.battle import Phase
from voidpost_rules.core.dice import MAX_DICE, MAX_SIDES, KeyedDice, Roll, decrypt, seal
from voidpost_rules.core.events import Ended, Event, Sealed, rolls
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.documents import shaped
from voidpost_rules.exports.document import Export, Passage, digest


@dataclass
class Verdict:
    sound: dict[str, int] = field(default_factory=dict)
    """How many rolls were found true under each seal. A reopened battle has a seal for each time."""
    faults: list[str] = field(default_factory=list)


def verify(export: Export) -> Verdict:
    """Rolls that were undone are checked like the rest."""
    if export.battle.get("phase") != Phase.ENDED:
        raise Refusal("That battle has not ended, so the secret of its dice is not out. Export it again when it has.")
    events = [event for passage in shaped(export.log, list[Passage], "log", strict=True) for event in passage.events]
    secrets = _secrets([event for event in events if isinstance(event, Sealed | Ended)])
    verdict, current = Verdict(), None
    for event in events:
        if isinstance(event, Sealed):
            current = event.seal
            verdict.sound.setdefault(current, 0)
        for roll in rolls(event):
            if current is None:
                verdict.faults.append(f"{_named(event, roll)} was rolled before any hash was posted.")
            elif current in secrets and (fault := _fault(roll, secrets[current])):
                verdict.faults.append(f"{_named(event, roll)} {fault}.")
            elif current in secrets:
                verdict.sound[current] += 1
    verdict.faults += [f"No secret in the file has the hash {h[:64]!r}." for h in verdict.sound if h not in secrets]
    if not secrets:
        verdict.faults.append("The log does not reach the end of the battle.")
    if not verdict.faults and digest(export.log) != export.log_digest:
        verdict.faults.append("The dice shown are true, but the log was changed after it was exported.")
    return verdict


def _secrets(events: list[Sealed | Ended]) -> dict[str, str]:
    """By their hashes. An ending publishes one, and that opens any which it replaced after a restore."""
    secrets = {}
    for event in reversed(events):
        if isinstance(event, Ended):
            secrets[seal(event.secret)] = event.secret
        elif event.previous and event.seal in secrets:
            previous = decrypt(event.previous, secrets[event.seal])
            secrets[seal(previous)] = previous
    return secrets


def _named(event: Event, roll: Roll) -> str:
    """With `repr`, so that a name cannot send control codes to a terminal."""
    return f"Roll {roll.key[:80]!r}" + (f" of {event.who.name[:40]!r}" if event.who else "")


def _fault(roll: Roll, secret: str) -> str:
    count, sides = roll.formula[:2]
    if not (0 < count <= MAX_DICE and 0 < sides <= MAX_SIDES):
        return "has dice that do not exist"
    true = KeyedDice(secret).faces(roll.key, count, sides)
    return "" if roll.faces == true else f"shows {roll.faces[:MAX_DICE]}, but its {count}d{sides} rolled {true}"
