"""What the bot itself asks of a battle."""

from voidpost_rules.core.battle import Phase
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.play import Play
from voidpost_rules.core.waiting import pause, tick


class Tick(Command, frozen=True):
    phases = tuple(Phase)
    outages: tuple[tuple[float, float], ...] = ()
    """When the bot was down."""

    def run(self, play: Play, actor: Actor) -> None:
        tick(play, self.outages)


class Halt(Command, frozen=True):
    """The bot itself pauses the battle, because it cannot reach the table."""

    phases = tuple(Phase)
    reason: str

    def run(self, play: Play, actor: Actor) -> None:
        pause(play, self.reason)
