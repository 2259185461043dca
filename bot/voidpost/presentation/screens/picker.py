"""Flying by touch: the moves on the pilot's panel, and the picker for every other square and facing."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Compose, Give, MyTurn
from voidpost.presentation.map.scene import Ghost
from voidpost.presentation.screens.orders import drafted, give_buttons
from voidpost.presentation.screens.parts import MENU_SIZE, Block, Button, ButtonStyle, Menu, Screen
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.screens.prospects import Prospects
from voidpost.presentation.text.markup import escape, joined, lines, small
from voidpost_rules.api.basics import NOTE, Pose, Refusal, Square, listed
from voidpost_rules.api.games import YES, ActionContext
from voidpost_rules.api.queries import (
    AUTO,
    CRASH_STOP_PENALTY,
    FACING,
    MOVE,
    STOP,
    TO,
    WITHDRAW,
    afford,
    in_nebula,
    mine_warning,
    slowed,
)
from voidpost_rules.api.state import Unit

QUICK_SQUARES = 5
MOVE_BUTTONS = 3
_CRASH_STOP = f"⚠️ That is under the minimum move: -{CRASH_STOP_PENALTY} defense until your next turn."


class OneTapMoves(NamedTuple):
    ghosts: tuple[Ghost, ...] = ()
    orders: tuple[Button, ...] = ()
    facts: tuple[list[str], ...] = ()
    """What each would bring."""
    on_buttons: int = MOVE_BUTTONS
    """How many of them, from the first. The others are for a menu."""

    @property
    def buttons(self) -> tuple[Button, ...]:
        return self.orders[: self.on_buttons]

    @property
    def items(self) -> tuple[Button, ...]:
        return self.orders[self.on_buttons :]

    @property
    def notes(self) -> str:
        shown = zip(self.ghosts, self.facts[: self.on_buttons], strict=False)
        return _each_fact_once({ghost.letter: facts for ghost, facts in shown})


def one_tap_moves(act: ActionContext[Any], later: bool) -> OneTapMoves:
    """For the pilot's panel: what its picture draws, and the words and buttons that go under it."""
    prospects = Prospects(act)
    moves = prospects.manoeuvres()
    facts = tuple(_facts(prospects, move.end) for move in moves)
    orders = tuple(
        Button(
            f"{move.ghost.letter} · {move.name}",
            _order(prospects, move.end, later),
            ButtonStyle.PRIMARY,
            note=joined(NOTE, str(move.end), *own),
        )
        for move, own in zip(moves, facts, strict=True)
    )
    return OneTapMoves(tuple(move.ghost for move in moves), orders, facts)


def _order(prospects: Prospects, end: Pose, later: bool) -> Give:
    keys = {TO.name: str(end.square), FACING.name: end.facing.name}
    return drafted(Give, prospects.act, later, keys | ({STOP.name: YES.key} if prospects.ways[end].short else {}))


def _facts(prospects: Prospects, end: Pose) -> list[str]:
    """In few words. The picker's preview has more."""
    mines = prospects.ways[end].mines
    facts = [
        "🎯 a shot" if prospects.targets(end) else "",
        "⚠️ under fire" if prospects.threats(end.square) else "",
        f"💥 {mine_warning(prospects.unit, prospects.ways[end])}" if mines else "",
        "💥 ends facing mines" if prospects.faces_mines(end) else "",
        "🌫️ in a nebula" if in_nebula(prospects.act.battle, end.square) else "",
        *prospects.spoiled(end)[:1],
    ]
    return [fact.removesuffix(".") for fact in facts if fact]


def _each_fact_once(facts: dict[str, list[str]]) -> str:
    """Takes each move's facts by its letter, and tells them by the moves that share them."""
    letters: dict[str, list[str]] = {}
    for letter, own in facts.items():
        for fact in own:
            letters.setdefault(fact, []).append(letter)
    shared: dict[str, list[str]] = {}
    for fact, sharers in letters.items():
        shared.setdefault(", ".join(sharers), []).append(fact)
    return lines(*(small(f"**{sharers}:** {escape(' '.join(own))}") for sharers, own in shared.items()))


def _square_note(prospects: Prospects, square: Square) -> str:
    if square not in prospects.best_first:
        return f"Crash stop: -{CRASH_STOP_PENALTY} defense"
    threats = listed((foe.name for foe in prospects.threats(square)), "and", 3)
    shot = "You have a shot" if square in prospects.with_shot else ""
    mines = "" if square in prospects.mine_free else "💥 Through mines"
    nebula = "in a nebula" if in_nebula(prospects.act.battle, square) else ""
    return joined(", ", mines, shot, nebula, threats and f"under the guns of {threats}")


def _square_label(prospects: Prospects, square: Square) -> str:
    shot = "🎯" if square in prospects.with_shot else ""
    return joined(" ", str(square), shot, "" if square in prospects.mine_free else "💥")


