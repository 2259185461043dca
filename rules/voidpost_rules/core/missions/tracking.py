"""Keeps the objectives up with the battle, and tells the table of each change."""

from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import (
    fleet,
    has_left,
    has_work_left,
    is_fighting,
    is_held,
    is_known_to,
    named,
    progress,
    state_now,
    subjects,
)
from voidpost_rules.core.missions.scanning import SCAN_RANGE
from voidpost_rules.core.missions.titles import title
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import (
    THE_PLACE,
    Area,
    Change,
    Crippled,
    Goal,
    GotThrough,
    Objective,
    ObjectiveChanged,
    State,
)
from voidpost_rules.core.state.units import Status, Unit
from voidpost_rules.core.views import PUBLIC, visible_battle

_CHANGES = {State.OPEN: Change.REOPENED, State.MET: Change.MET, State.FAILED: Change.FAILED}


def tell(ctx: CommandContext, objective: Objective, change: Change) -> None:
    secret = not is_known_to(ctx.battle, objective)
    seen = ctx.battle if secret else visible_battle(ctx.game, ctx.battle, PUBLIC)
    done, needed, _ = progress(seen, objective)
    name = title(seen, objective)
    note = ObjectiveChanged(change, objective.kind, objective.side, name, done, needed, objective.optional, secret)
    objective.announced |= not secret
    ctx.record(None, note)


def set_state(ctx: CommandContext, objective: Objective, state: State) -> None:
    objective.state = state
    objective.lacks_ships = False
    tell(ctx, objective, _CHANGES[state])


def drop_orphans(battle: Battle) -> None:
    """Forgets the ships and sides that the GM has removed, and any objective that is then about nothing."""
    units = {unit.id for unit in battle.units}
    sides = {"", *(side.name for side in battle.sides)}
    for objective in list(battle.objectives):
        ships = [ship for ship in objective.ships if ship in units]
        if (objective.ships and not ships) or not {objective.side, objective.of} <= sides:
            battle.objectives.remove(objective)
        objective.ships = ships
        for ship in set(objective.done) - units:
            objective.done.remove(ship)
            # What was achieved with it need not be achieved again with another.
            if objective.count > 1 and objective.state is not State.MET:
                objective.count -= 1


def track(ctx: CommandContext, objective: Objective) -> None:
    battle = ctx.battle
    if objective.hidden and _is_found(ctx, objective):
        objective.hidden = False
    _uncount_returned(ctx, objective)
    if objective.lacks_ships and _has_another_chance(battle, objective):
        set_state(ctx, objective, State.OPEN)
    if not objective.is_open:
        return
    if not objective.announced and is_known_to(battle, objective):
        objective.announced = True
        if battle.round:
            tell(ctx, objective, Change.SET)
    ships = (ship for ship in subjects(battle, objective) if ship.id not in objective.done)
    achieved = [ship for ship in ships if _is_achieved(ctx, objective, ship)]
    for ship in achieved:
        objective.done.append(ship.id)
        _retire(ctx, objective, ship)
    if (state := state_now(battle, objective)) is not State.OPEN:
        set_state(ctx, objective, state)
        objective.lacks_ships = state is State.FAILED
    elif any(not ship.hidden for ship in achieved) and not objective.is_defensive:
        tell(ctx, objective, Change.ADVANCED)


def _has_another_chance(battle: Battle, objective: Objective) -> bool:
    is_too_late = 0 < objective.last_round < battle.round
    return not is_too_late and state_now(battle, objective) is not State.FAILED


def _uncount_returned(ctx: CommandContext, objective: Objective) -> None:
    """A beaten ship that fights again has to be beaten again. An objective that the GM has ruled on stays so."""
    battle = ctx.battle
    if objective.kind not in (Goal.DESTROY, Goal.DISABLE) or objective.state is State.FAILED:
        return
    # A players' ship fights on when it is disabled, and counts even if it is then repaired.
    beaten = (ship for ship in named(battle, objective.done) if objective.kind is Goal.DESTROY or not ship.players)
    returned = {ship.id for ship in beaten if is_fighting(ship) and not _is_achieved(ctx, objective, ship)}
    if not returned:
        return
    was_earned = objective.state is State.MET and state_now(battle, objective) is State.MET
    objective.done = [ship for ship in objective.done if ship not in returned]
    if was_earned and state_now(battle, objective) is not State.MET:
        set_state(ctx, objective, State.OPEN)


