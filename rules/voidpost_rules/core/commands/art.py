"""People's own pictures on the map. A battle holds only each image's key, and an empty one takes the image off."""

from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import Actor, Command, GmCommand, known_unit
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.units import Unit


def decorated_ship(game: Game, battle: Battle, user: int, text: str) -> Unit:
    """The ship that is named, if this person may change its art."""
    unit = known_unit(battle, user, text)
    person = battle.person(user)
    if not game.is_ship(unit):
        raise Refusal(f"{unit.name} is not a ship.")
    if not (person and (person.gm or person.id in unit.players)):
        raise Forbidden(f"Only the GM, or someone aboard {unit.name}, can change its art.")
    return unit


class SetArt(Command, frozen=True):
    """What the GM takes off a ship, its crew cannot put back."""

    phases = tuple(Phase)
    lasting = True
    ship: str
    image: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle, person = ctx.battle, ctx.battle.person(actor.user)
        unit = decorated_ship(ctx.game, battle, actor.user, self.ship)
        assert person
        if not (self.image or unit.art):
            raise Refusal(f"{unit.name} has no art to take off. Attach an image to give it some.")
        if person.is_vetoed(self.image) and not person.gm:
            raise Forbidden("The GM has removed that image from this battle. Pick another.")
        if person.gm and not self.image:
            for player in unit.players:
                battle.people[player].veto(unit.art)
        unit.art = self.image


class SetBackground(GmCommand, frozen=True):
    phases = tuple(Phase)
    lasting = True
    image: str = ""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        if not (self.image or ctx.battle.background):
            raise Refusal("This battle has no background to take off. Attach an image to give it one.")
        ctx.battle.background = self.image
