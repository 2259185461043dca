"""The GM's forms for adding ships and changing the settings."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.parts import (
    MENU_SIZE,
    Form,
    FormField,
)
from voidpost_rules.api.basics import MAX_NAME, listed
from voidpost_rules.api.commands import MAX_STAKES
from voidpost_rules.api.state import (
    Crew,
    NpcTurns,
    Rulings,
    Sight,
    TurnOrder,
    deadline_words,
)


def _hull_field(hulls: list[str]) -> FormField:
    if len(hulls) <= MENU_SIZE:
        return FormField("hull", "Hull", "A stock ship, or one from the hangar", required=True, choices=hulls)
    return FormField(
        "hull", "Hull", "A stock or hangar ship by name. There are too many to list", required=True, limit=100
    )


def ship_form(view: BattleView, hulls: list[str]) -> Form:
    """A form holds five fields, so hiding shares one with the crew."""
    sides = listed(side.name for side in view.battle.sides)
    return Form(
        "Add ships",
        [
            _hull_field(hulls),
            FormField("side", "Side", f"{sides}, or a new one" if sides else "Any name", required=True, limit=MAX_NAME),
            FormField("name", "Name", limit=MAX_NAME),
            FormField("count", "How many", value="1", limit=3),
            FormField(
                "crew",
                "Crew, and whether it is hidden",
                "Left empty, it is in sight, and NPCs fly it unless a player joins",
                choices=(*Crew, Sight.HIDDEN),
                max_picks=2,
            ),
        ],
    )


def settings_form(view: BattleView) -> Form:
    now = view.battle.settings
    return Form(
        "Settings",
        [
            FormField("stakes", "Stakes", "What can be won or lost", value=view.battle.stakes, limit=MAX_STAKES),
            FormField(
                "deadline", "Deadline", "Such as 36h or 2 days; or off", value=deadline_words(now.deadline), limit=20
            ),
            FormField(
                "npc_turns", "NPC turns", "auto runs them without you", value=now.npc_turns, choices=tuple(NpcTurns)
            ),
            FormField("rulings", "Rulings", "standard never asks you", value=now.rulings, choices=tuple(Rulings)),
            FormField("turn_order", "Turn order", value=now.turn_order, choices=tuple(TurnOrder)),
        ],
    )
