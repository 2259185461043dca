"""Validates an uploaded campaign, which anyone may have edited. As for a battle, one walk bounds every field."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.documents import load_campaign, load_entry
from voidpost_rules.campaigns.files.writing import MAX_LEDGER, Clean, DatedEntry
from voidpost_rules.campaigns.ledger import Entry
from voidpost_rules.campaigns.references import references
from voidpost_rules.campaigns.state import (
    MAX_BAN,
    MAX_BATTLES,
    MAX_CREDITS,
    MAX_DEEDS,
    MAX_SHIPS,
    MAX_STORES,
    Campaign,
    Vessel,
)
from voidpost_rules.core.basics.documents import TOO_DEEP, fault_in_words, shaped
from voidpost_rules.core.basics.names import MAX_NAME, fold, tidy_name
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.catalogue import blaming
from voidpost_rules.core.commands.settings import MAX_ROUNDS
from voidpost_rules.core.deployment.building import checked_overlay
from voidpost_rules.core.deployment.sides import MAX_SIDES, checked_sides
from voidpost_rules.core.flow.seats import MAX_SEATS
from voidpost_rules.core.plugin.upkeep import Docked, Upkeep
from voidpost_rules.core.state.deadlines import DAY
from voidpost_rules.core.state.units import Unit
from voidpost_rules.exports.validation import is_one_line
from voidpost_rules.packs import MAX_ENTRIES, MAX_PACKS, Pack, check_together
from voidpost_rules.registry import GAMES, RULE_SETS
from voidpost_rules.upgrades import Unreadable

_LARGEST = 2**31
_RANGES = {
    **dict.fromkeys(("purse", "balance", "credits", "back_wages"), (-10 * MAX_CREDITS, 10 * MAX_CREDITS)),
    **dict.fromkeys(("marks", "edit", "as_new"), (-_LARGEST, _LARGEST)),
    **dict.fromkeys(("day", "ready_on", "paid_until", "money_since"), (0, 10**8)),
    "bans": (1, MAX_BAN),
    "ban_length": (0, MAX_BAN),
    "number": (1, MAX_LEDGER),
    "rounds": (0, 2 * MAX_ROUNDS),
    "round_limit": (1, 2 * MAX_ROUNDS),
    "deadline": (60, 365 * DAY),
}
"""By the field's name. Any other number is from 0 to `_LARGEST`."""
_NAME = MAX_NAME + 20
_LENGTHS = {
    "name": (1, _NAME),
    **dict.fromkeys(("hull", "fleet", "lost", "unbarred", "winners", "characters"), (0, _NAME)),
    **dict.fromkeys(("edit", "as_new"), (0, 2000)),
    "gained": (0, 2 * _NAME),
    "title": (1, 400),
}
_LONGEST_TEXT = 400
_COUNTS = {
    "ships": MAX_SHIPS,
    "chapters": MAX_BATTLES,
    "stores": MAX_STORES,
    "seats": MAX_SEATS,
    "winners": MAX_SIDES,
    "deeds": MAX_DEEDS,
}
_MOST_ITEMS = 5000


def _require(holds: object, place: str, fault: str) -> None:
    if not holds:
        raise Malformed(f"In {place}: it {fault}.")


def _cleaned(data: object, clean: Clean) -> bytes:
    try:
        return clean(msgspec.json.encode(data))
    except RecursionError:
        raise Malformed(TOO_DEEP) from None


