"""A person's characters, and a character's sheet, a page at a time."""

from typing import NamedTuple

from msgspec.structs import replace

from voidpost.presentation.button_ids import CharacterAction, Characters, Sheet, Vetoing
from voidpost.presentation.screens.parts import RED, Block, Button, ButtonStyle, Form, FormField, Menu, Row, Screen
from voidpost.presentation.screens.speakers import thumbnail
from voidpost.presentation.text.markup import bold, escape, lines, small
from voidpost_rules.api.basics import MAX_NAME
from voidpost_rules.api.commands import Character
from voidpost_rules.api.games import Game
from voidpost_rules.api.state import Person


class Profile(NamedTuple):
    """A character as their owner, or the GM, sees them."""

    character: Character
    name: str
    portrait: bytes | None
    notice: str = ""
    """How the channel's battle differs, in plain text."""
    can_bring: bool = False
    """The channel's battle has someone else, or an older name or portrait, and would take this one."""
    seen_by_gm: Person | None = None
    """Their record in the battle, when it is the GM who looks."""


def _heading(profile: Profile, title: str, *rest: str) -> list[Block]:
    notice = profile.notice and f"⚠️ {escape(profile.notice)}"
    return [lines(f"### {escape(title)}", *rest, notice), thumbnail(profile.name, profile.portrait)]


def _bring_button(profile: Profile, rules: str) -> Button | None:
    at = Characters(rules, profile.character.id, CharacterAction.PLAY)
    return Button(f"Play {profile.name} here", at, ButtonStyle.SUCCESS).only_if(profile.can_bring)


def _veto_buttons(person: Person) -> Row:
    return [
        Button("Remove the name", Vetoing(person.id, name=True), ButtonStyle.DANGER).only_if(person.account_name),
        Button("Remove the portrait", Vetoing(person.id, name=False), ButtonStyle.DANGER).only_if(person.portrait),
    ]


def pages(game: Game) -> list[str]:
    return list(dict.fromkeys(trait.page for trait in game.space.traits))


def character(game: Game, profile: Profile, sheet: dict[str, int] | None, at: Sheet, notice: str = "") -> Screen:
    titles = pages(game)
    page = at.page % len(titles)
    menus = [
        Menu(
            trait.label,
            [
                Button(
                    f"{trait.label}: {label}",
                    Sheet(at.rules, at.user, page, trait.id, value, character=at.character),
                    chosen=sheet is not None and sheet.get(trait.id, trait.default) == value,
                )
                for value, label in trait.choices.items()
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
    plain = Sheet(at.rules, at.user, character=at.character)
    tabs = [
        Button(title, replace(plain, page=n), ButtonStyle.PRIMARY if n == page else ButtonStyle.SECONDARY)
        for n, title in enumerate(titles)
    ]
    clear = Button("Clear the sheet", replace(plain, clear=True), ButtonStyle.DANGER).only_if(sheet is not None)
    own = [Button("Name and portrait", Characters(at.rules, at.character)), _bring_button(profile, at.rules)]
    others = _veto_buttons(profile.seen_by_gm) if profile.seen_by_gm else own
    heading = _heading(profile, f"{profile.name}: {titles[page]}", small(state), notice)
    return Screen([*heading, *menus, [*tabs, clear, *others]])


def roster(profile: Profile, everyone: list[Character], rules: str) -> Screen:
    shown = profile.character

    def button(label: str, action: CharacterAction, opens_form: bool = False) -> Button:
        return Button(label, Characters(rules, shown.id, action), opens_form=opens_form)

    switches = [
        Button(own.name or "Myself", Characters(rules, own.id, CharacterAction.PLAY), chosen=own.id == shown.id)
        for own in everyone
    ]
    about = (
        "Posts use this name, and pings still reach you. Each battle remembers who you play in it."
        if shown.name
        else "You play under your own name. A character has a name, a portrait and a sheet of their own."
    )
    return Screen(
        [
            *_heading(profile, profile.name, about, small("/character portrait: puts a picture beside your words.")),
            Menu("Play as", switches) if len(switches) > 1 else None,
            [
                Button("Sheet", Sheet(rules, character=shown.id), ButtonStyle.PRIMARY),
                _bring_button(profile, rules),
                button("New character", CharacterAction.NEW, opens_form=True),
                button("Rename", CharacterAction.RENAME, opens_form=True).only_if(shown.id),
                button("Remove the portrait", CharacterAction.REMOVE_PORTRAIT).only_if(profile.portrait),
                button("Delete…", CharacterAction.ASK_TO_DELETE).only_if(shown.id),
            ],
        ]
    )


def name_form(shown: Character, action: CharacterAction) -> Form:
    title, name = ("Rename", shown.name) if action is CharacterAction.RENAME else ("New character", "")
    return Form(title, [FormField("name", "Name", required=True, value=name, limit=MAX_NAME)])


def deletion_warning(shown: Character, at: Characters) -> Screen:
    warning = f"Delete {bold(shown.name)}, with their sheets? Battles that they are in keep their own copy."
    delete = Button("Delete for good", replace(at, action=CharacterAction.DELETE), ButtonStyle.DANGER)
    return Screen([warning, [delete, Button("Keep them", replace(at, action=CharacterAction.SHOW))]], RED)


def after_the_battle(profile: Profile) -> Screen:
    """For the GM, since a name or a portrait still shows in an ended battle's log and story."""
    assert profile.seen_by_gm
    heading = _heading(profile, profile.name, small("The battle is over, so their sheet stays as it is."))
    return Screen([*heading, _veto_buttons(profile.seen_by_gm)])


def vetoed(person: Person, is_name: bool) -> Screen:
    done = (
        f"{bold(person.name)} goes by their own name now." if is_name else f"{bold(person.name)} has no portrait now."
    )
    note = small("They can pick another for this battle. Messages already posted stay until a moderator deletes them.")
    return Screen([lines(done, note), _veto_buttons(person)])
