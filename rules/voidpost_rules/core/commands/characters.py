"""Who each person plays in a battle."""

from voidpost_rules.core.basics.impostors import looks_like
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import Actor, Character, Command, GmCommand
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.notes import NameChanged
from voidpost_rules.core.state.people import Person


def is_cast(battle: Battle, person: Person) -> bool:
    """Whether it is settled who they play here, be it as themself."""
    return bool(person.character or person.has_rolled) or person in battle.seated


def _name_fault(battle: Battle, person: Person, name: str) -> str:
    if person.is_vetoed(name):
        return f"The GM has removed the name {name} from this battle."
    others = (other for other in battle.people if other is not person)
    if any(looks_like(name, taken) for other in others for taken in (other.name, other.own_name)):
        return f"{name} could be taken for someone else in this battle."
    return ""


def _take_on(battle: Battle, person: Person, character: Character) -> None:
    """A name or a portrait that cannot be used here is left off."""
    person.character = character.id
    person.go_by("" if _name_fault(battle, person, character.name) else character.name)
    person.portrait = "" if person.is_vetoed(character.portrait) else character.portrait


def bring_character(battle: Battle, person: Person, actor: Actor) -> None:
    """Gives someone who is about to take a seat the character that they play on this server."""
    if actor.character and not is_cast(battle, person):
        _take_on(battle, person, actor.character)
        if actor.character.id:
            person.sheet = actor.sheet


def objection(battle: Battle, person: Person, character: Character) -> str:
    """Why the person cannot appear as this character here; empty if they can."""
    if person.has_rolled and person.character and character.id not in (0, person.character):
        return f"You have rolled as {person.name} in this battle, so you play them to its end."
    return _name_fault(battle, person, character.name) if character.name else ""


class PlayAs(Command, frozen=True):
    """Takes on a character's name and portrait. Its sheet is for `SetSheet`."""

    lasting = True
    character: Character

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle, person = ctx.battle, ctx.battle.person(actor.user)
        if person is None:
            raise Refusal("You are not in this battle. Take a seat with /join.")
        if reason := objection(battle, person, self.character):
            raise Forbidden(reason)
        old_name = person.name
        _take_on(battle, person, self.character)
        if person.name != old_name and battle.phase is not Phase.SETUP:
            ctx.record(None, NameChanged(old_name, people=[person.id]))


class Veto(GmCommand, frozen=True):
    """Removes someone's character name, or else their portrait. They cannot bring the same one back."""

    phases = tuple(Phase)
    lasting = True
    person: int
    name: bool

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        person = next((person for person in ctx.battle.people if person.id == self.person), None)
        if person is None or not (person.account_name if self.name else person.portrait):
            raise Refusal(f"They have no {'character name' if self.name else 'portrait'} in this battle.")
        if self.name:
            person.veto(person.name)
            person.go_by("")
        else:
            person.veto(person.portrait)
            person.portrait = ""
