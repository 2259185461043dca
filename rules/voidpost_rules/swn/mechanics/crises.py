"""Crises: how each begins, strikes and ends, and the card on which the GM adjudicates it."""

from collections.abc import Callable
from math import ceil

from voidpost_rules.core.basics.dice import D20, Formula, Modifier
from voidpost_rules.core.basics.names import find, fold, plain, tidy_words
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, GmCommand, named_unit
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, OrderButton, close, reword
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.events import Checked, SceneSet, Who
from voidpost_rules.swn.mechanics import crisis_notes as notes
from voidpost_rules.swn.mechanics.catalogue import BOOK
from voidpost_rules.swn.mechanics.characters import Character
from voidpost_rules.swn.mechanics.crisis_rules import (
    IMPROVISED,
    MORTAL_WOUND,
    SHIPPED_RULES,
    CrisisEffect,
    CrisisRule,
    Timing,
)
from voidpost_rules.swn.mechanics.crisis_text import card_text, opening
from voidpost_rules.swn.mechanics.damage import change_condition, is_damaged, is_destroyed, wreck
from voidpost_rules.swn.mechanics.deaths import ask_death, lose_crew
from voidpost_rules.swn.mechanics.ships import Crisis, FittingEffect, Ship

NPC_SAVE = 15
STABILISE = 10
MAX_CRISES = 20
MAX_CHOICES = 25


def _roll(ctx: CommandContext, ship: Ship, label: str, formula: Formula) -> int:
    return ctx.show_roll(ship, label, ctx.roll(ship, label.lower(), formula))


def _lose_cargo(ctx: CommandContext, ship: Ship) -> None:
    share = 10 * _roll(ctx, ship, "Cargo lost", Formula(1, 10))
    ship.cargo_lost += (100 - ship.cargo_lost) * share // 100
    ship.cargo -= ship.cargo * share // 100
    ctx.record(ship, notes.CargoLost(percent=share))


def _lose_crew(ctx: CommandContext, ship: Ship) -> None:
    if not ship.hands:
        _imperil(ctx, ship)
        return
    out = min(ship.hands, ceil(ship.complement / 10))
    dead = out // (4 if ship.working(FittingEffect.MEDBAY) else 2)
    ship.dead += dead
    ship.injured += out - dead
    ctx.record(ship, notes.CrewLost(dead=dead, injured=out - dead))
    lose_crew(ctx, ship, out)


def _lose_fuel(ctx: CommandContext, ship: Ship) -> None:
    ship.fuel_lost = True
    ctx.record(ship, notes.FuelLost())


def _breach(ctx: CommandContext, ship: Ship) -> None:
    damage = _roll(ctx, ship, "Breach damage", Formula(ship.hull_class.rank + 1, 10))
    ship.lose_hp(damage)
    ctx.record(ship, notes.HullBreached(damage=damage, hp=ship.hp, max_hp=ship.max_hp))
    if not ship.hp:
        wreck(ctx, ship)


def _imperil(ctx: CommandContext, ship: Ship) -> None:
    """Someone aboard makes a Physical save, or is mortally wounded."""
    players = ship.players
    pick = _roll(ctx, ship, "Victim", Formula(1, len(players))) - 1 if len(players) > 1 else 0
    victim = ctx.battle.people[players[pick]] if players else None
    character = Character(ship, victim)
    needed = character.physical_save if character.has_sheet else NPC_SAVE
    save = ctx.roll(ship, "save", D20)
    saved = save.total == 20 or save.total >= max(2, needed)
    ctx.emit(Checked(who=Who.of(ship), label="Physical save", roll=save, success=saved, difficulty=needed))
    ctx.record(ship, notes.Imperilled(people=[victim.id] if victim else [], saved=saved))
    if saved:
        return
    helpers = ship.hands if victim else ship.hands - 1
    if helpers > 0:
        aid = ctx.roll(ship, "first aid", Formula(2, 6), [Modifier("crew", ship.skill)])
        if ctx.passes(ship, "First aid", aid, STABILISE):
            ctx.record(ship, notes.VictimStabilised())
            return
    turns = 2 if ctx.battle.is_acting(ship) and ship.begun else 1
    _open(ctx, ship, Crisis(MORTAL_WOUND.name, turns=turns, victim=victim.id if victim else None))


