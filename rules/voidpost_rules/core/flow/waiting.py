"""Who owes an order, and what happens when their time runs out."""

from collections.abc import Sequence

from voidpost_rules.core.flow.ending import is_ending
from voidpost_rules.core.game.cards import gm_is_away, take_default
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.deadlines import add_back, start_wait
from voidpost_rules.core.state.events import Called, Note
from voidpost_rules.core.state.messages import Call, CallReason
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.settings import NpcTurns
from voidpost_rules.core.state.units import Unit


def stand_in(battle: Battle, player: int) -> Person:
    """Who answers for this player's seats: they, or the deputy whom they named."""
    person = battle.people[player]
    return battle.people[person.deputy] if person.away and person.deputy is not None else person


def is_npc_turn(battle: Battle) -> bool:
    if battle.turn is None or battle.turn.crewed:
        return False
    seen = [unit for unit in battle.acting if not unit.hidden]
    return bool(seen) and not any(unit.players for unit in seen)


def _is_open(battle: Battle) -> bool:
    return battle.turn is not None and not battle.turn.released and not is_ending(battle)


def awaits_gm(battle: Battle) -> bool:
    """The GM has yet to run this NPC turn. Neutral ships run themselves."""
    if not (_is_open(battle) and is_npc_turn(battle)):
        return False
    asked = battle.settings.npc_turns is NpcTurns.APPROVE and not gm_is_away(battle)
    return asked and not battle.side(battle.acting[0].side).neutral


def awaited_seats(battle: Battle) -> list[tuple[Unit, Seat, Person]]:
    """Nobody waits for someone who is away, unless their whole side is."""
    if not _is_open(battle):
        return []
    acting = [unit for unit in battle.acting if not unit.hidden]
    seats = [
        (unit, seat, stand_in(battle, seat.player))
        for unit in acting
        for seat in unit.seats
        if seat.player is not None and seat.progress is Progress.OPEN and not unit.played
    ]
    if present := [(unit, seat, person) for unit, seat, person in seats if not person.away]:
        return present
    if not seats:
        return []
    sides = {unit.side for unit in acting}
    crews = (unit.players for unit in battle.units if unit.side in sides and unit.active and not unit.hidden)
    return seats if all(stand_in(battle, player).away for crew in crews for player in crew) else []


def present_gms(battle: Battle) -> list[Person]:
    return [gm for gm in battle.gms if not gm.away]


def owing(battle: Battle) -> list[Person]:
    """The people whom the turn waits for, rulings aside."""
    if awaits_gm(battle):
        return present_gms(battle)
    return list({person.id: person for _, _, person in awaited_seats(battle)}.values())


def call_newcomers(ctx: CommandContext, aware: set[int]) -> None:
    """A board pings those who owe an order. This pings whoever comes to owe one between boards."""
    battle = ctx.battle
    aware = aware | {person for event in ctx.events if isinstance(event, Called) for person in event.people}
    people = [person.id for person in owing(battle) if not (person.away or person.id in aware)]
    if people and battle.turn and battle.phase is Phase.RUNNING:
        wait = battle.turn.wait
        ctx.emit(Call(CallReason.TURN, people=people, due=wait.due if wait else None))


def pause(ctx: CommandContext, note: Note) -> None:
    if ctx.battle.phase is Phase.RUNNING:
        ctx.battle.phase = Phase.PAUSED
        ctx.battle.paused_at = ctx.now
        ctx.record(None, note)


def resume(ctx: CommandContext) -> None:
    battle = ctx.battle
    if battle.paused_at is not None:
        add_back(battle, battle.paused_at, ctx.now)
        battle.phase = Phase.RUNNING
        battle.paused_at = None
        battle.heard_round = battle.round
        battle.downtime_until = ctx.now


def tick(ctx: CommandContext, outages: Sequence[tuple[float, float]]) -> None:
    """Adds the bot's downtime back to the clocks, then sends the reminders and takes the defaults that are due."""
    battle, now = ctx.battle, ctx.now
    if battle.phase is not Phase.RUNNING:
        return
    for start, end in sorted(outages):
        if end > battle.downtime_until:
            add_back(battle, max(start, battle.downtime_until), end)
            battle.downtime_until = end
    for card in list(battle.cards):
        if card.wait and card.wait.due <= now and card in battle.cards:
            _mark_late(ctx, present_gms(battle))
            take_default(ctx, card)
    asked = [card.wait for card in battle.cards if card.wait and card.wait.remind and card.wait.remind <= now]
    if asked:
        for card_wait in (card.wait for card in battle.cards if card.wait):
            card_wait.remind = None
        if gms := [gm.id for gm in present_gms(battle)]:
            ctx.emit(Call(CallReason.RULING, people=gms, due=asked[0].due))
    turn = battle.turn
    if not (turn and turn.wait and battle.phase is Phase.RUNNING):
        return
    late = owing(battle)
    if is_ending(battle):
        turn.wait = start_wait(battle.settings, now)
    elif turn.wait.due <= now:
        _mark_late(ctx, late)
        turn.release()
    elif turn.wait.remind and turn.wait.remind <= now:
        turn.wait.remind = None
        if late:
            ctx.emit(Call(CallReason.REMINDER, people=[person.id for person in late], due=turn.wait.due))


def _mark_late(ctx: CommandContext, people: list[Person]) -> None:
    for person in people:
        person.away = True
        person.excused = False
    if people:
        ctx.record(None, Announced(News.LATE, people=[person.id for person in people]))
