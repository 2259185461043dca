"""What makes it role-play: rulings on what a player tries, stunts that no rule lists, and hailing the enemy."""

from typing import Any, NamedTuple, TypeVar

from voidpost_rules.core.actions import Act, Action, Param, words
from voidpost_rules.core.battle import Battle, Card, Phase
from voidpost_rules.core.cards import Answer, CardKind, close, reword
from voidpost_rules.core.events import Narrated
from voidpost_rules.core.game import Game
from voidpost_rules.core.names import Choice
from voidpost_rules.core.orders import run_kept
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.targets import enemies, read_enemy, read_unit
from voidpost_rules.core.units import Effect, Order, Stat, Status, Unit, Until
from voidpost_rules.core.waiting import pause, resume

U = TypeVar("U", bound=Unit)

USUAL = -1
"""In place of a difficulty: the GM has left it to the rules."""


def _order_on(battle: Battle, card: Card) -> tuple[Unit, Order] | None:
    unit = battle.unit(card.unit)
    return next(((unit, order) for order in unit.kept if order.card == card.id), None) if unit else None


class Ruling(CardKind):
    """How hard is it? The roll follows the press."""

    id = "ruling"
    default = "standard"

    def difficulties(self, game: Game, battle: Battle, card: Card) -> dict[Answer, int | None]:
        unit = battle.unit(card.unit)
        levels = zip(("Easy", "Standard", "Hard"), (game.rules(unit) if unit else game.space).difficulties, strict=True)
        graded = {Answer(name.lower(), f"{name} ({difficulty})"): difficulty for name, difficulty in levels}
        return {**graded, Answer("works", "It works"): 0, Answer("no", "Not possible"): None}

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return list(self.difficulties(game, battle, card))

    def is_moot(self, battle: Battle, card: Card) -> bool:
        return _order_on(battle, card) is None

    def settle(self, play: Play, card: Card, answer: Answer, words: str) -> None:
        difficulty = next(d for a, d in self.difficulties(play.game, play.battle, card).items() if a.id == answer.id)
        close(play, card, answer.label)
        if found := _order_on(play.battle, card):
            unit, order = found
            if difficulty is None:
                unit.kept.remove(order)
                play.note(unit, f"cannot do that, the GM rules. The autopilot plays its {order.seat}.")
            else:
                run_kept(play, unit, order, difficulty)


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

    def _helps_another(self, battle: Battle, card: Card) -> bool:
        return _are_friends(battle, battle.unit(card.unit), battle.unit(card.other))

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        can_harm = card.other is not None and not self._helps_another(battle, card)
        payoffs = [Answer(key, p.label) for key, p in _PAYOFFS.items() if p.amount > 0 or can_harm]
        return [*payoffs, Answer("narrate", "Narrate", "What happens?")]

    def settle(self, play: Play, card: Card, answer: Answer, words: str) -> None:
        close(play, card, answer.label)
        payoff = _PAYOFFS.get(answer.id)
        if payoff is None:
            play.emit(Narrated(text=words or "It works."))
            return
        on_target = payoff.amount < 0 or self._helps_another(play.battle, card)
        if unit := play.battle.unit(card.other if on_target else card.unit):
            turns = 1 + play.battle.is_acting(unit)
            unit.affect(Effect("Stunt", payoff.stat, payoff.amount, Until.TURN_CLOSES, turns))
            play.note(unit, f"has {payoff.amount:+} {payoff.stat} through its next turn.")


RULING, STUNT_RULING, STUNT_EFFECT = Ruling(), StuntRuling(), StuntEffect()


def _stunt_targets(act: Act[Any]) -> list[Choice[Any]]:
    friends = (friend for friend in act.battle.friends(act.unit) if not friend.clear_of(act.unit))
    return [*enemies(act), *(friend.choice for friend in friends)]


