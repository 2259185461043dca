"""What the bot itself asks of a battle."""

from voidpost_rules.core.basics.dice import KeyedDice, encrypt, seal
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command
from voidpost_rules.core.flow.waiting import pause, tick
from voidpost_rules.core.game.cards import redraw
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.deadlines import is_ahead, restart_waits, set_back
from voidpost_rules.core.state.events import Sealed, TurnOpened
from voidpost_rules.core.state.messages import Call, CallReason
from voidpost_rules.core.state.notes import Announced, News

SERIALS_SKIPPED = 5000
"""More turns and cards than a battle opens between a backup and its restore."""


class Tick(Command, frozen=True):
    phases = tuple(Phase)
    outages: tuple[tuple[float, float], ...] = ()
    """When the bot was down."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        tick(ctx, self.outages)
        if ctx.battle.phase is Phase.RUNNING and is_ahead(ctx.battle, ctx.now):
            set_back(ctx.battle, ctx.now, ctx.now)


class SetClockBack(Command, frozen=True):
    """The machine's clock has jumped backwards."""

    phases = UNDER_WAY
    was: float
    """What the clock read before the jump."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        set_back(ctx.battle, self.was, ctx.now)


class Recover(Command, frozen=True):
    """The battle has come out of a backup. Its channel may have seen it go on, end and publish its secret."""

    lasting = True
    fresh_secret: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        previous = encrypt(battle.secret, self.fresh_secret)
        battle.secret = self.fresh_secret
        ctx.dice = KeyedDice(battle.secret)
        # Buttons that were posted after the backup must not be taken for those of new turns and cards.
        battle.serial += SERIALS_SKIPPED
        battle.downtime_until = ctx.now
        restart_waits(battle, ctx.now)
        ctx.record(None, Announced(News.RESTORED))
        ctx.emit(Sealed(seal=seal(battle.secret), previous=previous))
        if battle.turn and not battle.turn.is_secret:
            ctx.emit(TurnOpened(round=battle.round, name=battle.turn.name))
        for card in battle.cards:
            redraw(ctx, card)


class Halt(Command, frozen=True):
    """The bot itself pauses the battle, because it cannot reach the table."""

    phases = tuple(Phase)

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        if ctx.battle.phase is Phase.RUNNING:
            pause(ctx, Announced(News.CHANNEL_CLOSED))
            ctx.emit(Call(CallReason.HALTED, people=[person.id for person in ctx.battle.in_charge]))
