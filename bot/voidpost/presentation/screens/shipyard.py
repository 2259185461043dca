"""The shipyard: choosing a ship to work on, and fitting it out by menus."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from voidpost.presentation.button_ids import Designing, DesignStep, Refitting, ShowYard, YardMenu
from voidpost.presentation.campaign_button_ids import BuyingRefit, ShowVessel
from voidpost.presentation.campaign_view import CampaignView, price_and_days, signed
from voidpost.presentation.custom_id import short_key
from voidpost.presentation.screens.parts import AMBER, GREEN, Button, ButtonStyle, Form, FormField, Menu, Screen
from voidpost.presentation.text.markup import bold, escape, first_page, joined, lines, paginate, small
from voidpost_rules.api.basics import MAX_NAME, NOTE, Choice
from voidpost_rules.api.campaigns import Refit, Vessel, is_charged
from voidpost_rules.api.games import Budget, Part, Yard
from voidpost_rules.api.ships import Blueprint, Survey
from voidpost_rules.api.state import Unit

_PARTS_LENGTH = 2000
_WARNINGS_LENGTH = 700
_BILL_LENGTH = 600
_LONGEST_FIGURE = 2000
_MORE = "…and more"


def ship_menus(
    at: ShowYard,
    hulls: Sequence[str],
    units: Sequence[Unit],
    saved: Sequence[Choice[object]],
    last: Button | None,
    in_campaign: list[Button],
) -> Screen:
    def menu(title: str, which: YardMenu, items: list[Button]) -> Menu:
        return Menu.paged(title, items, at.page if at.menu is which else 0, lambda page: ShowYard(which, page=page))

    in_battle = [Button(unit.name, Refitting(unit.id), note=f"{unit.hull}, {unit.side}") for unit in units]
    in_hangar = [Button(ship.name, ShowYard(YardMenu.HANGAR, short_key(ship.name)), note=ship.note) for ship in saved]
    new = [Button(hull, ShowYard(YardMenu.HULLS, short_key(hull))) for hull in hulls]
    return Screen(
        [
            "## The shipyard\nBuild a ship or refit one. You work on a copy, until you save it or use it.",
            menu("Refit a ship of the campaign", YardMenu.CAMPAIGN, in_campaign),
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


class Bill(NamedTuple):
    """What a design would cost as a refit of a campaign's ship."""

    view: CampaignView
    vessel: Vessel
    refit: Refit[Any] | None
    """None while the design is the ship as it is."""
    objection: str
    """Why its designer cannot order it."""

    @property
    def is_affordable(self) -> bool:
        return self.refit is not None and self.refit.price <= max(0, self.view.campaign.purse)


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
    bill: Bill | None = None

    @property
    def shows_prices(self) -> bool:
        return self.bill is None or self.bill.view.campaign.money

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


def _heading(bench: Bench, notice: str) -> str:
    ship, quote, yard = bench.ship, bench.survey.quote, bench.yard
    price = f"**{quote.price:,} {yard.currency}**, and {quote.maintenance:,} for maintenance every {yard.period}"
    return lines(
        notice,
        f"## {escape(ship.name)}" + (f"{NOTE}{escape(ship.hull)}" if ship.name != ship.hull else ""),
        escape(bench.survey.summary),
        NOTE.join(map(_budget, quote.budgets)),
        price if bench.shows_prices else None,
    )


def _warnings(bench: Bench) -> str:
    violations = [f"⚠️ {escape(violation.words)}" for violation in bench.survey.quote.violations]
    if not violations:
        return ""
    if bench.is_legal:
        verdict = "A GM has allowed this."
    elif bench.is_gm:
        verdict = "As GM, you may allow it."
    else:
        verdict = "Only a GM can allow that." if bench.bill else "Only a GM can put it into a battle like this."
    return lines(first_page(violations, _WARNINGS_LENGTH, _MORE), small(verdict))


def part_lines(yard: Yard[Any], parts: list[Part], limit: int) -> str:
    rows = []
    for section in yard.sections:
        if own := [escape(_part(part)) for part in parts if part.section == section]:
            rows += [f"{bold(section)} " + run.replace("\n", ", ") for run in paginate(own, _WARNINGS_LENGTH)]
    return first_page(rows, limit, _MORE) or "A bare hull."


def _parts(bench: Bench) -> str:
    remarks = small(escape(" ".join(bench.survey.quote.remarks))) if bench.shows_prices else None
    limit = _PARTS_LENGTH - _BILL_LENGTH if bench.bill else _PARTS_LENGTH
    return lines(part_lines(bench.yard, bench.survey.parts, limit), remarks)


