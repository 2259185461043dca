"""Several commands as one, which all take effect or none."""

from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.game.context import CommandContext


class Batch(Command, frozen=True):
    commands: list[Command]

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        for command in self.commands:
            command.admit(ctx.battle, actor)
            command.perform(ctx, actor)
