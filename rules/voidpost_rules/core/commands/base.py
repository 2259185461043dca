"""What all commands share: who asks, and when they may."""

from typing import ClassVar, NamedTuple

from msgspec import Struct

from voidpost_rules.core.basics.impostors import looks_like
from voidpost_rules.core.basics.names import MAX_NAME, Choice, find, listed, tidy_words
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase, Side
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Sight, Unit, find_unit
from voidpost_rules.core.views import Audience

MAX_PEOPLE = 200
BEFORE_THE_END = (Phase.SETUP, Phase.RUNNING, Phase.PAUSED)
UNDER_WAY = (Phase.RUNNING, Phase.PAUSED)

_NOT_NOW = {
    Phase.SETUP: "The battle has not started. Take a seat with /join; the GM starts it with /battle start.",
    Phase.RUNNING: "The battle is already under way.",
    Phase.PAUSED: "The battle is paused. The GM can go on with /battle resume.",
    Phase.ENDED: "This battle is over. Open another with /battle new.",
}
_NOT_NOW_WITHOUT_GM = {
    **_NOT_NOW,
    Phase.SETUP: "The battle has not started. Press Join on its card, and then Launch.",
    Phase.PAUSED: "The battle is paused. Any player can go on with /battle resume.",
    Phase.ENDED: "This battle is over. Open another with /play.",
}


class Character(NamedTuple):
    """Someone whom a person plays. With id 0 and no name, it is the person themself."""

    id: int = 0
    name: str = ""
    portrait: str = ""


class Actor(NamedTuple):
    """Someone on the server, who may not be in the battle yet."""

    user: int
    name: str
    moderator: bool = False
    sheet: dict[str, int] | None = None
    """The sheet that the server remembers for them."""
    character: Character | None = None
    """Whose sheet that is."""


CLOCK = Actor(-1, "the clock")


class Command(Struct, frozen=True):
    phases: ClassVar[tuple[Phase, ...]] = BEFORE_THE_END
    lasting: ClassVar[bool] = False
    """It changes who is at the table or how the table is run, which no rewind undoes."""

    def admit(self, battle: Battle, actor: Actor) -> None:
        if battle.phase not in self.phases:
            raise Refusal((_NOT_NOW if battle.has_gm else _NOT_NOW_WITHOUT_GM)[battle.phase])

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        raise NotImplementedError

    def perform(self, ctx: CommandContext, actor: Actor) -> None:
        first = len(ctx.events)
        self.run(ctx, actor)
        if self.lasting:
            for event in ctx.events[first:]:
                event.lasting = True


class GmCommand(Command, frozen=True):
    def admit(self, battle: Battle, actor: Actor) -> None:
        gm = require_gm(battle, actor.user)
        gm.come_back()
        gm.only_named = False
        super().admit(battle, actor)


def no_gm_refusal(battle: Battle) -> str:
    table = "Table…, under My turn, has what the players can agree on."
    advice = table if battle.phase in UNDER_WAY else _NOT_NOW_WITHOUT_GM[battle.phase]
    return f"This battle has no GM, so nobody can do that. {advice}"


def require_gm(battle: Battle, user: int) -> Person:
    if not battle.has_gm:
        raise Forbidden(no_gm_refusal(battle))
    person = battle.person(user)
    if not (person and person.gm):
        raise Forbidden(f"Only the GM can do that. Ask {listed(gm.own_name for gm in battle.gms)}.")
    return person


def add_person(battle: Battle, actor: Actor) -> Person:
    """Their record in this battle, new if need be."""
    person = battle.person(actor.user)
    if person is None:
        if len(battle.people) == MAX_PEOPLE:
            raise Refusal(f"A battle has at most {MAX_PEOPLE} people.")
        person = Person(len(battle.people), actor.user, "", sheet=actor.sheet)
        battle.people.append(person)
    if actor.sheet is not None and person.sheet is None and person not in battle.seated:
        # Whoever opened the battle or was named a deputy has a record that is older than their first seat.
        person.sheet = actor.sheet
    name = tidy_words(actor.name[:MAX_NAME]) or "someone"
    if name != person.own_name:
        _set_own_name(battle, person, name)
    return person


def _set_own_name(battle: Battle, person: Person, name: str) -> None:
    """Someone else's character gives up a name that would pass for this one."""
    if person.account_name:
        person.account_name = name
    else:
        person.name = name
    for other in battle.people:
        if other is not person and other.account_name and looks_like(other.name, name):
            other.go_by("")


def named_unit(battle: Battle, text: str) -> Unit:
    """Pass a view, unless it is the GM who asks."""
    return find_unit(battle.units, text)


def known_unit(battle: Battle, user: int, text: str) -> Unit:
    """The real unit, if this person may know of it."""
    if not any(unit.hidden for unit in battle.units):
        return find_unit(battle.units, text)
    audience = Audience.of(battle, user)
    return find_unit([unit for unit in battle.units if audience.sight(unit) is not Sight.HIDDEN], text)


def named_side(battle: Battle, text: str) -> Side:
    return find([Choice(side, side.name, side.name) for side in battle.sides], text, "side").value
