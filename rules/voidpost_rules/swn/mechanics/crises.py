"""The ten crises: how each begins, strikes and ends, and the card on which the GM adjudicates it."""

from collections.abc import Callable
from typing import NamedTuple

from voidpost_rules.core.basics.dice import D20, Formula, Modifier
from voidpost_rules.core.basics.names import find, fold, members, tidy_words, with_stop
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.cards import Answer, CardKind, Offer, close, reword
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, GmCommand, named_unit
from voidpost_rules.core.context import CommandContext
from voidpost_rules.core.game import Game
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.events import Called, Checked, Who
from voidpost_rules.swn.mechanics.characters import Character, Skill
from voidpost_rules.swn.mechanics.damage import ask_death, change_condition, is_damaged, is_destroyed, lose_crew, wreck
from voidpost_rules.swn.mechanics.ships import Crisis, CrisisKind, FittingEffect, Ship

TEN = tuple(CrisisKind)[:10]
NPC_SAVE = 15
STABILISE = 10
MAX_CRISES = 20


def _roll(ctx: CommandContext, ship: Ship, label: str, formula: Formula) -> int:
    roll = ctx.roll(ship, label.lower(), formula)
    ctx.emit(Checked(who=Who.of(ship), label=label, roll=roll))
    return roll.total


def _lose_cargo(ctx: CommandContext, ship: Ship) -> None:
    share = 10 * _roll(ctx, ship, "Cargo lost", Formula(1, 10))
    ship.cargo_lost += (100 - ship.cargo_lost) * share // 100
    ship.cargo -= ship.cargo * share // 100
    ctx.note(ship, "loses cargo.", f"{share}% of it")


