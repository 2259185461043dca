"""The one way into a battle: slash commands, buttons, deadlines and the autopilot all pass through here."""

from voidpost_rules.core.alerts import alert_ending, alert_losses, places
from voidpost_rules.core.battle import Battle, Phase, Story
from voidpost_rules.core.commands.base import Actor, Command, enrol
from voidpost_rules.core.commands.ordering import PlayerCommand
from voidpost_rules.core.events import (
    Alerted,
    Bookkeeping,
    Ended,
    Event,
    Moved,
    Noted,
    Ordered,
    SetUpChanged,
    Told,
    TurnOpened,
)
from voidpost_rules.core.kept_orders import account_for, all_kept
from voidpost_rules.core.play import Play
from voidpost_rules.core.turns import advance
from voidpost_rules.core.waiting import call_newcomers, owing


def _secrets(battle: Battle) -> list[int]:
    return [unit.id for unit in battle.units if unit.hidden]


def _is_harmless(events: list[Event]) -> bool:
    """Something happened in the open, and it rolled no dice and gave nothing away."""
    public = [event for event in events if not isinstance(event, Told | Bookkeeping)]
    return bool(public) and all(isinstance(event, Ordered | Moved | Noted | Alerted) for event in public)


def execute(play: Play, command: Command, actor: Actor) -> None:
    """Changes `play.battle`, which must be thrown away after a `Refusal`."""
    command.admit(play.battle, actor)
    person = play.battle.person(actor.user) and enrol(play.battle, actor)
    was_set_up = play.battle.phase is Phase.SETUP
    hidden = _secrets(play.battle)
    aware = {owed.id for owed in owing(play.battle)} if play.battle.phase is Phase.RUNNING else set()
    began_as, seats = play.battle, places(play.battle)
    kept = all_kept(play.battle)
    command.perform(play, actor)
    advance(play)
    is_harmless = isinstance(command, PlayerCommand) and _is_harmless(play.events) and hidden == _secrets(play.battle)
    account_for(play, kept)
    battle = play.battle
    asker = battle.person(actor.user)
    # A rewind puts another battle in this one's place, and tells for itself what it changed.
    if battle is began_as:
        alert_losses(play, seats, None if isinstance(command, PlayerCommand) else asker)
    if any(isinstance(event, Ended) for event in play.events):
        alert_ending(play, None if isinstance(command, PlayerCommand) else asker)
    if any(isinstance(event, TurnOpened | Ended) for event in play.events):
        battle.told, battle.untold = battle.untold, Story()
    else:
        call_newcomers(play, aware | {asker.id} if asker else aware)
    if was_set_up or battle.phase is Phase.SETUP:
        play.emit(SetUpChanged())
    battle.undoable_by = person.id if person and is_harmless else None
