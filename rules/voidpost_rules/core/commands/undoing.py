"""Going back to an earlier state: a player's last order, or any point that the GM picks."""

from voidpost_rules.core.battle import Battle, Phase
from voidpost_rules.core.cards import close
from voidpost_rules.core.clocks import restart_waits
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command, GmCommand, enrol
from voidpost_rules.core.commands.ordering import WithdrawOrders
from voidpost_rules.core.dice import KeyedDice, seal
from voidpost_rules.core.events import CardChanged, CardOpened, Rewound, Sealed, TurnOpened, Who
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal


class Undo(Command, frozen=True):
    """Takes back the person's last order if it can be, and otherwise the orders that they have kept."""

    phases = UNDER_WAY
    earlier: Battle
    """The state before the last command."""
    step: int

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        person = battle.person(actor.user)
        if person and battle.undoable_by == person.id:
            play.battle = self.earlier
            play.battle.serial = battle.serial
            play.emit(Rewound(by=person.id, to_step=self.step, text="takes back their last order."))
        elif person and any(order.by == person.id for unit in battle.units for order in unit.kept):
            WithdrawOrders().run(play, actor)
        else:
            raise Refusal(
                "There is nothing to take back. An order can be undone only while it is kept, or if it rolled no dice "
                "and nobody has acted since. For anything else, ask the GM to use /gm rewind."
            )


class Rewind(GmCommand, frozen=True):
    phases = tuple(Phase)
    earlier: Battle
    step: int
    fresh_secret: str
    """Used if the battle has ended, since its secret is public by then."""
    is_redo: bool = False
    """An earlier rewind had undone that step."""

    def run(self, play: Play, actor: Actor) -> None:
        now, then = play.battle, self.earlier
        if then.phase is Phase.ENDED:
            raise Refusal("The battle was over at that point. Pick an earlier one from /log.")
        for card in [card for card in now.cards if not then.card(card.id)]:
            close(play, card, "Undone.")
        # Who is at the table, and how it is run, are no part of the story.
        for past, present in zip(then.people, now.people, strict=False):
            past.user, past.name, past.gm = present.user, present.name, present.gm
        then.people += now.people[len(then.people) :]
        then.settings, then.serial, then.downtime_until = now.settings, now.serial, play.now
        then.secret = self.fresh_secret if now.phase is Phase.ENDED else now.secret
        play.battle = then
        gm = enrol(then, actor)
        gm.away = False
        point = f"round {then.round}" if then.round else "the set-up"
        sequel = "What was undone stands again." if self.is_redo else "What was posted since then did not happen."
        text = f"rewinds the battle to {point} (step {self.step}). {sequel}"
        play.emit(Rewound(by=gm.id, to_step=self.step, text=text))
        if then.secret != now.secret:
            play.dice = KeyedDice(then.secret)
            play.emit(Sealed(seal=seal(then.secret)))
        restart_waits(then, play.now)
        if then.turn:
            if not (now.turn and now.turn.id == then.turn.id):
                play.emit(TurnOpened(round=then.round, name=then.turn.name))
            then.turn.id = then.next_serial()
        for card in then.cards:
            who = Who.of(then.unit(card.unit))
            play.emit((CardChanged if now.card(card.id) else CardOpened)(who=who, card=card.id))
