"""Which of the texts in a battle a person typed, so that erasing the person can erase those too."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from voidpost_rules.api.basics import tidy_words
from voidpost_rules.api.commands import Batch, Command, SetCommander
from voidpost_rules.api.events import Ended, Event, Narrated, Noted, Ordered, Quote, Spoke
from voidpost_rules.api.scenarios import CommanderEntry, Scenario, shipped
from voidpost_rules.api.state import Battle, Commander

_PROSE_FIELDS = ("text", "words", "narration", "epilogue")
_LABEL_FIELDS = ("kind", "name")
"""These fields of a command hold either a choice from a list or a person's own words."""


class Writing(NamedTuple):
    text: str
    is_label: bool = False
    """The text stays in the battle, as the stakes or an effect's name do, and later sentences use it with no quotes."""


def in_command(command: Command, after: Battle) -> set[Writing]:
    """The texts typed into a command. Orders are left out, since the log says who gave each."""
    if isinstance(command, Batch):
        return {writing for part in command.commands for writing in in_command(part, after)}
    if isinstance(command, SetCommander):
        return {Writing(_tidy(line)) for lines in command.lines.values() for line in lines if _tidy(line)}
    prose, names = _typed(command, _PROSE_FIELDS), _typed(command, _LABEL_FIELDS)
    labels = _labels(after) & (prose | names) if prose or names else set()
    return {Writing(text, text in labels) for text in prose | labels}


def in_set_up(battle: Battle) -> set[Writing]:
    """The texts that came with the battle's scenario, except those of a shipped scenario."""
    scenarios = [choice.value for choice in shipped()]
    ours = {_tidy(text) for plan in scenarios for text in _prose(plan)}
    ours |= {_tidy(line) for plan in scenarios for line in _lines_of(ship.commander for ship in plan.ships)}
    texts = {*_prose(battle), *_lines_of(unit.commander for unit in battle.units)}
    return {Writing(text) for text in texts - ours if text}


def reworded(before: Battle, after: Battle) -> dict[str, str]:
    """Each text of a set-up that now has a ship's new name in it, and what it has become. It keeps its author."""
    names = {unit.id: unit.name for unit in before.units}
    if all(names.get(unit.id, unit.name) == unit.name for unit in after.units):
        return {}
    old, new = ([*_prose(battle), *_lines_of(unit.commander for unit in battle.units)] for battle in (before, after))
    return {text: now for text, now in zip(old, new, strict=False) if text != now}


def _prose(source: Battle | Scenario) -> list[str]:
    return [source.stakes, *(cue.text for cue in source.cues), *(trigger.text for trigger in source.triggers)]


def _lines_of(commanders: Iterable[Commander | CommanderEntry | None]) -> list[str]:
    return [line for commander in commanders if commander for lines in commander.lines.values() for line in lines]


def in_step(battle: Battle | None, events: list[Event], person: int) -> Iterator[Writing]:
    """The texts that a step's events and kept orders attribute to this person."""
    for event in events:
        if isinstance(event, Ordered) and event.by == person:
            yield from map(Writing, (event.say, event.words))
        elif isinstance(event, Narrated | Spoke) and event.by == person:
            yield Writing(event.text)
    for unit in battle.units if battle else []:
        for order in (order for order in unit.kept if order.by == person):
            yield from map(Writing, (order.say, *order.args.values()))


def by_any_gm(battle: Battle, events: list[Event]) -> Iterator[Writing]:
    """The texts that any GM typed, for a step from format 1, which did not record which GM typed what."""
    yield from in_set_up(battle)
    yield from (Writing(text, is_label=True) for text in _own_words(msgspec.to_builtins(battle.units)))
    cues = {cue.text for cue in battle.cues}
    effects = {effect.name for unit in battle.units for effect in unit.effects}
    for event in events:
        match event:
            case Narrated(by=None) if event.text not in cues:
                yield Writing(event.text)
            case Ended():
                yield Writing(event.epilogue)
            case Noted(quote=Quote(kind, text)) if kind != "effect" or text in effects:
                yield Writing(text, is_label=kind != "answer")


def _tidy(text: str) -> str:
    return tidy_words(text, len(text))


def _typed(command: Command, fields: tuple[str, ...]) -> set[str]:
    values = (getattr(command, field, "") for field in fields)
    return {_tidy(value) for value in values if isinstance(value, str)} - {""}


def _labels(battle: Battle) -> set[str]:
    effects = {effect.name for unit in battle.units for effect in unit.effects}
    return {battle.stakes, *effects, *_own_words(msgspec.to_builtins(battle.units))}


def _own_words(value: object) -> Iterator[str]:
    """A rule set keeps what a GM has typed about a unit in a field called `words`."""
    if isinstance(value, dict):
        if isinstance(words := value.get("words"), str):
            yield words
        value = [part for key, part in value.items() if key != "kept"]
    if isinstance(value, list):
        for part in value:
            yield from _own_words(part)