def _bill(bench: Bench) -> str | None:
    if bench.bill is None:
        return None
    view, vessel, refit, objection = bench.bill
    purse = f"The purse holds {view.credits(view.campaign.purse)}." if is_charged(view.campaign, vessel) else ""
    if refit is None:
        return small(joined(" ", "Add or remove parts to see what the refit takes. It repairs nothing.", purse))
    items = [small(f"{escape(line.text)} {signed(line.credits)}") for line in refit.lines]
    shortfall = "" if bench.bill.is_affordable else "⚠️ That is more than the campaign has."
    return lines(
        joined(" ", "**This refit**", price_and_days(refit.price, refit.days) or "is done at once"),
        first_page(items, _BILL_LENGTH, _MORE),
        small(purse),
        f"⚠️ {escape(objection)}" if objection and bench.is_legal else shortfall,
    )


def _buy_button(bench: Bench, bill: Bill) -> Button | None:
    if bill.refit is None or bill.objection or not bill.is_affordable:
        return None
    label, style = ("Refit it", ButtonStyle.SUCCESS) if bench.is_legal else ("Allow it, and refit", ButtonStyle.DANGER)
    pressed = BuyingRefit(bill.view.id, bill.view.campaign.revision, bench.revision)
    return Button(joined(" · ", label, price_and_days(bill.refit.price, bill.refit.days)), pressed, style)


def _use_button(bench: Bench) -> Button | None:
    if bench.bill:
        return _buy_button(bench, bench.bill)
    if bench.use is None:
        return None
    is_allowing = bench.is_gm and not bench.is_legal
    label = f"Allow it, and {bench.use.value.lower()}" if is_allowing else bench.use.value
    style = ButtonStyle.DANGER if is_allowing else ButtonStyle.SUCCESS
    return Button(label, bench.button_id(DesignStep.USE), style, opens_form=bench.use is Use.ADD)


def _ways_out(bench: Bench) -> list[Button | None]:
    hull = bench.button_id(DesignStep.HULL)
    if bill := bench.bill:
        return [
            Button("Figures", hull).only_if(bench.is_gm),
            Button("◀ Back", ShowVessel(bill.view.id, bill.vessel.id)),
        ]
    return [Button("Hull and figures" if bench.is_gm else "Hull", hull), Button("Other ships", ShowYard())]


def _note(bench: Bench, part: Part | Choice[str]) -> str:
    return part.note if bench.shows_prices else bench.yard.without_price(part.note)


def design_screen(bench: Bench, at: Designing, notice: str = "") -> Screen:
    sections, parts = list(bench.yard.sections), bench.survey.parts
    adding = []
    for number, (section, one) in enumerate(bench.yard.sections.items()):
        offers = bench.survey.offers[section]
        items = [Button(o.name, bench.button_id(DesignStep.ADD, number, o.name), note=_note(bench, o)) for o in offers]
        adding.append(bench.menu(f"Add {one}", DesignStep.ADD, items, at, number))
    aboard = [
        Button(
            _part(part),
            bench.button_id(DesignStep.REMOVE, sections.index(part.section), part.name),
            note=_note(bench, part),
        )
        for part in parts
    ]
    return Screen(
        [
            _heading(bench, notice),
            _warnings(bench),
            _parts(bench),
            _bill(bench),
            *adding,
            bench.menu("Remove one", DesignStep.REMOVE, aboard, at),
            [_use_button(bench), Button("Save to the hangar", bench.button_id(DesignStep.SAVE), ButtonStyle.PRIMARY)],
            [
                Button("Undo", Designing(bench.parent)).only_if(bench.parent),
                Button("Stock fit", bench.button_id(DesignStep.STOCK)).only_if(not (parts or bench.bill)),
                Button("Rename", bench.button_id(DesignStep.RENAME), opens_form=True),
                *_ways_out(bench),
            ],
        ],
        GREEN if bench.is_legal else AMBER,
    )


def hull_screen(bench: Bench, at: Designing, hulls: Sequence[str], notice: str = "") -> Screen:
    others = [Button(hull, bench.button_id(DesignStep.HULL, name=hull)) for hull in hulls if hull != bench.ship.hull]
    advice = "On another hull it keeps its name and its equipment, and takes that hull's figures."
    figures = [
        Button(f"{f.name}: {f.value}", bench.button_id(DesignStep.FIGURE, name=f.name), opens_form=True, note=f.note)
        for f in (bench.survey.figures if bench.is_gm else ())
    ]
    return Screen(
        [
            _heading(bench, notice),
            None if bench.bill else small(advice),
            None if bench.bill else bench.menu("Change the hull", DesignStep.HULL, others, at),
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
