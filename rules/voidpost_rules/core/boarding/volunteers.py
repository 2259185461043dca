"""Players who leave their seats to fight on foot."""

from typing import Any

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.boarding.parties import check_room, join_squad, ride, volunteer
from voidpost_rules.core.boarding.squads import Squad, deck_of, decks
from voidpost_rules.core.game.actions import Action, ActionContext, Param, switch
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.core.state.units import Unit

ALONE: Param[Any, bool] = switch("alone", "Fight as a unit of your own, and lead no platoon")


class LeaveSeat(Action[Any]):
    """A player's own choice, which ends their turn in that seat."""

    any_seat = True
    needs_player = True

    def afford(self, act: ActionContext[Any]) -> None:
        if act.player is None:
            raise Refusal("Only a player can leave a seat to fight on foot.")
        if not act.rules.left(act.unit, act.seat):
            raise Spent(f"{act.unit.name}'s {act.seat.name} has already acted this turn.")

    def rehearse(self, act: ActionContext[Any]) -> None:
        act.seat.progress = Progress.PASSED

    def join_fight(
        self, ctx: CommandContext, act: ActionContext[Any], host: Unit, squads: list[Squad], at: Square
    ) -> None:
        assert act.player
        unled = (squad for squad in ([] if act.given(ALONE) else squads) if not squad.players)
        join_squad(ctx, volunteer(ctx, act.unit, act.player.id), act.unit, host, next(unled, None), at)

    def is_relevant(self, battle: Battle, unit: Unit) -> bool:
        return False

    def worth(self, act: ActionContext[Any]) -> float:
        """Enough to be put forward, though it is never taken on a player's behalf."""
        return 2

    def title(self, act: ActionContext[Any]) -> str:
        return super().title(act).replace(": alone", " alone")


class Defend(LeaveSeat):
    id = "board defend"
    label = "Repel Boarders"
    help = "Leave your seat to lead a platoon against the boarders, or to fight them alone."
    params = (ALONE,)

    def check(self, act: ActionContext[Any]) -> None:
        if not act.unit.hold.boarded:
            raise Refusal(f"No boarders are on {act.unit.name}. Stay at your post.")
        check_room(act.battle, 1)

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        deck = deck_of(ctx.battle, act.unit)
        assert deck
        self.join_fight(ctx, act, act.unit, deck.defenders, deck.bridge)


def _parties(act: ActionContext[Any]) -> list[Choice[Unit]]:
    """This ship's shuttles, and ships with its side's boarders on them, while they are alongside."""
    battle, ship = act.battle, act.unit
    shuttles = [friend for friend in battle.friends(ship) if friend.hold.launcher == ship.id]
    boarded = [deck.ship for deck in decks(battle) if any(squad.side == ship.side for squad in deck.boarders)]
    return [other.choice for other in shuttles + boarded if other.square == ship.square and not other.hidden]


PARTY: Param[Any, Unit] = Param(
    "target",
    "Your shuttle, or the boarded ship",
    _parties,
    lacking="No shuttle of yours, and no ship with your boarders on it, is alongside. Try /board launch with go: yes.",
)


class Follow(LeaveSeat):
    id = "board follow"
    label = "Join the Boarders"
    help = "Leave your seat for a shuttle that is still alongside, or follow your troops onto the enemy's deck."
    params = (PARTY, ALONE)

    def check(self, act: ActionContext[Any]) -> None:
        check_room(act.battle, 1)

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        assert act.player
        deck = deck_of(ctx.battle, act[PARTY])
        if deck is None or act[PARTY].side == act.unit.side:
            ride(ctx, act.unit, act.player.id, act[PARTY])
            return
        at_hand = [squad for squad in deck.boarders if squad.side == act.unit.side and squad.square == deck.airlock]
        self.join_fight(ctx, act, deck.ship, at_hand, deck.airlock)
