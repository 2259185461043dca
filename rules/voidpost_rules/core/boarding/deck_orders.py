"""What a squad can do in its turn: a move, and then an attack or something in its place."""

from voidpost_rules.core.basics.dice import D20
from voidpost_rules.core.basics.grid import Pose, Square
from voidpost_rules.core.basics.names import Choice, listed, unnoted
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.boarding.melee import (
    ABREAST,
    GroundAttack,
    attack_square,
    is_crowded_out,
    mark_rolled,
    walk,
    within_a_move,
)
from voidpost_rules.core.boarding.notes import SquadOut
from voidpost_rules.core.boarding.parties import return_to_seat, ship_to_return_to, stand_down
from voidpost_rules.core.boarding.squads import PACE, Makeup, Squad
from voidpost_rules.core.game.actions import Action, ActionContext, Param, switch
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.roleplay.rulings import RULING
from voidpost_rules.core.roleplay.stunts import STUNT_TARGET, WHAT, Stunt
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.targets import read_enemy

STANDARD = 10


def _goal(act: ActionContext[Squad]) -> Square:
    """Boarders make for the bridge. Defenders go to meet them, but for the last one there."""
    squad, bridge = act.unit, act.unit.plan.bridge
    if not (squad.is_at_home and act.enemies):
        return bridge
    relieved = any(friend.host == squad.host and friend.square == bridge for friend in act.battle.friends(squad))
    if (squad.square == bridge and not relieved) or any(foe.square == bridge for foe in act.enemies):
        return bridge
    return min((foe.square for foe in act.enemies), key=squad.square.distance)


def _place(squad: Squad, square: Square) -> Choice[Square]:
    return Choice(square, str(square), str(square), squad.plan.landmark(square))


def _squares(act: ActionContext[Squad]) -> list[Choice[Square]]:
    to_go = act.unit.plan.walks(goal := _goal(act))
    squares = sorted(within_a_move(act.battle, act.unit)[1:], key=lambda sq: (to_go[sq], abs(sq.y - goal.y)))
    return [_place(act.unit, square) for square in squares]


def _read_square(act: ActionContext[Squad], text: str) -> Choice[Square]:
    return _place(act.unit, act.unit.plan.square(unnoted(text)))


def _foes(act: ActionContext[Squad]) -> list[Choice[Squad]]:
    """Those within reach first, and of those the weakest."""

    def rank(foe: Squad) -> tuple[bool, bool, int]:
        return not attack_square(act.battle, act.unit, foe), is_crowded_out(act.battle, act.unit, foe), foe.hp

    return [foe.choice for foe in sorted(act.enemies, key=rank)]


TO: Param[Squad, Square] = Param("to", "A square of the deck, such as C2", _squares, _read_square, lacking="No way on.")
FOE: Param[Squad, Squad] = Param("target", "The unit to attack", _foes, read_enemy, lacking="No enemy is on this deck.")
AT_LEADER: Param[Squad, bool] = switch("leader", "Go for its leader, if the GM allows it")


class Advance(Action[Squad]):
    id = "board advance"
    label = "Advance"
    help = f"Walk up to {PACE} squares along the deck. Hostile infantry blocks the way through its square."
    params = (TO,)

    def afford(self, act: ActionContext[Squad]) -> None:
        if act.unit.advanced:
            raise Spent(f"{act.unit.name} has no move left this turn.")

    def pay(self, act: ActionContext[Squad]) -> None:
        act.unit.advanced = True

    def check(self, act: ActionContext[Squad]) -> None:
        if act[TO] not in within_a_move(act.battle, act.unit)[1:]:
            raise Refusal(
                f"{act.unit.name} cannot walk from {act.unit.square} to {act[TO]}: it moves up to {PACE}, and never "
                f"through hostile infantry. It can reach {listed(sq.name for sq in _squares(act)) or 'nothing'}."
            )

    def rehearse(self, act: ActionContext[Squad]) -> None:
        self.pay(act)
        act.unit.pose = Pose(act[TO], act.unit.pose.facing)

    def run(self, ctx: CommandContext, act: ActionContext[Squad]) -> None:
        walk(ctx, act.unit, act[TO])

    def worth(self, act: ActionContext[Squad]) -> float:
        to_go = act.unit.plan.walks(_goal(act))
        return 0.01 * (to_go[act.unit.square] - to_go[act[TO]])


