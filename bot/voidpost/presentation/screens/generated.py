"""What the GM is told of a generated mission."""

from itertools import groupby

from msgspec.structs import replace

from voidpost.presentation.button_ids import Generating
from voidpost.presentation.screens.parts import Button, ButtonStyle, Screen
from voidpost.presentation.text.markup import bold, escape, joined, lines, small
from voidpost_rules.api.queries import unnumbered
from voidpost_rules.api.scenarios import Scenario, ShipEntry
from voidpost_rules.api.simulation import BANDS
from voidpost_rules.api.state import Crew


def ask_to_replace(wanted: Generating) -> Screen:
    question = (
        "A mission replaces this set-up's NPC ships, board, objectives, triggers and stakes. "
        "The players' ships, their seats and the settings stay. /battle save keeps a copy first."
    )
    return Screen([question, [Button("Replace them", wanted, ButtonStyle.DANGER)]])


def _npcs(mission: Scenario) -> list[str]:
    """A line for each ship, or for each group whose names differ only by a number."""
    ships = (ship for ship in mission.ships if ship.crew != Crew.PLAYERS)
    return [_group(name, list(group)) for name, group in groupby(ships, lambda ship: unnumbered(ship.name))]


def _group(shared_name: str, ships: list[ShipEntry]) -> str:
    ship = ships[0]
    name = f"{shared_name} ×{len(ships)}" if len(ships) > 1 else ship.name
    when = "hidden" if ship.hidden else "in reserve" if ship.reserve else ship.arrives and f"from round {ship.arrives}"
    return f"{bold(name)} " + escape(joined(", ", ship.hull, ship.side, when or None))


def mission_screen(mission: Scenario, wanted: Generating) -> Screen:
    """It shows the mission's secrets. Its buttons roll the next seed, or this one at another difficulty."""
    band = BANDS[wanted.difficulty]
    chance = f"{band.least:.0%} to {band.most:.0%}"
    aim = f"a crew that follows the suggestions wins {chance}"
    tuned = f"{wanted.difficulty.capitalize()}: tuned so that {aim}. Frail ships may not; /battle odds checks it."
    buttons = [Button("Roll again", replace(wanted, seed=wanted.seed + 1), ButtonStyle.PRIMARY)]
    for label, steps in (("Easier", -1), ("Harder", 1)):
        if difficulty := wanted.difficulty.shifted(steps):
            buttons.append(Button(label, replace(wanted, difficulty=difficulty)))
    return Screen(
        [
            lines(f"### {escape(mission.name)}", small(escape(f"{mission.summary}. {tuned}"))),
            escape(mission.cues[0].text),
            lines(*_npcs(mission)),
            lines(*(f"In store: {escape(trigger.text)}" for trigger in mission.triggers)),
            small("Only you see this. Edit anything, then press Start on the card. These buttons discard your edits."),
            buttons,
        ]
    )
