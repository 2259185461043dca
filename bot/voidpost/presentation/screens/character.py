"""The character sheet, a page at a time."""

from voidpost.presentation.button_ids import Sheet
from voidpost.presentation.screens.parts import Button, ButtonStyle, Menu, Screen
from voidpost.presentation.text.markup import escape, lines, small
from voidpost_rules.core.game import Game


def pages(game: Game) -> list[str]:
    return list(dict.fromkeys(trait.page for trait in game.space.traits))


def character(game: Game, name: str, sheet: dict[str, int] | None, at: Sheet, notice: str = "") -> Screen:
    titles = pages(game)
    page = at.page % len(titles)
    menus = [
        Menu(
            trait.label,
            [
                Button(
                    f"{trait.label}: {label}",
                    Sheet(at.rules, at.user, page, trait.id, value),
                    chosen=sheet is not None and sheet.get(trait.id, trait.default) == value,
                )
                for value, label in trait.values.items()
            ],
        )
        for trait in game.space.traits
        if trait.page == titles[page]
    ]
    state = (
        "There is no sheet yet, and none is needed: without one you play as well as the ship's own crew."
        if sheet is None
        else "Each choice is saved at once, and remembered on this server."
    )
    tabs = [
        Button(title, Sheet(at.rules, at.user, n), ButtonStyle.PRIMARY if n == page else ButtonStyle.SECONDARY)
        for n, title in enumerate(titles)
    ]
    clear = Button("Clear the sheet", Sheet(at.rules, at.user, clear=True), ButtonStyle.DANGER).only_if(
        sheet is not None
    )
    return Screen([lines(f"### {escape(name)}: {titles[page]}", small(state), notice), *menus, [*tabs, clear]])
