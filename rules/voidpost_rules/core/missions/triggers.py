"""When a trigger fires, and what it then does."""

from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.deployment.launching import reveal
from voidpost_rules.core.deployment.stances import set_stance
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import fleet, is_fighting, named
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import Narrated
from voidpost_rules.core.state.messages import TriggerRefused
from voidpost_rules.core.state.missions import Cause, GmCall, StanceChange, State, Trigger
from voidpost_rules.core.state.units import Unit

MAX_TRIGGERS = 50
_STATES = {Cause.MET: State.MET, Cause.FAILED: State.FAILED}


def is_due(battle: Battle, trigger: Trigger) -> bool:
    if trigger.fired or not battle.round:
        return False
    if 0 < trigger.round <= battle.round:
        return True
    if state := _STATES.get(trigger.when):
        return any(o.label == trigger.objective and o.state is state for o in battle.objectives)
    return sum(_has_set_off(trigger, ship) for ship in _watched(battle, trigger)) >= trigger.count


def discount(battle: Battle, ship: Unit) -> None:
    """The GM is removing the ship. A trigger that has counted it, or cannot do without it, needs one fewer."""
    for trigger in battle.triggers:
        watched = _watched(battle, trigger)
        if trigger.count > 1 and ship in watched and (_has_set_off(trigger, ship) or trigger.count == len(watched)):
            trigger.count -= 1


def _watched(battle: Battle, trigger: Trigger) -> list[Unit]:
    return named(battle, trigger.ships) if trigger.ships else fleet(battle, {trigger.of})


def _has_set_off(trigger: Trigger, ship: Unit) -> bool:
    match trigger.when:
        case Cause.PLACE if trigger.area:
            return not (ship.is_on_call or ship.hidden or trigger.area.gap(ship.square))
        case Cause.HALF_HP:
            return ship.is_at_half_hp
        case Cause.OUT:
            return not is_fighting(ship)
        case Cause.BOARDED:
            return ship.hold.boarded or ship.is_prize
        case Cause.REVEALED:
            return not ship.hidden
        case _:
            return False


def fire(ctx: CommandContext, trigger: Trigger) -> None:
    """Whatever has gone from the battle since the scenario was written is passed over."""
    battle = ctx.battle
    trigger.fired = True
    if trigger.text:
        ctx.emit(Narrated(text=trigger.text))
    for ship in named(battle, trigger.bring + trigger.reveal):
        if ship.hidden:
            reveal(ctx, ship)
    for objective in battle.objectives:
        if objective.label in trigger.show:
            objective.hidden = False
    for change in trigger.stances:
        _change_stance(battle, change)
    for call in trigger.calls:
        _call(ctx, call)


def _change_stance(battle: Battle, change: StanceChange) -> None:
    ship = battle.unit(change.ship)
    if ship and ship.is_prize:
        return
    holder = ship or next((side for side in battle.sides if side.name == change.side), None)
    target = battle.unit(change.target)
    if holder and (target or change.target is None):
        set_stance(battle, holder, change.aim, target)


def check_call(game: Game, call: GmCall) -> None:
    """Raises a `Refusal` if the rule set has no such subcommand, or it has no such options."""
    if call.command not in game.gm_commands:
        others = f"Try {listed(game.gm_commands)}." if game.gm_commands else f"{game.id} has no command of its own."
        raise Refusal(f"A trigger cannot run /gm {call.command[:40]}. {others}")
    known = game.gm_commands[call.command].options
    if unknown := [key for key in call.options if key not in known]:
        takes = listed(["ship", *known], "and")
        raise Refusal(f"/gm {call.command} has no option “{unknown[0][:40]}”. It takes {takes}.")


def _call(ctx: CommandContext, call: GmCall) -> None:
    ship = ctx.battle.unit(call.ship)
    if ship is None:
        return
    try:
        ctx.game.gm_commands[call.command].run(ctx, ship.callsign, call.options)
    except Refusal as refusal:
        for gm in ctx.battle.gms:
            ctx.emit(TriggerRefused(call.command, str(refusal), person=gm.id))