def _square_menus(prospects: Prospects, draft: Compose, chosen: Square | None) -> list[Block]:
    """Every square in reach, in as many menus as that takes, so that each is one pick away."""
    items = [
        Button(
            str(square),
            drafted(Compose, prospects.act, draft.later, {TO.name: str(square)}),
            note=_square_note(prospects, square),
            chosen=square == chosen,
        )
        for square in sorted({end.square for end in prospects.ways})
    ]
    parts = [items[first : first + MENU_SIZE] for first in range(0, len(items), MENU_SIZE)]
    return [Menu(f"Squares {part[0].label} to {part[-1].label}…", part) for part in parts]


def _other_facings(prospects: Prospects, draft: Compose, chosen: Pose) -> list[Block]:
    """A button that flies each, and a menu that shows it first."""
    buttons, previews = [], []
    for end in sorted(end for end in prospects.ways if end.square == chosen.square):
        is_short, targets = prospects.ways[end].short, prospects.targets(end)
        if end != chosen:
            label = joined(
                " ", "Crash-stop" if is_short else "Fly", f"facing {end.facing.name}", "🎯" if targets else ""
            )
            label += " 💥 mines" if prospects.ways[end].mines else ""
            buttons.append(Button(label, _order(prospects, end, draft.later)))
        preview = drafted(Compose, prospects.act, draft.later, {TO.name: str(end.square), FACING.name: end.facing.name})
        note = "Crash stop" if is_short else _shots(targets)
        previews.append(Button(f"Facing {end.facing.name}", preview, note=note, chosen=end == chosen))
    return [buttons, Menu("See another facing first…", previews)] if buttons else []


def _other_moves(act: ActionContext[Any], later: bool) -> list[Button]:
    buttons = (
        give_buttons(act.with_choice(TO.name, AUTO), later, "Choose the course when it flies")[:1] if later else []
    )
    try:
        afford(leave := replace(act, action=WITHDRAW, args={}, picked={}))
    except Refusal:
        return buttons
    return [*buttons, Button("Withdraw…", drafted(Compose, leave, later, {}), ButtonStyle.DANGER)]


def _shots(targets: list[Unit]) -> str:
    return f"A shot at {listed((foe.name for foe in targets), 'or', 3)}" if targets else ""


def move_picker(view: BattleView, act: ActionContext[Any], draft: Compose) -> Screen:
    afford(act)
    blocks = _path_preview if act.given(TO) else _square_choice
    return Screen(blocks(view, Prospects(act), draft, Button("Back", MyTurn(draft.ship, draft.seat))))


def _square_choice(view: BattleView, prospects: Prospects, draft: Compose, back: Button) -> list[Block]:
    act, unit = prospects.act, prospects.unit
    quick = [
        Button(
            _square_label(prospects, square),
            drafted(Compose, act, draft.later, {TO.name: str(square)}),
            ButtonStyle.PRIMARY,
        )
        for square in prospects.best_first[:QUICK_SQUARES]
    ]
    drag = slowed(act.battle, unit.pose, prospects.handling)
    legend = "🎯 means that you have a shot from there." if prospects.with_shot else "None gives you a shot just now."
    return [
        lines(
            f"### Where to, {escape(unit.name)}?",
            small(f"It {prospects.handling}{drag}. You see the path before it is flown."),
        ),
        picture(view, unit, picker=prospects.picker([])),
        small(f"The best squares first. {legend}"),
        quick,
        *_square_menus(prospects, draft, None),
        [*_other_moves(act, draft.later), back],
    ]


def _path_preview(view: BattleView, prospects: Prospects, draft: Compose, back: Button) -> list[Block]:
    act, unit = prospects.act, prospects.unit
    route = MOVE.route(act)
    path = route.path(unit.square)
    end = path[-1] if path else unit.pose
    if route.short:
        act = act.with_choice(STOP.name, YES)
    targets = listed((foe.name for foe in prospects.targets(end)), "and", 5)
    threats = listed((foe.name for foe in prospects.threats(end.square)), "and", 5)
    return [
        lines(
            f"### {escape(MOVE.title(act))}",
            _CRASH_STOP if route.short else None,
            *map(escape, prospects.terrain(route)),
            escape(f"🎯 You could fire on {targets}." if targets else "You would have no shot from there."),
            *map(escape, prospects.spoiled(end)),
            escape(f"⚠️ Under the guns of {threats}, as they lie now.") if threats else None,
        ),
        picture(view, unit, picker=prospects.picker(path)),
        give_buttons(act, draft.later, "" if draft.later else "Stop there" if route.short else "Fly there"),
        *_other_facings(prospects, draft, end),
        *_square_menus(prospects, draft, end.square),
        [back],
    ]
