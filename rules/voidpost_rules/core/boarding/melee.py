"""The rules on a deck: where a squad can walk, and one attack on foot."""

from typing import NamedTuple

from voidpost_rules.core.basics.dice import D20, Modifier, bonus, chance
from voidpost_rules.core.basics.grid import Pose, Square
from voidpost_rules.core.boarding.notes import PlayerDisplaced, SquadLeaderLost, SquadMoved, SquadOut
from voidpost_rules.core.boarding.squads import PACE, Makeup, Squad, deck_of
from voidpost_rules.core.flow.seats import unseat
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.events import Shot, Who
from voidpost_rules.core.state.units import Status

DC = 8
ABREAST = 2
"""How many NPC units can attack one player's unit between its turns, in narrow corridors."""
LEADERLESS = Effect("Leaderless", Stat.ATTACK, -2, Until.ENDED)


def within_a_move(battle: Battle, squad: Squad) -> list[Square]:
    """The squares that the squad can walk to, from its own outwards. It cannot pass through an enemy's."""
    pace = 0 if squad.advanced else max(0, PACE + bonus(squad.modifiers(Stat.SPEED)))
    walks = squad.plan.walks(squad.square, frozenset(foe.square for foe in battle.foes(squad)))
    return sorted((square for square in walks if walks[square] <= pace), key=walks.__getitem__)


def attack_square(battle: Battle, squad: Squad, target: Squad) -> Square | None:
    """The nearest square from which it could attack the target this turn."""
    host = battle.unit(squad.host)
    reach = host.hold.range_inside if host else 0
    return next((square for square in within_a_move(battle, squad) if square.distance(target.square) <= reach), None)


def is_crowded_out(battle: Battle, squad: Squad, target: Squad) -> bool:
    host = battle.unit(squad.host)
    narrow = not (host and host.hold.wide_corridors)
    return narrow and bool(target.players) and not squad.players and len(target.attackers) >= ABREAST


def walk(ctx: CommandContext, squad: Squad, square: Square) -> None:
    if square != squad.square:
        squad.pose = Pose(square, squad.square.bearing(square))
        ctx.record(squad, SquadMoved(to=square, landmark=squad.plan.landmark(square)))


def mark_rolled(battle: Battle, squad: Squad) -> None:
    for player in squad.players:
        battle.people[player].has_rolled = True


class GroundAttack(NamedTuple):
    game: Game
    battle: Battle
    squad: Squad
    target: Squad
    base: int = DC
    """0 when the GM rules that it simply works."""

    @property
    def modifiers(self) -> list[Modifier]:
        found = [self.squad.skill, *self.squad.modifiers(Stat.ATTACK, self.target)]
        deck = deck_of(self.battle, self.battle.unit(self.squad.host))
        if deck and not deck.bridge_is_lost and self.squad.side not in self.battle.allied(deck.ship.side):
            found += self.game.space.boarding_rules.hindrances(deck.ship)
        return found

    @property
    def dc(self) -> int:
        return self.base + self.target.skill.amount + bonus(self.target.modifiers(Stat.DEFENSE, self.squad))

    @property
    def odds(self) -> float:
        return chance(D20, self.dc - bonus(self.modifiers))

    def strike(self, ctx: CommandContext, at_leader: bool = False) -> None:
        squad, target = self.squad, self.target
        shot = Shot(who=Who.of(squad), other=Who.of(target), weapon="Small-arms fire", hit=True)
        if self.base:
            shot.roll = ctx.roll(squad, "attack", D20, self.modifiers)
            shot.defense = self.dc
            shot.hit = shot.roll.total >= self.dc
            mark_rolled(ctx.battle, squad)
        if not squad.players:
            target.attackers.append(squad.id)
        if shot.hit:
            target.lose_hp(1)
            shot.lost = 1
            shot.left = target.hp
        ctx.emit(shot)
        if not target.hp:
            fall(ctx, target)
        elif shot.hit and at_leader:
            _lose_leader(ctx, target)


def _lose_leader(ctx: CommandContext, squad: Squad) -> None:
    _put_out(ctx, squad)
    squad.affect(LEADERLESS.copy())
    ctx.record(squad, SquadLeaderLost(penalty=LEADERLESS.amount))


def _put_out(ctx: CommandContext, squad: Squad) -> None:
    for player in squad.players:
        ctx.record(squad, PlayerDisplaced(kind="beaten", people=[player]))
    unseat(squad, squad.seats)


def fall(ctx: CommandContext, squad: Squad) -> None:
    if squad.makeup is Makeup.CHARACTER:
        ctx.take_out(squad, Status.LEFT, SquadOut(kind="down"))
    else:
        ctx.take_out(squad, Status.DESTROYED, SquadOut(kind="overcome"))
    _put_out(ctx, squad)
