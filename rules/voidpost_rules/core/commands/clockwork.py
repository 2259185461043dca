"""What the bot itself asks of a battle."""

from voidpost_rules.core.battle import Phase
from voidpost_rules.core.clocks import is_ahead, restart_waits, set_back
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command
from voidpost_rules.core.dice import KeyedDice, encrypt, seal
from voidpost_rules.core.events import Called, CardChanged, Sealed, TurnOpened, Who
from voidpost_rules.core.play import Play
from voidpost_rules.core.waiting import pause, tick

SERIALS_SKIPPED = 5000
"""More turns and cards than a battle opens between a backup and its restore."""


class Tick(Command, frozen=True):
    phases = tuple(Phase)
    outages: tuple[tuple[float, float], ...] = ()
    """When the bot was down."""

    def run(self, play: Play, actor: Actor) -> None:
        tick(play, self.outages)
        if play.battle.phase is Phase.RUNNING and is_ahead(play.battle, play.now):
            set_back(play.battle, play.now, play.now)


class SetClockBack(Command, frozen=True):
    """The machine's clock has jumped backwards."""

    phases = UNDER_WAY
    was: float
    """What the clock read before the jump."""

    def run(self, play: Play, actor: Actor) -> None:
        set_back(play.battle, self.was, play.now)


class Recover(Command, frozen=True):
    """The battle has come out of a backup. Its channel may have seen it go on, end and publish its secret."""

    lasting = True
    fresh_secret: str

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        previous = encrypt(battle.secret, self.fresh_secret)
        battle.secret = self.fresh_secret
        play.dice = KeyedDice(battle.secret)
        # Buttons that were posted after the backup must not be taken for those of new turns and cards.
        battle.serial += SERIALS_SKIPPED
        battle.downtime_until = play.now
        restart_waits(battle, play.now)
        play.note(None, "The bot was restored from a backup. The battle goes on from here, with new dice.")
        play.emit(Sealed(seal=seal(battle.secret), previous=previous))
        if battle.turn and not battle.turn.is_secret:
            play.emit(TurnOpened(round=battle.round, name=battle.turn.name))
        for card in battle.cards:
            play.emit(CardChanged(who=Who.of(battle.unit(card.unit)), card=card.id))


class Halt(Command, frozen=True):
    """The bot itself pauses the battle, because it cannot reach the table."""

    phases = tuple(Phase)
    reason: str

    def run(self, play: Play, actor: Actor) -> None:
        if play.battle.phase is Phase.RUNNING:
            pause(play, self.reason)
            gms = [gm.id for gm in play.battle.gms]
            play.emit(Called(people=gms, text="Play is paused. Use /battle resume to go on."))
