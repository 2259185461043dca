"""Designing and refitting ships. Prices and changes are pure functions of a blueprint, which no battle need hold."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.basics.names import Choice, listed, tidy_name
from voidpost_rules.core.basics.refusals import Forbidden, Refusal, Stale
from voidpost_rules.core.catalogue import extended
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.deployment.building import build_unit, edit_unit, offering
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.deployment.launching import Deployment, fitted_unit
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.plugin.yard import Part, Quote, Violation, Yard
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.messages import ShipBrought
from voidpost_rules.core.state.units import Unit
from voidpost_rules.hangar import Blueprint, edits_of, swap
from voidpost_rules.packs import HouseRules
from voidpost_rules.registry import GAMES, RULE_SETS, rule_set_of


def yard_of(game: Game) -> Yard[Any]:
    yard = rule_set_of(game).yard
    if yard is None:
        titles = listed(rule_set.title for rule_set in RULE_SETS if rule_set.yard)
        raise Refusal(f"The shipyard builds {titles} ships, and this battle plays {game.id}. Use /ship edit.")
    return yard


def _built(game: Game, ship: Blueprint) -> Unit:
    return fitted_unit(game, Deployment(ship.hull, "", edit=ship.edit), ship.overlay)


def quote(game: Game, ship: Blueprint) -> Quote:
    return yard_of(game).quote(_built(game, ship))


class Survey(NamedTuple):
    """All that the yard shows of a ship."""

    summary: str
    quote: Quote
    parts: list[Part]
    offers: dict[str, list[Choice[str]]]
    """By section."""
    figures: list[Choice[str]]
    """The fields of `/ship edit`, each with its value."""


class Shipyard(NamedTuple):
    """A game's yard, stocked with a server's house entries. Every change returns a new blueprint."""

    house: HouseRules

    @property
    def game(self) -> Game:
        return GAMES[self.house.rules]

    @property
    def yard(self) -> Yard[Any]:
        return yard_of(self.game)

    def stock(self, hull: str) -> Blueprint:
        unit = build_unit(self.game, hull, self.house.needed(hull))
        return Blueprint(unit.hull, unit.hull, overlay=unit.overlay)

    def bare(self, hull: str) -> Blueprint:
        return self._changed(self.stock(hull), self.yard.strip)

    def survey(self, ship: Blueprint) -> Survey:
        yard, unit = self.yard, _built(self.game, ship)
        hulls = self.game.space.catalogue.hull_section()
        equipment = {section: entries for section, entries in self.house.overlay.items() if section != hulls}
        in_stock = replace(unit, overlay=extended(unit.overlay, equipment))
        offers = {section: yard.offers(in_stock, section) for section in yard.sections}
        return Survey(yard.summary(unit), yard.quote(unit), yard.parts(unit), offers, self.figures(ship))

    def figures(self, ship: Blueprint) -> list[Choice[str]]:
        unit = _built(self.game, ship)
        own = (field.value for field in fields(self.game, unit) if field.key != "name")
        return [Choice(field.get(unit), field.name, field.name, field.help) for field in own]

    def with_stock_fit(self, ship: Blueprint) -> Blueprint:
        """Its hull as it comes. It keeps its name and its crew."""
        return replace(ship, edit={field: value for field, value in ship.edit.items() if field == "crew"})

    def add(self, ship: Blueprint, section: str, name: str) -> Blueprint:
        def fit(unit: Unit) -> None:
            with offering(self.game, unit, self.house.needed(name)):
                self.yard.add(unit, section, name)

        return self._changed(ship, fit)

    def remove(self, ship: Blueprint, section: str, name: str) -> Blueprint:
        return self._changed(ship, lambda unit: self.yard.remove(unit, section, name))

    def edit(self, ship: Blueprint, field: str, value: str) -> Blueprint:
        return self._changed(ship, lambda unit: edit_unit(self.game, unit, {field: value}, self.house.needed(value)))

    def rename(self, ship: Blueprint, name: str) -> Blueprint:
        return replace(ship, name=tidy_name(name))

    def rehull(self, ship: Blueprint, hull: str) -> Blueprint:
        """It keeps its name, its crew and its equipment, and takes the new hull's figures."""
        old = _built(self.game, ship)
        bare = self.bare(hull)
        moved = {f.key: f.value.get(old) for f in fields(self.game, old) if f.key in self.yard.equipment_fields}
        moved |= {"crew": str(ship.edit["crew"])} if "crew" in ship.edit else {}
        name = bare.name if ship.name == ship.hull else ship.name
        bare = replace(ship, hull=bare.hull, name=name, edit=bare.edit, overlay=bare.overlay)
        return self._changed(bare, lambda unit: edit_unit(self.game, unit, moved, ship.overlay))

    def _changed(self, ship: Blueprint, change: Callable[[Unit], None]) -> Blueprint:
        """The result is built once, so that a figure which no battle would take is refused now."""
        unit = _built(self.game, ship)
        change(unit)
        changed = replace(ship, edit=edits_of(self.game, unit), overlay=unit.overlay)
        _built(self.game, changed)
        return changed


