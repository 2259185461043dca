"""The moments at which the flow of a battle hands over to its objectives and triggers."""

from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions import tracking
from voidpost_rules.core.missions.stances import mission_stances
from voidpost_rules.core.missions.triggers import fire, is_due
from voidpost_rules.core.state.battle import Phase


def follow_mission(ctx: CommandContext) -> None:
    """Draws the consequences of whatever has happened, including those of each trigger that fires."""
    battle = ctx.battle
    if not (battle.objectives or battle.triggers or battle.mission_stances):
        return
    tracking.drop_orphans(battle)
    while battle.phase in (Phase.RUNNING, Phase.PAUSED):
        for objective in battle.objectives:
            tracking.track(ctx, objective)
        ctx.settle_effects()
        due = next((trigger for trigger in battle.triggers if is_due(battle, trigger)), None)
        if due is None:
            break
        fire(ctx, due)
    battle.mission_stances = mission_stances(ctx.game, battle)


def close_mission_round(ctx: CommandContext) -> None:
    for objective in ctx.battle.objectives:
        tracking.close_round(ctx, objective)
    follow_mission(ctx)
