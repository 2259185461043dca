"""Stunts that no rule lists: the GM sets the difficulty, and then picks the effect."""

from typing import Any, NamedTuple

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.actions import Action, ActionContext, Param, words
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.roleplay.rulings import Ruling
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.events import Narrated
from voidpost_rules.core.state.notes import Announced, News, StuntRewarded
from voidpost_rules.core.state.units import U, Unit
from voidpost_rules.core.targets import enemies, read_enemy, read_unit

USUAL = -1
"""In place of a difficulty: the GM has left it to the rules."""


class StuntRuling(Ruling):
    id = "stunt"
    default = "usual"

    def difficulties(self, game: Game, battle: Battle, card: Card) -> dict[Answer, int | None]:
        unit = battle.unit(card.unit)
        stunt = unit and game.action(unit, Stunt.id)
        usual = stunt.usual if isinstance(stunt, Stunt) else "As usual"
        return {**super().difficulties(game, battle, card), Answer("usual", usual): USUAL}


def _are_friends(battle: Battle, unit: Unit | None, other: Unit | None) -> bool:
    return bool(unit and other and other.side in battle.allied(unit.side))


class _Payoff(NamedTuple):
    label: str
    stat: Stat
    amount: int


_WHAT_NOW = "It works. Pick an effect, which lasts through the next turn; or narrate, and use /gm hp for damage."
_PAYOFFS = {
    "aim": _Payoff("+2 attack", Stat.ATTACK, 2),
    "guard": _Payoff("+2 defense", Stat.DEFENSE, 2),
    "speed": _Payoff("+2 speed", Stat.SPEED, 2),
    "blind": _Payoff("Target -2 attack", Stat.ATTACK, -2),
    "expose": _Payoff("Target -2 defense", Stat.DEFENSE, -2),
}


class StuntEffect(CardKind):
    """What does the stunt do? An effect lasts through the next turn of the unit that bears it."""

    id = "stunt effect"
    default = "aim"

    def default_for(self, game: Game, battle: Battle, card: Card) -> str | None:
        """With no GM to read the words, the target decides: a friend is covered, and an enemy is exposed."""
        if battle.has_gm or card.other is None:
            return self.default
        return "guard" if self._helps_another(battle, card) else "expose"

    def _helps_another(self, battle: Battle, card: Card) -> bool:
        return _are_friends(battle, battle.unit(card.unit), battle.unit(card.other))

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        can_harm = card.other is not None and not self._helps_another(battle, card)
        payoffs = [Answer(key, p.label) for key, p in _PAYOFFS.items() if p.amount > 0 or can_harm]
        return [*payoffs, Answer("narrate", "Narrate", "What happens?")]

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        close(ctx, card, answer.label)
        payoff = _PAYOFFS.get(answer.id)
        if payoff is None:
            ctx.emit(Narrated(text=words) if words else Announced(News.STUNT_WORKED))
            return
        on_target = payoff.amount < 0 or self._helps_another(ctx.battle, card)
        if unit := ctx.battle.unit(card.other if on_target else card.unit):
            turns = 2 if ctx.battle.is_acting(unit) else 1
            unit.affect(Effect("Stunt", payoff.stat, payoff.amount, Until.TURN_CLOSES, turns))
            ctx.record(unit, StuntRewarded(payoff.stat, payoff.amount))


STUNT_RULING, STUNT_EFFECT = StuntRuling(), StuntEffect()


def _stunt_targets(act: ActionContext[Any]) -> list[Choice[Any]]:
    friends = (friend for friend in act.battle.friends(act.unit) if not friend.clear_of(act.unit))
    return [*enemies(act), *(friend.choice for friend in friends)]


def _read_stunt_target(act: ActionContext[Any], text: str) -> Choice[Any]:
    choice = read_unit(act, text)
    if not _are_friends(act.battle, act.unit, choice.value):
        return read_enemy(act, text)
    if choice.value.clear_of(act.unit):
        raise Refusal(f"{choice.name} is beyond {act.unit.name}'s help. Name another target, or none.")
    return choice


WHAT = words("what", "What you try, in your own words", required=True)
STUNT_TARGET: Param[Any, Any] = Param(
    "target", "The enemy that it is aimed at, or the friend that it helps", _stunt_targets, _read_stunt_target, tries=0
)


class Stunt(Action[U]):
    """Each rule set says how a stunt is paid for and rolled."""

    id = "special"
    label = "Something else…"
    help = "Try a stunt that the rules do not list. The GM, if any, sets the difficulty and the effect."
    any_seat = True
    needs_player = True
    usual: str
    """Names what happens when the GM leaves it to the rules."""

    def afford(self, act: ActionContext[U]) -> None:
        play = act.battle.quick_play
        if play and not act.later and play.stunts.get(act.unit.id) == act.battle.round:
            raise Spent(f"With no GM, a ship tries one stunt a round, and {act.unit.name} has had its try.")
        super().afford(act)

    def ruling(self, act: ActionContext[U]) -> str:
        return STUNT_RULING.id

    def rival(self, act: ActionContext[U]) -> U | None:
        """Its target, unless that is a friend."""
        target: U | None = act.given(STUNT_TARGET)
        return None if _are_friends(act.battle, act.unit, target) else target

    def attempt(self, ctx: CommandContext, act: ActionContext[U], difficulty: int) -> bool:
        raise NotImplementedError

    def as_usual(self, ctx: CommandContext, act: ActionContext[U]) -> None:
        raise NotImplementedError

    def run(self, ctx: CommandContext, act: ActionContext[U]) -> None:
        if play := ctx.battle.quick_play:
            play.stunts[act.unit.id] = ctx.battle.round
        if act.difficulty is None or act.difficulty == USUAL:
            self.as_usual(ctx, act)
        elif not act.difficulty or self.attempt(ctx, act, act.difficulty):
            text = f"{act.unit.name}, {act.seat.name}: “{act[WHAT]}” {_WHAT_NOW}"
            STUNT_EFFECT.ask(ctx, "The stunt succeeds", text, act.unit, act.given(STUNT_TARGET))

    def title(self, act: ActionContext[U]) -> str:
        chosen = (p for p in self.params if p.choices and p is not STUNT_TARGET and act.given(p))
        means = ", ".join(param.name if param.is_switch else act.picked[param.name].name for param in chosen)
        title = f"Stunt ({means})" if means else "Stunt"
        target = act.given(STUNT_TARGET)
        return f"{title} {'at' if self.rival(act) else 'for'} {target.name}" if target else title