def _read_stunt_target(act: Act[Any], text: str) -> Choice[Any]:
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
    help = "Try a stunt that the rules do not list. The GM sets the difficulty and the effect."
    any_seat = True
    bold = True
    usual: str
    """Names what happens when the GM leaves it to the rules."""

    def ruling(self, act: Act[U]) -> str:
        return STUNT_RULING.id

    def rival(self, act: Act[U]) -> U | None:
        """Its target, unless that is a friend."""
        target: U | None = act.given(STUNT_TARGET)
        return None if _are_friends(act.battle, act.unit, target) else target

    def attempt(self, play: Play, act: Act[U], difficulty: int) -> bool:
        raise NotImplementedError

    def as_usual(self, play: Play, act: Act[U]) -> None:
        raise NotImplementedError

    def run(self, play: Play, act: Act[U]) -> None:
        if act.difficulty is None or act.difficulty == USUAL:
            self.as_usual(play, act)
        elif not act.difficulty or self.attempt(play, act, act.difficulty):
            text = f"{act.unit.name}, {act.seat.name}: “{act[WHAT]}” It works. What does it do?"
            STUNT_EFFECT.ask(play, "The stunt succeeds", text, act.unit, act.given(STUNT_TARGET))

    def title(self, act: Act[U]) -> str:
        chosen = (p for p in self.params if p.choices and p is not STUNT_TARGET and act.given(p))
        means = ", ".join(param.name if param.is_switch else act.picked[param.name].name for param in chosen)
        title, target = f"Stunt ({means})" if means else "Stunt", act.given(STUNT_TARGET)
        return f"{title} {'at' if self.rival(act) else 'for'} {target.name}" if target else title


class Parley(CardKind):
    id = "hail"

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        ships = (unit for unit in (battle.unit(card.unit), battle.unit(card.other)) if unit and unit.active)
        surrenders = [Answer(f"surrender-{unit.callsign}", f"{unit.name} surrenders") for unit in ships]
        ceasefire = [] if card.subject else [Answer("ceasefire", "Ceasefire")]
        return [*ceasefire, *surrenders, Answer("fight", "Fight on")]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        """A ceasefire lasts for as long as the battle is paused, whatever becomes of those who talk."""
        return battle.phase is not Phase.PAUSED if card.subject else super().is_moot(battle, card)

    def settle(self, play: Play, card: Card, answer: Answer, words: str) -> None:
        if answer.id == "ceasefire":
            card.subject = 1
            reword(play, card, f"{card.text} The guns are silent while they talk.")
            pause(play, "Ceasefire. The clock is stopped, and all orders are held until the GM ends the talks.")
            return
        close(play, card, answer.label)
        for unit in play.battle.units:
            if answer.id == f"surrender-{unit.callsign}":
                play.take_out(unit, Status.SURRENDERED, "surrenders.")
        if card.subject and play.battle.paused_at is not None:
            resume(play)
            play.note(None, "The ceasefire is over.")


def _listeners(act: Act[Any]) -> list[Choice[Unit]]:
    """Enemies first, then every other ship in sight."""
    ships = {unit.id: unit for unit in (*act.enemies, *act.battle.fellows(act.unit))}
    return [unit.choice for unit in ships.values()]


PARLEY = Parley()
HAILED: Param[Any, Unit] = Param("target", "The ship to hail", _listeners, read_unit, lacking="No ship is in sight.")
MESSAGE = words("message", "What you say to them")


class Hail(Action[Any]):
    id = "hail"
    label = "Hail"
    help = "Talk to another ship, at any time and for free. The GM can call a ceasefire or a surrender."
    params = (HAILED, MESSAGE)
    free = True

    def check(self, act: Act[Any]) -> None:
        if act[HAILED].id == act.unit.id:
            raise Refusal(f"{act.unit.name} is your own ship. Hail another.")

    def run(self, play: Play, act: Act[Any]) -> None:
        talks = ({card.unit, card.other} for card in play.battle.cards if card.kind == PARLEY.id)
        if {act.unit.id, act[HAILED].id} not in talks:
            text = f"“{act[MESSAGE]}”" if act.given(MESSAGE) else "They want to talk."
            PARLEY.ask(play, f"{act.unit.name} hails {act[HAILED].name}", text, act.unit, act[HAILED])


HAIL = Hail()
