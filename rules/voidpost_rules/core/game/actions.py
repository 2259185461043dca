"""How an action is declared. Its slash command, buttons, help and the autopilot's options all come from this."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.names import Choice, find, tidy_words
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.appraisal import appraise
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.routing.routes import Route
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.stances import Stance
from voidpost_rules.core.state.units import Sight, U, Unit

if TYPE_CHECKING:
    from voidpost_rules.core.game import Game, Gun, UnitRules

T = TypeVar("T")

LONG_ODDS = 0.2
"""A player is not advised to spend an action on a roll with less chance than this."""


class Origin(StrEnum):
    """Whose rule it is."""

    BOOK = "the book"
    HOUSE = "the house rules"
    OURS = "our adaptation"


@dataclass(frozen=True)
class Param(Generic[U, T]):
    name: str
    help: str
    choices: "Callable[[ActionContext[U]], list[Choice[T]]] | None" = None
    """What it can be just now, best first. None for free text."""
    read: "Callable[[ActionContext[U], str], Choice[T]] | None" = None
    """Reads typed text, where that takes more than finding it among the choices."""
    required: bool = False
    """The slash command asks for it. Any other that is left out gets its best choice."""
    tries: int = 1
    """How many of its choices the autopilot weighs. With 0 it stays empty unless someone fills it."""
    lacking: str = ""
    """The refusal when there is nothing to choose."""
    is_switch: bool = False


Params = tuple[Param[U, Any], ...]


def words(name: str, help: str, *, required: bool = False) -> Param[Any, str]:
    """A parameter of free text."""

    def read(act: ActionContext[Any], text: str) -> Choice[str]:
        tidy = tidy_words(text)
        return Choice(tidy, tidy, tidy)

    return Param(name, help, read=read, required=required, tries=0)


NO, YES = Choice(False, "no", "no"), Choice(True, "yes", "yes")


def yes_or_no(text: str) -> Choice[bool]:
    return find([Choice(False, "no", "no", "false"), Choice(True, "yes", "yes", "true")], text, "answer")


def switch(name: str, help: str, offered: "Callable[[ActionContext[U]], bool]" = lambda act: True) -> Param[U, bool]:
    """A parameter that is off unless someone turns it on."""

    def choices(act: ActionContext[U]) -> list[Choice[bool]]:
        return [NO, YES] if offered(act) else []

    return Param(name, help, choices, lambda act, text: yes_or_no(text), tries=0, is_switch=True)


class ActionContext(Struct, Generic[U]):
    """One seat taking one action: what a check, an effect or the autopilot has to go on."""

    game: "Game"
    battle: Battle
    unit: U
    seat: Seat
    action: "Action[U]"
    args: dict[str, str] = {}
    picked: dict[str, Choice[object]] = {}
    ahead: bool = False
    """It runs later, after things have moved, so range cannot be judged yet."""
    stored: bool = False
    """Its arguments are keys, to be matched exactly."""
    difficulty: int | None = None
    """The GM's ruling, once there is one; 0 when it simply works."""
    foes: list[U] | None = None
    """Its enemies, once they have been ranked."""
    later: bool = False
    """It is for the unit's next turn, so the enemy moves first too."""
    memo: dict[Hashable, Any] = {}
    """Shared by the acts that are weighed together."""
    guns: "dict[int, list[Gun]]" = {}
    """By enemy, the answers of `guns_on` so far. Shared likewise."""

    def cached(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Works a costly value out once, for the check, the worth and the title to share."""
        if key not in self.memo:
            self.memo[key] = work_out()
        found: T = self.memo[key]
        return found

    def guns_on(self, foe: U) -> "list[Gun]":
        """What each of the unit's guns would do to the enemy, range aside."""
        if foe.id not in self.guns:
            self.guns[foe.id] = self.rules.guns(self.battle, self.unit, foe)
        return self.guns[foe.id]

    def __getitem__(self, param: Param[U, T]) -> T:
        picked: Choice[Any] | None = self.picked.get(param.name)
        value = picked.value if picked else self.given(param)
        if value is not None:
            return value
        choices = param.choices(self) if param.choices else []
        if not choices:
            raise Refusal(param.lacking or f"{self.action.label} needs its “{param.name}”: {param.help}.")
        self.picked[param.name] = choices[0]
        return choices[0].value

    def given(self, param: Param[U, T]) -> T | None:
        choice: Choice[Any] | None = self.picked.get(param.name)
        if choice is None and self.args and (text := self.args.get(param.name)):
            choice = self.picked[param.name] = self._read(param, text)
        return choice.value if choice else None

    def read_args(self) -> None:
        """Raises a `Refusal` for the first argument that cannot be read."""
        for param in self.action.params:
            if param.name in self.args:
                self.given(param)

    def _read(self, param: Param[U, T], text: str) -> Choice[T]:
        if param.read:
            return param.read(self, text)
        choices = param.choices(self) if param.choices else []
        if not choices and param.lacking:
            raise Refusal(param.lacking)
        if self.stored and all(choice.key != text for choice in choices):
            raise Refusal(f"Its {param.name} is no longer a choice.")
        return find(choices, text, param.name)

    @property
    def rules(self) -> "UnitRules[U]":
        return self.game.rules(self.unit)

    @property
    def player(self) -> Person | None:
        """Whose character sits there, whoever gave the order."""
        return None if self.seat.player is None else self.battle.people[self.seat.player]

    @property
    def enemies(self) -> list[U]:
        """The unit's enemies, the likeliest target first."""
        if self.foes is None:
            self.foes = appraise(self.rules, self.battle, self.unit).foes
        return self.foes

    @property
    def stance(self) -> Stance:
        return self.battle.stance_of(self.unit)

    @property
    def others(self) -> list[Unit]:
        """The units that it acts on."""
        return [choice.value for choice in self.picked.values() if isinstance(choice.value, Unit)]

    @property
    def is_ruled_out(self) -> bool:
        """The GM has said of an earlier attempt that this is not possible."""
        return bool(self.unit.rulings) and self.unit.rulings.get(self.action.task(self), 0) is None

    @property
    def ruled(self) -> int | None:
        """The difficulty that the GM set for an earlier attempt."""
        return self.unit.rulings.get(self.action.task(self)) if self.unit.rulings else None

    @property
    def odds(self) -> float | None:
        return None if any(other.sight is Sight.VAGUE for other in self.others) else self.action.odds(self)

    def with_choice(self, name: str, choice: Choice[object]) -> "ActionContext[U]":
        return replace(self, picked={**self.picked, name: choice})

    def variants(self, params: Params[U] = ()) -> "list[ActionContext[U]]":
        """This act with its open parameters filled, in each way worth weighing. With `params`, only those."""
        forms = [self]
        for param in params or self.action.params:
            if param.tries and param.choices:
                filled = []
                for form in forms:
                    filled += form._filled(param)
                if not filled:
                    raise Refusal(param.lacking)
                forms = filled
            elif self.args:
                for form in forms:
                    form.given(param)
        return forms

    def _filled(self, param: Param[U, Any]) -> "list[ActionContext[U]]":
        if not param.choices or ((self.args or self.picked) and self.given(param) is not None):
            return [self]
        filled = []
        for choice in param.choices(self)[: param.tries]:
            filled.append(self.with_choice(param.name, choice))
        return filled

    def legal(self) -> "list[ActionContext[U]]":
        """Its legal variants, or the first reason why there is none."""
        legal, refusals = [], []
        for variant in self.variants():
            try:
                self.action.check(variant)
                legal.append(variant)
            except Refusal as refusal:
                refusals.append(refusal)
        if not legal:
            raise refusals[0]
        return legal

    def best(self) -> "tuple[float, ActionContext[U]]":
        """Its most promising legal variant, and what that is worth."""
        return max([(self.action.worth(variant), variant) for variant in self.legal()], key=lambda pair: pair[0])

    def order(self) -> Order:
        args = {name: choice.key for name, choice in self.picked.items()}
        return Order(self.unit.id, self.seat.name, self.action.id, args)


class Action(Generic[U]):
    id: ClassVar[str]
    """Its slash command: `bridge evade` is `/bridge evade`."""
    label: ClassVar[str]
    help: ClassVar[str]
    """What it does, in at most 100 characters."""
    origin: ClassVar[Origin] = Origin.OURS
    params: Params[U] = ()
    free: ClassVar[bool] = False
    """It costs nothing, and runs at once on anyone's turn."""
    moves: ClassVar[bool] = False
    """It is the unit's move, and not an action."""
    shoots: ClassVar[bool] = False
    """It is held back for the move and for the other seats."""
    steers: ClassVar[bool] = False
    """Given at the helm before the move, it flies the unit to where it can be done."""
    takes_prizes: ClassVar[bool] = False
    """It is meant for ships that no longer fight, as well as for those that do."""
    any_seat: ClassVar[bool] = False
    """Any seat may take it, so its slash command asks which."""
    cripples: ClassVar[bool] = False
    """It is a shot that is meant to leave its target in one piece."""
    has_command: ClassVar[bool] = True
    """If not, it is given only from the panel."""
    needs_player: ClassVar[bool] = False
    """The autopilot does not take it on a player's behalf."""

    def open_to(self, unit: U, seat: Seat) -> bool:
        return True

    def waits(self, unit: U, seat: str) -> bool:
        """It is a shot that waits for the move. One that makes the move itself has no need to."""
        return self.shoots and not (self.steers and seat == unit.helm)

    def afford(self, act: ActionContext[U]) -> None:
        """Raises `Spent` if the seat cannot pay for it."""

    def pay(self, act: ActionContext[U]) -> None:
        pass

    def check(self, act: ActionContext[U]) -> None:
        """Raises a `Refusal` if it is not legal. Changes nothing."""

    def run(self, ctx: CommandContext, act: ActionContext[U]) -> None:
        raise NotImplementedError

    def rehearse(self, act: ActionContext[U]) -> None:
        """Does to a copy of the unit what is certain about it, so that later orders can be judged."""
        self.pay(act)

    def spend(self, act: ActionContext[U]) -> None:
        """As `rehearse`, but it need not find the course, which can be costly."""
        self.rehearse(act)

    def ruling(self, act: ActionContext[U]) -> str | None:
        """The kind of card on which the GM must rule before a player's order runs."""
        return None

    def task(self, act: ActionContext[U]) -> str:
        """Names what a ruling on this order is about: by default, the action and its first choice.

        The ruling then holds for later attempts at the same task. Empty where each attempt stands alone.
        """
        if not (self.ruling(act) and self.params and self.params[0].choices):
            return ""
        act[self.params[0]]
        return f"{self.id} {act.picked[self.params[0].name].key}"

    def targets(self, act: ActionContext[U]) -> list[Unit]:
        """Every unit that it acts on."""
        return act.others

    def course(self, act: ActionContext[U]) -> Route | None:
        """The route that it would fly, where that is settled already."""
        return None

    def ruling_text(self, act: ActionContext[U], order: Order) -> str:
        """What the GM reads on that card, above the order's prose."""
        said = [str(act.given(param)) for param in self.params if not param.choices and act.given(param)]
        quotes = " ".join(f"“{words}”" for words in said)
        usual = self.plain_words(act)
        unsaid = f"the usual way ({usual.removesuffix('.')})." if usual else "they do not say how."
        lacking = "in their words below." if order.say else unsaid
        return f"{act.unit.name}, {act.seat.name}: {quotes or lacking}"

    def odds(self, act: ActionContext[U]) -> float | None:
        return None

    def cost(self, act: ActionContext[U]) -> str:
        """What the order costs, in words. Empty where all orders cost the same."""
        return ""

    def precondition(self, act: ActionContext[U]) -> str:
        """What must first come about for its odds to hold, such as "if in range"."""
        return ""

    def odds_note(self, act: ActionContext[U]) -> str:
        """The few words that follow its odds."""
        return self.precondition(act)

    def is_relevant(self, battle: Battle, unit: U) -> bool:
        """False if the autopilot would take it in no seat, which spares it asking each."""
        return True

    def worth_considering(self, act: ActionContext[U]) -> bool:
        """False if the autopilot would take no variant in this seat, which spares it weighing them."""
        return True

    def worth(self, act: ActionContext[U]) -> float:
        """The act's worth to the autopilot, roughly in HP dealt or saved. It takes no act worth 0 or less."""
        return 0

    def most_worth(self, act: ActionContext[U]) -> float:
        """What a shot's `worth` cannot exceed, legal or not, when only its first parameter has been chosen.

        The autopilot weighs no further one that could not be its best.
        """
        return math.inf

    def has_effect(self, act: ActionContext[U]) -> bool:
        """False if even a success would do nothing. The panel does not offer it then."""
        return True

    def is_advisable(self, act: ActionContext[U]) -> bool:
        """A sensible player would give it. A shot is worth taking at any odds, since nothing else wins a battle."""
        odds = None if self.shoots else self.odds(act)
        return odds is None or odds >= LONG_ODDS

    def threat_met(self, act: ActionContext[U]) -> U | None:
        """The enemy whose announced threat a success would stop."""
        return None

    def is_urgent(self, act: ActionContext[U]) -> bool:
        """It is free, and too good to lose, as it would be by any other order."""
        return False

    def plain_words(self, act: ActionContext[U]) -> str:
        """The usual way to do it, which the GM reads unless the player gives their own."""
        return ""

    def opening(self, act: ActionContext[U]) -> ActionContext[U]:
        """The form of it that a player is shown first. `act` is its most promising legal one."""
        return act

    def destination(self, act: ActionContext[U]) -> Pose | None:
        """Where its title says that the unit will end up, if it says so in full."""
        return None

    def title(self, act: ActionContext[U]) -> str:
        named = []
        for param in self.params:
            choice = act.picked.get(param.name)
            if param.choices and choice and choice.value:
                named.append(param.name if choice.value is True else choice.name)
        return f"{self.label}: {', '.join(named)}" if named else self.label
