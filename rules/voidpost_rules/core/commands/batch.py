"""Several commands as one, which all take effect or none."""

from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.play import Play


class Batch(Command, frozen=True):
    commands: list[Command]

    def run(self, play: Play, actor: Actor) -> None:
        for command in self.commands:
            command.admit(play.battle, actor)
            command.perform(play, actor)
