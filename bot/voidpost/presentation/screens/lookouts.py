"""What the panel offers a player who would otherwise sit the round out."""

from voidpost.presentation.button_ids import LookingOut
from voidpost.presentation.screens.parts import MENU_SIZE, Block, Button, ButtonStyle, Menu
from voidpost.presentation.text.markup import lines, small
from voidpost_rules.api.basics import shortened
from voidpost_rules.api.commands import LOOKOUT_BONUS, Lookout, Watch

_BUTTONS = 2
_NAME = 18
"""As much of a name as leaves a button short enough for a phone."""
_LABELS = {Watch.TARGETS: "Spot for {}: {:+} to hit", Watch.FIRE: "Warn {}: {:+} defense"}
_LASTS = {Watch.TARGETS: "The next turn in which it can fire", Watch.FIRE: "Until its next turn"}


def lookout_blocks(offered: list[Lookout]) -> list[Block]:
    """The first is the green button."""
    if not offered:
        return []
    buttons = [
        Button(
            _LABELS[watch].format(shortened(ship.name, _NAME), LOOKOUT_BONUS),
            LookingOut(ship.callsign, watch.value),
            note=_LASTS[watch],
        )
        for ship, watch in offered[:MENU_SIZE]
    ]
    first, *others = buttons[:_BUTTONS]
    return [
        lines("**Keep a lookout**", small("You can still help a friendly ship, once this round.")),
        [first._replace(style=ButtonStyle.SUCCESS), *(other._replace(style=ButtonStyle.PRIMARY) for other in others)],
        Menu("Look out for another ship…", buttons[_BUTTONS:]),
    ]
