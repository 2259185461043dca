"""Lays house entries over a battle's catalogue."""

from voidpost_rules.core.commands.base import Actor, GmCommand
from voidpost_rules.core.deployment.building import checked_overlay
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.units import Overlay


class SetOverlay(GmCommand, frozen=True):
    """Replaces the whole overlay. Whatever is in play keeps the entries that it has copied."""

    lasting = True
    overlay: Overlay = {}

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        ctx.battle.overlay = checked_overlay(ctx.game, self.overlay)
