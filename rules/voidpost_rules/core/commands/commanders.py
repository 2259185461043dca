"""The GM gives a ship a commander, and speaks as them."""

from msgspec.structs import replace

from voidpost_rules.core.basics.names import Choice, find, narrow, tidy_name, tidy_prose, tidy_words
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Actor, GmCommand, add_person, named_unit
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.commanders import Commander, Occasion
from voidpost_rules.core.state.events import Spoke, Who
from voidpost_rules.core.state.messages import CommanderSet
from voidpost_rules.core.state.units import Unit

MAX_LINES = 5
MAX_LINE = 300
MAX_KEY = 64


class SetCommander(GmCommand, frozen=True):
    """Whatever is left out stays as it is."""

    ship: str
    name: str = ""
    portrait: str | None = None
    """An image's key, or empty to take the portrait off."""
    lines: dict[Occasion, list[str]] = {}
    remove: bool = False

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit = named_unit(ctx.battle, self.ship)
        if not (unit.commander or (self.name and not self.remove)):
            raise Refusal(f"{unit.name} has no commander. To give it one, give them a name.")
        unit.commander = None if self.remove else self._changed(unit.commander or Commander(""))
        ctx.emit(CommanderSet(unit.name, person=add_person(ctx.battle, actor).id))

    def _changed(self, old: Commander) -> Commander:
        lines = old.lines | {occasion: _tidied(occasion, texts) for occasion, texts in self.lines.items()}
        return replace(
            old,
            name=tidy_name(self.name or old.name),
            portrait=old.portrait if self.portrait is None else tidy_words(self.portrait, MAX_KEY),
            lines={occasion: texts for occasion, texts in lines.items() if texts},
            said={occasion: count for occasion, count in old.said.items() if occasion not in self.lines},
        )


def _tidied(occasion: Occasion, texts: list[str]) -> list[str]:
    if len(texts) > MAX_LINES:
        raise Refusal(f"A commander has at most {MAX_LINES} lines for {occasion}, and that is {len(texts)}.")
    return [line for text in texts if (line := tidy_words(text, MAX_LINE))]


def speakers(battle: Battle) -> list[Choice[Unit]]:
    """The ships that have a commander, by the commander's name."""
    return [Choice(unit, unit.callsign, unit.commander.name, unit.name) for unit in battle.units if unit.commander]


class Speak(GmCommand, frozen=True):
    speaker: str
    """A commander, or their ship."""
    text: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        unit = self._ship(ctx.battle)
        if unit.commander is None:
            raise Refusal(f"{unit.name} has no commander. Give it one with /gm commander.")
        if unit.hidden:
            raise Refusal(f"{unit.name} is hidden, and speaking would give it away. Use /gm reveal, or /gm narrate.")
        if not (text := tidy_prose(self.text)):
            raise Refusal(f"Write what {unit.commander.name} says.")
        ctx.emit(Spoke.of(Who.of(unit), unit.commander, text, by=add_person(ctx.battle, actor).id))

    def _ship(self, battle: Battle) -> Unit:
        try:
            return find(speakers(battle), self.speaker, "commander").value
        except Refusal:
            if narrow((unit.choice for unit in battle.units), self.speaker):
                return named_unit(battle, self.speaker)
            raise