_ON_STRIKING: dict[CrisisEffect, Callable[[CommandContext, Ship], None]] = {
    CrisisEffect.LOSE_CARGO: _lose_cargo,
    CrisisEffect.LOSE_CREW: _lose_crew,
    CrisisEffect.LOSE_FUEL: _lose_fuel,
    CrisisEffect.BREACH_HULL: _breach,
    CrisisEffect.IMPERIL: _imperil,
}


def _apply_effects(ctx: CommandContext, ship: Ship, rule: CrisisRule) -> None:
    for effect in rule.effects:
        if effect in _ON_STRIKING and ship.afloat:
            _ON_STRIKING[effect](ctx, ship)


def rules_in(battle: Battle) -> dict[str, CrisisRule]:
    """The crises that this battle can roll or name."""
    return BOOK.with_overlay(battle.overlay).crises


def _open(ctx: CommandContext, ship: Ship, crisis: Crisis) -> None:
    ship.crises.append(crisis)
    card = CRISIS.ask(ctx, f"{crisis.kind} aboard {ship.name}", "", ship)
    crisis.card = card.id
    card.text = card_text(ctx.battle, ship, crisis)
    if scene := opening(ship, crisis.rule, card.id):
        ctx.emit(SceneSet(who=Who.of(ship), text=scene, card=card.id))
    _sound_alarm(ship)
    if crisis.victim is not None and ctx.battle.is_acting(ship) and not ship.begun:
        for order in ship.kept:
            order.held = not order.later
        ctx.emit(notes.CrewmateDying(who=Who.of(ship), people=ship.players))


def _sound_alarm(ship: Ship) -> None:
    dying = any(crisis.victim is not None for crisis in ship.crises)
    ship.alarm = (
        "A crewmate is dying. Kept orders are held: deal with the crisis, or pass to let yours run." if dying else ""
    )


def _roll_rule(ctx: CommandContext, ship: Ship) -> CrisisRule:
    faces = [rule for rule in rules_in(ctx.battle).values() for _ in range(rule.weight)]
    return faces[_roll(ctx, ship, "Crisis", Formula(1, len(faces))) - 1]


def begin(ctx: CommandContext, ship: Ship, name: str = "", since: int | None = None) -> None:
    """Starts the crisis of that name, or rolls one on the table. An acute one is due a round after `since`."""
    rule = rules_in(ctx.battle)[name] if name else _roll_rule(ctx, ship)
    crisis = Crisis(rule.name, house_rule=None if rule == SHIPPED_RULES.get(rule.name) else rule)
    ctx.record(ship, notes.CrisisBegan(label=crisis.name))
    if rule.kind is Timing.INSTANT and (scene := opening(ship, rule, ctx.battle.serial)):
        ctx.emit(SceneSet(who=Who.of(ship), text=scene))
    if rule.kind is Timing.ACUTE:
        crisis.due = (ctx.battle.round if since is None else since) + 1
    if CrisisEffect.DAMAGE_SYSTEM in rule.effects:
        crisis.system = _damage_system(ctx, ship)
        if crisis.system is None and len(rule.effects) == 1 and not rule.modifiers:
            return
    if rule.kind is not Timing.ACUTE:
        _apply_effects(ctx, ship, rule)
    if rule.kind is not Timing.INSTANT and ship.afloat:
        _open(ctx, ship, crisis)


def _damage_system(ctx: CommandContext, ship: Ship) -> str | None:
    """Returns the key of the system, if there was one to damage and it can still be repaired."""
    keys = [choice.key for choice in ship.systems() if not is_destroyed(ship, choice.key)]
    if not keys:
        ctx.record(ship, notes.NoSystemLeft())
        return None
    key = keys[_roll(ctx, ship, "System", Formula(1, len(keys))) - 1]
    change_condition(ctx, ship, key, -1)
    return None if is_destroyed(ship, key) else key


def _end(ctx: CommandContext, ship: Ship, crisis: Crisis, outcome: str) -> None:
    ship.crises.remove(crisis)
    _sound_alarm(ship)
    if card := ctx.battle.card(crisis.card):
        close(ctx, card, outcome)


def resolve(ctx: CommandContext, ship: Ship, crisis: Crisis, outcome: str = "Resolved.") -> None:
    _end(ctx, ship, crisis, outcome)
    ctx.record(ship, notes.CrisisResolved(label=crisis.name))
    _restore(ctx, ship, crisis)


def _restore(ctx: CommandContext, ship: Ship, crisis: Crisis) -> None:
    if crisis.system and is_damaged(ship, crisis.system):
        change_condition(ctx, ship, crisis.system, +1)