def _check_values(value: object, written: Any, place: str, field: str = "") -> None:
    """`written` is the value as the file has it, which shows any field that reading it has passed over."""
    match value:
        case int():
            least, most = _RANGES.get(field, (0, _LARGEST))
            if not least <= value <= most:
                raise Malformed(f"In {place}: it must be from {least:,} to {most:,}.")
        case str():
            least, most = _LENGTHS.get(field, (0, _LONGEST_TEXT))
            _require(
                least <= len(value.strip()) and len(value) <= most, place, f"must have {least} to {most} characters"
            )
            _require((value.isascii() and value.isprintable()) or is_one_line(value), place, "has control codes")
        case Struct():
            written = written if isinstance(written, dict) else {}
            for name in written.keys() - {*value.__struct_fields__, value.__struct_config__.tag_field}:
                raise Malformed(f"In {place}: there is no field called “{name[:MAX_NAME]}”.")
            # An overlay is checked as its ship is built.
            for name in (name for name in value.__struct_fields__ if name != "overlay"):
                _check_values(getattr(value, name), written.get(name), f"{place}.{name}", name)
        case dict():
            _check_count(len(value), place, field)
            written = written if isinstance(written, dict) else {}
            for number, (key, item) in enumerate(value.items(), 1):
                _check_values(key, None, f"the key of {place} #{number}", "name")
                _check_values(item, written.get(str(key)), f"{place} #{number}", field)
        case tuple() if names := getattr(value, "_fields", None):
            for name, item in zip(names, value, strict=True):
                _check_values(item, None, f"{place}.{name}", name)
        case list() | tuple():
            _check_count(len(value), place, field)
            parts = written if isinstance(written, list) and len(written) == len(value) else [None] * len(value)
            for number, (item, part) in enumerate(zip(value, parts, strict=True), 1):
                _check_values(item, part, f"{place} #{number}", field)


def _check_count(count: int, place: str, field: str) -> None:
    most = _COUNTS.get(field, _MOST_ITEMS)
    what = {"ships": "ships", "chapters": "battles"}.get(field, "entries")
    _require(count <= most, place, f"has {count:,} {what}, and the limit is {most:,}")


def validated_campaign(data: dict[str, Any], clean: Clean) -> Campaign:
    try:
        campaign = load_campaign(_cleaned(data, clean))
    except Unreadable as error:
        raise Malformed(fault_in_words(str(error).rstrip("."), "campaign")) from None
    _require(campaign.tour is None, "campaign.tour", "is in no export, since a tour cannot be moved")
    # An older format may have had fields that are gone.
    _check_values(campaign, data if data["format"] == campaign.format else None, "campaign")
    _require(abs(campaign.purse) <= MAX_CREDITS, "campaign.purse", f"may hold or owe at most {MAX_CREDITS:,}")
    _require(campaign.upkeep.currency or not campaign.money, "campaign.money", f"is not counted in {campaign.game}")
    _require(campaign.port in ("", *campaign.upkeep.ports), "campaign.port", f"does not suit {campaign.game}")
    _check_ids(campaign)
    with blaming("campaign.sides"):
        campaign.sides = campaign.sides and checked_sides(campaign.sides)
    games = [game for game in GAMES.values() if game.space is campaign.rules.space]
    options = {(setting.id, value) for game in games for setting in game.settings for value in setting.values}
    _require(
        campaign.settings.options.items() <= options, "campaign.settings.options", f"does not suit {campaign.game}"
    )
    for vessel in campaign.ships.values():
        with blaming(f"the ship “{vessel.name}”"):
            _check_ship(campaign, vessel)
    return campaign


def _check_ids(campaign: Campaign) -> None:
    members = range(len(campaign.members))
    _require([member.id for member in campaign.members] == list(members), "campaign.members", "is misnumbered")
    for unknown in references(campaign, "member").difference(members):
        raise Malformed(f"In campaign: it refers to member {unknown}, who is not among its members.")
    for number, (key, career) in enumerate(campaign.careers.items(), 1):
        _require(key == career.key, f"campaign.careers #{number}", "is under another's key")
    for number, (key, vessel) in enumerate(campaign.ships.items(), 1):
        is_sound = key == vessel.id and re.fullmatch("[0-9a-f]{8}", key)
        _require(is_sound, f"campaign.ships #{number}.id", "must be its key, of 8 hexadecimal digits")
    for chapter_number, chapter in campaign.chapters.items():
        _require(chapter_number == chapter.number, "campaign.chapters", "is misnumbered")


