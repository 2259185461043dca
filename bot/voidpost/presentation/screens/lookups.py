"""Screens that only show something: the status, the map and the log."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import MyTurn, ShowDice, ShowLog, ShowMap, ShowStatus
from voidpost.presentation.screens.parts import Button, Menu, Screen, pager
from voidpost.presentation.screens.pictures import pictures
from voidpost.presentation.screens.ship_plan import plan_picture
from voidpost.presentation.text.markup import PAGE, escape, joined, length, lines, paginate, small, when
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.status import caption, details, roll_call, waiting_for
from voidpost.presentation.text.story_lines import markdown
from voidpost.storage.steps import LogEntry
from voidpost_rules.api.commands import named_unit

_MY_TURN = Button("My turn", MyTurn())


def status(view: BattleView, at: ShowStatus) -> Screen:
    battle = view.battle
    if at.ship:
        unit = named_unit(battle, at.ship)
        buttons = [Button("On the map", ShowMap(unit.callsign)), Button("All ships", ShowStatus()), _MY_TURN]
        return Screen([details(view, unit, next(iter(view.own), None)), plan_picture(view, unit), buttons])
    pages = paginate([*filter(None, [objective_list(view)]), *roll_call(view)])
    page = at.page % len(pages)
    ships = [Button(unit.name, ShowStatus(unit.callsign), note=f"{unit.hull}, {unit.side}") for unit in battle.units]
    return Screen(
        [
            lines(f"## {escape(caption(battle))}", small(waiting_for(battle))),
            pages[page] or "There are no ships yet.",
            plan_picture(view, next(iter(view.own), None)) if page == 0 else None,
            Menu.paged("One ship's figures…", ships, at.page, lambda n: ShowStatus(page=n)),
            [*pager(page, len(pages), lambda n: ShowStatus(page=n)), Button("Map", ShowMap()), _MY_TURN],
        ]
    )


def map_screen(view: BattleView, at: ShowMap) -> Screen:
    focus = named_unit(view.battle, at.ship) if at.ship else None
    views = [Button("The action", ShowMap()), Button("Whole board", ShowMap(whole=True))] if view.battle.size else []
    views += [Button(unit.name, ShowMap(unit.callsign)) for unit in view.own[:1] if view.battle.size]
    others = [button for button in views if button.button_id != at]
    return Screen([*pictures(view, focus, at.whole), [*others, Button("In words", ShowStatus()), _MY_TURN]])


def log_entry(view: BattleView, entry: LogEntry) -> str:
    """Only the GM, who rewinds by them, sees the steps' numbers."""
    step = f"Step {entry.number}" if view.audience.gm else ""
    passages = []
    for events, is_undone in entry.parts(view.audience):
        if story := markdown(narrate(view.battle, events)):
            passages += [small(joined(" · ", step, when(entry.at), "**undone**" if is_undone else "")), story]
    return lines(*passages)


def log(view: BattleView, entries: list[LogEntry], newest: int) -> Screen:
    """The latest of these entries that fit."""
    shown: list[str] = []
    first = entries[-1].number + 1
    for entry in reversed(entries):
        text = log_entry(view, entry)
        if any(shown) and sum(map(length, shown)) + length(text) > PAGE:
            break
        shown.insert(0, text)
        first = entry.number
    buttons = [
        Button("◀ Earlier", ShowLog(first - 1)).only_if(first > 1),
        Button("Latest", ShowLog()).only_if(entries[-1].number < newest),
        _MY_TURN,
    ]
    return Screen([lines(*shown) or "Nothing happened here.", buttons])


def dice(view: BattleView, entry: LogEntry, at: ShowDice) -> Screen:
    """Every order and roll of one step, however many pages they take."""
    pages = paginate(log_entry(view, entry).splitlines())
    page = at.page % len(pages)
    turn_page = pager(page, len(pages), lambda n: ShowDice(at.step, n))
    return Screen([pages[page] or "Nothing happened here.", [*turn_page, Button("Log", ShowLog(at.step)), _MY_TURN]])
