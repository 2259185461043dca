"""An event's public sign-up card, and how its sides compare."""

from collections import Counter

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Accepting, AddingShip, Configuring, Leaving, Sheet, ShowHelp, Starting
from voidpost.presentation.campaign_button_ids import Balancing
from voidpost.presentation.screens.alerts import side_buttons
from voidpost.presentation.screens.parts import GREEN, Button, ButtonStyle, Screen
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.screens.setup import unusual_settings
from voidpost.presentation.text.markup import bold, escape, joined, length, lines, paginate, small
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.status import side_heading, stakes
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.campaigns import (
    CLOSE,
    SignUp,
    sign_up_of,
    standings,
)
from voidpost_rules.api.queries import can_join, seat_choices
from voidpost_rules.api.state import Unit

_ROOM = 3600
"""For the card's stakes, objectives and sides together, in characters."""
_FEW = 5
"""With more ships than this that have one player each, a side lists them by hull."""
_BAR = 6


def crew_names(view: BattleView, unit: Unit) -> str:
    """Whoever has the helm comes first."""
    return ", ".join(view.battle.people[player].name for player in unit.players)


def _ship_line(view: BattleView, unit: Unit) -> str:
    is_damaged = unit.hp < unit.max_hp and not view.is_vague(unit)
    health = f"{unit.hp}/{unit.max_hp} HP" if is_damaged else ""
    crew = crew_names(view, unit) or ("seats free" if can_join(unit) else "")
    hull = "" if unit.name == unit.hull else unit.hull
    return f"{bold(unit.name)} {escape(joined(' · ', hull, health, crew))}"


def _ship_lines(view: BattleView, ships: list[Unit], fillers: list[int]) -> list[str]:
    """The largest first. Small ships share a line with others of their hull."""
    hulls = Counter(unit.hull for unit in ships if not unit.players)
    solo = [unit for unit in ships if len(unit.players) == 1 and unit.owned_by is not None]
    grouped = {unit.id for unit in solo} if len(solo) > _FEW else set()
    escorts = (unit for unit in ships if not unit.players and hulls[unit.hull] > 2 and not _has_crew_seats(view, unit))
    counted_only = {*fillers, *(unit.id for unit in escorts)}
    named, pilots, npcs = [], dict[str, list[str]](), Counter[str]()
    for unit in sorted(ships, key=lambda unit: 0 if view.is_vague(unit) else -unit.max_hp):
        if unit.id in grouped:
            pilots.setdefault(unit.hull, []).append(crew_names(view, unit))
        elif unit.id in counted_only and not unit.players:
            npcs[unit.hull] += 1
        else:
            named.append(_ship_line(view, unit))
    return [
        *named,
        *(f"{bold(counted(len(names), hull))} {escape(', '.join(names))}" for hull, names in pilots.items()),
        *([f"**NPCs** {escape(', '.join(counted(count, hull) for hull, count in npcs.items()))}"] if npcs else []),
    ]


def _has_crew_seats(view: BattleView, unit: Unit) -> bool:
    return can_join(unit) and len(seat_choices(view.game, unit)) > 1


def _side(view: BattleView, sign_up: SignUp, name: str, strength: dict[str, float], room: int) -> str:
    ships = [unit for unit in view.ships if unit.side == name]
    players = len({player for unit in ships for player in unit.players})
    filled = round(_BAR * strength[name] / (max(strength.values()) or 1))
    bar = "▰" * filled + "▱" * (_BAR - filled)
    entry = sign_up.side(name)
    who = "NPCs only" if entry and not entry.open and not players else counted(players, "player")
    first, *rest = paginate(_ship_lines(view, ships, sign_up.fillers), room)
    return lines(
        side_heading(view.battle, name),
        small(f"{bar} strength {strength[name]:.0f} · {who}" if ships else "No ships yet"),
        first,
        small("…and more: see /status.") if rest else None,
    )


def _is_balanced(view: BattleView) -> bool:
    standing = standings(sign_up_of(view.battle), view.strengths).values()
    return max(standing, default=0) <= CLOSE * min(standing, default=0)


def _verdict(view: BattleView) -> str:
    """How the sides compare, in plain text. Empty while none has a ship."""
    sign_up = sign_up_of(view.battle)
    standing = standings(sign_up, view.strengths)
    if len(standing) < 2 or not any(standing.values()):
        return ""
    weakest = min(standing, key=standing.__getitem__)
    if _is_balanced(view):
        return "The sides are about even." if sign_up.is_even else "The sides are balanced as the mission means them."
    return f"{weakest} is outmatched." if sign_up.is_even else f"{weakest} is weaker than the mission means it to be."


def _balance_button(sign_up: SignUp) -> Button:
    return Button("Even the sides" if sign_up.is_even else "Rebalance", Balancing())


def sign_up_card(view: BattleView) -> Screen:
    battle, sign_up, strength = view.battle, sign_up_of(view.battle), view.strengths
    hosts = listed((gm.own_name for gm in battle.gms), "and")
    head = lines(
        f"## {escape(battle.name)}: sign up",
        small(escape(f"{view.game.title} · GM: {hosts}")),
        stakes(view),
        objective_list(view),
    )
    room = max(200, (_ROOM - length(head)) // max(1, len(battle.sides)) - 150)
    undecided = [person.name for person in battle.seated if not person.accepted]
    return Screen(
        [
            head,
            picture(view) if battle.units else None,
            lines(*(_side(view, sign_up, side.name, strength, room) for side in battle.sides)),
            lines(
                bold(balance) if (balance := _verdict(view)) else None,
                f"Yet to accept the new stakes: {escape(listed(undecided, 'and'))}" if undecided else None,
                small(" · ".join(unusual_settings(battle))),
                small("Joining accepts the stakes. Press Join again to change your mind."),
            ),
            [*side_buttons(view), Button("Accept the stakes", Accepting(), ButtonStyle.SUCCESS).only_if(undecided)],
            [
                Button("My character", Sheet(battle.game)),
                Button("How to play", ShowHelp("playing")),
                Button("Leave", Leaving()).only_if(battle.seated),
            ],
            [
                Button("Start", Starting(), ButtonStyle.SUCCESS).only_if(battle.units),
                _balance_button(sign_up).only_if(battle.units),
                Button("Add ships", AddingShip(), opens_form=True),
                Button("Settings", Configuring(), opens_form=True),
            ],
        ],
        GREEN,
    )


def balanced(view: BattleView) -> Screen:
    """For the GM, who has had NPCs added."""
    sign_up = sign_up_of(view.battle)
    fillers = [unit for unit in view.ships if unit.id in sign_up.fillers]
    added = []
    for side in dict.fromkeys(unit.side for unit in fillers):
        hulls = Counter(unit.hull for unit in fillers if unit.side == side)
        added.append(f"{side} gets {listed((counted(count, hull) for hull, count in hulls.items()), 'and')}.")
    closest = "No further NPC would bring the sides closer." if not _is_balanced(view) or not added else ""
    told = joined(" ", *added, _verdict(view), closest)
    advice = "If more players sign up, press it again: these NPCs are then replaced."
    buttons = [Button("Start", Starting(), ButtonStyle.SUCCESS), _balance_button(sign_up)]
    return Screen([lines(escape(told), small(advice) if added else None), buttons])
