"""Skill checks: 2d6 against a difficulty, or against the other ship's roll."""

from msgspec import Struct

from voidpost_rules.core.basics.dice import Formula, Modifier, Roll, bonus, chance, chance_against
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import ActionContext, Param, switch
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Checked, Who
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.swn.mechanics.characters import Character, CharacterClass
from voidpost_rules.swn.mechanics.ships import BRIDGE, CAPTAIN, COMMS, Ship
from voidpost_rules.swn.mechanics.skills import Skill

_RESISTED_BY = {Skill.PILOT: BRIDGE, Skill.PROGRAM: COMMS, Skill.LEAD: CAPTAIN}
# Reading a member from its enum is slow in Python 3.11, and the autopilot reads these for every check that it weighs.
_PILOT, _CHECKS, _NEXT_ROLL = Skill.PILOT, Stat.CHECKS, Stat.NEXT_ROLL


def character(act: ActionContext[Ship]) -> Character:
    return Character.at(act.battle, act.unit, act.seat)


REROLL: Param[Ship, bool] = switch(
    "reroll",
    "Expert: spend your one reroll if this check fails",
    lambda act: character(act).has_ability(CharacterClass.EXPERT),
)


def check_reroll(act: ActionContext[Ship]) -> None:
    """An order that was kept still runs, without the reroll, if an earlier one has spent it."""
    if act.given(REROLL) and not (act.stored or character(act).has_ability(CharacterClass.EXPERT)):
        raise Refusal("Only an Expert has a reroll, and only one a battle. Give the order without it.")


def use_up_help(ship: Ship, seat: Seat) -> None:
    if ship.effects:
        ship.effects = [e for e in ship.effects if not (e.seat == seat.name and e.stat is Stat.NEXT_ROLL)]


DicePool = tuple[Formula, list[Modifier]]


def _pool(battle: Battle, ship: Ship, seat: Seat, skill: Skill) -> DicePool:
    who = Character.at(battle, ship, seat)
    modifiers = who.check_modifiers(skill)
    if skill is _PILOT:
        modifiers.append(Modifier("Speed", ship.speed_now))
    if ship.effects or ship.crises:
        modifiers += ship.modifiers(_CHECKS)
    return who.dice(skill), modifiers


class Check(Struct, frozen=True, gc=False):
    """One seat's check, ready to be rolled or to have its odds told."""

    battle: Battle
    ship: Ship
    seat: Seat
    skill: Skill
    against: int | Ship
    extra: tuple[Modifier, ...] = ()

    @property
    def pool(self) -> DicePool:
        ship = self.ship
        dice, modifiers = _pool(self.battle, ship, self.seat, self.skill)
        if ship.effects or ship.crises:
            modifiers += ship.modifiers(_NEXT_ROLL, seat=self.seat.name)
        modifiers += self.extra
        return dice, modifiers

    def _resistance(self, rival: Ship) -> tuple[DicePool, int]:
        """Their pool, and the margin needed over it. Ties go to a player ship; between equals, to the defender."""
        pool = _pool(self.battle, rival, rival.station(_RESISTED_BY[self.skill]), self.skill)
        return pool, 0 if rival.is_npc and not self.ship.is_npc else 1

    @property
    def odds(self) -> float:
        dice, modifiers = self.pool
        if isinstance(self.against, int):
            return chance(dice, self.against - bonus(modifiers))
        (their_dice, theirs), margin = self._resistance(self.against)
        return chance_against(dice, their_dice, bonus(modifiers) - bonus(theirs) - margin)

    def roll(self, ctx: CommandContext, purpose: str, reroll: bool = False) -> bool:
        who = Character.at(self.battle, self.ship, self.seat)
        pool = self.pool
        purpose = f"{self.seat.name} {purpose}"
        event = Checked(who=Who.of(self.ship), label=self.skill.value, roll=None)
        if isinstance(self.against, int):
            needed = event.difficulty = self.against
        else:
            theirs, margin = self._resistance(self.against)
            event.other = Who.of(self.against)
            event.opposing = ctx.roll(self.ship, f"{purpose} resisted", *theirs)
            needed = event.opposing.total + margin
        roll: Roll = ctx.roll(self.ship, purpose, *pool)
        if roll.total < needed and reroll and who.has_ability(CharacterClass.EXPERT):
            who.use_ability(CharacterClass.EXPERT)
            event.discarded = [roll]
            roll = ctx.roll(self.ship, f"{purpose} reroll", *pool)
        event.roll = roll
        event.success = roll.total >= needed
        who.mark_rolled()
        use_up_help(self.ship, self.seat)
        ctx.emit(event)
        return event.success