def _is_found(ctx: CommandContext, objective: Objective) -> bool:
    """A hidden objective that no trigger shows is found by coming near, seeing its hidden ship, or achieving it."""
    battle = ctx.battle
    if any(objective.label in trigger.show for trigger in battle.triggers):
        return False
    ships = [ship for ship in named(battle, objective.ships) if not ship.hidden]
    if any(ship.began_hidden or _is_achieved(ctx, objective, ship) for ship in ships):
        return True
    allied = battle.allied(objective.side)
    areas = [objective.area] if objective.area else [Area(ship.square) for ship in ships if ship.side not in allied]
    finders = [ship for ship in fleet(battle, allied) if ship.active and not ship.hidden and battle.size]
    return any(area.gap(finder.square) <= SCAN_RANGE for area in areas for finder in finders)


def _is_achieved(ctx: CommandContext, objective: Objective, ship: Unit) -> bool:
    battle, area = ctx.battle, objective.area
    is_beaten = not (is_fighting(ship) or has_left(ship))
    match objective.kind:
        case Goal.DESTROY:
            # To drive a fleet off is to beat it, but a ship that is named must not get away.
            return is_beaten or (has_left(ship) and not objective.ships)
        case Goal.DISABLE:
            return ship.afloat and (is_beaten or ctx.game.rules(ship).is_crippled(ship))
        case Goal.BOARD:
            is_overrun = ship.status is Status.DISABLED and ship.hold.asked > 0
            is_undecided = any(card.blocks and card.unit == ship.id for card in battle.cards)
            return (ship.is_prize and ship.side in battle.allied(objective.side)) or (is_overrun and not is_undecided)
        case Goal.ESCORT | Goal.REACH | Goal.ESCAPE if area:
            if ship.is_merged:
                # It is wherever the unit that it has merged into is.
                ship = battle.unit(ship.merged_into) or ship
            is_early = objective.kind is Goal.ESCAPE and bool(ship.players) and has_work_left(battle, ship.side)
            would_show = ship.hidden and is_known_to(battle, objective)
            # Another objective with the same place may have taken it out of the battle there.
            is_there = (ship.active or has_left(ship)) and not area.gap(ship.square)
            return is_there and not (ship.is_prize or is_early or would_show)
        case Goal.ESCORT | Goal.ESCAPE | Goal.PROTECT:
            return has_left(ship)
        case Goal.SURVIVE:
            return has_left(ship) and not objective.last_round
        case _:
            return False


def _retire(ctx: CommandContext, objective: Objective, ship: Unit) -> None:
    """A ship that has got through leaves the battle, and an NPC ship that is crippled gives up."""
    if objective.area and objective.kind in (Goal.ESCORT, Goal.ESCAPE) and not has_left(ship):
        ctx.take_out(ship, Status.LEFT, GotThrough(str(objective.area)))
    elif objective.kind is Goal.DISABLE and ship.active and not (ship.players or ship.is_prize):
        ctx.take_out(ship, Status.DISABLED, Crippled())


def close_round(ctx: CommandContext, objective: Objective) -> None:
    """Counts a round of holding, and settles an objective whose time is up."""
    battle = ctx.battle
    if objective.is_open and objective.kind is Goal.HOLD and is_held(battle, objective):
        objective.tally[THE_PLACE] = objective.tally.get(THE_PLACE, 0) + 1
        if state_now(battle, objective) is State.OPEN:
            tell(ctx, objective, Change.ADVANCED)
    track(ctx, objective)
    if objective.is_open and 0 < objective.last_round <= battle.round:
        set_state(ctx, objective, State.MET if objective.is_defensive else State.FAILED)
