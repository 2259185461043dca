"""The shipyard: choosing a ship to work on, and fitting it out by menus."""

import zlib
from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from voidpost.presentation.button_ids import Designing, DesignStep, Refitting, ShowYard, YardMenu
from voidpost.presentation.screens.parts import AMBER, GREEN, Button, ButtonStyle, Form, FormField, Menu, Screen
from voidpost.presentation.text.markup import bold, escape, lines, paginate, small
from voidpost_rules.api.basics import MAX_NAME, NOTE, Choice
from voidpost_rules.api.games import Budget, Part, Yard
from voidpost_rules.api.ships import Blueprint, Survey
from voidpost_rules.api.state import Unit

_PARTS_LENGTH = 2000
_WARNINGS_LENGTH = 700
_LONGEST_FIGURE = 2000


def short_key(name: str) -> str:
    """Stands for a name in a button's id, which has no room for a long one and cannot hold a colon."""
    return f"{zlib.crc32(name.encode()):x}"


def lobby(
    at: ShowYard, hulls: Sequence[str], units: Sequence[Unit], saved: Sequence[Choice[object]], last: Button | None
) -> Screen:
    def menu(title: str, which: YardMenu, items: list[Button]) -> Menu:
        return Menu.paged(title, items, at.page if at.menu is which else 0, lambda page: ShowYard(which, page=page))

    in_battle = [Button(unit.name, Refitting(unit.id), note=f"{unit.hull}, {unit.side}") for unit in units]
    in_hangar = [Button(ship.name, ShowYard(YardMenu.HANGAR, short_key(ship.name)), note=ship.note) for ship in saved]
    new = [Button(hull, ShowYard(YardMenu.HULLS, short_key(hull))) for hull in hulls]
    return Screen(
        [
            "## The shipyard\nBuild a ship or refit one. You work on a copy, until you save it or use it.",
            menu("Build a ship: choose its hull", YardMenu.HULLS, new),
            menu("Refit a ship in this battle", YardMenu.BATTLE, in_battle),
            menu("Refit a ship from the hangar", YardMenu.HANGAR, in_hangar),
            [last],
        ]
    )


class Use(Enum):
    """What its designer can do with a ship in the channel's battle."""

    REFIT = "Refit it in the battle"
    ADD = "Add it to the battle"
    BRING = "Bring it to the battle"


class Bench(NamedTuple):
    """One revision of a design, as its designer may see it."""

    revision: int
    parent: int
    ship: Blueprint
    yard: Yard[Any]
    survey: Survey
    is_legal: bool
    """It is over no limit, or only by as much as a GM has allowed."""
    is_gm: bool
    use: Use | None

    def button_id(self, step: DesignStep = DesignStep.SHOW, section: int = 0, name: str = "") -> Designing:
        return Designing(self.revision, step, section, short_key(name) if name else "")

    def menu(self, title: str, step: DesignStep, items: list[Button], at: Designing, section: int = 0) -> Menu:
        """A menu's own step with no key turns its page."""
        page = at.page if (at.step, at.section) == (step, section) else 0
        return Menu.paged(title, items, page, lambda number: Designing(self.revision, step, section, page=number))


def _budget(budget: Budget) -> str:
    figures = f"{budget.name} {budget.used}/{budget.limit}"
    return f"**{figures}**" if budget.used > budget.limit else figures


def _part(part: Part) -> str:
    return f"{part.copies} × {part.name}" if part.copies > 1 else part.name


def _first_page(entries: list[str], limit: int) -> str:
    first, *rest = paginate(entries, limit)
    return lines(first, "…and more" if rest else None)


def _heading(bench: Bench, notice: str) -> str:
    ship, quote, yard = bench.ship, bench.survey.quote, bench.yard
    return lines(
        notice,
        f"## {escape(ship.name)}" + (f"{NOTE}{escape(ship.hull)}" if ship.name != ship.hull else ""),
        escape(bench.survey.summary),
        NOTE.join(map(_budget, quote.budgets)),
        f"**{quote.price:,} {yard.currency}**, and {quote.maintenance:,} for maintenance every {yard.period}",
    )


