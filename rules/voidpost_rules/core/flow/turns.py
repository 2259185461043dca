"""Rounds and turns: carries a battle forward until it has to wait for someone."""

from voidpost_rules.core.deployment.launching import reveal
from voidpost_rules.core.deployment.stances import take_post
from voidpost_rules.core.flow.ending import ask_if_over, end, is_ending
from voidpost_rules.core.flow.order_queue import mark_given, must_hold, run_ready
from voidpost_rules.core.flow.playing_out import play_out
from voidpost_rules.core.flow.routs import brace, check_morale
from voidpost_rules.core.flow.waiting import awaited_seats, awaits_gm, pause, stand_in
from voidpost_rules.core.game.cards import close_moot, settle_unasked, settle_without_gm
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.lifecycle import close_mission_round, follow_mission
from voidpost_rules.core.projection import expire, forgo_move, refresh
from voidpost_rules.core.state.battle import Battle, Phase, Slot, Turn
from voidpost_rules.core.state.deadlines import start_wait
from voidpost_rules.core.state.effects import Until
from voidpost_rules.core.state.events import Narrated, TurnOpened
from voidpost_rules.core.state.messages import Call, CallReason
from voidpost_rules.core.state.notes import Announced, Idled, News
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.core.state.settings import TurnOrder
from voidpost_rules.core.state.units import Crew, Status, Unit

IDLE_ROUNDS = 2
UNWATCHED_ROUNDS = 10
"""How long NPCs fight on by themselves once no player has a ship, which bounds the work of one command."""


def advance(ctx: CommandContext) -> None:
    if not (ctx.battle.has_gm or ctx.battle.players or ctx.battle.phase is Phase.ENDED):
        _end_deserted(ctx)
    if ctx.battle.phase is Phase.PAUSED:
        ctx.settle_effects()
    if ctx.battle.phase in (Phase.SETUP, Phase.PAUSED):
        follow_mission(ctx)
    while ctx.battle.phase is Phase.RUNNING and _step(ctx):
        pass
    close_moot(ctx)
    while settle_without_gm(ctx):
        close_moot(ctx)


def _end_deserted(ctx: CommandContext) -> None:
    """With no GM and no player, nobody would ever go on with it, and it would hold its channel."""
    ctx.record(None, Announced(News.DESERTED))
    end(ctx)


def _step(ctx: CommandContext) -> bool:
    """Does the next thing that needs nobody. False when there is none."""
    battle = ctx.battle
    ctx.settle_effects()
    follow_mission(ctx)
    if settle_unasked(ctx):
        return True
    if is_ending(battle):
        return False
    if ask_if_over(ctx):
        return True
    if battle.turn is None:
        _open_turn(ctx)
        return True
    if _play_turn(ctx):
        return True
    if any(not unit.played for unit in battle.acting) or any(card.blocks for card in battle.cards):
        return False
    _close_turn(ctx)
    return True


def _play_turn(ctx: CommandContext) -> bool:
    """A ship is played out once its own crew is done; one with nobody present, once the whole side is."""
    battle = ctx.battle
    before = len(ctx.events)
    unplayed = [unit for unit in battle.acting if not unit.played]
    ordered = [unit for unit in unplayed if unit.kept or unit.players]
    for unit in ordered:
        forgo_move(ctx.game, battle, unit)
        mark_given(ctx, unit)
        if unit.kept:
            run_ready(ctx, unit)
            mark_given(ctx, unit)
    awaited = {unit.id for unit, _, _ in awaited_seats(battle)}
    everyone_done = not (awaited or awaits_gm(battle))
    for unit in unplayed if everyone_done else ordered:
        if unit.active and (everyone_done or (unit.id not in awaited and _is_crewed(battle, unit))):
            play_out(ctx, unit)
    return before != len(ctx.events) or any(unit.played for unit in unplayed)


def _is_crewed(battle: Battle, unit: Unit) -> bool:
    return any(not stand_in(battle, player).away for player in unit.players) and not unit.hidden


def _open_turn(ctx: CommandContext) -> None:
    battle = ctx.battle
    if not battle.upcoming:
        _open_round(ctx)
        if battle.upcoming:
            # The round's opening may have decided the battle, which is asked before anyone's turn, seen or not.
            return
    slot = battle.upcoming.pop(0) if battle.upcoming else Slot("", 0)
    units = _units_in(battle, slot)
    name = units[0].name if units and slot.unit is not None else slot.side
    ids = [unit.id for unit in units]
    if any(not unit.hidden for unit in units):
        battle.turn = Turn(battle.next_serial(), name, ids, start_wait(battle.settings, ctx.now))
        battle.turn.crewed = any(unit.players for unit in units if not unit.hidden)
        ctx.emit(TurnOpened(round=battle.round, name=name))
    else:
        # A turn that the table cannot see waits for nobody, and leaves no gap in the ids.
        battle.turn = Turn(0, name, ids, released=True)
    for unit in units:
        refresh(ctx.game, battle, unit)
        take_post(battle, unit)
        ctx.game.rules(unit).open_turn(ctx, unit)
        for order in unit.kept:
            order.later = False
            order.early = True
            order.held = must_hold(battle, unit, order)
    _mark_sidelined(ctx, units)