def _check_ship(campaign: Campaign, vessel: Vessel) -> None:
    """It must be one that the GM could have made with `/ship edit`. Only its rule set knows all that it relies on."""
    game = campaign.rules
    tidy_name(vessel.name)
    if vessel.fleet:
        tidy_name(vessel.fleet)
    if not re.fullmatch(r"([A-Z]{3}[0-9]{0,3})?", vessel.ship.callsign):
        raise Refusal("Its callsign must be like KES or VIP12.")
    try:
        vessel.ship = replace(vessel.ship, overlay=checked_overlay(game, vessel.ship.overlay))
        docked = port.dock(campaign, vessel)
        if docked.ship.hull != vessel.ship.hull:
            raise Refusal(f"There is no hull called “{vessel.ship.hull}”.")
        _trial_run(campaign.upkeep, docked)
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("Its parts do not fit together.") from error


def _trial_run(upkeep: Upkeep[Unit], docked: Docked[Unit]) -> None:
    """The ship is described, priced, set out and repaired."""
    upkeep.defects(docked.ship, docked.as_new, docked.marks, docked.today)
    upkeep.remarks(docked)
    upkeep.sale_price(docked, False)
    upkeep.set_out(docked.ship.copy(), dict(docked.marks), docked.today)
    for job in upkeep.jobs(docked):
        job.do()


def validated_packs(data: list[Any], clean: Clean) -> list[Pack]:
    _require(len(data) <= MAX_PACKS, "packs", f"has {len(data)} entries, and the limit is {MAX_PACKS}")
    packs = []
    for number, written in enumerate(data, 1):
        pack = shaped(msgspec.json.decode(_cleaned(written, clean)), Pack, f"packs #{number}")
        with blaming(f"packs #{number}"):
            packs.append(_validated_pack(pack))
    _require(len({fold(pack.name) for pack in packs}) == len(packs), "packs", "has the same name twice")
    with blaming("packs"):
        check_together(packs)
    return packs


def _validated_pack(pack: Pack) -> Pack:
    entries = [entry for overlay in pack.overlays.values() for section in overlay.values() for entry in section]
    if not 0 < len(entries) <= MAX_ENTRIES:
        raise Refusal(f"A pack has 1 to {MAX_ENTRIES} entries, and this one has {len(entries)}.")
    if not all(isinstance(entry.get("name"), str) for entry in entries):
        raise Refusal("Each of its entries needs a name.")
    if not pack.overlays.keys() <= {rule_set.id for rule_set in RULE_SETS}:
        raise Refusal("It is for rules that this release does not play.")
    return Pack(tidy_name(pack.name), {key: checked_overlay(GAMES[key], own) for key, own in pack.overlays.items()})


def validated_ledger(data: Iterable[Any], found: int, campaign: Campaign, clean: Clean) -> Iterator[tuple[int, Entry]]:
    """Each entry with its time. `found` is their format. Only after the last is it known that they add up."""
    number = balance = 0
    undone: set[int] = set()
    for number, written in enumerate(data, 1):
        place = f"ledger #{number}"
        _require(number < MAX_LEDGER, "ledger", f"must have fewer than {MAX_LEDGER:,} entries")
        dated = shaped(written, DatedEntry, place)
        try:
            entry = load_entry(_cleaned(dated.entry, clean), found)
        except Unreadable as error:
            raise Malformed(fault_in_words(str(error).rstrip("."), place)) from None
        _check_values(entry, dated.entry if found == campaign.format else None, place)
        _require(entry.number == number, place, f"has the number {entry.number}, so an entry is missing or misplaced")
        for key, member in (("by", entry.by), ("about", entry.about)):
            _require(member is None or 0 <= member < len(campaign.members), f"{place}.{key}", "names no member")
        for earlier in entry.undoes:
            _require(0 < earlier < number and earlier not in undone, f"{place}.undoes", "names no entry that stands")
            undone.add(earlier)
        balance += entry.credits
        _require(entry.balance == balance, place, f"does not add up: its balance is {entry.balance:,}, not {balance:,}")
        yield dated.at, entry
    _require(number, "ledger", "is empty")
    _require(balance == campaign.purse, "ledger", f"adds up to {balance:,}, but the purse holds {campaign.purse:,}")