class SquadAction(Action[Squad]):
    """It ends the squad's turn."""

    def afford(self, act: ActionContext[Squad]) -> None:
        if act.unit.acted:
            raise Spent(f"{act.unit.name} has already acted this turn.")

    def rehearse(self, act: ActionContext[Squad]) -> None:
        act.unit.acted = act.unit.advanced = True

    def run(self, ctx: CommandContext, act: ActionContext[Squad]) -> None:
        self.perform(ctx, act)
        self.rehearse(act)

    def perform(self, ctx: CommandContext, act: ActionContext[Squad]) -> None:
        raise NotImplementedError


class Attack(SquadAction):
    id = "board attack"
    label = "Attack on Foot"
    help = "Close with an enemy on the deck and attack: d20 against DC 8, for 1 damage."
    params = (FOE, AT_LEADER)

    def _attack(self, act: ActionContext[Squad]) -> GroundAttack:
        attack = GroundAttack(act.game, act.battle, act.unit, act[FOE])
        return attack if act.difficulty is None else attack._replace(base=act.difficulty)

    def check(self, act: ActionContext[Squad]) -> None:
        squad, foe = act.unit, act[FOE]
        if act.given(AT_LEADER) and foe.makeup is Makeup.CHARACTER:
            raise Refusal(f"{foe.name} is one person, and has no leader. Attack without it.")
        if act.ahead:
            return
        if not attack_square(act.battle, squad, foe):
            raise Refusal(f"{squad.name} cannot get at {foe.name}, at {foe.square}, this turn. Try /board advance.")
        if is_crowded_out(act.battle, squad, foe):
            raise Refusal(f"In these corridors only {ABREAST} NPC units can attack {foe.name} in a turn. Pick another.")

    def ruling(self, act: ActionContext[Squad]) -> str | None:
        return RULING.id if act.given(AT_LEADER) else None

    def perform(self, ctx: CommandContext, act: ActionContext[Squad]) -> None:
        walk(ctx, act.unit, attack_square(act.battle, act.unit, act[FOE]) or act.unit.square)
        self._attack(act).strike(ctx, bool(act.given(AT_LEADER)))

    def odds(self, act: ActionContext[Squad]) -> float | None:
        return None if act.given(AT_LEADER) else self._attack(act).odds

    def worth(self, act: ActionContext[Squad]) -> float:
        """A squad that holds the bridge does not leave it to attack."""
        stand = attack_square(act.battle, act.unit, act[FOE])
        holding = act.unit.square == act.unit.plan.bridge == _goal(act)
        return 0 if stand is None or (holding and stand != act.unit.square) else 0.1 + self._attack(act).odds

    def title(self, act: ActionContext[Squad]) -> str:
        return f"Attack {'the leader of ' if act.given(AT_LEADER) else ''}{act[FOE].name}"


class Withdraw(SquadAction):
    id = "board withdraw"
    label = "Fall Back"
    help = "Leave the deck: boarders by the airlock, for a friendly ship; a defending player, for their seat."
    needs_player = True

    def check(self, act: ActionContext[Squad]) -> None:
        squad = act.unit
        if squad.is_at_home:
            if not squad.players:
                raise Refusal(f"{squad.name} defends its own ship, and has nowhere to go. Try /board attack.")
        elif not (act.ahead or squad.plan.airlock in within_a_move(act.battle, squad)):
            raise Refusal(f"{squad.name} cannot reach the airlock, at {squad.plan.airlock}. Use /board advance first.")
        elif ship_to_return_to(act.battle, squad) is None:
            raise Refusal(f"No friendly ship has room for {squad.name}. It must fight on.")

    def perform(self, ctx: CommandContext, act: ActionContext[Squad]) -> None:
        squad = act.unit
        squad.acted = True
        if squad.is_at_home and squad.makeup is not Makeup.CHARACTER:
            return_to_seat(ctx, squad)
        else:
            ctx.record(squad, SquadOut(kind="fell back"))
            stand_down(ctx, squad)


class Special(SquadAction, Stunt[Squad]):
    params = (WHAT, STUNT_TARGET)
    usual = f"DC {STANDARD}"

    def perform(self, ctx: CommandContext, act: ActionContext[Squad]) -> None:
        Stunt.run(self, ctx, act)

    def attempt(self, ctx: CommandContext, act: ActionContext[Squad], difficulty: int) -> bool:
        squad = act.unit
        roll = ctx.roll(squad, self.id, D20, [squad.skill, *squad.modifiers(Stat.CHECKS)])
        mark_rolled(ctx.battle, squad)
        return ctx.passes(squad, "Stunt", roll, difficulty)

    def as_usual(self, ctx: CommandContext, act: ActionContext[Squad]) -> None:
        act.difficulty = STANDARD
        self.perform(ctx, act)


ACTIONS = (Attack(), Advance(), Withdraw(), Special())
