"""When a crisis falls due and what it will do, as its card and the crew's panels tell it."""

from voidpost_rules.core.state.battle import Battle
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect, CrisisRule
from voidpost_rules.swn.mechanics.ships import Crisis, Ship


def _last_round(battle: Battle, ship: Ship, crisis: Crisis) -> int | None:
    """The last round in which the ship can deal with it."""
    if crisis.turns is None:
        return crisis.due
    return battle.due_round(ship) + crisis.turns - 1


def strikes_before_next_turn(battle: Battle, ship: Ship, crisis: Crisis) -> bool:
    last = _last_round(battle, ship, crisis)
    return last is not None and last < battle.next_turn_round(ship)


def deadline(battle: Battle, ship: Ship, crisis: Crisis) -> str:
    if crisis.turns is not None:
        return f"by the end of its turn in round {_last_round(battle, ship, crisis)}"
    return "until resolved" if crisis.due is None else f"strikes at the end of round {crisis.due}"


def _effect(ship: Ship, crisis: Crisis) -> str:
    if system := ship.system(crisis.system):
        return f"The damage is to its {system.name}."
    if crisis.words:
        return f"“{crisis.words}”"
    if _falls_on_players(ship, crisis.rule):
        victim = "One of those aboard" if len(ship.players) > 1 else "Whoever flies it"
        return f"{victim} will have to make a Physical save, or be mortally wounded."
    return crisis.rule.text


def _falls_on_players(ship: Ship, rule: CrisisRule) -> bool:
    """It costs crew, and the ship has none to lose but its players."""
    return set(rule.effects) == {CrisisEffect.LOSE_CREW} and not ship.hands


def warning(ship: Ship, crisis: Crisis) -> str:
    """A crisis in the GM's words has no name but those words."""
    return _effect(ship, crisis) if crisis.words else f"{crisis.name}: {_effect(ship, crisis)}"


def opening(ship: Ship, rule: CrisisRule, number: int) -> str:
    """Picked by the card's number, so that it takes no die. Only players are told what their crew sees."""
    if ship.players and _falls_on_players(ship, rule):
        return "Something bursts behind the controls. The air is turning bitter, and there is no crew to send."
    return rule.openings[number % len(rule.openings)] if rule.openings and ship.players else ""


def card_text(battle: Battle, ship: Ship, crisis: Crisis) -> str:
    return f"{opening(ship, crisis.rule, crisis.card)} {_stakes(battle, ship, crisis)}".strip()


def _stakes(battle: Battle, ship: Ship, crisis: Crisis) -> str:
    if crisis.turns is not None:
        return f"{_effect(ship, crisis)} That must be done {deadline(battle, ship, crisis)}."
    return f"{_effect(ship, crisis)} It {'lasts ' if crisis.due is None else ''}{deadline(battle, ship, crisis)}."