def _lose_crew(ctx: CommandContext, ship: Ship) -> None:
    if not ship.hands:
        _imperil(ctx, ship)
        return
    out = min(ship.hands, -(-ship.complement // 10))
    dead = out // (4 if ship.working(FittingEffect.MEDBAY) else 2)
    ship.dead, ship.injured = ship.dead + dead, ship.injured + out - dead
    ctx.note(ship, "loses crew.", f"{dead} dead or crippled, {out - dead} out for a week")
    lose_crew(ctx, ship, out)


def _lose_fuel(ctx: CommandContext, ship: Ship) -> None:
    ship.fuel_lost = True
    ctx.note(ship, "loses all its fuel but what it needs within the system.")


def _breach(ctx: CommandContext, ship: Ship) -> None:
    ship.lose_hp(damage := _roll(ctx, ship, "Breach damage", Formula(ship.hull_class.rank + 1, 10)))
    ctx.note(ship, "is torn open.", f"{damage} damage, {ship.hp}/{ship.max_hp} HP")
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
    fate = "loses half their HP." if saved else "is mortally wounded."
    if victim:
        ctx.note_person(victim, fate, ship)
    else:
        ctx.note(ship, f"has a key officer who {fate}")
    if saved:
        return
    if ship.hands > (victim is None):
        aid = ctx.roll(ship, "first aid", Formula(2, 6), [Modifier("crew", ship.skill)])
        stable = aid.total >= STABILISE
        ctx.emit(Checked(who=Who.of(ship), label="First aid", roll=aid, success=stable, difficulty=STABILISE))
        if stable:
            ctx.note(ship, "has the victim stabilised by its crew.")
            return
    turns = 1 + (ctx.battle.is_acting(ship) and ship.begun)
    _open(ctx, ship, Crisis(CrisisKind.DYING, turns=turns, victim=victim.id if victim else None))


class Rule(NamedTuple):
    effect: str
    skill: Skill
    """The one that most plainly deals with it."""
    harm: float
    """To the autopilot, as a share of the ship's HP."""
    strike: Callable[[CommandContext, Ship], None] | None = None
    """What an acute crisis does when it falls due."""


RULES = {
    CrisisKind.ARMOR_LOSS: Rule("Armor is halved.", Skill.FIX, 0.08),
    CrisisKind.CARGO_LOSS: Rule("1d10 × 10% of the cargo will be lost.", Skill.FIX, 0.04, _lose_cargo),
    CrisisKind.CREW_LOST: Rule("A tenth of the crew will be dead or hurt.", Skill.HEAL, 0.1, _lose_crew),
    CrisisKind.ENGINE_LOCK: Rule("No bridge actions; on a grid it flies straight ahead.", Skill.FIX, 0.25),
    CrisisKind.FUEL_BLEED: Rule(
        "The tanks will drain, leaving only enough to travel within the system.", Skill.FIX, 0.04, _lose_fuel
    ),
    CrisisKind.HAYWIRE_SYSTEMS: Rule("One action (2 CP) is lost each turn.", Skill.PROGRAM, 0.15),
    CrisisKind.HULL_BREACH: Rule("1d10 damage for each step of hull class, past all armor.", Skill.FIX, 0.5, _breach),
    CrisisKind.SYSTEM_DAMAGE: Rule("A random system is disabled, or the drive loses a level.", Skill.FIX, 0.1),
    CrisisKind.TARGET_DECALIBRATION: Rule("The guns cannot fire.", Skill.PROGRAM, 0.6),
    CrisisKind.VIP_IMPERILED: Rule("Someone aboard saves at once, or is mortally wounded.", Skill.HEAL, 0),
    CrisisKind.DYING: Rule("The victim dies unless someone else stabilises them.", Skill.HEAL, 1),
    CrisisKind.OTHER: Rule("", Skill.FIX, 0.08),
}


def _last_round(battle: Battle, ship: Ship, crisis: Crisis) -> int | None:
    """The last round in which the ship can deal with it."""
    if crisis.turns is None:
        return crisis.due
    first = battle.round if battle.is_acting(ship) else battle.next_turn_round(ship)
    return first + crisis.turns - 1


def strikes_before_next_turn(battle: Battle, ship: Ship, crisis: Crisis) -> bool:
    last = _last_round(battle, ship, crisis)
    return last is not None and last < battle.next_turn_round(ship)


def deadline(battle: Battle, ship: Ship, crisis: Crisis) -> str:
    if crisis.turns is not None:
        return f"by the end of its turn in round {_last_round(battle, ship, crisis)}"
    return "until resolved" if crisis.due is None else f"strikes at the end of round {crisis.due}"


def effect(ship: Ship, crisis: Crisis) -> str:
    system = ship.system(crisis.system)
    return f"The damage is to its {system.name}." if system else RULES[crisis.kind].effect or f"“{crisis.words}”"


def warning(ship: Ship, crisis: Crisis) -> str:
    """A crisis in the GM's words has no name but those words."""
    return effect(ship, crisis) if crisis.kind is CrisisKind.OTHER else f"{crisis.name}: {effect(ship, crisis)}"


def _card_text(battle: Battle, ship: Ship, crisis: Crisis) -> str:
    if crisis.turns is not None:
        return f"{effect(ship, crisis)} That must be done {deadline(battle, ship, crisis)}."
    return f"{effect(ship, crisis)} It {'lasts ' if crisis.due is None else ''}{deadline(battle, ship, crisis)}."


def _open(ctx: CommandContext, ship: Ship, crisis: Crisis) -> None:
    ship.crises.append(crisis)
    text = _card_text(ctx.battle, ship, crisis)
    crisis.card = CRISIS.ask(ctx, f"{crisis.kind.value} aboard {ship.name}", text, ship).id
    _sound_alarm(ship)
    if crisis.victim is not None and ctx.battle.is_acting(ship) and not ship.begun:
        for order in ship.kept:
            order.held = not order.later
        ctx.emit(Called(who=Who.of(ship), people=ship.players, text="A crewmate is dying. Deal with it this turn."))


def _sound_alarm(ship: Ship) -> None:
    dying = any(crisis.victim is not None for crisis in ship.crises)
    ship.alarm = (
        "A crewmate is dying. Kept orders are held: deal with the crisis, or pass to let yours run." if dying else ""
    )


def begin(
    ctx: CommandContext, ship: Ship, kind: CrisisKind | None = None, since: int | None = None, words: str = ""
) -> None:
    """A crisis begins, by the d10 unless its kind is given. An acute one is due a round after `since`."""
    kind = kind or TEN[_roll(ctx, ship, "Crisis", Formula(1, 10)) - 1]
    crisis = Crisis(kind, words=words)
    ctx.note(ship, with_stop(f"suffers a crisis: {crisis.name}"))
    if RULES[kind].strike:
        crisis.due = (ctx.battle.round if since is None else since) + 1
    if kind is CrisisKind.VIP_IMPERILED:
        _imperil(ctx, ship)
        return
    if kind is CrisisKind.SYSTEM_DAMAGE:
        keys = [choice.key for choice in ship.systems() if not is_destroyed(ship, choice.key)]
        if not keys:
            ctx.note(ship, "has no system left to damage.")
            return
        crisis.system = keys[_roll(ctx, ship, "System", Formula(1, len(keys))) - 1]
        change_condition(ctx, ship, crisis.system, -1)
        if is_destroyed(ship, crisis.system):
            return
    _open(ctx, ship, crisis)


def dismiss(ctx: CommandContext, ship: Ship, crisis: Crisis, outcome: str) -> None:
    ship.crises.remove(crisis)
    _sound_alarm(ship)
    if card := ctx.battle.card(crisis.card):
        close(ctx, card, outcome)


def resolve(ctx: CommandContext, ship: Ship, crisis: Crisis, outcome: str = "Resolved.") -> None:
    dismiss(ctx, ship, crisis, outcome)
    ctx.note(ship, with_stop(f"is rid of its crisis: {crisis.name}"))
    _restore(ctx, ship, crisis)


def _restore(ctx: CommandContext, ship: Ship, crisis: Crisis) -> None:
    if crisis.system and is_damaged(ship, crisis.system):
        change_condition(ctx, ship, crisis.system, +1)


def strike(ctx: CommandContext, ship: Ship, crisis: Crisis) -> None:
    dismiss(ctx, ship, crisis, "It struck.")
    if harm := RULES[crisis.kind].strike:
        ctx.note(ship, f"is out of time: {crisis.name} strikes.")
        harm(ctx, ship)
    elif crisis.victim is not None:
        ask_death(ctx, ship, ctx.battle.people[crisis.victim])
    else:
        ship.dead += 1
        ctx.note(ship, "loses its wounded officer.")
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


def impose(ctx: CommandContext, ship: Ship, text: str) -> None:
    """One of the ten by name, any other words as a crisis of the GM's own, or the d10 if there are none."""
    if not (words := tidy_words(text)):
        begin(ctx, ship)
    elif len(fold(words)) > 2 and any(fold(words) in fold(kind) for kind in TEN):
        begin(ctx, ship, find(members(TEN), words, "crisis").value)
    else:
        begin(ctx, ship, CrisisKind.OTHER, words=words)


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
        swap = Answer("swap", "Swap", "Another crisis, or one in your own words", tuple(TEN))
        timed = [Answer("strike", "Strike now"), Answer("delay", "One more round")] if acute else []
        return [Answer("resolve", "Resolve"), swap, *timed]

    def is_posted(self, battle: Battle, card: Card) -> bool:
        ship = battle.unit(card.unit)
        return bool(ship and ship.players)

    def offers(self, battle: Battle, card: Card) -> list[Offer]:
        return [Offer("Deal with it", "crisis deal", {"crisis": str(card.id)})]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        return _crisis_on(battle, card) is None

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        found = _crisis_on(ctx.battle, card)
        if found is None:
            close(ctx, card, "No longer matters.")
            return
        ship, crisis = found
        if answer.id == "resolve":
            resolve(ctx, ship, crisis, "Resolved by the GM.")
        elif answer.id == "swap":
            resolve(ctx, ship, crisis, "Swapped by the GM.")
            impose(ctx, ship, words)
        elif answer.id == "strike":
            strike(ctx, ship, crisis)
        else:
            crisis.due, crisis.turns = crisis.due and crisis.due + 1, crisis.turns and crisis.turns + 1
            reword(ctx, card, _card_text(ctx.battle, ship, crisis))
            ctx.note(ship, with_stop(f"has one more round to deal with {crisis.name}"))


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
        impose(ctx, ship, self.kind)
