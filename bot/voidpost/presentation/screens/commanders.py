"""The GM's screens for NPC commanders: what one will say, and the form for speaking as one."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.parts import MENU_SIZE, Form, FormField, Screen
from voidpost.presentation.screens.speakers import thumbnail
from voidpost.presentation.text.markup import bold, clip, escape, lines, small
from voidpost_rules.api.basics import MAX_PROSE, Stale
from voidpost_rules.api.commands import speakers
from voidpost_rules.api.state import Occasion, Unit

BETWEEN_LINES = "|"
LONGEST_SHOWN = 550
_HINT = f"/gm commander changes these. Put {BETWEEN_LINES} between lines, or none for no line. /gm say speaks at once."


def commander_card(view: BattleView, unit: Unit) -> Screen:
    commander = unit.commander
    if commander is None:
        return Screen([f"{bold(unit.name)} has no commander. To give it one, give them a name."])
    said = {occasion: f" {BETWEEN_LINES} ".join(commander.lines.get(occasion, [])) for occasion in Occasion}
    entries = (f"- **{occasion}:** {clip(escape(text), LONGEST_SHOWN) or 'none'}" for occasion, text in said.items())
    return Screen(
        [
            lines(f"### {escape(commander.name)}, of {escape(unit.name)}", *entries, small(escape(_HINT))),
            thumbnail(commander.name, view.images([commander.portrait]).get(commander.portrait)),
        ]
    )


def in_sight(view: BattleView) -> list[str]:
    """The labels of the commanders who can speak now, those still fighting first."""
    able = (choice for choice in speakers(view.battle) if not choice.value.hidden)
    return [choice.label for choice in sorted(able, key=lambda choice: not choice.value.active)][:MENU_SIZE]


def speech_form(view: BattleView) -> Form:
    labels = in_sight(view)
    if not labels:
        raise Stale("No ship in sight has a commander now. Give one with /gm commander.")
    speaker = FormField("speaker", "Who speaks", required=True, choices=labels)
    return Form("Speak as a commander", [speaker, FormField("text", "What they say", required=True, limit=MAX_PROSE)])