def can_refit(battle: Battle, user: int, unit: Unit) -> bool:
    """The GM may until the end, and its crew until the start, unless a campaign would have them pay for it."""
    person = battle.person(user)
    if not (person and battle.has_gm and unit.afloat) or battle.phase is Phase.ENDED:
        return False
    return person.gm or (battle.phase is Phase.SETUP and person.id in unit.players and not unit.vessel)


def over_limits(violations: Sequence[Violation]) -> str:
    return " ".join(violation.words for violation in violations[:6])


class RefitShip(Command, frozen=True):
    """Makes to a ship of the battle the changes that turn `before` into `after`. All else about it stays."""

    unit: int
    before: Blueprint
    after: Blueprint

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle, game = ctx.battle, ctx.game
        unit = battle.unit(self.unit)
        person = battle.person(actor.user)
        if not (unit and person and can_refit(battle, actor.user, unit)):
            raise Forbidden("Only the GM, or its crew before the start, can refit a ship. Save yours to the hangar.")
        if unit.hull not in (self.before.hull, self.after.hull):
            raise self._stale(unit)
        was = yard_of(game).quote(unit)
        if unit.hull == self.after.hull:
            self._edit(ctx, actor, unit)
        elif battle.phase is Phase.SETUP:
            unit = swap(ctx, unit, self.after.ordered(Deployment("", unit.side)))
        else:
            raise Refusal("A hull cannot change once the battle has begun. Use /ship remove, and add this ship anew.")
        if self.after.name not in (self.before.name, unit.name):
            EditShip(unit.callsign, "name", self.after.name).run(ctx, actor)
        if not person.gm:
            now = yard_of(game).quote(unit)
            if not now.is_within(was.violations):
                raise Forbidden(f"{over_limits(now.violations)} Save it to the hangar, and ask the GM to /ship add it.")
            for gm in battle.gms:
                ctx.emit(ShipBrought(unit.name, person=gm.id))

    def _edit(self, ctx: CommandContext, actor: Actor, unit: Unit) -> None:
        before = _built(ctx.game, self.before)
        after = _built(ctx.game, self.after)
        now = unit.copy()
        for field in (choice.value for choice in fields(ctx.game, unit) if choice.key != "name"):
            old, new, present = field.get(before), field.get(after), field.get(now)
            if old != new and present not in (old, new):
                raise self._stale(unit)
            wanted = new if old != new else present
            if field.get(unit) != wanted:
                EditShip(unit.callsign, field.name, wanted, self.after.overlay).run(ctx, actor)

    def _stale(self, unit: Unit) -> Stale:
        return Stale(f"{unit.name} has changed since it went into the shipyard. Open it there again.")
