"""All that a battle waits for from each person: orders, rulings and their word on the stakes."""

from enum import Enum, auto
from typing import NamedTuple

from voidpost_rules.core.flow.votes import VOTE, undecided
from voidpost_rules.core.flow.waiting import awaited_seats, awaits_gm, owing
from voidpost_rules.core.game import Game
from voidpost_rules.core.state.battle import Battle, Card, Phase, Wait
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Unit


class DutyKind(Enum):
    ORDERS = auto()
    NPC_TURN = auto()
    CARD = auto()
    STAKES = auto()


class Duty(NamedTuple):
    person: Person
    kind: DutyKind
    wait: Wait | None = None
    unit: Unit | None = None
    """The unit that needs their orders."""
    card: Card | None = None


def duties(game: Game, battle: Battle) -> list[Duty]:
    """Duties with a deadline come first, soonest first. A paused or ended battle waits for nobody."""
    if battle.phase in (Phase.PAUSED, Phase.ENDED):
        return []
    found = [Duty(person, DutyKind.STAKES) for person in battle.seated if not person.accepted]
    if battle.phase is Phase.RUNNING:
        found += _turn_duties(battle) + _card_duties(game, battle)
    return sorted(found, key=lambda duty: duty.wait.due if duty.wait else float("inf"))


def _turn_duties(battle: Battle) -> list[Duty]:
    wait = battle.turn.wait if battle.turn else None
    if awaits_gm(battle):
        return [Duty(gm, DutyKind.NPC_TURN, wait) for gm in owing(battle)]
    by_unit = {(person.id, unit.id): (person, unit) for unit, _, person in awaited_seats(battle)}
    return [Duty(person, DutyKind.ORDERS, wait, unit) for person, unit in by_unit.values()]


def _card_duties(game: Game, battle: Battle) -> list[Duty]:
    if not battle.has_gm:
        votes = [card for card in battle.cards if card.kind == VOTE.id]
        return [Duty(voter, DutyKind.CARD, card.wait, card=card) for card in votes for voter in undecided(battle, card)]
    asked = [card for card in battle.cards if card.blocks or game.cards[card.kind].pings]
    return [Duty(gm, DutyKind.CARD, card.wait, card=card) for card in asked for gm in battle.gms]
