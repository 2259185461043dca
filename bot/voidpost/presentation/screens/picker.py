"""The move picker: where I can go, what I could fire on there, and who could fire on me."""

from dataclasses import replace
from typing import Any

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Compose, MyTurn
from voidpost.presentation.map.scene import Picker
from voidpost.presentation.screens.orders import confirmation, drafted
from voidpost.presentation.screens.parts import MENU_SIZE, Block, Button, ButtonStyle, Menu, Screen
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.text.markup import escape, joined, lines, small
from voidpost_rules.core.actions import YES, ActionContext
from voidpost_rules.core.basics.grid import Pose, Square, column_name
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.movement.helm import Helm
from voidpost_rules.core.movement.moves import AUTO, CRASH_STOP_PENALTY, FACING, MOVE, STOP, TO, WITHDRAW
from voidpost_rules.core.projection import afford
from voidpost_rules.core.routing.routes import routes
from voidpost_rules.core.state.units import Unit

QUICK_SQUARES = 5
_CRASH_STOP = f"⚠️ That is under the minimum move: -{CRASH_STOP_PENALTY} defense until your next turn."


class _Prospects:
    """What the picker knows about each end of one unit's move."""

    def __init__(self, act: ActionContext[Any]) -> None:
        self.act, battle, unit = act, act.battle, act.unit
        self.handling = act.rules.handling(battle, unit)
        self.ways = routes(battle, unit.pose, self.handling)
        self.guns = act.rules.guns(battle, unit)
        self.foes = [(foe, act.game.rules(foe).guns(battle, foe)) for foe in battle.foes(unit)]
        self.best_first = list(dict.fromkeys(end.square for end in Helm(act.game, battle, unit).ranked()))
        self.with_shot = {end.square for end, way in self.ways.items() if not way.short and any(self.targets(end))}

    def targets(self, pose: Pose) -> list[Unit]:
        return [foe for foe, _ in self.foes if any(gun.reach.covers(pose, foe.square) for gun in self.guns)]

    def threats(self, square: Square) -> list[Unit]:
        return [foe for foe, guns in self.foes if any(gun.reach.covers(foe.pose, square) for gun in guns)]

    def note(self, square: Square) -> str:
        if square not in self.best_first:
            return f"Crash stop: -{CRASH_STOP_PENALTY} defense"
        threats = listed((foe.name for foe in self.threats(square)), "and", 3)
        shot = "You have a shot" if square in self.with_shot else ""
        return joined(", ", shot, threats and f"under the guns of {threats}")

    def spoiled(self, end: Pose) -> list[str]:
        """Warnings of the shots that wait for this move, and would not bear from there."""
        battle, unit = self.act.battle, self.act.unit
        out_of_reach = {foe.callsign: foe.name for foe, _ in self.foes if foe not in self.targets(end)}
        return [
            f"⚠️ {battle.people[order.by].name}'s shot at {out_of_reach[order.args['target']]} would be out of reach."
            for order in unit.kept
            if order.by is not None and order.args.get("target") in out_of_reach
            if self.act.game.actions[order.action].shoots and not self.act.rules.fires_on_the_move
        ]

    def picker(self, path: list[Pose]) -> Picker:
        end, size = path[-1] if path else self.act.unit.pose, self.act.battle.size
        far = max((gun.reach.range for gun in self.guns), default=0)
        around = (
            Square(end.square.x + dx, end.square.y + dy) for dx in range(-far, far + 1) for dy in range(-far, far + 1)
        )
        return Picker(
            frozenset(self.best_first),
            frozenset(self.with_shot),
            frozenset(square for square in self.best_first if self.threats(square)),
            frozenset(
                sq for sq in around if size and size.holds(sq) and any(g.reach.covers(end, sq) for g in self.guns)
            ),
            tuple(path),
        )


def _square_menus(prospects: _Prospects, draft: Compose, chosen: Square | None) -> list[Block]:
    """More squares than a menu holds are picked in two steps: the column, then the row."""
    act, squares = prospects.act, sorted({end.square for end in prospects.ways})

    def item(square: Square) -> Button:
        button_id = drafted(Compose, act, draft.later, {TO.name: str(square)})
        return Button(str(square), button_id, note=prospects.note(square), chosen=square == chosen)

    if len(squares) <= MENU_SIZE:
        return [Menu("Other squares…", list(map(item, squares)))]
    column = chosen.x if chosen else draft.page - 1
    columns = [
        Button(f"Column {column_name(x)}", drafted(Compose, act, draft.later, {}, page=x + 1), chosen=x == column)
        for x in dict.fromkeys(square.x for square in squares)
    ]
    return [
        Menu("Other squares: column…", columns),
        Menu("…then row", [item(s) for s in squares if s.x == column]),
    ]


def _other_moves(act: ActionContext[Any], later: bool) -> list[Button]:
    buttons = (
        confirmation(act.with_choice(TO.name, AUTO), later, "Choose the course when it flies")[:1] if later else []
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
    prospects, unit, back = _Prospects(act), act.unit, Button("Back", MyTurn(draft.ship, draft.seat))
    if not act.given(TO):
        quick = [
            Button(
                f"{square}{' 🎯' if square in prospects.with_shot else ''}",
                drafted(Compose, act, draft.later, {TO.name: str(square)}),
                ButtonStyle.PRIMARY,
            )
            for square in prospects.best_first[:QUICK_SQUARES]
        ]
        legend = (
            "🎯 means that you have a shot from there." if prospects.with_shot else "None gives you a shot just now."
        )
        return Screen(
            [
                lines(
                    f"### Where to, {escape(unit.name)}?",
                    small(f"It {prospects.handling}. You see the path before it is flown."),
                ),
                picture(view, unit, picker=prospects.picker([])),
                small(f"The best squares first. {legend}"),
                quick,
                *_square_menus(prospects, draft, None),
                [*_other_moves(act, draft.later), back],
            ]
        )
    route = MOVE.route(act)
    path = route.path(unit.square)
    end = path[-1] if path else unit.pose
    if route.short:
        act = act.with_choice(STOP.name, YES)
    facings = [
        Button(
            f"Facing {way.facing.name}",
            drafted(Compose, act, draft.later, {TO.name: str(end.square), FACING.name: way.facing.name}),
            note="Crash stop" if prospects.ways[way].short else _shots(prospects.targets(way)),
            chosen=way == end,
        )
        for way in sorted(way for way in prospects.ways if way.square == end.square)
    ]
    targets, threats = (
        listed((foe.name for foe in foes), "and", 5) for foes in (prospects.targets(end), prospects.threats(end.square))
    )
    return Screen(
        [
            lines(
                f"### {escape(MOVE.title(act))}",
                _CRASH_STOP if route.short else None,
                escape(f"🎯 You could fire on {targets}." if targets else "You would have no shot from there."),
                *map(escape, prospects.spoiled(end)),
                escape(f"⚠️ Under the guns of {threats}, as they lie now.") if threats else None,
            ),
            picture(view, unit, picker=prospects.picker(path)),
            Menu("Facing", facings) if len(facings) > 1 else None,
            *_square_menus(prospects, draft, end.square),
            [
                *confirmation(act, draft.later, "" if draft.later else "Stop there" if route.short else "Fly there"),
                back,
            ],
        ]
    )