def _warnings(bench: Bench) -> str:
    violations = [f"⚠️ {escape(violation.words)}" for violation in bench.survey.quote.violations]
    if not violations:
        return ""
    if bench.is_legal:
        verdict = "A GM has allowed this."
    else:
        verdict = "As GM, you may allow it." if bench.is_gm else "Only a GM can put it into a battle like this."
    return lines(_first_page(violations, _WARNINGS_LENGTH), small(verdict))


def _parts(bench: Bench) -> str:
    rows = []
    for section in bench.yard.sections:
        if own := [escape(_part(part)) for part in bench.survey.parts if part.section == section]:
            rows += [f"{bold(section)} " + run.replace("\n", ", ") for run in paginate(own, _WARNINGS_LENGTH)]
    remarks = small(escape(" ".join(bench.survey.quote.remarks)))
    return lines(_first_page(rows, _PARTS_LENGTH) or "A bare hull.", remarks)


def _use_button(bench: Bench) -> Button | None:
    if bench.use is None:
        return None
    is_allowing = bench.is_gm and not bench.is_legal
    label = f"Allow it, and {bench.use.value.lower()}" if is_allowing else bench.use.value
    style = ButtonStyle.DANGER if is_allowing else ButtonStyle.SUCCESS
    return Button(label, bench.button_id(DesignStep.USE), style, opens_form=bench.use is Use.ADD)


def design_screen(bench: Bench, at: Designing, notice: str = "") -> Screen:
    sections, parts = list(bench.yard.sections), bench.survey.parts
    adding = []
    for number, (section, one) in enumerate(bench.yard.sections.items()):
        offers = bench.survey.offers[section]
        items = [Button(o.name, bench.button_id(DesignStep.ADD, number, o.name), note=o.note) for o in offers]
        adding.append(bench.menu(f"Add {one}", DesignStep.ADD, items, at, number))
    aboard = [
        Button(_part(part), bench.button_id(DesignStep.REMOVE, sections.index(part.section), part.name), note=part.note)
        for part in parts
    ]
    return Screen(
        [
            _heading(bench, notice),
            _warnings(bench),
            _parts(bench),
            *adding,
            bench.menu("Remove one", DesignStep.REMOVE, aboard, at),
            [_use_button(bench), Button("Save to the hangar", bench.button_id(DesignStep.SAVE), ButtonStyle.PRIMARY)],
            [
                Button("Undo", Designing(bench.parent)).only_if(bench.parent),
                Button("Stock fit", bench.button_id(DesignStep.STOCK)).only_if(not parts),
                Button("Rename", bench.button_id(DesignStep.RENAME), opens_form=True),
                Button("Hull and figures" if bench.is_gm else "Hull", bench.button_id(DesignStep.HULL)),
                Button("Other ships", ShowYard()),
            ],
        ],
        GREEN if bench.is_legal else AMBER,
    )


def hull_screen(bench: Bench, at: Designing, hulls: Sequence[str], notice: str = "") -> Screen:
    others = [Button(hull, bench.button_id(DesignStep.HULL, name=hull)) for hull in hulls if hull != bench.ship.hull]
    figures = [
        Button(f"{f.name}: {f.value}", bench.button_id(DesignStep.FIGURE, name=f.name), opens_form=True, note=f.note)
        for f in (bench.survey.figures if bench.is_gm else ())
    ]
    return Screen(
        [
            _heading(bench, notice),
            small("On another hull it keeps its name and its equipment, and takes that hull's figures."),
            bench.menu("Change the hull", DesignStep.HULL, others, at),
            bench.menu("Set a figure outright", DesignStep.FIGURE, figures, at),
            [Button("◀ Back", bench.button_id())],
        ]
    )


def name_form(ship: Blueprint) -> Form:
    return Form("Rename the ship", [FormField("name", "Name", required=True, value=ship.name, limit=MAX_NAME)])


def figure_form(figure: Choice[str]) -> Form:
    shown = figure.value if len(figure.value) <= _LONGEST_FIGURE else ""
    return Form("Set a figure", [FormField("value", figure.name, figure.note, True, shown, _LONGEST_FIGURE)])


def side_form(sides: str) -> Form:
    note = f"{sides}, or a new one" if sides else "Any name"
    return Form("Add it to the battle", [FormField("side", "Side", note, required=True, limit=MAX_NAME)])
