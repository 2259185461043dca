"""The one way into a battle: slash commands, buttons, deadlines and the autopilot all pass through here."""

from voidpost_rules.core.commands.base import Actor, Command, add_person
from voidpost_rules.core.commands.ordering import PlayerCommand
from voidpost_rules.core.flow.alerts import alert_ending, alert_losses, held_seats
from voidpost_rules.core.flow.kept_orders import account_for, all_kept
from voidpost_rules.core.flow.turns import advance
from voidpost_rules.core.flow.waiting import call_newcomers, owing
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.roleplay.voices import with_voices
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import (
    Alerted,
    Bookkeeping,
    Described,
    Ended,
    Event,
    Moved,
    Note,
    Ordered,
    SetUpChanged,
    Told,
    TurnOpened,
)
from voidpost_rules.core.state.missions import ObjectiveChanged
from voidpost_rules.core.state.trails import Trail


def _hidden_ids(battle: Battle) -> list[int]:
    return [unit.id for unit in battle.units if unit.hidden]


def _is_harmless(events: list[Event]) -> bool:
    """Something happened in the open, and it rolled no dice and gave nothing away."""
    public = [event for event in events if not isinstance(event, Told | Bookkeeping)]
    if any(isinstance(event, ObjectiveChanged) and event.is_news for event in events):
        return False
    return bool(public) and all(isinstance(event, Ordered | Described | Moved | Note | Alerted) for event in public)


def execute(ctx: CommandContext, command: Command, actor: Actor) -> None:
    """Changes `ctx.battle`, which must be thrown away after a `Refusal`."""
    command.admit(ctx.battle, actor)
    person = ctx.battle.person(actor.user) and add_person(ctx.battle, actor)
    was_set_up = ctx.battle.phase is Phase.SETUP
    hidden = _hidden_ids(ctx.battle)
    aware = {owed.id for owed in owing(ctx.battle)} if ctx.battle.phase is Phase.RUNNING else set()
    original = ctx.battle
    seats = held_seats(ctx.battle)
    kept = all_kept(ctx.battle)
    command.perform(ctx, actor)
    advance(ctx)
    is_harmless = isinstance(command, PlayerCommand) and _is_harmless(ctx.events) and hidden == _hidden_ids(ctx.battle)
    account_for(ctx, kept)
    battle = ctx.battle
    asker = battle.person(actor.user)
    # A rewind puts another battle in this one's place, and tells for itself what it changed.
    if battle is original:
        alert_losses(ctx, seats, None if isinstance(command, PlayerCommand) else asker)
    ctx.events[:] = with_voices(battle, ctx.events, has_begun=was_set_up and battle.round > 0)
    kinds = set(map(type, ctx.events))
    if Ended in kinds:
        alert_ending(ctx, None if isinstance(command, PlayerCommand) else asker)
    if TurnOpened in kinds or Ended in kinds:
        battle.told = battle.untold
        battle.untold = Trail()
    else:
        call_newcomers(ctx, aware | {asker.id} if asker else aware)
    if was_set_up or battle.phase is Phase.SETUP:
        ctx.emit(SetUpChanged())
    battle.undoable_by = person.id if person and is_harmless else None