def _mark_sidelined(ctx: CommandContext, units: list[Unit]) -> None:
    """Whoever has lost every action of this turn may keep a lookout, at any time before their next."""
    held = [(unit, seat) for unit in units for seat in unit.seats if seat.player is not None]
    open_seats = [(unit, seat) for unit, seat in held if seat.progress is Progress.OPEN]
    able = {seat.player for unit, seat in open_seats if ctx.game.rules(unit).left(unit, seat)}
    for player in {player for unit in units for player in unit.players}:
        ctx.battle.people[player].sidelined = player not in able


def _units_in(battle: Battle, slot: Slot) -> list[Unit]:
    if slot.unit is None:
        return [unit for unit in battle.units if unit.active and unit.side == slot.side]
    return [unit for unit in battle.units if unit.active and _leader(battle, unit).id == slot.unit]


def _leader(battle: Battle, unit: Unit) -> Unit:
    """Shuttles and squads share their ship's turn while it has one, so that a boarding adds no waiting."""
    mother = None if unit.mother is None else battle.unit(unit.mother)
    return mother if mother and mother.active and mother.side == unit.side and not mother.hidden else unit


def _close_turn(ctx: CommandContext) -> None:
    battle = ctx.battle
    for unit in battle.acting:
        expire(unit, Until.TURN_CLOSES)
        ctx.game.rules(unit).close_turn(ctx, unit)
    is_unseen = bool(battle.acting) and all(unit.hidden for unit in battle.acting)
    battle.turn = None
    if not is_unseen:
        check_morale(ctx)
    if battle.upcoming:
        return
    for unit in list(battle.units):
        ctx.game.rules(unit).close_round(ctx, unit)
    close_mission_round(ctx)
    _pause_if_idle(ctx)


def _pause_if_idle(ctx: CommandContext) -> None:
    battle = ctx.battle
    has_players = any(unit.players for unit in battle.units if unit.active)
    limit = IDLE_ROUNDS if has_players else UNWATCHED_ROUNDS
    if battle.round - battle.heard_round < limit or ask_if_over(ctx):
        return
    if battle.has_gm or has_players:
        pause(ctx, Idled(limit, has_players))
        ctx.emit(Call(CallReason.IDLE, people=[person.id for person in battle.in_charge]))
    else:
        _end_deserted(ctx)


def _open_round(ctx: CommandContext) -> None:
    battle = ctx.battle
    battle.round += 1
    battle.rolled = {}
    # Before any turn opens, or the order of events would show whether a hidden side went first.
    close_moot(ctx)
    for unit in battle.units:
        if unit.status is Status.RESERVE and unit.arrives <= battle.round:
            reveal(ctx, unit)
    follow_mission(ctx)
    if battle.round == 1:
        brace(ctx)
    roll_initiative(ctx)
    battle.upcoming = [slot for slot in battle.initiative if _units_in(battle, slot)]
    for cue in battle.cues:
        if cue.round == battle.round:
            ctx.emit(Narrated(text=cue.text))


def roll_initiative(ctx: CommandContext) -> None:
    """Gives a place in the order to each side or ship that has none. A side rolls by its lead ship."""
    battle = ctx.battle
    by_ship = battle.settings.turn_order is TurnOrder.SHIPS
    slots = [slot for slot in battle.initiative if (slot.unit is not None) == by_ship]
    for slot in slots:
        if ship := battle.unit(slot.unit):
            slot.side = ship.side
    placed = {slot.unit if by_ship else slot.side for slot in slots}
    for unit in sorted(battle.units, key=lambda unit: (unit.hidden, unit.crew is not Crew.PLAYERS)):
        if unit.active and (unit.id if by_ship else unit.side) not in placed and _leader(battle, unit) is unit:
            placed.add(unit.id if by_ship else unit.side)
            total = ctx.show_roll(unit, "Initiative", ctx.game.rules(unit).initiative(ctx, unit))
            slots.append(Slot(unit.side, total, unit.id if by_ship else None))

    def precedence(slot: Slot) -> tuple[int, bool]:
        return -slot.initiative, not any(u.crew is Crew.PLAYERS and not u.hidden for u in _units_in(battle, slot))

    battle.initiative = sorted(slots, key=precedence)