def strike(ctx: CommandContext, ship: Ship, crisis: Crisis) -> None:
    _end(ctx, ship, crisis, "It struck.")
    if crisis.rule is not MORTAL_WOUND:
        ctx.record(ship, notes.CrisisStruck(label=crisis.name))
        _apply_effects(ctx, ship, crisis.rule)
    elif crisis.victim is not None:
        ask_death(ctx, ship, ctx.battle.people[crisis.victim])
    else:
        ship.dead += 1
        ctx.record(ship, notes.OfficerLost())
        lose_crew(ctx, ship, 1)


def close_turn(ctx: CommandContext, ship: Ship) -> None:
    for crisis in list(ship.crises):
        if crisis.turns is not None:
            crisis.turns -= 1
            if not crisis.turns:
                strike(ctx, ship, crisis)


def close_round(ctx: CommandContext, ship: Ship) -> None:
    for crisis in list(ship.crises):
        if crisis.due is not None and crisis.due <= ctx.battle.round and crisis in ship.crises:
            strike(ctx, ship, crisis)


def close_battle(ctx: CommandContext, ship: Ship) -> None:
    """Every crisis ends with the battle, and System Damage gives back what it took."""
    for crisis in ship.crises:
        _restore(ctx, ship, crisis)
    ship.crises = []


def _impose(ctx: CommandContext, ship: Ship, text: str) -> None:
    """A crisis by its name, any other words as a crisis of the GM's own, or a roll if there are none."""
    words = tidy_words(text)
    names = rules_in(ctx.battle)
    if not words:
        begin(ctx, ship)
    elif words in names or (len(fold(words)) > 2 and any(fold(words) in fold(name) for name in names)):
        begin(ctx, ship, find(plain(names), words, "crisis").value)
    else:
        crisis = Crisis(IMPROVISED.name, words=words)
        ctx.record(ship, notes.CrisisBegan(label=crisis.name))
        _open(ctx, ship, crisis)


def _crisis_on(battle: Battle, card: Card) -> tuple[Ship, Crisis] | None:
    ship = battle.unit(card.unit)
    if not (isinstance(ship, Ship) and ship.afloat):
        return None
    return next(((ship, crisis) for crisis in ship.crises if crisis.card == card.id), None)


class CrisisCard(CardKind):
    id = "crisis"
    pings = False
    shows_ship = True

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        found = _crisis_on(battle, card)
        acute = found and (found[1].due is not None or found[1].turns is not None)
        swap = Answer("swap", "Swap", "Another crisis, or one in your own words", tuple(rules_in(battle))[:MAX_CHOICES])
        timed = [Answer("strike", "Strike now"), Answer("delay", "One more round")] if acute else []
        return [Answer("resolve", "Resolve"), swap, *timed]

    def is_posted(self, battle: Battle, card: Card) -> bool:
        ship = battle.unit(card.unit)
        return bool(ship and ship.players)

    def offers(self, battle: Battle, card: Card) -> list[OrderButton]:
        return [OrderButton("Deal with it", "crisis deal", {"crisis": str(card.id)})]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        return _crisis_on(battle, card) is None

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        found = _crisis_on(ctx.battle, card)
        if found is None:
            close(ctx, card, self.moot_outcome)
            return
        ship, crisis = found
        if answer.id == "resolve":
            resolve(ctx, ship, crisis, "Resolved by the GM.")
        elif answer.id == "swap":
            resolve(ctx, ship, crisis, "Swapped by the GM.")
            _impose(ctx, ship, words)
        elif answer.id == "strike":
            strike(ctx, ship, crisis)
        else:
            if crisis.due:
                crisis.due += 1
            if crisis.turns:
                crisis.turns += 1
            reword(ctx, card, card_text(ctx.battle, ship, crisis))
            ctx.record(ship, notes.CrisisDelayed(label=crisis.name))


CRISIS = CrisisCard()


class ImposeCrisis(GmCommand, frozen=True):
    phases = UNDER_WAY
    ship: str
    kind: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        ship = named_unit(ctx.battle, self.ship)
        if not (isinstance(ship, Ship) and ship.afloat):
            raise Refusal(f"{ship.name} cannot suffer a crisis. Use /gm effect to hamper it.")
        if len(ship.crises) >= MAX_CRISES:
            raise Refusal(f"A ship has at most {MAX_CRISES} crises. Resolve one first.")
        _impose(ctx, ship, self.kind)
