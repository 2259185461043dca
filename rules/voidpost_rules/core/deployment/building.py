"""Builds and edits units from a catalogue. A unit copies the overlay's entries that it uses, and so outlasts them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from voidpost_rules.core.basics.names import find, fold, plain
from voidpost_rules.core.catalogue import blaming, filtered, joined
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.game import Game
from voidpost_rules.core.state.units import Overlay, Unit


def hull_names(game: Game, overlay: Overlay) -> list[str]:
    return list(game.space.catalogue.with_overlay(overlay).hulls)


def build_unit(game: Game, hull: str, overlay: Overlay) -> Unit:
    """A new unit of the hull that `hull` names, on no side yet."""
    catalogue = game.space.catalogue.with_overlay(overlay)
    entry = catalogue.hulls[find(plain(catalogue.hulls), hull, "hull").value]
    unit: Unit = game.space.build(entry.name, overlay)
    used = catalogue.names_used(unit)
    _apply(game, unit, entry.edit)
    if overlay:
        # The stock unit must be built again to be saved, from entries that an edit may since have taken off it.
        used |= catalogue.names_used(unit)
        mentioned = fold(repr(entry))
        unit.overlay = filtered(overlay, lambda name: name in used or fold(name) in mentioned)
    return unit


def stock_of(game: Game, unit: Unit) -> Unit:
    """The unit's hull as it was built, with every entry that the unit has copied."""
    stock = build_unit(game, unit.hull, unit.overlay)
    stock.overlay = unit.overlay
    return stock


def edit_unit(game: Game, unit: Unit, edits: Mapping[str, str | int], overlay: Overlay) -> None:
    """The edits may name the overlay's entries."""
    with offering(game, unit, overlay):
        _apply(game, unit, edits)


@contextmanager
def offering(game: Game, unit: Unit, overlay: Overlay) -> Iterator[None]:
    """Lends a unit the overlay's entries, and it keeps those that it takes up. What it has stays as it got it."""
    catalogue, copied = game.space.catalogue, unit.overlay
    if not (overlay and game.is_ship(unit)):
        yield
        return
    settled = catalogue.names_used(game.space.build(unit.hull, copied)) | catalogue.names_used(unit)
    settled |= {entry["name"] for entries in copied.values() for entry in entries}
    offered = filtered(overlay, lambda name: name not in settled)
    unit.overlay = joined(copied, offered)
    yield
    unit.overlay = joined(copied, filtered(offered, catalogue.names_used(unit).__contains__))


def checked_overlay(game: Game, overlay: Overlay) -> Overlay:
    """The overlay as a battle stores it. Raises a `Refusal` that names the first entry that cannot be played."""
    if not overlay:
        return {}
    catalogue = game.space.catalogue
    overlay = catalogue.spelled_out(overlay)
    # A shipped hull is as it always was, unless the overlay replaces something shipped.
    replaces_shipped = filtered(overlay, catalogue.names().__contains__)
    for hull in (hull for hull in hull_names(game, overlay) if replaces_shipped or hull not in catalogue.hulls):
        with blaming(f"{catalogue.hull_section()} “{hull}”"):
            _check_figures(game, stock_of(game, build_unit(game, hull, overlay)))
    return overlay


def _check_figures(game: Game, unit: Unit) -> None:
    """Refuses a unit with any figure that `/ship edit` would not take."""
    _apply(game, unit, {field.key: field.value.get(unit) for field in fields(game, unit) if field.key != "name"})


def _apply(game: Game, unit: Unit, edits: Mapping[str, str | int]) -> None:
    """Makes the edits in the order of the fields, since one may depend on another."""
    known = fields(game, unit)
    values = {find(known, name, "field").key: str(value) for name, value in edits.items()}
    for field in known:
        if field.key in values:
            field.value.set(unit, values[field.key])
